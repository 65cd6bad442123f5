//! The faults of a placement, in words.

use crate::chess::{Colour, Geometry, Grid, Man, Square, Surface};
use crate::order::Ordered;
use crate::puzzle::{Fault, Lighting, Placed, Puzzle};

/// The most faults that are spelled out.
const MOST_REASONS: usize = 8;
/// The most men that are named for one square that is not reached.
const MOST_CAUSES: usize = 2;

/// Why `men` are no solution: nothing if they are one. A long list ends in a count of the rest.
pub(crate) fn reasons(puzzle: &Puzzle, men: &[Placed]) -> Vec<String> {
    let position = std::cell::LazyCell::new(|| Position::new(puzzle, men));
    at_most(puzzle.faults(men).into_iter(), |fault| {
        let plainly = fault.describe(puzzle);
        match fault {
            Fault::Dark(target) => format!("{plainly}: {}", position.why_dark(target)),
            Fault::Unguarded(target) => match position.hindrances(target) {
                Some(causes) => format!("{plainly}: {causes}"),
                None => plainly,
            },
            Fault::Attack { attacker, victim } => attack(puzzle, attacker, victim),
            _ => plainly,
        }
    })
}

/// The squares on which `men` go wrong.
pub(crate) fn culprits(puzzle: &Puzzle, men: &[Placed]) -> Vec<Square> {
    (puzzle.faults(men).into_iter())
        .flat_map(|fault| fault.squares(puzzle, men))
        .collect()
}

/// The [`reasons`], and then each man that is switched off and that they do not account for.
pub(crate) fn account(puzzle: &Puzzle, men: &[Placed]) -> Vec<String> {
    let reasons = reasons(puzzle, men);
    let mut others = switched_off(puzzle, men);
    others.retain(|other| !reasons.iter().any(|reason| has_clause(reason, other)));
    [reasons, at_most(others.into_iter(), |other| other)].concat()
}

fn has_clause(sentence: &str, clause: &str) -> bool {
    sentence.split(", ").any(|part| part.ends_with(clause))
}

/// An attack, with whether it is mutual, and whether it needs the joined edges.
pub(super) fn attack(puzzle: &Puzzle, attacker: Placed, victim: Placed) -> String {
    let [one, other] = [attacker, victim].map(|man| man_on(puzzle, man.piece.white(), man.square));
    let geometry = puzzle.geometry();
    let movement = puzzle.army().movement(attacker.piece.white());
    let walls = Vec::from_iter(geometry.walls());
    let plane = Geometry::new(geometry.size(), Surface::Plane, &walls);
    let way = match plane.reaches(movement.rides(), attacker.square, victim.square) {
        true => String::new(),
        false => format!(" round the {}", geometry.surface()),
    };
    match puzzle.reaches(victim, attacker.square) {
        true => format!("{one} and {other} attack each other{way}"),
        false => format!("{one} attacks {other}{way}"),
    }
}

/// Which men are switched off, and by whom, when `men` stand on the board.
fn switched_off(puzzle: &Puzzle, men: &[Placed]) -> Vec<String> {
    let can_stand = |fault: &Fault| matches!(fault, Fault::Dark(_) | Fault::WrongNumber { .. });
    if !puzzle.faults(men).iter().all(can_stand) {
        return Vec::new();
    }
    let position = Position::new(puzzle, men);
    let squares = puzzle.size().squares();
    squares
        .filter_map(|square| position.switching_off(square))
        .collect()
}

/// Why each of the `wrong` squares of a lighting diagram should lose or gain its star.
pub(super) fn wrong_stars(puzzle: &Puzzle, lighting: &Lighting, wrong: &[Square]) -> Vec<String> {
    let position = Position::new(puzzle, &[]);
    at_most(wrong.iter().copied(), |square| {
        let lights_it =
            |&(from, _): &(Square, Man)| position.line(from, square) == Some(Line::Open);
        match lighting.shining().find(lights_it) {
            Some((from, _)) => {
                let man = position.thing_on(from);
                format!("{square} has no star, but {man} lights it")
            }
            None => {
                let why = position.why_dark(square);
                format!("{square} has a star, but is dark: {why}")
            }
        }
    })
}

