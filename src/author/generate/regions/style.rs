//! What sets one generated board apart from the next.

use fastrand::Rng;

use crate::reason::Grade;

/// Up to this side there are too few puzzles to do without regions of one square.
const CRAMPED_SIDE: usize = 5;
/// With a longer side than this for each star, a board has one solution only if most regions are small.
const SPARSE_SIDE: usize = 12;
/// With a longer side than this, some must be as small as they can be.
const VERY_SPARSE_SIDE: usize = 15;

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The fewest squares of a region.
    pub(super) smallest: usize,
    /// Regions grow by straight strokes up to this length. Long ones make corridors, and short ones blocks.
    pub(super) longest_stroke: usize,
    /// The fastest region grows up to this many times as fast as the slowest.
    pub(super) spread: usize,
    /// A board that still has rivals after so many moves for each square is going round in circles.
    pub(super) moves_per_square: usize,
    /// Each move is the cheapest of about so many. More would make the boards tidier, but more alike.
    pub(super) choices: usize,
    /// What a move costs for each corner of the borders.
    pub(super) cost_of_corner: usize,
    /// What it costs to give a square to a smaller region. Uneven regions make for few solutions, and
    /// for easy ones.
    pub(super) cost_of_levelling: usize,
}

impl Style {
    pub(super) fn draw(side: usize, stars: usize, wanted: Option<Grade>, rng: &mut Rng) -> Self {
        let least = if side <= CRAMPED_SIDE { 1 } else { 2 * stars };
        let is_sparse = side > SPARSE_SIDE * stars;
        let most = match is_sparse {
            true => least + usize::from(side <= VERY_SPARSE_SIDE * stars),
            false => (side / 2).clamp(least, least + 3),
        };
        let (longest_stroke, spread, cost_of_levelling) = match wanted {
            _ if is_sparse => (4, 3 * side, 6),
            // Blocks of one size give a player the least to start from.
            Some(Grade::Expert) => (3, 1, 0),
            _ => (2 + side / 2, rng.usize(1..=4), 6),
        };
        // On a sparse board, heeding corners would make moves undo each other, and take ten times as long.
        let (moves_per_square, choices) = if is_sparse { (1, 2) } else { (3, 6) };
        Self {
            // Large minimums fail more often, so they are drawn more often.
            smallest: rng.usize(least..=most).max(rng.usize(least..=most)),
            longest_stroke: rng.usize(2..=longest_stroke),
            spread,
            moves_per_square,
            choices,
            cost_of_corner: usize::from(!is_sparse),
            cost_of_levelling,
        }
    }
}
