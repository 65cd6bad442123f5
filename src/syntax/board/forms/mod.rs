//! Boards as programs and spreadsheets write them: lists, sheets, digits, brackets and PGN tags.
//!
//! `import` and the rules of grammar/forms.pest give rows of cells. This file finds the forms in a text,
//! `shape` brings their rows into shape, and `fit` says whether they are a board.

mod fit;
mod shape;

pub(super) use shape::unfold;

use super::alphabet::{is_bar, is_joint};
use super::labels::Labels;
use super::rows::commonest;
use super::table::{Layout, Table};
use super::{Hints, Picture, edges, read_fen, too_large};
use crate::chess::MAX_SIDE;
use crate::grammar::{self, Rule, first};
use crate::import::source::{self, Tree};
use crate::import::{Row, is_blank, offset, sheet};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::text::{first_line, head};

/// The parser holds a node for each cell, so it gets no more text than this at once. That is room for
/// the largest board with each square on a line of its own, indented by fifty columns.
const WINDOW: usize = 1 << 20;

pub(in crate::syntax) struct Form<'t> {
    pub(in crate::syntax) text: &'t str,
    /// Whether it fits as a board at all.
    pub(in crate::syntax) fits: bool,
    /// Whether it has several ranks and files, and the marks of a board besides its form.
    pub(in crate::syntax) has_marks: bool,
    content: Content<'t>,
}

enum Content<'t> {
    Readings(Vec<Table<'t>>),
    Fen(&'t str),
    /// It is longer than the window, and so than any board.
    TooLarge,
}

/// The forms that may be boards, among the lines of `text`.
pub(in crate::syntax) fn on_lines<'t>(
    text: &'t str,
    hints: &Hints,
) -> impl Iterator<Item = Form<'t>> {
    let mut start = 0;
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |end| from + end);
    std::iter::from_fn(move || {
        while start < text.len() {
            let (before, rest) = text.split_at(start);
            let window = head(rest, WINDOW);
            let is_cut_off = |form: &Form| {
                window.len() < rest.len()
                    && window[end_in(window, form.text)..].lines().count() <= 2
            };
            let form = at_line(before, window, hints).map(|form| match is_cut_off(&form) {
                true if form.fits => Form::whole(rest.trim_ascii(), Content::TooLarge),
                _ => form,
            });
            let end = form.as_ref().map_or(start, |form| end_in(text, form.text));
            start = line_end(end) + 1;
            if let Some(form) = form.filter(|form| form.fits) {
                return Some(form);
            }
        }
        None
    })
}

/// Whether a list that may be a board stands in `text`, as in the source of a program.
pub(in crate::syntax) fn is_in_program(text: &str, hints: &Hints) -> bool {
    let tree = Tree::of(text);
    let mut lists = tree.root().outermost(source::Node::is_list);
    lists.any(|list| Form::of_list(list, hints).fits)
}

fn end_in(text: &str, part: &str) -> usize {
    offset(text, part) + part.len()
}

