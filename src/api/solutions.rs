//! Lazy iterators over solutions.
//!
//! The engines push solutions and an iterator pulls them, so the search runs on a thread of its own,
//! a few solutions ahead of its reader. Where there is no thread to be had, it is run again and again,
//! twice as far each time.

use std::iter::{self, FusedIterator};

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::sync_channel;
use std::thread;

use super::{Error, Options, Puzzle};
use crate::puzzle::Solution;
use crate::solve::{Budget, Order, Stop};

const READ_AHEAD: usize = 64;

/// The solutions of a puzzle. A limit reached is the last item.
///
/// The search, and its time, start with the first call of `next`. Dropping this ends it.
#[derive(derive_more::Debug)]
#[must_use]
pub struct Solutions {
    #[debug(skip)]
    found: Found,
    cancel: Arc<AtomicBool>,
}

type Found = Box<dyn Iterator<Item = Result<Solution, Stop>> + Send>;

impl Solutions {
    pub(super) fn new(puzzle: Puzzle, options: Options) -> Self {
        let cancel = Arc::default();
        let flag = Arc::clone(&cancel);
        let start = move || {
            let budget = puzzle.budget(&options).with_cancel(flag);
            on_a_thread(puzzle.clone(), budget.clone()).unwrap_or_else(|| rerun(puzzle, budget))
        };
        let found = Box::new(iter::once_with(start).flatten());
        Self { found, cancel }
    }
}

/// Gives each solution to `wants_more`, until it says no.
fn list(
    puzzle: &Puzzle,
    budget: &Budget,
    mut wants_more: impl FnMut(Solution) -> bool + Send,
) -> Result<(), Stop> {
    puzzle.solver().list(Order::Promised, budget, &mut |men| {
        wants_more(Solution::new(&puzzle.0.puzzle, men))
    })
}

fn on_a_thread(puzzle: Puzzle, budget: Budget) -> Option<Found> {
    let (sender, receiver) = sync_channel(READ_AHEAD);
    let search = move || list(&puzzle, &budget, |one| sender.send(Ok(one)).is_ok());
    let search = thread::Builder::new().spawn(search).ok()?;
    let ending = iter::once_with(|| search.join().unwrap_or_else(|panic| resume_unwind(panic)));
    let stop = ending.filter_map(Result::err).map(Err);
    Some(Box::new(receiver.into_iter().chain(stop)))
}

/// Each run lists from the start, and keeps as many again as the known ones that it passes over.
fn rerun(puzzle: Puzzle, budget: Budget) -> Found {
    let mut known = Some(0);
    let run = move || {
        let passed = known?;
        let (mut met, wanted) = (0, passed + READ_AHEAD.max(passed));
        let mut new = Vec::new();
        let ending = list(&puzzle, &budget, |solution| {
            new.extend((met >= passed).then_some(Ok(solution)));
            met += 1;
            met < wanted
        });
        known = (ending.is_ok() && met == wanted).then_some(met);
        new.extend(ending.err().map(Err));
        Some(new)
    };
    Box::new(iter::from_fn(run).flatten())
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.found.next()?.map_err(Error::stopped))
    }
}

impl FusedIterator for Solutions {}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

/// The solutions for n queens, from [`queens`](crate::queens).
///
/// # Panics
///
/// If the search runs out of memory, since ending early would pass for "no more solutions".
#[derive(Debug)]
#[must_use]
pub struct Queens(pub(super) Solutions);

impl Iterator for Queens {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        let solution = self
            .0
            .next()?
            .unwrap_or_else(|error| panic!("cannot list queens: {error}"));
        Some(
            solution
                .men()
                .iter()
                .map(|man| usize::from(man.square.rank) + 1)
                .collect(),
        )
    }
}

impl FusedIterator for Queens {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_solutions_come_without_a_thread() {
        let puzzle = Puzzle::parse("queens: 9\n").unwrap().remove(0);
        let options = Options::new();
        let threadless = rerun(puzzle.clone(), puzzle.budget(&options));
        let found: Vec<_> = threadless.map(Result::unwrap).collect();
        assert_eq!(found.len(), 352);
        assert!(puzzle.solutions(&options).map(Result::unwrap).eq(found));
    }
}
