//! Makes non-attacking puzzles: holes and drawn men that leave one solution.
//!
//! The solution goes down first. Then, while the solver finds rivals, the clue is added that rules out most
//! of them: at first a drawn man, and then holes, in symmetric sets where that can be done. Last, each
//! clue that the later ones have made needless is taken away again.

use fastrand::Rng;

use super::{Family, Generated, Rejection, Request};
use crate::chess::{Grid, Piece, Size, Square, Symmetry};
use crate::puzzle::{Mark, Placed, Puzzle, Solution};
use crate::solve::{Budget, Solver};

/// The rivals that each clue is weighed against. More choose no better.
pub(super) const SAMPLE: usize = 24;
/// After so many attempts the holes need not be symmetric, nor fewer than the other squares.
const PLAIN_AFTER: usize = 200;
/// The kinds of men that are drawn for a puzzle, each as often as it stands here.
const KINDS: [Piece; 8] = {
    use Piece::{Bishop, King, Knight, Queen, Rook};
    [King, Queen, Queen, Rook, Rook, Bishop, Knight, Knight]
};

/// A drawn man, or a set of holes.
struct Clue {
    mark: Mark,
    squares: Vec<Square>,
}

struct Draft<'a> {
    size: Size,
    pieces: &'a [Piece],
    clues: Vec<Clue>,
    budget: &'a Budget,
}

/// `earlier` attempts have failed.
pub(super) fn attempt(
    request: &Request,
    earlier: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let size = request.size;
    let pieces = request.pieces.clone().unwrap_or_else(|| army(size, rng));
    let men = planted(size, &pieces, rng, budget)?;
    let is_plain = earlier >= PLAIN_AFTER;
    let symmetry = match is_plain {
        true => Symmetry::Identity,
        false => [Symmetry::Mirror, Symmetry::HalfTurn][rng.usize(..2)],
    };
    let mut draft = Draft::new(size, &pieces, budget);
    let most_drawn = rng.usize(1..=pieces.len().div_ceil(2).max(2)) + earlier / PLAIN_AFTER;
    loop {
        let puzzle = draft.puzzle()?;
        let own = Solution::new(&puzzle, &men);
        let mut rivals = Solver::auto(&puzzle).first(SAMPLE, budget)?;
        rivals.retain(|rival| *rival != own);
        if rivals.is_empty() {
            break;
        }
        let ticks = SAMPLE * KINDS.len() * men.len() * size.area();
        budget.meter().tick(ticks)?;
        let free = puzzle.free_squares();
        let drawn = (puzzle.drawn().len() < most_drawn).then(|| {
            let clues = free
                .iter()
                .flat_map(|&square| KINDS.map(|piece| Clue::man(Placed::new(piece, square))));
            best(clues, &puzzle, &men, &rivals, rng)
        });
        let holes = free.iter().map(|&square| Clue {
            mark: Mark::Hole,
            squares: vec![square, symmetry.apply(square, size)],
        });
        let holes = holes.filter(|clue| clue.squares.iter().all(|square| free.contains(square)));
        let clue = drawn
            .flatten()
            .or_else(|| best(holes, &puzzle, &men, &rivals, rng));
        draft.clues.push(clue.ok_or(Rejection::NotUnique)?);
    }
    let puzzle = draft.pruned()?;
    let holes = puzzle.marks().find_all(|&mark| mark == Mark::Hole).count();
    if !is_plain && 3 * holes > size.area() {
        return Err(Rejection::NotUnique);
    }
    Ok(Generated {
        solution: Solution::new(&puzzle, &men),
        puzzle,
        difficulty: None,
    })
}

/// About as many men as the shorter side has squares, which is few enough to fit and leaves little slack.
pub(super) fn army(size: Size, rng: &mut Rng) -> Vec<Piece> {
    let side = size.width().min(size.height());
    let number = rng.usize((side * 3 / 4).max(1)..=side + 1);
    let mut pieces: Vec<_> = (0..number)
        .map(|_| KINDS[rng.usize(..KINDS.len())])
        .collect();
    pieces.sort_unstable();
    pieces
}

