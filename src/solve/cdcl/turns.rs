//! The search as one method of a portfolio.

use std::cell::OnceCell;

use super::{Encoding, Search};
use crate::puzzle::Puzzle;
use crate::solve::{Budget, Sink, Stop};

/// A listing that goes on from turn to turn, and keeps what it has learnt.
pub(in crate::solve) struct Turns<'a, 'p> {
    puzzle: &'p Puzzle,
    encoding: &'a OnceCell<Encoding<'p>>,
    search: Option<Search<'a>>,
}

impl<'a, 'p> Turns<'a, 'p> {
    /// The `encoding` is written at the first turn.
    pub(in crate::solve) fn new(puzzle: &'p Puzzle, encoding: &'a OnceCell<Encoding<'p>>) -> Self {
        Self {
            puzzle,
            encoding,
            search: None,
        }
    }

    /// Lists further solutions. `None` if the `ticks` ran out.
    pub(in crate::solve) fn take(
        &mut self,
        ticks: u64,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<Option<()>, Stop> {
        let encoding = match self.encoding.get() {
            Some(encoding) => encoding,
            None => Encoding::new(self.puzzle, &mut budget.meter())
                .map(|new| self.encoding.get_or_init(|| new))?,
        };
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(Search::new(&encoding.formula, budget)?),
        };
        budget.attempt(ticks, |turn| search.list(encoding, turn, sink))
    }

    /// How many it has gone past, which at the end is all.
    pub(in crate::solve) fn solutions(&self) -> u128 {
        self.search
            .as_ref()
            .map_or(0, |search| search.solutions.into())
    }
}
