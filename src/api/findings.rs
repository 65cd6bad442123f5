//! What the library shows of a diagnostic and an outcome.

use std::fmt;
use std::path::Path;

use super::Count;
use crate::check::Outcome;
use crate::diagnostic::{Diagnostic, Severity};
use crate::report;

impl Diagnostic {
    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its stable name, such as `count-mismatch`.
    pub fn code(&self) -> &'static str {
        self.code.name()
    }

    /// What is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file that has the fault.
    pub fn path(&self) -> &Path {
        self.place.path()
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        report::start(&self.place).line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        report::start(&self.place).column
    }
}

/// As `chesspuz check` prints it, with the line quoted and help on mending it.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&report::plain(self))
    }
}

impl Outcome {
    /// The number of solutions, if the claims led to counting them.
    pub fn count(&self) -> Option<Count> {
        self.count.clone().map(Count)
    }
}
