//! `chesspuz bless`

use std::io;

use super::corpus_args::Editable;
use super::progress::Bar;
use super::{Answer, CorpusArgs, Failure, SearchArgs, output};
use crate::author::bless::{self, Blessing, Facts, Scribe};
use crate::author::edit::Listing;
use crate::check::Pass;
use crate::diagnostic::{Diagnostic, counted, printable};
use crate::solve::{Budget, Part, Solver};
use crate::syntax::Entry;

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

struct Tally {
    recorded: usize,
    need_force: usize,
    /// Files and puzzles for which an error has been printed.
    undone: usize,
    written: io::Result<()>,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.corpus.reads_stdin() {
            return Err(Failure::new(
                "`bless` writes to files, so it cannot read standard input",
            ));
        }
        let bar = self.search.bar();
        let checker = self.search.checker(&bar);
        let corpus = self.corpus.load(checker.resources.jobs)?;
        let Editable { listings, unread } = Editable::of(&corpus);
        let mut tally = Tally {
            recorded: 0,
            need_force: 0,
            undone: unread,
            written: Ok(()),
        };
        let spares = self.corpus.spares()?;
        let facts = |entry: &Entry, pass: Pass| {
            let (mut facts, claims) = (Facts::default(), &entry.claims);
            if bless::placed_is_due(entry)
                && !claims.placed.iter().any(|one| spares(one.place.path()))
            {
                facts.placed =
                    checker.search(entry, pass, |solver, budget| solver.placed(budget))?;
            }
            if bless::is_due(entry) && !claims.count_places().any(|place| spares(place.path())) {
                let count =
                    |solver: &Solver<'_>, budget: &Budget| solver.count(Part::WHOLE, budget);
                // `placed` is a claim in itself, and the count is often far harder.
                let may_lack =
                    pass == Pass::Alone && facts.placed.is_some() && claims.count.is_none();
                facts.count = match checker.search(entry, pass, count) {
                    Err(_) if may_lack => None,
                    count => Some(count?),
                };
            }
            Ok(facts)
        };
        let items = Vec::from_iter(listings.iter().flat_map(|listing| &listing.file.items));
        let mut found = checker.in_two_passes(&items, |item, pass| {
            (item.entry()).map_or(Ok(Facts::default()), |entry| facts(entry, pass))
        });
        for listing in &listings {
            self.record(listing, &mut found, &bar, &mut tally);
        }
        drop(bar);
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
        Answer::yes_if(tally.need_force == 0)
            .after(tally.written)?
            .unless_undone(tally.undone)
    }

    fn record(
        &self,
        listing: &Listing<'_>,
        found: impl Iterator<Item = Result<Facts, Box<Diagnostic>>>,
        bar: &Bar,
        tally: &mut Tally,
    ) {
        let scribe = Scribe::new(listing);
        let mut blessings = Vec::new();
        for ((index, entry), facts) in listing.entries().enumerate().zip(found) {
            let facts = facts.map_err(|undecided| {
                bar.suspend(|| output::diagnostics([&*undecided]));
                tally.undone += 1;
            });
            let Some(blessing) = facts
                .ok()
                .and_then(|facts| scribe.blessing(index, &entry, facts))
            else {
                continue;
            };
            match blessing.doubt.filter(|_| !self.force) {
                None => blessings.push(blessing),
                Some(doubt) => {
                    tally.need_force += 1;
                    let line = line(listing, &format!("{doubt}; --force records"), &blessing);
                    bar.suspend(|| tally.print(line));
                }
            }
        }
        bar.suspend(|| self.save(listing, &scribe, blessings, tally));
    }

    fn save(
        &self,
        listing: &Listing<'_>,
        scribe: &Scribe<'_>,
        mut blessings: Vec<Blessing>,
        tally: &mut Tally,
    ) {
        let (rewrites, refused) = scribe.rewrites(&mut blessings);
        for blessing in &refused {
            let (title, change) = (title(listing, blessing), &blessing.change);
            let why = "clashes with another claim, or with another puzzle of that board file";
            output::error(format!("{title}: {change} {why}; edit it by hand"));
        }
        tally.undone += refused.len();
        if !self.dry_run && !rewrites.iter().all(output::save) {
            tally.undone += 1;
            return;
        }
        let verb = if self.dry_run {
            "would record"
        } else {
            "recorded"
        };
        for blessing in &blessings {
            tally.recorded += 1;
            tally.print(line(listing, verb, blessing));
        }
    }
}

impl Tally {
    fn print(&mut self, line: String) {
        if self.written.is_ok() {
            self.written = output::print(format!("{}\n", printable(&line)));
        }
    }
}

fn title(listing: &Listing<'_>, blessing: &Blessing) -> String {
    format!("{}: {}", listing.source.path().display(), blessing.name)
}

fn line(listing: &Listing<'_>, verb: &str, blessing: &Blessing) -> String {
    let (title, change) = (title(listing, blessing), &blessing.change);
    format!("{title}: {verb} {change}, read as {}", blessing.reading)
}
