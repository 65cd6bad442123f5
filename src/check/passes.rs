//! Searches many puzzles in two passes.
//!
//! First all run side by side, each on one thread with a small allowance. Those that outgrow it then
//! run one at a time on every core, each with its whole time limit. So many small puzzles keep the
//! cores busy, and a slow one never eats another's time.

use super::Timing;
use super::run::solver;
use crate::diagnostic::{Diagnostic, surviving_panics};
use crate::load::{Numbered, batches};
use crate::solve::{Budget, Progress, Resources, Solver, Stop, schedule};
use crate::syntax::{Entry, Item};

/// About twenty milliseconds, which is all that a slow puzzle wastes by starting twice.
const FIRST_PASS_TICKS: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    SideBySide,
    Alone,
}

impl Pass {
    /// As much of `whole` as a puzzle may use in this pass.
    pub(crate) fn share(self, whole: Budget) -> Budget {
        match self {
            Self::SideBySide => whole
                .with_progress(Progress::default())
                .with_allowance(FIRST_PASS_TICKS),
            Self::Alone => whole,
        }
    }

    /// The result of `search` on `entry` in this pass, or the finding that says why there is none.
    pub(crate) fn search<R>(
        self,
        entry: &Entry,
        resources: &Resources,
        timing: Timing,
        search: impl FnOnce(&Solver<'_>, &Budget) -> Result<R, Stop>,
    ) -> Result<R, Box<Diagnostic>> {
        let budget = self.share(resources.budget(timing.limit(entry)));
        surviving_panics(&entry.place, "puzzle", || {
            let solver = solver(entry, resources)?;
            search(&solver, &budget).map_err(|stop| timing.undecided(entry, &solver, stop).into())
        })?
    }
}

/// Each item with the result of `work` on it, in order. One that fails in the first pass is tried again
/// in the second, which runs as the iterator is advanced.
pub(crate) fn in_two_passes<R: Send, E>(
    items: impl Iterator<Item = Numbered>,
    resources: &Resources,
    work: impl Fn(&Item, Pass) -> Result<R, E> + Sync + Copy,
) -> impl Iterator<Item = (Numbered, Result<R, E>)> {
    let Resources { jobs, progress, .. } = resources;
    let mut batches = batches(items).peekable();
    let results = std::iter::from_fn(move || {
        let batch = batches.next()?;
        let mut quick = Vec::new();
        if batch.len() > 1 && jobs.get() > 1 {
            progress.start(batch.len());
            let read_on = &mut || _ = batches.peek();
            quick = schedule::each_beside(&batch, *jobs, read_on, |(_, item)| {
                let result = work(item, Pass::SideBySide).ok();
                progress.advance();
                result
            });
        }
        let mut quick = quick.into_iter();
        Some(batch.into_iter().map(move |(index, item)| {
            let result = quick.next().flatten().map(Ok).unwrap_or_else(|| {
                progress.rename(item.name());
                work(&item, Pass::Alone)
            });
            ((index, item), result)
        }))
    });
    results.flatten()
}
