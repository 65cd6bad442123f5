//! The puzzles in the source of a program, or in its data: each a board and the fields beside it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::levels::{self, Level};
use super::mapping::Mapping;
use super::unread::{self, Topic};
use crate::chess::Square;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::import::escapes::{signs, unescape};
use crate::import::fields::{self, Field, Object};
use crate::import::source::{Node, Tree};
use crate::import::{code, forms::Form};
use crate::puzzle::Mark;
use crate::syntax::board;
use crate::syntax::draft::Draft;
use crate::syntax::entry::Item;
use crate::syntax::excerpt::{Excerpt, Tidier};
use crate::syntax::faults::{Read, quote};
use crate::syntax::key::Key;
use crate::syntax::placement::Placement;
use crate::syntax::sentence::Sentence;
use crate::syntax::settings::{self, Setting};
use crate::syntax::surroundings::Layers;
use crate::syntax::text::first_line;
use crate::syntax::value::{self, Value};

/// Each is held against every board of its object, so their number must be modest.
const MOST_FIELDS: usize = 100;

struct Reader<'a> {
    excerpt: &'a Excerpt,
    layers: Layers<'a>,
    /// For each object.
    beside: Vec<Beside<'a>>,
}

/// The fields that bear on the boards of one object.
type Beside<'t> = Vec<(Role, Field<'t>)>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Mapped(Key),
    Unread(Topic),
}

fn mapping<'d>([near, _]: Layers<'d>) -> &'d Mapping {
    near.map_or(Mapping::NONE, |defaults| &defaults.mapping)
}

/// Whether `[fields]` says which fields are boards.
pub(in crate::syntax) fn has_named_boards(layers: Layers) -> bool {
    mapping(layers).name_of(Key::Board).is_some()
}

/// The puzzles of `excerpt`. If there is just one, it is called `name` unless a field names it.
pub(in crate::syntax) fn read(excerpt: &Excerpt, name: &str, layers: Layers) -> Vec<Item> {
    let (tree, mapping) = (Tree::of(excerpt.text()), mapping(layers));
    let objects = fields::objects(tree.root());
    let mut levels = levels::named(&objects, mapping);
    if !has_named_boards(layers) {
        let hints = draft(excerpt.place(excerpt.text()), name.into(), layers).hints(layers);
        let lists = levels::unnamed(&objects, mapping, &hints).into_iter();
        levels = Vec::from_iter(lists.take(2).map(|list| Level::around(list, &objects)));
        if let [first, second] = &levels[..] {
            let place = excerpt.place(first_line(first.board.text()));
            let mut draft = draft(place, name.into(), layers);
            draft.refuse(levels::several(excerpt, [first, second]));
            return vec![draft.finish(layers)];
        }
    }
    if let Some(excess) = levels.get(super::MAX_PUZZLES) {
        return vec![super::too_many(excerpt.place(excess.board.text()))];
    }
    let reader = Reader {
        excerpt,
        layers,
        beside: beside(&objects, &levels, mapping),
    };
    let are_distinct =
        FxHashSet::from_iter(levels.iter().map(|level| level.name)).len() == levels.len();
    let puzzle = |(number, level): (usize, &Level)| match level.name {
        _ if levels.len() == 1 => reader.puzzle(level, name.into()),
        Some(name) if are_distinct => reader.puzzle(level, name.into()),
        _ => reader.puzzle(level, number.to_string()),
    };
    (1..).zip(&levels).map(puzzle).collect()
}

