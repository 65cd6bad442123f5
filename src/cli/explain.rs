//! `chesspuz explain`

use super::{Answer, Failure, PuzzleArgs, SearchArgs, output};
use crate::diagnostic::{printable, printable_json};
use crate::reason::{self, Explanation, Ungraded};
use crate::render::Paint;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz explain beginner.board
  chesspuz explain levels.toml --name 'level 7' --format json")]
pub(super) struct Args {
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
    /// A sentence and a board for each step
    #[default]
    Text,
    /// One object with the grade and the steps
    Json,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let entry = self.puzzle.load()?;
        let puzzle = &entry.puzzle;
        let explained = self.search.search(&entry, |solver, budget, _| {
            let text = |steps: Explanation| match self.format {
                Format::Text => (steps.text(puzzle, Paint::Coloured, budget))
                    .map(|steps| format!("{}\n\n{steps}", printable(&entry.name))),
                Format::Json => {
                    Ok(printable_json(&steps.json(puzzle).to_string()).into_owned() + "\n")
                }
            };
            match reason::explain(puzzle, solver, budget)? {
                Ok(steps) => text(steps).map(Ok),
                Err(ungraded) => Ok(Err(ungraded)),
            }
        })?;
        let text = explained.map_err(|ungraded| {
            let help = match ungraded {
                Ungraded::OtherKind(_) => "`explain` takes regions and light puzzles",
                Ungraded::OwnRules => "`explain` knows only the rules of the kind; try `solve`",
                Ungraded::NoSolution => "`chesspuz show` prints it as it was understood",
                Ungraded::SeveralSolutions => {
                    "`chesspuz check --require-unique` shows two, and may say how to mend that"
                }
            };
            let name = &entry.name;
            Failure::new(format!("cannot explain `{name}`, as {ungraded}; {help}"))
        })?;
        output::print_styled([text])?;
        Ok(Answer::Yes)
    }
}
