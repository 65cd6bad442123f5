//! One puzzle, put to the solver and to the engines.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use num_bigint::BigUint;

use super::process::{self, Run};
use super::{Expect, Harness, command};
use crate::check::{Outcome, Status, Timing};
use crate::diagnostic::{Code, Diagnostic, surviving_panics};
use crate::puzzle::Puzzle;
use crate::render::{self, Scene};
use crate::solve::{Budget, Part, Progress, Resources, Solver, Stop};
use crate::syntax::{Entry, TimeLimit};

/// The engines get as long as the solver does, and never less than this.
const LEAST_ENGINE_TIME: Duration = Duration::from_secs(10);
/// Ticks for a search that only makes a message more helpful: about a fifth of a second.
const HINT_ALLOWANCE: u64 = 20_000_000;

/// `Err` holds what is wrong with the solver's answer, or why that is not known.
pub(super) type Verdict<T = ()> = Result<T, Box<Diagnostic>>;

pub(super) struct Trial<'a> {
    pub(super) harness: &'a Harness<'a>,
    pub(super) entry: &'a Entry,
    pub(super) engines: Solver<'a>,
    jobs: NonZeroUsize,
    outcome: &'a mut Outcome,
    /// The command as it could be typed, and what came of it.
    run: Option<(String, Run)>,
}

impl<'a> Trial<'a> {
    /// Tests the solver on `entry`. The engines get so many `jobs`.
    pub(super) fn hold(
        harness: &Harness<'_>,
        entry: &Entry,
        jobs: NonZeroUsize,
        outcome: &mut Outcome,
    ) {
        let verdict = surviving_panics(&entry.place, "puzzle", || {
            let engines = Solver::auto(&entry.puzzle);
            let mut trial = Trial {
                harness,
                entry,
                engines,
                jobs,
                outcome,
                run: None,
            };
            trial.judge().map_err(|finding| trial.with_context(finding))
        });
        if let Err(finding) = verdict.flatten() {
            outcome.status = match finding.code {
                Code::WrongAnswer | Code::UnreadableAnswer | Code::SolverFailed => Status::Failed,
                _ => Status::Undecided,
            };
            outcome.diagnostics.push(*finding);
        }
    }

    pub(super) fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.entry.place.clone(), message)
    }

    /// Runs the solver, and gives its output to `sink`. If it cannot be run, no more is tested.
    pub(super) fn run(&mut self, sink: impl FnMut(&[u8]) -> ControlFlow<()>) -> Verdict<Run> {
        let (subject, cancel) = (self.harness.subject, &self.harness.resources.cancel);
        let abort = |why: String| {
            cancel.store(true, Relaxed);
            self.error(Code::SolverFailed, self.harness.failure.get_or_init(|| why))
        };
        let input = subject.input.text(self.entry);
        let file = (subject.command.needs_a_file()).then(|| subject.input.file(&input));
        let file = (file.transpose())
            .map_err(|why| abort(format!("cannot write the solver's input to a file: {why}")))?;
        let command = (subject.command).fill(self.entry, file.as_deref().unwrap_or("".as_ref()));
        let typed = command::typed(&command);
        let limit = Timing::Forced(subject.time_limit).limit(self.entry);
        let run = process::run(command, input, limit, cancel, sink)
            .map_err(|why| abort(subject.command.cannot_start(&why)))?;
        self.outcome.elapsed = run.elapsed;
        self.run = Some((typed, run.clone()));
        Ok(run)
    }

    /// Adds all that it takes to repeat the run: the puzzle, the command, and what was printed.
    fn with_context(&self, mut finding: Box<Diagnostic>) -> Box<Diagnostic> {
        let (Some((command, run)), subject) = (&self.run, self.harness.subject) else {
            return finding;
        };
        let picture = render::excerpt(&Scene::new(&self.entry.puzzle, &[]));
        let puzzle = format!(
            "the puzzle is {}:\n{picture}",
            render::task(&self.entry.puzzle)
        );
        // The findings on a listing quote the lines that matter.
        let is_quoted = finding.code == Code::WrongAnswer && subject.expect != Expect::Count;
        let stdout = run.stdout.note("standard output").filter(|_| !is_quoted);
        let notes = &mut finding.notes;
        notes.splice(0..0, [puzzle, format!("the command was: {command}")]);
        notes.extend(stdout.into_iter().chain(run.stderr.note("standard error")));
        finding.help = finding.help.or_else(|| subject.command.misuse());
        finding
    }

    /// The right count.
    pub(super) fn count(&mut self) -> Verdict<BigUint> {
        match self.engines.count(Part::WHOLE, &self.budget()) {
            Ok(count) => Ok(self.outcome.count.insert(count).clone()),
            Err(stop) => self.claimed_count(stop),
        }
    }

    /// It stands in for the engines' when they have had to `stop`, and earns a warning.
    pub(super) fn claimed_count(&mut self, stop: Stop) -> Verdict<BigUint> {
        let claimed = (self.entry.claims.count.as_ref()).ok_or_else(|| self.undecided(stop))?;
        let message = "the engines reached their limit, so the claimed count stands in for theirs";
        let warning = Diagnostic::warning(Code::ClaimedCount, claimed.place.clone(), message);
        let help = "a longer `time-limit` key may let them prove it";
        self.outcome.diagnostics.push(warning.with_help(help));
        Ok(claimed.value.clone())
    }

    pub(super) fn undecided(&self, stop: Stop) -> Diagnostic {
        let mut finding = self
            .harness
            .timing()
            .undecided(self.entry, &self.engines, stop);
        finding.message += " by the engines, so the right answer is not known";
        finding.with_help("allow more with the `time-limit` key, or record the `count`")
    }

    /// The count of this or a like puzzle, if it is quick to find.
    pub(super) fn quick_count(&self, puzzle: &Puzzle) -> Option<BigUint> {
        (Solver::auto(puzzle).count(Part::WHOLE, &self.hint_budget())).ok()
    }

    pub(super) fn budget(&self) -> Budget {
        self.harness.budget(self.entry, self.jobs)
    }

    pub(super) fn hint_budget(&self) -> Budget {
        self.budget().with_allowance(HINT_ALLOWANCE)
    }
}

impl Harness<'_> {
    /// What the engines may use.
    pub(super) fn budget(&self, entry: &Entry, jobs: NonZeroUsize) -> Budget {
        let resources = Resources {
            jobs,
            progress: Progress::default(),
            ..self.resources.clone()
        };
        resources.budget(self.timing().limit(entry))
    }

    fn timing(&self) -> Timing {
        Timing::Fallback(match self.subject.time_limit {
            TimeLimit::After(limit) => TimeLimit::After(limit.max(LEAST_ENGINE_TIME)),
            TimeLimit::Unlimited => TimeLimit::Unlimited,
        })
    }
}
