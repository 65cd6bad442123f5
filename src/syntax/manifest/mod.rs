//! Manifests: many puzzles in one TOML file.

mod document;
mod forms;
mod names;
pub(crate) mod outline;
mod portions;
mod puzzles;
mod schema;
mod scope;
mod screen;
mod strings;
mod tables;
#[cfg(test)]
mod tests;
mod top;
mod values;

use std::iter;
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeTable;

use portions::Portion;
use puzzles::{Reader, Table};
pub(crate) use schema::schema;
pub(crate) use scope::{Scope, glob};
pub(super) use screen::{MAX_DEPTH, MAX_TABLE_TOKENS};
pub(super) use tables::settings;
use top::Top;
pub(super) use top::version_fault;

use super::entry::{Item, Reading};
use super::faults::Faults;
use super::in_place::mapping::Mapping;
use super::key::{Format, Key};
use super::settings::Settings;
use super::surroundings::{Defaults, Surroundings};
use crate::diagnostic::{Code, Diagnostic, Source};

/// The version of the formats that this release reads.
const VERSION: i64 = 1;

/// What becomes of valid TOML that says nothing of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreign {
    Refuse,
    PassOver,
}

/// Whether `source` starts as valid TOML, and one of its top-level keys is `wanted`.
fn has_a_key(source: &Arc<Source>, wanted: impl Fn(&str) -> bool) -> bool {
    screen::text(source).is_ok_and(|text| {
        let (head, _) = portions::cut(&text).0.text(&text);
        DeTable::parse(&head)
            .is_ok_and(|root| root.get_ref().keys().any(|name| wanted(name.get_ref())))
    })
}

/// Whether `source` is TOML with a key in it.
pub(super) fn is_toml(source: &Arc<Source>) -> bool {
    // Most board files fail at once here, and are spared the parser.
    source.text().contains(['=', '[']) && has_a_key(source, |_| true)
}

/// Whether valid TOML says more of a puzzle than the assignments of a Python or Ruby program might.
pub(super) fn states_a_puzzle(source: &Arc<Source>) -> bool {
    has_a_key(source, |name| {
        matches!(name, "puzzle" | "defaults")
            || Key::named(name)
                .or_else(|| Key::near(name, Format::Manifest))
                .is_some_and(Key::changes_the_verdict)
    })
}

/// The puzzles of a manifest, with an invalid item first for any fault that is none of theirs.
pub(super) fn read<'a>(
    source: &'a Arc<Source>,
    foreign: Foreign,
    around: &'a dyn Surroundings,
) -> Reading<'a> {
    let text = match screen::text(source) {
        Ok(text) => text,
        Err(_) if foreign == Foreign::PassOver && !document::may_mention_puzzles(source.text()) => {
            return Box::new(iter::empty());
        }
        Err(fault) => return Item::unreadable(vec![*fault]).alone(),
    };
    let (head, later) = portions::cut(&text);
    let (head, _) = head.text(&text);
    let document = document::parse(source, &head, 0);
    let is_valid = document.broken.is_empty() && document.repeated.is_empty();
    if foreign == Foreign::PassOver && is_valid && !document::mentions_puzzles(&document.root) {
        return Box::new(iter::empty());
    }
    let mut faults = Faults::default();
    let is_head_broken = !document.broken.is_empty();
    let mut top = Top::of(source, document, &mut faults);
    let is_this_version = top.is_some() || is_head_broken;
    // No puzzle is given out before the whole file is known to be TOML.
    for portion in &later {
        if top.is_some() || (is_this_version && !faults.is_full()) {
            let (text, offset) = portion.text(&text);
            let part = Top::of(source, document::parse(source, &text, offset), &mut faults);
            top = part.and(top);
        }
    }
    let Some(mut top) = top else {
        return Item::unreadable(faults.into_sorted()).alone();
    };
    // Past the first cut, the head has only tables that are no puzzle.
    let cut = later.first().map_or(usize::MAX, Portion::start);
    faults.extend((top.repeated).extract_if(.., |fault| fault.place.range().start >= cut));
    let (mut reader, first) = Reader::new(source, top, around, &mut faults);
    drop(head);
    let later = later.into_iter().flat_map(move |portion| {
        let ((text, offset), reported) = (portion.text(&text), &mut Faults::default());
        let top = Top::of(source, document::parse(source, &text, offset), reported);
        top.map(|top| Table::each(source, top.puzzles, top.repeated, reported))
            .unwrap_or_default()
    });
    let fault = (faults.errors() > 0).then(|| Item::unreadable(faults.into_sorted()));
    let puzzles = (first.into_iter().chain(later)).map(move |table| reader.puzzle(table));
    Box::new(fault.into_iter().chain(puzzles))
}

/// Reads a `chesspuz.toml`.
pub(crate) fn read_defaults(source: &Arc<Source>) -> Defaults {
    let text = match screen::text(source) {
        Ok(text) => text,
        Err(fault) => return Defaults::unreadable(*fault),
    };
    let mut faults = Faults::default();
    let (mut settings, mut scope) = (Settings::default(), Scope::default());
    let mut mapping = Mapping::default();
    if let Some(mut top) = Top::of(source, document::parse(source, &text, 0), &mut faults) {
        scope = Scope::take(source, &mut top.loose, &mut faults);
        for (_, table) in (top.loose).extract_if(.., |(name, _)| name.get_ref() == "fields") {
            mapping = Mapping::read(source, &table, &mut faults);
        }
        let keys = top.loose.iter().map(|(key, _)| key.span());
        faults.extend(
            keys.chain(top.puzzles.iter().map(Spanned::span).take(1))
                .map(|span| {
                    Diagnostic::error(
                        Code::BadDefaults,
                        source.at(span),
                        "a `chesspuz.toml` holds only `include`, `exclude`, `[fields]` and `[defaults]`",
                    )
                    .with_help(
                        "put keys under a `[defaults]` line, and puzzles in a file of another name",
                    )
                }),
        );
        faults.extend(top.repeated.into_iter().chain(top.repeated_defaults));
        settings = tables::defaults(source, top.defaults, &mut faults);
    }
    Defaults {
        settings,
        scope,
        mapping,
        faults: faults.into_sorted(),
    }
}
