//! Checks a corpus in two passes.
//!
//! First all puzzles run side by side, each on one thread with a small allowance. Those that outgrow
//! it then run one at a time on every core, each with its whole time limit. So many small puzzles
//! keep the cores busy, and a slow one never eats another's time.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::prove::Prover;
use super::{Outcome, Report, Selection, Status, Timing, duplicates};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::Corpus;
use crate::solve::{Budget, Progress, Resources, Solver, Stop, schedule};
use crate::syntax::{Entry, Item};

/// About twenty milliseconds.
pub(crate) const FIRST_PASS_TICKS: u64 = 2_000_000;

/// How many solutions a puzzle must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solutions {
    AsClaimed,
    Unique,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    SideBySide,
    Alone,
}

#[derive(Clone, Debug)]
pub(crate) struct Checker {
    pub(crate) resources: Resources,
    pub(crate) timing: Timing,
    pub(crate) solutions: Solutions,
}

impl Checker {
    /// Checks the selected puzzles. Duplicates are sought among all of them.
    pub(crate) fn check(&self, corpus: &Corpus, selection: &Selection) -> Report {
        let mut duplicates = duplicates::find(&corpus.items, self.resources.jobs);
        let numbered = corpus.items.iter().enumerate();
        let selected: Vec<_> = numbered.filter(|(_, item)| selection.holds(item)).collect();

        let progress = &self.resources.progress;
        let first_pass = if selected.len() > 1 && self.resources.jobs.get() > 1 {
            progress.start(selected.len());
            schedule::each(&selected, self.resources.jobs, |(_, item)| {
                let outcome = self.check_item(item, Pass::SideBySide);
                progress.advance();
                outcome
            })
        } else {
            vec![None; selected.len()]
        };

        let outcomes = selected
            .iter()
            .zip(first_pass)
            .filter_map(|(&(index, item), outcome)| {
                let mut outcome = outcome.or_else(|| {
                    progress.rename(item.name());
                    self.check_item(item, Pass::Alone)
                })?;
                outcome.diagnostics.extend(duplicates.remove(&index));
                Some(outcome)
            });
        Report::new(outcomes.collect(), corpus.diagnostics.clone())
    }

    /// Checks one puzzle on every core.
    pub(crate) fn check_alone(&self, entry: &Entry) -> Outcome {
        self.check_entry(entry, Pass::Alone).0
    }

    /// `None` leaves the puzzle for the second pass.
    fn check_item(&self, item: &Item, pass: Pass) -> Option<Outcome> {
        match item {
            Item::Invalid(invalid) => Some(Outcome::invalid(invalid)),
            Item::Valid(entry) => match self.check_entry(entry, pass) {
                (_, Some(_)) if pass == Pass::SideBySide => None,
                (outcome, _) => Some(outcome),
            },
        }
    }

    fn check_entry(&self, entry: &Entry, pass: Pass) -> (Outcome, Option<Stop>) {
        if entry.skip.is_some() {
            return (Outcome::of(entry, Status::Skipped), None);
        }
        let started = Instant::now();
        let mut outcome = Outcome::of(entry, Status::Passed);
        let proved = surviving_panics(entry, || self.prove(entry, pass, &mut outcome));
        if outcome.diagnostics.iter().any(Diagnostic::is_error) {
            outcome.status = Status::Failed;
        }
        let (undecided, stop) = match proved {
            Ok(()) => (None, None),
            Err(Undecided::Stopped(stop)) => (Some(self.timing.undecided(entry, stop)), Some(stop)),
            Err(Undecided::Because(diagnostic)) => (Some(*diagnostic), None),
        };
        if undecided.is_some() && outcome.status == Status::Passed {
            outcome.status = Status::Undecided;
        }
        outcome.diagnostics.extend(undecided);
        outcome.elapsed = started.elapsed();
        (outcome, stop)
    }

    fn prove(&self, entry: &Entry, pass: Pass, outcome: &mut Outcome) -> Result<(), Undecided> {
        let whole: Budget = self.resources.budget(self.timing.limit(entry));
        let hint_budget = whole.clone().with_progress(Progress::default());
        let solver = Solver::new(&entry.puzzle, self.resources.method).map_err(|unfit| {
            let error =
                Diagnostic::error(Code::UnfitMethod, entry.place.clone(), unfit.to_string());
            Undecided::Because(
                error
                    .with_help("cross-check it with `--method backtrack`")
                    .into(),
            )
        })?;
        let prover = Prover {
            entry,
            solver,
            solutions: self.solutions,
            budget: match pass {
                Pass::SideBySide => hint_budget.clone().with_allowance(FIRST_PASS_TICKS),
                Pass::Alone => whole,
            },
            hint_budget,
        };
        prover.prove(outcome).map_err(Undecided::Stopped)
    }
}

#[derive(Debug)]
enum Undecided {
    Stopped(Stop),
    Because(Box<Diagnostic>),
}

/// Turns a panic into a finding on `entry`, so that the run goes on.
fn surviving_panics(
    entry: &Entry,
    prove: impl FnOnce() -> Result<(), Undecided>,
) -> Result<(), Undecided> {
    catch_unwind(AssertUnwindSafe(prove)).unwrap_or_else(|panic| {
        let message = format!(
            "chesspuz crashed on this puzzle: {}",
            panic_message(&*panic)
        );
        let error = Diagnostic::error(Code::InternalError, entry.place.clone(), message)
            .with_help("this is a bug in chesspuz; please report it with the puzzle");
        Err(Undecided::Because(error.into()))
    })
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned
        .or(panic.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Kind, picture};

    #[test]
    fn a_panic_becomes_a_finding_on_its_puzzle() {
        let entry = Entry::bare("made", picture::plain(Kind::NonAttacking, 1, 1, "K"));
        let Err(Undecided::Because(error)) = surviving_panics(&entry, || panic!("engine {}", 7))
        else {
            panic!("the panic was lost");
        };
        assert_eq!(error.code, Code::InternalError);
        assert_eq!(error.message, "chesspuz crashed on this puzzle: engine 7");
    }
}
