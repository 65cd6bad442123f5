//! What a search may spend, and how it learns that it must stop.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::time::Duration;

use super::{Memory, Progress, Reservation, platform};

/// Ticks between two looks at the clock.
const TICKS_PER_POLL: i64 = 8192;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stop {
    TimeLimit,
    MemoryLimit,
    Cancelled,
    /// The ticks of [`Budget::with_allowance`] are used up.
    Allowance,
    /// The [`Sink`](super::Sink) of a listing wants no more solutions. [`Solver`](super::Solver) never gives this.
    Satisfied,
}

/// The limits of one puzzle's searches. Clones share everything.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    jobs: NonZeroUsize,
    deadline: Option<Duration>,
    allowance: Option<Arc<AtomicI64>>,
    /// Any one of these cancels the search.
    cancels: Vec<Arc<AtomicBool>>,
    memory: Memory,
    progress: Progress,
}

impl Budget {
    /// No limit but that of `memory`.
    pub(crate) fn new(jobs: NonZeroUsize, memory: Memory) -> Self {
        Self {
            jobs,
            deadline: None,
            allowance: None,
            cancels: Vec::new(),
            memory,
            progress: Progress::default(),
        }
    }

    /// The time runs from now.
    pub(crate) fn with_time_limit(self, limit: Option<Duration>) -> Self {
        let deadline = limit.and_then(|limit| platform::now().checked_add(limit));
        Self { deadline, ..self }
    }

    /// One thread and so many ticks: a limit that is the same on every machine.
    pub(crate) fn with_allowance(self, ticks: u64) -> Self {
        let ticks = i64::try_from(ticks).unwrap_or(i64::MAX);
        Self {
            jobs: NonZeroUsize::MIN,
            allowance: Some(Arc::new(AtomicI64::new(ticks))),
            ..self
        }
    }

    pub(crate) fn with_cancel(mut self, cancel: Arc<AtomicBool>) -> Self {
        self.cancels.push(cancel);
        self
    }

    pub(crate) fn with_progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    pub(crate) fn jobs(&self) -> usize {
        self.jobs.get()
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Claims room for a table, before it is allocated.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        self.memory.reserve(bytes)
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            until_poll: TICKS_PER_POLL,
            on_poll: None,
        }
    }

    /// Tries `search` on one thread for at most `ticks`, and gives `None` if that was not enough.
    ///
    /// Whether it was enough depends on neither the machine nor this budget.
    pub(crate) fn attempt<T>(
        &self,
        ticks: u64,
        search: impl FnOnce(&Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let trial = self.clone().with_allowance(ticks);
        let granted = trial.ticks_left();
        match search(&trial) {
            Err(Stop::Allowance) => self.spend(granted - trial.ticks_left()).map(|()| None),
            outcome => {
                self.charge(granted - trial.ticks_left());
                outcome.map(Some)
            }
        }
    }

    /// Records work done outside any meter, and looks at the limits at once.
    pub(crate) fn spend_on_setup(&self, ticks: usize) -> Result<(), Stop> {
        platform::record_work(ticks as i64);
        self.spend(ticks as i64)
    }

    /// What is left of the allowance. A meter pays its last ticks when it is dropped.
    pub(crate) fn ticks_left(&self) -> i64 {
        self.allowance
            .as_ref()
            .map_or(i64::MAX, |left| left.load(Relaxed))
    }

    fn charge(&self, ticks: i64) {
        if let Some(left) = &self.allowance {
            left.fetch_sub(ticks, Relaxed);
        }
    }

    fn spend(&self, ticks: i64) -> Result<(), Stop> {
        self.charge(ticks);
        self.progress.report();
        if self.cancels.iter().any(|cancel| cancel.load(Relaxed)) {
            Err(Stop::Cancelled)
        } else if self
            .deadline
            .is_some_and(|deadline| platform::now() >= deadline)
        {
            Err(Stop::TimeLimit)
        } else if self.ticks_left() < 0 {
            Err(Stop::Allowance)
        } else {
            Ok(())
        }
    }
}

/// One thread's view of a [`Budget`], cheap enough for an inner loop.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    until_poll: i64,
    on_poll: Option<&'a dyn Fn() -> Result<(), Stop>>,
}

impl<'a> Meter<'a> {
    pub(super) fn with_hook(mut self, on_poll: &'a dyn Fn() -> Result<(), Stop>) -> Self {
        self.on_poll = Some(on_poll);
        self
    }

    /// Whether it belongs to one task among many.
    pub(super) fn is_at_a_task(&self) -> bool {
        self.on_poll.is_some()
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Claims room for a table, before it is allocated.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        self.budget.reserve(bytes)
    }

    /// Records work, set-up included. One tick stands for roughly ten nanoseconds.
    #[inline]
    pub(crate) fn tick(&mut self, ticks: usize) -> Result<(), Stop> {
        self.until_poll -= ticks as i64;
        if self.until_poll > 0 {
            Ok(())
        } else {
            self.poll()
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        let spent = TICKS_PER_POLL - std::mem::replace(&mut self.until_poll, TICKS_PER_POLL);
        platform::record_work(spent);
        self.budget.spend(spent)?;
        self.on_poll.map_or(Ok(()), |hook| hook())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        let spent = TICKS_PER_POLL - self.until_poll;
        platform::record_work(spent);
        self.budget.charge(spent);
    }
}
