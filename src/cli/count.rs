//! `chesspuz count`

use serde_json::{Value, json};

use super::output::Format;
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

    /// How to print it; JSON also names the share, the method, the release and the puzzle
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
        if self.placed {
            return self.print_placed(&entry);
        }
        let part = self.part.unwrap_or(Part::WHOLE);
        let count = self
            .search
            .search(&entry, |solver, budget| match self.fundamental {
                true => solver.fundamental(budget),
                false => solver.count(part, budget),
            })?;
        let fields =
            json!({"count": count.to_string(), "part": part.number(), "parts": part.parts()});
        match self.format {
            Format::Text => output::print_line(count),
            Format::Json => self.print_signed(fields, &entry.puzzle),
        }
        Ok(Answer::Yes)
    }

    fn print_placed(&self, entry: &Entry) -> Result<Answer, Failure> {
        if entry.puzzle.extreme().is_none() {
            return Err(Failure::new(
                "`--placed` needs `most` or `fewest` in the piece list, as in `most knights`",
            ));
        }
        self.search.search(entry, |solver, budget| {
            let (placed, puzzle) = (solver.placed(budget), &entry.puzzle);
            match (self.format, placed) {
                (Format::Json, _) => {
                    self.print_signed(extreme(puzzle, placed, solver, budget), puzzle)
                }
                (Format::Text, Ok(Some(placed))) => output::print_line(placed),
                (Format::Text, Ok(None)) => output::remark("no solution"),
                (Format::Text, Err(_)) => {}
            }
            Ok(Answer::yes_if(placed?.is_some()))
        })
    }

    /// Prints `fields` with what tells one run from another.
    fn print_signed(&self, mut fields: Value, puzzle: &Puzzle) {
        fields["method"] = self.search.method.to_string().into();
        fields["release"] = env!("CARGO_PKG_VERSION").into();
        fields["fingerprint"] = format!("{:016x}", fingerprint((puzzle, self.fundamental))).into();
        output::print_json(&fields);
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