/// A random solution: each man goes to a random square from which the solver can place the rest.
fn planted(
    size: Size,
    pieces: &[Piece],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Placed>, Rejection> {
    let mut draft = Draft::new(size, pieces, budget);
    let mut men = Vec::new();
    'men: while let Some((&piece, rest)) = draft.pieces.split_first() {
        let puzzle = draft.puzzle()?;
        let mut squares = puzzle.free_squares();
        rng.shuffle(&mut squares);
        draft.pieces = rest;
        for man in squares.into_iter().map(|square| Placed::new(piece, square)) {
            if Clue::man(man).rules_out(&puzzle, &men) {
                continue;
            }
            draft.clues.push(Clue::man(man));
            if draft.solutions(1)? == 1 {
                men.push(man);
                continue 'men;
            }
            draft.clues.pop();
        }
        return Err(Rejection::NoRoom);
    }
    Ok(men)
}

/// Of the `clues` that spare `men` and the drawn men, one that rules out most `rivals`, and at least one.
fn best(
    clues: impl Iterator<Item = Clue>,
    puzzle: &Puzzle,
    men: &[Placed],
    rivals: &[Solution],
    rng: &mut Rng,
) -> Option<Clue> {
    let drawn = puzzle.drawn().iter();
    let drawn = drawn.map(|&(square, man)| Placed::new(man.piece, square));
    let spared: Vec<_> = drawn.chain(men.iter().copied()).collect();
    let harmless = clues.filter(|clue| !clue.rules_out(puzzle, &spared));
    let scored = harmless.map(|clue| {
        let is_ruled_out = |rival: &&Solution| clue.rules_out(puzzle, rival.men());
        let ruled_out = rivals.iter().filter(is_ruled_out).count();
        ((ruled_out, rng.u32(..)), clue)
    });
    let ((ruled_out, _), clue) = scored.max_by_key(|&(score, _)| score)?;
    (ruled_out > 0).then_some(clue)
}

impl Clue {
    fn man(man: Placed) -> Self {
        Self {
            mark: Mark::Man(man.piece.white()),
            squares: vec![man.square],
        }
    }

    fn rules_out(&self, puzzle: &Puzzle, men: &[Placed]) -> bool {
        let clashes = |square: Square, other: Placed| match self.mark {
            _ if square == other.square => true,
            Mark::Man(man) => {
                puzzle.reaches(other, square)
                    || puzzle.reaches(Placed::new(man.piece, square), other.square)
            }
            _ => false,
        };
        self.squares
            .iter()
            .any(|&square| men.iter().any(|&other| clashes(square, other)))
    }
}

impl<'a> Draft<'a> {
    fn new(size: Size, pieces: &'a [Piece], budget: &'a Budget) -> Self {
        Self {
            size,
            pieces,
            clues: Vec::new(),
            budget,
        }
    }

    fn puzzle(&self) -> Result<Puzzle, Rejection> {
        self.budget.meter().tick(20 * self.size.area())?;
        let mut marks = Grid::filled(self.size, Mark::Empty);
        for Clue { mark, squares } in &self.clues {
            squares.iter().for_each(|&square| marks[square] = *mark);
        }
        let setup = Family::Nonattacking.setup(marks, self.pieces);
        setup.validate().map_err(|_| Rejection::NoRoom)
    }

    fn solutions(&self, most: usize) -> Result<usize, Rejection> {
        let puzzle = self.puzzle()?;
        Ok(Solver::auto(&puzzle).first(most, self.budget)?.len())
    }

    fn pruned(mut self) -> Result<Puzzle, Rejection> {
        for index in (0..self.clues.len()).rev() {
            let clue = self.clues.remove(index);
            if self.solutions(2)? > 1 {
                self.clues.insert(index, clue);
            }
        }
        self.puzzle()
    }
}
