//! `chesspuz count`

use serde_json::{Value, json};

use super::{Answer, Failure, PuzzleArgs, SearchArgs, output};
use crate::check::fingerprint;
use crate::puzzle::{Puzzle, Solution};
use crate::render::solution_text;
use crate::solve::{Budget, Part, Solver, Stop};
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
            Format::Json => {
                let fields = json!({"count": count.to_string(), "part": part.number(), "parts": part.parts()});
                self.signed(fields, &entry.puzzle)
            }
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
        let (placed, written) = self.search.search(entry, |solver, budget, bar| {
            let placed = solver.placed(budget);
            let line = match (self.format, placed) {
                (Format::Text, placed) => placed?.map(|placed| placed.to_string()),
                (Format::Json, _) => {
                    let fields = extreme(&entry.puzzle, placed, solver, budget);
                    Some(self.signed(fields, &entry.puzzle))
                }
            };
            let written = bar.suspend(|| match line {
                Some(line) => output::print(line + "\n"),
                None => {
                    output::remark("no solution");
                    Ok(())
                }
            });
            Ok((placed?, written))
        })?;
        Answer::yes_if(placed.is_some()).after(written)
    }

    /// `fields` as a line of JSON, with what tells one run from another.
    fn signed(&self, mut fields: Value, puzzle: &Puzzle) -> String {
        fields["method"] = self.search.method.to_string().into();
        fields["release"] = env!("CARGO_PKG_VERSION").into();
        fields["fingerprint"] = format!("{:016x}", fingerprint((puzzle, self.fundamental))).into();
        fields.to_string()
    }
}

/// What a search for `placed` has proved and found, whether or not it was stopped.
fn extreme(
    puzzle: &Puzzle,
    placed: Result<Option<usize>, Stop>,
    solver: &Solver<'_>,
    budget: &Budget,
) -> Value {
    let known = solver.known();
    let possible = known
        .as_ref()
        .map(|known| known.possible.clone().into_inner());
    let solution = placed.and_then(|_| solver.first(1, budget));
    let best = || Some(Solution::new(puzzle, &known?.best?));
    let witness = solution.map_or_else(|_| best(), |mut found| found.pop());
    json!({
        "placed": placed.ok().flatten(),
        "proved": placed.is_ok(),
        "bounds": placed.map_or(possible, |placed| placed.zip(placed)).filter(|(low, high)| low <= high),
        "witness": witness.map(|witness| solution_text(puzzle, &witness)),
    })
}
