//! Listens to a solver, and says what is wrong with its answer.

use std::ops::ControlFlow;
use std::process::ExitStatus;
use std::time::Duration;

use super::count::CountReader;
use super::oracle::{Oracle, Undecided};
use super::process::{Ending, Run};
use super::{Expect, Harness, mistakes};
use crate::check::explain::{self, big_counted};
use crate::check::verify::{Finding, Question, Sort, Verifier};
use crate::chess::Symmetry;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::{Placed, Puzzle, Solution};
use crate::render::{self, Scene};

/// After so many lines that are no solutions, more would say nothing new.
const MOST_BAD_LINES: usize = 10_000;
/// Telling so many solutions apart takes up to 2 GiB.
const MOST_SOLUTIONS: usize = 50_000_000;

/// `Err` holds what is wrong, or why that is not known.
type Verdict = Result<(), Box<Diagnostic>>;

pub(super) enum Listener<'a> {
    Count(CountReader<'a>),
    One(Verifier<'a>),
    All(Verifier<'a>),
}

impl<'a> Listener<'a> {
    pub(super) fn new<'e: 'a>(
        harness: &'a Harness,
        oracle: &Oracle<'e>,
    ) -> Result<Self, Undecided> {
        let verifier = |placed| {
            let question = Question {
                puzzle: &oracle.entry.puzzle,
                placed,
                notation: harness.notation,
            };
            Verifier::new(question, 1)
        };
        Ok(match harness.expect {
            Expect::Count => Self::Count(CountReader::new(harness.pattern.as_ref())),
            Expect::One => Self::One(verifier(oracle.placed()?)),
            Expect::All => Self::All(verifier(oracle.placed()?)),
        })
    }

    pub(super) fn push(&mut self, bytes: &[u8]) -> ControlFlow<()> {
        match self {
            Self::Count(reader) => reader.push(bytes),
            Self::One(verifier) | Self::All(verifier) => {
                verifier.push(bytes);
                let tally = verifier.tally();
                let bad_lines = tally.of(Sort::Wrong) + tally.of(Sort::Unreadable);
                if bad_lines >= MOST_BAD_LINES || tally.right > MOST_SOLUTIONS {
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn judge(
        self,
        run: &Run,
        limit: Option<Duration>,
        oracle: &mut Oracle<'_>,
    ) -> Verdict {
        match run.ending {
            Ending::Exited(status) if !status.success() => {
                let may_mean_none = matches!(self, Self::One(_)) && status.code() == Some(1);
                if may_mean_none && run.stdout.is_blank() && run.stderr.is_blank() {
                    return judge_none(oracle);
                }
                let help = "exit code 1 means that there is no solution only if nothing is printed";
                let mut error = error(oracle, Code::SolverFailed, ending(status));
                error.help = may_mean_none.then(|| help.to_owned());
                Err(with_count(error, oracle))
            }
            Ending::Exited(_) => match self {
                Self::Count(reader) => judge_count(reader, oracle),
                // To print no men is to print nothing, so silence is right where that is a solution.
                Self::One(verifier) if run.stdout.is_blank() && verifier.accepts(&[]) => Ok(()),
                Self::One(_) if run.stdout.is_blank() => judge_none(oracle),
                Self::One(verifier) => judge_one(verifier, oracle),
                Self::All(verifier) => judge_all(verifier, oracle),
            },
            Ending::TimedOut | Ending::Stopped | Ending::Interrupted => Err(self
                .unfinished(run.ending, limit.unwrap_or_default(), oracle)
                .into()),
        }
    }

    /// A wrong placement is wrong whether or not the solver would ever have ended.
    fn unfinished(self, ending: Ending, limit: Duration, oracle: &Oracle<'_>) -> Diagnostic {
        let is_stopped = ending == Ending::Stopped;
        if let Self::One(mut verifier) | Self::All(mut verifier) = self {
            let tally = verifier.tally();
            if tally.placements() > tally.right || tally.faults() >= MOST_BAD_LINES {
                let when = match is_stopped {
                    true => "was stopped after",
                    false => "reached its time limit after",
                };
                let error = faulty(&mut verifier, format!("the solver {when} {tally}"), oracle);
                return with_help(error, mistakes::of_placements(&verifier));
            }
        }
        if is_stopped {
            let message = "undecided: the listing is past the limit of 50 million solutions";
            return error(oracle, Code::MemoryLimit, message).with_help("use `--expect count`");
        }
        let limit = humantime::format_duration(limit);
        let message =
            format!("undecided: the solver reached the time limit of {limit}, and was ended");
        error(oracle, Code::TimeLimit, message).with_help("allow more with `--time-limit`")
    }
}

fn judge_count(reader: CountReader<'_>, oracle: &mut Oracle<'_>) -> Verdict {
    let counted = reader.finish().map_err(|(why, help)| {
        let message = format!("expected a count, but {why}");
        let error = error(oracle, Code::UnreadableAnswer, message);
        with_count(error.with_help(help), oracle)
    })?;
    let count = oracle.count()?;
    if counted == count {
        return Ok(());
    }
    let expected = big_counted(&count, "solution");
    let message = format!("expected {expected}, but the solver counted {counted}");
    let mistake = mistakes::of_count(&counted, &count, oracle);
    Err(with_help(error(oracle, Code::WrongAnswer, message), mistake).into())
}

fn judge_one(mut verifier: Verifier<'_>, oracle: &mut Oracle<'_>) -> Verdict {
    verifier.finish();
    let tally = verifier.tally();
    if tally.faults() > 0 || tally.right > 1 {
        let message = format!("expected one solution or none, but got {tally}");
        let error = faulty(&mut verifier, message, oracle);
        let listing =
            (tally.right > 1).then(|| "to judge a listing, use `--expect all`".to_owned());
        return Err(with_help(error, mistakes::of_placements(&verifier).or(listing)).into());
    }
    match tally.right {
        0 => judge_none(oracle),
        _ => Ok(()),
    }
}

/// The solver says that there is no solution.
fn judge_none(oracle: &mut Oracle<'_>) -> Verdict {
    let puzzle = &oracle.entry.puzzle;
    let (true, solution) = oracle.solution()? else {
        return Ok(());
    };
    let message = "expected a solution, but the solver gave none";
    let mut error = error(oracle, Code::WrongAnswer, message);
    let note = solution.map(|one| format!("one solution is {}", drawn(puzzle, one.men())));
    error.notes.extend(note);
    Err(error.into())
}

fn judge_all(mut verifier: Verifier<'_>, oracle: &mut Oracle<'_>) -> Verdict {
    verifier.finish();
    let (tally, puzzle) = (verifier.tally(), &oracle.entry.puzzle);
    let count = match oracle.count() {
        Ok(count) if count == tally.right.into() && tally.faults() == 0 => return Ok(()),
        Ok(count) => count,
        Err(undecided) if tally.faults() == 0 => return Err(undecided),
        Err(_) => {
            let message = format!("expected only solutions, but got {tally}");
            return Err(faulty(&mut verifier, message, oracle).into());
        }
    };
    let missing = count.clone().max(tally.right.into()) - tally.right;
    let expected = big_counted(&count, "solution");
    let message = format!("expected {expected}, but got {tally}; {missing} missing");
    let mut error = faulty(&mut verifier, message, oracle);
    if count > tally.right.into()
        && let Some(men) = oracle.missing(&verifier)
    {
        let (why, drawn) = (why_it_counts(puzzle, &men, &verifier), drawn(puzzle, &men));
        error = error.with_note(format!("{why}, but it is missing: {drawn}"));
    }
    let mistake = match tally.has_only_solutions() {
        true => mistakes::of_count(&tally.placements().into(), &count, oracle),
        false => mistakes::of_placements(&verifier),
    };
    Err(with_help(error, mistake).into())
}

/// An error with the first finding of each sort.
fn faulty(verifier: &mut Verifier<'_>, message: String, oracle: &Oracle<'_>) -> Diagnostic {
    let tally = verifier.tally();
    let code = match tally.of(Sort::Unreadable) {
        unreadable if unreadable > 0 && unreadable == tally.faults() => Code::UnreadableAnswer,
        _ => Code::WrongAnswer,
    };
    let note = |finding: &Finding| match (finding.sort, &finding.men) {
        (Sort::Wrong, Some(men)) => format!(
            "{finding}\n{}",
            explain::faults_drawn(&oracle.entry.puzzle, men)
        ),
        _ => finding.to_string(),
    };
    let mut error = error(oracle, code, message);
    error.notes = verifier.take_findings().iter().map(note).collect();
    error
}

fn why_it_counts(puzzle: &Puzzle, men: &[Placed], verifier: &Verifier<'_>) -> String {
    let line_of_image = |symmetry: Symmetry| {
        let image = |man: &Placed| Placed::of(man.man(), symmetry.apply(man.square, puzzle.size()));
        verifier.line_of(&Vec::from_iter(men.iter().map(image)))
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

fn ending(status: ExitStatus) -> String {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = signal_hook::low_level::signal_name(signal);
        let name = name.map_or(format!("signal {signal}"), String::from);
        return format!("the solver crashed with {name}");
    }
    let code = status.code().unwrap_or_default();
    format!("the solver ended with exit code {code}")
}

fn error(oracle: &Oracle<'_>, code: Code, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code, oracle.entry.place.clone(), message)
}

/// Says what was expected of a solver that gave no answer.
fn with_count(mut error: Diagnostic, oracle: &Oracle<'_>) -> Box<Diagnostic> {
    let count = oracle.quick_count(&oracle.entry.puzzle);
    let note = count.map(|count| format!("the puzzle has {}", big_counted(&count, "solution")));
    error.notes.extend(note);
    error.into()
}

fn with_help(error: Diagnostic, help: Option<String>) -> Diagnostic {
    Diagnostic { help, ..error }
}
