//! What every engine offers.

use std::ops::ControlFlow;
use std::str::FromStr;

use num_bigint::BigUint;

use super::{Budget, Stop};
use crate::puzzle::Placed;

/// Takes the placed men of one solution, in any order, and says whether it wants another.
pub(crate) type Sink<'a> = dyn FnMut(&[Placed]) -> ControlFlow<()> + Send + 'a;

/// What a [`Sink`] answers.
pub(crate) fn go_on_if(wants_more: bool) -> ControlFlow<()> {
    if wants_more {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

/// The first solution that `list` gives to its sink.
pub(crate) fn first_listed(
    list: impl FnOnce(&mut Sink<'_>) -> Result<(), Stop>,
) -> Result<Option<Vec<Placed>>, Stop> {
    let mut first = None;
    list(&mut |men| {
        first = Some(men.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(first)
}

/// The order of a listing. Either is the same on every run, whatever the threads or the CPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// N queens come in lexicographic order of their ranks.
    Promised,
    /// Whichever order reaches the first few solutions soonest.
    Quickest,
}

/// A way to solve one puzzle. Making one costs nothing: set-up is paid from a call's budget.
pub(crate) trait Engine: Sync {
    /// The number of solutions in one share. The shares sum to the count.
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop>;

    /// The number of solutions, counting as one those that a symmetry of the puzzle relates.
    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop>;

    /// Gives each solution to `sink` once, until it wants no more.
    fn list(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop>;
}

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

    /// Whether a task is this share's, when tasks are dealt round like cards.
    pub(crate) fn holds(self, task: u64) -> bool {
        task % self.parts == self.index
    }

    /// This share of a `total` that was counted whole.
    pub(crate) fn share_of(self, total: BigUint) -> BigUint {
        (total + (self.parts - self.number())) / self.parts
    }

    /// This share's tasks.
    pub(crate) fn select<T>(self, tasks: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let fit = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        tasks
            .into_iter()
            .skip(fit(self.index))
            .step_by(fit(self.parts))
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
