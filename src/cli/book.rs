//! `chesspuz book`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::output::Findings;
use super::progress::Bar;
use super::usage::number_up_to;
use super::{Answer, CorpusArgs, Failure, SearchArgs, output, save};
use crate::author::book::{self, MOST_PER_PAGE};
use crate::check::explain;
use crate::diagnostic::{Diagnostic, Severity, counted};
use crate::load::Corpus;
use crate::syntax::{Entry, Format, Item};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz book puzzles/light --out light.html
  chesspuz book week-*.board --title 'Club night' --answers none --out handout.html
  chesspuz book levels/ --per-page 6 --steps --out levels.html")]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// The page to write, or `-` for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The book's title
    #[arg(long, value_name = "TEXT", default_value = "Chess puzzles")]
    title: String,

    /// Where the answers go
    #[arg(long, value_enum, default_value_t)]
    answers: Answers,

    /// Add the worked steps to the answers of regions and light puzzles
    #[arg(long)]
    steps: bool,

    /// Print exactly so many puzzles on each sheet, after one for the rules [default: as many as fit]
    #[arg(long, value_name = "N", value_parser = number_up_to::<MOST_PER_PAGE>)]
    per_page: Option<NonZeroUsize>,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Answers {
    /// After the last puzzle, on a new page
    #[default]
    End,
    /// Nowhere
    None,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.steps && matches!(self.answers, Answers::None) {
            return Err(Failure::new(
                "the steps are part of the answers, so drop --steps or `--answers none`",
            ));
        }
        let jobs = self.search.resources(&Bar::start()).jobs;
        let corpus = self.corpus.load(jobs)?;
        let entries = valid_entries(&corpus)?;
        let mut entries: Vec<&Entry> = entries.iter().map(Arc::as_ref).collect();
        let position = self.corpus.positions();
        entries.sort_by_cached_key(|entry| position(entry.place.path()));
        self.refuse_to_replace_a_puzzle(&entries)?;
        let answers = match self.answers {
            Answers::End => entries.iter().map(|entry| self.answer(entry)).collect(),
            Answers::None => Ok(Vec::new()),
        }?;
        let book = book::Book {
            title: &self.title,
            entries: &entries,
            answers: &answers,
            per_page: self.per_page,
        };
        let html = book.html();
        if self.out == Path::new("-") {
            output::print(html)?;
            return Ok(Answer::Yes);
        }
        save::replace(&self.out, html.as_bytes())
            .map_err(|error| Failure::cannot_write(&self.out, &error))?;
        let puzzles = counted(entries.len(), "puzzle");
        output::remark(format!("wrote {puzzles} to {}", self.out.display()));
        Ok(Answer::Yes)
    }

    fn refuse_to_replace_a_puzzle(&self, entries: &[&Entry]) -> Result<(), Failure> {
        let out = self.out.canonicalize().unwrap_or_else(|_| self.out.clone());
        let drawings = entries.iter().filter_map(|entry| entry.drawing.as_ref());
        let listings = entries.iter().map(|entry| &entry.place);
        let mut places = listings.chain(drawings.map(|drawing| &drawing.place));
        let format = Format::named_by(&self.out).or(Format::named_by(&out));
        if format.is_some()
            || places.any(|place| place.path().canonicalize().is_ok_and(|path| path == out))
        {
            let out = self.out.display();
            return Err(Failure::new(format!(
                "{out} is a puzzle file; give --out another, such as book.html"
            )));
        }
        Ok(())
    }

    fn answer(&self, entry: &Entry) -> Result<book::Answer, Failure> {
        let stated = entry.claims.solution.as_ref();
        if let Some(wrong) = stated.and_then(|stated| explain::wrong_solution(entry, stated)) {
            let warning = Diagnostic {
                severity: Severity::Warning,
                ..wrong
            };
            output::diagnostics([&warning.with_note("the book leaves this solution out")]);
        }
        let answer = self.search.search(entry, |solver, budget, _| {
            let answer = book::Answer::find(entry, solver, budget)?;
            match self.steps {
                true => answer.with_steps(entry, solver, budget),
                false => Ok(answer),
            }
        })?;
        for key in &answer.false_claims {
            let (path, name) = (entry.place.path().display(), &entry.name);
            output::remark(format!(
                "{path}: {name}: its `{key}` is false, so the book gives the true number"
            ));
        }
        Ok(answer)
    }
}

/// Every puzzle, or every fault if one cannot be read. Warnings go to standard error.
fn valid_entries(corpus: &Corpus) -> Result<Vec<Arc<Entry>>, Failure> {
    let mut findings = Findings::default();
    findings.extend(&corpus.diagnostics);
    let items = corpus.items().inspect(|item| findings.add_invalid(item));
    let entries = items.filter_map(Item::into_entry).collect();
    findings.print().map(|_| entries)
}
