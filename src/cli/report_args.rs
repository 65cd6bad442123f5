//! The options of every command that reports a status for each puzzle.

use std::env;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anstream::StripStream;

use super::{Answer, Failure, output, save};
use crate::check::{Outcome, Strictness, Totals};
use crate::diagnostic::Diagnostic;
use crate::load::Corpus;
use crate::report::{Extras, Format, JobSummary, Writer};

/// Enough to be worth starting threads for, and few enough to take little memory.
const OUTCOMES_AT_ONCE: usize = 256;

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

/// The reports of a run, which are yet to be printed.
pub(super) struct Reports {
    totals: Totals,
    printed: Box<dyn Writer>,
    saved: Option<(PathBuf, Box<dyn Writer>)>,
    job_summary: Option<(PathBuf, Box<dyn Writer>)>,
}

impl ReportArgs {
    pub(super) fn spare_puzzles(&self, corpus: &Corpus) -> Result<(), Failure> {
        (self.out.iter()).try_for_each(|out| output::spare_puzzles(out, corpus))
    }

    /// `outside` are the diagnostics that belong to no puzzle.
    pub(super) fn gather(
        &self,
        outside: &[Diagnostic],
        outcomes: impl Iterator<Item = Outcome>,
        strictness: Strictness,
        jobs: NonZeroUsize,
    ) -> Reports {
        let extras = Extras {
            passes: self.verbose,
            slowest: self.slowest.unwrap_or(0),
            timings: self.timings,
        };
        let file = self.out.clone().filter(|path| path != Path::new("-"));
        let printed = file.as_ref().map_or(self.format, |_| Format::Text);
        let summary = env::var_os("GITHUB_STEP_SUMMARY")
            .filter(|path| !path.is_empty() && self.format == Format::Github);
        let mut reports = Reports {
            totals: Totals::new(outside, strictness),
            printed: printed.writer(extras, strictness, jobs),
            saved: file.map(|path| (path, self.format.writer(extras, strictness, jobs))),
            job_summary: summary
                .map(|path| (path.into(), Box::new(JobSummary::new(strictness)) as _)),
        };
        for diagnostic in outside {
            reports
                .writers()
                .for_each(|writer| writer.add_outside(diagnostic));
        }
        let mut outcomes = outcomes.peekable();
        while outcomes.peek().is_some() {
            let mut batch = Vec::from_iter(outcomes.by_ref().take(OUTCOMES_AT_ONCE));
            for outcome in &mut batch {
                strictness.judge(outcome);
                reports.totals.add(outcome);
            }
            reports.writers().for_each(|writer| writer.add(&batch));
        }
        reports
    }
}

impl Reports {
    fn writers(&mut self) -> impl Iterator<Item = &mut Box<dyn Writer>> {
        let to_files = self.saved.iter_mut().chain(&mut self.job_summary);
        to_files
            .map(|(_, writer)| writer)
            .chain([&mut self.printed])
    }

    /// Answers whether the run passed.
    pub(super) fn print(self) -> Result<Answer, Failure> {
        let write = |writer: &dyn Writer, out: &mut dyn Write| {
            writer.write(out, &self.totals).and_then(|()| out.flush())
        };
        let written = write(&*self.printed, &mut output::stdout());
        if let Some((path, writer)) = &self.saved {
            let contents =
                |file: &mut File| write(&**writer, &mut BufWriter::new(StripStream::new(file)));
            save::replace_with(path, &contents)
                .map_err(|error| Failure::cannot_write(path, &error))?;
        }
        if let Some((path, writer)) = &self.job_summary {
            let file = File::options().append(true).create(true).open(path);
            // The log holds the same findings, so this does not fail the run.
            if let Err(error) = file.and_then(|mut file| write(&**writer, &mut file)) {
                let path = path.display();
                output::remark(format!("cannot write the job summary to {path}: {error}"));
            }
        }
        Answer::yes_if(self.totals.passed()).after(written)
    }
}
