//! `chesspuz snapshot`

use std::io::Write;

use super::{Answer, CorpusArgs, Failure, ReportArgs, SearchArgs, output, save};
use crate::check::{Solutions, snapshot};
use crate::diagnostic::counted;
use crate::load::SNAPSHOT_FILE;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("paths", |paths| paths.value_name("DIR").num_args(1).help("The folder to record")),
    after_help = "\
Commit the file. From then on `check` fails if a puzzle changes or is gone, until this is run again.

Examples:
  chesspuz snapshot puzzles/
  chesspuz snapshot --exclude 'drafts/**'"
)]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let folder = match &self.corpus.paths[..] {
            [folder] if folder.is_dir() => folder,
            _ => return Err(Failure::new("a snapshot is of one existing folder")),
        };
        let checker = self.search.checker(Solutions::AsClaimed);
        let corpus = self
            .corpus
            .load(checker.resources.jobs, self.report.file())?;
        let (report, text, puzzles) =
            (self.search).watch(|| snapshot::take(checker, &corpus, folder));
        let answer = self.report.print(&report);
        let path = folder.join(SNAPSHOT_FILE);
        let path = path.strip_prefix(".").unwrap_or(&path);
        if report.passed() {
            save::replace(path, &|file| file.write_all(text.as_bytes()))?;
            let puzzles = counted(puzzles, "puzzle");
            output::remark(format!("wrote {puzzles} to {}", path.display()));
        } else {
            output::remark(format!("{} is not written until all pass", path.display()));
        }
        answer
    }
}
