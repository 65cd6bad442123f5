//! Finding the boards of a program's source or data: by `[fields]`, or else as its one list of rows.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Diagnostic};
use crate::import::code;
use crate::import::fields::{self, Field, Object};
use crate::import::source::Node;
use crate::syntax::board::{Hints, forms::Form};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
use crate::syntax::key::Key;
use crate::syntax::manifest::folder::Mapping;
use crate::syntax::text::first_line;

/// Where one puzzle stands.
pub(super) struct Level<'t> {
    /// The index of the object whose fields are beside it.
    pub(super) object: usize,
    /// The field that holds the board, if one does.
    pub(super) name: Option<&'t str>,
    /// The board, or the start of what stands in its place.
    pub(super) board: Node<'t>,
}

/// Each field that `[fields]` names as a board, in written order.
pub(super) fn named<'t>(objects: &[Object<'t>], mapping: &Mapping) -> Vec<Level<'t>> {
    let is_a_board = |name: &str| mapping.key_of(name) == Some(Key::Board);
    let lists = (objects[0].node.all()).filter(|node| node.text().starts_with('['));
    let items = FxHashSet::from_iter(
        lists
            .flat_map(Node::children)
            .map(|item| item.text().as_ptr()),
    );
    let mut levels = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        // A type or a function has fields too, but no number or string among them, and is in no list.
        let is_literal = |field: &Field| field.value.is_some_and(Node::is_literal);
        let is_data = index > 0
            && (object.fields.iter().any(is_literal)
                || items.contains(&object.node.text().as_ptr()));
        for field in object.fields.iter().filter(|field| is_a_board(field.name)) {
            let is_a_reference = |item: Node| item.word().is_some_and(is_a_board);
            let boards = match field.value {
                Some(value) if is_a_pack(value) => value.children().collect(),
                // These hold or name the boards, which are found in their own right.
                Some(value) if holds_fields(value) || value.children().any(is_a_reference) => {
                    vec![]
                }
                Some(value) if value.is_empty_group() && !is_data => vec![],
                Some(value) if value.is_group() || value.string().is_some() => vec![value],
                _ if is_data || field.start.text().starts_with('[') => vec![field.start],
                _ => vec![],
            };
            levels.extend(boards.into_iter().map(|board| Level {
                object: index,
                name: Some(field.name),
                board,
            }));
        }
    }
    levels.sort_by_key(|level| level.board.text().as_ptr());
    levels
}

/// Whether it is a list of boards or of codes.
fn is_a_pack(list: Node) -> bool {
    let is_a_board = |item: Node| item.is_nested() || item.string().is_some_and(code::is_meant);
    list.children().next().is_some_and(is_a_board)
}

fn holds_fields(value: Node) -> bool {
    let has_fields = |node: Node| !fields::fields(node).is_empty();
    let is_an_object = |node: Node| !node.text().starts_with('[') && has_fields(node);
    !value.is_list() && (has_fields(value) || value.children().any(is_an_object))
}

/// Up to two lists that may be the board of a file that has but one. Beside a list that has the marks of
/// a board, a smaller one that lacks them holds colours, squares or the like.
pub(super) fn unnamed<'t>(
    objects: &[Object<'t>],
    mapping: &Mapping,
    hints: &Hints,
) -> Vec<Level<'t>> {
    let is_spoken_for =
        |field: &&Field| mapping.ignores(field.name) || mapping.key_of(field.name).is_some();
    let all = objects.iter().flat_map(|object| &object.fields);
    let taken = all.filter(is_spoken_for).filter_map(|field| field.value);
    let taken = FxHashSet::from_iter(taken.map(|value| value.text().as_ptr()));
    let is_taken = |node: Node| taken.contains(&node.text().as_ptr());
    let found = (objects[0].node).outermost(|node| node.is_list() || is_taken(node));
    let lists = found.filter(|&node| !is_taken(node)).filter_map(|node| {
        let form = Some(Form::of_list(node, hints)).filter(|form| form.fits)?;
        Some((node, form.has_marks, form.squares()))
    });
    let mut lists = Vec::from_iter(lists);
    let marked = lists.iter().filter(|(_, has_marks, _)| *has_marks);
    let largest = marked.map(|&(_, _, squares)| squares).max().unwrap_or(0);
    lists.retain(|&(_, has_marks, squares)| has_marks || squares >= largest);
    let level = |(board, ..): (Node<'t>, _, _)| {
        let holds_it = |field: &&Field| field.value.is_some_and(|value| value.contains(board));
        let holder =
            |(index, it): (_, &Object<'t>)| Some((index, it.fields.iter().find(holds_it)?.name));
        let (object, name) = objects.iter().enumerate().rev().find_map(holder).unzip();
        let innermost = || objects.iter().rposition(|it| it.node.contains(board));
        let object = object.or_else(innermost).unwrap_or(0);
        Level {
            object,
            name,
            board,
        }
    };
    lists.into_iter().take(2).map(level).collect()
}

/// The error for a file with two `lists` or more, and the line of `[fields]` that would mend it.
pub(super) fn several(excerpt: &Excerpt, lists: [&Level; 2]) -> Diagnostic {
    let help = match lists.map(|list| list.name) {
        [Some(first), Some(second)] => {
            let stem = |name| str::trim_end_matches(name, |sign: char| sign.is_ascii_digit());
            let line = |name: &str| quote(&format!("board = \"{name}\""));
            let lines = match (first == second, stem(first) == stem(second)) {
                (true, _) => line(first),
                (_, true) => line(&format!("{}*", stem(first))),
                _ => format!("{} or {}", line(first), line(second)),
            };
            format!("say which fields are boards: add {lines} under `[fields]` in `chesspuz.toml`")
        }
        _ => "give the boards a name, and add it as `board` under `[fields]` in `chesspuz.toml`"
            .into(),
    };
    let [first, second] = lists.map(|list| excerpt.place(first_line(list.board.text())));
    let message = "this file has several lists of rows, and another starts here";
    Diagnostic::error(Code::SecondBoard, second, message)
        .with_also(first, "one starts here")
        .with_help(help)
}
