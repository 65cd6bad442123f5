//! Counts n queens by joining quadrants, not by search.
//!
//! Fix the set of ranks that the west half of the board takes, so that the east takes the rest. The two
//! halves can then clash only on a diagonal. So each half is reduced to one word, the set of its
//! diagonals, and the solutions are the pairs of words with no bit in common. The halves are made in the
//! same way from quadrants, by fixing which files the north takes. Only a quadrant is ever searched, and
//! each half is made once instead of once for each partner.

mod cases;
mod class;
mod halves;
mod kernel;
mod packing;
mod plan;
mod quadrants;
mod sieve;

use std::sync::Arc;

use num_bigint::BigUint;

use self::cases::{Case, Weighing};
use self::class::Class;
use self::halves::Joiner;
pub(super) use self::kernel::Kernel;
use self::plan::Plan;
use self::quadrants::Rides;
use super::free::FreeSquares;
use crate::chess::Size;
use crate::solve::tuning::queens::FEWEST_PIECES;
use crate::solve::{Budget, Meter, Part, Stop, schedule};

/// A board, ready to be counted.
pub(super) struct Join {
    plans: Vec<Plan>,
}

impl Join {
    /// The side must be at most 32. Gives `None` if the board is too large in some other way.
    pub(super) fn new(free: &FreeSquares, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let plan = |case| Plan::new(case, Rides::BothDiagonals, meter);
        let plans: Result<Option<_>, _> = cases::divide(free).into_iter().map(plan).collect();
        Ok(plans?.map(|plans| Self { plans }))
    }

    /// For n men who ride ranks, files and one diagonal, on a plain board with a side from 2 to 32.
    pub(super) fn of_semiqueens(size: Size, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let (free, weighing) = (FreeSquares::plain(size), Weighing::Flat(1));
        let plan = Plan::new(Case { free, weighing }, Rides::OneDiagonal, meter)?;
        Ok(plan.map(|plan| Self { plans: vec![plan] }))
    }

    /// Makes a small board take the paths of a large one.
    #[cfg(test)]
    pub(super) fn in_small_batches(mut self) -> Self {
        self.plans.iter_mut().for_each(|plan| plan.batch = 8);
        self
    }

    /// The shares of a count take the pieces in turn. A thread takes all of its share's that have the
    /// same ranks in the north.
    pub(super) fn count(
        &self,
        kernel: Kernel,
        part: Part,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let classes: Vec<_> = self.plans.iter().flat_map(Class::all_of).collect();
        let rank_sets: usize = classes.iter().map(Class::rank_sets).sum();
        let parts = usize::try_from(part.parts()).unwrap_or(usize::MAX);
        let slices = FEWEST_PIECES.div_ceil(rank_sets.max(1)).min(parts);
        budget.progress().start(rank_sets * slices / parts);
        // A class, and the bands that it keeps, go when its last task is done.
        let norths = classes.into_iter().map(Arc::new).flat_map(|class| {
            let norths = class.norths.clone().into_iter();
            norths.map(move |north| (Arc::clone(&class), north))
        });
        let mut numbers = 0..;
        let tasks = norths.map(|(class, north)| {
            let pieces = class.pieces(north, slices as u64);
            let own: Vec<_> = pieces
                .filter(|_| numbers.next().is_some_and(|number| part.holds(number)))
                .collect();
            (class, north, own)
        });
        let totals = schedule::fold(
            tasks,
            budget,
            || (Joiner::new(kernel, budget), 0),
            |(joiner, total), (class, north, pieces), meter| {
                let joiner = joiner.as_mut().map_err(|stop| *stop)?;
                *total += class.count(north, &pieces, joiner, meter)?;
                Ok(())
            },
        )?;
        Ok(totals.into_iter().map(|(_, total)| total).sum())
    }
}
