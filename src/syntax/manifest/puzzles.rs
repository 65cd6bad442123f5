//! The puzzles of a manifest, each with its defaults and the board file that it names.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::document::{self, Field};
use super::values::items;
use super::{Foreign, Top, draft};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::syntax::board_file;
use crate::syntax::doubt::Home;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Item, Reading};
use crate::syntax::faults::{nearest, quote, suggesting};
use crate::syntax::in_place::stem;
use crate::syntax::key::{Format, Key};
use crate::syntax::surroundings::Surroundings;

/// The puzzles of a manifest, with an invalid item first for any fault that is none of theirs.
pub(in crate::syntax) fn read<'a>(
    source: &'a Arc<Source>,
    foreign: Foreign,
    around: &'a dyn Surroundings,
) -> Reading<'a> {
    let text = document::tidy(source);
    let (root, faults) = document::parse(source, &text);
    if foreign == Foreign::PassOver && faults.is_empty() && !document::mentions_puzzles(&root) {
        return Box::new(std::iter::empty());
    }
    let mut top = match Top::of(source, (root, faults)) {
        Ok(top) => top,
        Err(faults) => return Item::unreadable(faults).alone(),
    };
    // With no `[[puzzle]]`, the keys at the top level are those of the one puzzle.
    let is_a_key = |(name, value): &mut Field| {
        Key::named(name.get_ref()).is_some()
            || !items(value).iter().any(|it| it.get_ref().is_table())
    };
    let is_alone = top.puzzles.is_empty();
    let keys = Vec::from_iter(
        top.loose
            .extract_if(.., |field| is_alone && is_a_key(field)),
    );
    if let Some(first) = keys.first().map(|(name, _)| name.span().start) {
        let line = source.at(first..source.line(source.line_number(first)).end);
        (top.puzzles).push(draft(line, keys, std::mem::take(&mut top.faults)));
    }
    (top.faults).extend(top.loose.iter().map(|field| loose_key(source, field)));
    if top.puzzles.is_empty() {
        let fault = Diagnostic::error(
            Code::NoPuzzle,
            source.at(0..0),
            "this manifest has no puzzle",
        );
        let help =
            "start each puzzle with `[[puzzle]]`; defaults for a folder go in `chesspuz.toml`";
        (top.faults).extend((top.faults.errors() == 0).then(|| fault.with_help(help)));
        top.faults.extend(top.defaults.faults.clone());
    }
    let faults = top.faults.into_sorted(&Home::Defaults);
    let fault = (!faults.is_empty()).then(|| Item::unreadable(faults));
    let layers = [Some(top.defaults.into()), around.defaults(source.path())];
    let mut names = FxHashMap::default();
    let puzzles = (1_usize..)
        .zip(top.puzzles)
        .map(move |(position, mut draft)| {
            (draft.title, draft.layers) = (position.to_string(), layers.clone());
            puzzle(draft, around, &mut names)
        });
    Box::new(fault.into_iter().chain(puzzles))
}

fn loose_key(source: &Arc<Source>, (name, _): &Field) -> Diagnostic {
    let (place, name) = (source.at(name.span()), name.get_ref());
    let error = |message| Diagnostic::error(Code::UnknownKey, place, message);
    let meant = nearest(name, ["puzzle", "defaults", "version"]);
    if Key::named(name)
        .or(Key::near(name, Format::Manifest))
        .is_some()
        && meant.is_none()
    {
        let help = "move it under a `[[puzzle]]`, or under `[defaults]` to apply it to each";
        return error(format!("{} belongs to no puzzle", quote(name))).with_help(help);
    }
    let help = "a manifest has one `[defaults]` table, and a `[[puzzle]]` for each puzzle";
    let fault = error(format!("unknown key {}", quote(name)));
    suggesting(fault.with_help(help), meant)
}

/// `names` has the place at which each name was first given.
fn puzzle(
    mut draft: Draft,
    around: &dyn Surroundings,
    names: &mut FxHashMap<String, Span>,
) -> Item {
    let settings = &draft.settings;
    let naming = settings.get(Key::Name).or(settings.get(Key::File));
    let place = naming.map_or(&draft.place, |it| &it.place).clone();
    draft.is_unreadable = settings.is_faulty(Key::File);
    let file = settings.text(Key::File).zip(settings.get(Key::File));
    match file.map(|(file, setting)| (stem(Path::new(file)), around.open(file, &setting.place))) {
        Some((_, Ok(board))) => {
            draft.layers[1] = around.defaults(board.path()).or(draft.layers[1].take());
            board_file::read_into(&mut draft, &board);
        }
        Some((stem, Err(fault))) => {
            draft.title = stem;
            draft.refuse(*fault);
            draft.settle_legend([]);
        }
        None => draft.settle_legend([]),
    }
    let span = Span::from(place.range());
    let first = *names.entry(draft.name().to_owned()).or_insert(span);
    if first != span {
        let message = format!("two puzzles are named {}", quote(draft.name()));
        let first = place.source.at(first);
        draft.faults.push(
            Diagnostic::error(Code::RepeatedName, place, message)
                .with_also(first, "the first is here")
                .with_help("give each puzzle of a file a `name` of its own"),
        );
    }
    draft.finish()
}
