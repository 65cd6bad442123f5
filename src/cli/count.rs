//! `chesspuz count`

use serde_json::json;

use super::{Answer, Failure, PuzzleArgs, SearchArgs, output};
use crate::check::fingerprint;
use crate::solve::Part;
use crate::syntax::Entry;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz count --size 4x3 --pieces KRBNN
  chesspuz count --queens 8 --fundamental
  chesspuz count --size 8 --pieces 'most knights' --placed
  chesspuz count club.toml --name kata
  chesspuz count --queens 18 --part 3/16 --format json")]
pub(super) struct Args {
    /// Count as one the solutions that a symmetry of the puzzle relates
    #[arg(long)]
    fundamental: bool,

    /// Print how many of the open man a solution of `most` or `fewest` has
    #[arg(long, conflicts_with_all = ["fundamental", "part"])]
    placed: bool,

    /// Count only the Kth of N shares, which sum to the count
    #[arg(long, value_name = "K/N", conflicts_with = "fundamental")]
    part: Option<Part>,

    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// The number alone
    #[default]
    Text,
    /// One line that also names the share, the method, the release and the puzzle
    Json,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let entry = self.puzzle.load()?;
        if self.placed {
            return self.print_placed(&entry);
        }
        let part = self.part.unwrap_or(Part::WHOLE);
        let count = self.search.search(&entry, |solver, budget, _| {
            if self.fundamental {
                solver.fundamental(budget)
            } else {
                solver.count(part, budget)
            }
        })?;
        let line = match self.format {
            Format::Text => count.to_string(),
            Format::Json => json!({
                "count": count.to_string(),
                "part": part.number(),
                "parts": part.parts(),
                "method": self.search.method.to_string(),
                "release": env!("CARGO_PKG_VERSION"),
                "fingerprint": format!("{:016x}", fingerprint((&entry.puzzle, self.fundamental))),
            })
            .to_string(),
        };
        output::print(line + "\n")?;
        Ok(Answer::Yes)
    }

    fn print_placed(&self, entry: &Entry) -> Result<Answer, Failure> {
        if entry.puzzle.extreme().is_none() {
            return Err(Failure::new(
                "`--placed` needs `most` or `fewest` in the piece list, as in `most knights`",
            ));
        }
        let placed = (self.search).search(entry, |solver, budget, _| solver.placed(budget))?;
        let written = match (self.format, placed) {
            (Format::Text, Some(placed)) => output::print(format!("{placed}\n")),
            (Format::Text, None) => {
                output::remark("no solution");
                Ok(())
            }
            (Format::Json, _) => {
                let line = json!({
                    "placed": placed,
                    "method": self.search.method.to_string(),
                    "release": env!("CARGO_PKG_VERSION"),
                });
                output::print(format!("{line}\n"))
            }
        };
        Answer::yes_if(placed.is_some()).after(written)
    }
}
