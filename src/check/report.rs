//! What the outcomes of a run add up to.

use strum::VariantArray;

use super::{Outcome, Status};
use crate::diagnostic::{Diagnostic, counted};

/// The findings of a whole check.
#[derive(Clone, Debug)]
pub struct Report {
    outcomes: Vec<Outcome>,
    diagnostics: Vec<Diagnostic>,
    is_strict: bool,
}

impl Report {
    pub(crate) fn new(outcomes: Vec<Outcome>, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            outcomes,
            diagnostics,
            is_strict: false,
        }
    }

    /// One for each puzzle, sorted by path and in written order within a file.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The diagnostics that belong to no puzzle.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether `chesspuz check` would exit with 0.
    pub fn passed(&self) -> bool {
        self.outcomes.iter().all(|outcome| outcome.status.is_ok())
            && !self.diagnostics.iter().any(|found| self.fails_on(found))
    }

    /// The same findings with warnings failing, as under `--strict`.
    pub fn strict(mut self) -> Self {
        self.is_strict = true;
        for outcome in &mut self.outcomes {
            if outcome.status.is_ok() && !outcome.diagnostics.is_empty() {
                outcome.status = Status::Failed;
            }
        }
        self
    }

    pub(crate) fn fails_on(&self, diagnostic: &Diagnostic) -> bool {
        self.is_strict || diagnostic.is_error()
    }

    pub(crate) fn number_of(&self, status: Status) -> usize {
        let outcomes = self.outcomes.iter();
        outcomes.filter(|outcome| outcome.status == status).count()
    }

    /// Each diagnostic with the name of its puzzle. Those of no puzzle come first.
    pub(crate) fn findings(&self) -> impl Iterator<Item = (Option<&str>, &Diagnostic)> {
        let inside = self.outcomes.iter().flat_map(|outcome| {
            (outcome.diagnostics.iter()).map(|found| (Some(outcome.name()), found))
        });
        (self.diagnostics.iter().map(|found| (None, found))).chain(inside)
    }

    /// `3 puzzles: 2 passed, 1 failed; 1 warning`.
    pub(crate) fn totals(&self) -> String {
        let numbers = Status::VARIANTS.iter().filter_map(|&status| {
            let number = self.number_of(status);
            (number > 0 || status == Status::Passed).then(|| format!("{number} {status}"))
        });
        let all = counted(self.outcomes.len(), "puzzle");
        let mut totals = format!("{all}: {}", Vec::from_iter(numbers).join(", "));
        let errors = self.diagnostics.iter().filter(|found| found.is_error());
        if let errors @ 1.. = errors.count() {
            totals += &format!("; {} outside any puzzle", counted(errors, "error"));
        }
        let warnings = self.findings().filter(|(_, found)| !found.is_error());
        if let warnings @ 1.. = warnings.count() {
            totals += &format!("; {}", counted(warnings, "warning"));
            if self.is_strict {
                totals += ", which --strict does not allow";
            }
        }
        totals
    }
}
