//! The forms of a report.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use super::github::Annotations;
use super::json::Json;
use super::junit::{Dialect, Junit};
use super::text::Text;
use crate::check::{Outcome, Strictness, Totals};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON document
    Json,
    /// JUnit XML, for test dashboards
    Junit,
    /// JUnit XML for Jenkins xUnit, whose schema allows no `file` on a case
    JunitStrict,
    /// Annotations for GitHub Actions
    Github,
}

/// What a report holds besides the findings. By default, nothing that varies between runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    /// A line for each puzzle that passed, in text.
    pub(crate) passes: bool,
    /// So many of the slowest puzzles, in text.
    pub(crate) slowest: usize,
    /// The time of each puzzle, in JSON and JUnit.
    pub(crate) timings: bool,
}

/// A report in the making. It keeps no outcome, since a run may have millions.
pub(crate) trait Writer: Send {
    /// Takes a diagnostic that belongs to no puzzle. These come first.
    fn add_outside(&mut self, diagnostic: &Diagnostic);

    /// Takes the next few outcomes.
    fn add(&mut self, outcomes: &[Outcome]);

    fn write(&self, out: &mut dyn Write, totals: &Totals) -> io::Result<()>;
}

impl Format {
    pub(crate) fn writer(
        self,
        extras: Extras,
        strictness: Strictness,
        jobs: NonZeroUsize,
    ) -> Box<dyn Writer> {
        match self {
            Self::Text => Box::new(Text::new(extras, jobs)),
            Self::Json => Box::new(Json::new(extras)),
            Self::Junit => Box::new(Junit::new(Dialect::Common, extras, strictness)),
            Self::JunitStrict => Box::new(Junit::new(Dialect::Strict, extras, strictness)),
            Self::Github => Box::new(Annotations::new(strictness)),
        }
    }
}
