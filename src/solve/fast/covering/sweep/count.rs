//! Counts the ways through the steps, all states of a step at once.

use num_bigint::BigUint;

use super::choice_order::Army;
use super::lower_bound::{LowerBound, State, with_strips};
use super::shards::{Shards, shards_for};
use crate::solve::common::Tally;
use crate::solve::{Budget, Stop};

/// What it costs to merge a state and make its moves.
const TICKS_PER_STATE: usize = 3;

/// `None` if it takes more than about `ticks`. Unlike [`Budget::attempt`], this uses every core.
pub(super) fn count(
    bound: &LowerBound<'_>,
    ticks: Option<u64>,
    budget: &Budget,
) -> Result<Option<BigUint>, Stop> {
    let most_states = ticks.map_or(u64::MAX, |ticks| ticks / TICKS_PER_STATE as u64);
    with_strips!(bound, S => match sweep::<u128, S>(bound, most_states, budget)? {
        Some(u128::MAX) => sweep::<BigUint, S>(bound, most_states, budget),
        ways => Ok(ways.map(BigUint::from)),
    })
}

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
    let mut shards = Shards::new(start, N::from(1));
    let mut states_seen = 0;
    for step in 0..choices.steps.len() {
        let states: usize = shards.batches().map(Vec::len).sum();
        states_seen += states as u64;
        // The states thin out towards the end, so those to come are put low.
        let states_to_come = (states * (choices.steps.len() - step) / 4) as u64;
        if states_seen + states_to_come > most_states {
            return Ok(None);
        }
        let samples = shards.batches().filter_map(|batch| batch.last());
        let heap_bytes = samples
            .map(|(_, ways)| ways.heap_bytes())
            .max()
            .unwrap_or(0);
        let bytes = size_of::<(State<S>, N)>() + heap_bytes;
        // The states of this step are freed as those of the next are made, in vectors up to half empty.
        room.resize(states * bytes * 2 * (1 + choices.pieces.len()))?;

        let tables = bound.step(step, choices.open);
        shards.advance(
            shards_for(states),
            TICKS_PER_STATE + heap_bytes / 8,
            &mut meter,
            |ways, more| ways.add(&more),
            |_, states, outbox| {
                for (state, ways) in states {
                    tables.moves(&state, None, |next| outbox.send(next.to, ways.clone()));
                }
            },
        )?;
        budget.progress().advance();
    }
    let mut total = N::from(0);
    let ends = shards.batches().flatten();
    (ends.filter(|(state, _)| state.left == Army::default())).for_each(|(_, ways)| total.add(ways));
    Ok(Some(total))
}
