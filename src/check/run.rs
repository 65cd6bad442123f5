//! Checks the puzzles of a corpus, and gives each its status.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::duplicates::Duplicates;
use super::hardest::too_hard;
use super::prove::Prover;
use super::snapshot::Facts;
use super::{Outcome, Pass, Status, Timing};
use crate::diagnostic::Diagnostic;
use crate::load::Corpus;
use crate::puzzle::Puzzle;
use crate::reason::Grade;
use crate::solve::{Budget, Method, Progress, Resources, Solver, Stop, platform};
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
    solutions: Solutions,
    /// No graded puzzle may be harder.
    pub(crate) hardest: Option<Grade>,
    /// What was found for a snapshot, and so need not be sought again.
    pub(super) facts: Arc<FxHashMap<Puzzle, Facts>>,
}

/// A search that a command makes once a puzzle's claims are proved, within the same limits.
type Sequel<'a, R> = &'a (dyn Fn(&Entry, &Outcome, &Solver<'_>, &Budget) -> Result<R, Stop> + Sync);

/// An outcome, and the result of the sequel if the puzzle passed.
type Checked<R> = (Outcome, Option<R>);

impl Checker {
    pub(crate) fn new(resources: Resources, timing: Timing, solutions: Solutions) -> Self {
        Self {
            resources,
            timing,
            solutions,
            hardest: None,
            facts: Arc::default(),
        }
    }

    /// The outcome of each of the `selected` items of `corpus`. Duplicates are sought among all of them.
    pub(crate) fn check(
        &self,
        corpus: &Corpus,
        selected: &[&Item],
    ) -> impl Iterator<Item = Outcome> {
        let duplicates = Duplicates::find(corpus, self.resources.jobs);
        let checked = self.check_and(selected, &|_, _, _, _| Ok(()));
        checked.map(move |(mut outcome, _)| {
            let warning = duplicates.warning(&outcome.item);
            outcome.diagnostics.extend(warning);
            outcome
        })
    }

    /// Checks each of the `items`, and gives those that pass to `sequel`.
    pub(crate) fn check_and<R: Send>(
        &self,
        items: &[&Item],
        sequel: Sequel<'_, R>,
    ) -> impl Iterator<Item = Checked<R>> {
        let checked = self.in_two_passes(items, move |item, pass| self.prove(item, pass, sequel));
        checked.map(|checked| checked.unwrap_or_else(|stopped| (*stopped, None)))
    }

    /// Checks one puzzle on every core.
    pub(crate) fn check_alone(&self, entry: &Entry) -> Outcome {
        let item = Item::Valid(entry.clone().into());
        let checked = self.prove(&item, Pass::Alone, &|_, _, _, _| Ok(()));
        checked.map_or_else(|stopped| *stopped, |(outcome, _)| outcome)
    }

    /// `Err` holds what was found before a limit stopped the search.
    fn prove<R>(
        &self,
        item: &Item,
        pass: Pass,
        sequel: Sequel<'_, R>,
    ) -> Result<Checked<R>, Box<Outcome>> {
        let mut outcome = Outcome::of(item);
        let Some(entry) = item.to_solve() else {
            return Ok((outcome, None));
        };
        let has_errors = |outcome: &Outcome| outcome.diagnostics.iter().any(Diagnostic::is_error);
        let started = platform::now();
        let proved = self.search(entry, pass, |solver, budget| {
            let prover = Prover {
                entry,
                solver,
                solutions: self.solutions,
                // Another method is there to cross-check the engines, which found the facts.
                facts: (self.facts.get(&entry.puzzle))
                    .filter(|_| self.resources.method == Method::Auto),
                budget,
                hint_budget: self.budget(entry).with_progress(Progress::default()),
            };
            prover.prove(&mut outcome)?;
            (outcome.diagnostics).extend(too_hard(entry, self.hardest, solver, budget)?);
            ((!has_errors(&outcome)).then(|| sequel(entry, &outcome, solver, budget))).transpose()
        });
        outcome.elapsed = platform::now() - started;
        if has_errors(&outcome) {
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
}
