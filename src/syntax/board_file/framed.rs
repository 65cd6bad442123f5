//! Where a board with bars begins and ends, among the text that touches it.

use std::ops::Range;

use super::lines::{Line, Shape};
use crate::syntax::board::labels::Labels;
use crate::syntax::board::rows;
use crate::syntax::excerpt::Excerpt;

/// The rows between bars in a paragraph, with their rules and labels.
pub(super) fn extent(excerpt: &Excerpt, paragraph: &[Line]) -> Option<Range<usize>> {
    let is_row = |line: &Line| match line.shape {
        Shape::Barred => is_between_bars(line) || line.resembles_a_row,
        Shape::Rule => rows::is_scattered(line.text),
        _ => false,
    };
    let first = paragraph.iter().position(is_row)?;
    let last = paragraph.iter().rposition(is_row)?;
    let (top, bottom) = (&paragraph[first], &paragraph[last]);
    if first == last && !is_between_bars(top) {
        return None;
    }
    // Below the board, men alone are its pieces. Above it, they are a rank that has lost its bars.
    let stands_over_cells = |line: &Line| {
        line.shape == Shape::Marks && column(excerpt, line.text) > column(excerpt, top.text)
    };
    let above = match paragraph[..first].last() {
        Some(line) if stands_over_cells(line) && !rows::is_plain_edge(line.text) => 1,
        _ => margin(excerpt, top, paragraph[..first].iter().rev()),
    };
    Some(first - above..last + 1 + margin(excerpt, bottom, paragraph[last + 1..].iter()))
}

/// Whether it has bars on both sides, with at most a number beyond them.
fn is_between_bars(line: &Line) -> bool {
    let is_label = |sign: char| sign.is_ascii_digit() || matches!(sign, ' ' | ':');
    let inside = line.text.trim_matches(is_label);
    inside.starts_with(rows::is_bar)
        && inside.ends_with(rows::is_bar)
        && inside.chars().nth(1).is_some()
}

/// How many of the lines that lead `outwards` from the outermost `row` belong to its board.
fn margin<'l>(
    excerpt: &Excerpt,
    row: &Line,
    mut outwards: impl Iterator<Item = &'l Line<'l>> + Clone,
) -> usize {
    let (mut is_ruled, mut is_labelled, mut taken) = (false, false, 0);
    let is_edge = |line: &Line| line.shape == Shape::Rule && line.text.starts_with(rows::is_joint);
    while let Some(line) = outwards.next() {
        if line.shape == Shape::Rule || rows::is_plain_edge(line.text) {
            if is_ruled {
                break;
            }
            is_ruled = true;
        } else if !is_labelled && labels_the_files(excerpt, line, row) {
            is_labelled = true;
        } else {
            // With nothing to close the board off, a mistyped row must not pass for a title.
            let is_like_the_row = line.shape == Shape::Barred
                || (line.resembles_a_row
                    && 2 * line.text.len() >= row.text.len()
                    && !line.is_piece_list());
            let is_inside_the_frame = outwards.clone().take(3).any(is_edge);
            if is_ruled || !(is_inside_the_frame || (is_like_the_row && !is_labelled)) {
                break;
            }
        }
        taken += 1;
    }
    taken
}

/// A short line such as `1` or `12` is labels only if it stands over the squares of a narrow board.
fn labels_the_files(excerpt: &Excerpt, line: &Line, row: &Line) -> bool {
    let Some(labels) = Labels::parse(line.text) else {
        return false;
    };
    let inside = row.text.split(rows::is_bar).nth(1).unwrap_or(row.text);
    let is_narrow =
        row.text.matches(rows::is_bar).count() <= 2 && inside.chars().count() <= labels.len() + 4;
    let is_placed = || {
        column(excerpt, line.text) >= column(excerpt, inside)
            || row.text.starts_with(|sign: char| sign.is_ascii_digit())
    };
    labels.is_unmistakable() || (is_narrow && is_placed())
}

fn column(excerpt: &Excerpt, part: &str) -> usize {
    let before = &excerpt.text()[..excerpt.range(part).start];
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    before[start..].chars().count()
}
