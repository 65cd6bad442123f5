//! The options of every command that reports a status for each puzzle.

use std::env;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anstream::StripStream;

use super::{Answer, Failure, output, save};
use crate::check::Report;
use crate::report::{Extras, Format, job_summary};

#[derive(Debug, clap::Args)]
pub(super) struct ReportArgs {
    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Write that report to FILE, and the one for people to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    extras: Extras,
}

impl ReportArgs {
    pub(super) fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != "-")
    }

    /// Answers whether the run passed.
    pub(super) fn print(&self, report: &Report) -> Result<Answer, Failure> {
        let printed = self.file().map_or(self.format, |_| Format::Text);
        output::print_with(|out| printed.write(report, self.extras, out));
        if let Some(path) = self.file() {
            save::replace(path, &|file| {
                let mut out = BufWriter::new(StripStream::new(file));
                self.format.write(report, self.extras, &mut out)
            })?;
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
        Ok(Answer::yes_if(report.passed()))
    }
}
