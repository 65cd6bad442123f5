//! Whether rows of cells fit as a board, and are not a title, a piece list or a program's other data.

use super::cells::{self, Cells, Layout, Row, is_blank};
use crate::puzzle::Mark;
use crate::syntax::board::Hints;
use crate::syntax::board::rows::{commonest, is_number};
use crate::syntax::text::has_digit;

/// `1, 1` and `K,` are too little to be told from text.
const SHORTEST_LONE_RANK: usize = 3;

/// Each layout has one rule, which also leaves out a drawing, a FEN, a date or a large number.
pub(super) fn fits(text: &str, cells: &Cells, has_marks: bool, hints: &Hints) -> bool {
    let (is_one_line, is_block, is_as_written) =
        (!text.contains('\n'), cells.is_block(), !cells.is_unfolded);
    let is_a_rank = cells.rows.len() == 1 && cells.width() >= SHORTEST_LONE_RANK;
    let is_marked = has_marks && (is_block || is_a_rank);
    let lengths = || cells.all().map(|cell| cell.trim_ascii().chars().count());
    let is_all_marks = || cells.all().all(|cell| cells::mark(cell, hints).is_some());
    match cells.layout {
        _ if is_one_line && (is_piece_list(text, cells, hints) || is_pairs(cells, hints)) => false,
        Layout::Commas | Layout::Tabs if hints.is_sheet && is_as_written => true,
        Layout::Nested => is_marked || is_block || is_as_written,
        Layout::Listed => is_marked || (is_block && !is_one_line),
        Layout::Commas => {
            let is_a_table =
                is_block && !is_one_line && (hints.has_regions || commonest(lengths()) <= 2);
            (is_marked || is_a_table)
                && (is_as_written || hints.has_regions || text.contains(['"', '\'']))
        }
        Layout::Tabs => {
            let is_plain =
                is_as_written && !hints.has_regions && lengths().all(|length| length <= 1);
            let has_empty_cells = is_plain && !cells.shows_empties(hints) && has_a_gap(cells);
            (is_marked || is_block) && (hints.is_sheet || has_empty_cells || text.contains('"'))
        }
        // Half the letters of a title may be marks, and more under a legend.
        Layout::OneLine => {
            let is_no_title = !has_digit(text) && (text.contains(['|', '/']) || is_all_marks());
            has_marks && is_block && (hints.has_regions || is_no_title)
        }
        Layout::Digits => is_marked && ((!is_one_line && has_digit(text)) || is_all_marks()),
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
pub(super) fn has_marks(cells: &Cells, hints: &Hints) -> bool {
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
