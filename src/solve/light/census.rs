//! Makes a whole engine of a method that can only count.

use num_bigint::BigUint;
use num_traits::Zero;

use super::search::Search;
use crate::puzzle::Light;
use crate::solve::{Budget, Engine, Order, Part, Sink, Stop};

/// A listing spends no more than this on learning whether there is anything to list.
const PROOF_TICKS: u64 = 20_000_000;

/// Counts the solutions of one puzzle without meeting them.
pub(super) trait Census: Sync {
    fn total(&self, budget: &Budget) -> Result<BigUint, Stop>;
}

/// Leaves to the search what takes more than a count.
pub(super) struct WithSearch<'a, C> {
    census: C,
    search: Search<'a>,
}

impl<'a, C: Census> WithSearch<'a, C> {
    pub(super) fn new(census: C, puzzle: &'a Light) -> Self {
        let search = Search::new(puzzle);
        Self { census, search }
    }
}

impl<C: Census> Engine for WithSearch<'_, C> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        Ok(part.share_of(self.census.total(budget)?))
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let total = self.census.total(budget)?;
        self.search.fundamental_among(total, budget)
    }

    fn list(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        match budget.attempt(PROOF_TICKS, |trial| self.census.total(trial))? {
            Some(total) if total.is_zero() => Ok(()),
            _ => self.search.list(order, budget, sink),
        }
    }
}
