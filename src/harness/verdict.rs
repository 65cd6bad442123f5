//! Listens to a solver, and says what is wrong with its answer.

use std::ops::ControlFlow;

use num_traits::Zero;

use super::count::CountReader;
use super::process::Ending;
use super::trial::{Trial, Verdict};
use super::{Expect, mistakes};
use crate::check::verify::{Finding, Question, Sort, Verifier};
use crate::check::{Timing, explain};
use crate::chess::Symmetry;
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::puzzle::{Placed, Puzzle, Solution};
use crate::render::{self, Scene};
use crate::solve::{Order, Stop};

/// After so many lines that are no solutions, more would say nothing new.
const MOST_BAD_LINES: usize = 10_000;
/// Telling so many solutions apart takes up to 2 GiB.
const MOST_SOLUTIONS: usize = 50_000_000;

impl Trial<'_, '_> {
    pub(super) fn judge(&mut self) -> Verdict {
        match self.harness.subject.expect {
            Expect::Count => self.judge_count(),
            Expect::One | Expect::All => self.judge_placements(),
        }
    }

    fn judge_count(&mut self) -> Verdict {
        let mut reader = CountReader::new(self.harness.subject.pattern.as_ref());
        let run = self.run(|bytes| {
            reader.push(bytes);
            ControlFlow::Continue(())
        })?;
        self.judge_ending(run.ending)?;
        let answer = reader.finish().map_err(|(why, help)| {
            let message = format!("expected a count, but {why}");
            self.no_answer(Code::UnreadableAnswer, message)
                .with_help(help)
        })?;
        let count = self.count()?;
        if answer == count {
            return Ok(());
        }
        let expected = counted(&count, "solution");
        let message = format!("expected {expected}, but the solver counted {answer}");
        let mistake = mistakes::of_count(&answer, &count, self);
        fail(self.error(Code::WrongAnswer, message), mistake)
    }

