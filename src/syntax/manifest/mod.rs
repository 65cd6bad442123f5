//! Manifests: many puzzles in one TOML file.

mod document;
mod forms;
pub(crate) mod outline;
mod schema;
mod strings;

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use document::{Document, Field};
pub(crate) use schema::schema;

use super::board_file;
use super::draft::{Defaults, Draft, Surroundings};
use super::entry::Item;
use super::faults::{Faults, nearest, quote};
use super::key::{Format, Key, unknown_key};
use super::settings::{Form, Setting, Settings};
use crate::diagnostic::{Code, Diagnostic, Place, Source};

/// The version of the formats that this release reads.
const VERSION: i64 = 1;

/// What becomes of valid TOML that says nothing of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Foreign {
    Refuse,
    PassOver,
}

/// Whether `source` parses as TOML with a key in it.
pub(super) fn is_toml(source: &Arc<Source>) -> bool {
    let text = document::tidy(source);
    // Most board files fail at once here, and are spared the parser.
    text.contains(['=', '[']) && DeTable::parse(&text).is_ok_and(|root| !root.get_ref().is_empty())
}

/// The puzzles of a manifest, with an invalid item first for any fault that is none of theirs.
pub(crate) fn read(source: &Arc<Source>, foreign: Foreign, around: &dyn Surroundings) -> Vec<Item> {
    let text = document::tidy(source);
    let document = document::parse(source, &text);
    let is_valid = document.broken.is_empty() && document.repeated.is_empty();
    if foreign == Foreign::PassOver && is_valid && !document::mentions_puzzles(&document.root) {
        return Vec::new();
    }
    let mut faults = Faults::default();
    let mut items = Vec::new();
    if let Some(top) = Top::of(source, document, &mut faults) {
        items = top.read_puzzles(source, around, &mut faults);
    }
    if faults.errors() > 0 {
        items.insert(0, Item::unreadable(faults.into_sorted()));
    }
    items
}

/// Reads a `chesspuz.toml`.
pub(crate) fn read_defaults(source: &Arc<Source>) -> Defaults {
    let text = document::tidy(source);
    let mut faults = Faults::default();
    let mut settings = Settings::default();
    if let Some(top) = Top::of(source, document::parse(source, &text), &mut faults) {
        let keys = top.loose.iter().map(|(key, _)| key.span());
        faults.extend(
            keys.chain(top.puzzles.iter().map(Spanned::span).take(1))
                .map(|span| {
                    Diagnostic::error(
                        Code::BadDefaults,
                        source.at(span),
                        "a `chesspuz.toml` holds only `[defaults]`",
                    )
                    .with_help(
                        "put keys under a `[defaults]` line, and puzzles in a file of another name",
                    )
                }),
        );
        faults.extend(top.repeated);
        settings = defaults(source, top.defaults, &mut faults);
    }
    Defaults {
        settings,
        faults: faults.into_sorted(),
    }
}

/// The top level of a manifest, sorted into its parts.
#[derive(Default)]
struct Top<'t> {
    defaults: DeTable<'t>,
    puzzles: Vec<Spanned<DeValue<'t>>>,
    loose: Vec<Field<'t>>,
    repeated: Vec<Diagnostic>,
}

impl<'t> Top<'t> {
    fn of(source: &Arc<Source>, document: Document<'t>, faults: &mut Faults) -> Option<Self> {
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
        Some(top)
    }

