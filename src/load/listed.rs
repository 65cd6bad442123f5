//! The puzzles of one file.
//!
//! A default, or a board file that many puzzles name, lets a few bytes stand for a large puzzle. So
//! the large parts of a file's puzzles are shared wherever they are equal.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::puzzle::Boards;
use crate::syntax::{Item, Reading};

pub(super) const MAX_SQUARES: usize = 100_000_000;

pub(crate) struct Listed {
    pub(crate) source: Arc<Source>,
    /// In written order. There is at least one.
    pub(crate) items: Vec<Item>,
    pub(crate) has_errors: bool,
    /// Whether the file is another program's, which no command may write to.
    pub(crate) is_in_place: bool,
}

impl Listed {
    pub(crate) fn of(items: Vec<Item>) -> Option<Self> {
        Some(Self {
            source: Arc::clone(&items.first()?.place().source),
            has_errors: items.iter().any(|item| item.entry().is_none()),
            is_in_place: (items.iter().filter_map(Item::opened)).any(|entry| entry.is_in_place),
            items,
        })
    }
}

/// All the items of `reading`, or one error as soon as their distinct boards are too large together.
pub(super) fn sharing_equal_parts(reading: Reading<'_>, most_squares: usize) -> Vec<Item> {
    if reading.size_hint().1 == Some(1) {
        return reading.collect();
    }
    let (mut boards, mut drawings, mut prose) = <(Boards, _, _)>::default();
    let (mut items, mut drawn_squares) = (Vec::new(), 0);
    for mut item in reading {
        if let Some(entry) = item.entry_mut() {
            boards.share(&mut entry.puzzle);
            share(&mut prose, &mut entry.prose);
            // A short FEN stands for many squares, and each has its place even if the board is not new.
            if let Some(drawing) = &mut entry.drawing
                && share(&mut drawings, &mut drawing.squares)
            {
                drawn_squares += drawing.squares.size().area();
            }
        }
        if boards.squares().max(drawn_squares) > most_squares {
            let message = "the boards of this file are past the limit of 100 million squares";
            let fault = Diagnostic::error(Code::TooLarge, item.place().clone(), message);
            return vec![Item::unreadable(vec![
                fault.with_help("split it into several files"),
            ])];
        }
        items.push(item);
    }
    items
}

/// Makes `part` the equal one of `known`, or else adds it. Says whether it is new.
fn share<T: Eq + Hash + ?Sized>(known: &mut FxHashSet<Arc<T>>, part: &mut Arc<T>) -> bool {
    if let Some(equal) = known.get(part) {
        *part = Arc::clone(equal);
    }
    known.insert(Arc::clone(part))
}

#[test]
fn only_distinct_boards_count_towards_the_limit() {
    use crate::syntax::{self, Foreign, Nowhere};

    let codes = |puzzles: &str| {
        let text =
            format!("defaults = {{pieces = 'K', board = ['..', '.#']}}\npuzzle = [{puzzles}]");
        let source = Source::of("a.toml", text);
        let items = sharing_equal_parts(syntax::read(&source, Foreign::Refuse, &Nowhere), 13);
        Vec::from_iter(
            items
                .iter()
                .map(|item| item.diagnostics().first().map(|one| one.code)),
        )
    };
    assert_eq!(codes(&"{}, {size = 3},".repeat(9)), [None; 18]);
    assert_eq!(
        codes("{}, {size = 3}, {size = 1}, {}"),
        [Some(Code::TooLarge)]
    );
}
