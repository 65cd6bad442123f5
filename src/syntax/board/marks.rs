//! Cutting rows into squares, on a board of marks.

use super::labels::{FileLabels, Labels};
use super::rows::{self, Cell, Row};
use super::rules::Rows;
use super::table::Table;
use super::{Hints, frame, numbers, sides};
use crate::chess::Size;
use crate::diagnostic::Code;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read};
use crate::syntax::key::Key;

pub(super) fn cut<'t>(
    excerpt: &Excerpt,
    drawn: Rows<'t>,
    hints: &Hints,
    faults: &mut Faults,
) -> Read<Table<'t>> {
    let (mut rows, edge) = (drawn.rows, drawn.edge);
    let has_bars = rows.iter().any(|row| row.has_bars);
    let take = |side| FileLabels::take(&mut rows, side, |row| FileLabels::of(row, has_bars));
    let mut files = Vec::from_iter((0..2).filter_map(take));
    if files.is_empty() && !hints.legend.is_empty() {
        files.extend(lettered_men(excerpt, &mut rows, hints, faults));
    }
    if files.is_empty() && hints.has_numbers {
        files.extend(numbers::take_file_labels(&mut rows, hints));
    }
    let width = (files.first().map(FileLabels::len)).or(hints.size.map(Size::width));
    let outer_rule = drawn.rule.filter(|rule| !rule.starts_with(rows::is_bar));
    let overreach = outer_rule.map(|rule| sides::check_overreach(excerpt, rule, &rows));
    sides::close(excerpt, &mut rows)?;
    let was_grid = rows.iter().all(|row| row.cells.len() > 1);
    match hints.has_numbers {
        true => numbers::settle_rank_labels(&mut rows, width, hints),
        false => take_inner_labels(&mut rows),
    }
    sides::check_second_board(excerpt, edge, &rows, width)?;
    let is_bare = rows.iter().all(|row| !row.has_bars);
    match width {
        Some(_) => {}
        None if is_bare => sides::check_gaps(excerpt, &rows)?,
        None => overreach.unwrap_or_else(|| check_one_file(excerpt, &rows))?,
    }
    // With one file, a grid looks like a frame but for its rules or its cells of labels.
    let is_one_square = |cell: &Cell| {
        cell.spots.len() <= 1 && Some(cell.width()) != width.filter(|&width| width > 1)
    };
    let is_one_file =
        (drawn.is_ruled || was_grid) && rows.iter().flat_map(|row| &row.cells).all(is_one_square);
    let is_grid = is_one_file || rows::commonest(rows.iter().map(|row| row.cells.len())) > 1;
    let squares = if is_bare {
        frame::marks(&rows)
    } else if is_grid {
        let squares = |row: &Row<'t>| row.cells.iter().map(Cell::square).collect();
        rows.iter().map(squares).collect()
    } else {
        frame::cut(excerpt, &rows, edge, width)?
    };
    let edge_width = |edge: &str| edge.chars().count().saturating_sub(2);
    let ranks = rows.iter().map(|row| (row.text, row.labels)).collect();
    let table = Table {
        rows: squares,
        labels: Labels { files, ranks },
        likely_width: width.or(edge.filter(|_| !is_grid).map(edge_width)),
        is_bare,
        region_names: None,
    };
    if is_bare || is_grid {
        numbers::doubt_edges(excerpt, &table, hints, faults);
    }
    Ok(table)
}

/// Under a legend that makes men of its letters, a first or last row `A B C` is labels only if `size`
/// leaves no room for it.
fn lettered_men<'t>(
    excerpt: &Excerpt,
    rows: &mut Vec<Row<'t>>,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<FileLabels<'t>> {
    let height = rows.len();
    let mut labels = |row: &Row<'t>| {
        let files = FileLabels::parse(row.text)
            .filter(|files| files.is_lettered && files.len() > 1 && files.is_run())?;
        if hints.size.is_none() {
            let sized = |height| [Step::set(Key::Size, format!("{}x{height}", files.len()))];
            let message =
                "this line reads two ways: as a rank of men, or as the labels of the files";
            let doubt =
                Fault::doubt(excerpt.place(row.text), message).reading("a rank", sized(height));
            faults.push(doubt.reading("labels", sized(height - 1)));
        }
        (hints.size?.height() == height - 1).then_some(files)
    };
    (0..2).find_map(|side| FileLabels::take(rows, side, &mut labels))
}

/// `| K |` with no edge above it is a grid of one file as much as it is a frame of three.
fn check_one_file(excerpt: &Excerpt, rows: &[Row]) -> Read<()> {
    let is_one_square = |row: &Row| {
        matches!(&row.cells[..], [cell] if cell.width() == 3)
            && row.text.matches(rows::is_bar).count() == 2
            && row.spots().all(|spot| spot.column == 1)
    };
    if !rows.iter().all(is_one_square) {
        return Ok(());
    }
    let message = "this board reads two ways: as a grid of one file, or as a frame of three";
    let help = "give `size`, or label the files";
    excerpt.refuse(Code::TwoReadings, rows[0].text, message, help)
}

/// Takes the rank labels that have cells of their own, as in a Markdown table.
fn take_inner_labels(rows: &mut [Row]) {
    for side in [0, 1] {
        let has_label = |row: &&Row| row.labels[side].is_none() && row.inner_label(side).is_some();
        if 2 * rows.iter().filter(has_label).count() > rows.len() {
            for row in rows.iter_mut().filter(|row| row.cells.len() > 1) {
                row.labels[side] = row.inner_label(side);
                row.cells.remove(side * (row.cells.len() - 1));
            }
        }
    }
}