/// Describes the first few items, and counts the rest.
fn at_most<T>(
    mut items: impl Iterator<Item = T>,
    describe: impl FnMut(T) -> String,
) -> Vec<String> {
    let mut lines: Vec<_> = items.by_ref().take(MOST_REASONS).map(describe).collect();
    let rest = items.count();
    lines.extend((rest > 0).then(|| format!("and {rest} more")));
    lines
}

/// `the knight on b3`, with his colour where that matters.
fn man_on(puzzle: &Puzzle, man: Man, square: Square) -> String {
    let colour = match man.colour {
        _ if !puzzle.kind().has_colours() => "",
        Colour::White => "white ",
        Colour::Black => "black ",
    };
    let noun = puzzle.roster().noun(man.piece);
    format!("the {colour}{noun} on {square}")
}

/// The way from a man to a square that he would attack on a bare board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Open,
    /// By a man or a wall.
    BlockedOn(Square),
}

/// The drawn men and the placed ones, each on a square of his own.
struct Position<'a> {
    puzzle: &'a Puzzle,
    /// The board without its walls.
    bare: Geometry,
    men: Grid<Option<Man>>,
    lighting: Option<Lighting>,
}

impl<'a> Position<'a> {
    fn new(puzzle: &'a Puzzle, placed: &[Placed]) -> Self {
        let mut men = Grid::filled(puzzle.size(), None);
        let white = placed.iter().map(|man| (man.square, man.piece.white()));
        for (square, man) in puzzle.drawn().into_iter().chain(white) {
            men[square] = Some(man);
        }
        Self {
            puzzle,
            bare: Geometry::new(puzzle.size(), puzzle.geometry().surface(), &[]),
            men,
            lighting: match puzzle {
                Puzzle::Light(light) => Some(light.lighting(placed)),
                Puzzle::NonAttacking(_) | Puzzle::Dominating(_) | Puzzle::Regions(_) => None,
            },
        }
    }

    fn why_dark(&self, square: Square) -> String {
        self.hindrances(square).unwrap_or_else(|| match self.men[square] {
            Some(man) => {
                let noun = self.puzzle.roster().noun(man.piece);
                let article = if noun.starts_with(['a', 'e']) { "an" } else { "a" };
                format!("no other man attacks it, and {article} {noun} does not light its own square")
            }
            None => "no man attacks it".to_owned(),
        })
    }

    /// What stops the nearest men that would attack `square` on a bare board, if there are any.
    fn hindrances(&self, square: Square) -> Option<String> {
        let squares = self.men.size().squares();
        let lines = squares.filter_map(|from| Some((from, self.line(from, square)?)));
        let mut lines: Vec<_> = lines.collect();
        lines.order_by_key(|(from, _)| {
            let files = from.file.abs_diff(square.file);
            files.max(from.rank.abs_diff(square.rank))
        });
        let cause = |&(from, line): &(Square, Line)| {
            let man = self.thing_on(from);
            match line {
                Line::BlockedOn(at) => format!("{} blocks the line of {man}", self.thing_on(at)),
                Line::Open => (self.switching_off(from))
                    .unwrap_or_else(|| format!("{man} gives no light, as `black-lights` is false")),
            }
        };
        let causes: Vec<_> = lines.iter().take(MOST_CAUSES).map(cause).collect();
        (!causes.is_empty()).then(|| causes.join(", and "))
    }

    /// The best way that the man on `from` has. Round a torus he may have several.
    fn line(&self, from: Square, to: Square) -> Option<Line> {
        let rides = self.puzzle.army().movement(self.men[from]?).rides();
        let stops = |&at: &Square| self.men[at].is_some() || self.puzzle.geometry().is_wall(at);
        let rays = rides.iter().map(|&ride| self.bare.ray(from, ride));
        let aimed = rays.filter(|ray| ray.clone().any(|square| square == to));
        let blockers = aimed.map(|ray| ray.take_while(|&square| square != to).find(stops));
        blockers
            .map(|blocker| blocker.map_or(Line::Open, Line::BlockedOn))
            .min()
    }

    fn switching_off(&self, square: Square) -> Option<String> {
        let enemy = self.lighting.as_ref()?.switched_off_by[square]?;
        let (man, enemy) = (self.thing_on(square), self.thing_on(enemy));
        Some(format!("{man} is switched off by {enemy}"))
    }

    fn thing_on(&self, square: Square) -> String {
        match self.men[square] {
            Some(man) => man_on(self.puzzle, man, square),
            None => format!("the wall on {square}"),
        }
    }
}
