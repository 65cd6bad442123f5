//! From the cells that a rule finds to the squares of a board: less margins and labels, and unfolded.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::chess::Piece;
use crate::import::escapes;
use crate::puzzle::Mark;
use crate::syntax::board::labels::{FileLabels, is_run};
use crate::syntax::board::rows::{commonest, is_number};
use crate::syntax::board::{Hints, alphabet};
use crate::syntax::grammar::{Node, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Lists within a list.
    Nested,
    /// Any other rows in brackets or quotes.
    Listed,
    Commas,
    Tabs,
    OneLine,
    Digits,
}

#[derive(Clone)]
pub(crate) struct Row<'t> {
    pub(crate) text: &'t str,
    pub(crate) cells: Vec<&'t str>,
    /// Left and right.
    pub(crate) labels: [Option<&'t str>; 2],
}

#[derive(Clone)]
pub(crate) struct Cells<'t> {
    pub(crate) rows: Vec<Row<'t>>,
    pub(super) layout: Layout,
    /// Whether the rows were cut out of strings, or out of one long row.
    pub(super) is_unfolded: bool,
    pub(crate) files: Vec<FileLabels<'t>>,
}

impl<'t> Row<'t> {
    pub(super) fn of(node: Node<'t>) -> Self {
        let (text, mut cells, mut labels) = (node.as_str(), Vec::new(), [None; 2]);
        for part in node.into_inner() {
            match part.as_rule() {
                Rule::left_label => labels[0] = Some(part.as_str()),
                Rule::right_label => labels[1] = Some(part.as_str()),
                _ => cells.push(part.as_str()),
            }
        }
        Self {
            labels,
            ..Self::new(text, cells)
        }
    }

    pub(super) fn new(text: &'t str, mut cells: Vec<&'t str>) -> Self {
        // A string, or a row of one word, is cut into its signs, of which a full stop may be one.
        let is_bare =
            |cell: &&mut &str| !text[super::end_in(text, cell)..].starts_with(['"', '\'']);
        if cells.len() > 1 {
            (cells.iter_mut().filter(is_bare)).for_each(|cell| *cell = without_fraction(cell));
        }
        let labels = [None; 2];
        Self {
            text,
            cells,
            labels,
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub(super) fn first_filled(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !is_blank(cell))
    }

    pub(super) fn last_filled(&self) -> Option<usize> {
        self.cells.iter().rposition(|cell| !is_blank(cell))
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &'t str> {
        self.cells.iter().copied().filter(|cell| !is_blank(cell))
    }
}

/// numpy writes a whole number as `1.`, `1.0` or `1.000000000000000000e+00`.
fn without_fraction(word: &str) -> &str {
    let is_zeros = |fraction: &str| {
        let digits = fraction.trim_end_matches("e+00");
        digits.bytes().all(|digit| digit == b'0')
    };
    match word.split_once('.') {
        Some((whole, fraction)) if is_number(whole) && is_zeros(fraction) => whole,
        _ => word,
    }
}

pub(super) fn is_blank(cell: &str) -> bool {
    cell.trim_ascii().is_empty()
}

/// The text of a cell, which JSON may have written as `\u265b`, and a sheet with its quotes doubled.
pub(crate) fn unescape(cell: &str) -> Cow<'_, str> {
    match cell.trim_ascii() {
        cell if cell.contains("\"\"") => cell.replace("\"\"", "\"").into(),
        cell if cell.contains("\\u") => escapes::signs(cell).map(|(_, sign)| sign).collect(),
        cell => cell.into(),
    }
}

/// What a cell is on a board of marks.
pub(crate) fn mark(cell: &str, hints: &Hints) -> Option<Mark> {
    let cell = unescape(cell);
    let is_any = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    alphabet::only(&cell)
        .and_then(|sign| hints.mark(sign))
        .or_else(|| {
            let queen = is_any(&["1", "true"]).then_some(Mark::Man(Piece::Queen.white()));
            queen.or(is_any(&["", "0", "false", "null", "none"]).then_some(Mark::Empty))
        })
}

impl<'t> Cells<'t> {
    pub(super) fn new(rows: Vec<Row<'t>>, layout: Layout, hints: &Hints) -> Self {
        let mut cells = Self {
            rows,
            layout,
            is_unfolded: false,
            files: Vec::new(),
        };
        if matches!(layout, Layout::Commas | Layout::Tabs) {
            cells = cells.without_margins(hints).unwrap_or(cells);
        }
        if !matches!(layout, Layout::Nested | Layout::OneLine) {
            cells = cells.without_labels(hints).unwrap_or(cells);
        }
        cells.unfold(hints);
        cells
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &'t str> + Clone {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    pub(super) fn width(&self) -> usize {
        commonest(self.rows.iter().map(|row| row.cells.len()))
    }

