//! Asks `most`, `fewest` and `any` of engines that take a fixed army.
//!
//! Trying one number after another always works. An engine may know [`Shortcuts`], which come first.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::cdcl::cores;
use super::portfolio::Listing;
use super::tuning::{Shortcut, open::*};
use super::{Bounds, Budget, Engine, Order, Part, Sink, Stop, first_listed};
use crate::puzzle::{Open, Placed, Puzzle, Quantity};

/// Makes the engine for a fixed army.
pub(super) type Choose = for<'p> fn(&'p Puzzle) -> Box<dyn Engine + 'p>;

/// What an engine can do for an open army beyond trying each number. `None` leaves a job to that.
pub(super) trait Shortcuts: Sync {
    /// Narrows `bounds` as far as it can, and at best settles them. This comes before each number.
    fn narrow(&self, _bounds: &Bounds, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }

    /// One share of the count. This comes before `narrow`, so the bounds may be wide.
    fn count(&self, _: &Bounds, _: Part, _: &Budget) -> Result<Option<BigUint>, Stop> {
        Ok(None)
    }

    /// The count up to symmetry. This too comes before `narrow`.
    fn fundamental(&self, _: &Bounds, _: &Budget) -> Result<Option<BigUint>, Stop> {
        Ok(None)
    }
}

/// None of an engine's own.
impl Shortcuts for () {}

pub(super) struct OpenArmy<'a> {
    puzzle: &'a Puzzle,
    choose: Choose,
    /// The textbook methods have none, and do without cores too, so that they can check those.
    shortcuts: Option<Box<dyn Shortcuts + 'a>>,
    bounds: Bounds,
}

impl<'a> OpenArmy<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        open: Open,
        choose: Choose,
        shortcuts: Option<Box<dyn Shortcuts + 'a>>,
    ) -> Self {
        let room = (puzzle.free_squares().len()).saturating_sub(puzzle.pieces().len());
        Self {
            puzzle,
            choose,
            shortcuts,
            bounds: Bounds::new(open, room / open.men().count()),
        }
    }

    fn shortcuts(&self) -> &dyn Shortcuts {
        self.shortcuts.as_deref().unwrap_or(&())
    }

    pub(super) fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// The numbers of the open man that solutions may have: one at most, unless the army is `any`.
    pub(super) fn numbers(&self, budget: &Budget) -> Result<RangeInclusive<usize>, Stop> {
        let (bounds, quantity) = (&self.bounds, self.bounds.open().quantity);
        let (mut is_easy, area) = (true, self.puzzle.size().area());
        if area > LARGE_AREA {
            self.seek_fewer(budget)?;
        }
        while !bounds.is_settled() {
            self.shortcuts().narrow(bounds, budget)?;
            if bounds.is_settled() || !quantity.is_extreme() {
                break;
            }
            let (low, high) = bounds.possible().into_inner();
            let number = match quantity {
                // Climbing leaves a good placement behind if the time runs out.
                Quantity::Most if self.puzzle.survives_losing_a_man() => {
                    bounds.best().map_or(low, |best| low.max(best + 1))
                }
                Quantity::Most => high,
                Quantity::Fewest | Quantity::Any => low,
            };
            let settle = |budget: &Budget| {
                match (self.first(number, budget)?, quantity) {
                    (Some(men), _) => bounds.found(&men),
                    (None, Quantity::Most) => bounds.below(number),
                    (None, _) if self.puzzle.survives_losing_a_man() => bounds.below(0),
                    (None, _) => bounds.at_least(number + 1),
                }
                Ok(())
            };
            if !is_easy {
                settle(budget)?;
            } else if budget.attempt(EASY_TICKS, settle)?.is_none() {
                is_easy = false;
                self.seek_fewer(budget)?;
                if area <= LARGEST_FORMULA && self.shortcuts.is_some() && Shortcut::Cores.is_on() {
                    cores::narrow(self.puzzle, bounds, budget)?;
                }
            }
        }
        Ok(bounds.possible())
    }

    /// Finds a good placement for `fewest` with little work, so that there is one to show if the time runs out.
    fn seek_fewer(&self, budget: &Budget) -> Result<(), Stop> {
        let (bounds, ticks) = (
            &self.bounds,
            GLANCE_TICKS + 64 * self.puzzle.size().area() as u64,
        );
        if bounds.open().quantity != Quantity::Fewest || self.puzzle.survives_losing_a_man() {
            return Ok(());
        }
        let ((mut failed, most), mut stride) = (bounds.possible().into_inner(), 1);
        loop {
            let men = bounds
                .best()
                .map_or(most.min(failed.saturating_add(stride)), |best| {
                    failed.midpoint(best)
                });
            if men <= failed {
                return Ok(());
            }
            match budget
                .attempt(ticks, |trial| self.first(men, trial))?
                .flatten()
            {
                Some(men) => bounds.found(&men),
                None => (failed, stride) = (men, 2 * stride),
            }
        }
    }

    fn first(&self, number: usize, budget: &Budget) -> Result<Option<Vec<Placed>>, Stop> {
        self.with(number, budget, |engine| {
            first_listed(|sink| engine.list(Order::Quickest, budget, sink))
        })
    }

    fn with<T>(
        &self,
        number: usize,
        budget: &Budget,
        ask: impl FnOnce(&dyn Engine) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        budget.spend_on_setup(self.puzzle.size().area())?;
        let fixed = self.puzzle.with_placed(number);
        ask(&*(self.choose)(&fixed))
    }

    fn sum(
        &self,
        budget: &Budget,
        count: &dyn Fn(&dyn Engine) -> Result<BigUint, Stop>,
    ) -> Result<BigUint, Stop> {
        let numbers = self.numbers(budget)?;
        numbers.map(|number| self.with(number, budget, count)).sum()
    }
}

impl Engine for OpenArmy<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        match self.shortcuts().count(&self.bounds, part, budget)? {
            Some(count) => Ok(count),
            None => self.sum(budget, &|engine| engine.count(part, budget)),
        }
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        match self.shortcuts().fundamental(&self.bounds, budget)? {
            Some(count) => Ok(count),
            None => self.sum(budget, &|engine| engine.fundamental(budget)),
        }
    }

    fn list(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let numbers = self.numbers(budget)?;
        // The placement that settled the bounds may have taken long to find, so it is not sought again.
        let mut listing = Listing::new(sink, usize::MAX);
        if let Some(men) = self.bounds.solution().filter(|_| order == Order::Quickest) {
            listing.offer(&men)?;
        }
        for number in numbers {
            let list = |sink: &mut Sink<'_>| {
                self.with(number, budget, |engine| engine.list(order, budget, sink))
            };
            listing.finish(list)?;
        }
        Ok(())
    }
}
