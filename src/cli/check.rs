//! `chesspuz check`

use super::{Answer, CorpusArgs, Failure, ReportArgs, SearchArgs, SelectionArgs};
use crate::check::{Checker, Solutions, snapshot};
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
    #[arg(long, value_name = "GRADE", value_parser = super::grade::parser())]
    hardest: Option<Grade>,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let bar = self.search.bar();
        let checker = Checker {
            hardest: self.hardest.unwrap_or(Grade::Expert),
            solutions: if self.require_unique {
                Solutions::Unique
            } else {
                Solutions::AsClaimed
            },
            ..self.search.checker(&bar)
        };
        let corpus = self.corpus.load(checker.resources.jobs)?;
        self.report.spare_puzzles(&corpus)?;
        let items = self.selection.of(&corpus)?;
        let check = || Vec::from_iter(checker.check(&corpus, &items));
        // Else each search of a large board would start a thread of its own.
        let outcomes = platform::on_a_deep_stack(check).unwrap_or_else(check);
        let is_excluded = self.corpus.spares()?;
        let scope = snapshot::Scope {
            paths: &self.corpus.paths,
            takes: &|file, name| !is_excluded(file) && self.selection.takes(file, name),
        };
        let mut report = snapshot::report(&corpus, outcomes, &scope, &checker.resources);
        drop(bar);
        if self.strict {
            report = report.strict();
        }
        let answer = self.report.print(&report, checker.resources.jobs);
        // The process is about to end, and freeing a large corpus piece by piece is slow.
        std::mem::forget((corpus, report));
        answer
    }
}
