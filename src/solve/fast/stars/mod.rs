//! Star Battle, by CDCL with counting arguments added, and a sweep that counts small loose boards.

mod rules;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;

use num_bigint::BigUint;

use self::rules::encode;
use crate::puzzle::Puzzle;
use crate::solve::cdcl::{self, count_if_few, count_many};
use crate::solve::{Budget, Engine, Order, Part, Sink, Stop};

/// For a regions puzzle, with any further rules.
pub(in crate::solve) fn engine(board: &Puzzle) -> Box<dyn Engine + '_> {
    Box::new(Stars(board))
}

struct Stars<'a>(&'a Puzzle);

impl Engine for Stars<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let formula = encode(self.0, budget)?.formula;
        if let Some(count) = count_if_few(&formula, budget)? {
            return Ok(part.share_of(count.into()));
        }
        let swept =
            match (self.0.as_regions()).map_or(Ok(None), |board| sweep::count(board, budget)) {
                // The search has other shares, so only a whole count can fall back on it.
                Err(Stop::MemoryLimit) if part == Part::WHOLE => None,
                swept => swept?,
            };
        match swept {
            Some(count) => Ok(part.share_of(count.into())),
            None => count_many(&formula, part, budget),
        }
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let count = self.count(Part::WHOLE, budget)?;
        cdcl::classes(count, self.0, budget, || encode(self.0, budget))
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        cdcl::list(&encode(self.0, budget)?, budget, sink)
    }
}
