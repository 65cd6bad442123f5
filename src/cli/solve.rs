//! `chesspuz solve`

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::listing::{Format, Printer};
use super::live_output::with_live_output;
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
    #[arg(long, value_name = "N", value_parser = parse_limit)]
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
        let mut printed = 0;
        self.search.search(&entry, |solver, budget, bar| {
            with_live_output(bar, budget, |out, budget| {
                solver.list(order, budget, &mut |men| {
                    out.append(|buffer| printer.print(men, buffer))?;
                    printed += 1;
                    if printed < limit {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                })
            })
        })??;
        if printed == 0 {
            output::remark("no solution");
        }
        Ok(Answer::yes_if(printed > 0))
    }
}

fn parse_limit(text: &str) -> Result<NonZeroU64, &'static str> {
    text.parse().map_err(|_| "write a number from 1 up")
}
