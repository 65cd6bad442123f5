//! Cuts a search into tasks, for the shares of a count and for threads.

use num_bigint::BigUint;

use super::openings::Openings;
use super::{Forecast, Opening, Search, Worker, frames};
use crate::solve::tuning::peace_search::*;
use crate::solve::{Budget, Meter, Part, Stop, schedule};

impl Search<'_> {
    /// One share of the count.
    pub(in crate::solve::fast::nonattacking) fn count(
        &self,
        forecast: &Forecast,
        part: Part,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        if frames::suit(self.board) {
            return frames::count(self, part, budget);
        }
        self.count_from_openings(forecast, part, budget)
    }

    pub(in crate::solve::fast::nonattacking) fn count_from_openings(
        &self,
        forecast: &Forecast,
        part: Part,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let cut = Cut::new(forecast, forecast.ticks, self.placed_men(), part);
        cut.sum(self, budget, |worker, opening, meter| {
            Ok(BigUint::from(worker.count(&opening, meter)?) * opening.images)
        })
    }

    /// One share of the sum of `finish` over the placements of the first `men`, a whole number of
    /// squads. `ticks` is what the whole sum should take.
    pub(in crate::solve::fast::nonattacking) fn count_with(
        &self,
        (forecast, ticks): (&Forecast, f64),
        men: usize,
        part: Part,
        budget: &Budget,
        finish: impl Fn(&mut Worker<'_>, &Opening, &mut Meter<'_>) -> Result<BigUint, Stop> + Sync,
    ) -> Result<BigUint, Stop> {
        let cut = Cut::new(forecast, ticks, men, part);
        cut.sum(self, budget, |worker, opening, meter| {
            let mut deeper = Openings::new(self, opening, men, men);
            let mut total = BigUint::ZERO;
            while let Some(opening) = deeper.next(meter)? {
                total += finish(worker, &opening, meter)? * opening.images;
            }
            Ok(total)
        })
    }
}

/// Where a search is cut. It depends only on the puzzle and the number of shares.
#[derive(Clone, Copy)]
struct Cut {
    depth: usize,
    deepest: usize,
    part: Part,
    /// About how many tasks a share has.
    expected: usize,
}

impl Cut {
    fn new(forecast: &Forecast, ticks: f64, deepest: usize, part: Part) -> Self {
        let parts = part.parts() as f64;
        let per_part = TASKS_PER_PART.min(ticks / LEAST_TASK_TICKS);
        let wanted = MOST_TASKS.min(parts * per_part);
        // Every share walks past the tasks of all the others, which must not outweigh its own.
        let is_deep_enough = |&depth: &usize| {
            let tasks = forecast.openings(depth);
            let next_is_costly =
                forecast.openings(depth + 1) * TICKS_PER_TASK_PASSED > ticks / parts;
            tasks >= wanted || (tasks >= FEWEST_TASKS_PER_PART * parts && next_is_costly)
        };
        let depth = (0..deepest).find(is_deep_enough);
        let depth = depth.unwrap_or(deepest);
        Self {
            depth,
            deepest,
            part,
            expected: (forecast.openings(depth) / parts) as usize + 1,
        }
    }

    /// Adds up `count` over the tasks of this share.
    fn sum(
        self,
        search: &Search<'_>,
        budget: &Budget,
        count: impl Fn(&mut Worker<'_>, Opening, &mut Meter<'_>) -> Result<BigUint, Stop> + Sync,
    ) -> Result<BigUint, Stop> {
        let mut openings = Openings::new(search, Opening::root(search), self.depth, self.deepest);
        let mut numbers = 0..;
        let tasks = std::iter::from_fn(move || {
            let meter = &mut budget.meter();
            let all = std::iter::from_fn(|| openings.next(meter).transpose());
            let mut numbered = all.zip(&mut numbers);
            numbered.find(|(opening, number)| opening.is_err() || self.part.holds(*number))
        });
        schedule::sum_with(
            tasks,
            self.expected,
            budget,
            || Worker::new(search, budget),
            |worker, (opening, _), meter| count(worker, opening?, meter),
        )
    }
}
