//! What a search of the library may use.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::check::{Checker, Solutions, Timing};
use crate::solve::{Memory, Resources};
use crate::syntax::TimeLimit;

/// What a search may use. The defaults are those of the command line.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    jobs: Option<NonZeroUsize>,
    time_limit: Option<TimeLimit>,
    memory: Memory,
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

    pub(super) fn resources(&self) -> Resources {
        Resources {
            memory: self.memory.clone(),
            ..Resources::new(self.jobs)
        }
    }

    pub(super) fn timing(&self, default: Timing) -> Timing {
        self.time_limit.map_or(default, Timing::Forced)
    }

    pub(super) fn checker(&self) -> Checker {
        Checker {
            resources: self.resources(),
            timing: self.timing(Timing::CORPUS),
            solutions: Solutions::AsClaimed,
        }
    }
}
