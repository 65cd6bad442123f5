//! The options of every command that reports a status for each puzzle.

use std::env;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anstream::StripStream;

use super::{Answer, Failure, output, save};
use crate::check::Report;
use crate::load::Corpus;
use crate::report::{Extras, Format, job_summary};

#[derive(Debug, clap::Args)]
pub(super) struct ReportArgs {
    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Write that report to FILE, and the one for people to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// List the puzzles that pass too, and how each was read
    #[arg(long, short)]
    verbose: bool,

    /// List the N slowest puzzles
    #[arg(long, value_name = "N")]
    slowest: Option<usize>,

    /// Put each puzzle's time in a JSON or JUnit report
    #[arg(long)]
    timings: bool,
}

impl ReportArgs {
    pub(super) fn spare_puzzles(&self, corpus: &Corpus) -> Result<(), Failure> {
        (self.out.iter()).try_for_each(|out| output::spare_puzzles(out, corpus))
    }

    /// Answers whether the run passed.
    pub(super) fn print(&self, report: &Report, jobs: NonZeroUsize) -> Result<Answer, Failure> {
        let extras = Extras {
            passes: self.verbose,
            slowest: self.slowest.unwrap_or(0),
            timings: self.timings,
        };
        let file = self.out.as_ref().filter(|&path| path != Path::new("-"));
        let printed = file.map_or(self.format, |_| Format::Text);
        let written = printed.write(report, extras, jobs, &mut output::stdout());
        if let Some(path) = file {
            let contents = |file: &mut File| {
                let mut out = BufWriter::new(StripStream::new(file));
                self.format.write(report, extras, jobs, &mut out)
            };
            save::replace_with(path, &contents)
                .map_err(|error| Failure::cannot_write(path, &error))?;
        }
        let summary = env::var_os("GITHUB_STEP_SUMMARY");
        if let Some(path) = summary.filter(|path| !path.is_empty() && self.format == Format::Github)
        {
            let file = File::options().append(true).create(true).open(&path);
            // In one piece, since other steps may add to the same file.
            let added = file.and_then(|mut file| file.write_all(job_summary(report).as_bytes()));
            // The log holds the same findings, so this does not fail the run.
            if let Err(error) = added {
                let path = path.display();
                output::remark(format!("cannot write the job summary to {path}: {error}"));
            }
        }
        Answer::yes_if(report.passed()).after(written)
    }
}
