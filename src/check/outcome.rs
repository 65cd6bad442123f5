//! What a check found of one puzzle.

use std::path::Path;
use std::time::Duration;

use num_bigint::BigUint;

use crate::diagnostic::{Diagnostic, printable};
use crate::syntax::Item;

/// How one puzzle fared, shown as the JSON report spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    pub(crate) fn is_ok(self) -> bool {
        matches!(self, Self::Passed | Self::Skipped)
    }
}

/// The findings on one puzzle.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) item: Item,
    pub(crate) status: Status,
    pub(crate) count: Option<BigUint>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) elapsed: Duration,
}

impl Outcome {
    /// Before any search: only what the reader found.
    pub(crate) fn of(item: &Item) -> Self {
        Self {
            item: item.clone(),
            status: match item.entry() {
                None => Status::Invalid,
                Some(entry) if entry.skip.is_some() => Status::Skipped,
                Some(_) => Status::Passed,
            },
            count: None,
            diagnostics: item.diagnostics().to_vec(),
            elapsed: Duration::ZERO,
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Its path and name, fit for a terminal.
    pub(crate) fn title(&self) -> String {
        printable(&format!("{}: {}", self.path().display(), self.name())).into_owned()
    }

    /// The reason that its `skip` key gives.
    pub(crate) fn skip(&self) -> Option<&str> {
        self.item.entry()?.skip.as_deref()
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        self.item.name()
    }

    /// The file that lists the puzzle.
    pub fn path(&self) -> &Path {
        self.item.place().path()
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
