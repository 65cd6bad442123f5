//! The puzzles in the source of a program, or in its data: each a board and the fields beside it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::levels::{self, Level};
use super::unread::Topic;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::code;
use crate::import::fields::{self, Field, Object};
use crate::import::source::{Node, Tree};
use crate::puzzle::Mark;
use crate::syntax::board::{self, Hints, forms::Form};
use crate::syntax::draft::Draft;
use crate::syntax::entry::Item;
use crate::syntax::excerpt::{Excerpt, Tidier};
use crate::syntax::faults::{Read, quote};
use crate::syntax::key::Key;
use crate::syntax::manifest::folder::Mapping;
use crate::syntax::sentence::Sentence;
use crate::syntax::settings::{self, Setting};
use crate::syntax::surroundings::Defaults;
use crate::syntax::text::first_line;
use crate::syntax::value::{self, Value};

/// Each is held against every board of its object, so their number must be modest.
const MOST_FIELDS: usize = 100;

const NOTHING_IS_RUN: &str = "nothing is run, so a board that the program computes is not seen";

/// The fields that bear on the boards of one object.
type Beside<'t> = Vec<(Role, Field<'t>)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Mapped(Key),
    Unread(Topic),
}

fn mapping(folder: &Option<Arc<Defaults>>) -> &Mapping {
    folder.as_ref().map_or(Mapping::NONE, |it| &it.mapping)
}

/// Whether `[fields]` says which fields are boards.
pub(in crate::syntax) fn has_named_boards(folder: &Option<Arc<Defaults>>) -> bool {
    mapping(folder).name_of(Key::Board).is_some()
}

/// The puzzles of `excerpt`, or else what stands for them. A lone one is called `name` unless a field
/// names it.
pub(in crate::syntax) fn read(
    excerpt: &Excerpt,
    name: &str,
    folder: &Option<Arc<Defaults>>,
) -> Result<Vec<Item>, Item> {
    let draft = |part, name: &str| {
        let mut draft = super::draft(excerpt.place(first_line(part)), name.into(), folder);
        draft.settle_legend([]);
        draft
    };
    let (tree, mapping) = (Tree::of(excerpt.text()), mapping(folder));
    let (objects, hints) = (
        fields::objects(tree.root()),
        draft(excerpt.text(), name).hints(),
    );
    let levels = match has_named_boards(folder) {
        true => levels::named(&objects, mapping),
        false => levels::unnamed(&objects, mapping, &hints),
    };
    match &levels[..] {
        [] => {
            let fault = no_board(excerpt, &objects, mapping, &hints);
            let causes = folder.iter().flat_map(|folder| folder.faults.first());
            return Err(Item::unreadable(
                [&fault].into_iter().chain(causes).cloned().collect(),
            ));
        }
        [first, second] if !has_named_boards(folder) => {
            let mut draft = draft(first.board.text(), name);
            draft.refuse(levels::several(excerpt, [first, second]));
            return Ok(vec![draft.finish()]);
        }
        _ if let Some(excess) = levels.get(super::MAX_PUZZLES) => {
            return Ok(vec![super::too_many(excerpt.place(excess.board.text()))]);
        }
        _ => {}
    }
    let beside = beside(&objects, &levels, mapping);
    let are_distinct =
        FxHashSet::from_iter(levels.iter().map(|level| level.name)).len() == levels.len();
    let puzzles = (1..).zip(&levels).map(|(number, level): (usize, _)| {
        let draft = match level.name {
            _ if levels.len() == 1 => draft(level.board.text(), name),
            Some(name) if are_distinct => draft(level.board.text(), name),
            _ => draft(level.board.text(), &number.to_string()),
        };
        puzzle(excerpt, draft, level, &beside[level.object])
    });
    Ok(puzzles.collect())
}

