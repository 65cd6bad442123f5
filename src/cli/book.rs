//! `chesspuz book`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::usage::number_up_to;
use super::{Answer, CorpusArgs, Failure, SearchArgs, output, save};
use crate::author::book::{self, MOST_PER_PAGE};
use crate::check::{Search, Solutions};
use crate::diagnostic::counted;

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
        let checker = self.search.checker(Solutions::AsStated);
        let file = Some(self.out.as_path()).filter(|&path| path != "-");
        let corpus = self.corpus.load(checker.resources.jobs, file)?;
        let has_answers = matches!(self.answers, Answers::End);
        let answer = |it: &mut Search<'_>| match it.prove()? && has_answers {
            true => book::Answer::find(it.entry, self.steps, it.solver, it.budget).map(Some),
            false => Ok(None),
        };
        let items = Vec::from_iter(corpus.items());
        let checked = (self.search).watch(|| Vec::from_iter(checker.search_all(&items, answer)));
        let faults = checked.iter().flat_map(|(outcome, _)| &outcome.diagnostics);
        Answer::Yes.unless_undone(output::diagnostics(corpus.diagnostics.iter().chain(faults)))?;
        let mut figures = Vec::new();
        for (outcome, answer) in checked {
            let Some(entry) = outcome.item.into_entry() else {
                continue;
            };
            let skipped = || book::Answer::skipped(&entry).filter(|_| has_answers);
            let answer = answer.unwrap_or_else(skipped);
            figures.push((entry, answer));
        }
        let position = self.corpus.positions();
        figures.sort_by_cached_key(|(entry, _)| position(entry.place.path()));
        let book = book::Book {
            title: &self.title,
            puzzles: &figures,
            per_page: self.per_page,
        };
        let html = book.html();
        if let Some(path) = file {
            save::replace(path, &|file| file.write_all(html.as_bytes()))?;
            let puzzles = counted(figures.len(), "puzzle");
            output::remark(format!("wrote {puzzles} to {}", path.display()));
        } else {
            output::print(html);
        }
        Ok(Answer::Yes)
    }
}
