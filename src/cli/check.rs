//! `chesspuz check`

use std::io::Write;

use super::progress::Bar;
use super::{Answer, CorpusArgs, Failure, SearchArgs, output};
use crate::check::{Checker, Report, Selection, Solutions, Timing};
use crate::report::{self, Extras, Format};
use crate::solve::Part;

/// Prove every claim of every puzzle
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

    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// Fail every puzzle that has not exactly one solution
    #[arg(long)]
    require_unique: bool,

    /// Check only puzzles whose path or name holds TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Check only the Kth of N shards of the puzzles
    #[arg(long, value_name = "K/N")]
    shard: Option<Part>,

    /// List the puzzles that pass too
    #[arg(long, short)]
    verbose: bool,

    /// List the N slowest puzzles
    #[arg(long, value_name = "N")]
    slowest: Option<usize>,

    /// Put each puzzle's time in a JSON or JUnit report
    #[arg(long)]
    timings: bool,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let report = self.check()?;
        let extras = Extras {
            passes: self.verbose,
            slowest: self.slowest.unwrap_or(0),
            timings: self.timings,
        };
        let mut out = output::stdout();
        let written =
            report::write(&mut out, &report, self.format, extras).and_then(|()| out.flush());
        let answer = Answer::yes_if(report.passed());
        // The process is about to end, and freeing a large corpus piece by piece is slow.
        std::mem::forget(report);
        answer.after(written)
    }

    fn check(&self) -> Result<Report, Failure> {
        let bar = Bar::start();
        let checker = Checker {
            resources: self.search.resources(&bar),
            timing: self.search.timing(Timing::CORPUS),
            solutions: if self.require_unique {
                Solutions::Unique
            } else {
                Solutions::AsClaimed
            },
        };
        let corpus = self.corpus.load(checker.resources.jobs)?;
        let selection = Selection {
            filters: self.filter.clone(),
            shard: self.shard.unwrap_or(Part::WHOLE),
        };
        if !self.filter.is_empty()
            && !corpus
                .items
                .iter()
                .any(|item| selection.passes_filter(item))
        {
            let filters = self.filter.join("` or `");
            return Err(Failure::new(format!(
                "no puzzle has `{filters}` in its path or name"
            )));
        }
        let report = checker.check(&corpus, &selection);
        std::mem::forget(corpus);
        Ok(if self.strict { report.strict() } else { report })
    }
}
