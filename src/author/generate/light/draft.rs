//! A Chess Light board in the making. One search changes it step by step, towards one goal after another.

use fastrand::Rng;

use super::figure::{Figure, cohesion, links};
use super::promises::Promises;
use crate::author::generate::{Generated, Rejection};
use crate::chess::{Colour, Geometry, Grid, Movement, Piece, Square};
use crate::puzzle::{Mark, Placed, Position, Puzzle};

/// Longer searches end no better than fresh ones. Those of a sparse figure have many dead ends.
const STEPS: usize = 100;
const SPARSE_STEPS: usize = 450;
/// The share of its cohesion, in percent, that a figure must keep. Each failed attempt lowers it.
const KEPT_COHESION: usize = 60;
/// So many targets of a sparse figure hold no man, or the board would give the squares away.
const EMPTY_TARGETS: usize = 2;
/// The cost of a board that is out of the question.
const UNFIT: usize = 1 << 20;

#[derive(Clone)]
struct Board {
    /// The white men come first.
    men: Vec<Placed>,
    /// The squares that a sparse figure has though no man stands there, or that another leaves out.
    exceptions: Vec<Square>,
    targets: Grid<bool>,
    /// The white men outside the figure, the men that light no target alone, and the figure's drift.
    faults: usize,
}

struct Search<'a> {
    figure: &'a Figure,
    promises: &'a Promises<'a>,
    /// An empty board, on which the men of both colours are placed.
    bare: Puzzle,
    /// A man that only blocks, shields or attacks can matter too, so some attempts allow a few.
    idle_allowed: usize,
    best: Board,
    rng: &'a mut Rng,
}

/// `earlier` attempts have failed.
pub(super) fn compose(
    figure: &Figure,
    black: &[Piece],
    promises: &Promises<'_>,
    earlier: usize,
    rng: &mut Rng,
) -> Result<Generated, Rejection> {
    let (size, pieces) = (figure.size, promises.pieces);
    let mut squares = Vec::from_iter(size.squares());
    rng.shuffle(&mut squares);
    squares.sort_by_key(|&square| !figure.is_within_margins(square));
    let men = (pieces.iter().map(|it| it.white())).chain(black.iter().map(|it| it.black()));
    let men = Vec::from_iter(men.zip(squares).map(|(man, at)| Placed::of(man, at)));
    if men.len() < pieces.len() + black.len() {
        return Err(Rejection::NoPlacement);
    }
    let mut search = Search {
        figure,
        promises,
        bare: promises.puzzle(&Grid::filled(size, Mark::Empty), &[])?,
        idle_allowed: rng.usize(..=2 * black.len()).saturating_sub(black.len()),
        best: Board {
            men,
            exceptions: Vec::new(),
            targets: Grid::filled(size, false),
            faults: 0,
        },
        rng,
    };
    if search.descend(STEPS, 0, |board, _| Ok(board.faults))? > 0 {
        return Err(Rejection::NoPlacement);
    }
    let (mut steps, mut heat, mut least_cohesion) = (STEPS, 0, 0);
    if figure.is_sparse {
        // Few lines and leaps between the targets leave other placements little to work with.
        search.descend(SPARSE_STEPS, 4, |board, _| {
            let targets = board.targets.find_all(|&it| it);
            let tangle = targets.map(|(at, _)| links(at, &board.targets, pieces));
            Ok(tangle.sum::<usize>() / 2 + pieces.len() * board.faults)
        })?;
        (steps, heat) = (SPARSE_STEPS, 50);
    } else {
        // More steps would give little but the same few figures.
        let steps = search.rng.usize(STEPS / 5..=STEPS);
        let looks = |board: &Board| cohesion(&board.targets) * usize::from(board.faults == 0);
        let least = search.descend(steps, 0, |board, _| Ok(UNFIT - looks(board)))?;
        least_cohesion = (UNFIT - least) * KEPT_COHESION.saturating_sub(2 * earlier) / 100;
    }
    let mut outcome = Err((promises.wanted).map_or(Rejection::NotUnique, Rejection::OtherThan));
    search.descend(steps, heat, |board, limit| {
        if board.faults > 0 || cohesion(&board.targets) < least_cohesion {
            return Ok(UNFIT + board.faults);
        }
        let mut marks = Grid::filled(size, Mark::Empty);
        (board.men.iter()).for_each(|man| marks[man.square] = Mark::Man(man.man()));
        (board.targets.find_all(|&it| it)).for_each(|(at, _)| marks[at] = Mark::Target);
        let distance = promises.distance(&marks, limit)?;
        if distance == 0 {
            outcome = match promises.kept(&marks, &board.men[..pieces.len()]) {
                Err(stopped @ Rejection::Stopped(_)) => return Err(stopped),
                nearer => nearer,
            };
        }
        Ok(distance + usize::from(outcome.is_err()))
    })?;
    outcome
}

