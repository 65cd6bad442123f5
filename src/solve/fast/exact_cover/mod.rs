//! Exact cover, for regions and for n queens among holes, and a sweep that counts loose regions.

mod branch;
mod count;
mod frontier;
mod likelihoods;
mod matrix;
mod pairing;
mod parity;
mod problem;
mod search;
mod sorted;
mod sweep;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub(in crate::solve) use problem::Board;
use problem::Problem;
use sweep::Sweep;

use crate::chess::Symmetry;
use crate::puzzle::Regions;
use crate::solve::common::burnside;
use crate::solve::tuning::{
    Shortcut,
    exact_cover::{SHORT_SEARCH_TICKS, SWEEP_TICKS_PER_SEARCH_TICK},
};
use crate::solve::{Budget, Engine, Order, Part, Sink, Stop};

pub(in crate::solve) fn engine(regions: &Regions) -> Box<dyn Engine + '_> {
    Box::new(RegionsEngine(regions))
}

struct RegionsEngine<'a>(&'a Regions);

impl Engine for RegionsEngine<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let problem = Board::Regions(self.0).problem(budget)?;
        let search = |part, budget: &Budget| count::count(&problem.matrix, part, budget);
        let search_for = |ticks| budget.attempt(ticks, |budget| search(Part::WHOLE, budget));
        if self.0.size().width() > sweep::LARGEST_SIDE || !Shortcut::RegionsSweep.is_on() {
            return search(part, budget);
        }
        if let Some(count) = search_for(SHORT_SEARCH_TICKS)? {
            return Ok(part.share_of(count));
        }
        let free = Board::Regions(self.0).free_squares(&mut budget.meter())?;
        let Some(sweep) = Sweep::new(self.0, &free, &mut budget.meter())? else {
            return search(part, budget);
        };
        if let Some(count) = search_for(sweep.ticks() / SWEEP_TICKS_PER_SEARCH_TICK)? {
            return Ok(part.share_of(count));
        }
        match sweep.count(budget) {
            // The search has other shares, so only a whole count can fall back on it.
            Err(Stop::MemoryLimit) if part == Part::WHOLE => search(part, budget),
            count => Ok(part.share_of(count?.into())),
        }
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
    fn problem(&self, budget: &Budget) -> Result<Problem, Stop> {
        Problem::new(self, Symmetry::Identity, budget)
    }

    pub(in crate::solve::fast) fn count(
        &self,
        part: Part,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        count::count(&self.problem(budget)?.matrix, part, budget)
    }

    /// The classes among the board's `count` solutions.
    pub(in crate::solve::fast) fn fundamental(
        &self,
        count: BigUint,
        symmetries: &[Symmetry],
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        burnside::classes(count, symmetries, &mut |symmetry| {
            let problem = Problem::new(self, symmetry, budget)?;
            count::count(&problem.matrix, Part::WHOLE, budget)
        })
    }

    /// Lists the solutions in the order that reaches the first few soonest.
    pub(in crate::solve::fast) fn list(
        &self,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        frontier::list(&self.problem(budget)?, budget, sink)
    }

    /// Lists the solutions in lexicographic order of their ranks.
    pub(in crate::solve::fast) fn list_sorted(
        &self,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        sorted::list(&self.problem(budget)?, budget, sink)
    }
}