    pub(crate) fn may_have_labels(&self) -> bool {
        matches!(self.layout, Layout::Commas | Layout::Tabs) && !self.is_unfolded
    }

    pub(super) fn is_block(&self) -> bool {
        self.rows.len() > 1 && self.width() > 1
    }

    pub(super) fn names(&self) -> usize {
        let names = self.all().map(str::trim_ascii);
        FxHashSet::from_iter(names.filter(|name| !alphabet::is_no_region(name))).len()
    }

    /// Whether it is n x n with n names.
    fn is_whole(&self) -> bool {
        let side = self.rows.len();
        self.rows.iter().all(|row| row.cells.len() == side)
            && self.names() == side
            && !self.all().any(is_blank)
    }

    pub(super) fn shows_empties(&self, hints: &Hints) -> bool {
        self.all()
            .any(|cell| !is_blank(cell) && mark(cell, hints) == Some(Mark::Empty))
    }

    /// Blank rows and columns around a board, and a caption among them, are no part of it if no blank
    /// cell is a square: if it has regions, or a mark for its empty squares.
    fn without_margins(&self, hints: &Hints) -> Option<Self> {
        let is_caption =
            |cell: &str| cell.len() > 2 && !cell.contains(':') && mark(cell, hints).is_none();
        let is_inside = |row: &Row| row.filled().nth(1).is_some() || !row.filled().all(is_caption);
        let rows = &self.rows
            [self.rows.iter().position(is_inside)?..=self.rows.iter().rposition(is_inside)?];
        let left = rows.iter().filter_map(Row::first_filled).min()?;
        let right = rows.iter().filter_map(Row::last_filled).max()?;
        let cut = |row: &Row<'t>| {
            let cells = row.cells.iter().take(right + 1).skip(left);
            Row::new(row.text, cells.copied().collect())
        };
        let is_a_rank = |row: &&Row| !hints.has_regions || !row.is_blank();
        let inner = Self {
            rows: rows.iter().filter(is_a_rank).map(cut).collect(),
            files: Vec::new(),
            ..*self
        };
        // The corner between the labels is blank.
        let is_full = !inner.all().skip(1).any(is_blank);
        (is_full && (hints.has_regions || inner.shows_empties(hints))).then_some(inner)
    }

    /// An edge is labels if it counts up or down and cannot be squares. Any names can be regions, so
    /// there it is labels only if that makes the board whole.
    fn without_labels(&self, hints: &Hints) -> Option<Self> {
        let mut inner = self.clone();
        // Where digits are marks, `size` says whether there is room for them.
        let is_oversized = hints.has_numbers
            && hints
                .size
                .is_some_and(|size| size.area() < self.all().count());
        let are_marks = |cells: &[&str]| {
            !hints.has_regions
                && !is_oversized
                && cells.iter().all(|cell| mark(cell, hints).is_some())
        };
        for side in [0, 1] {
            let is_done =
                |cells: &Self| cells.rows.len() < 2 || (hints.has_regions && cells.is_whole());
            let end = |length: usize| side * length.saturating_sub(1);
            if is_done(&inner) {
                break;
            }
            let edge = &inner.rows[end(inner.rows.len())];
            let cells = Vec::from_iter(edge.filled());
            // Zeros and ones can be labels too, where a sheet leaves the corner before them blank.
            let has_a_corner = cells.len() + 1 == edge.cells.len()
                && is_blank(edge.cells[0])
                && cells.iter().all(|cell| is_number(cell));
            if let Some(files) = FileLabels::of_cells(edge.text, &cells)
                .filter(|_| !are_marks(&cells) || (side == 0 && has_a_corner))
            {
                inner.rows.remove(end(inner.rows.len()));
                inner.files.push(files);
            }
            if is_done(&inner) {
                break;
            }
            inner.take_rank_labels(side, &are_marks);
        }
        // Labels below the last rank hid the end of the ranks' own.
        if !hints.has_regions {
            inner.take_rank_labels(0, &are_marks);
        }
        (!hints.has_regions || inner.is_whole()).then_some(inner)
    }

    fn take_rank_labels(&mut self, side: usize, are_marks: &dyn Fn(&[&str]) -> bool) {
        let end = |row: &Row| side * (row.cells.len() - 1);
        let has_room = |row: &Row| row.cells.len() > 1 && row.labels[side].is_none();
        if !self.rows.iter().all(has_room) {
            return;
        }
        let column = Vec::from_iter(self.rows.iter().map(|row| row.cells[end(row)].trim_ascii()));
        let is_spare = (self.files.first()).is_some_and(|files| files.len() < self.width());
        if is_run(&column) && (is_spare || !are_marks(&column)) {
            for (row, label) in self.rows.iter_mut().zip(column) {
                row.cells.remove(end(row));
                row.labels[side] = Some(label);
            }
        }
    }

    /// Makes rows of a board that is one row, and cells of rows that are one string each.
    fn unfold(&mut self, hints: &Hints) {
        if let [row] = self.rows.as_slice() {
            let length = row.cells.len();
            let string_width = commonest(row.cells.iter().map(|cell| squares_in(cell, hints)));
            let width = match hints.size {
                _ if hints.has_regions => Some(length.isqrt())
                    .filter(|side| side * side == length && string_width != length),
                Some(size) if size.area() == length && string_width <= 1 => Some(size.width()),
                _ => None,
            };
            let width = width.or((string_width > 1).then_some(1));
            if let Some(width) = width.filter(|&width| width < length) {
                let text = row.text;
                let rank = |cells: &[&'t str]| Row::new(spanning(text, cells), cells.to_vec());
                self.rows = row.cells.chunks(width).map(rank).collect();
                self.is_unfolded = true;
            }
        }
        let is_string = |row: &Row| row.cells.len() == 1;
        let is_one_file = || self.all().all(|cell| squares_in(cell, hints) <= 1);
        if self.rows.len() > 1 && self.rows.iter().all(is_string) && !is_one_file() {
            let strings = Vec::from_iter(self.all());
            let has_gaps = hints.has_regions || are_spaces_gaps(&strings, hints);
            for (row, string) in self.rows.iter_mut().zip(strings) {
                row.cells = cut(string, has_gaps);
            }
            self.is_unfolded = true;
        }
    }

    /// The first cell of a second board: each line has one gap in the same place that is much wider than
    /// its others, and nothing says that the whole is one board.
    pub(crate) fn second_board(&self, text: &'t str, hints: &Hints) -> Option<&'t str> {
        let (width, height) = (self.width(), self.rows.len());
        let is_one_board =
            width == height || hints.size.is_some_and(|size| size.area() == width * height);
        if is_one_board || !matches!(self.layout, Layout::Digits | Layout::Listed) {
            return None;
        }
        let gap = |(before, after): (&str, &'t str)| {
            let gap = super::end_in(text, before)..super::end_in(text, after) - after.len();
            (text.get(gap).unwrap_or_default(), after)
        };
        let gaps = Vec::from_iter(self.all().zip(self.all().skip(1)).map(gap));
        let division = |line: &[(&str, &'t str)]| {
            let numbered = line.iter().enumerate();
            let (index, &(widest, start)) = numbered.max_by_key(|(_, (gap, _))| gap.len())?;
            let rivals = line.iter().filter(|(gap, _)| gap.len() + 2 > widest.len());
            let is_inside = index > 0 && index + 1 < line.len();
            (is_inside && rivals.count() == 1 && !widest.contains([',', ';']))
                .then_some((index, start))
        };
        let mut lines = gaps.split(|(gap, _)| gap.contains('\n')).map(division);
        let (index, start) = lines.next()??;
        let is_alike = |other: Option<_>| matches!(other, Some((other, _)) if other == index);
        (is_alike(lines.next()?) && lines.all(is_alike)).then_some(start)
    }
}

/// How many squares `cell` has, if it is taken for a row.
fn squares_in(cell: &str, hints: &Hints) -> usize {
    let is_one_mark = !hints.has_regions && !cell.contains(' ') && mark(cell, hints).is_some();
    if is_one_mark { 1 } else { signs(cell).count() }
}

/// The part of `text` from the first of `cells` to the last.
fn spanning<'t>(text: &'t str, cells: &[&str]) -> &'t str {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    &text[super::end_in(text, first) - first.len()..super::end_in(text, last)]
}

/// In quotes a space is a square, unless the rows show their empty squares or space out all their marks.
fn are_spaces_gaps(strings: &[&str], hints: &Hints) -> bool {
    let is_spaced_out = |string: &&str| string.split(' ').all(|word| signs(word).count() == 1);
    let is_empty = |sign: &str| !is_blank(sign) && mark(sign, hints) == Some(Mark::Empty);
    strings.iter().all(is_spaced_out) || strings.iter().any(|string| signs(string).any(is_empty))
}

fn cut(string: &str, has_gaps: bool) -> Vec<&str> {
    if string.contains(',') {
        string.split(',').collect()
    } else if !has_gaps {
        signs(string).collect()
    } else if string.trim_ascii().contains(' ') {
        string.split_ascii_whitespace().collect()
    } else {
        signs(string.trim_ascii()).collect()
    }
}

fn signs(text: &str) -> impl Iterator<Item = &str> {
    escapes::signs(text).map(|(written, _)| written)
}
