//! Checks the puzzles of a corpus, and gives each its status.

use std::sync::atomic::Ordering::Relaxed;

use super::duplicates::Duplicates;
use super::hardest::too_hard;
use super::prove::Prover;
use super::{Outcome, Pass, Status, Timing, in_two_passes};
use crate::diagnostic::{Code, Diagnostic, surviving_panics};
use crate::load::{Corpus, Numbered};
use crate::reason::Grade;
use crate::solve::{Budget, Progress, Resources, Solver, Stop, platform};
use crate::syntax::{Entry, Item};

/// How many solutions a puzzle must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions {
    /// As its keys state, and any number if they state none.
    AsStated,
    /// As its keys state, and otherwise at least one.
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

/// A search that a command makes once a puzzle's claims are proved, within the same limits.
type Sequel<'a, R> = &'a (dyn Fn(&Entry, &Outcome, &Solver<'_>, &Budget) -> Result<R, Stop> + Sync);

/// An outcome, and the result of the sequel if the puzzle passed.
type Checked<R> = (Outcome, Option<R>);

impl Checker {
    /// The outcome of each of the `selected` items of `corpus`. Duplicates are sought among all of them.
    pub(crate) fn check(
        &self,
        corpus: &Corpus,
        selected: impl Iterator<Item = Numbered>,
    ) -> impl Iterator<Item = Outcome> {
        let duplicates = Duplicates::find(corpus, self.resources.jobs);
        let checked = self.check_and(selected, &|_, _, _, _| Ok(()));
        checked.map(move |((index, item), (mut outcome, _))| {
            (outcome.diagnostics).extend(duplicates.warning(index, item.place()));
            outcome
        })
    }

    /// Checks each of the `items`, and gives those that pass to `sequel`.
    pub(crate) fn check_and<R: Send>(
        &self,
        items: impl Iterator<Item = Numbered>,
        sequel: Sequel<'_, R>,
    ) -> impl Iterator<Item = (Numbered, Checked<R>)> {
        let checked = in_two_passes(items, &self.resources, move |item, pass| match item {
            Item::Invalid(invalid) => Ok((Outcome::invalid(invalid), None)),
            Item::Valid(entry) => self.check_entry(entry, pass, sequel),
        });
        checked.map(|(item, checked)| (item, checked.unwrap_or_else(|stopped| (*stopped, None))))
    }

    /// Checks one puzzle on every core.
    pub(crate) fn check_alone(&self, entry: &Entry) -> Outcome {
        let checked = self.check_entry(entry, Pass::Alone, &|_, _, _, _| Ok(()));
        checked.map_or_else(|stopped| *stopped, |(outcome, _)| outcome)
    }

    /// `Err` holds what was found before a limit stopped the search.
    fn check_entry<R>(
        &self,
        entry: &Entry,
        pass: Pass,
        sequel: Sequel<'_, R>,
    ) -> Result<Checked<R>, Box<Outcome>> {
        if entry.skip.is_some() {
            return Ok((Outcome::of(entry, Status::Skipped), None));
        }
        let started = platform::now();
        let mut outcome = Outcome::of(entry, Status::Passed);
        let prove = || self.prove(entry, pass, &mut outcome, sequel);
        let proved = surviving_panics(&entry.place, "puzzle", prove).flatten();
        outcome.elapsed = platform::now() - started;
        if outcome.diagnostics.iter().any(Diagnostic::is_error) {
            outcome.status = Status::Failed;
        } else if proved.is_err() {
            outcome.status = Status::Undecided;
        }
        match proved {
            Ok(result) => Ok((outcome, result)),
            Err(undecided) => {
                outcome.diagnostics.push(*undecided);
                Err(outcome.into())
            }
        }
    }

    /// `Err` says why the puzzle is undecided.
    fn prove<R>(
        &self,
        entry: &Entry,
        pass: Pass,
        outcome: &mut Outcome,
        sequel: Sequel<'_, R>,
    ) -> Result<Option<R>, Box<Diagnostic>> {
        let whole = self.resources.budget(self.timing.limit(entry));
        let prover = Prover {
            entry,
            solver: solver(entry, &self.resources)?,
            solutions: self.solutions,
            hint_budget: whole.clone().with_progress(Progress::default()),
            budget: pass.share(whole),
        };
        let Prover { solver, budget, .. } = &prover;
        let mut prove = || {
            // A small puzzle would be done before its search first looked at the flag.
            if self.resources.cancel.load(Relaxed) {
                return Err(Stop::Cancelled);
            }
            prover.prove(outcome)?;
            (outcome.diagnostics).extend(too_hard(entry, self.hardest, solver, budget)?);
            let has_passed = !outcome.diagnostics.iter().any(Diagnostic::is_error);
            (has_passed.then(|| sequel(entry, outcome, solver, budget))).transpose()
        };
        prove().map_err(|stop| self.timing.undecided(entry, solver, stop).into())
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
