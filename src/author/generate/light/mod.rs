//! Makes Chess Light puzzles.
//!
//! The men go down first, and the targets are chosen among the squares that they light, so there is
//! always a solution. A *rival* is another solution, or one with a piece to spare. Either of two figures
//! can be rid of them all: many targets, which only these men can light, or a few scattered ones, which
//! leave others no room.

mod draft;
mod figure;
mod promises;

use fastrand::Rng;

use super::{Generated, Outline, Rejection, Request, within};
use crate::chess::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::chess::{Geometry, Movement, Piece, Size, Square};
use crate::reason::Grade;
use crate::solve::Budget;
use figure::Figure;
use promises::Promises;

/// The men that a puzzle draws its own from.
const WHITE: [Piece; 10] = [
    King, Queen, Rook, Rook, Bishop, Bishop, Knight, Knight, Pawn, Pawn,
];
const BLACK: [Piece; 7] = [King, Rook, Rook, Bishop, Bishop, Knight, Pawn];
/// The ticks for one figure with up to four men. A sparse one takes three times as many.
const FIGURE_TICKS: u64 = 4_000_000;
/// For so many attempts, a puzzle of any grade is sought among those that need no guess.
const FAIR_UNTIL: usize = 12;
/// The attempts before a shape that was not asked for is given up. Few hunts last so long, and half of
/// the ticks are left.
const PATIENCE: usize = 30;
/// The same, where figures seldom succeed: for a large or overwhelming army, or on a cramped board.
const SHORT_PATIENCE: usize = 4;
/// A board is cramped if a side is shorter than this.
const ROOMY_SIDE: usize = 5;

/// `earlier` attempts have failed.
pub(super) fn attempt(
    request: &Request,
    earlier: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let (size, wanted) = (request.size, request.difficulty);
    let is_narrow = size.width().min(size.height()) < ROOMY_SIDE;
    let is_awkward = |pieces: &Vec<_>| pieces.len() > 6 || is_overwhelming(pieces, size);
    let gives_way = match is_narrow || request.pieces.as_ref().is_some_and(is_awkward) {
        true => earlier >= SHORT_PATIENCE,
        false => earlier >= PATIENCE,
    };
    // Left to chance, most boards would take a guess or dozens of what-ifs.
    let fair = [Grade::Easy, Grade::Medium, Grade::Hard];
    let wanted = wanted.or_else(|| {
        rng.choice(fair)
            .filter(|_| earlier < FAIR_UNTIL && !gives_way)
    });
    let (pieces, black) = (request.pieces.clone(), request.black.clone());
    let numbers = match (wanted, gives_way && rng.bool()) {
        // So few men as the other grades have seldom need a guess.
        (Some(Grade::Expert), _) => 5..=6,
        (_, true) if is_narrow => 2..=3,
        (_, true) => 3..=3,
        (_, false) => 3..=5,
    };
    let pieces = pieces.unwrap_or_else(|| drawn(&WHITE, rng.usize(numbers), rng));
    let black_men = match wanted {
        Some(Grade::Easy) => 0,
        _ if gives_way => usize::from(rng.u8(..4) == 0),
        _ => rng.usize(1..=2),
    };
    let black = black.unwrap_or_else(|| drawn(&BLACK, black_men, rng));
    let outline = request.outline.unwrap_or(match gives_way {
        true => Outline::Any,
        // A symmetric figure looks better, and succeeds less often.
        false if rng.u8(..4) > 0 => Outline::Symmetric,
        false => Outline::Connected,
    });
    // Figures seldom suit an army that could light the board twice over.
    let sparse_eighths = if is_overwhelming(&pieces, size) { 6 } else { 1 };
    let is_sparse = outline == Outline::Any && rng.u8(..8) < sparse_eighths;
    let figure = Figure::random(outline, is_sparse, size, rng);
    let ticks = FIGURE_TICKS * if is_sparse { 3 } else { 1 };
    // Each man past four about doubles the work of solving and grading a board.
    let ticks = ticks << pieces.len().saturating_sub(4).min(2);
    within(ticks, budget, |budget| {
        let promises = Promises {
            request,
            pieces: &pieces,
            wanted,
            budget,
        };
        draft::compose(&figure, &black, &promises, earlier, rng)
    })
}

/// So many of the pieces in `bag`.
fn drawn(bag: &[Piece], number: usize, rng: &mut Rng) -> Vec<Piece> {
    let mut pieces = rng.choose_multiple(bag.iter().copied(), number);
    pieces.sort_unstable();
    pieces
}

/// Whether the pieces, each from the centre, light half as many squares again as the board has.
fn is_overwhelming(pieces: &[Piece], size: Size) -> bool {
    let centre = Square::new(size.width() as u8 / 2, size.height() as u8 / 2);
    let board = Geometry::flat(size);
    let reach = |piece: &Piece| board.reach(Movement::of(piece.white()), centre).len();
    2 * pieces.iter().map(reach).sum::<usize>() >= 3 * size.area()
}
