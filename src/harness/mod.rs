//! Runs another program on puzzles, and judges its answers by the engines'.

mod command;
mod count;
mod input;
mod mistakes;
mod oracle;
mod process;
mod random;
mod shrink;
mod verdict;

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(crate) use command::Template;
pub(crate) use count::Pattern;
pub(crate) use input::Input;
pub(crate) use random::{Feature, Random};
pub(crate) use shrink::Shrunk;

use crate::check::verify::Notation;
use crate::check::{Outcome, Status, Timing};
use crate::diagnostic::{Code, Diagnostic, surviving_panics};
use crate::render::{self, Scene};
use crate::solve::{Progress, Resources, schedule};
use crate::syntax::{Entry, Item, TimeLimit};
use command::Placeholder;
use oracle::Oracle;
use process::{Ending, Run};
use verdict::Listener;

/// The engines get as long as the solver does, and never less than this.
const LEAST_ENGINE_TIME: Duration = Duration::from_secs(10);

/// What a solver is to print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Expect {
    /// The number of solutions, on the last line
    #[default]
    Count,
    /// A placement, or nothing if there is none
    One,
    /// Each placement once, in any order
    All,
}

/// Why no more puzzles can be tested.
#[derive(Debug)]
pub(crate) enum Abort {
    Interrupted,
    CannotStart(io::Error),
    CannotWriteInput(io::Error),
}

pub(crate) struct Harness {
    pub(crate) command: Template,
    pub(crate) input: Input,
    pub(crate) expect: Expect,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) notation: Notation,
    /// For each run of the solver.
    pub(crate) time_limit: TimeLimit,
    /// Setting its `cancel` ends the solvers too.
    pub(crate) resources: Resources,
}

impl Harness {
    /// The outcome of each item, in order.
    pub(crate) fn test_all(&self, items: &[&Item]) -> Result<Vec<Outcome>, Abort> {
        let (jobs, progress) = (self.resources.jobs, &self.resources.progress);
        let cancel = &self.resources.cancel;
        // An engine that took every core would eat the time of the solvers beside it.
        let engine_jobs = NonZeroUsize::new(jobs.get() / items.len().max(1));
        progress.start(items.len());
        let outcomes = schedule::each(items, jobs, |item| {
            let outcome = self.test(item, engine_jobs.unwrap_or(NonZeroUsize::MIN));
            progress.advance();
            outcome.inspect_err(|_| cancel.store(true, Relaxed))
        });
        // An interruption may come from the failure of a later run, which is then the one to report.
        let outcomes = outcomes
            .into_iter()
            .filter(|one| !matches!(one, Err(Abort::Interrupted)));
        let tested = outcomes.collect::<Result<_, _>>()?;
        match cancel.load(Relaxed) {
            true => Err(Abort::Interrupted),
            false => Ok(tested),
        }
    }

    fn test(&self, item: &Item, jobs: NonZeroUsize) -> Result<Outcome, Abort> {
        if self.resources.cancel.load(Relaxed) {
            return Err(Abort::Interrupted);
        }
        let mut outcome = Outcome::of(item);
        let Some(entry) = item.to_solve() else {
            return Ok(outcome);
        };
        let tested = surviving_panics(&entry.place, "puzzle", || {
            let mut oracle = self.oracle(entry, jobs);
            let finding = match Listener::new(self, &oracle) {
                Ok(listener) => self.hear(listener, &mut oracle, &mut outcome)?,
                Err(undecided) => Some(*undecided),
            };
            outcome.count = oracle.count;
            outcome.diagnostics.extend(oracle.warning);
            Ok(finding)
        });
        if let Some(finding) = tested.unwrap_or_else(|crash| Ok(Some(*crash)))? {
            outcome.status = match finding.code {
                Code::WrongAnswer | Code::UnreadableAnswer | Code::SolverFailed => Status::Failed,
                _ => Status::Undecided,
            };
            outcome.diagnostics.push(finding);
        }
        Ok(outcome)
    }

    fn oracle<'a>(&self, entry: &'a Entry, jobs: NonZeroUsize) -> Oracle<'a> {
        let resources = Resources {
            jobs,
            progress: Progress::default(),
            ..self.resources.clone()
        };
        let timing = Timing::Fallback(match self.time_limit {
            TimeLimit::After(limit) => TimeLimit::After(limit.max(LEAST_ENGINE_TIME)),
            TimeLimit::Unlimited => TimeLimit::Unlimited,
        });
        Oracle::new(entry, resources, timing)
    }

    /// Runs the solver, and gives what is wrong with its answer.
    fn hear(
        &self,
        mut listener: Listener<'_>,
        oracle: &mut Oracle<'_>,
        outcome: &mut Outcome,
    ) -> Result<Option<Diagnostic>, Abort> {
        let entry = oracle.entry;
        let input = self.input.text(entry);
        let needs_file = (self.command.placeholders()).any(|used| used == Placeholder::File);
        let file = needs_file.then(|| self.input.file(&input)).transpose();
        let file = file.map_err(Abort::CannotWriteInput)?;
        let path = file.as_deref().unwrap_or("".as_ref());
        let command = self.command.fill(entry, path);
        let typed = command::typed(&command);
        let time_limit = Timing::Forced(self.time_limit).limit(entry);
        let (cancel, mut sink) = (&self.resources.cancel, |bytes: &[u8]| listener.push(bytes));
        let run = process::run(command, input.into(), time_limit, cancel, &mut sink)
            .map_err(Abort::CannotStart)?;
        if run.ending == Ending::Interrupted {
            return Err(Abort::Interrupted);
        }
        outcome.elapsed = run.elapsed;
        let finding = listener.judge(&run, time_limit, oracle).err();
        Ok(finding.map(|finding| self.with_context(*finding, entry, &typed, &run)))
    }

    /// Adds all that it takes to repeat the run: the puzzle, the command, and what was printed.
    fn with_context(
        &self,
        mut finding: Diagnostic,
        entry: &Entry,
        command: &str,
        run: &Run,
    ) -> Diagnostic {
        let picture = render::excerpt(&Scene::new(&entry.puzzle, &[]));
        let puzzle = format!("the puzzle is {}:\n{picture}", render::task(&entry.puzzle));
        // The findings on a listing quote the lines that matter.
        let is_quoted = finding.code == Code::WrongAnswer && self.expect != Expect::Count;
        let stdout = run.stdout.note("standard output").filter(|_| !is_quoted);
        let notes = &mut finding.notes;
        notes.splice(0..0, [puzzle, format!("the command was: {command}")]);
        notes.extend(stdout.into_iter().chain(run.stderr.note("standard error")));
        if let Some(operator) = self.command.shell_operator() {
            finding.help.get_or_insert_with(|| {
                format!(
                    "no shell runs the command, so `{operator}` was an argument; put it in a script"
                )
            });
        }
        finding
    }
}
