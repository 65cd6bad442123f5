//! Counts the ways through the steps, all states of a step at once.
//!
//! States are dealt into shards by their digest. A shard merges its equal states and makes their moves,
//! so its table stays in the cache and no two threads touch the same one.

use hashbrown::HashTable;
use num_bigint::BigUint;

use super::choice_order::Army;
use super::lower_bound::{LowerBound, State, with_strips};
use crate::solve::common::Tally;
use crate::solve::{Budget, Meter, Stop, schedule};

/// So many fit the second-level cache.
const STATES_PER_SHARD: usize = 1 << 13;
/// Each shard sends a batch to every other, so the batches grow with the square of this.
const MOST_SHARDS: usize = 256;
/// What `advance` charges for merging a state and making its moves.
const TICKS_PER_STATE: u64 = 3;

pub(super) fn shards_for(states: usize) -> usize {
    (states / STATES_PER_SHARD)
        .next_power_of_two()
        .min(MOST_SHARDS)
}

/// A shard's table uses the lowest and the highest bits of a digest, so this uses the middle ones.
pub(super) fn shard_of(digest: u64, shards: usize) -> usize {
    (digest >> 32) as usize & (shards - 1)
}

/// `None` if it takes more than about `ticks`. Unlike [`Budget::attempt`], this uses every core.
pub(super) fn count(
    bound: &LowerBound<'_>,
    ticks: Option<u64>,
    budget: &Budget,
) -> Result<Option<BigUint>, Stop> {
    let most_states = ticks.map_or(u64::MAX, |ticks| ticks / TICKS_PER_STATE);
    with_strips!(bound, S => match sweep::<u128, S>(bound, most_states, budget)? {
        Some(u128::MAX) => sweep::<BigUint, S>(bound, most_states, budget),
        ways => Ok(ways.map(BigUint::from)),
    })
}

/// The states that one shard sends to another.
type Batch<N, const S: usize> = Vec<(State<S>, N)>;

fn sweep<N: Tally, const S: usize>(
    bound: &LowerBound<'_>,
    most_states: u64,
    budget: &Budget,
) -> Result<Option<N>, Stop> {
    let choices = bound.choices;
    budget.progress().start(choices.steps.len());
    let mut room = budget.reserve(0)?;
    let mut meter = budget.meter();
    let start = State::<S>::fresh(choices.army);
    if bound.first_slack() < 0 {
        return Ok(Some(N::from(0)));
    }
    let mut shards = vec![vec![vec![(start, N::from(1))]]];
    let mut states_seen = 0;
    for step in 0..choices.steps.len() {
        let batches = || shards.iter().flatten();
        let states: usize = batches().map(Vec::len).sum();
        states_seen += states as u64;
        // The states thin out towards the end, so those to come are put low.
        let states_to_come = (states * (choices.steps.len() - step) / 4) as u64;
        if states_seen + states_to_come > most_states {
            return Ok(None);
        }
        let samples = batches().filter_map(|batch| batch.last());
        let heap_bytes = samples.map(|(_, ways)| ways.heap_bytes()).max();
        let bytes = size_of::<(State<S>, N)>() + heap_bytes.unwrap_or(0);
        // The states of this step are freed as those of the next are made, in vectors up to half empty.
        room.resize(states * bytes * 2 * (1 + choices.pieces.len()))?;

        let next = shards_for(states);
        let advance = |batches, meter: &mut Meter<'_>| advance(batches, bound, step, next, meter);
        let sent = match shards.len() {
            1 => vec![advance(shards.remove(0), &mut meter)?],
            _ => schedule::map(shards, budget, advance)?,
        };
        meter.tick(1 + sent.len() * next)?;
        shards = vec![Vec::new(); next];
        for batches in sent {
            for (shard, batch) in shards.iter_mut().zip(batches) {
                shard.push(batch);
            }
        }
        budget.progress().advance();
    }
    let mut total = N::from(0);
    let ends = shards.iter().flatten().flatten();
    (ends.filter(|(state, _)| state.left == Army::default())).for_each(|(_, ways)| total.add(ways));
    Ok(Some(total))
}

/// Takes one shard over one step, and gives a batch for each of the next step's shards.
fn advance<N: Tally, const S: usize>(
    batches: Vec<Batch<N, S>>,
    bound: &LowerBound<'_>,
    step: usize,
    shards: usize,
    meter: &mut Meter<'_>,
) -> Result<Vec<Batch<N, S>>, Stop> {
    let states = batches.iter().map(Vec::len).sum();
    let mut merged = HashTable::<(State<S>, N)>::with_capacity(states);
    for (state, ways) in batches.into_iter().flatten() {
        meter.tick(2 + ways.heap_bytes() / 8)?;
        let is_same = |(other, _): &(State<S>, N)| *other == state;
        match merged.entry(state.digest(), is_same, |(other, _)| other.digest()) {
            hashbrown::hash_table::Entry::Occupied(entry) => entry.into_mut().1.add(&ways),
            hashbrown::hash_table::Entry::Vacant(entry) => drop(entry.insert((state, ways))),
        }
    }
    let mut sent: Vec<_> = (0..shards)
        .map(|_| Vec::with_capacity(2 * merged.len() / shards))
        .collect();
    let tables = bound.step(step, bound.choices.open);
    for (state, ways) in merged {
        meter.tick(1)?;
        tables.moves(&state, None, |next| {
            sent[shard_of(next.to.digest(), shards)].push((next.to, ways.clone()));
        });
    }
    Ok(sent)
}