/// The stars decide what a puzzle is, and a site may state them for a whole pack, or among a level's
/// `rules`. So an object that has none takes those of an object in it that has no board, or around it.
fn beside<'t>(objects: &[Object<'t>], levels: &[Level], mapping: &Mapping) -> Vec<Beside<'t>> {
    let board = levels.first().and_then(|level| level.name);
    let own = |(index, object): (usize, &Object<'t>)| -> Beside<'t> {
        let role = |&field: &Field<'t>| match mapping.key_of(field.name) {
            Some(Key::Board) => None,
            Some(key) => Some((Role::Mapped(key), field)),
            None if Some(field.name) == board => None,
            None => Some((Role::Unread(Topic::of(&field, mapping, index > 0)?), field)),
        };
        let fields = object.fields.iter().filter_map(role);
        fields.take(MOST_FIELDS).collect()
    };
    let mut all = Vec::from_iter(objects.iter().enumerate().map(own));
    let mut has_a_board = vec![false; objects.len()];
    (levels.iter()).for_each(|level| has_a_board[level.object] = true);
    let pairs = objects.iter().enumerate();
    let pairs = pairs.filter_map(|(inner, object)| Some((inner, object.outer?)));
    let stars = |beside: &Beside<'t>| Vec::from_iter(beside.iter().copied().filter(gives_stars));
    let has_its_own = Vec::from_iter(all.iter().map(|beside| beside.iter().any(gives_stars)));
    for (inner, outer) in pairs.clone().rev() {
        has_a_board[outer] |= has_a_board[inner];
        if has_a_board[inner] || has_its_own[outer] {
            continue;
        }
        // Two that differ are enough for an error.
        for (role, field) in stars(&all[inner]) {
            let is_another = |(_, other): &(Role, Field)| other.start.text() != field.start.text();
            let taken = stars(&all[outer]);
            if taken.len() < 2 && taken.iter().all(is_another) {
                all[outer].push((role, field));
            }
        }
    }
    for (inner, outer) in pairs {
        if !all[inner].iter().any(gives_stars) {
            let lent = stars(&all[outer]);
            all[inner].extend(lent);
        }
    }
    all
}

fn gives_stars((role, field): &(Role, Field)) -> bool {
    matches!(role, Role::Mapped(Key::Stars) | Role::Unread(Topic::Stars))
        && field.value.and_then(fields::number).is_some()
}

fn puzzle(excerpt: &Excerpt, mut draft: Draft, level: &Level, beside: &Beside) -> Item {
    add_board(&excerpt.with_legend(&draft.legend), &mut draft, level);
    for &(role, field) in beside {
        let Role::Mapped(key) = role else { continue };
        let value = value(excerpt, &mut draft, key, field);
        if let Some(value) = draft.faults.ok(value).flatten() {
            let [name, place] = [field.name, field.start.text()].map(|part| excerpt.place(part));
            draft.add(Setting::new(key, settings::Form::Keyed(name), value, place));
        }
    }
    let mut item = draft.finish();
    for (role, field) in beside {
        if let (Role::Unread(topic), Some(entry)) = (role, item.entry_mut()) {
            entry.warnings.extend(topic.doubt(excerpt, field, entry));
        }
    }
    item
}

fn add_board(excerpt: &Excerpt, draft: &mut Draft, level: &Level) {
    let hints = &draft.hints();
    let picture = if level.board.is_list() {
        Form::of_list(level.board, hints).read(excerpt, &mut draft.faults)
    } else if let Some(string) = level.board.string() {
        let excerpt = &unescaped(excerpt, string).with_legend(&draft.legend);
        if code::is_meant(excerpt.text().trim_ascii()) {
            return draft.add_code(excerpt, excerpt.text().trim_ascii());
        }
        board::read(excerpt, excerpt.text(), hints, &mut draft.faults)
    } else {
        let name = level.name.unwrap_or_default();
        let message = format!("{} is no list of rows, drawing or code", quote(name));
        let help = "write the board out in full, and check its brackets and quotes; if this is no board, add its name to `ignore` under `[fields]`";
        let fault = Diagnostic::error(Code::NoBoard, draft.place.clone(), message);
        return draft.refuse(fault.with_help(help).with_note(NOTHING_IS_RUN));
    };
    draft.add_picture(picture);
}

