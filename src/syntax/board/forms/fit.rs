//! Whether rows of cells fit as a board, and are not a title, a piece list or a program's other data.

use crate::import::{Row, is_blank, is_number};
use crate::puzzle::Mark;
use crate::syntax::board::rows::commonest;
use crate::syntax::board::table::{Layout, Table};
use crate::syntax::text::has_digit;

/// `1, 1` and `K,` are too little to be told from text.
const SHORTEST_LONE_RANK: usize = 3;

/// Each layout has one rule, which also leaves out a drawing, a FEN, a date or a large number.
pub(super) fn fits(table: &Table, has_marks: bool) -> bool {
    let Table { text, hints, .. } = table;
    let (is_one_line, is_block) = (!text.contains('\n'), is_block(table));
    let is_as_written = !table.is_unfolded;
    let is_a_rank = table.rows.len() == 1 && table.width() >= SHORTEST_LONE_RANK;
    let is_marked = has_marks && (is_block || is_a_rank);
    let lengths = || table.cells().map(|cell| cell.trim_ascii().chars().count());
    let is_all_marks = || table.cells().all(|cell| table.mark(cell).is_some());
    match table.layout {
        _ if is_one_line && (is_piece_list(table) || is_pairs(table)) => false,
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
            let has_empty_cells = is_plain && !table.shows_empties() && has_a_gap(table);
            (is_marked || is_block) && (hints.is_sheet || has_empty_cells || text.contains('"'))
        }
        // Half the letters of a title may be marks, and more under a legend.
        Layout::OneLine => {
            let is_a_figure =
                |sign: char| sign.is_ascii_digit() && hints.legend.mark(sign).is_none();
            let is_no_title =
                !text.contains(is_a_figure) && (text.contains(['|', '/']) || is_all_marks());
            has_marks && is_block && (hints.has_regions || is_no_title)
        }
        Layout::Digits if table.labelled_edges() > 1 && is_all_marks() => true,
        Layout::Digits => is_marked && ((!is_one_line && has_digit(text)) || is_all_marks()),
        Layout::Grid | Layout::Frame | Layout::Bare | Layout::Fen => true,
    }
}

pub(super) fn is_block(table: &Table) -> bool {
    table.rows.len() > 1 && table.width() > 1
}

/// `N,,,B` and `[["B", "R"], ["B", "R"]]` would do for one too, but nobody writes a list so.
fn is_piece_list(table: &Table) -> bool {
    // A list may end in a comma.
    let mut all_but_the_last = table.cells().zip(table.cells().skip(1));
    let has_empty_cell = all_but_the_last.any(|(cell, _)| is_blank(cell));
    !table.hints.has_regions
        && table.layout != Layout::Nested
        && !has_empty_cell
        && table.hints.legend.is_list(table.text)
}

/// `[(0,1), (1,3), (2,0)]` is a list of squares.
fn is_pairs(table: &Table) -> bool {
    !table.hints.has_regions
        && table.rows.iter().all(|row| row.cells.len() == 2)
        && table.cells().all(is_number)
        && table.cells().any(|cell| table.mark(cell).is_none())
}

/// Whether a cell between tabs is blank, and is neither indentation nor a stray tab at the end of a row.
fn has_a_gap(table: &Table) -> bool {
    let rows = || table.rows.iter();
    let Some(indentation) = rows().filter_map(Row::first_filled).min() else {
        return false;
    };
    let width = table.width();
    let is_even = width > indentation + 1 && rows().all(|row| row.cells.len() == width);
    rows().any(|row| {
        let last_filled = row.last_filled().unwrap_or(0);
        let end = if is_even { width } else { last_filled };
        let mut inside = row.cells.iter().take(end).skip(indentation);
        inside.any(|cell| is_blank(cell))
    })
}

/// Regions are about n x n with about n names. Other boards are mostly marks, and not all men.
pub(super) fn has_marks(table: &Table) -> bool {
    let side = table.rows.len();
    if table.hints.has_regions {
        let slack = side / 3;
        return side > 1
            && table.width().abs_diff(side) <= slack
            && table.squares().1.len().abs_diff(side) <= slack;
    }
    let marks = || table.cells().filter_map(|cell| table.mark(cell));
    2 * marks().count() > table.cells().count() && marks().any(|mark| !matches!(mark, Mark::Man(_)))
}
