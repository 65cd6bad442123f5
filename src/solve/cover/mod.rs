//! Exact cover, for regions and for n queens among holes.

use super::Engine;
use super::textbook::{Pruning, Textbook};
use crate::puzzle::Puzzle;

pub(super) fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    Box::new(Textbook::new(puzzle, Pruning::FirstClash))
}
