//! The top level of a manifest: its version, its defaults and its puzzles.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::VERSION;
use super::document::{Document, Field};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::syntax::faults::{Faults, quote};

/// The top level of a manifest, sorted into its parts.
#[derive(Default)]
pub(super) struct Top<'t> {
    pub(super) defaults: DeTable<'t>,
    /// Each is a table.
    pub(super) puzzles: Vec<Spanned<DeValue<'t>>>,
    pub(super) loose: Vec<Field<'t>>,
    /// The keys that are given twice, in written order: in `[defaults]`, and elsewhere.
    pub(super) repeated_defaults: Vec<Diagnostic>,
    pub(super) repeated: Vec<Diagnostic>,
}

impl<'t> Top<'t> {
    pub(super) fn of(
        source: &Arc<Source>,
        document: Document<'t>,
        faults: &mut Faults,
    ) -> Option<Self> {
        // A later version may well have a syntax or keys that this release would only puzzle over.
        if let Some(fault) = document
            .root
            .get("version")
            .and_then(|version| version_fault(source, version))
        {
            faults.push(fault);
            return None;
        }
        if !document.broken.is_empty() {
            faults.extend(document.broken.into_iter().chain(document.repeated));
            return None;
        }
        let mut top = Self {
            repeated: document.repeated,
            ..Self::default()
        };
        for (key, value) in document.root {
            let span = value.span();
            match (key.get_ref().as_ref(), value.into_inner()) {
                ("version", _) => {}
                ("defaults", DeValue::Table(table)) => top.defaults = table,
                ("defaults", _) => {
                    let fault = Diagnostic::error(
                        Code::BadDefaults,
                        source.at(key.span()),
                        "`defaults` is not a table",
                    );
                    faults.push(fault.with_help("put the defaults under one `[defaults]` line"));
                    return None;
                }
                ("puzzle", DeValue::Array(tables)) => top.puzzles.extend(tables),
                ("puzzle", table) => top.puzzles.push(Spanned::new(span, table)),
                (_, value) => top.loose.push((key, Spanned::new(span, value))),
            }
        }
        let others = (top.puzzles).extract_if(.., |puzzle| !puzzle.get_ref().is_table());
        faults.extend(others.map(|other| {
            let place = source.at(other.span());
            Diagnostic::error(Code::BadValue, place, "a puzzle is a table of keys")
                .with_help("start each puzzle with `[[puzzle]]`")
        }));
        let defaults = extent(source, &top.defaults);
        top.repeated_defaults = top
            .repeated
            .extract_if(.., |fault| defaults.contains(&fault.place.range().start))
            .collect();
        Some(top)
    }
}

/// From a table's first key to the next header after its last value.
fn extent(source: &Source, table: &DeTable) -> Range<usize> {
    let first = table.keys().map(|key| key.span().start).min();
    let last = table.values().map(|value| value.span().end).max();
    let Some((first, last)) = first.zip(last) else {
        return 0..0;
    };
    let mut later = source.lines().skip(source.line_number(last));
    let header = later.find(|line| source.text()[line.clone()].trim_start().starts_with('['));
    first..header.map_or(source.text().len(), |line| line.start)
}

pub(in crate::syntax) fn version_fault(
    source: &Arc<Source>,
    version: &Spanned<DeValue>,
) -> Option<Diagnostic> {
    let number = version.get_ref().as_integer();
    let number = number
        .map(|number| i64::from_str_radix(number.as_str(), number.radix()).unwrap_or(i64::MAX));
    let (place, written) = (
        source.at(version.span()),
        quote(&source.text()[version.span()]),
    );
    match number {
        Some(VERSION) => None,
        Some(later) if later > VERSION => {
            let message = format!(
                "this file is of version {later}, and this release reads only version {VERSION}"
            );
            Some(
                Diagnostic::error(Code::LaterVersion, place, message)
                    .with_help("use a later release of chesspuz"),
            )
        }
        _ => Some(
            Diagnostic::error(
                Code::BadValue,
                place,
                format!("{written} is no value for `version`"),
            )
            .with_help(format!("write `version = {VERSION}`, or remove the key")),
        ),
    }
}
