//! `chesspuz bless`

use super::corpus_args::editable;
use super::{Answer, CorpusArgs, Failure, SearchArgs, output, save};
use crate::author::bless::{self, Blessing, Facts, Scribe};
use crate::author::edit::Listing;
use crate::check::{Search, Searched, Solutions};
use crate::diagnostic::{Place, counted};
use crate::solve::Stop;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz bless puzzles/
  chesspuz bless --dry-run
  chesspuz bless --force kata.board")]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// Also correct `placed` or a count, record 0, and record more than 1 for `light` or `regions`
    #[arg(long)]
    force: bool,

    /// Print the changes, and write nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Default)]
struct Tally {
    recorded: usize,
    need_force: usize,
    /// Files and puzzles for which an error has been printed.
    undone: usize,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.corpus.reads_stdin() {
            return Err(Failure::new(
                "`bless` writes to files, so it cannot read standard input",
            ));
        }
        let checker = self.search.checker(Solutions::AsStated);
        let corpus = self.corpus.load(checker.resources.jobs, None)?;
        let (listings, unread) = editable(&corpus, Listing::of);
        let items = Vec::from_iter(listings.iter().flat_map(|listing| &listing.file.items));
        let mut tally = Tally::default();
        self.search.watch(|| {
            let mut found = checker.search_all(&items, |search| self.find(search));
            for listing in &listings {
                self.record(listing, &mut found, &mut tally);
            }
        });
        let verb = if self.dry_run {
            "to record"
        } else {
            "recorded"
        };
        let mut summary = format!("{} {verb}", counted(tally.recorded, "count"));
        if tally.need_force > 0 {
            summary += &format!("; {} only with --force", tally.need_force);
        }
        output::remark(summary);
        Answer::yes_if(tally.need_force == 0).unless_undone(unread + tally.undone)
    }

    fn find(&self, search: &mut Search<'_>) -> Result<Facts, Stop> {
        let (mut facts, entry, claims) = (Facts::default(), search.entry, &search.entry.claims);
        let is_spared = |place: &Place| self.corpus.spares(place.path());
        if bless::placed_is_due(entry) && !claims.placed.iter().any(|one| is_spared(&one.place)) {
            facts.placed = search.solver.placed(search.budget)?;
        }
        if bless::is_due(entry) && !claims.count_places().any(is_spared) {
            // `placed` is a claim in itself, and the count is often far harder.
            let may_lack = facts.placed.is_some() && claims.count.is_none();
            facts.count = match search.count() {
                Err(Stop::TimeLimit | Stop::MemoryLimit) if may_lack => None,
                count => Some(count?),
            };
        }
        Ok(facts)
    }

    fn record(
        &self,
        listing: &Listing<'_>,
        found: impl Iterator<Item = Searched<Facts>>,
        tally: &mut Tally,
    ) {
        let (scribe, path) = (Scribe::new(listing), listing.source.path().display());
        let tell = |verb: &str, one: &Blessing| {
            let (name, change, reading) = (&one.name, &one.change, &one.reading);
            output::print_line(format!(
                "{path}: {name}: {verb} {change}, read as {reading}"
            ));
        };
        let mut blessings = Vec::new();
        for ((index, entry), (outcome, facts)) in listing.entries().enumerate().zip(found) {
            if !bless::is_due(&entry) && !bless::placed_is_due(&entry) {
                continue;
            }
            tally.undone +=
                output::diagnostics(outcome.diagnostics.iter().filter(|it| it.is_error()));
            match facts.and_then(|facts| scribe.blessing(index, &entry, facts)) {
                Some(blessing) if let (Some(doubt), false) = (blessing.doubt, self.force) => {
                    tally.need_force += 1;
                    tell(&format!("{doubt}; --force records"), &blessing);
                }
                blessing => blessings.extend(blessing),
            }
        }
        let (rewrites, refused) = scribe.rewrites(&mut blessings);
        for Blessing { name, change, .. } in &refused {
            let why = "clashes with another claim, or with another puzzle of that board file";
            output::error(format!("{path}: {name}: {change} {why}; edit it by hand"));
        }
        tally.undone += refused.len();
        if self.dry_run || rewrites.iter().all(save::edit) {
            let verb = if self.dry_run {
                "would record"
            } else {
                "recorded"
            };
            tally.recorded += blessings.len();
            blessings.iter().for_each(|blessing| tell(verb, blessing));
        } else {
            tally.undone += 1;
        }
    }
}
