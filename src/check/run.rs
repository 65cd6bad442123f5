//! Searches the puzzles of a corpus in two passes, and gives each its status.
//!
//! First all run side by side, each on one thread with a small allowance. Those that outgrow it then
//! run one at a time on every core, each with its whole time limit. So many small puzzles keep the
//! cores busy, and a slow one never eats another's time.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::snapshot::Facts;
use super::{Outcome, Status, Timing, duplicates};
use crate::diagnostic::{Code, Diagnostic, surviving_panics};
use crate::load::Corpus;
use crate::puzzle::Puzzle;
use crate::reason::Grade;
use crate::solve::{Budget, Progress, Resources, Solver, Stop, platform, schedule};
use crate::syntax::{Entry, Item};

/// About twenty milliseconds, which is all that a slow puzzle wastes by starting twice.
const FIRST_PASS_TICKS: u64 = 2_000_000;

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
    pub(super) solutions: Solutions,
    /// No graded puzzle may be harder.
    pub(crate) hardest: Option<Grade>,
    /// What was found for a snapshot, and so need not be sought again.
    pub(super) facts: Arc<FxHashMap<Puzzle, Facts>>,
}

/// The search of one puzzle.
pub(crate) struct Search<'a> {
    pub(crate) checker: &'a Checker,
    pub(crate) entry: &'a Entry,
    pub(crate) solver: &'a Solver<'a>,
    pub(crate) budget: &'a Budget,
    /// What is added to it stays, even if a limit then stops the search.
    pub(crate) outcome: &'a mut Outcome,
}

/// An outcome, and the result of its search, if it had one that came to its end.
pub(crate) type Searched<R> = (Outcome, Option<R>);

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
        let twin = duplicates::find(corpus, self.resources.jobs);
        let checked = self.search_all(selected, |search| search.prove());
        checked.map(move |(mut outcome, _)| {
            let warning = outcome.item.entry().and_then(&twin);
            outcome.diagnostics.extend(warning);
            outcome
        })
    }

    /// Checks one puzzle on every core.
    pub(crate) fn check_alone(&self, entry: &Entry) -> Outcome {
        let item = Item::Read(entry.clone().into());
        self.search(&item, None, |search| search.prove()).0
    }

    /// Does `work` on each item that is to be solved. The second pass runs as the iterator is advanced.
    pub(crate) fn search_all<R: Send>(
        &self,
        items: &[&Item],
        work: impl Fn(&mut Search<'_>) -> Result<R, Stop> + Sync,
    ) -> impl Iterator<Item = Searched<R>> {
        let Resources { jobs, progress, .. } = &self.resources;
        let mut quick = Vec::new();
        if items.len() > 1 && jobs.get() > 1 {
            progress.start(items.len());
            quick = schedule::each(items, *jobs, |item| {
                let searched = self.search(item, Some(FIRST_PASS_TICKS), &work);
                progress.advance();
                searched.1.is_some().then_some(searched)
            });
        }
        let mut quick = quick.into_iter();
        items.iter().map(move |item| {
            quick.next().flatten().unwrap_or_else(|| {
                progress.rename(item.name());
                self.search(item, None, &work)
            })
        })
    }

    /// All that `entry` may use.
    pub(crate) fn budget(&self, entry: &Entry) -> Budget {
        self.resources.budget(self.timing.limit(entry))
    }

    /// Does `work` on one item, if it is to be solved.
    pub(crate) fn search<R>(
        &self,
        item: &Item,
        allowance: Option<u64>,
        work: impl FnOnce(&mut Search<'_>) -> Result<R, Stop>,
    ) -> Searched<R> {
        let (mut outcome, started) = (Outcome::of(item), platform::now());
        let Some(entry) = item.to_solve() else {
            return (outcome, None);
        };
        let mut budget = self.budget(entry);
        if let Some(ticks) = allowance {
            budget = budget
                .with_progress(Progress::default())
                .with_allowance(ticks);
        }
        let result = surviving_panics(&entry.place, "puzzle", || {
            let solver = &Solver::new(&entry.puzzle, self.resources.method).map_err(|unfit| {
                Diagnostic::error(Code::UnfitMethod, entry.place.clone(), unfit.to_string())
                    .with_help("cross-check it with `--method backtrack`")
            })?;
            let (checker, budget, outcome) = (self, &budget, &mut outcome);
            // A small puzzle would be done before its search first looked at the flag.
            let found = match self.resources.cancel.load(Relaxed) {
                true => Err(Stop::Cancelled),
                false => work(&mut Search {
                    checker,
                    entry,
                    solver,
                    budget,
                    outcome,
                }),
            };
            found.map_err(|stop| self.timing.undecided(entry, solver, stop).into())
        });
        let result = result.flatten();
        outcome.elapsed = platform::now() - started;
        if outcome.has_errors() {
            outcome.status = Status::Failed;
        } else if result.is_err() {
            outcome.status = Status::Undecided;
        }
        let result = result.map_err(|why| outcome.diagnostics.push(*why));
        (outcome, result.ok())
    }
}
