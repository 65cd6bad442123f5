//! Telling numbered squares from labels, on a board where digits are marks.
//!
//! A number outside the bars is a label. Any other is one only if the board has no room for it, by its
//! `size` or its lettered files.

use super::Hints;
use super::labels::{FileLabels, is_run};
use super::rows::{Cell, Row, is_bar};
use super::table::{Spot, Table};
use crate::puzzle::Mark;
use crate::syntax::doubt::{Fault, Step};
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

/// Takes as rank labels only the numbers that the `width` has no room for.
pub(super) fn settle_rank_labels<'t>(rows: &mut [Row<'t>], width: Option<usize>, hints: &Hints) {
    let is_bare = |row: &Row| !row.text.contains(is_bar);
    // The grammar has taken any number at either end of such a row for a label.
    for row in rows.iter_mut().filter(|row| is_bare(row)) {
        (row.cells, row.labels) = (vec![Cell::of(row.text, hints)], [None; 2]);
    }
    for side in [0, 1] {
        // The number at this end, and what is left of a bare row without it.
        let end = |row: &Row<'t>| match (is_bare(row), side) {
            (false, _) => Some((
                row.inner_label(side)
                    .filter(|_| row.labels[side].is_none())?,
                "",
            )),
            (true, 0) => row.cells[0].text.split_once([' ', '\t', ':']),
            (true, _) => {
                (row.cells[0].text.rsplit_once([' ', '\t'])).map(|(rest, end)| (end, rest))
            }
        };
        let Some(ends) = rows.iter().map(end).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let is_spare = |row: &Row| {
            let squares = if is_bare(row) {
                row.spots().count()
            } else {
                row.cells.len()
            };
            width.is_some_and(|width| squares > width) || row.spots().any(|spot| spot.text == ":")
        };
        let numbers = Vec::from_iter(ends.iter().map(|&(number, _)| number));
        if !is_run(&numbers) || !(numbers.contains(&"10") || rows.iter().all(is_spare)) {
            continue;
        }
        for (row, (label, rest)) in rows.iter_mut().zip(ends) {
            row.labels[side] = Some(label);
            match is_bare(row) {
                true => row.cells[0] = Cell::of(rest, hints),
                false => _ = row.cells.remove(side * (row.cells.len() - 1)),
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
        let doubt = Fault::doubt(excerpt.place(edge[0].text), message);
        let unlabelled = sized(
            width.saturating_sub(files.len()),
            height.saturating_sub(ranks.len()),
        );
        faults.push((doubt.reading("squares", sized(width, height))).reading("labels", unlabelled));
    }
}