impl Search<'_> {
    /// Tries so many `steps` for each man, until the `cost` is 0, and ends on the cheapest board met.
    ///
    /// A change is kept if it costs no more. To get out of dead ends, `heat` percent more are allowed for
    /// each halving of the odds. A cost need not be exact past the limit that it is given.
    fn descend(
        &mut self,
        steps: usize,
        heat: usize,
        mut cost: impl FnMut(&Board, usize) -> Result<usize, Rejection>,
    ) -> Result<usize, Rejection> {
        let mut board = self.lit(self.best.clone());
        let mut least = cost(&board, UNFIT)?;
        let (mut current, mut meter) = (least, self.promises.budget.meter());
        for _ in 0..steps * board.men.len() {
            if least == 0 {
                break;
            }
            meter.tick(10 * self.figure.size.area())?;
            let Some(next) = self.changed(board.clone()).map(|next| self.lit(next)) else {
                continue;
            };
            let luck = self.rng.u32(..).trailing_zeros() as usize;
            let limit = current + current * luck * heat / 100;
            let cost = cost(&next, limit)?;
            if cost <= least {
                (self.best, least) = (next.clone(), cost);
            }
            if cost <= limit {
                (board, current) = (next, cost);
            }
        }
        Ok(least)
    }

    /// An exception made or dropped, two men swapped, or one moved: to where he attacks another, or is
    /// attacked by him, or anywhere.
    fn changed(&mut self, mut board: Board) -> Option<Board> {
        let (rng, size, is_sparse) = (&mut *self.rng, self.figure.size, self.figure.is_sparse);
        let (men, exceptions) = (&mut board.men, &mut board.exceptions);
        exceptions.retain(|&at| board.targets[at] == is_sparse);
        let (mover, partner) = (rng.usize(..men.len()), rng.usize(..men.len()));
        let (own, other) = (men[mover], men[partner]);
        let near = |man| Geometry::flat(size).reach(Movement::of(man), other.square);
        match rng.u8(..16) {
            0 | 1 if !exceptions.is_empty() => _ = exceptions.remove(rng.usize(..exceptions.len())),
            0..4 => {
                let usual = board.targets.find_all(|&is_one| is_one != is_sparse);
                exceptions.push(rng.choice(Vec::from_iter(usual))?.0);
            }
            4 if own.man() != other.man() => {
                (men[mover].square, men[partner].square) = (other.square, own.square);
            }
            lot => {
                let square = rng.choice(match lot {
                    // A black man's attacks from a square lead to where a white one attacks that square.
                    ..9 => near(own.piece.black()),
                    9..13 => near(other.man()),
                    _ => size.squares().collect(),
                });
                men[mover].square = square.filter(|&at| men.iter().all(|man| man.square != at))?;
            }
        }
        Some(board)
    }

    /// `board` with the targets and the faults that its men and its exceptions give.
    fn lit(&self, board: Board) -> Board {
        let (figure, men) = (self.figure, &board.men);
        let position = Position::new(&self.bare, men);
        let lit_by = |(from, man)| Vec::from_iter(position.attacks(from, man));
        let mut lights = Vec::from_iter(position.shining().map(lit_by));
        let mut lamps = Grid::filled(figure.size, 0);
        lights.iter().flatten().for_each(|&at| lamps[at] += 1);
        let mut targets = figure.targets(men[0].square, |at| match position.man_on(at) {
            _ if lamps[at] == 0 => false,
            Some(man) => man.colour == Colour::White,
            None => board.exceptions.contains(&at) == figure.is_sparse,
        });
        let white = men.iter().filter(|man| man.colour == Colour::White);
        let outside = white.clone().filter(|man| !targets[man.square]).count();
        // A sparse figure takes the loneliest squares that give each man one of his own, and then a few more.
        let add_loneliest = |squares: &[Square], targets: &mut Grid<bool>| {
            let is_free =
                |&&at: &&Square| figure.is_sparse && !targets[at] && position.man_on(at).is_none();
            let free = squares.iter().filter(is_free);
            let loneliest = free.min_by_key(|&&at| links(at, targets, self.promises.pieces));
            loneliest.map(|&at| targets[at] = true).is_some()
        };
        let mut idle = men.len();
        for own in &mut lights {
            own.retain(|&at| lamps[at] == 1);
            idle -=
                usize::from(own.iter().any(|&at| targets[at]) || add_loneliest(own, &mut targets));
        }
        for _ in targets.find_all(|&it| it).count()..white.count() + EMPTY_TARGETS {
            add_loneliest(&lights.concat(), &mut targets);
        }
        let faults = outside + idle.saturating_sub(self.idle_allowed) + figure.drift(&targets);
        Board {
            targets,
            faults,
            ..board
        }
    }
}
