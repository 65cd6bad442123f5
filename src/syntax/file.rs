//! Choosing the reader of a file: by its extension, or failing that by its text.

use std::path::Path;
use std::sync::Arc;

use super::assemble::sketch::Sketch;
use super::board_file;
use super::draft::Draft;
use super::entry::{Item, Reading};
use super::excerpt::Excerpt;
use super::in_place::{collection, has_extension, json, program, stem};
use super::key::{Format, Key};
use super::manifest::{self, Foreign};
use super::surroundings::{Defaults, Surroundings};
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::import::{self, code::SAVED_FILE};
use crate::puzzle::Mark;

impl Format {
    /// The format that the extension of `path` names, in any letter case.
    pub(crate) fn named_by(path: &Path) -> Option<Self> {
        let board = has_extension(path, &["board"]).then_some(Self::BoardFile);
        board.or(has_extension(path, &["toml"]).then_some(Self::Manifest))
    }

    /// By the extension, or failing that by the text.
    pub(crate) fn of(source: &Arc<Source>) -> Self {
        Self::named_by(source.path()).unwrap_or_else(|| {
            if manifest::is_toml(source) {
                Self::Manifest
            } else {
                Self::BoardFile
            }
        })
    }
}

/// The puzzles of a file of any format.
pub(crate) fn read<'a>(
    source: &'a Arc<Source>,
    foreign: Foreign,
    around: &'a dyn Surroundings,
) -> Reading<'a> {
    let path = source.path();
    let named = Format::named_by(path);
    if named == Some(Format::Manifest) {
        return manifest::read(source, foreign, around);
    }
    // Its numbers might pass for a board.
    if source.text().starts_with(SAVED_FILE) {
        let message = "this is a `pzprv3` file, which puzz.link saves and chesspuz does not read";
        let help = "load it in puzz.link, export its URL, and keep that address instead";
        let fault = Diagnostic::error(Code::BadStarBattle, source.at(0..SAVED_FILE.len()), message);
        return Item::unreadable(vec![fault.with_help(help)]).alone();
    }
    let defaults = around.defaults(path);
    if has_extension(path, &["json", "jsonl", "ndjson"]) || import::json::is_meant(source.text()) {
        return json::read(source, defaults);
    }
    if let Some(items) = collection::read(source, defaults.clone()) {
        return items;
    }
    if named.is_some() || board_file::is_sheet(path) {
        return board_file_draft(source, defaults).finish().alone();
    }
    // Any other is a manifest or a board file if it reads as one, or if it states something of its puzzle,
    // which would go unchecked otherwise. Else it is the source of a program.
    let is_plain_text = path.extension().is_none() || has_extension(path, &["txt", "md"]);
    let (format, is_mapped) = (Format::of(source), program::has_named_boards(&defaults));
    let has_keys = format == Format::Manifest || source.text().lines().any(starts_with_a_key);
    let in_a_program = program::read(&Excerpt::whole(source), &stem(path), &defaults);
    let is_in_code =
        (in_a_program.as_ref()).is_ok_and(|items| is_mapped || follows_code(items[0].place()));
    let items: Vec<_> = match format {
        _ if is_in_code && !is_plain_text && (!has_keys || is_mapped) => Vec::new(),
        Format::Manifest if manifest::states_a_puzzle(source) => {
            return manifest::read(source, foreign, around);
        }
        Format::Manifest => manifest::read(source, foreign, around).collect(),
        Format::BoardFile => match board_file_draft(source, defaults) {
            draft if states_a_puzzle(&draft) => return draft.finish().alone(),
            draft => vec![draft.finish()],
        },
    };
    let is_read = !items.is_empty() && items.iter().all(|item| item.opened().is_some());
    match in_a_program {
        _ if is_read || (is_plain_text && !is_in_code) => Box::new(items.into_iter()),
        Ok(levels) => Box::new(levels.into_iter()),
        Err(_) if looks_like_a_puzzle(source, around) => Box::new(items.into_iter()),
        Err(fault) => fault.alone(),
    }
}

fn starts_with_a_key(line: &str) -> bool {
    line.split_once(':')
        .is_some_and(|(name, _)| Key::named(&name.trim_end().to_lowercase()).is_some())
}

/// In a board file, a list of rows starts its line.
fn follows_code(list: &Place) -> bool {
    let (source, start) = (&list.source, list.range().start);
    source.line(source.line_number(start)).start + source.indentation(start).len() < start
}

/// What `source` draws and sets as a board file, if its board can be read.
pub(crate) fn sketch(source: &Arc<Source>, around: &dyn Surroundings) -> Option<Sketch> {
    board_file_draft(source, around.defaults(source.path())).sketch()
}

fn board_file_draft(source: &Arc<Source>, defaults: Option<Arc<Defaults>>) -> Draft {
    let mut draft = Draft::new(source.whole(), String::new(), defaults);
    draft.is_in_place = board_file::is_sheet(source.path());
    draft.place = board_file::read_into(&mut draft, source);
    draft
}

/// The fields of a program's objects may look like keys too, but they are indented.
fn states_a_puzzle(draft: &Draft) -> bool {
    draft.settings.iter().any(|setting| {
        let place = setting.key_place();
        setting.key.changes_the_verdict()
            && !draft.settings.is_faulty(setting.key)
            && place.source.indentation(place.range().start).is_empty()
    })
}

/// Whether `source` is meant as a board file or a collection, even if it has a slip in it.
pub(crate) fn looks_like_a_puzzle(source: &Arc<Source>, around: &dyn Surroundings) -> bool {
    let draft = board_file_draft(source, around.defaults(source.path()));
    let has = |key| draft.settings.has(key) && !draft.settings.is_faulty(key);
    let has_board = draft.boards().any(|board| board.marks.size().area() > 1);
    let has_men = draft.boards().any(|board| board.marks.size().height() > 1)
        && draft.draws(|mark| matches!(mark, Mark::Man(_) | Mark::Region(_)));
    has_men
        || has(Key::Queens)
        || (has(Key::Pieces) && (has_board || has(Key::Size)))
        || collection::is_collection(&Excerpt::whole(source))
}

impl Key {
    /// Whether a file that sets it is surely about a puzzle. A program may well have a `size` or a `name`.
    pub(super) fn changes_the_verdict(self) -> bool {
        !self.takes_free_text() && !matches!(self, Self::Size | Self::Board)
    }
}
