//! `chesspuz solve`

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::listing::{Format, Printer};
use super::{Answer, Failure, PuzzleArgs, SearchArgs, output};
use crate::solve::Order;
use crate::solve::schedule::lock;
use crate::threads::meanwhile;

/// Solutions go out in large blocks when they pour in, and promptly when they are rare.
const BLOCK_BYTES: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(50);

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
        // It cancels the search, which may not come back to print for a long time.
        let is_closed = Arc::new(AtomicBool::new(false));
        let pending = Mutex::new(Vec::new());
        let flush = |pending: &mut Vec<u8>| {
            output::print(&pending);
            pending.clear();
            is_closed.store(output::is_closed(), Relaxed);
        };
        let mut print = |men: &[_]| {
            let mut pending = lock(&pending);
            printer.print(men, &mut pending);
            if pending.len() >= BLOCK_BYTES {
                flush(&mut pending);
            }
            match printer.printed < limit && !is_closed.load(Relaxed) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        self.search.search(&entry, |solver, budget| {
            let budget = budget.clone().with_cancel(Arc::clone(&is_closed));
            let flush = || flush(&mut lock(&pending));
            let listed = meanwhile(LONGEST_WAIT, flush, || {
                solver.list(order, &budget, &mut print)
            });
            flush();
            if output::is_closed() { Ok(()) } else { listed }
        })?;
        if printer.printed == 0 {
            output::remark("no solution");
        }
        Ok(Answer::yes_if(printer.printed > 0))
    }
}