fn draft(place: Place, name: String, layers: Layers) -> Draft {
    let mut draft = super::draft(place, name);
    draft.settle_legend(layers, []);
    draft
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

impl Reader<'_> {
    fn puzzle(&self, level: &Level, name: String) -> Item {
        let (excerpt, beside) = (self.excerpt, &self.beside[level.object]);
        let mut draft = draft(
            excerpt.place(first_line(level.board.text())),
            name,
            self.layers,
        );
        self.add_board(&mut draft, level);
        for &(role, field) in beside {
            let Role::Mapped(key) = role else { continue };
            let value = self.value(&mut draft, key, field);
            let Some(value) = draft.faults.ok(value).flatten() else {
                continue;
            };
            let form = settings::Form::Keyed(excerpt.place(field.name));
            draft.add(Setting::new(
                key,
                form,
                value,
                excerpt.place(field.start.text()),
            ));
        }
        let item = draft.finish(self.layers);
        let Some(entry) = item.opened() else {
            return item;
        };
        let doubts = Vec::from_iter(beside.iter().filter_map(|(role, field)| match role {
            Role::Unread(topic) => topic.doubt(excerpt, field, &entry),
            Role::Mapped(_) => None,
        }));
        drop(item);
        let mut entry = Arc::unwrap_or_clone(entry);
        entry.warnings.extend(doubts);
        entry.into()
    }

    fn add_board(&self, draft: &mut Draft, level: &Level) {
        let (hints, excerpt) = (
            &draft.hints(self.layers),
            &self.excerpt.with_legend(&draft.legend),
        );
        let picture = if level.board.is_list() {
            board::read_form(
                excerpt,
                Form::of_list(level.board, hints),
                hints,
                &mut draft.faults,
            )
        } else if let Some(string) = level.board.string() {
            let excerpt = &self.unescaped(string).with_legend(&draft.legend);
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

    /// The text that a `string` stands for, which leads back through its escapes.
    fn unescaped(&self, string: &str) -> Excerpt {
        let (mut tidier, place) = (Tidier::default(), self.excerpt.place(string));
        for sign in signs(string) {
            let start = self.excerpt.span(sign).range().start;
            match unescape(sign) {
                text if text == sign => (sign.char_indices())
                    .for_each(|(index, character)| tidier.push(character, start + index)),
                text => text
                    .chars()
                    .for_each(|character| tidier.push(character, start)),
            }
        }
        tidier.finish(&place.source, place.range().end)
    }

    /// What `field` gives for `key`, unless it holds nothing.
    fn value(&self, draft: &mut Draft, key: Key, field: Field) -> Read<Option<Value>> {
        let misfit = |help: &str| {
            let message = format!(
                "{} holds no value for `{}`",
                quote(field.name),
                if key == Key::Rule {
                    "given"
                } else {
                    key.name()
                }
            );
            let fault = self
                .excerpt
                .error(Code::BadValue, field.start.text(), message);
            Box::new(fault.with_help(help))
        };
        let node = match field.value {
            Some(node) if key == Key::Name && node.string() == Some("") => return Ok(None),
            Some(node) if !node.is_literal() && fields::is_nothing(node) && !node.is_list() => {
                return Ok(None);
            }
            Some(node) => node,
            None if key == Key::Name => return Ok(None),
            None => return Err(misfit("nothing is run, so write the value out")),
        };
        if key == Key::Rule || (key == Key::Solution && node.is_group()) {
            let help =
                "write a list of `[row, column]` or of `{row, col}`, or a grid of zeros and ones";
            let squares = self
                .squares(draft, node, key)
                .ok_or_else(|| misfit(help))??;
            if key == Key::Rule {
                let given =
                    |(square, written)| Sentence::given(square, self.excerpt.place(written));
                draft.givens.extend(squares.into_iter().map(given));
                return Ok(None);
            }
            let mut placement = Placement::new(self.excerpt.place(node.text()));
            for (square, written) in squares {
                placement.push_square(self.excerpt.span(written), square);
            }
            return Ok(Some(Value::Solution(placement.into())));
        }
        let excerpt = &self.unescaped(node.scalar().unwrap_or(node.text()));
        Ok(Some(value::read(
            key,
            excerpt,
            excerpt.text(),
            &mut draft.faults,
        )))
    }

    /// Those of `list` with no drawn man, each as it is written. None if it is no list of squares.
    fn squares<'t>(
        &self,
        draft: &Draft,
        list: Node<'t>,
        key: Key,
    ) -> Option<Read<Vec<(Square, &'t str)>>> {
        let Some(marks) = draft.boards().next().map(|board| &board.marks) else {
            return Some(Ok(Vec::new()));
        };
        let size = marks.size();
        let cells = fields::squares(list, [size.height(), size.width()])
            .or_else(|| fields::columns(list, size.height()).filter(|_| key == Key::Solution))?;
        let mut squares = Vec::new();
        for (cell, written) in cells {
            let Some(square) = unread::square(cell, size) else {
                let message = format!("{} is off the {size} board", quote(written));
                let fault = self.excerpt.error(Code::OffBoard, written, message);
                return Some(Err(fault
                    .with_help("rows and columns count from 0, at the top left")
                    .into()));
            };
            if !matches!(marks[square], Mark::Man(_)) {
                squares.push((square, written));
            }
        }
        Some(Ok(squares))
    }
}

const NOTHING_IS_RUN: &str = "nothing is run, so a board that the program computes is not seen";

/// What stands for the puzzle of `excerpt`, at `place`, where [`read`] finds none.
pub(in crate::syntax) fn without_a_board(excerpt: &Excerpt, place: Place, layers: Layers) -> Item {
    let (tree, hints) = (
        Tree::of(excerpt.text()),
        draft(place.clone(), String::new(), layers).hints(layers),
    );
    let objects = fields::objects(tree.root());
    let message = match mapping(layers).name_of(Key::Board) {
        Some(name) => format!("no field {} holds a board here", quote(name)),
        None => "there is no list of rows here".into(),
    };
    let list = levels::unnamed(&objects, Mapping::NONE, &hints)
        .first()
        .copied();
    let mut all = objects.iter().flat_map(|object| &object.fields);
    let is_a_code = |node: Node| node.string().is_some_and(code::is_meant);
    let has_codes =
        |value: Node| is_a_code(value) || value.children().next().is_some_and(is_a_code);
    let coded = all.find(|field| field.value.is_some_and(has_codes));
    let listed = || Level::around(list?, &objects).name;
    let help = match coded.map(|field| field.name).or_else(listed) {
        Some(name) => format!("if {} is the board, write {} under `[fields]` in `chesspuz.toml`", quote(name), quote(&format!("board = \"{name}\""))),
        None => "write the board out in full, as in `[[\"A\", \"B\"], [\"A\", \"B\"]]`, and check its brackets and quotes".into(),
    };
    let help = format!("{help}; if this is no puzzle, name it in `exclude` in `chesspuz.toml`");
    let fault = Diagnostic::error(Code::NoBoard, place, message).with_help(help);
    let faults = layers
        .into_iter()
        .flatten()
        .flat_map(|layer| layer.faults.first());
    Item::unreadable(
        [fault.with_note(NOTHING_IS_RUN)]
            .into_iter()
            .chain(faults.cloned())
            .collect(),
    )
}
