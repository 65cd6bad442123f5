//! Takes all the states of a sweep over one step, for the count and for the beam.
//!
//! States are dealt into shards by their digest. A shard merges its equal states and makes their moves,
//! so its table stays in the cache and no two threads touch the same one.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::lower_bound::State;
use crate::solve::tuning::cover_sweep::{MOST_SHARDS, STATES_PER_SHARD};
use crate::solve::{Meter, Stop, schedule};

pub(super) fn shards_for(states: usize) -> usize {
    (states / STATES_PER_SHARD)
        .next_power_of_two()
        .min(MOST_SHARDS)
}

/// States, each with what the sweep keeps for it.
pub(super) type Batch<V, const S: usize> = Vec<(State<S>, V)>;

/// For each shard, the batches that it was sent. A state may be in several.
pub(super) struct Shards<V, const S: usize>(Vec<Vec<Batch<V, S>>>);

/// A batch for each shard of the next step.
pub(super) struct Outbox<V, const S: usize>(Vec<Batch<V, S>>);

impl<V, const S: usize> Outbox<V, S> {
    #[inline]
    pub(super) fn send(&mut self, state: State<S>, value: V) {
        // A shard's table uses the lowest and the highest bits of a digest, so this uses the middle ones.
        let shard = match self.0.len() {
            1 => 0,
            shards => (state.digest() >> 32) as usize & (shards - 1),
        };
        self.0[shard].push((state, value));
    }
}

impl<V: Send, const S: usize> Shards<V, S> {
    pub(super) fn new(start: State<S>, value: V) -> Self {
        Self(vec![vec![vec![(start, value)]]])
    }

    pub(super) fn batches(&self) -> impl Iterator<Item = &Batch<V, S>> {
        self.0.iter().flatten()
    }

    /// Merges the values of equal states, and lets `expand` send on those of each shard, by its number, to
    /// so many `shards`. Returns what it gave for each. An arriving state costs `ticks_each`.
    pub(super) fn advance<R: Send>(
        &mut self,
        shards: usize,
        ticks_each: usize,
        meter: &mut Meter<'_>,
        merge: impl Fn(&mut V, V) + Sync,
        expand: impl Fn(usize, Batch<V, S>, &mut Outbox<V, S>) -> R + Sync,
    ) -> Result<Vec<R>, Stop> {
        let advance = |(shard, inbox): (usize, Vec<Batch<V, S>>), meter: &mut Meter<'_>| {
            let arrivals = inbox.iter().map(Vec::len).sum();
            meter.tick(arrivals * ticks_each)?;
            let mut states = Batch::<V, S>::with_capacity(arrivals);
            let mut places = HashTable::<u32>::with_capacity(arrivals);
            for (state, value) in inbox.into_iter().flatten() {
                let known = |&place: &u32| &states[place as usize].0;
                match places.entry(
                    state.digest(),
                    |it| *known(it) == state,
                    |it| known(it).digest(),
                ) {
                    Entry::Occupied(entry) => merge(&mut states[*entry.get() as usize].1, value),
                    Entry::Vacant(entry) => {
                        entry.insert(states.len() as u32);
                        states.push((state, value));
                    }
                }
            }
            let batch = |_| Vec::with_capacity(2 * states.len() / shards);
            let mut outbox = Outbox((0..shards).map(batch).collect());
            Ok((expand(shard, states, &mut outbox), outbox))
        };
        let inboxes = Vec::from_iter(self.0.drain(..).enumerate());
        meter.tick(1 + inboxes.len() * shards)?;
        let sent = schedule::map_from(meter, inboxes, advance)?;
        self.0.resize_with(shards, Vec::new);
        let deliver = |(result, outbox): (R, Outbox<V, S>)| {
            (self.0.iter_mut().zip(outbox.0)).for_each(|(inbox, batch)| inbox.push(batch));
            result
        };
        Ok(sent.into_iter().map(deliver).collect())
    }
}
