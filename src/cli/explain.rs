//! `chesspuz explain`

use super::output::Format;
use super::{Answer, Failure, PuzzleArgs, SearchArgs, output};
use crate::diagnostic::printable;
use crate::reason::{self, Ungraded};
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

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let entry = self.puzzle.load()?;
        let puzzle = &entry.puzzle;
        let explained = self.search.search(&entry, |solver, budget| {
            let explained = reason::explain(puzzle, solver, budget)?;
            match (&explained, self.format) {
                (Ok(steps), Format::Json) => output::print_json(&steps.json(puzzle)),
                (Ok(steps), Format::Text) => {
                    let steps = steps.text(puzzle, Paint::Coloured, budget)?;
                    output::print_styled([format!("{}\n\n", printable(&entry.name)), steps]);
                }
                (Err(_), _) => {}
            }
            Ok(explained)
        })?;
        explained.map(|_| Answer::Yes).map_err(|ungraded| {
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
        })
    }
}
