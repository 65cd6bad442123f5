//! The options of every command that searches.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;

use super::{Failure, interrupts, output, progress};
use crate::check::{Checker, Solutions, Timing, extreme};
use crate::solve::{Budget, Memory, Method, Progress, Resources, Solver, Stop};
use crate::syntax::{Entry, TimeLimit, parse_time_limit};

/// More threads than any machine has cores would only cost memory.
const MOST_JOBS: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchArgs {
    /// Threads to use [default: every core]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<NonZeroUsize>,

    /// Time for each puzzle, such as `10s`, or `none`; overrides the `time-limit` key [default: 60s in
    /// `check`, `snapshot`, `bless`, `grade`, `export` and `book`, else none]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    time_limit: Option<TimeLimit>,

    /// Room for the search tables of the whole process
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_memory)]
    memory_limit: u64,

    /// In place of the bar, print a line of progress on standard error every TIME, such as `1m`
    #[arg(long, value_name = "TIME", value_parser = parse_interval)]
    progress: Option<Duration>,

    /// How to search
    #[arg(long, value_enum, default_value_t)]
    pub(super) method: Method,

    #[arg(skip = Progress::watched())]
    steps: Progress,
}

impl SearchArgs {
    /// Shows the progress of the searches that `work` makes.
    pub(super) fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        progress::show(&self.steps, self.progress, || None, work)
    }

    pub(super) fn resources(&self) -> Resources {
        Resources {
            method: self.method,
            memory: Memory::new(self.memory_limit),
            progress: self.steps.clone(),
            ..Resources::new(self.jobs)
        }
    }

    /// For a command that goes through a corpus.
    pub(super) fn checker(&self, solutions: Solutions) -> Checker {
        Checker::new(self.resources(), self.timing(Timing::CORPUS), solutions)
    }

    /// `--time-limit` if it was given, and else the command's `default`.
    pub(super) fn timing(&self, default: Timing) -> Timing {
        self.time_limit.map_or(default, Timing::Forced)
    }

    /// Runs `search` on one puzzle under a progress bar. A limit reached is a failure.
    pub(super) fn search<T>(
        &self,
        entry: &Entry,
        search: impl FnOnce(&Solver<'_>, &Budget) -> Result<T, Stop>,
    ) -> Result<T, Failure> {
        let timing = self.timing(Timing::PATIENT);
        let resources = self.resources();
        let budget = resources.budget(timing.limit(entry));
        let solver = Solver::new(&entry.puzzle, self.method).map_err(Failure::new)?;
        // A search for the most or the fewest has bounds to tell before it ends.
        let obey =
            (entry.puzzle.extreme()).and_then(|_| interrupts::put_off(&resources.cancel).ok());
        let open_bounds = || {
            let known = solver
                .known()
                .filter(|known| known.possible.start() < known.possible.end());
            extreme::bounds(&entry.puzzle, &known?)
        };
        let search = || search(&solver, &budget);
        let found = progress::show(&self.steps, self.progress, open_bounds, search);
        let found = found.map_err(|stop| {
            output::diagnostics([&timing.undecided(entry, &solver, stop)]);
            Failure::Reported
        });
        obey.into_iter().for_each(|obey| obey());
        found
    }
}

fn parse_interval(text: &str) -> Result<Duration, &'static str> {
    let interval = humantime::parse_duration(text).ok();
    (interval.filter(|interval| !interval.is_zero())).ok_or("write a time such as 30s or 1m")
}

pub(super) fn parse_jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    Ok(super::usage::from_one::<NonZeroUsize>(text)?.min(MOST_JOBS))
}

fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let size = text
        .parse::<ByteSize>()
        .map_err(|_| "write a size such as 512MiB or 2GiB")?;
    Ok(size.as_u64())
}
