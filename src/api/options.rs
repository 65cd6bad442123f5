//! What a search of the library may use.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::check::{Checker, Solutions, Timing};
use crate::solve::{Listener, Memory, Progress, Resources};
use crate::syntax::TimeLimit;

/// What a search may use. The defaults are those of the command line.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    jobs: Option<NonZeroUsize>,
    time_limit: Option<TimeLimit>,
    memory: Memory,
    cancel: Arc<AtomicBool>,
    listener: Option<Listener>,
}

impl Options {
    /// Every core, 2 GiB for tables, and each puzzle's own `time-limit`. A puzzle without one gets
    /// 60 seconds in a check, and no limit elsewhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of threads. Zero takes every core.
    pub fn jobs(self, jobs: usize) -> Self {
        let jobs = NonZeroUsize::new(jobs);
        Self { jobs, ..self }
    }

    /// The time for each puzzle, whatever the puzzle says. `None` lifts the limit.
    pub fn time_limit(self, limit: Option<Duration>) -> Self {
        let time_limit = Some(limit.map_or(TimeLimit::Unlimited, TimeLimit::After));
        Self { time_limit, ..self }
    }

    /// The bytes for search tables, shared by all searches that use these options.
    pub fn memory_limit(self, bytes: u64) -> Self {
        let memory = Memory::new(bytes);
        Self { memory, ..self }
    }

    /// Once `flag` is set, every search that uses these options soon ends: with [`Error::Cancelled`],
    /// or in a check as undecided.
    ///
    /// [`Error::Cancelled`]: crate::Error::Cancelled
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self {
            cancel: flag,
            ..self
        }
    }

    /// Calls `listener` about twenty times a second during a search, on any of its threads. It is given
    /// the part of the present stage that is done, from 0 to 1, where there is an estimate.
    pub fn progress(self, listener: impl Fn(Option<f64>) + Send + Sync + 'static) -> Self {
        let listener = Some(Listener(Arc::new(listener)));
        Self { listener, ..self }
    }

    pub(super) fn resources(&self) -> Resources {
        Resources {
            memory: self.memory.clone(),
            cancel: Arc::clone(&self.cancel),
            progress: (self.listener.clone()).map_or_else(Progress::default, Progress::reported_to),
            ..Resources::new(self.jobs)
        }
    }

    pub(super) fn timing(&self, default: Timing) -> Timing {
        self.time_limit.map_or(default, Timing::Forced)
    }

    pub(super) fn checker(&self) -> Checker {
        Checker::new(
            self.resources(),
            self.timing(Timing::CORPUS),
            Solutions::AsClaimed,
        )
    }
}
