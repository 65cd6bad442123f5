//! The searches of the page, each within one short limit.

use std::collections::HashSet;
use std::num::{NonZeroU8, NonZeroUsize};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Refusal;
use super::document::Document;
use super::judge::by_square;
use crate::author::bless::{Facts, Scribe};
use crate::author::edit::Listing;
use crate::author::generate::{self, Family, Request};
use crate::check::{Checker, Solutions, Timing};
use crate::chess::Size;
use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::reason::{self, Grade, capitalised};
use crate::solve::{Budget, Memory, Part, Resources, Solver, Stop};
use crate::syntax::{Entry, TimeLimit};

/// As long as anyone will watch a page think.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// What a phone's browser can spare.
const MEMORY_LIMIT: u64 = 256 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Searched<T> {
    Value(T),
    Undecided(&'static str),
}

/// What to generate. With no grade's name for `difficulty`, any will do.
#[derive(Deserialize)]
pub(super) struct Order {
    kind: Value,
    side: usize,
    stars: NonZeroU8,
    difficulty: String,
    seed: u64,
}

fn resources() -> Resources {
    Resources {
        memory: Memory::new(MEMORY_LIMIT),
        ..Resources::new(Some(NonZeroUsize::MIN))
    }
}

pub(super) fn search<T>(
    entry: &Entry,
    search: impl FnOnce(&Solver<'_>, &Budget) -> Result<T, Stop>,
) -> Searched<T> {
    let budget = resources().budget(Some(TIME_LIMIT));
    match search(&Solver::auto(&entry.puzzle), &budget) {
        Ok(value) => Searched::Value(value),
        Err(Stop::MemoryLimit) => Searched::Undecided("undecided at the memory limit"),
        Err(_) => Searched::Undecided("undecided at the time limit"),
    }
}

/// A false number gets the fix that `bless` would make.
pub(super) fn check(document: &Document, entry: &Entry) -> Vec<Diagnostic> {
    let timing = Timing::Forced(TimeLimit::After(TIME_LIMIT));
    let checker = Checker::new(resources(), timing, Solutions::AsClaimed);
    let mut outcome = checker.check_alone(entry);
    let blessing = |facts| {
        let listing = Listing::of(&document.corpus, document.corpus.files.first()?)?;
        let blessing = Scribe::new(&listing).blessing(document.origin.index, entry, facts)?;
        let (title, splices) = (
            format!("Write {}", blessing.change),
            blessing.splices.into(),
        );
        Some(Fix { title, splices })
    };
    for found in &mut outcome.diagnostics {
        let mut facts = Facts::default();
        match found.code {
            Code::TimeLimit | Code::MemoryLimit => {
                found.help = Some("`chesspuz check` can search for longer than this page".into());
            }
            Code::CountMismatch => facts.count.clone_from(&outcome.count),
            Code::PlacedMismatch => {
                if let Searched::Value(placed) =
                    search(entry, |solver, budget| solver.placed(budget))
                {
                    facts.placed = placed;
                }
            }
            _ => {}
        }
        found.fixes.extend(blessing(facts));
    }
    outcome.diagnostics
}

pub(super) fn count(entry: &Entry) -> Searched<String> {
    search(entry, |solver, budget| {
        Ok(solver.count(Part::WHOLE, budget)?.to_string())
    })
}

pub(super) fn grade(entry: &Entry) -> Searched<Option<String>> {
    search(entry, |solver, budget| {
        let rating = reason::rating(&entry.puzzle, solver, budget)?;
        Ok(rating.ok().map(|rating| rating.grade.to_string()))
    })
}

/// The first so many, and the most or the fewest if the puzzle asks for that.
pub(super) fn solutions(entry: &Entry, wanted: usize) -> Searched<Value> {
    let puzzle = &entry.puzzle;
    search(entry, |solver, budget| {
        let found = solver.first(wanted, budget)?;
        let best = puzzle.extreme().zip(found.first());
        let placed = best.map(|(open, best)| open.number_in(best.men()));
        let found = found.iter().map(|one| by_square(puzzle, one.men()));
        Ok(json!({ "found": Vec::from_iter(found), "placed": placed }))
    })
}

/// The board file that `chesspuz generate` would write.
pub(super) fn generate(order: &Order) -> Result<String, Refusal> {
    let family = Family::deserialize(&order.kind).ok();
    let request = Request {
        family: family.ok_or("This kind has no generator. Start from a blank board.")?,
        size: Size::new(order.side, order.side).ok_or("No board has that size.")?,
        stars: order.stars,
        pieces: None,
        black: None,
        outline: None,
        difficulty: (Grade::ALL.into_iter()).find(|grade| grade.to_string() == order.difficulty),
        number: NonZeroUsize::MIN,
        seed: order.seed,
    };
    let made = generate::generate(&request, HashSet::new(), &resources(), Some(TIME_LIMIT));
    let made = made.map_err(|refusal| capitalised(&refusal.to_string()) + ".")?;
    Ok(made.iter().map(|one| request.file_text(1, one)).collect())
}
