//! Telling numbered squares from labels, on a board where digits are marks.
//!
//! A number outside the bars is a label. Any other is one only if the board has no room for it, by its
//! `size` or its lettered files.

use super::Hints;
use super::labels::{FileLabels, is_run};
use super::rows::{Cell, Row};
use super::table::{Spot, Table};
use crate::puzzle::Mark;
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;

pub(super) fn take_file_labels<'t>(rows: &mut Vec<Row<'t>>, hints: &Hints) -> Vec<FileLabels<'t>> {
    let take = |side| {
        let size = hints.size.filter(|size| size.height() < rows.len())?;
        let fits = |files: &FileLabels| files.len() == size.width() && files.is_run();
        FileLabels::take(rows, side, |row| FileLabels::parse(row.text).filter(fits))
    };
    (0..2).filter_map(take).collect()
}

/// Leaves as rank labels only the numbers that the `width` has no room for.
pub(super) fn settle_rank_labels<'t>(
    excerpt: &Excerpt,
    rows: &mut [Row<'t>],
    width: Option<usize>,
    hints: &Hints,
) {
    let is_bare = |row: &Row| !row.text.contains(super::rows::is_bar);
    let end = |row: &Row<'t>, side: usize| match is_bare(row) {
        true => row.labels[side],
        false => row.inner_label(side).filter(|_| row.labels[side].is_none()),
    };
    let squares = rows.first().map_or(0, |row| match is_bare(row) {
        true => row.spots().count() + row.labels.iter().flatten().count(),
        false => row.cells.len(),
    });
    let mut spare = width.map_or(0, |width| squares.saturating_sub(width));
    for side in [0, 1] {
        let numbers: Option<Vec<_>> = rows.iter().map(|row| end(row, side)).collect();
        let are_labels = numbers.is_some_and(|numbers| {
            let is_no_square = numbers.iter().any(|number| number.len() > 1)
                || (side == 0 && rows.iter().all(|row| row.text.contains(':')));
            is_run(&numbers) && (spare > 0 || is_no_square)
        });
        spare = spare.saturating_sub(are_labels.into());
        for row in rows.iter_mut() {
            match (end(row, side), is_bare(row)) {
                (Some(label), false) if are_labels => {
                    row.labels[side] = Some(label);
                    row.cells.remove(side * (row.cells.len() - 1));
                }
                (Some(number), true) if !are_labels => {
                    let [number, cell] = [number, row.cells[0].text].map(|it| excerpt.range(it));
                    let whole = number.start.min(cell.start)..number.end.max(cell.end);
                    let start = excerpt.range(row.text).start;
                    row.cells[0] =
                        Cell::of(&row.text[whole.start - start..whole.end - start], hints);
                    row.labels[side] = None;
                }
                _ => {}
            }
        }
    }
}

/// An edge of numbered squares that counts as labels do may be labels, unless the size is known.
pub(super) fn doubt_edges(excerpt: &Excerpt, table: &Table, hints: &Hints, faults: &mut Faults) {
    let (Some(top), Some(bottom)) = (table.rows.first(), table.rows.last()) else {
        return;
    };
    if !hints.has_numbers || hints.size.is_some() || !table.labels.files.is_empty() {
        return;
    }
    let counts = |edge: &[Spot]| {
        let is_number = |spot: &Spot| matches!(spot.mark, Some(Mark::Number(_)));
        let texts = Vec::from_iter(edge.iter().map(|spot| spot.text.trim()));
        edge.len() > 1 && edge.iter().all(is_number) && is_run(&texts)
    };
    // A header may start with a blank corner.
    let corner = |row: &[Spot]| {
        row.iter()
            .take(1)
            .filter(|spot| spot.text.trim().is_empty())
            .count()
    };
    let ranks = [top, bottom].map(|row| row[corner(row)..].to_vec());
    // In a row with no gaps, no digit could be the label of its rank.
    let is_packed = |&(row, _): &(&str, _)| row.chars().count() == top.len();
    let inner = if table.labels.ranks.iter().all(is_packed) {
        &[]
    } else {
        &table.rows[corner(top)..]
    };
    let files = [<[_]>::first, <[_]>::last]
        .map(|end| Vec::from_iter(inner.iter().filter_map(|row| end(row).copied())));
    let [ranks, files] =
        [&ranks, &files].map(|edges| Vec::from_iter(edges.iter().filter(|edge| counts(edge))));
    if let Some(edge) = ranks.first().or(files.first()) {
        let (width, height) = (top.len(), table.rows.len());
        let sized = |width, height| [Step::set(Key::Size, format!("{width}x{height}"))];
        let message = "the numbers along this edge read two ways: as squares, or as labels";
        let doubt = Doubt::new(excerpt.place(edge[0].text), message);
        let unlabelled = sized(
            width.saturating_sub(files.len()),
            height.saturating_sub(ranks.len()),
        );
        faults
            .doubt((doubt.reading("squares", sized(width, height))).reading("labels", unlabelled));
    }
}