fn unescaped(excerpt: &Excerpt, string: &str) -> Excerpt {
    let place = excerpt.place(string);
    Excerpt::of_string(&place.source, place.range(), true)
}

/// What `field` gives for `key`, unless it holds nothing.
fn value(excerpt: &Excerpt, draft: &mut Draft, key: Key, field: Field) -> Read<Option<Value>> {
    let misfit = |help: &str| {
        let key = if key == Key::Rule {
            "given"
        } else {
            key.name()
        };
        let message = format!("{} holds no value for `{key}`", quote(field.name));
        excerpt.refuse(Code::BadValue, field.start.text(), message, help)
    };
    let is_nothing = |node: Node| !node.is_literal() && !node.is_list() && fields::is_nothing(node);
    let node = match field.value {
        Some(node) if is_nothing(node) => return Ok(None),
        Some(node) if key != Key::Name || node.string() != Some("") => node,
        _ if key == Key::Name => return Ok(None),
        _ => return misfit("nothing is run, so write the value out"),
    };
    if key != Key::Rule && (key != Key::Solution || !node.is_group()) {
        let text = &unescaped(excerpt, node.scalar().unwrap_or(node.text()));
        return Ok(Some(value::read(key, text, text.text(), &mut draft.faults)));
    }
    let Some(marks) = draft.board().map(|board| board.marks.clone()) else {
        return Ok(None);
    };
    let Some(cells) = (match key {
        Key::Rule => fields::squares(node, marks.size()),
        _ => fields::answer(node, marks.size()),
    }) else {
        return misfit(
            "write a list of `[row, column]` or of `{row, col}`, or a grid of zeros and ones",
        );
    };
    // A solution is spelt out as the key would have it, in capitals since `ba1` may be a bishop.
    let (mut solution, whole) = (Tidier::default(), excerpt.place(node.text()));
    solution.insert("[", whole.range().start);
    for (square, written) in cells {
        let Some(square) = square else {
            let message = format!("{} is off the {} board", quote(written), marks.size());
            let help = "rows and columns count from 0, at the top left";
            return excerpt.refuse(Code::OffBoard, written, message, help);
        };
        let place = excerpt.place(written);
        match marks[square] {
            Mark::Man(_) => {}
            _ if key == Key::Rule => draft.givens.push(Sentence::given(square, place)),
            _ => solution.insert(&format!("{square} ").to_uppercase(), place.range().start),
        }
    }
    let solution = solution.finish(&whole.source, whole.range().end);
    Ok((key == Key::Solution).then_some(Value::Solution(solution)))
}

/// The error for a text with no board, and the line of `[fields]` that may mend it.
fn no_board(excerpt: &Excerpt, objects: &[Object], mapping: &Mapping, hints: &Hints) -> Diagnostic {
    let message = match mapping.name_of(Key::Board) {
        Some(name) => format!("no field {} holds a board here", quote(name)),
        None => "there is no list of rows here".into(),
    };
    let mut all = objects.iter().flat_map(|object| &object.fields);
    let is_a_code = |node: Node| node.string().is_some_and(code::is_meant);
    let has_codes = |value: Node| value.all().take(2).any(is_a_code);
    let coded = all.find(|field| field.value.is_some_and(has_codes));
    let listed = || levels::unnamed(objects, Mapping::NONE, hints).first()?.name;
    let help = match coded.map(|field| field.name).or_else(listed) {
        Some(name) => format!("if {} is the board, write {} under `[fields]` in `chesspuz.toml`", quote(name), quote(&format!("board = \"{name}\""))),
        None => "write the board out in full, as in `[[\"A\", \"B\"], [\"A\", \"B\"]]`, and check its brackets and quotes".into(),
    };
    let help = format!("{help}; if this is no puzzle, name it in `exclude` in `chesspuz.toml`");
    let fault = excerpt.error(Code::NoBoard, first_line(excerpt.text()), message);
    fault.with_help(help).with_note(NOTHING_IS_RUN)
}
