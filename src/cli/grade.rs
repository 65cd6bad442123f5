//! `chesspuz grade`

use std::fmt::Display;

use clap::builder::TypedValueParser;
use serde_json::{Value, json};

use super::puzzle_args::word_parser;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::diagnostic::{Diagnostic, printable, printable_json};
use crate::reason::{self, Grade, Rating, Ungraded};
use crate::syntax::Item;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Grades, by the hardest step that is needed:
  easy    a direct consequence of one rank, file, region, man or target
  medium  counting or covering across several
  hard    one short what-if, followed by easier steps to a contradiction
  expert  more than that: a guess

The score beside each grade orders puzzles by effort.

Examples:
  chesspuz grade levels/
  chesspuz grade levels.toml --filter 'level 7' --format json")]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// A line for each puzzle
    #[default]
    Text,
    /// One object that lists the puzzles
    Json,
}

/// `None` for a puzzle that is invalid or skipped, and `Err` for one that is undecided.
type Graded = Result<Option<Result<Rating, Ungraded>>, Box<Diagnostic>>;

/// Reads the value of a flag that takes a grade.
pub(super) fn parser() -> impl TypedValueParser<Value = Grade> {
    word_parser(Grade::ALL, Grade::name)
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let bar = self.search.bar();
        let checker = self.search.checker(&bar);
        let corpus = self.corpus.load(checker.resources.jobs)?;
        let items = self.selection.of(&corpus)?;
        let grades = checker.in_two_passes(&items, |item, pass| {
            let grade = item.to_solve().map(|entry| {
                checker.search(entry, pass, |solver, budget| {
                    reason::rating(&entry.puzzle, solver, budget)
                })
            });
            grade.transpose()
        });
        let rows = Vec::from_iter(items.iter().copied().zip(grades));
        drop(bar);
        let faults = rows.iter().flat_map(|(item, graded)| match (item, graded) {
            (Item::Invalid(invalid), _) => &invalid.diagnostics[..],
            (_, Err(undecided)) => std::slice::from_ref(&**undecided),
            (_, Ok(_)) => &[],
        });
        let ending = output::findings(corpus.diagnostics.iter().chain(faults));
        let written = match self.format {
            Format::Text => output::print_styled(rows.iter().map(line)),
            Format::Json => {
                let document =
                    json!({"version": 1, "puzzles": Value::from_iter(rows.iter().map(object))});
                output::print(format!("{}\n", printable_json(&document.to_string())))
            }
        };
        Answer::Yes.after(written).and(ending)
    }
}

fn line((item, graded): &(&Item, Graded)) -> String {
    let title = format!("{}: {}", item.place().path().display(), item.name());
    let title = printable(&title);
    let why: &dyn Display = match graded {
        Ok(Some(Ok(it))) => return format!("{:6}  {}  {title}\n", it.grade, it.score),
        Ok(Some(Err(ungraded))) => ungraded,
        Ok(None) if item.entry().is_some() => &"it is skipped",
        Ok(None) => &"it is invalid",
        Err(_) => &"it is undecided",
    };
    format!("{:12}  {title} ({why})\n", "-")
}

fn object((item, graded): &(&Item, Graded)) -> Value {
    let rating = graded.iter().flatten().flatten().next();
    json!({
        "path": item.place().path().to_string_lossy(),
        "name": item.name(),
        "grade": rating.map(|rating| rating.grade.name()),
        "score": rating.map(|rating| rating.score),
    })
}
