//! What the outcomes of a run add up to.

use std::fmt;

use super::{Outcome, Status};
use crate::diagnostic::{Diagnostic, counted};

/// Whether warnings fail, as under `--strict`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strictness {
    #[default]
    Lenient,
    Strict,
}

impl Strictness {
    pub(crate) fn fails_on(self, diagnostic: &Diagnostic) -> bool {
        self == Self::Strict || diagnostic.is_error()
    }

    pub(crate) fn judge(self, outcome: &mut Outcome) {
        if self == Self::Strict && outcome.status.is_ok() && !outcome.diagnostics.is_empty() {
            outcome.status = Status::Failed;
        }
    }
}

/// Shown as `3 puzzles: 2 passed, 1 failed; 1 warning`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    puzzles: [usize; Status::ALL.len()],
    errors_outside: usize,
    warnings_outside: usize,
    warnings_inside: usize,
    strictness: Strictness,
}

impl Totals {
    /// Before any puzzle, with the diagnostics that belong to none.
    pub(crate) fn new(outside: &[Diagnostic], strictness: Strictness) -> Self {
        Self {
            errors_outside: outside.len() - warnings(outside),
            warnings_outside: warnings(outside),
            strictness,
            ..Self::default()
        }
    }

    pub(crate) fn add(&mut self, outcome: &Outcome) {
        self.puzzles[outcome.status as usize] += 1;
        self.warnings_inside += warnings(&outcome.diagnostics);
    }

    pub(crate) fn of(&self, status: Status) -> usize {
        self.puzzles[status as usize]
    }

    pub(crate) fn passed(&self) -> bool {
        (Status::ALL.into_iter()).all(|status| status.is_ok() || self.of(status) == 0)
            && self.errors_outside == 0
            && (self.warnings_outside == 0 || self.strictness == Strictness::Lenient)
    }
}

fn warnings(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|found| !found.is_error()).count()
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = counted(self.puzzles.iter().sum(), "puzzle");
        write!(f, "{all}: {} passed", self.of(Status::Passed))?;
        for status in Status::ALL {
            if status != Status::Passed && self.of(status) > 0 {
                write!(f, ", {} {status}", self.of(status))?;
            }
        }
        if self.errors_outside > 0 {
            let errors = counted(self.errors_outside, "error");
            write!(f, "; {errors} outside any puzzle")?;
        }
        let warnings = self.warnings_outside + self.warnings_inside;
        if warnings > 0 {
            write!(f, "; {}", counted(warnings, "warning"))?;
            if self.strictness == Strictness::Strict {
                f.write_str(", which --strict does not allow")?;
            }
        }
        Ok(())
    }
}
