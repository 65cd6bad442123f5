//! `chesspuz grade`

use std::fmt::Display;

use serde_json::{Value, json};

use super::output::Format;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::check::Solutions;
use crate::diagnostic::{Diagnostic, printable};
use crate::reason::{self, Rating, Ungraded};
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

/// `None` for a puzzle that is invalid or skipped, and `Err` for one that is undecided.
type Graded = Result<Option<Result<Rating, Ungraded>>, Box<Diagnostic>>;

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let checker = self.search.checker(Solutions::AsStated);
        let corpus = self.corpus.load(checker.resources.jobs, None)?;
        let items = self.selection.of(&corpus)?;
        let grade = |item: &Item, pass| {
            let grade = item.to_solve().map(|entry| {
                checker.search(entry, pass, |solver, budget| {
                    reason::rating(&entry.puzzle, solver, budget)
                })
            });
            grade.transpose()
        };
        let grades = (self.search).watch(|| Vec::from_iter(checker.in_two_passes(&items, grade)));
        let rows = Vec::from_iter(items.into_iter().zip(grades));
        let faults = rows.iter().flat_map(|(item, graded)| match (item, graded) {
            (Item::Invalid(invalid), _) => &invalid.diagnostics[..],
            (_, Err(undecided)) => std::slice::from_ref(&**undecided),
            (_, Ok(_)) => &[],
        });
        let errors = output::diagnostics(corpus.diagnostics.iter().chain(faults));
        match self.format {
            Format::Text => output::print_styled(rows.iter().map(line)),
            Format::Json => {
                let puzzles = Value::from_iter(rows.iter().map(object));
                output::print_json(&json!({"version": 1, "puzzles": puzzles}));
            }
        }
        Answer::Yes.unless_undone(errors)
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
