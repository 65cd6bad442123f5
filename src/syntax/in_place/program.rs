//! The source of a program, or its data, in which one list of rows is the board. Nothing is run.

use crate::diagnostic::{Code, Diagnostic, Place};
use crate::order::Ordered;
use crate::syntax::board::forms::{self, Form, Likeness};
use crate::syntax::entry::Item;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::surroundings::Layers;
use crate::syntax::text::first_line;

/// The puzzle of `excerpt`, if it has any list that may be a board.
pub(in crate::syntax) fn read(
    excerpt: &Excerpt,
    name: Option<String>,
    layers: Layers,
) -> Option<Item> {
    let place = excerpt.place(excerpt.text());
    let name = name.unwrap_or_else(|| super::stem(place.path()));
    let mut draft = super::draft(place, name);
    draft.settle_legend(layers, []);
    let hints = &draft.hints(layers);
    let excerpt = &excerpt.with_legend(&draft.legend);
    // Beside a list that is surely a board, a smaller one that is not holds colours, squares or the like.
    // So it is enough to keep the two largest of each sort.
    let mut lists: Vec<Form> = Vec::new();
    for list in forms::in_program(excerpt.text(), hints) {
        let likeness = list.likeness;
        let position = lists.partition_point(|kept| kept.squares() >= list.squares());
        lists.insert(position, list);
        let mut alike = (0..lists.len()).filter(|&index| lists[index].likeness == likeness);
        if let Some(third) = alike.nth(2) {
            lists.remove(third);
        }
    }
    let is_sure = |list: &Form| list.likeness == Likeness::Sure;
    let largest_sure = lists.iter().find(|list| is_sure(list));
    let sure = largest_sure.map_or(0, Form::squares);
    lists.retain(|list| is_sure(list) || list.squares() >= sure);
    lists.order_by_key(|list| excerpt.range(list.text).start);
    let mut rivals = lists.into_iter();
    let start = |list: &Form| excerpt.place(first_line(list.text));
    let board = rivals.next()?;
    draft.place = start(&board);
    let picture = match rivals.next() {
        None => board.read(excerpt, hints, &mut draft.faults),
        Some(second) => {
            let message = "this file has several lists of rows, and another starts here";
            draft.faults.push(
                Diagnostic::error(Code::SecondBoard, start(&second), message)
                    .with_also(draft.place.clone(), "one starts here")
                    .with_help("keep one board to a file, or give each a `[[puzzle]]` table in a `.toml` manifest"),
            );
            None
        }
    };
    draft.add_picture(picture);
    Some(draft.finish(layers))
}

/// What stands for the puzzle at `place`, where [`read`] finds none.
pub(in crate::syntax) fn without_a_list(place: Place) -> Item {
    let fault = Diagnostic::error(Code::NoBoard, place, "there is no list of rows here");
    let help = "write the board out in full, as in `[[\"A\", \"B\"], [\"A\", \"B\"]]`, and check its brackets and quotes; if this is no puzzle, name it in `exclude` in `chesspuz.toml`";
    let note = "nothing is run, so a board that the program computes is not seen";
    Item::unreadable(vec![fault.with_help(help).with_note(note)])
}
