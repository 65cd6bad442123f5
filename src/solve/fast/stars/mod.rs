//! Star Battle, by CDCL with counting arguments added, and a sweep that counts small loose boards.

mod rules;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;

use crate::puzzle::Puzzle;
use crate::solve::Engine;
use crate::solve::cdcl::Cdcl;

/// For a regions puzzle, with any further rules.
pub(in crate::solve) fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    Box::new(Cdcl {
        puzzle,
        encode: rules::encode,
        sweep: |puzzle, budget| {
            (puzzle.as_regions()).map_or(Ok(None), |it| sweep::count(it, budget))
        },
    })
}
