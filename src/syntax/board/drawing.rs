//! Cutting a drawing into cells: by its bars, by its spaces, or by the columns of its frame.

use super::labels::Labels;
use super::rows::{self, Line, Role, is_bar};
use super::table::{Layout, Table};
use super::{Hints, frame, rules, second_board};
use crate::diagnostic::Code;
use crate::import::Row;
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;

pub(super) fn cut<'t>(excerpt: &Excerpt, text: &'t str, hints: &Hints) -> Read<Table<'t>> {
    let mut lines = rows::parse(excerpt, text)?;
    let is_ruled = rules::assign(excerpt, &mut lines, hints)?;
    let rules = lines.extract_if(.., |line| line.role == Role::Rule);
    let rules = Vec::from_iter(rules.map(|line| line.row.text));
    let edge = rules.iter().copied().find(|rule| rows::has_corners(rule));
    let is_edge = |part: &str| rows::has_corners(part) && part.chars().count() > 2;
    if let Some((first, rest)) = edge.and_then(|edge| edge.split_once([' ', '\t']))
        && is_edge(first)
        && is_edge(rest.trim_ascii())
    {
        return Err(second_board(excerpt, rest.trim_ascii()).into());
    }
    let mut table = Table::new(text, Vec::new(), Layout::Grid, hints);
    for side in [0, 1] {
        let end = side * lines.len().saturating_sub(1);
        if lines.len() > 1 && lines[end].role == Role::Labels {
            table
                .files
                .extend(Labels::parse(lines.remove(end).row.text));
        }
    }
    let width = table.stated_width();
    let has_sides = check_sides(excerpt, &lines)?;
    match rules.first().filter(|rule| !rule.starts_with(is_bar)) {
        _ if width.is_some() || hints.has_regions => {}
        _ if !has_sides => check_gaps(excerpt, &lines, hints)?,
        Some(rule) => check_overreach(excerpt, rule, &lines)?,
        None => check_one_file(excerpt, &lines)?,
    }
    table.rows = lines.into_iter().map(|line| line.row).collect();
    let was_grid = table.rows.iter().all(|row| row.cells.len() > 1);
    if !has_sides || (hints.has_regions && table.width() < 2) {
        table.layout = if has_sides {
            Layout::Frame
        } else {
            Layout::Bare
        };
        for row in &mut table.rows {
            row.cells = (row
                .cells
                .iter()
                .flat_map(|cell| cell.split_ascii_whitespace()))
            .collect();
        }
    }
    // A number that is no mark is a label, if most rows have one there.
    let is_no_mark = |number: &str| number.chars().any(|digit| hints.mark(digit).is_none());
    for side in (0..2).filter(|_| !hints.has_regions) {
        let numbers = table.rows.iter().filter_map(|row| row.number_at(side));
        if 2 * numbers.filter(|number| is_no_mark(number)).count() > table.rows.len() {
            table.rows.iter_mut().for_each(|row| row.take_label(side));
        }
    }
    // With one file, a grid looks like a frame but for its rules or its cells of labels.
    let is_one_square = |cell: &str| {
        cell.trim_ascii().chars().count() <= 1
            && Some(cell.chars().count()) != width.filter(|&it| it > 1)
    };
    let is_one_file = (is_ruled || was_grid) && table.cells().all(is_one_square);
    if table.layout == Layout::Grid && table.width() < 2 && !is_one_file {
        table.layout = Layout::Frame;
        frame::cut(excerpt, &mut table, edge)?;
    }
    Ok(table)
}