    fn read_puzzles(
        self,
        source: &Arc<Source>,
        around: &dyn Surroundings,
        faults: &mut Faults,
    ) -> Vec<Item> {
        let mut repeated = self.repeated;
        let mut repeated_in = |span: Range<usize>| {
            let before = |offset| {
                repeated.partition_point(|fault| {
                    fault
                        .place
                        .span
                        .is_some_and(|span| span.range().start < offset)
                })
            };
            let range = before(span.start)..before(span.end);
            repeated.drain(range).collect::<Vec<_>>()
        };
        let mut own = Faults::default();
        if let Some((first, _)) = self.defaults.iter().next() {
            own.extend(repeated_in(
                first.span().start..next_header(source, &self.defaults),
            ));
        }
        let settings = defaults(source, self.defaults, &mut own);
        let own = Defaults {
            settings,
            faults: own.into_sorted(),
        };
        let mut reader = Reader {
            source,
            around,
            own: &own,
            folder: around.defaults(source.path()),
            names: FxHashMap::default(),
        };
        let is_table = |(_, value): &Field| {
            let value = value.get_ref();
            value.is_table()
                || value
                    .as_array()
                    .is_some_and(|items| items.iter().any(|item| item.get_ref().is_table()))
        };
        let (mut loose, misnamed): (Vec<_>, Vec<_>) = self
            .loose
            .into_iter()
            .partition(|field| !is_table(field) || Key::named(field.0.get_ref()).is_some());
        faults.extend(
            misnamed
                .iter()
                .map(|(key, _)| unknown_table(key.get_ref(), source.at(key.span()))),
        );
        if self.puzzles.is_empty() {
            if let Some(first) = loose.first().map(|(key, _)| key.span()) {
                let line = source.line(source.line_number(first.start));
                return vec![reader.puzzle(1, source.at(first.start..line.end), loose, repeated)];
            }
            faults.extend(own.faults.iter().cloned().chain(repeated));
            if misnamed.is_empty() {
                let fault = Diagnostic::error(
                    Code::NoPuzzle,
                    source.at(0..0),
                    "this manifest has no puzzle",
                );
                faults.push(fault.with_help("start each puzzle with `[[puzzle]]`; defaults for a folder go in `chesspuz.toml`"));
            }
            return Vec::new();
        }
        faults.extend(
            loose
                .drain(..)
                .map(|(key, _)| loose_key(key.get_ref(), source.at(key.span()))),
        );
        let starts: Vec<_> = self
            .puzzles
            .iter()
            .map(|table| table.span().start)
            .collect();
        // From the last, so that each puzzle takes the end of the list.
        let mut own_repeats: Vec<_> = starts
            .iter()
            .rev()
            .map(|&start| repeated_in(start..usize::MAX))
            .collect();
        faults.extend(repeated);
        let mut items = Vec::with_capacity(starts.len());
        for (index, table) in self.puzzles.into_iter().enumerate() {
            let repeats = own_repeats.pop().unwrap_or_default();
            let place = source.at(table.span());
            match table.into_inner() {
                DeValue::Table(table) => {
                    items.push(reader.puzzle(index + 1, place, table, repeats))
                }
                _ => faults.push(
                    Diagnostic::error(Code::BadValue, place, "a puzzle is a table of keys")
                        .with_help("start each puzzle with `[[puzzle]]`"),
                ),
            }
        }
        items
    }
}

/// Where the table ends: at the next header after its last value.
fn next_header(source: &Source, table: &DeTable) -> usize {
    let last = table
        .values()
        .map(|value| value.span().end)
        .max()
        .unwrap_or(0);
    let lines = source.line_number(last) + 1..;
    let mut lines = lines
        .map(|number| source.line(number))
        .take_while(|line| line.start < source.text().len());
    let header = lines.find(|line| source.text()[line.clone()].trim_start().starts_with('['));
    header.map_or(source.text().len(), |line| line.start)
}

