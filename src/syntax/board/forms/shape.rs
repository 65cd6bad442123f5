//! From the cells of a form to the squares of a board: less margins, and unfolded.

use super::end_in;
use crate::import::{Row, escapes, is_blank, offset};
use crate::puzzle::Mark;
use crate::syntax::board::rows::commonest;
use crate::syntax::board::table::{Layout, Table};

/// Blank rows and columns around a sheet, and a caption among them, are no part of it if no blank cell is
/// a square: if it has regions, or a mark for its empty squares.
pub(super) fn without_margins<'t>(table: &Table<'t>) -> Option<Table<'t>> {
    let rows = matches!(table.layout, Layout::Commas | Layout::Tabs).then_some(&table.rows)?;
    let is_caption =
        |cell: &str| cell.len() > 2 && !cell.contains(':') && table.mark(cell).is_none();
    let is_inside = |row: &Row| row.filled().nth(1).is_some() || !row.filled().all(is_caption);
    let rows = &rows[rows.iter().position(is_inside)?..=rows.iter().rposition(is_inside)?];
    let left = rows.iter().filter_map(Row::first_filled).min()?;
    let right = rows.iter().filter_map(Row::last_filled).max()?;
    let cut = |row: &Row<'t>| {
        let cells = row.cells.iter().take(right + 1).skip(left);
        Row::new(row.text, cells.copied().collect())
    };
    let has_regions = table.hints.has_regions;
    let ranks = rows.iter().filter(|row| !has_regions || !row.is_blank());
    let inner = Table::new(
        table.text,
        ranks.map(cut).collect(),
        table.layout,
        &table.hints,
    );
    // The corner between the labels is blank.
    let is_full = !inner.cells().skip(1).any(is_blank);
    (is_full && (has_regions || inner.shows_empties())).then_some(inner)
}

/// Makes rows of a board that is one row, and cells of rows that are one string each.
pub(in crate::syntax::board) fn unfold<'t>(table: &mut Table<'t>) {
    if let [Row { text, cells, .. }] = &table.rows[..] {
        let length = cells.len();
        let string_width = commonest(cells.iter().map(|cell| squares_in(table, cell)));
        let width = match table.hints.size {
            _ if table.hints.has_regions => {
                Some(length.isqrt()).filter(|side| side * side == length && string_width != length)
            }
            Some(size) if size.area() == length && string_width <= 1 => Some(size.width()),
            _ => None,
        };
        let width = width.or((string_width > 1).then_some(1));
        if let Some(width) = width.filter(|&width| width < length) {
            let rank = |cells: &[&'t str]| {
                let range = offset(text, cells[0])..end_in(text, cells[cells.len() - 1]);
                Row::new(&text[range], cells.to_vec())
            };
            table.rows = cells.chunks(width).map(rank).collect();
            table.is_unfolded = true;
        }
    }
    let are_strings = table.rows.len() > 1 && table.rows.iter().all(|row| row.cells.len() == 1);
    if are_strings && table.cells().any(|cell| squares_in(table, cell) > 1) {
        // In quotes a space is a square, unless the rows show their empty squares or space out all their marks.
        let is_spaced_out = |string: &str| string.split(' ').all(|word| signs(word).count() == 1);
        let is_empty = |sign: &str| !is_blank(sign) && table.mark(sign) == Some(Mark::Empty);
        let has_gaps = table.hints.has_regions
            || table.cells().all(is_spaced_out)
            || table.cells().flat_map(signs).any(is_empty);
        for row in &mut table.rows {
            row.cells = match (row.cells[0], row.cells[0].trim_ascii()) {
                (string, _) if string.contains(',') => string.split(',').collect(),
                (string, _) if !has_gaps => signs(string).collect(),
                (_, words) if words.contains(' ') => words.split_ascii_whitespace().collect(),
                (_, word) => signs(word).collect(),
            };
        }
        table.is_unfolded = true;
    }
}

/// How many squares `cell` has, if it is taken for a row.
fn squares_in(table: &Table, cell: &str) -> usize {
    let is_one_mark = !table.hints.has_regions && !cell.contains(' ') && table.mark(cell).is_some();
    if is_one_mark { 1 } else { signs(cell).count() }
}

fn signs(text: &str) -> impl Iterator<Item = &str> {
    escapes::signs(text).map(|(written, _)| written)
}
