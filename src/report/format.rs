//! The forms of a report.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use super::junit::{self, Dialect};
use super::{github, json, text};
use crate::check::Report;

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

impl Format {
    pub(crate) fn write(
        self,
        report: &Report,
        extras: Extras,
        jobs: NonZeroUsize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Text => text::write(report, extras, jobs, out),
            Self::Json => json::write(report, extras, out),
            Self::Junit => junit::write(report, extras, Dialect::Common, out),
            Self::JunitStrict => junit::write(report, extras, Dialect::Strict, out),
            Self::Github => github::write(report, out),
        }?;
        out.flush()
    }
}
