//! One puzzle, put to the solver and to the engines.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use derive_more::Deref;
use num_bigint::BigUint;

use super::process::{self, Run};
use super::{Expect, Harness, command};
use crate::check::{Search, Timing};
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Puzzle;
use crate::render::{self, Scene};
use crate::solve::{Budget, Part, Solver, Stop};

/// Ticks for a search that only makes a message more helpful: about a fifth of a second.
const HINT_ALLOWANCE: u64 = 20_000_000;

/// `Err` holds what is wrong with the solver's answer, or why that is not known.
pub(super) type Verdict<T = ()> = Result<T, Box<Diagnostic>>;

#[derive(Deref)]
pub(super) struct Trial<'a, 's> {
    pub(super) harness: &'a Harness<'a>,
    #[deref(forward)]
    search: &'a mut Search<'s>,
    /// The command as it could be typed, and what came of it.
    run: Option<(String, Run)>,
}

impl<'a, 's> Trial<'a, 's> {
    /// How long the solver ran, and the finding on it, if there is one.
    pub(super) fn hold(
        harness: &'a Harness<'a>,
        search: &'a mut Search<'s>,
    ) -> (Duration, Option<Diagnostic>) {
        let run = None;
        let mut trial = Self {
            harness,
            search,
            run,
        };
        let finding = trial.judge().err().map(|it| trial.with_context(*it));
        (
            trial.run.map(|(_, run)| run.elapsed).unwrap_or_default(),
            finding,
        )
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
        let file = (subject.command.has("{file}")).then(|| subject.input.file(&input));
        let file = (file.transpose())
            .map_err(|why| abort(format!("cannot write the solver's input to a file: {why}")))?;
        let command = (subject.command).fill(self.entry, file.as_deref().unwrap_or("".as_ref()));
        let typed = command::typed(&command);
        let limit = Timing::Forced(subject.time_limit).limit(self.entry);
        let run = process::run(command, input, limit, cancel, sink)
            .map_err(|why| abort(subject.command.cannot_start(&why)))?;
        self.run = Some((typed, run.clone()));
        Ok(run)
    }

    /// Adds all that it takes to repeat the run: the puzzle, the command, and what was printed.
    fn with_context(&self, mut finding: Diagnostic) -> Diagnostic {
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
        match self.solver.count(Part::WHOLE, &self.budget()) {
            Ok(count) => Ok(self.search.outcome.count.insert(count).clone()),
            Err(stop) => self.claimed_count(stop),
        }
    }

    /// It stands in for the engines' when they have had to `stop`, and earns a warning.
    pub(super) fn claimed_count(&mut self, stop: Stop) -> Verdict<BigUint> {
        let claimed = (self.entry.claims.count.as_ref()).ok_or_else(|| self.undecided(stop))?;
        let message = "the engines reached their limit, so the claimed count stands in for theirs";
        let warning = Diagnostic::warning(Code::ClaimedCount, claimed.place.clone(), message);
        let help = "a longer `time-limit` key may let them prove it";
        self.search
            .outcome
            .diagnostics
            .push(warning.with_help(help));
        Ok(claimed.value.clone())
    }

    pub(super) fn undecided(&self, stop: Stop) -> Diagnostic {
        let mut finding = self.checker.timing.undecided(self.entry, self.solver, stop);
        finding.message += " by the engines, so the right answer is not known";
        finding.with_help("allow more with the `time-limit` key, or record the `count`")
    }

    /// The count of this or a like puzzle, if it is quick to find.
    pub(super) fn quick_count(&self, puzzle: &Puzzle) -> Option<BigUint> {
        (Solver::auto(puzzle).count(Part::WHOLE, &self.hint_budget())).ok()
    }

    /// The engines' time runs from now, since the solver has had its own.
    pub(super) fn budget(&self) -> Budget {
        self.checker.budget(self.entry)
    }

    pub(super) fn hint_budget(&self) -> Budget {
        self.budget().with_allowance(HINT_ALLOWANCE)
    }
}