/// The form at the start of `text`, which follows the lines `before`.
fn at_line<'t>(before: &str, text: &'t str, hints: &Hints) -> Option<Form<'t>> {
    let line = text.lines().next()?;
    let is_regions_sheet = hints.is_sheet && hints.has_regions;
    // Only the name of a region, in a sheet's own file, may have a space and no quotes. Elsewhere that is prose.
    let may_be_bare = if is_regions_sheet {
        is_a_name
    } else {
        is_a_word
    };
    let commas = || {
        let text = line
            .contains([',', ';'])
            .then(|| text.trim_start_matches([' ', '\t']))?;
        let rows = sheet::commas(text, is_regions_sheet, may_be_bare);
        Form::of_sheet(text, rows, Layout::Commas, hints)
    };
    if line.contains('\t')
        && let Some(form) =
            Form::of_sheet(text, sheet::tabs(text, may_be_bare), Layout::Tabs, hints)
    {
        // Rows that need no empty cells are a drawing, whose gaps are tabs.
        return (!form.fits)
            .then(|| digits(form.text, hints))
            .flatten()
            .or(Some(form));
    } else if let Some(form) = if is_regions_sheet {
        commas()
    } else {
        digits(text, hints)
    } {
        return Some(form);
    }
    let has_signs = |line: &str| line.contains(['[', '(', '{', '"', '\'', ',', ';', '/', '|']);
    let may_start = || hints.has_regions || has_signs(line) || Labels::parse(line).is_some();
    // No form starts with a bar. With no sign in two lines, the only one left is a whole board on one.
    let is_a_rank = line.trim_ascii_start().starts_with(is_bar)
        || (!text.lines().take(2).any(has_signs) && has_a_twin(before, text));
    let node = (!is_a_rank && may_start()).then(|| first(Rule::form, text))?;
    let layout = match node.as_ref().map(|node| node.as_rule()) {
        None | Some(Rule::one_line) if let Some(form) = commas() => return Some(form),
        Some(Rule::one_line) if !has_a_twin(before, text) => Layout::OneLine,
        None | Some(Rule::one_line) => return None,
        Some(Rule::pgn) => {
            let text = node.as_ref()?.as_str().trim_ascii_end();
            let fen = node?.into_inner().next()?.as_str().trim_ascii();
            return Some(Form::whole(text, Content::Fen(fen)));
        }
        Some(Rule::whole_list) => Layout::Nested,
        Some(_) => Layout::Listed,
    };
    let text = node.as_ref()?.as_str().trim_end_matches(' ');
    let rows = node?.into_inner().map(Row::of).collect();
    Some(Form::with(text, rows, layout, hints))
}

fn is_a_name(cell: &str) -> bool {
    !cell.contains(|sign| ",;:/[](){}\"\t".contains(sign) || is_bar(sign))
}

fn is_a_word(cell: &str) -> bool {
    is_a_name(cell) && !cell.contains([' ', '\''])
}

/// Whether the first line of `text` touches one that is divided alike, and so is a rank of a drawing.
fn has_a_twin(before: &str, text: &str) -> bool {
    let mut lines = text.lines();
    let line = lines.next().unwrap_or_default();
    let divisions = |line: &str| line.matches(|sign| is_bar(sign) || is_joint(sign)).count();
    let words = |line: &str| line.split_ascii_whitespace().count();
    let is_twin = |other: &str| match divisions(line) {
        _ if other.contains(':') || other.trim_ascii().is_empty() => false,
        0 => !line.contains('/') && words(other).abs_diff(words(line)) <= 2,
        _ => divisions(other) > 0,
    };
    before.lines().next_back().is_some_and(is_twin) || lines.next().is_some_and(is_twin)
}

/// Rows of zeros and ones, or of other digits that a legend defines, with any rules and file labels.
fn digits<'t>(text: &'t str, hints: &Hints) -> Option<Form<'t>> {
    let has_own_digits = hints.has_own_digits();
    let is_row = |line: &str| is_digit_row(line) || (has_own_digits && is_bare_row(line, hints));
    // Only file labels and a rule can come before the first row.
    if hints.has_regions || hints.has_numbers || !text.lines().take(3).any(is_row) {
        return None;
    }
    let (mut rows, mut end) = (Vec::new(), 0);
    for line in text.lines() {
        let are_plain = |it: Labels| it.is_spaced_run() || (it.are_usual() && it.is_unmistakable());
        let row = (is_row(line) || Labels::parse(line).is_some_and(are_plain))
            .then(|| first(Rule::digit_row, line));
        match row.flatten() {
            Some(row) => rows.push(Row::of(row)),
            None if is_rule(line) => {}
            None => break,
        }
        end = end_in(text, line);
    }
    // Between bars, any other digits are a drawing, in which a space may be a square.
    let is_bare = has_own_digits && !text[..end].contains(is_bar);
    let is_telling = |row: &Row| is_row(row.text) && (is_bare || row.text.contains('0'));
    (rows.iter().any(is_telling))
        .then(|| Form::with(text[..end].trim_ascii(), rows, Layout::Digits, hints))
}

