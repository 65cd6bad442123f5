//! `bless`: writing a puzzle's `placed` and count into its file, and changing no other byte.

use derive_more::Display;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::edit::{Listing, Rewrite, Splice, meaning, value};
use crate::diagnostic::{Place, Source, Span};
use crate::render;
use crate::syntax::{Entry, Format, Key};

/// What searches have found of one puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    pub(crate) placed: Option<usize>,
    pub(crate) count: Option<BigUint>,
}

/// Facts that their puzzle does not state yet.
#[derive(Clone, Debug)]
pub(crate) struct Blessing {
    /// The puzzle's position in its listing.
    index: usize,
    pub(crate) name: Box<str>,
    /// All that it will state.
    facts: Facts,
    /// As in `count 8 in place of 7`.
    pub(crate) change: Box<str>,
    /// The puzzle as it was understood, in one line.
    pub(crate) reading: String,
    pub(crate) doubt: Option<Doubt>,
    pub(crate) splices: Box<[Splice]>,
}

/// Why a count more likely shows a slip in the puzzle than a fact about it.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub(crate) enum Doubt {
    #[display("the stated {} is wrong", if *_0 == Key::Count { "count" } else { "`placed`" })]
    Corrects(Key),
    #[display("the puzzle has no solution")]
    NoSolution,
    #[display("the puzzle has more than one solution")]
    SeveralSolutions,
}

/// Makes the blessings of one listing.
pub(crate) struct Scribe<'a> {
    listing: &'a Listing<'a>,
    is_manifest: bool,
}

/// Whether `entry` has a count that may be wrong, or no claim on its number of solutions at all.
pub(crate) fn is_due(entry: &Entry) -> bool {
    let claims = &entry.claims;
    let says_nothing =
        claims.fundamental.is_none() && claims.unique.is_none() && claims.solvable.is_none();
    entry.skip.is_none() && (claims.count.is_some() || says_nothing)
}

/// Whether `entry` asks for the most or the fewest of a man, so that it has or could have `placed`.
pub(crate) fn placed_is_due(entry: &Entry) -> bool {
    entry.skip.is_none() && entry.puzzle.extreme().is_some()
}

impl Facts {
    /// Those that `entry` states.
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            placed: value(&entry.claims.placed).copied(),
            count: value(&entry.claims.count).cloned(),
        }
    }

    fn number(&self, key: Key) -> Option<BigUint> {
        match key {
            Key::Placed => self.placed.map(BigUint::from),
            _ => self.count.clone(),
        }
    }
}

impl<'a> Scribe<'a> {
    pub(crate) fn new(listing: &'a Listing<'a>) -> Self {
        let is_manifest = Format::of(listing.source) == Format::Manifest;
        Self {
            listing,
            is_manifest,
        }
    }

    /// For the entry at `index` of the listing. `None` if it states the `facts` already.
    pub(crate) fn blessing(&self, index: usize, entry: &Entry, found: Facts) -> Option<Blessing> {
        let (claims, puzzle, stated) = (&entry.claims, &entry.puzzle, Facts::of(entry));
        let placed = Vec::from_iter(claims.placed.iter().map(|stated| &stated.place));
        let count = Vec::from_iter(claims.count_places());
        let (mut changes, mut splices, mut missing, mut doubt) = (vec![], vec![], vec![], None);
        for (key, mut places) in [(Key::Placed, placed), (Key::Count, count)] {
            let old = stated.number(key);
            let Some(number) = found.number(key).filter(|new| Some(new) != old.as_ref()) else {
                continue;
            };
            let is_meant_unique = puzzle.kind().expects_one_solution() && puzzle.open().is_none();
            doubt = doubt.or(match key {
                _ if old.is_some() => Some(Doubt::Corrects(key)),
                Key::Count if number.is_zero() => Some(Doubt::NoSolution),
                _ => (is_meant_unique && !number.is_one()).then_some(Doubt::SeveralSolutions),
            });
            let old = old.map_or(String::new(), |old| format!(" in place of {old}"));
            changes.push(format!("{} {number}{old}", key.name()));
            places.retain(|place| !self.is_a_default(entry, place));
            splices.extend(places.iter().map(|place| correction(place, &number)));
            missing.extend(places.is_empty().then_some((key, number)));
        }
        splices.extend((!missing.is_empty()).then(|| self.addition(entry, &missing)));
        (!splices.is_empty()).then(|| Blessing {
            index,
            name: entry.name.as_str().into(),
            change: changes.join(" and ").into(),
            reading: render::task(puzzle),
            doubt,
            facts: Facts {
                placed: found.placed.or(stated.placed),
                count: found.count.or(stated.count),
            },
            splices: splices.into(),
        })
    }

