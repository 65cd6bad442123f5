//! Runs another program on puzzles, and judges its answers by the engines'.

mod command;
mod count;
mod input;
mod mistakes;
mod process;
mod random;
mod shrink;
mod trial;
mod verdict;

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use random::Random;
pub(crate) use shrink::Shrunk;

use crate::check::verify::Notation;
use crate::check::{Checker, Outcome, Solutions, Status, Timing};
use crate::diagnostic::Code;
use crate::solve::{Progress, Resources, schedule};
use crate::syntax::{Item, TimeLimit, parse_time_limit};
use trial::Trial;

/// The engines get as long as the solver does, and never less than this.
const LEAST_ENGINE_TIME: Duration = Duration::from_secs(10);

// The solver under test, and how to talk to it.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Solver")]
pub(crate) struct Subject {
    /// The program and its arguments, split into words as a shell would
    #[arg(long = "solver", value_name = "COMMAND")]
    command: command::Template,

    /// What it gets on standard input
    #[arg(long, value_enum, default_value_t)]
    input: input::Input,

    /// What it prints
    #[arg(long, value_enum, default_value_t)]
    expect: Expect,

    /// The text round the count, as in 'Found {} solutions'
    #[arg(long = "match", value_name = "TEXT")]
    pattern: Option<count::Pattern>,

    #[command(flatten)]
    notation: Notation,

    /// Time for each run, or `none`
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time_limit)]
    time_limit: TimeLimit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Expect {
    /// The number of solutions, on the last line
    #[default]
    Count,
    /// A placement, or nothing if there is none
    One,
    /// Each placement once, in any order
    All,
}

pub(crate) struct Harness<'a> {
    subject: &'a Subject,
    /// Setting its `cancel` ends the solvers too.
    resources: &'a Resources,
    /// Why no more puzzles can be tested.
    failure: OnceLock<String>,
}

impl<'a> Harness<'a> {
    pub(crate) fn new(
        subject: &'a Subject,
        resources: &'a Resources,
    ) -> Result<Self, &'static str> {
        if subject.pattern.is_some() && subject.expect != Expect::Count {
            return Err("`--match` finds a count, so it needs `--expect count`");
        }
        Ok(Self {
            subject,
            resources,
            failure: OnceLock::new(),
        })
    }

    /// The outcome of each item, in order.
    pub(crate) fn test_all(&self, items: &[&Item]) -> Vec<Outcome> {
        let Resources { jobs, progress, .. } = self.resources;
        // An engine that took every core would eat the time of the solvers beside it.
        let engine_jobs = NonZeroUsize::new(jobs.get() / items.len().max(1));
        let engines = self.engines(engine_jobs.unwrap_or(NonZeroUsize::MIN));
        progress.start(items.len());
        schedule::each(items, *jobs, |item| {
            let outcome = self.test(item, &engines);
            progress.advance();
            outcome
        })
    }

    /// Fails if the work was cut short. Then no outcome means anything.
    pub(crate) fn finish(self) -> Result<(), String> {
        match self.resources.cancel.load(Relaxed) {
            true => Err(self.failure.into_inner().unwrap_or("interrupted".into())),
            false => Ok(()),
        }
    }

    fn engines(&self, jobs: NonZeroUsize) -> Checker {
        let mut resources = self.resources.clone();
        (resources.jobs, resources.progress) = (jobs, Progress::default());
        let limit = match self.subject.time_limit {
            TimeLimit::After(limit) => TimeLimit::After(limit.max(LEAST_ENGINE_TIME)),
            TimeLimit::Unlimited => TimeLimit::Unlimited,
        };
        Checker::new(resources, Timing::Fallback(limit), Solutions::AsStated)
    }

    fn test(&self, item: &Item, engines: &Checker) -> Outcome {
        let (mut outcome, held) = engines.search(item, None, |it| Ok(Trial::hold(self, it)));
        let (elapsed, finding) = held.unwrap_or_default();
        outcome.elapsed = elapsed;
        if let Some(finding) = finding {
            outcome.status = match finding.code {
                Code::WrongAnswer | Code::UnreadableAnswer | Code::SolverFailed => Status::Failed,
                _ => Status::Undecided,
            };
            outcome.diagnostics.push(finding);
        }
        outcome
    }
}
