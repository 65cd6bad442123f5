//! The right answers to one puzzle.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::check::Timing;
use crate::check::verify::Verifier;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::{Placed, Puzzle, Solution};
use crate::solve::{Budget, Part, Resources, Solver, Stop};
use crate::syntax::Entry;

/// Ticks for a search that only makes a message more helpful: about a fifth of a second.
const HINT_ALLOWANCE: u64 = 20_000_000;

/// A search that ended without an answer, as a finding.
pub(super) type Undecided = Box<Diagnostic>;

pub(super) struct Oracle<'a> {
    pub(super) entry: &'a Entry,
    solver: Solver<'a>,
    resources: Resources,
    timing: Timing,
    /// The count, if it was asked for and the engines found it.
    pub(super) count: Option<BigUint>,
    /// Says that the claimed count stood in, if it did.
    pub(super) warning: Option<Diagnostic>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(entry: &'a Entry, resources: Resources, timing: Timing) -> Self {
        Self {
            entry,
            solver: Solver::auto(&entry.puzzle),
            resources,
            timing,
            count: None,
            warning: None,
        }
    }

    pub(super) fn count(&mut self) -> Result<BigUint, Undecided> {
        match self.solver.count(Part::WHOLE, &self.budget()) {
            Ok(count) => Ok(self.count.insert(count).clone()),
            Err(stop) => self.claimed_count(stop),
        }
    }

    /// Whether there is a solution, and one if the engines found it.
    pub(super) fn solution(&mut self) -> Result<(bool, Option<Solution>), Undecided> {
        match self.solver.first(1, &self.budget()) {
            Ok(mut found) => Ok((!found.is_empty(), found.pop())),
            Err(stop) => Ok((!self.claimed_count(stop)?.is_zero(), None)),
        }
    }

    /// How many of the open man `most` or `fewest` comes to.
    pub(super) fn placed(&self) -> Result<Option<usize>, Undecided> {
        self.solver
            .placed(&self.budget())
            .map_err(|stop| self.undecided(stop))
    }

    /// A solution that `verifier` has not seen, if one is found in time.
    pub(super) fn missing(&self, verifier: &Verifier<'_>) -> Option<Vec<Placed>> {
        let mut missing = None;
        _ = verifier.list_missing(&self.solver, &self.budget(), &mut |men| {
            missing = Some(men.to_vec());
            ControlFlow::Break(())
        });
        missing
    }

    /// The count of this or a like puzzle, if it is quick to find.
    pub(super) fn quick_count(&self, puzzle: &Puzzle) -> Option<BigUint> {
        Solver::auto(puzzle)
            .count(Part::WHOLE, &self.hint_budget())
            .ok()
    }

    pub(super) fn quick_fundamental(&self) -> Option<BigUint> {
        self.solver.fundamental(&self.hint_budget()).ok()
    }

    fn budget(&self) -> Budget {
        self.resources.budget(self.timing.limit(self.entry))
    }

    fn hint_budget(&self) -> Budget {
        self.budget().with_allowance(HINT_ALLOWANCE)
    }

    fn claimed_count(&mut self, stop: Stop) -> Result<BigUint, Undecided> {
        let claimed = self.entry.claims.count.as_ref();
        let claimed = claimed.ok_or_else(|| self.undecided(stop))?;
        let message = "the engines reached their limit, so the claimed count stands in for theirs";
        let warning = Diagnostic::warning(Code::ClaimedCount, claimed.place.clone(), message);
        self.warning = Some(warning.with_help("a longer `time-limit` key may let them prove it"));
        Ok(claimed.value.clone())
    }

    fn undecided(&self, stop: Stop) -> Undecided {
        let mut finding = self.timing.undecided(self.entry, &self.solver, stop);
        finding.message += " by the engines, so the right answer is not known";
        finding
            .with_help("allow more with the `time-limit` key, or record the `count`")
            .into()
    }
}
