//! Divides the tasks of a search among the shares of a count, and a share's tasks among threads.
//!
//! An engine cuts its search into [`tasks_wanted`] tasks, in an order that depends only on the puzzle.
//! [`own`] keeps those of one share, and [`sum`] counts them on every core.

use num_bigint::BigUint;

use crate::solve::{Budget, Meter, Part, Stop, schedule};

/// Enough to keep every core busy and the progress bar smooth.
const FEWEST_TASKS: u64 = 2048;
/// Tasks differ widely in size. With this many, the shares come out within about a tenth.
const TASKS_PER_SHARE: u64 = 256;
/// Every share walks past all the tasks, so there must be an end to them.
const MOST_TASKS: u64 = 1 << 26;

/// How many tasks to cut a long search into, at least.
pub(crate) fn tasks_wanted(part: Part) -> u64 {
    (part.parts().saturating_mul(TASKS_PER_SHARE)).clamp(FEWEST_TASKS, MOST_TASKS)
}

/// The tasks of one share.
pub(crate) fn own<T>(part: Part, tasks: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    (0..)
        .zip(tasks)
        .filter(move |it| is_own(part, it.0))
        .map(|it| it.1)
}

/// Adds up `count` over about `expected` tasks on every core, and reports progress. Each thread has a
/// worker of its own, for the tables that it keeps from one task to the next.
pub(crate) fn sum<T, W: Send, N: Into<BigUint>>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    expected: usize,
    budget: &Budget,
    new_worker: impl Fn() -> Result<W, Stop> + Sync,
    count: impl Fn(&mut W, T, &mut Meter<'_>) -> Result<N, Stop> + Sync,
) -> Result<BigUint, Stop> {
    budget.progress().start(expected);
    let totals = schedule::fold(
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

/// Whether the task with this number is the share's. Tasks go round the shares, and every round starts at another. A
/// fixed start would fall into step with the branching of the tree, and give one share all the corners.
pub(crate) fn is_own(part: Part, task: u64) -> bool {
    let turn = u128::from(part.number() - 1) + u128::from(scramble(task / part.parts()));
    turn % u128::from(part.parts()) == u128::from(task % part.parts())
}

/// A fixed shuffle of the numbers, with no pattern that a board could follow. It leaves 0 in place.
pub(crate) fn scramble(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (0..3)
        .fold(number, |bits, _| {
            (bits ^ bits >> 32).wrapping_mul(GOLDEN_RATIO)
        })
        .rotate_left(32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_goes_to_one_share() {
        for parts in [1, 2, 7, 1000] {
            let share = |number| own(Part::new(number, parts).unwrap(), 0..3000);
            let mut tasks: Vec<_> = (1..=parts).flat_map(share).collect();
            tasks.sort_unstable();
            assert!(tasks.into_iter().eq(0..3000));
        }
        assert!(own(Part::new(1, u64::MAX).unwrap(), 0..9).eq([0]));
    }
}
