//! `chesspuz check`

use super::{Answer, CorpusArgs, Failure, ReportArgs, SearchArgs, SelectionArgs};
use crate::check::{Solutions, snapshot};
use crate::reason::Grade;
use crate::solve::platform;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz check puzzles/
  chesspuz check --strict --format github
  chesspuz check --filter beginner --verbose
  chesspuz check --exclude 'drafts/**' --shard 2/4")]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Fail every puzzle that has not exactly one solution
    #[arg(long)]
    require_unique: bool,

    /// Fail every regions or light puzzle whose grade is harder
    #[arg(long, value_name = "GRADE")]
    hardest: Option<Grade>,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let mut checker = self.search.checker(match self.require_unique {
            true => Solutions::Unique,
            false => Solutions::AsClaimed,
        });
        checker.hardest = self.hardest;
        let corpus = self
            .corpus
            .load(checker.resources.jobs, self.report.file())?;
        let items = self.selection.of(&corpus)?;
        let scope = snapshot::Scope {
            paths: &self.corpus.paths,
            takes: &|file, name| !self.corpus.spares(file) && self.selection.takes(file, name),
        };
        let check = || snapshot::check(checker.clone(), &corpus, &items, &scope);
        // Else each search of a large board would start a thread of its own.
        let check = || platform::on_a_deep_stack(check).unwrap_or_else(check);
        let mut report = self.search.watch(check);
        if self.strict {
            report = report.strict();
        }
        let answer = self.report.print(&report);
        // The process is about to end, and freeing a large corpus piece by piece is slow.
        std::mem::forget((corpus, report));
        answer
    }
}
