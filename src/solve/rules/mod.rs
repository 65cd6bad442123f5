//! The engine for any rules: a search on bit boards, which takes turns with clause learning.
//!
//! Bit boards count well and use symmetry. Clauses win where a few clues decide everything.

mod forest;
mod lines;
mod model;
mod rays;
mod search;
mod state;
mod symmetry;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use num_bigint::BigUint;

use self::forest::Forest;
use self::model::Model;
use super::cdcl::{Cdcl, Turns};
use super::common::Bits;
use super::portfolio::{Listing, Next, OutOfMemory, Portfolio};
use super::tuning::rules::*;
use super::{Budget, Engine, Order, Part, Sink, Stop};
use crate::puzzle::Puzzle;

/// Kinds of men, by their places in the model's list.
type Kinds = u8;

/// For a fixed army. Clause learning works alone on what bit boards cannot hold.
pub(super) fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    fn with<B: Bits + 'static>(puzzle: &Puzzle) -> Option<Box<dyn Engine + '_>> {
        Some(Box::new(Race(puzzle, Model::<B>::new(puzzle)?)))
    }
    let race = match puzzle.size().area() {
        0..=64 => with::<u64>(puzzle),
        65..=128 => with::<u128>(puzzle),
        129..=256 => with::<ethnum::U256>(puzzle),
        _ => None,
    };
    race.unwrap_or_else(|| Box::new(Cdcl::plain(puzzle)))
}

struct Race<'a, B>(&'a Puzzle, Model<B>);

impl<B: Bits> Race<'_, B> {
    /// The ticks that clause learning has in a `turn`, if any.
    fn learning_share(&self, turn: u64) -> Option<u64> {
        let has_clues = self.1.watches.iter().any(|watch| watch.amount.least() > 0);
        let share = turn
            / if has_clues {
                SHARE_WITH_CLUES
            } else {
                SHARE_WITHOUT_CLUES
            };
        Some(share).filter(|&share| share >= SHORTEST_LEARNING)
    }

    /// The count, unless neither method has it after the `longest` turn.
    fn race(
        &self,
        forest: &mut Forest<'_, B>,
        longest: u64,
        out_of_memory: OutOfMemory,
        budget: &Budget,
    ) -> Result<Option<u128>, Stop> {
        let (encoding, mut count) = (OnceCell::new(), None);
        let (mut learning, mut portfolio) = (Turns::new(self.0, &encoding), Portfolio::new());
        portfolio.add(OutOfMemory::Stop, |count: &mut Option<u128>, ticks, _| {
            *count = forest.run(ticks, budget, None)?.map(|()| forest.solutions);
            Ok(Next::Again)
        });
        portfolio.add(out_of_memory, |count, ticks, _| {
            if let Some(ticks) = self.learning_share(ticks) {
                let end = learning.take(ticks, budget, &mut |_| Ok(()))?;
                *count = end.map(|()| learning.solutions());
            }
            Ok(Next::Again)
        });
        portfolio.run(&mut count, [FIRST_TURN, longest], budget)?;
        Ok(count)
    }
}

impl<B: Bits> Engine for Race<'_, B> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let mut forest = Forest::new(&self.1);
        let longest = if part == Part::WHOLE {
            u64::MAX
        } else {
            LONGEST_TURN_OF_A_SHARE
        };
        if let Some(count) = self.race(&mut forest, longest, OutOfMemory::counting(part), budget)? {
            return Ok(part.share_of(count.into()));
        }
        forest.count_share(part, budget)
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let mut forest = Forest::new(&self.1);
        match self.race(&mut forest, u64::MAX, OutOfMemory::Retire, budget)? {
            Some(count) if !forest.is_done() => Cdcl::plain(self.0).classes(count.into(), budget),
            _ => Ok(forest.classes.into()),
        }
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let (mut forest, encoding) = (Forest::new(&self.1), OnceCell::new());
        let mut learning = Turns::new(self.0, &encoding);
        let mut listing = Listing::new(sink, RACED_SOLUTIONS);
        let mut portfolio = Portfolio::<Listing<'_, '_>>::new();
        portfolio.add(OutOfMemory::Stop, |listing, ticks, _| {
            listing.attempt(|sink| forest.run(ticks, budget, Some(sink)))?;
            Ok(Next::Again)
        });
        portfolio.add(OutOfMemory::Stop, |listing, ticks, _| {
            if let Some(ticks) = self.learning_share(ticks) {
                listing.attempt(|sink| learning.take(ticks, budget, sink))?;
            }
            Ok(Next::Again)
        });
        portfolio.run(&mut listing, [FIRST_TURN, u64::MAX], budget)?;
        // Whichever has found more goes on alone.
        listing.finish(|sink| {
            if learning.solutions() > forest.solutions {
                return learning.take(u64::MAX, budget, sink).map(drop);
            }
            forest.run(u64::MAX, budget, Some(sink)).map(drop)
        })
    }
}
