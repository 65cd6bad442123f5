//! Cutting rows into squares, on a board of marks.

use super::labels::{FileLabels, Labels};
use super::rows::{self, Cell, Row, Token};
use super::rules::Rows;
use super::table::{Spot, Table};
use super::{Hints, frame, sides};
use crate::chess::Size;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Mark;
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;

pub(super) fn cut<'t>(
    excerpt: &Excerpt,
    drawn: Rows<'t>,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<Table<'t>> {
    let Rows {
        mut rows,
        edge,
        rule,
        is_ruled,
    } = drawn;
    let mut labels = Labels::default();
    let has_bars = rows.iter().any(|row| row.has_bars);
    if let [first, _, ..] = rows.as_slice()
        && let Some(files) = FileLabels::of(first, has_bars)
    {
        labels.files.push(files);
        rows.remove(0);
    }
    if let [.., _, last] = rows.as_slice()
        && let Some(files) = FileLabels::of(last, has_bars)
    {
        labels.files.push(files);
        rows.pop();
    }
    if labels.files.is_empty() {
        labels
            .files
            .extend(lettered_men(excerpt, &mut rows, hints, faults));
    }
    let width = labels.width().or(hints.size.map(Size::width));
    let overreach = rule.and_then(|rule| sides::overreach_fault(excerpt, rule, &rows));
    if !sides::close(excerpt, &mut rows, faults) {
        return None;
    }
    let was_grid = rows.iter().all(|row| row.cells.len() > 1);
    take_inner_labels(&mut rows);
    labels.ranks = rows.iter().map(|row| (row.text, row.labels)).collect();
    let is_bare = rows.iter().all(|row| !row.has_bars);
    let doubt = || match rule {
        _ if is_bare => sides::gaps_fault(excerpt, &rows),
        Some(rule) if !rule.starts_with(rows::is_bar) => overreach,
        _ => one_file_fault(excerpt, &rows),
    };
    let second_board = sides::second_board_fault(excerpt, edge, &rows, width);
    if let Some(fault) = second_board.or_else(|| width.is_none().then(doubt)?) {
        faults.push(fault);
        return None;
    }
    let cells = || rows.iter().flat_map(|row| &row.cells);
    // With one file, a grid looks like a frame but for its rules or its cells of labels.
    let is_one_file = (is_ruled || was_grid)
        && cells().all(|cell| {
            cell.tokens.len() <= 1 && Some(cell.width()) != width.filter(|&width| width > 1)
        });
    let is_grid = is_one_file || rows::commonest(rows.iter().map(|row| row.cells.len())) > 1;
    let squares = if is_bare {
        let spots = |row: &Row<'t>| row.tokens().map(Token::spot).collect();
        rows.iter().map(spots).collect()
    } else if is_grid {
        let spots = |row: &Row<'t>| row.cells.iter().map(Cell::spot).collect();
        rows.iter().map(spots).collect()
    } else {
        frame::cut(excerpt, &rows, edge, width, faults)?
    };
    let edge_width = edge
        .filter(|_| !is_grid)
        .map(|edge| edge.chars().count().saturating_sub(2));
    Some(Table {
        rows: squares,
        labels,
        likely_width: width.or(edge_width),
        is_bare,
        region_names: None,
    })
}

/// Under a legend that makes men of its letters, a first or last row `A B C` is labels only if `size`
/// leaves no room for it.
fn lettered_men<'t>(
    excerpt: &Excerpt,
    rows: &mut Vec<Row<'t>>,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<FileLabels<'t>> {
    let height = Some(rows.len()).filter(|&height| height > 1 && !hints.legend.is_empty())?;
    let (index, files) = [0, height - 1].into_iter().find_map(|index| {
        let files = FileLabels::parse(rows[index].text)?;
        (files.is_lettered && files.len() > 1 && files.is_run()).then_some((index, files))
    })?;
    let Some(size) = hints.size else {
        let sized = |height| [Step::set(Key::Size, format!("{}x{height}", files.len()))];
        let message = "this line reads two ways: as a rank of men, or as the labels of the files";
        let doubt = Doubt::new(excerpt.place(files.line), message);
        faults.doubt(
            doubt
                .reading("a rank", sized(height))
                .reading("labels", sized(height - 1)),
        );
        return None;
    };
    (size.height() == height - 1).then(|| {
        rows.remove(index);
        files
    })
}

/// `| K |` with no edge above it is a grid of one file as much as it is a frame of three.
fn one_file_fault(excerpt: &Excerpt, rows: &[Row]) -> Option<Diagnostic> {
    let is_one_square = |row: &Row| match row.cells.as_slice() {
        [cell] => {
            row.text.matches(rows::is_bar).count() == 2
                && cell.width() == 3
                && cell.tokens.iter().all(|token| token.column == 1)
        }
        _ => false,
    };
    let first = rows.first().filter(|_| rows.iter().all(is_one_square))?;
    let message = "this board reads two ways: as a grid of one file, or as a frame of three";
    let fault = excerpt.error(Code::TwoReadings, first.text, message);
    Some(fault.with_help("give `size`, or label the files"))
}

/// Takes the rank labels that have cells of their own, as in a Markdown table.
fn take_inner_labels(rows: &mut [Row]) {
    for side in [0, 1] {
        let end = |row: &Row| if side == 0 { 0 } else { row.cells.len() - 1 };
        let has_label = |row: &Row| {
            row.cells.len() > 1
                && row.labels[side].is_none()
                && row.cells[end(row)].number().is_some()
        };
        if 2 * rows.iter().filter(|row| has_label(row)).count() > rows.len() {
            for row in rows.iter_mut().filter(|row| row.cells.len() > 1) {
                row.labels[side] = row.cells.remove(end(row)).number();
            }
        }
    }
}

impl<'t> Token<'t> {
    pub(super) fn spot(&self) -> Spot<'t> {
        Spot::new(self.text, self.mark)
    }
}

impl<'t> Cell<'t> {
    fn spot(&self) -> Spot<'t> {
        match self.tokens.as_slice() {
            [] => Spot::new(self.text, Some(Mark::Empty)),
            [token] => token.spot(),
            _ => Spot::new(self.text.trim_matches(' '), None),
        }
    }
}
