//! Uses the symmetries of a board to count eight solutions at a time.
//!
//! **An even side.** The queens of the north half divide its ranks in two: those filled in the west and
//! those filled in the east. That division is the *pattern* of the north side, and the other sides have
//! theirs. The symmetries only move the patterns from side to side, so the join counts the solutions whose
//! greatest pattern is in the north, and of each two mirror images just one.
//!
//! **An odd side.** A queen in the centre leaves an even board. Otherwise the middle file and the middle
//! rank have a queen each, at different distances from the centre, or they would share a diagonal. One
//! image in eight has the further one in the south and the nearer one in the west.

use crate::chess::Square;
use crate::solve::fast::queens::free::FreeSquares;

/// Below this side, a solution may be its own mirror image.
const LEAST_SYMMETRIC_SIDE: usize = 2;

/// A settled board whose solutions stand for some of the puzzle's.
pub(super) struct Case {
    pub(super) free: FreeSquares,
    pub(super) weighing: Weighing,
}

#[derive(Clone, Copy)]
pub(super) enum Weighing {
    /// Every solution stands for so many.
    Flat(u8),
    /// Only the solutions with their greatest pattern in the north are counted.
    ByPatterns,
}

/// How many solutions one stands for, by which other sides have the same pattern as the north.
///
/// Each way to tie is counted in one of its turns, so the weights are whole and so is every share.
pub(super) fn weight(weighing: Weighing, south_ties: bool, flanks_tied: usize) -> u8 {
    match weighing {
        Weighing::Flat(weight) => weight,
        Weighing::ByPatterns if south_ties => [4, 0, 2][flanks_tied],
        Weighing::ByPatterns => [8, 4, 8][flanks_tied],
    }
}

pub(super) fn divide(free: &FreeSquares) -> Vec<Case> {
    let case = |free: FreeSquares, weighing| free.settled().map(|free| Case { free, weighing });
    if free.side() < LEAST_SYMMETRIC_SIDE || !free.has_every_symmetry() {
        return Vec::from_iter(case(free.clone(), Weighing::Flat(1)));
    }
    if free.side().is_multiple_of(2) {
        return Vec::from_iter(case(free.clone(), Weighing::ByPatterns));
    }
    let middle = (free.side() / 2) as u8;
    let with_middle_queen_on = |rank: u8| {
        let mut free = free.clone();
        free.place(Square::new(middle, rank));
        if rank == middle {
            return case(free, Weighing::ByPatterns);
        }
        for file in (0..=rank).chain(middle + 1..=2 * middle) {
            free.remove(Square::new(file, middle));
        }
        case(free, Weighing::Flat(8))
    };
    (0..=middle).filter_map(with_middle_queen_on).collect()
}
