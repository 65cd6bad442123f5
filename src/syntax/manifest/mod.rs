//! Manifests: many puzzles in one TOML file.

mod document;
pub(crate) mod folder;
mod puzzles;
mod schema;
#[cfg(test)]
mod tests;
mod values;

use std::sync::Arc;

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::{Token, TokenKind};

use document::Field;
pub(super) use document::Toml;
pub(crate) use document::has_comments;
pub(super) use puzzles::read;
pub(crate) use schema::schema;
pub(super) use values::settings;

use super::doubt::Home;
use super::draft::Draft;
use super::faults::{Faults, quote};
use super::key::{Format, Key};
use super::legend::Legend;
use super::surroundings::Defaults;
use crate::diagnostic::{Code, Diagnostic, Place, Source};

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

/// The keys of one puzzle, before its defaults and its board file are added.
fn draft(place: Place, fields: Vec<Field>, mut faults: Faults) -> Draft {
    let last_key = document::last_key(fields.iter().map(|(name, value)| (name, value)));
    Draft {
        settings: settings(&place.source, fields, &mut faults),
        faults,
        last_key,
        ..Draft::new(place, String::new(), None)
    }
}

/// The top level of a manifest, sorted into its parts.
#[derive(Default)]
struct Top<'t> {
    defaults: Defaults,
    puzzles: Vec<Draft>,
    /// The keys that are in no such table.
    loose: Vec<Field<'t>>,
    /// The faults that are in none.
    faults: Faults,
}

impl<'t> Top<'t> {
    /// Of the `faults` of a text, a repeated key spoils only its own table, and any other the whole.
    fn of(
        source: &Arc<Source>,
        (root, mut faults): (DeTable<'t>, Vec<Diagnostic>),
    ) -> Result<Self, Vec<Diagnostic>> {
        // A later version may well have a syntax or keys that this release would only puzzle over.
        if let Some(fault) = root.get("version").and_then(|it| version_fault(source, it)) {
            return Err(vec![fault]);
        } else if faults.iter().any(|fault| fault.code != Code::RepeatedKey) {
            return Err(Faults::of(faults).into_sorted(&Home::Defaults));
        }
        let (mut top, mut tables) = (Self::default(), Vec::new());
        for (key, value) in root {
            let span = value.span();
            match (key.get_ref().as_ref(), value.into_inner()) {
                ("version", _) => {}
                ("defaults", table @ DeValue::Table(_)) => {
                    tables.push((true, Toml::new(span, table)))
                }
                ("defaults", _) => {
                    let message = "`defaults` is not a table";
                    let fault =
                        Diagnostic::error(Code::BadDefaults, source.at(key.span()), message);
                    let help = "put the defaults under one `[defaults]` line";
                    return Err(vec![fault.with_help(help)]);
                }
                ("puzzle", DeValue::Array(all)) => {
                    tables.extend(all.into_iter().map(|it| (false, it)))
                }
                ("puzzle", one) => tables.push((false, Toml::new(span, one))),
                (_, value) => top.loose.push((key, Toml::new(span, value))),
            }
        }
        tables.sort_by_key(|(_, table)| table.span().start);
        for (is_defaults, table) in tables.into_iter().rev() {
            let place = source.at(table.span());
            let before = faults.partition_point(|it| it.place.range().start < table.span().start);
            let own = Faults::of(faults.split_off(before));
            match table.into_inner() {
                DeValue::Table(keys) if is_defaults => top.defaults = defaults(source, keys, own),
                DeValue::Table(keys) => top.puzzles.push(draft(place, Vec::from_iter(keys), own)),
                _ => top.faults.push(
                    Diagnostic::error(Code::BadValue, place, "a puzzle is a table of keys")
                        .with_help("start each puzzle with `[[puzzle]]`"),
                ),
            }
        }
        top.puzzles.reverse();
        top.faults.extend(faults);
        Ok(top)
    }
}

pub(super) fn version_fault(source: &Arc<Source>, version: &Toml) -> Option<Diagnostic> {
    let number = version.get_ref().as_integer();
    match number.map(|it| i64::from_str_radix(it.as_str(), it.radix()).unwrap_or(i64::MAX)) {
        Some(VERSION) => None,
        Some(later) if later > VERSION => {
            let message = format!(
                "this file is of version {later}, and this release reads only version {VERSION}"
            );
            let fault = Diagnostic::error(Code::LaterVersion, source.at(version.span()), message);
            Some(fault.with_help("use a later release of chesspuz"))
        }
        _ => {
            let help = format!("write `version = {VERSION}`, or remove the key");
            Some(values::misfit("version", source, version, &help))
        }
    }
}

fn defaults(source: &Arc<Source>, table: DeTable, mut faults: Faults) -> Defaults {
    let (allowed, refused): (Vec<_>, Vec<_>) = table
        .into_iter()
        .partition(|(name, _)| Key::named(name.get_ref()).is_none_or(Key::may_be_a_default));
    faults.extend(refused.iter().map(|(name, _)| {
        let message = format!("{} cannot be a default", quote(name.get_ref()));
        Diagnostic::error(Code::BadDefaults, source.at(name.span()), message)
            .with_help("set it on each puzzle")
    }));
    let mut settings = settings(source, allowed, &mut faults);
    // A puzzle's own legend may yet explain a letter. Any other fault is certain now.
    let (mut read, mut found) = (settings.clone(), Faults::default());
    read.read_with(&Legend::default(), &mut found);
    let mut found = found.into_sorted(&Home::Defaults);
    found.retain(|it| ![Code::UnknownPiece, Code::UnknownMark, Code::BadRule].contains(&it.code));
    if !found.is_empty() {
        settings = read;
    }
    faults.extend(found);
    Defaults {
        settings,
        faults: faults.into_sorted(&Home::Defaults),
        ..Defaults::default()
    }
}