    fn judge_placements(&mut self) -> Verdict {
        let (subject, placed) = (self.harness.subject, self.solver.placed(&self.budget()));
        let question = Question {
            puzzle: &self.entry.puzzle,
            placed: placed.map_err(|stop| self.undecided(stop))?,
            notation: subject.notation,
        };
        let mut verifier = Verifier::new(question, 1);
        let run = self.run(|bytes| {
            verifier.push(bytes);
            let tally = verifier.ledger.tally;
            let bad_lines = tally.of(Sort::Wrong) + tally.of(Sort::Unreadable);
            match bad_lines >= MOST_BAD_LINES || tally.right > MOST_SOLUTIONS {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        let (tally, wants_one) = (verifier.ledger.tally, subject.expect == Expect::One);
        let is_silent = run.stdout.is_blank() && run.stderr.is_blank();
        match run.ending {
            ending if self.may_mean_none(ending) && is_silent => return self.judge_none(),
            // A wrong placement is wrong whether or not the solver would ever have ended.
            Ending::TimedOut | Ending::Stopped
                if tally.placements() > tally.right || tally.faults() >= MOST_BAD_LINES =>
            {
                return Err(self.faulty(&verifier, format!("the solver was stopped after {tally}")));
            }
            ending => self.judge_ending(ending)?,
        }
        verifier.finish();
        match wants_one {
            // To print no men is to print nothing, so silence is right where that is a solution.
            true if run.stdout.is_blank() && verifier.ledger.accepts(&[]) => Ok(()),
            true if run.stdout.is_blank() => self.judge_none(),
            true => self.judge_one(verifier),
            false => self.judge_all(verifier),
        }
    }

    fn may_mean_none(&self, ending: Ending) -> bool {
        self.harness.subject.expect == Expect::One
            && matches!(ending, Ending::Exited(status) if status.code() == Some(1))
    }

    fn judge_ending(&self, ending: Ending) -> Verdict {
        match ending {
            Ending::Exited(status) if status.success() => Ok(()),
            Ending::Exited(status) => {
                let message = format!("the solver ended with {status}");
                let help = "exit code 1 means that there is no solution only if nothing is printed";
                let help = self.may_mean_none(ending).then(|| help.into());
                fail(self.no_answer(Code::SolverFailed, message), help)
            }
            Ending::Stopped => {
                let message = "undecided: the listing is past the limit of 50 million solutions";
                fail(
                    self.error(Code::MemoryLimit, message),
                    Some("use `--expect count`".into()),
                )
            }
            Ending::TimedOut => {
                let timing = Timing::Forced(self.harness.subject.time_limit);
                let mut error = timing.limit_reached(self.entry, Stop::TimeLimit);
                error.message += " by the solver, which was ended";
                Err(error.into())
            }
        }
    }

    fn judge_one(&mut self, verifier: Verifier<'_>) -> Verdict {
        let tally = verifier.ledger.tally;
        match (tally.faults(), tally.right) {
            (0, 0) => self.judge_none(),
            (0, 1) => Ok(()),
            (_, right) => {
                let message = format!("expected one solution or none, but got {tally}");
                let mut error = self.faulty(&verifier, message);
                let listing = (right > 1).then(|| "to judge a listing, use `--expect all`".into());
                error.help = error.help.or(listing);
                Err(error)
            }
        }
    }

    /// The solver says that there is no solution.
    fn judge_none(&mut self) -> Verdict {
        let message = "expected a solution, but the solver gave none";
        let error = self.error(Code::WrongAnswer, message);
        match self.solver.first(1, &self.budget()).as_deref() {
            Ok([]) => Ok(()),
            Ok([one, ..]) => {
                let one = drawn(&self.entry.puzzle, one.men());
                Err(error.with_note(format!("one solution is {one}")).into())
            }
            Err(&stop) if self.claimed_count(stop)?.is_zero() => Ok(()),
            Err(_) => Err(error.into()),
        }
    }

    fn judge_all(&mut self, verifier: Verifier<'_>) -> Verdict {
        let (tally, puzzle) = (verifier.ledger.tally, &self.entry.puzzle);
        let count = match self.count() {
            Ok(count) if count == tally.right.into() && tally.faults() == 0 => return Ok(()),
            Err(_) if tally.faults() > 0 => {
                return Err(self.faulty(
                    &verifier,
                    format!("expected only solutions, but got {tally}"),
                ));
            }
            count => count?,
        };
        let missing = count.clone().max(tally.right.into()) - tally.right;
        let expected = counted(&count, "solution");
        let message = format!("expected {expected}, but got {tally}; {missing} missing");
        let mut error = self.faulty(&verifier, message);
        let mut note_the_first_missing = |men: &[Placed]| {
            if verifier.ledger.line_of(men).is_some() {
                return true;
            }
            let (why, drawn) = (why_it_counts(puzzle, men, &verifier), drawn(puzzle, men));
            error
                .notes
                .push(format!("{why}, but it is missing: {drawn}"));
            false
        };
        if !missing.is_zero() {
            _ = (self.solver).list(Order::Promised, &self.budget(), &mut note_the_first_missing);
        }
        if tally.has_only_solutions() {
            error.help = mistakes::of_count(&tally.placements().into(), &count, self);
        }
        Err(error)
    }

    /// An error with the first finding of each sort, and the mistake that would explain them.
    fn faulty(&self, verifier: &Verifier<'_>, message: String) -> Box<Diagnostic> {
        let (tally, puzzle) = (verifier.ledger.tally, &self.entry.puzzle);
        let code = match tally.of(Sort::Unreadable) {
            unreadable if unreadable > 0 && unreadable == tally.faults() => Code::UnreadableAnswer,
            _ => Code::WrongAnswer,
        };
        let note = |finding: &Finding| match &finding.men {
            Some(men) => format!("{finding}\n{}", explain::faults_drawn(puzzle, men)),
            None => finding.to_string(),
        };
        Box::new(Diagnostic {
            notes: verifier.ledger.findings.iter().map(note).collect(),
            help: mistakes::of_placements(verifier),
            ..self.error(code, message)
        })
    }

    /// An error that says what was expected of a solver that gave no answer.
    fn no_answer(&self, code: Code, message: String) -> Diagnostic {
        let count = self.quick_count(&self.entry.puzzle);
        let note = count.map(|count| format!("the puzzle has {}", counted(&count, "solution")));
        (note.into_iter()).fold(self.error(code, message), Diagnostic::with_note)
    }
}

fn fail(error: Diagnostic, help: Option<String>) -> Verdict {
    Err(Diagnostic { help, ..error }.into())
}

fn why_it_counts(puzzle: &Puzzle, men: &[Placed], verifier: &Verifier<'_>) -> String {
    let line_of_image = |symmetry: Symmetry| {
        let image = |man: &Placed| Placed::of(man.man(), symmetry.apply(man.square, puzzle.size()));
        verifier
            .ledger
            .line_of(&Vec::from_iter(men.iter().map(image)))
    };
    if let Some(line) = puzzle.symmetries().into_iter().find_map(line_of_image) {
        return format!("this is line {line} turned or mirrored, and so a solution of its own");
    }
    format!("in this placement {}", puzzle.conditions())
}

fn drawn(puzzle: &Puzzle, men: &[Placed]) -> String {
    let written = render::solution_men(puzzle, &Solution::new(puzzle, men));
    match men {
        [] => "no men at all, which is printed as a blank line or the bare board".to_owned(),
        _ => format!("{written}\n{}", render::excerpt(&Scene::new(puzzle, men))),
    }
}
