//! Searches many puzzles in two passes.
//!
//! First all run side by side, each on one thread with a small allowance. Those that outgrow it then
//! run one at a time on every core, each with its whole time limit. So many small puzzles keep the
//! cores busy, and a slow one never eats another's time.

use std::sync::atomic::Ordering::Relaxed;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, surviving_panics};
use crate::solve::{Budget, Progress, Resources, Solver, Stop, schedule};
use crate::syntax::{Entry, Item};

/// About twenty milliseconds, which is all that a slow puzzle wastes by starting twice.
const FIRST_PASS_TICKS: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    SideBySide,
    Alone,
}

impl Checker {
    /// The result of `work` on each item, in order. One that fails in the first pass is tried again in
    /// the second, which runs as the iterator is advanced.
    pub(crate) fn in_two_passes<R: Send, E>(
        &self,
        items: &[&Item],
        work: impl Fn(&Item, Pass) -> Result<R, E> + Sync,
    ) -> impl Iterator<Item = Result<R, E>> {
        let Resources { jobs, progress, .. } = &self.resources;
        let mut quick = Vec::new();
        if items.len() > 1 && jobs.get() > 1 {
            progress.start(items.len());
            quick = schedule::each(items, *jobs, |item| {
                let result = work(item, Pass::SideBySide).ok();
                progress.advance();
                result
            });
        }
        let mut quick = quick.into_iter();
        items.iter().map(move |item| {
            quick.next().flatten().map(Ok).unwrap_or_else(|| {
                progress.rename(item.name());
                work(item, Pass::Alone)
            })
        })
    }

    /// All that `entry` may use.
    pub(crate) fn budget(&self, entry: &Entry) -> Budget {
        self.resources.budget(self.timing.limit(entry))
    }

    /// The result of `search` on `entry` in this `pass`, or the finding that says why there is none.
    pub(crate) fn search<R>(
        &self,
        entry: &Entry,
        pass: Pass,
        search: impl FnOnce(&Solver<'_>, &Budget) -> Result<R, Stop>,
    ) -> Result<R, Box<Diagnostic>> {
        let budget = match pass {
            Pass::SideBySide => (self.budget(entry).with_progress(Progress::default()))
                .with_allowance(FIRST_PASS_TICKS),
            Pass::Alone => self.budget(entry),
        };
        surviving_panics(&entry.place, "puzzle", || {
            let solver = Solver::new(&entry.puzzle, self.resources.method).map_err(|unfit| {
                Diagnostic::error(Code::UnfitMethod, entry.place.clone(), unfit.to_string())
                    .with_help("cross-check it with `--method backtrack`")
            })?;
            // A small puzzle would be done before its search first looked at the flag.
            let found = match self.resources.cancel.load(Relaxed) {
                true => Err(Stop::Cancelled),
                false => search(&solver, &budget),
            };
            found.map_err(|stop| self.timing.undecided(entry, &solver, stop).into())
        })?
    }
}