fn version_fault(source: &Arc<Source>, version: &Spanned<DeValue>) -> Option<Diagnostic> {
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

fn unknown_table(name: &str, place: Place) -> Diagnostic {
    let span = place.span.unwrap_or_default();
    let fault = Diagnostic::error(
        Code::UnknownKey,
        place,
        format!("unknown key {}", quote(name)),
    );
    match nearest(name, ["puzzle", "defaults", "version"]) {
        Some(meant) => fault
            .with_help(format!("did you mean `{meant}`?"))
            .with_fix(span, meant),
        None => fault
            .with_help("a manifest has one `[defaults]` table, and a `[[puzzle]]` for each puzzle"),
    }
}

fn loose_key(name: &str, place: Place) -> Diagnostic {
    if Key::named(name).is_none() && Key::near(name, Format::Manifest).is_none() {
        return unknown_table(name, place);
    }
    Diagnostic::error(
        Code::UnknownKey,
        place,
        format!("{} belongs to no puzzle", quote(name)),
    )
    .with_help("move it under a `[[puzzle]]`, or under `[defaults]` to apply it to each")
}

fn settings<'t>(
    source: &Arc<Source>,
    fields: impl IntoIterator<Item = Field<'t>>,
    faults: &mut Faults,
) -> Settings {
    let mut settings = Settings::default();
    for (name, toml) in fields {
        let key_place = source.at(name.span());
        let name = name.get_ref();
        let Some(key) = Key::named(name) else {
            faults.push(match nearest(name, ["version"]) {
                Some(_) => unknown_table(name, key_place)
                    .with_help("`version` goes at the top of the file"),
                None => unknown_key(name, key_place, Format::Manifest),
            });
            continue;
        };
        let value = forms::read(key, source, &toml, faults);
        settings.add(
            Setting::new(key, Form::Keyed(key_place), value, source.at(toml.span())).named(name),
            faults,
        );
    }
    settings
}

fn defaults(source: &Arc<Source>, table: DeTable, faults: &mut Faults) -> Settings {
    let (allowed, refused): (Vec<_>, Vec<_>) = table
        .into_iter()
        .partition(|(name, _)| Key::named(name.get_ref()).is_none_or(Key::may_be_a_default));
    faults.extend(refused.iter().map(|(name, _)| {
        let message = format!("{} cannot be a default", quote(name.get_ref()));
        Diagnostic::error(Code::BadDefaults, source.at(name.span()), message)
            .with_help("set it on each puzzle")
    }));
    settings(source, allowed, faults)
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    around: &'a dyn Surroundings,
    own: &'a Defaults,
    folder: Option<Arc<Defaults>>,
    names: FxHashMap<String, Place>,
}

impl Reader<'_> {
    fn puzzle<'t>(
        &mut self,
        position: usize,
        place: Place,
        fields: impl IntoIterator<Item = Field<'t>>,
        repeats: Vec<Diagnostic>,
    ) -> Item {
        let mut draft = Draft::new(place, position.to_string());
        draft.faults.extend(repeats);
        draft.settings = settings(self.source, fields, &mut draft.faults);
        let named_at = draft
            .settings
            .get(Key::Name)
            .or(draft.settings.get(Key::File));
        let named_at = named_at
            .map_or(&draft.place, |setting| &setting.place)
            .clone();
        let mut folder = self.folder.clone();
        draft.is_torn = draft.settings.is_faulty(Key::File);
        if let Some((file, setting)) = draft
            .settings
            .text(Key::File)
            .zip(draft.settings.get(Key::File))
        {
            match self.around.open(file, &setting.place) {
                Ok(board) => {
                    folder = self.around.defaults(board.path()).or(folder);
                    board_file::read_into(&mut draft, &board, [Some(self.own), folder.as_deref()]);
                }
                Err(fault) => {
                    let stem = std::path::Path::new(file).file_stem();
                    draft.title =
                        stem.map_or(draft.title, |stem| stem.to_string_lossy().into_owned());
                    draft.faults.push(*fault);
                    draft.is_torn = true;
                }
            }
        }
        match self.names.entry(draft.name().to_owned()) {
            Entry::Vacant(vacant) => drop(vacant.insert(named_at)),
            Entry::Occupied(first) => draft.faults.push(
                Diagnostic::error(
                    Code::RepeatedName,
                    named_at,
                    format!("two puzzles are named {}", quote(first.key())),
                )
                .with_also(first.get().clone(), "the first is here")
                .with_help("give each puzzle of a file a `name` of its own"),
            ),
        }
        draft.finish([Some(self.own), folder.as_deref()])
    }
}
