//! Finds how few men of one kind will do, by a sweep that keeps only the most promising states.
//!
//! Of the ways to reach a state, only the cheapest is kept. If a step still has too many states, those
//! with the least slack are dropped. What reaches the end is a solution, and no solution is better than
//! it or than the bound of the best state that was dropped. So one beam gives both bounds, and a wider
//! one gives better ones. A wide beam is cut into shards as a [count](super::count) is, and each shard
//! keeps an equal part of the states.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::choice_order::{Army, MOST_KINDS};
use super::count::{shard_of, shards_for};
use super::lower_bound::{LowerBound, State, StepTables, with_strips};
use super::prices::Price;
use crate::puzzle::Placed;
use crate::solve::{Budget, Meter, Stop, schedule};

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

#[derive(Clone, Copy)]
struct Reached<const S: usize> {
    state: State<S>,
    slack: Price,
    digest: u64,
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

    /// Looks for a solution with `most` men or fewer, keeping `width` states. `bound` has no surcharges.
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
        let start = Reached::<S> {
            state: State::fresh(self.others),
            slack: most as Price * cost - self.price(bound),
            digest: 0,
            link: Link(0),
        };
        let shards = shards_for(width);
        let width = width.div_ceil(shards);
        let mut inboxes = vec![vec![vec![start]]];
        let (mut history, mut most_slack_dropped) = (Vec::new(), -1);
        for step in self.steps.clone() {
            let states: usize = inboxes.iter().flatten().map(Vec::len).sum();
            if states == 0 {
                break;
            }
            meter.tick(16 + shards * shards)?;
            bytes += states.min(shards * width) * size_of::<Link>();
            room.resize(bytes + states * (3 + bound.costs.len()) * size_of::<Reached<S>>())?;
            let tables = bound.step(step, Some(self.kind));
            let advance = |(shard, inbox), meter: &mut Meter<'_>| {
                let numbers = shard * width..(shard + 1) * width;
                advance(inbox, numbers, &tables, shards, meter)
            };
            let advanced = match shards {
                1 => vec![advance((0, inboxes.remove(0)), &mut meter)?],
                _ => schedule::map(inboxes.into_iter().enumerate(), budget, advance)?,
            };
            inboxes = vec![Vec::new(); shards];
            let mut links = Vec::new();
            for shard in advanced {
                most_slack_dropped = most_slack_dropped.max(shard.most_slack_dropped);
                links.push(shard.links);
                for (inbox, batch) in inboxes.iter_mut().zip(shard.sent) {
                    inbox.push(batch);
                }
            }
            history.push(links);
        }

        let mut fewest = (most as Price - most_slack_dropped.div_euclid(cost)).max(0) as usize;
        let ends = inboxes.iter().flatten().flatten();
        let ends = ends.filter(|end| end.state.left == Army::default());
        if let Some(end) = ends.max_by_key(|end| end.slack) {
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

/// What became of one shard in one step.
struct Advanced<const S: usize> {
    /// How each state that it kept was reached.
    links: Vec<Link>,
    most_slack_dropped: Price,
    /// A batch for each shard of the next step.
    sent: Vec<Vec<Reached<S>>>,
}

/// Merges the states of a shard, keeps as many as it has `numbers` for, and makes their moves.
fn advance<const S: usize>(
    inbox: Vec<Vec<Reached<S>>>,
    numbers: Range<usize>,
    tables: &StepTables<'_>,
    shards: usize,
    meter: &mut Meter<'_>,
) -> Result<Advanced<S>, Stop> {
    let arrivals = inbox.iter().map(Vec::len).sum();
    meter.tick(arrivals * TICKS_PER_STATE / 2)?;
    let mut states = Vec::<Reached<S>>::with_capacity(arrivals);
    let mut places = HashTable::<u32>::with_capacity(arrivals);
    for reached in inbox.into_iter().flatten() {
        let is_same = |&place: &u32| states[place as usize].state == reached.state;
        match places.entry(reached.digest, is_same, |&place| {
            states[place as usize].digest
        }) {
            Entry::Occupied(entry) => {
                let known = &mut states[*entry.get() as usize];
                if reached.slack > known.slack {
                    *known = reached;
                }
            }
            Entry::Vacant(entry) => {
                entry.insert(states.len() as u32);
                states.push(reached);
            }
        }
    }
    let mut most_slack_dropped = -1;
    if states.len() > numbers.len() {
        // The links differ, so the states that are kept do not depend on how they are selected.
        let rank = |it: &Reached<S>| {
            (
                Reverse(it.slack),
                u64::from(it.digest as u32) << 32 | u64::from(it.link.0),
            )
        };
        let mut ranks: Vec<_> = states.iter().map(rank).collect();
        let first_dropped = *ranks.select_nth_unstable(numbers.len()).1;
        (Reverse(most_slack_dropped), _) = first_dropped;
        states.retain(|it| rank(it) < first_dropped);
    }
    let mut sent: Vec<_> = (0..shards)
        .map(|_| Vec::with_capacity(2 * states.len() / shards))
        .collect();
    for (number, from) in numbers.zip(&states) {
        tables.moves(&from.state, Some(from.slack), |next| {
            let (digest, link) = (next.to.digest(), Link::new(number, next.kind));
            sent[shard_of(digest, shards)].push(Reached {
                state: next.to,
                slack: next.slack,
                digest,
                link,
            });
        });
    }
    let links = states.iter().map(|it| it.link).collect();
    Ok(Advanced {
        links,
        most_slack_dropped,
        sent,
    })
}
