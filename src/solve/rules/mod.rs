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
use std::ops::ControlFlow;

use num_bigint::BigUint;

use self::forest::Forest;
use self::model::Model;
use super::cdcl::{self, Cdcl, Turns};
use super::common::Bits;
use super::formula::Encoding;
use super::portfolio::{Listing, Next, OutOfMemory, Portfolio};
use super::tuning::rules::*;
use super::{Budget, Engine, Order, Part, Sink, Stop};
use crate::puzzle::{Placed, Puzzle};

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
    race.unwrap_or_else(|| Box::new(Cdcl(puzzle)))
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
        let (encoding, mut count, mut learnt) = (OnceCell::new(), None, 0);
        let (mut learning, mut portfolio) = (Turns::new(self.0, &encoding), Portfolio::new());
        portfolio.add(OutOfMemory::Stop, |count: &mut Option<u128>, ticks, _| {
            forest.run(ticks, budget, None)?;
            *count = forest.is_done().then_some(forest.solutions);
            Ok(Next::Again)
        });
        portfolio.add(out_of_memory, |count, ticks, _| {
            let mut tally = |_: &[Placed]| {
                learnt += 1;
                ControlFlow::Continue(())
            };
            if let Some(ticks) = self.learning_share(ticks) {
                *count = learning.take(ticks, budget, &mut tally)?.map(|()| learnt);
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
        let encode = || Encoding::new(self.0, &mut budget.meter());
        match self.race(&mut forest, u64::MAX, OutOfMemory::Retire, budget)? {
            Some(count) if !forest.is_done() => cdcl::classes(count.into(), self.0, budget, encode),
            _ => Ok(forest.classes.into()),
        }
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let (mut forest, encoding) = (Forest::new(&self.1), OnceCell::new());
        let (mut learning, mut learnt) = (Turns::new(self.0, &encoding), 0);
        let (mut listing, mut portfolio) = (Listing::new(sink, RACED_SOLUTIONS), Portfolio::new());
        portfolio.add(
            OutOfMemory::Stop,
            |listing: &mut Listing<'_, '_>, ticks, _| {
                forest.run(ticks, budget, Some(&mut |men| listing.offer(men)))?;
                if forest.is_done() {
                    listing.end();
                }
                Ok(Next::Again)
            },
        );
        portfolio.add(OutOfMemory::Stop, |listing, ticks, _| {
            let mut offer = |men: &[Placed]| {
                learnt += 1;
                listing.offer(men)
            };
            if let Some(ticks) = self.learning_share(ticks)
                && learning.take(ticks, budget, &mut offer)?.is_some()
            {
                listing.end();
            }
            Ok(Next::Again)
        });
        portfolio.run(&mut listing, [FIRST_TURN, u64::MAX], budget)?;
        // Whichever has found more goes on alone.
        listing.finish(|sink| {
            if learnt > forest.solutions {
                return learning.take(u64::MAX, budget, sink).map(drop);
            }
            forest.run(u64::MAX, budget, Some(sink))
        })
    }
}
