//! Manifests: many puzzles in one TOML file.

mod document;
pub(crate) mod outline;
mod puzzles;
mod schema;
mod scope;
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
use toml_parser::lexer::{Token, TokenKind};

use puzzles::Reader;
pub(crate) use schema::schema;
pub(crate) use scope::{Scope, glob};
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

/// Whether `source` is valid TOML, and one of its top-level keys is `wanted`.
fn has_a_key(source: &Arc<Source>, wanted: impl Fn(&str) -> bool) -> bool {
    let text = document::tidy(source);
    // The parser goes through a whole text before it fails, which takes long for a large program.
    let is_code = |token: Token| {
        token.kind() == TokenKind::Atom
            && text[token.span().start()..token.span().end()].contains([';', '('])
    };
    !toml_parser::Source::new(&text).lex().any(is_code)
        && DeTable::parse(&text)
            .is_ok_and(|root| root.get_ref().keys().any(|name| wanted(name.get_ref())))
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
    let text = document::tidy(source);
    let document = document::parse(source, &text);
    let is_valid = document.broken.is_empty() && document.repeated.is_empty();
    if foreign == Foreign::PassOver && is_valid && !document::mentions_puzzles(&document.root) {
        return Box::new(iter::empty());
    }
    let mut faults = Faults::default();
    let Some(top) = Top::of(source, document, &mut faults) else {
        return Item::unreadable(faults.into_sorted()).alone();
    };
    let (mut reader, tables) = Reader::new(source, top, around, &mut faults);
    let fault = (faults.errors() > 0).then(|| Item::unreadable(faults.into_sorted()));
    let puzzles = (1..)
        .zip(tables)
        .map(move |(position, table)| reader.puzzle(position, table));
    Box::new(fault.into_iter().chain(puzzles))
}

/// Reads a `chesspuz.toml`.
pub(crate) fn read_defaults(source: &Arc<Source>) -> Defaults {
    let text = document::tidy(source);
    let mut faults = Faults::default();
    let (mut settings, mut scope) = (Settings::default(), Scope::default());
    let mut mapping = Mapping::default();
    if let Some(mut top) = Top::of(source, document::parse(source, &text), &mut faults) {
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
