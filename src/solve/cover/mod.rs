//! Exact cover, for regions and for n queens among holes.

mod branch;
mod count;
pub(super) mod deal;
mod frontier;
mod guide;
mod lists;
mod matrix;
mod pairing;
mod problem;
mod search;
mod sorted;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub(super) use problem::Board;
use problem::Problem;

use super::{Budget, Engine, Order, Part, Sink, Stop};
use crate::chess::Symmetry;
use crate::puzzle::Regions;

pub(super) fn engine(regions: &Regions) -> Box<dyn Engine + '_> {
    Box::new(RegionsEngine(regions))
}

struct RegionsEngine<'a>(&'a Regions);

impl Engine for RegionsEngine<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        Board::Regions(self.0).count(part, budget)
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let count = self.count(Part::WHOLE, budget)?;
        Board::Regions(self.0).fundamental(count, &self.0.symmetries(), budget)
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        Board::Regions(self.0).list(budget, sink)
    }
}

impl Board<'_> {
    pub(super) fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        count::count(
            &Problem::new(self, Symmetry::Identity, budget)?.matrix,
            part,
            budget,
        )
    }

    /// The classes among the board's `count` solutions. By Burnside's lemma that is the mean, over
    /// the `symmetries`, of the solutions that each leaves unchanged.
    pub(super) fn fundamental(
        &self,
        count: BigUint,
        symmetries: &[Symmetry],
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let mut unchanged = count;
        for &symmetry in symmetries {
            if symmetry != Symmetry::Identity {
                let problem = Problem::new(self, symmetry, budget)?;
                unchanged += count::count(&problem.matrix, Part::WHOLE, budget)?;
            }
        }
        Ok(unchanged / symmetries.len())
    }

    /// Lists the solutions in the order that reaches the first few soonest.
    pub(super) fn list(&self, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        frontier::list(
            &Problem::new(self, Symmetry::Identity, budget)?,
            budget,
            sink,
        )
    }

    /// Lists the solutions in lexicographic order of their ranks.
    pub(super) fn list_sorted(&self, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        sorted::list(
            &Problem::new(self, Symmetry::Identity, budget)?,
            budget,
            sink,
        )
    }
}