/// Whether `line` has no bars, and most of it is digits and marks.
fn is_bare_row(line: &str, hints: &Hints) -> bool {
    let signs = line.chars().filter(|sign| !sign.is_whitespace());
    let is_known = |&sign: &char| sign.is_ascii_digit() || hints.mark(sign).is_some();
    !line.contains(is_bar) && 2 * signs.clone().filter(is_known).count() > signs.count()
}

fn is_rule(line: &str) -> bool {
    let is_separator = || line.contains(is_bar) && line.contains("--");
    !line.contains(char::is_alphanumeric)
        && (is_separator() || grammar::parse(Rule::rule, line.trim_ascii()).is_some())
}

/// Whether the digits of `line` are its squares, and not just its labels.
fn is_digit_row(line: &str) -> bool {
    let digits = line.bytes().filter(u8::is_ascii_digit).count();
    let signs = || {
        line.matches(|sign: char| !sign.is_whitespace() && !is_bar(sign))
            .count()
    };
    let mut cells = line.trim_ascii().trim_matches(is_bar).split(is_bar);
    match digits > 0 && 2 * digits > signs() {
        true if line.contains(is_bar) => digits == signs() && !cells.any(is_blank),
        true => grammar::parse(Rule::marks_line, line.trim_ascii()).is_none(),
        false => false,
    }
}

impl<'t> Form<'t> {
    pub(in crate::syntax) fn of_list(list: source::Node<'t>, hints: &Hints) -> Self {
        match list.text() {
            text if text.len() > WINDOW => Self::whole(text, Content::TooLarge),
            text if list.is_nested() => Self::with(text, list.rows(), Layout::Nested, hints),
            text => Self::with(text, list.rows(), Layout::Listed, hints),
        }
    }

    /// A few words at either end, as in `Level 1, by Ann`, are a remark and no names of regions.
    fn of_sheet(text: &'t str, rows: Vec<Row<'t>>, layout: Layout, hints: &Hints) -> Option<Self> {
        let lengths = rows.iter().map(|row| row.filled().count());
        let side = commonest(lengths.filter(|&length| length > 1)).max(3);
        let is_a_row = |row: &Row| {
            let has_words = !row.text.contains('"') && row.filled().any(|cell| cell.contains(' '));
            !has_words || row.filled().count() + 1 >= side
        };
        let (first, last) = (
            rows.iter().position(is_a_row)?,
            rows.iter().rposition(is_a_row)?,
        );
        let start = rows[..first].last().map_or(0, |row| end_in(text, row.text));
        let text = text[start..end_in(text, rows[last].text)].trim_start_matches('\n');
        let rows = rows[first..=last].to_vec();
        Some(Self::with(text.trim_end_matches(' '), rows, layout, hints))
    }

    /// One that is not cut into cells here.
    fn whole(text: &'t str, content: Content<'t>) -> Self {
        Self {
            text,
            fits: true,
            has_marks: false,
            content,
        }
    }

    fn with(text: &'t str, mut rows: Vec<Row<'t>>, layout: Layout, hints: &Hints) -> Self {
        rows.iter_mut().for_each(Row::drop_fractions);
        let table = Table::new(text, rows, layout, hints);
        let readings = edges::readings(shape::without_margins(&table).unwrap_or(table));
        let has_marks = fit::has_marks(&readings[0]);
        Self {
            text,
            fits: fit::fits(&readings[0], has_marks),
            has_marks: has_marks && fit::is_block(&readings[0]),
            content: Content::Readings(readings),
        }
    }

    pub(in crate::syntax) fn squares(&self) -> usize {
        match &self.content {
            Content::Readings(readings) => readings[0].cells().count(),
            Content::Fen(_) | Content::TooLarge => 0,
        }
    }

    /// Its text is a slice of `excerpt`.
    pub(in crate::syntax) fn read(
        &self,
        excerpt: &Excerpt,
        faults: &mut Faults,
    ) -> Option<Picture> {
        match &self.content {
            Content::Readings(readings) => edges::picture(excerpt, readings, faults),
            Content::Fen(fen) => read_fen(excerpt, fen, faults),
            Content::TooLarge => {
                let start = head(first_line(self.text), MAX_SIDE);
                faults.push(too_large(excerpt.place(start)));
                None
            }
        }
    }
}
