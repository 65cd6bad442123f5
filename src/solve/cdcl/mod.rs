//! Conflict-driven clause learning (CDCL) on a puzzle's formula: the engine for any rules.

mod activity;
mod analysis;
mod clauses;
pub(super) mod cores;
mod count;
mod propagation;
mod search;
#[cfg(test)]
mod tests;
mod trail;
mod turns;

use num_bigint::BigUint;

pub(super) use count::{count_if_few, count_many};
use search::Search;
pub(super) use turns::Turns;

use super::common::burnside;
use super::formula::{Encoding, Formula, Literal};
use super::{Budget, Engine, Meter, Order, Part, Sink, Stop};
use crate::puzzle::{Placed, Puzzle};

pub(super) struct Cdcl<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) encode: fn(&'a Puzzle, &mut Meter<'_>) -> Result<Encoding<'a>, Stop>,
    /// A count that does not visit the solutions, for when they are many.
    pub(super) sweep: fn(&Puzzle, &Budget) -> Result<Option<u64>, Stop>,
}

impl<'a> Cdcl<'a> {
    pub(super) fn plain(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            encode: Encoding::new,
            sweep: |_, _| Ok(None),
        }
    }

    /// The number of classes under symmetry among `all` the solutions.
    pub(super) fn classes(&self, all: BigUint, budget: &Budget) -> Result<BigUint, Stop> {
        burnside::classes(all, &self.puzzle.symmetries(), &mut |symmetry| {
            let mut encoding = (self.encode)(self.puzzle, &mut budget.meter())?;
            encoding.fix_by(symmetry);
            match count_if_few(&encoding.formula, budget)? {
                Some(count) => Ok(count.into()),
                None => count_many(&encoding.formula, Part::WHOLE, budget),
            }
        })
    }
}

impl Engine for Cdcl<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let formula = (self.encode)(self.puzzle, &mut budget.meter())?.formula;
        let few = count_if_few(&formula, budget)?;
        match few.map_or_else(|| (self.sweep)(self.puzzle, budget), |_| Ok(few)) {
            Ok(Some(count)) => Ok(part.share_of(count.into())),
            // The search has other shares, so only a whole count can fall back on it.
            Err(stop) if stop != Stop::MemoryLimit || part != Part::WHOLE => Err(stop),
            Ok(None) | Err(_) => count_many(&formula, part, budget),
        }
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        self.classes(self.count(Part::WHOLE, budget)?, budget)
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let encoding = (self.encode)(self.puzzle, &mut budget.meter())?;
        Search::new(&encoding.formula, budget)?.list(&encoding, budget, sink)
    }
}

impl Search<'_> {
    /// Lists the solutions that it has not given before.
    fn list(
        &mut self,
        encoding: &Encoding<'_>,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let meter = &mut budget.meter();
        while self.next_solution(meter)? {
            sink(&self.placed(encoding))?;
        }
        Ok(())
    }

    /// The men of the solution just found.
    fn placed(&self, encoding: &Encoding<'_>) -> Vec<Placed> {
        let placed = encoding.placements().filter(|it| self.is_true(it.1));
        placed.map(|(man, _)| man).collect()
    }
}
