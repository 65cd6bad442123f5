//! What every engine offers.

use num_bigint::BigUint;

use super::{Budget, Part, Stop};
use crate::puzzle::Placed;

/// Takes the placed men of one solution, in any order. It ends the listing by giving a [`Stop`].
pub(crate) type Sink<'a> = dyn FnMut(&[Placed]) -> Result<(), Stop> + Send + 'a;

/// What a [`Sink`] answers.
pub(super) fn go_on_if(wants_more: bool) -> Result<(), Stop> {
    wants_more.then_some(()).ok_or(Stop::Satisfied)
}

/// `None` for a listing that its sink cut short.
pub(super) fn unless_satisfied<T>(listed: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match listed {
        Err(Stop::Satisfied) => Ok(None),
        listed => listed.map(Some),
    }
}

/// The first solution that `list` gives to its sink.
pub(super) fn first_listed(
    list: impl FnOnce(&mut Sink<'_>) -> Result<(), Stop>,
) -> Result<Option<Vec<Placed>>, Stop> {
    let mut first = None;
    unless_satisfied(list(&mut |men| {
        first = Some(men.to_vec());
        Err(Stop::Satisfied)
    }))?;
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

    /// Gives each solution to `sink` once. `Ok` means that there is no other.
    fn list(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop>;
}
