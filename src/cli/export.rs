//! `chesspuz export`

use std::io::Write;

use serde_json::Value;

use super::output::Findings;
use super::progress::Bar;
use super::{Answer, CorpusArgs, Failure, SearchArgs, SelectionArgs, output};
use crate::check::{Outcome, Selection, Status};
use crate::diagnostic::{Code, Diagnostic, printable_json};
use crate::import::code;
use crate::load::Corpus;
use crate::puzzle::Solution;
use crate::render::{self, Manifest};
use crate::report::Spool;
use crate::solve::{self, Budget, Part, Resources, Solver, Stop};
use crate::syntax::Entry;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz export puzzles/ --format jsonl --answers > puzzles.jsonl
  chesspuz export levels/ --format toml > levels.toml
  chesspuz export levels/ --format url
  chesspuz export kata.board --format dimacs | cadical")]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// What to write
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Prove each puzzle's claims, and give its `count` and a `solution`
    #[arg(long)]
    answers: bool,

    #[command(flatten)]
    selection: SelectionArgs,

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
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.answers && !matches!(self.format, Format::Jsonl | Format::Toml) {
            return Err(Failure::new(
                "only `jsonl` and `toml` have room for `--answers`",
            ));
        }
        let bar = Bar::start();
        let checker = self.search.checker(&bar);
        let corpus = self.corpus.load(checker.resources.jobs)?;
        let selection = self.selection.of(&corpus)?;
        let only = match self.format {
            Format::Dimacs => Some(the_one(&corpus, &selection)?),
            Format::Jsonl | Format::Toml | Format::Url => None,
        };
        let items =
            (selection.items(&corpus)).filter(|&(index, _)| only.is_none_or(|only| only == index));
        let answered: Box<dyn Iterator<Item = _>> = match self.answers {
            true => Box::new(
                (checker.check_and(items, &answers)).map(|(item, checked)| (item, Some(checked))),
            ),
            false => Box::new(items.map(|item| (item, None))),
        };
        let (mut text, mut findings) = (Spool::default(), Findings::default());
        let mut manifest = Manifest::default();
        findings.extend(&corpus.diagnostics);
        if matches!(self.format, Format::Toml) {
            text.push(Manifest::HEAD);
        }
        for ((_, item), checked) in answered {
            findings.add_invalid(&item);
            let Some(entry) = item.entry() else { continue };
            let (outcome, answers) = checked.unzip();
            findings.extend(outcome.iter().flat_map(Outcome::diagnostics));
            if outcome.is_some_and(|outcome| outcome.status == Status::Failed) {
                continue;
            }
            let object = || object(entry, answers.flatten());
            match self.format {
                Format::Jsonl => text.push(format!("{}\n", printable_json(&object().to_string()))),
                Format::Toml => text.push(manifest.table(&object())),
                Format::Url => match address(entry) {
                    Ok(address) => text.push(address + "\n"),
                    Err(why) => findings.extend([&*why]),
                },
                Format::Dimacs => text.push(dimacs(entry, &resources, timing)?),
            }
        }
        drop(bar);
        let mut out = output::stdout();
        let written = text.copy_to(&mut out).and_then(|()| out.flush());
        Answer::Yes.after(written).and(findings.print())
    }
}

/// Its position. A filter that is a whole name means that puzzle, though it may be part of other names too.
fn the_one(corpus: &Corpus, selection: &Selection) -> Result<usize, Failure> {
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for (index, item) in selection.items(corpus) {
        match selection.filters.iter().any(|filter| filter == item.name()) {
            true => named.push(index),
            false => others.push(index),
        }
    }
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
    Ok(Answers { count, solution })
}

fn object(entry: &Entry, answers: Option<Answers>) -> Value {
    let Some(Answers { count, solution }) = answers else {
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
    }
    object
}

fn dimacs(entry: &Entry, resources: &Resources, timing: Timing) -> Result<String, Failure> {
    let puzzle = &entry.puzzle;
    if puzzle.open().is_some() {
        return Err(Failure::new(
            "DIMACS needs a fixed army; give the open man a number",
        ));
    }
    let cnf = solve::dimacs(puzzle, &resources.budget(timing.limit(entry)));
    let cnf = cnf.map_err(|stop| timing.limit_reached(entry, stop))?;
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
