//! The shares of a count. An engine cuts its search into tasks, in an order that depends only on the puzzle.

use std::str::FromStr;

use num_bigint::BigUint;

use super::common::scramble;

/// Enough to keep every core busy and the progress bar smooth.
const FEWEST_TASKS: u64 = 2048;
/// Tasks differ widely in size. With this many, the shares come out within about a tenth.
const TASKS_PER_SHARE: u64 = 256;
/// Every share walks past all the tasks, so there must be an end to them.
const MOST_TASKS: u64 = 1 << 26;

/// One of several shares of a job, written `K/N` with K from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}/{parts}", self.number())]
pub(crate) struct Part {
    index: u64,
    parts: u64,
}

impl Part {
    pub(crate) const WHOLE: Self = Self { index: 0, parts: 1 };

    pub(crate) fn new(number: u64, parts: u64) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < parts)?;
        Some(Self { index, parts })
    }

    /// K.
    pub(crate) fn number(self) -> u64 {
        self.index + 1
    }

    /// N.
    pub(crate) fn parts(self) -> u64 {
        self.parts
    }

    /// How many tasks to cut a long search into, at least.
    pub(crate) fn tasks_wanted(self) -> u64 {
        (self.parts.saturating_mul(TASKS_PER_SHARE)).clamp(FEWEST_TASKS, MOST_TASKS)
    }

    /// Whether the task with this number is the share's. Tasks go round the shares, and every round starts at another. A
    /// fixed start would fall into step with the branching of the tree, and give one share all the corners.
    pub(crate) fn holds(self, task: u64) -> bool {
        let turn = || u128::from(self.index) + u128::from(scramble(task / self.parts));
        self == Self::WHOLE || turn() % u128::from(self.parts) == u128::from(task % self.parts)
    }

    /// This share of a `total` that was counted whole.
    pub(crate) fn share_of(self, total: BigUint) -> BigUint {
        (total + (self.parts - self.number())) / self.parts
    }

    /// This share's tasks.
    pub(crate) fn select<T>(self, tasks: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let numbered = (0..).zip(tasks);
        numbered.filter_map(move |(number, task)| self.holds(number).then_some(task))
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(number, parts)| Self::new(number.parse().ok()?, parts.parse().ok()?))
            .ok_or("write K/N with K from 1 to N, such as 1/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_task_goes_to_one_share() {
        for parts in [1, 2, 7, 1000] {
            let share = |number| Part::new(number, parts).unwrap().select(0..3000);
            let mut tasks: Vec<_> = (1..=parts).flat_map(share).collect();
            tasks.sort_unstable();
            assert!(tasks.into_iter().eq(0..3000));
        }
        assert!(Part::new(1, u64::MAX).unwrap().select(0..9).eq([0]));
    }
}
