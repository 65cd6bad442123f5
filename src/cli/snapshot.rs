//! `chesspuz snapshot`

use super::{Answer, CorpusArgs, Failure, ReportArgs, SearchArgs, output, save};
use crate::check::{Checker, Report, Solutions, snapshot};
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
            _ => {
                return Err(Failure::new(
                    "a snapshot is of one folder, which must exist",
                ));
            }
        };
        let bar = self.search.bar();
        let checker = Checker {
            solutions: Solutions::AsClaimed,
            ..self.search.checker(&bar)
        };
        let resources = &checker.resources;
        let corpus = self.corpus.load(resources.jobs)?;
        self.report.spare_puzzles(&corpus)?;
        let outcomes = Vec::from_iter(checker.check(&corpus, &Vec::from_iter(corpus.items())));
        let report = Report::new(outcomes, corpus.diagnostics.clone());
        let recorded = report
            .passed()
            .then(|| snapshot::text(&corpus, folder, resources));
        drop(bar);
        let answer = self.report.print(&report, resources.jobs);
        let path = folder.join(SNAPSHOT_FILE);
        let path = path.strip_prefix(".").unwrap_or(&path);
        match recorded {
            Some((text, puzzles)) => {
                save::replace(path, text.as_bytes())
                    .map_err(|error| Failure::cannot_write(path, &error))?;
                output::remark(format!(
                    "wrote {} to {}",
                    counted(puzzles, "puzzle"),
                    path.display()
                ));
            }
            None => output::remark(format!("{} is not written until all pass", path.display())),
        }
        answer
    }
}
