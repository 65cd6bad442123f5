//! Runs independent tasks on every core.
//!
//! The caller starts on the tasks alone, and the other threads are spawned only when its meter first
//! polls. A tiny puzzle therefore never pays for a thread. Threads belong to one call, not to a pool,
//! so a waiting thread never takes up another puzzle while its own deadline runs.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use num_bigint::BigUint;

use super::platform::with_helpers;
use super::{Budget, Meter, Stop};

/// A panic that poisons a lock reaches the caller when its thread is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Folds the tasks into one state for each thread that took part.
///
/// Which thread gets which task is left to chance, so the states must be merged in a way that hides it.
pub(crate) fn fold<T, S: Send>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    budget: &Budget,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T, &mut Meter<'_>) -> Result<(), Stop> + Sync,
) -> Result<Vec<S>, Stop> {
    let tasks = Mutex::new(tasks.into_iter().fuse());
    let states = Mutex::new(Vec::new());
    on_every_core(budget, &|meter| {
        let mut state = new_state();
        let outcome = std::iter::from_fn(|| lock(&tasks).next()).try_for_each(|task| {
            meter.tick(1)?;
            work(&mut state, task, meter)
        });
        lock(&states).push(state);
        outcome
    })?;
    Ok(states.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Runs `work` once on each thread that takes part. When one stops, so do the meters of the others.
fn on_every_core(
    budget: &Budget,
    work: &(dyn Fn(&mut Meter<'_>) -> Result<(), Stop> + Sync),
) -> Result<(), Stop> {
    let stopped = OnceLock::new();
    let still_wanted = || stopped.get().map_or(Ok(()), |&stop| Err(stop));
    let run = |start_helpers: &dyn Fn()| {
        let on_poll = || {
            start_helpers();
            still_wanted()
        };
        let mut meter = budget.meter().with_hook(&on_poll);
        if let Err(stop) = work(&mut meter) {
            stopped.get_or_init(|| stop);
        }
    };
    with_helpers(budget.jobs() - 1, &|| run(&|| {}), &mut &run);
    still_wanted()
}

/// The result of each task, in the order of the tasks.
pub(crate) fn map<T, R: Send>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    budget: &Budget,
    work: impl Fn(T, &mut Meter<'_>) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    let numbered = tasks.into_iter().enumerate();
    let batches = fold(
        numbered,
        budget,
        Vec::new,
        |results, (index, task), meter| {
            results.push((index, work(task, meter)?));
            Ok(())
        },
    )?;
    let mut results: Vec<_> = batches.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// As [`map`], but a lone task, or the tasks of one that has a core of its own already, stay with the `meter`.
pub(crate) fn map_from<T: Send, R: Send>(
    meter: &mut Meter<'_>,
    tasks: Vec<T>,
    work: impl Fn(T, &mut Meter<'_>) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    match tasks.len() == 1 || meter.is_at_a_task() {
        true => tasks.into_iter().map(|task| work(task, meter)).collect(),
        false => map(tasks, meter.budget(), work),
    }
}

/// Adds up the count of each task, and reports progress as tasks done.
pub(crate) fn sum<T, N: Into<BigUint>>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    budget: &Budget,
    count: impl Fn(T, &mut Meter<'_>) -> Result<N, Stop> + Sync,
) -> Result<BigUint, Stop> {
    let tasks = tasks.into_iter();
    let expected = tasks.size_hint().1.unwrap_or(0);
    let count = |(): &mut (), task, meter: &mut Meter<'_>| count(task, meter);
    sum_with(tasks, expected, budget, || Ok(()), count)
}

/// As [`sum`], over about `expected` tasks. Each thread has a worker, for the tables that it keeps between tasks.
pub(crate) fn sum_with<T, W: Send, N: Into<BigUint>>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    expected: usize,
    budget: &Budget,
    new_worker: impl Fn() -> Result<W, Stop> + Sync,
    count: impl Fn(&mut W, T, &mut Meter<'_>) -> Result<N, Stop> + Sync,
) -> Result<BigUint, Stop> {
    budget.progress().start(expected);
    let totals = fold(
        tasks,
        budget,
        || (new_worker(), BigUint::ZERO),
        |(worker, total), task, meter| {
            *total += count(worker.as_mut().map_err(|stop| *stop)?, task, meter)?.into();
            budget.progress().advance();
            Ok(())
        },
    )?;
    Ok(totals.into_iter().map(|(_, total)| total).sum())
}

/// The result of `work` on each item, in order, for work that has no budget: reading, say.
pub(crate) fn each<T: Sync, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let batch_length = (items.len() / (64 * jobs.get())).clamp(1, 64);
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let batches = Mutex::new(
        items
            .chunks(batch_length)
            .zip(results.chunks_mut(batch_length)),
    );
    let run = || {
        for (items, results) in std::iter::from_fn(|| lock(&batches).next()) {
            (items.iter().zip(results)).for_each(|(item, result)| *result = Some(work(item)));
        }
    };
    let helpers = jobs.get().min(items.len()).saturating_sub(1);
    with_helpers(helpers, &run, &mut |start_helpers| {
        start_helpers();
        run();
    });
    results.into_iter().flatten().collect()
}
