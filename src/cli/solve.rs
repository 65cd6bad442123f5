//! `chesspuz solve`

use std::num::NonZeroU64;

use super::listing::{self, Format, Printer};
use super::{Answer, Failure, PuzzleArgs, SearchArgs, output};
use crate::solve::Order;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz solve beginner.board
  chesspuz solve --queens 8 --all --format ranks
  chesspuz solve --size 7x7 --pieces KKQQBBN --limit 5 --format fen")]
pub(super) struct Args {
    /// Print every solution; n queens on a plain board come in lexicographic order
    #[arg(long)]
    all: bool,

    /// Print the first N of those
    #[arg(long, value_name = "N", value_parser = super::usage::from_one::<NonZeroU64>)]
    limit: Option<NonZeroU64>,

    /// How to print each
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let entry = self.puzzle.load()?;
        let mut printer = Printer::new(&entry.puzzle, self.format)?;
        let (order, limit) = match self.limit {
            Some(limit) => (Order::Promised, limit.get()),
            None if self.all => (Order::Promised, u64::MAX),
            None => (Order::Quickest, 1),
        };
        self.search.search(&entry, |solver, budget| {
            listing::stream(solver, order, budget, |men, out| {
                printer.print(men, out);
                printer.printed < limit
            })
        })?;
        if printer.printed == 0 {
            output::remark("no solution");
        }
        Ok(Answer::yes_if(printer.printed > 0))
    }
}