/// Whether the rows have bars that make a grid or a frame, as a bar down one side does not.
///
/// What lies beyond the outermost bar is a square only if every row has something there.
fn check_sides(excerpt: &Excerpt, lines: &[Line]) -> Read<bool> {
    let is_barred = 2 * lines.iter().filter(|line| line.has_bars).count() >= lines.len();
    let is_open = [0, 1].map(|side| lines.iter().all(|line| line.is_open[side]));
    let help = "draw every row alike, with nothing outside the bars but a rank's number";
    for line @ Line { row, .. } in lines {
        if line.has_bars != is_barred {
            let message = match is_barred {
                true => "this row has no bars, and the others have",
                false => "this row has a bar, and the others have none",
            };
            return excerpt.refuse(Code::BadRow, row.text, message, help);
        }
        if let Some(side) = (0..2).find(|&side| line.is_open[side] != is_open[side]) {
            let cell = row.cells[side * (row.cells.len() - 1)].trim_end();
            let message = "this stands outside the bars of its row";
            return excerpt.refuse(Code::BadRow, cell, message, help);
        }
        let closed = row
            .cells
            .iter()
            .skip(is_open[0].into())
            .take(line.closed_cells());
        if is_barred && let Some(tab) = closed.flat_map(|cell| cell.matches('\t')).next() {
            let message = "a tab inside a frame could stand for any number of squares";
            let help = "replace the tab with spaces";
            return excerpt.refuse(Code::TabInFrame, tab, message, help);
        }
    }
    let is_framed = lines.iter().any(|line| line.closed_cells() > 0);
    Ok(is_barred && (is_framed || is_open == [true; 2]))
}

/// Without bars on both sides a space is no square. But rows that show no empty square, and have their
/// gaps in different places, were surely drawn as if it were.
fn check_gaps(excerpt: &Excerpt, lines: &[Line], hints: &Hints) -> Read<()> {
    let inside = |line: &Line| {
        let text = line
            .row
            .text
            .trim_matches(|sign: char| sign.is_ascii_digit());
        Vec::from_iter(text.trim_ascii().chars().map(|sign| sign == ' '))
    };
    let marks = |line: &Line| line.signs().filter_map(|sign| hints.mark(sign)).count();
    let is_odd =
        |line: &&Line| marks(line) == marks(&lines[0]) && inside(line) != inside(&lines[0]);
    let mut signs = lines.iter().flat_map(Line::signs);
    if signs
        .all(|sign| sign.is_ascii_digit() || !matches!(hints.mark(sign), None | Some(Mark::Empty)))
        && let Some(odd) = lines.iter().find(is_odd)
    {
        let message = "this row is spaced unlike the first, so the board reads two ways: with a square for each mark, or for each space too";
        let help = "write `.` for each empty square, or put a bar at both ends of each row";
        return excerpt.refuse(Code::TwoReadings, odd.row.text, message, help);
    }
    Ok(())
}

/// `---+---+---` under `   | K |   ` has room for a file on each side that the rows do not show.
fn check_overreach(excerpt: &Excerpt, rule: &str, lines: &[Line]) -> Read<()> {
    let parts = Vec::from_iter(rule.split(|sign| rows::is_joint(sign) || is_bar(sign)));
    let overreaches = |side: usize| {
        parts[side * (parts.len() - 1)].chars().count() > 1
            && (lines.iter()).all(|line| line.row.labels[side].is_none() && !line.is_open[side])
    };
    if lines
        .iter()
        .any(|line| line.closed_cells() + 2 == parts.len())
        && (0..2).any(overreaches)
    {
        let message = "this rule reaches past the outer bars, so the board reads two ways: with an empty file there, or without";
        let help = "put a bar at both ends of each row, and end the rules there";
        return excerpt.refuse(Code::TwoReadings, rule, message, help);
    }
    Ok(())
}

/// `| K |` with no edge above it is a grid of one file as much as it is a frame of three.
fn check_one_file(excerpt: &Excerpt, lines: &[Line]) -> Read<()> {
    let is_padded = |cell: &str| cell.starts_with(' ') && cell.ends_with(' ');
    let is_one_square =
        |row: &Row| matches!(row.cells[..], [cell] if cell.chars().count() == 3 && is_padded(cell));
    if lines.is_empty() || !lines.iter().all(|line| is_one_square(&line.row)) {
        return Ok(());
    }
    let message = "this board reads two ways: as a grid of one file, or as a frame of three";
    let help = "give `size`, or label the files";
    excerpt.refuse(Code::TwoReadings, lines[0].row.text, message, help)
}
