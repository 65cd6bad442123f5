//! The puzzles of a manifest, each with its defaults and the board file that it names.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toml::Spanned;
use toml::de::DeValue;

use super::document::Field;
use super::tables;
use super::top::Top;
use crate::diagnostic::{Code, Diagnostic, Place, Source, Span};
use crate::syntax::board_file;
use crate::syntax::draft::Draft;
use crate::syntax::entry::Item;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::key::Key;
use crate::syntax::settings::Settings;
use crate::syntax::surroundings::{Defaults, Surroundings};

/// The keys of one puzzle, before its defaults and its board file are added.
pub(super) struct Table {
    place: Place,
    settings: Settings,
    faults: Faults,
}

impl Table {
    fn new<'t>(
        place: Place,
        fields: impl IntoIterator<Item = Field<'t>>,
        repeats: Vec<Diagnostic>,
    ) -> Self {
        let mut faults = Faults::default();
        faults.extend(repeats);
        Self {
            settings: tables::settings(&place.source, fields, &mut faults),
            place,
            faults,
        }
    }

    /// Each of the `repeated` keys goes to the last table that starts before it, or else to `faults`.
    fn each(
        source: &Arc<Source>,
        tables: Vec<Spanned<DeValue>>,
        mut repeated: Vec<Diagnostic>,
        faults: &mut Faults,
    ) -> Vec<Self> {
        let read = |table: Spanned<DeValue>| {
            let span = table.span();
            let before = repeated.partition_point(|fault| fault.place.range().start < span.start);
            let DeValue::Table(fields) = table.into_inner() else {
                return None;
            };
            Some(Self::new(
                source.at(span),
                fields,
                repeated.split_off(before),
            ))
        };
        let mut tables: Vec<_> = tables.into_iter().rev().filter_map(read).collect();
        tables.reverse();
        faults.extend(repeated);
        tables
    }
}

fn is_unknown_table((key, value): &Field) -> bool {
    let is_table = |value: &Spanned<DeValue>| value.get_ref().is_table();
    let items = value.get_ref().as_array();
    Key::named(key.get_ref()).is_none()
        && (is_table(value) || items.is_some_and(|items| items.iter().any(is_table)))
}

pub(super) struct Reader<'a> {
    around: &'a dyn Surroundings,
    own: Defaults,
    folder: Option<Arc<Defaults>>,
    /// Where each name was first given.
    names: FxHashMap<String, Span>,
}

impl<'a> Reader<'a> {
    /// With the puzzles of `top`. `faults` gets those that are no one puzzle's.
    pub(super) fn new(
        source: &Arc<Source>,
        top: Top,
        around: &'a dyn Surroundings,
        faults: &mut Faults,
    ) -> (Self, Vec<Table>) {
        let mut own = Faults::default();
        own.extend(top.repeated_defaults);
        let reader = Self {
            around,
            own: Defaults {
                settings: tables::defaults(source, top.defaults, &mut own),
                faults: own.into_sorted(),
                ..Defaults::default()
            },
            folder: around.defaults(source.path()),
            names: FxHashMap::default(),
        };
        let has_puzzles = !top.puzzles.is_empty() || faults.errors() > 0;
        let (misnamed, loose): (Vec<_>, Vec<_>) = top.loose.into_iter().partition(is_unknown_table);
        for (key, _) in &misnamed {
            faults.push(tables::unknown_table(key.get_ref(), source.at(key.span())));
        }
        if has_puzzles {
            for (key, _) in &loose {
                faults.push(tables::loose_key(key.get_ref(), source.at(key.span())));
            }
            return (
                reader,
                Table::each(source, top.puzzles, top.repeated, faults),
            );
        }
        if let Some(first) = loose.first().map(|(key, _)| key.span()) {
            let line = source.line(source.line_number(first.start));
            let place = source.at(first.start..line.end);
            return (reader, vec![Table::new(place, loose, top.repeated)]);
        }
        faults.extend(reader.own.faults.iter().cloned().chain(top.repeated));
        if misnamed.is_empty() {
            let message = "this manifest has no puzzle";
            faults.push(Diagnostic::error(Code::NoPuzzle, source.at(0..0), message).with_help(
                "start each puzzle with `[[puzzle]]`; defaults for a folder go in `chesspuz.toml`",
            ));
        }
        (reader, Vec::new())
    }

    /// `position` counts from 1, and names a puzzle that has no other name.
    pub(super) fn puzzle(&mut self, position: usize, table: Table) -> Item {
        let mut draft = Draft {
            settings: table.settings,
            faults: table.faults,
            ..Draft::new(table.place, position.to_string())
        };
        let named_at = draft
            .settings
            .get(Key::Name)
            .or(draft.settings.get(Key::File));
        let named_at = named_at
            .map_or(&draft.place, |setting| &setting.place)
            .clone();
        let mut folder = self.folder.clone();
        draft.is_unreadable = draft.settings.is_faulty(Key::File);
        if let Some((file, setting)) = draft
            .settings
            .text(Key::File)
            .zip(draft.settings.get(Key::File))
        {
            match self.around.open(file, &setting.place) {
                Ok(board) => {
                    folder = self.around.defaults(board.path()).or(folder);
                    board_file::read_into(&mut draft, &board, [Some(&self.own), folder.as_deref()]);
                }
                Err(fault) => {
                    let stem = Path::new(file).file_stem();
                    draft.title =
                        stem.map_or(draft.title, |stem| stem.to_string_lossy().into_owned());
                    draft.faults.push(*fault);
                    draft.is_unreadable = true;
                    draft.settle_legend([Some(&self.own), folder.as_deref()], []);
                }
            }
        } else {
            draft.settle_legend([Some(&self.own), folder.as_deref()], []);
        }
        let span = Span::from(named_at.range());
        let first = *self.names.entry(draft.name().to_owned()).or_insert(span);
        if first != span {
            let message = format!("two puzzles are named {}", quote(draft.name()));
            let first = named_at.source.at(first);
            draft.faults.push(
                Diagnostic::error(Code::RepeatedName, named_at, message)
                    .with_also(first, "the first is here")
                    .with_help("give each puzzle of a file a `name` of its own"),
            );
        }
        draft.finish([Some(&self.own), folder.as_deref()])
    }
}
