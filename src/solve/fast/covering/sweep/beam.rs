//! Finds how few men of one kind will do, by a sweep that keeps only the most promising states.
//!
//! Of the ways to reach a state, only the cheapest is kept. If a step still has too many states, those
//! with the least slack are dropped. What reaches the end is a solution, and no solution is better than
//! it or than the bound of the best state that was dropped. So one beam gives both bounds, and a wider
//! one gives better ones. Each [shard](super::shards) of a wide beam
//! keeps an equal part of the states.

use std::cmp::Reverse;
use std::ops::Range;

use super::choice_order::{Army, MOST_KINDS};
use super::lower_bound::{LowerBound, State, with_strips};
use super::prices::Price;
use super::shards::{Batch, Shards, shards_for};
use crate::puzzle::Placed;
use crate::solve::{Budget, Stop};

/// What it costs to move one state over one step.
pub(super) const TICKS_PER_STATE: usize = 5;

/// Steps that have nothing to do with the others, and what is known of how few men they take.
pub(super) struct Stage {
    pub(super) steps: Range<usize>,
    /// The kind to be spared, and the men of the other kinds, who must all be placed here.
    pub(super) kind: usize,
    pub(super) others: Army,
    /// No solution has fewer of the kind.
    pub(super) fewest: usize,
    /// The best solution that is known, and its number of the kind.
    pub(super) best: Option<(usize, Vec<Placed>)>,
}

/// How a state was reached: from which state of the step before, and by placing which kind.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    const OPTIONS: usize = 1 + MOST_KINDS;

    fn new(parent: usize, kind: Option<usize>) -> Self {
        Self((parent * Self::OPTIONS + kind.map_or(0, |kind| kind + 1)) as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize / Self::OPTIONS
    }

    fn kind(self) -> Option<usize> {
        (self.0 as usize % Self::OPTIONS).checked_sub(1)
    }
}

/// The cheapest way to a state.
#[derive(Clone, Copy)]
struct Way {
    slack: Price,
    link: Link,
}

impl Stage {
    /// The most men that a solution may have to be of interest, when the puzzle allows `most`. `None` if
    /// there is nothing left to learn.
    pub(super) fn wanted(&self, most: usize) -> Option<usize> {
        let most = match &self.best {
            Some((best, _)) => best.checked_sub(1)?.min(most),
            None => most,
        };
        (self.fewest <= most).then_some(most)
    }

    /// What the strips say that its men of the kind cost at least.
    fn price(&self, bound: &LowerBound<'_>) -> Price {
        bound.price_from(self.steps.start)
            - bound.price_from(self.steps.end)
            - bound.worth(&self.others)
    }

    /// Raises `fewest` to what the strips alone prove.
    pub(super) fn consult(&mut self, bound: &LowerBound<'_>) {
        let price = self.price(bound).max(0).unsigned_abs();
        let men = price.div_ceil(bound.costs[self.kind].unsigned_abs());
        self.fewest = self.fewest.max(men.min(u16::MAX.into()) as usize);
    }

    /// Looks for a solution with `most` men or fewer, keeping `width` states.
    pub(super) fn beam(
        &mut self,
        bound: &LowerBound<'_>,
        most: usize,
        width: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        with_strips!(bound, S => self.beam_of::<S>(bound, most, width, budget))
    }

    fn beam_of<const S: usize>(
        &mut self,
        bound: &LowerBound<'_>,
        most: usize,
        width: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (mut room, mut bytes, mut meter) = (budget.reserve(0)?, 0, budget.meter());
        let cost = bound.costs[self.kind];
        let (slack, link) = (most as Price * cost - self.price(bound), Link(0));
        let mut layer = Shards::new(State::<S>::fresh(self.others), Way { slack, link });
        let shards = shards_for(width);
        let width = width.div_ceil(shards);
        let (mut history, mut most_slack_dropped) = (Vec::new(), -1);
        for step in self.steps.clone() {
            let states: usize = layer.batches().map(Vec::len).sum();
            if states == 0 {
                break;
            }
            meter.tick(16)?;
            bytes += states.min(shards * width) * size_of::<Link>();
            room.resize(bytes + states * (3 + bound.costs.len()) * size_of::<(State<S>, Way)>())?;
            let tables = bound.step(step, Some(self.kind));
            let advanced = layer.advance(
                shards,
                TICKS_PER_STATE / 2,
                &mut meter,
                |known, way| *known = std::cmp::max_by_key(way, *known, |it| it.slack),
                |shard, mut states, outbox| {
                    let dropped = keep_best(&mut states, width);
                    for (number, (state, way)) in (shard * width..).zip(&states) {
                        tables.moves(state, Some(way.slack), |next| {
                            let (slack, link) = (next.slack, Link::new(number, next.kind));
                            outbox.send(next.to, Way { slack, link });
                        });
                    }
                    (
                        dropped,
                        Vec::from_iter(states.iter().map(|(_, way)| way.link)),
                    )
                },
            )?;
            let (dropped, links): (Vec<_>, Vec<_>) = advanced.into_iter().unzip();
            most_slack_dropped = dropped.into_iter().fold(most_slack_dropped, Price::max);
            history.push(links);
        }

        let mut fewest = (most as Price - most_slack_dropped.div_euclid(cost)).max(0) as usize;
        let ends = layer.batches().flatten();
        let ends = ends.filter(|(state, _)| state.left == Army::default());
        if let Some((_, end)) = ends.max_by_key(|(_, way)| way.slack) {
            let (choices, mut link) = (bound.choices, end.link);
            let (mut placed, mut number) = (Vec::new(), 0);
            for (links, step) in history.iter().zip(&choices.steps[self.steps.clone()]).rev() {
                let man = |kind: usize| Placed::new(choices.pieces[kind], step.square);
                placed.extend(link.kind().map(man));
                number += usize::from(link.kind() == Some(self.kind)) * usize::from(step.men);
                link = links[link.parent() / width][link.parent() % width];
            }
            fewest = fewest.min(number);
            if self.best.as_ref().is_none_or(|&(best, _)| number < best) {
                self.best = Some((number, placed));
            }
        }
        self.fewest = self.fewest.max(fewest);
        Ok(())
    }
}

/// Keeps the `width` states with the most slack. Returns the most slack of those dropped, or -1.
fn keep_best<const S: usize>(states: &mut Batch<Way, S>, width: usize) -> Price {
    if states.len() <= width {
        return -1;
    }
    // The digest breaks ties at random. The links differ, so no two ranks are equal.
    let rank = |(state, way): &(State<S>, Way)| {
        (
            Reverse(way.slack),
            state.digest() << 32 | u64::from(way.link.0),
        )
    };
    let ranks: Vec<_> = states.iter().map(rank).collect();
    let first_dropped = *ranks.clone().select_nth_unstable(width).1;
    let mut ranks = ranks.into_iter();
    states.retain(|_| ranks.next() < Some(first_dropped));
    first_dropped.0.0
}
