//! `chesspuz export`

use serde_json::Value;

use super::puzzle_args::PuzzleFlags;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::check::{Checker, Outcome, Search, Solutions, Status};
use crate::diagnostic::{Code, Diagnostic, printable_json};
use crate::import::code;
use crate::reason;
use crate::render::{self, Manifest};
use crate::solve::{self, Stop};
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

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.answers && !matches!(self.format, Format::Jsonl | Format::Toml) {
            return Err(Failure::new(
                "only `jsonl` and `toml` have room for `--answers`",
            ));
        }
        let checker = self.search.checker(Solutions::AsStated);
        let (corpus, one);
        let (mut items, mut findings) = if self.puzzle.are_given() {
            one = self.puzzle.load(self.corpus.only_file()?)?;
            (vec![&one], Vec::new())
        } else {
            corpus = self.corpus.load(checker.resources.jobs, None)?;
            (self.selection.of(&corpus)?, corpus.diagnostics.clone())
        };
        if let Format::Dimacs = self.format {
            items = vec![the_one(items, &self.selection.filter)?];
        }
        let checked: Vec<_> = match self.answers {
            true => (self.search).watch(|| checker.search_all(&items, with_answers).collect()),
            false => items.iter().map(|item| (Outcome::of(item), None)).collect(),
        };
        let mut manifest = Manifest::default();
        let texts = checked.into_iter().filter_map(|(outcome, answered)| {
            if self.answers || outcome.status == Status::Invalid {
                findings.extend(outcome.diagnostics);
            }
            let entry = (outcome.item.entry()).filter(|_| outcome.status != Status::Failed)?;
            let object = || {
                answered
                    .flatten()
                    .unwrap_or_else(|| render::json(entry, None))
            };
            let text = match self.format {
                Format::Jsonl => Ok(format!("{}\n", printable_json(&object().to_string()))),
                Format::Toml => Ok(manifest.table(&object())),
                Format::Url => address(entry).map(|address| address + "\n"),
                Format::Dimacs => dimacs(entry, &checker),
            };
            text.map_err(|why| findings.push(*why)).ok()
        });
        let head = matches!(self.format, Format::Toml).then(|| Manifest::HEAD.to_owned());
        let mut texts = head.into_iter().chain(texts);
        output::print_styled(&mut texts);
        // A reader that left early must not hide the faults of the rest.
        texts.for_each(drop);
        Answer::Yes.unless_undone(output::diagnostics(&findings))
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

/// The JSON of a puzzle, with what the engines say of it, unless one of its claims is false.
fn with_answers(search: &mut Search<'_>) -> Result<Option<Value>, Stop> {
    if !search.prove()? {
        return Ok(None);
    }
    let count = search.count()?.to_string();
    let (entry, solver, budget) = (search.entry, search.solver, search.budget);
    let solution = match &entry.claims.solution {
        Some(stated) => Some(stated.value.clone()),
        None => solver.first(1, budget)?.pop(),
    };
    let rating = match count == "1" {
        true => reason::rating(&entry.puzzle, solver, budget)?.ok(),
        false => None,
    };
    let solution = (solution.as_ref()).filter(|solution| !solution.men().is_empty());
    let mut object = render::json(entry, solution);
    if let Some(fields) = object.as_object_mut().filter(|_| solution.is_none()) {
        fields.shift_remove("solution");
    }
    object["count"] = count.into();
    object["path"] = entry.place.path().to_string_lossy().into();
    object["grade"] = rating.as_ref().map(|it| it.grade.name()).into();
    object["score"] = rating.map(|it| it.score).into();
    Ok(Some(object))
}

fn dimacs(entry: &Entry, checker: &Checker) -> Result<String, Box<Diagnostic>> {
    let puzzle = &entry.puzzle;
    if puzzle.open().is_some() {
        return Err(misfit(
            entry,
            "DIMACS needs a fixed army",
            "give the open man a number",
        ));
    }
    let cnf = solve::dimacs(puzzle, &checker.budget(entry));
    let cnf = cnf.map_err(|stop| checker.timing.limit_reached(entry, stop))?;
    let task = String::from_iter(render::task(puzzle).chars().take(LONGEST_COMMENT));
    Ok(format!("c {task}\n{cnf}"))
}

fn address(entry: &Entry) -> Result<String, Box<Diagnostic>> {
    let (puzzle, board) = (&entry.puzzle, entry.puzzle.as_regions());
    let why = match board {
        Some(_) => "an address holds only walls, and a region of this puzzle is in several parts",
        None if puzzle.has_regions() => {
            "an address has no room for a rule, or for a square in no region"
        }
        None => &format!(
            "an address is for regions puzzles, and this one is {}",
            puzzle.kind()
        ),
    };
    let help = "export it as `jsonl` or `toml`, or leave it out with `--filter` or `--exclude`";
    (board.and_then(|board| code::address(board.marks(), board.stars())))
        .ok_or_else(|| misfit(entry, why, help))
}

fn misfit(entry: &Entry, why: &str, help: &str) -> Box<Diagnostic> {
    Diagnostic::error(Code::WrongKind, entry.place.clone(), why)
        .with_help(help)
        .into()
}
