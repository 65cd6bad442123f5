//! Checks the puzzles of a corpus, and gives each its status.

use std::convert::identity;
use std::sync::atomic::Ordering::Relaxed;

use super::duplicates::Duplicates;
use super::hardest::too_hard;
use super::prove::Prover;
use super::{Outcome, Pass, Status, Timing, in_two_passes};
use crate::diagnostic::{Code, Diagnostic, surviving_panics};
use crate::load::{Corpus, Numbered};
use crate::reason::Grade;
use crate::solve::{Progress, Resources, Solver, Stop, platform};
use crate::syntax::{Entry, Item};

/// How many solutions a puzzle must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions {
    AsClaimed,
    Unique,
}

#[derive(Clone, Debug)]
pub(crate) struct Checker {
    pub(crate) resources: Resources,
    pub(crate) timing: Timing,
    pub(crate) solutions: Solutions,
    /// No graded puzzle may be harder.
    pub(crate) hardest: Grade,
}

impl Checker {
    /// The outcome of each of the `selected` items of `corpus`. Duplicates are sought among all of them.
    #[expect(clippy::result_large_err, reason = "both variants are the same")]
    pub(crate) fn check(
        &self,
        corpus: &Corpus,
        selected: impl Iterator<Item = Numbered>,
    ) -> impl Iterator<Item = Outcome> {
        let duplicates = Duplicates::find(corpus, self.resources.jobs);
        let checked = in_two_passes(selected, &self.resources, |item, pass| match item {
            Item::Invalid(invalid) => Ok(Outcome::invalid(invalid)),
            Item::Valid(entry) => self.check_entry(entry, pass),
        });
        checked.map(move |((index, item), checked)| {
            let mut outcome = checked.unwrap_or_else(identity);
            (outcome.diagnostics).extend(duplicates.warning(index, item.place()));
            outcome
        })
    }

    /// Checks one puzzle on every core.
    pub(crate) fn check_alone(&self, entry: &Entry) -> Outcome {
        self.check_entry(entry, Pass::Alone)
            .unwrap_or_else(identity)
    }

    /// `Err` holds what was found before a limit stopped the search.
    #[expect(clippy::result_large_err, reason = "both variants are the same")]
    fn check_entry(&self, entry: &Entry, pass: Pass) -> Result<Outcome, Outcome> {
        if entry.skip.is_some() {
            return Ok(Outcome::of(entry, Status::Skipped));
        }
        let started = platform::now();
        let mut outcome = Outcome::of(entry, Status::Passed);
        let prove = || self.prove(entry, pass, &mut outcome);
        let proved = surviving_panics(&entry.place, "puzzle", prove).flatten();
        if outcome.diagnostics.iter().any(Diagnostic::is_error) {
            outcome.status = Status::Failed;
        }
        let (undecided, was_stopped) = match proved {
            Ok(None) => (None, false),
            Ok(undecided) => (undecided, true),
            Err(diagnostic) => (Some(*diagnostic), false),
        };
        if undecided.is_some() && outcome.status == Status::Passed {
            outcome.status = Status::Undecided;
        }
        outcome.diagnostics.extend(undecided);
        outcome.elapsed = platform::now() - started;
        match was_stopped {
            true => Err(outcome),
            false => Ok(outcome),
        }
    }

    /// Gives the finding that a limit was reached, if one was.
    fn prove(
        &self,
        entry: &Entry,
        pass: Pass,
        outcome: &mut Outcome,
    ) -> Result<Option<Diagnostic>, Box<Diagnostic>> {
        let whole = self.resources.budget(self.timing.limit(entry));
        let prover = Prover {
            entry,
            solver: solver(entry, &self.resources)?,
            solutions: self.solutions,
            hint_budget: whole.clone().with_progress(Progress::default()),
            budget: pass.share(whole),
        };
        // A small puzzle would be done before its search first looked at the flag.
        let cancelled = (self.resources.cancel.load(Relaxed)).then_some(Stop::Cancelled);
        let mut prove = || {
            prover.prove(outcome)?;
            let fault = too_hard(entry, self.hardest, &prover.solver, &prover.budget)?;
            outcome.diagnostics.extend(fault);
            Ok(())
        };
        let stop = cancelled.or_else(|| prove().err());
        Ok(stop.map(|stop| self.timing.undecided(entry, &prover.solver, stop)))
    }
}

pub(super) fn solver<'a>(
    entry: &'a Entry,
    resources: &Resources,
) -> Result<Solver<'a>, Box<Diagnostic>> {
    Solver::new(&entry.puzzle, resources.method).map_err(|unfit| {
        let error = Diagnostic::error(Code::UnfitMethod, entry.place.clone(), unfit.to_string());
        error
            .with_help("cross-check it with `--method backtrack`")
            .into()
    })
}
