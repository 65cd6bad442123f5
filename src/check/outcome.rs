//! What a check found.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use num_bigint::BigUint;

use super::{Strictness, Totals};
use crate::diagnostic::{Diagnostic, Place};
use crate::puzzle::Kind;
use crate::render;
use crate::syntax::{Entry, Invalid};

/// How one puzzle fared, shown as the JSON report spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Every claim is proved.
    Passed,
    /// A claim is false.
    Failed,
    /// It could not be read as a puzzle.
    Invalid,
    /// A limit was reached first.
    Undecided,
    /// It has a `skip` key.
    Skipped,
}

impl Status {
    pub(crate) const ALL: [Self; 5] = [
        Self::Passed,
        Self::Failed,
        Self::Invalid,
        Self::Undecided,
        Self::Skipped,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Invalid => "invalid",
            Self::Undecided => "undecided",
            Self::Skipped => "skipped",
        }
    }

    pub(crate) fn is_ok(self) -> bool {
        matches!(self, Self::Passed | Self::Skipped)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The findings on one puzzle.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) kind: Option<Kind>,
    /// The puzzle as it was understood, in one line.
    pub(crate) reading: Option<String>,
    pub(crate) status: Status,
    pub(crate) count: Option<BigUint>,
    pub(crate) skip: Option<std::sync::Arc<str>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) elapsed: Duration,
}

impl Outcome {
    /// Before any search: only the reader's warnings.
    pub(crate) fn of(entry: &Entry, status: Status) -> Self {
        Self {
            name: entry.name.clone(),
            place: entry.place.clone(),
            kind: Some(entry.puzzle.kind()),
            reading: Some(render::task(&entry.puzzle)),
            status,
            count: None,
            skip: entry.skip.clone(),
            diagnostics: entry.warnings.clone(),
            elapsed: Duration::ZERO,
        }
    }

    pub(crate) fn invalid(invalid: &Invalid) -> Self {
        Self {
            name: invalid.name.clone(),
            place: invalid.place.clone(),
            kind: invalid.kind,
            reading: None,
            status: Status::Invalid,
            count: None,
            skip: None,
            diagnostics: invalid.diagnostics.clone(),
            elapsed: Duration::ZERO,
        }
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that lists the puzzle.
    pub fn path(&self) -> &Path {
        self.place.path()
    }

    /// How the puzzle fared.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Its errors and warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// The findings of a whole check.
#[derive(Clone, Debug)]
pub struct Report {
    outcomes: Vec<Outcome>,
    diagnostics: Vec<Diagnostic>,
    strictness: Strictness,
}

impl Report {
    pub(crate) fn new(outcomes: Vec<Outcome>, diagnostics: Vec<Diagnostic>) -> Self {
        Self {
            outcomes,
            diagnostics,
            strictness: Strictness::Lenient,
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
        let mut totals = Totals::new(&self.diagnostics, self.strictness);
        self.outcomes.iter().for_each(|outcome| totals.add(outcome));
        totals.passed()
    }

    /// The same findings with warnings failing, as under `--strict`.
    pub fn strict(mut self) -> Self {
        self.strictness = Strictness::Strict;
        for outcome in &mut self.outcomes {
            self.strictness.judge(outcome);
        }
        self
    }
}
