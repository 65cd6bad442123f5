//! `chesspuz test`

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::ArgPredicate;

use super::search_args::parse_jobs;
use super::{
    Answer, CorpusArgs, Failure, ReportArgs, SelectionArgs, interrupts, output, progress, save,
};
use crate::check::Report;
use crate::diagnostic::Source;
use crate::harness::{Harness, Random, Shrunk, Subject};
use crate::load::Listed;
use crate::solve::{Progress, Resources};

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("paths", |paths| paths.default_value_if("random", ArgPredicate::IsPresent, None)),
    after_help = "\
No shell runs COMMAND. In it these are replaced: {width} {height} {pieces} {kings} {queens} {rooks}
{bishops} {knights} {name}, and {file}, a temporary file that holds the input.

Examples:
  chesspuz test puzzles/kata --solver './my-solver {width} {height} {pieces}'
  chesspuz test --random 200 --solver 'python3 solver.py' --expect all --shrink regressions
  chesspuz test puzzles/queens --solver 'java Queens {queens}' --match 'Found {} solutions'"
)]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    report: ReportArgs,

    /// Solvers to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<NonZeroUsize>,

    /// Reduce the smallest failing puzzle as far as it will go, and save it in DIR
    #[arg(long, value_name = "DIR")]
    shrink: Option<PathBuf>,

    #[command(flatten)]
    subject: Subject,

    #[command(flatten)]
    random: Random,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let resources = Resources {
            progress: Progress::watched(),
            ..Resources::new(self.jobs)
        };
        let harness = Harness::new(&self.subject, &resources).map_err(Failure::new)?;
        let mut corpus = self.corpus.load(resources.jobs, self.report.file())?;
        let random = self.random.items().map_err(Failure::new)?;
        corpus.files.extend(Listed::of(random));
        let items = self.selection.of(&corpus)?;
        let obey = interrupts::put_off(&resources.cancel)
            .map_err(|error| Failure::new(format!("cannot catch interrupts: {error}")))?;
        let test = || {
            let outcomes = harness.test_all(&items);
            let shrunk = self.shrink.as_ref().and_then(|_| harness.shrink(&outcomes));
            (outcomes, shrunk)
        };
        let (outcomes, shrunk) = progress::show(&resources.progress, None, || None, test);
        obey();
        harness.finish().map_err(Failure::new)?;

        let report = Report::new(outcomes, corpus.diagnostics);
        let answer = self.report.print(&report)?;
        if let Some((shrunk, folder)) = shrunk.zip(self.shrink) {
            save_shrunk(shrunk, &folder)?;
        }
        Ok(answer)
    }
}

/// Saves it under a name that is free, unless it is there already, and shows how the solver fails on it.
fn save_shrunk(mut shrunk: Shrunk, folder: &Path) -> Result<(), Failure> {
    let mut path = folder.join(format!("{}.board", shrunk.name));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            save::create(&path, &shrunk.text)?;
            break;
        } else if path.is_file() && fs::read(&path).is_ok_and(|old| old == shrunk.text.as_bytes()) {
            break;
        }
        path.set_file_name(format!("{}-{number}.board", shrunk.name));
    }
    output::remark(format!("shrunk to {}, on which:", path.display()));
    let place = Source::of(path, "").whole();
    (shrunk.errors.iter_mut()).for_each(|error| error.place = place.clone());
    output::diagnostics(&shrunk.errors);
    Ok(())
}
