//! How surely rows of cells are a board, and not a title, a piece list or a program's other data.

use super::cells::{self, Cells, Layout, Row, is_blank};
use crate::puzzle::Mark;
use crate::syntax::board::Hints;
use crate::syntax::board::rows::{commonest, is_number};
use crate::syntax::text::has_digit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::syntax) enum Likeness {
    Unlike,
    /// It is the board for want of a better: it has one rank, or the form of a board and not the marks.
    Possible,
    Sure,
}

/// `1, 1` and `K,` are too little to be told from text.
const SHORTEST_LONE_RANK: usize = 3;

pub(super) fn judge(text: &str, cells: &Cells, hints: &Hints) -> Likeness {
    let (width, height) = (cells.width(), cells.rows.len());
    let is_one_line = !text.contains('\n');
    if !has_its_layout(text, cells, hints)
        || (is_one_line && (is_piece_list(text, cells, hints) || is_pairs(cells, hints)))
    {
        return Likeness::Unlike;
    }
    let has_the_marks = has_the_marks(cells, hints);
    let is_block = width > 1 && height > 1;
    let has_short_cells =
        || commonest(cells.all().map(|cell| cell.trim_ascii().chars().count())) <= 2;
    let has_the_form = match cells.layout {
        Layout::Nested => !cells.is_unfolded || is_block,
        Layout::Listed => is_block && !is_one_line,
        Layout::Commas => is_block && !is_one_line && (hints.has_regions || has_short_cells()),
        Layout::Tabs => is_block,
        Layout::OneLine | Layout::Digits => false,
    };
    let is_sheet = hints.is_sheet && matches!(cells.layout, Layout::Commas | Layout::Tabs);
    match has_the_marks {
        true if is_block => Likeness::Sure,
        true if height == 1 && width >= SHORTEST_LONE_RANK => Likeness::Possible,
        _ if has_the_form || (is_sheet && !cells.is_unfolded) => Likeness::Possible,
        _ => Likeness::Unlike,
    }
}

/// `N,,,B` and `[["B", "R"], ["B", "R"]]` would do for one too, but nobody writes a list so.
fn is_piece_list(line: &str, cells: &Cells, hints: &Hints) -> bool {
    // A list may end in a comma.
    let mut all_but_the_last = cells.all().zip(cells.all().skip(1));
    let has_empty_cell = all_but_the_last.any(|(cell, _)| is_blank(cell));
    !hints.has_regions
        && cells.layout != Layout::Nested
        && !has_empty_cell
        && hints.legend.is_list(line)
}

/// `[(0,1), (1,3), (2,0)]` is a list of squares.
fn is_pairs(cells: &Cells, hints: &Hints) -> bool {
    !hints.has_regions
        && cells.rows.iter().all(|row| row.cells.len() == 2)
        && cells.all().all(is_number)
        && cells.all().any(|cell| cells::mark(cell, hints).is_none())
}

/// Whether the text is not rather a drawing, a FEN, a date or a large number.
fn has_its_layout(text: &str, cells: &Cells, hints: &Hints) -> bool {
    let is_all_marks = || cells.all().all(|cell| cells::mark(cell, hints).is_some());
    match cells.layout {
        Layout::Tabs if hints.is_sheet => true,
        Layout::Tabs => {
            let is_one_sign = |cell: &str| cell.trim_ascii().chars().nth(1).is_none();
            let has_empty_cells = !hints.has_regions
                && !cells.shows_empties(hints)
                && !cells.is_unfolded
                && cells.all().all(is_one_sign)
                && has_a_gap(cells);
            has_empty_cells || text.contains('"')
        }
        Layout::OneLine => {
            // Half the letters of a title may be marks, and more under a legend.
            let is_words = !text.contains(['|', '/']) && !is_all_marks();
            cells.rows.len() > 1 && (hints.has_regions || !(has_digit(text) || is_words))
        }
        Layout::Commas => !cells.is_unfolded || hints.has_regions || text.contains(['"', '\'']),
        Layout::Digits => (text.contains('\n') && has_digit(text)) || is_all_marks(),
        Layout::Nested | Layout::Listed => true,
    }
}

/// Whether a cell between tabs is blank, and is neither indentation nor a stray tab at the end of a row.
fn has_a_gap(cells: &Cells) -> bool {
    let rows = || cells.rows.iter();
    let Some(indentation) = rows().filter_map(Row::first_filled).min() else {
        return false;
    };
    let width = cells.width();
    let is_even = width > indentation + 1 && rows().all(|row| row.cells.len() == width);
    rows().any(|row| {
        let last_filled = row.last_filled().unwrap_or(0);
        let end = if is_even { width } else { last_filled };
        let mut inside = row.cells.iter().take(end).skip(indentation);
        inside.any(|cell| is_blank(cell))
    })
}

/// Regions are about n x n with about n names. Other boards are mostly marks, and not all men.
fn has_the_marks(cells: &Cells, hints: &Hints) -> bool {
    let side = cells.rows.len();
    if hints.has_regions {
        let slack = side / 3;
        return side > 1
            && cells.width().abs_diff(side) <= slack
            && cells.names().abs_diff(side) <= slack;
    }
    let marks = || cells.all().filter_map(|cell| cells::mark(cell, hints));
    2 * marks().count() > cells.all().count() && marks().any(|mark| !matches!(mark, Mark::Man(_)))
}