    /// Takes out of `blessings` those that would clash with another claim, or change another puzzle.
    /// Gives the rewrites for the rest, and those that were taken out.
    pub(crate) fn rewrites(&self, blessings: &mut Vec<Blessing>) -> (Vec<Rewrite>, Vec<Blessing>) {
        let mut refused = Vec::new();
        while !blessings.is_empty() {
            let rewrites = Rewrite::all(blessings.iter().flat_map(|blessing| &blessing.splices));
            let spoilt = self.listing.spoilt_by(&rewrites, |index, before, after| {
                let found = blessings.binary_search_by_key(&index, |one| one.index);
                let meant =
                    found.map_or_else(|_| Facts::of(before), |at| blessings[at].facts.clone());
                meaning(before) == meaning(after) && meant == Facts::of(after)
            });
            if spoilt.is_empty() {
                return (rewrites, refused);
            }
            let is_spoilt = |blessing: &Blessing| spoilt.binary_search(&blessing.index).is_ok();
            // Only a board file that two puzzles share can spoil one that is not blessed.
            let is_elsewhere = |splice: &Splice| splice.place.path() != self.listing.source.path();
            let edits_a_board_file =
                |blessing: &Blessing| blessing.splices.iter().any(is_elsewhere);
            let suspects: [&dyn Fn(&Blessing) -> bool; 2] = [&is_spoilt, &edits_a_board_file];
            let is_guilty = suspects.into_iter().find(|&is| blessings.iter().any(is));
            refused.extend(blessings.extract_if(.., |one| is_guilty.is_none_or(|is| is(one))));
        }
        (Vec::new(), refused)
    }

    fn is_a_default(&self, entry: &Entry, place: &Place) -> bool {
        if place.path() != entry.place.path() {
            return is_in_toml(place);
        }
        let end = entry.last_key.map_or(0, |last| last.range().end);
        self.is_manifest && !(entry.place.range().start..end).contains(&place.range().start)
    }

    fn addition(&self, entry: &Entry, claims: &[(Key, BigUint)]) -> Splice {
        let source = self.listing.source;
        let insert = |offset, text: String| Splice::new(source, offset..offset, &text);
        if !self.is_manifest {
            let last = source.text().trim_end().len().saturating_sub(1);
            let line = |(key, number): &(Key, _)| format!("\n{}: {number}", key.name());
            return insert(end_of_line(source, last), claims.iter().map(line).collect());
        }
        let key = |(key, number): &(Key, _)| format!("{} = {}", key.name(), in_toml(number));
        let (start, keys) = (
            entry.place.range().start,
            Vec::from_iter(claims.iter().map(key)),
        );
        let last = entry.last_key.map(Span::range);
        match (source.text()[start..].starts_with('{'), last) {
            (true, None) => insert(start + 1, keys.join(", ")),
            (true, Some(last)) => insert(last.end, format!(", {}", keys.join(", "))),
            (false, last) => {
                let last = last.unwrap_or(start..start);
                let new_line = format!("\n{}", source.indentation(last.start));
                let lines = new_line.clone() + &keys.join(&new_line);
                insert(end_of_line(source, last.end), lines)
            }
        }
    }
}

fn correction(place: &Place, count: &BigUint) -> Splice {
    let written = &place.source.text()[place.range()];
    let text = match written.chars().next() {
        Some(quote @ ('"' | '\'')) => format!("{quote}{count}{quote}"),
        _ if is_in_toml(place) => in_toml(count),
        _ => count.to_string(),
    };
    Splice::new(&place.source, place.range(), &text)
}

fn is_in_toml(place: &Place) -> bool {
    Format::of(&place.source) == Format::Manifest
}

/// Other programs that read TOML refuse an integer past 64 bits.
fn in_toml(count: &BigUint) -> String {
    match i64::try_from(count) {
        Ok(count) => count.to_string(),
        Err(_) => format!("\"{count}\""),
    }
}

fn end_of_line(source: &Source, offset: usize) -> usize {
    source.line(source.line_number(offset)).end
}
