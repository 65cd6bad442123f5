//! `chesspuz grade`

use std::io::Write;

use clap::builder::TypedValueParser;
use serde_json::json;

use super::output::Findings;
use super::progress::Bar;
use super::puzzle_args::word_parser;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::check::{Timing, in_two_passes};
use crate::diagnostic::{printable, printable_json};
use crate::reason::{self, Grade, Ungraded};
use crate::report::Spool;
use crate::syntax::Item;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Grades, by the hardest step that is needed:
  easy    a direct consequence of one rank, file, region, man or target
  medium  counting or covering across several
  hard    one short what-if, followed by easier steps to a contradiction
  expert  more than that: a guess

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

/// Why a puzzle is listed with no grade.
#[derive(Debug, thiserror::Error)]
enum NoGrade {
    #[error("{0}")]
    Ungraded(Ungraded),
    #[error("it is skipped")]
    Skipped,
    #[error("it is invalid")]
    Invalid,
    #[error("it is undecided")]
    Undecided,
}

/// Reads the value of a flag that takes a grade.
pub(super) fn parser() -> impl TypedValueParser<Value = Grade> {
    word_parser(Grade::ALL, Grade::name)
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let bar = Bar::start();
        let resources = self.search.resources(&bar);
        let corpus = self.corpus.load(resources.jobs)?;
        let selection = self.selection.of(&corpus)?;
        let timing = self.search.timing(Timing::CORPUS);
        let graded = in_two_passes(
            selection.items(&corpus),
            &resources,
            |item, pass| match item {
                Item::Invalid(_) => Ok(Err(NoGrade::Invalid)),
                Item::Valid(entry) if entry.skip.is_some() => Ok(Err(NoGrade::Skipped)),
                Item::Valid(entry) => pass.search(entry, &resources, timing, |solver, budget| {
                    Ok(reason::grade(&entry.puzzle, solver, budget)?.map_err(NoGrade::Ungraded))
                }),
            },
        );
        let (mut rows, mut findings) = (Spool::default(), Findings::default());
        findings.extend(&corpus.diagnostics);
        for ((_, item), grade) in graded {
            findings.add_invalid(&item);
            let grade = grade.unwrap_or_else(|undecided| {
                findings.extend([&*undecided]);
                Err(NoGrade::Undecided)
            });
            rows.push(match self.format {
                Format::Text => line(&item, &grade),
                Format::Json if rows.length() == 0 => object(&item, &grade),
                Format::Json => format!(",{}", object(&item, &grade)),
            });
        }
        drop(bar);
        let ending = findings.print();
        let (start, end) = match self.format {
            Format::Text => ("", ""),
            Format::Json => (r#"{"version":1,"puzzles":["#, "]}\n"),
        };
        let mut out = output::stdout();
        let written = (out.write_all(start.as_bytes()))
            .and_then(|()| rows.copy_to(&mut out))
            .and_then(|()| out.write_all(end.as_bytes()))
            .and_then(|()| out.flush());
        Answer::Yes.after(written).and(ending)
    }
}

fn line(item: &Item, grade: &Result<Grade, NoGrade>) -> String {
    let title = format!("{}: {}", item.place().path().display(), item.name());
    let title = printable(&title);
    match grade {
        Ok(grade) => format!("{grade:6}  {title}\n"),
        Err(why) => format!("{:6}  {title} ({why})\n", "-"),
    }
}

fn object(item: &Item, grade: &Result<Grade, NoGrade>) -> String {
    let object = json!({
        "path": item.place().path().to_string_lossy(),
        "name": item.name(),
        "grade": grade.as_ref().ok().map(|grade| grade.name()),
    });
    printable_json(&object.to_string()).into_owned()
}
