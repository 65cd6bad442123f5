//! `chesspuz export`

use std::io::Write;

use serde_json::Value;

use super::puzzle_args::PuzzleFlags;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::check::{Checker, Outcome, Status};
use crate::diagnostic::{Code, Diagnostic, printable_json};
use crate::import::code;
use crate::puzzle::Solution;
use crate::reason::{self, Rating};
use crate::render::{self, Manifest};
use crate::solve::{self, Budget, Part, Solver, Stop};
use crate::syntax::{Entry, Item};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("text").multiple(true).args(["paths", "stdin_filename"]))]
#[command(after_help = "\
Examples:
  chesspuz export puzzles/ --format jsonl --answers > puzzles.jsonl
  chesspuz export levels/ --format toml > levels.toml
  chesspuz export levels/ --format url
  chesspuz export kata.board --format dimacs | cadical
  chesspuz export --queens 30 --format dimacs | cadical")]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// What to write
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Prove each puzzle's claims, and give its `count`, a `solution`, its `path`, `grade` and `score`
    #[arg(long)]
    answers: bool,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// A line for each puzzle, as `show --format json` prints it
    #[default]
    Jsonl,
    /// One manifest
    Toml,
    /// A puzz.link address for each puzzle of connected regions
    Url,
    /// One puzzle with a fixed army, as CNF for a SAT solver
    Dimacs,
}

/// drat-trim cannot read a comment of over 1,024 bytes.
const LONGEST_COMMENT: usize = 240;

/// What the engines say of a puzzle.
struct Answers {
    count: String,
    solution: Option<Solution>,
    rating: Option<Rating>,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.answers && !matches!(self.format, Format::Jsonl | Format::Toml) {
            return Err(Failure::new(
                "only `jsonl` and `toml` have room for `--answers`",
            ));
        }
        let bar = self.search.bar();
        let checker = self.search.checker(&bar);
        let (corpus, one);
        let (mut items, mut findings) = if self.puzzle.are_given() {
            let file = self.corpus.only_file()?;
            one = Item::from(self.puzzle.load(file, |item| item.clone().into_entry())?);
            (vec![&one], Vec::new())
        } else {
            corpus = self.corpus.load(checker.resources.jobs)?;
            (self.selection.of(&corpus)?, corpus.diagnostics.clone())
        };
        if let Format::Dimacs = self.format {
            items = vec![the_one(items, &self.selection.filter)?];
        }
        let checked: Vec<_> = match self.answers {
            true => checker.check_and(&items, &answers).collect(),
            false => items.iter().map(|item| (Outcome::of(item), None)).collect(),
        };
        drop(bar);
        let (mut out, mut manifest) = (output::stdout(), Manifest::default());
        let mut written = match self.format {
            Format::Toml => out.write_all(Manifest::HEAD.as_bytes()),
            Format::Jsonl | Format::Url | Format::Dimacs => Ok(()),
        };
        for (outcome, answers) in checked {
            if self.answers || outcome.status == Status::Invalid {
                findings.extend(outcome.diagnostics);
            }
            let Some(entry) = (outcome.item.entry()).filter(|_| outcome.status != Status::Failed)
            else {
                continue;
            };
            let text = match self.format {
                Format::Jsonl => {
                    format!("{}\n", printable_json(&object(entry, answers).to_string()))
                }
                Format::Toml => manifest.table(&object(entry, answers)),
                Format::Url => match address(entry) {
                    Ok(address) => address + "\n",
                    Err(why) => {
                        findings.push(*why);
                        continue;
                    }
                },
                Format::Dimacs => dimacs(entry, &checker)?,
            };
            written = written.and_then(|()| out.write_all(text.as_bytes()));
        }
        let written = written.and_then(|()| out.flush());
        Answer::Yes.after(written).and(output::findings(&findings))
    }
}

/// A filter that is a whole name means that puzzle, though it may be part of other names too.
fn the_one<'a>(items: Vec<&'a Item>, filters: &[String]) -> Result<&'a Item, Failure> {
    let is_named = |item: &&Item| filters.iter().any(|filter| filter == item.name());
    let (named, others): (Vec<_>, Vec<_>) = items.into_iter().partition(is_named);
    match &(if named.is_empty() { others } else { named })[..] {
        &[one] => Ok(one),
        all => Err(Failure::new(format!(
            "DIMACS holds one puzzle, and here are {}; choose with `--filter`",
            all.len()
        ))),
    }
}

fn answers(
    entry: &Entry,
    outcome: &Outcome,
    solver: &Solver<'_>,
    budget: &Budget,
) -> Result<Answers, Stop> {
    let count = match &outcome.count {
        Some(count) => count.to_string(),
        None => solver.count(Part::WHOLE, budget)?.to_string(),
    };
    let solution = match &entry.claims.solution {
        Some(stated) => Some(stated.value.clone()),
        None => solver.first(1, budget)?.pop(),
    };
    let rating = match count == "1" {
        true => reason::rating(&entry.puzzle, solver, budget)?.ok(),
        false => None,
    };
    Ok(Answers {
        count,
        solution,
        rating,
    })
}

fn object(entry: &Entry, answers: Option<Answers>) -> Value {
    let Some(Answers {
        count,
        solution,
        rating,
    }) = answers
    else {
        return render::json(entry, None);
    };
    let solution = (solution.as_ref()).filter(|solution| !solution.men().is_empty());
    let mut object = render::json(entry, solution);
    if let Value::Object(fields) = &mut object {
        if solution.is_none() {
            fields.shift_remove("solution");
        }
        let after_pieces = fields
            .keys()
            .position(|key| key == "pieces")
            .map_or(0, |index| index + 1);
        fields.shift_insert(after_pieces, "count".into(), count.into());
        fields.extend([
            ("path".into(), entry.place.path().to_string_lossy().into()),
            (
                "grade".into(),
                rating.as_ref().map(|it| it.grade.name()).into(),
            ),
            ("score".into(), rating.as_ref().map(|it| it.score).into()),
        ]);
    }
    object
}

fn dimacs(entry: &Entry, checker: &Checker) -> Result<String, Failure> {
    let puzzle = &entry.puzzle;
    if puzzle.open().is_some() {
        return Err(Failure::new(
            "DIMACS needs a fixed army; give the open man a number",
        ));
    }
    let cnf = solve::dimacs(puzzle, &checker.budget(entry));
    let cnf = cnf.map_err(|stop| checker.timing.limit_reached(entry, stop))?;
    let task = render::task(puzzle)
        .chars()
        .take(LONGEST_COMMENT)
        .collect::<String>();
    Ok(format!("c {task}\n{cnf}"))
}

fn address(entry: &Entry) -> Result<String, Box<Diagnostic>> {
    let why = match entry.puzzle.as_regions() {
        Some(board) => match code::address(board.marks(), board.stars()) {
            Some(address) => return Ok(address),
            None => "an address holds only walls, and a region of this puzzle is in several parts"
                .into(),
        },
        None if entry.puzzle.has_regions() => {
            "an address has no room for a rule, or for a square in no region".into()
        }
        None => format!(
            "an address is for regions puzzles, and this one is {}",
            entry.puzzle.kind()
        ),
    };
    let fault = Diagnostic::error(Code::WrongKind, entry.place.clone(), why);
    Err(fault
        .with_help("export it as `jsonl` or `toml`, or leave it out with `--filter` or `--exclude`")
        .into())
}
