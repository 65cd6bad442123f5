//! Makes puzzles of clues that leave the pieces one way to stand: drawn men and holes for men at peace, and
//! numbered squares for a custom puzzle.
//!
//! The solution goes down first. Then, while the solver finds rivals, the clue is added that rules out most
//! of them. Last, each clue that the later ones have made needless is taken away again.

use fastrand::Rng;

use super::{Generated, Rejection, Request};
use crate::chess::{Grid, Piece, Square, Symmetry};
use crate::puzzle::{Mark, Placed, Position, Solution};
use crate::solve::{Budget, Solver};

/// The rivals that each clue is weighed against. More choose no better.
const SAMPLE: usize = 24;
/// After so many attempts the holes need not be symmetric, nor fewer than the other squares.
const PLAIN_AFTER: usize = 200;
/// With more men than this, numbers are hard work for the solver and for people.
const MOST_MEN_AMONG_NUMBERS: usize = 5;
/// The kinds of men that are drawn for a puzzle, each as often as it stands here.
const KINDS: [Piece; 8] = {
    use Piece::{Bishop, King, Knight, Queen, Rook};
    [King, Queen, Queen, Rook, Rook, Bishop, Knight, Knight]
};

/// A mark on a square and on its image, which only for a hole is another square.
type Clue = (Mark, [Square; 2]);

/// `earlier` attempts have failed.
pub(super) fn attempt(
    request: &Request,
    earlier: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let (size, is_plain) = (request.size, earlier >= PLAIN_AFTER);
    let pieces = request.pieces.clone().unwrap_or_else(|| army(request, rng));
    let men = planted(request, &pieces, rng, budget)?;
    let symmetry = match is_plain {
        true => Symmetry::Identity,
        false => [Symmetry::Mirror, Symmetry::HalfTurn][rng.usize(..2)],
    };
    let most_drawn = rng.usize(1..=pieces.len().div_ceil(2).max(2)) + earlier / PLAIN_AFTER;
    let (mut marks, mut clues) = (Grid::filled(size, Mark::Empty), Vec::new());
    loop {
        let puzzle = request.puzzle(&marks, &pieces, budget)?;
        let found = Solver::auto(&puzzle).first(SAMPLE, budget)?;
        if found.len() == 1 {
            break;
        }
        budget.meter().tick(SAMPLE * KINDS.len() * size.area())?;
        let own = Position::new(&puzzle, &men);
        let found = Vec::from_iter(found.iter().map(|it| Position::new(&puzzle, it.men())));
        let mut candidates = Vec::new();
        for at in puzzle.free_squares() {
            let (here, image) = ([at; 2], symmetry.apply(at, size));
            if !puzzle.forbids_attacks() {
                candidates.extend((0..10).map(|attackers| (Mark::Number(attackers), here)));
                continue;
            }
            candidates.push((Mark::Hole, [at, image]));
            let kinds = KINDS.iter().filter(|_| puzzle.drawn().len() < most_drawn);
            candidates.extend(kinds.map(|piece| (Mark::Man(piece.white()), here)));
        }
        candidates.retain(|&clue| admits(&own, clue));
        rng.shuffle(&mut candidates);
        let ruled_out = |clue| found.iter().filter(|rival| !admits(rival, clue)).count();
        let scored = candidates.into_iter().map(|clue| (ruled_out(clue), clue));
        // Men are drawn first, as far as they go.
        let useful = scored.filter(|&(rivals, _)| rivals > 0);
        let best = useful.max_by_key(|&(rivals, (mark, _))| (mark != Mark::Hole, rivals));
        let (_, (mark, squares)) = best.ok_or(Rejection::NotUnique)?;
        squares.iter().for_each(|&square| marks[square] = mark);
        clues.push(squares);
    }
    for squares in clues.into_iter().rev() {
        let mut fewer = marks.clone();
        squares.iter().for_each(|&at| fewer[at] = Mark::Empty);
        let puzzle = request.puzzle(&fewer, &pieces, budget)?;
        if Solver::auto(&puzzle).first(2, budget)?.len() == 1 {
            marks = fewer;
        }
    }
    if !is_plain && 3 * marks.find_all(|&mark| mark == Mark::Hole).count() > size.area() {
        return Err(Rejection::NotUnique);
    }
    let puzzle = request.puzzle(&marks, &pieces, budget)?;
    Ok(Generated {
        solution: Solution::new(&puzzle, &men),
        puzzle,
        difficulty: None,
    })
}

/// Whether the men of `position` can stay where they are.
fn admits(position: &Position<'_>, (mark, [square, image]): Clue) -> bool {
    let is_empty = |square| position.man_on(square).is_none();
    let attackers = || position.attackers(square).len();
    is_empty(square)
        && match mark {
            Mark::Number(men) => attackers() == usize::from(men),
            Mark::Man(man) => attackers() == 0 && position.attacks(square, man).all(is_empty),
            _ => is_empty(image),
        }
}

/// About as many men as the shorter side has squares, which is few enough to fit and leaves little slack.
fn army(request: &Request, rng: &mut Rng) -> Vec<Piece> {
    let side = request.size.width().min(request.size.height());
    let mut number = rng.usize((side * 3 / 4).max(1)..=side + 1);
    if request.family.kind().is_free_form() {
        number = number.min(MOST_MEN_AMONG_NUMBERS);
    }
    let mut pieces = Vec::from_iter((0..number).flat_map(|_| rng.choice(KINDS)));
    pieces.sort_unstable();
    pieces
}

/// A random solution: each man goes to a random square from which the solver can place the rest.
fn planted(
    request: &Request,
    pieces: &[Piece],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Vec<Placed>, Rejection> {
    let (mut marks, mut men) = (Grid::filled(request.size, Mark::Empty), Vec::new());
    'men: for (index, &piece) in pieces.iter().enumerate() {
        let mut squares = Vec::from_iter(marks.find_all(|&it| it == Mark::Empty).map(|it| it.0));
        rng.shuffle(&mut squares);
        for square in squares {
            marks[square] = Mark::Man(piece.white());
            let rest = request.puzzle(&marks, &pieces[index + 1..], budget)?;
            if Position::new(&rest, &[]).is_lawful()
                && !Solver::auto(&rest).first(1, budget)?.is_empty()
            {
                men.push(Placed::new(piece, square));
                continue 'men;
            }
            marks[square] = Mark::Empty;
        }
        return Err(Rejection::NoRoom);
    }
    Ok(men)
}
