//! `chesspuz grade`

use serde_json::{Value, json};

use super::output::Format;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::check::{Search, Searched, Solutions};
use crate::reason::{self, Rating, Ungraded};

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

type Graded = Searched<Result<Rating, Ungraded>>;

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let checker = self.search.checker(Solutions::AsStated);
        let corpus = self.corpus.load(checker.resources.jobs, None)?;
        let items = self.selection.of(&corpus)?;
        let grade = |it: &mut Search<'_>| reason::rating(&it.entry.puzzle, it.solver, it.budget);
        let rows = (self.search).watch(|| Vec::from_iter(checker.search_all(&items, grade)));
        let faulty = rows.iter().filter(|(outcome, _)| outcome.has_errors());
        let faults = faulty.flat_map(|(outcome, _)| &outcome.diagnostics);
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

fn line((outcome, graded): &Graded) -> String {
    let title = outcome.title();
    match graded {
        Some(Ok(it)) => format!("{:6}  {}  {title}\n", it.grade, it.score),
        Some(Err(ungraded)) => format!("{:12}  {title} ({ungraded})\n", "-"),
        None => format!("{:12}  {title} (it is {})\n", "-", outcome.status),
    }
}

fn object((outcome, graded): &Graded) -> Value {
    let rating = graded.iter().flatten().next();
    json!({
        "path": outcome.path().to_string_lossy(),
        "name": outcome.name(),
        "grade": rating.map(|rating| rating.grade.name()),
        "score": rating.map(|rating| rating.score),
    })
}
