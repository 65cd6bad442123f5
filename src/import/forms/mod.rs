//! Boards as programs and spreadsheets write them: lists, sheets, digits, brackets and PGN tags.
//!
//! The rules of grammar/forms.pest give rows of cells. This file finds the forms in a text, `cells`
//! brings their rows into shape, and `fit` says whether they are a board.

mod cells;
mod fit;

pub(crate) use cells::{Cells, mark, unescape};
use cells::{Layout, Row};

use super::sheet::{Divider, Sheet};
use super::source::{self, Tree};
use crate::syntax::board::Hints;
use crate::syntax::board::alphabet::{is_bar, is_joint};
use crate::syntax::board::labels::FileLabels;
use crate::syntax::board::rows::commonest;
use crate::syntax::grammar::{self, Node, Rule, first};
use crate::syntax::text::head;

/// The parser holds a node for each cell, so it gets no more text than this at once. That is room for
/// the largest board with each square on a line of its own, indented by fifty columns.
const WINDOW: usize = 1 << 20;

pub(crate) struct Form<'t> {
    pub(crate) text: &'t str,
    /// Whether it fits as a board at all.
    pub(crate) fits: bool,
    /// Whether it has several ranks and files, and the marks of a board besides its form.
    pub(crate) has_marks: bool,
    pub(crate) content: Content<'t>,
}

pub(crate) enum Content<'t> {
    Cells(Cells<'t>),
    Fen(&'t str),
    /// It is longer than the window, and so than any board.
    TooLarge,
}

/// The forms that may be boards, among the lines of `text`.
pub(crate) fn on_lines<'t>(text: &'t str, hints: &Hints) -> impl Iterator<Item = Form<'t>> {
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
pub(crate) fn is_in_program(text: &str, hints: &Hints) -> bool {
    let tree = Tree::of(text);
    let mut lists = tree.root().outermost(source::Node::is_list);
    lists.any(|list| Form::of_list(list, hints).fits)
}

fn end_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() + part.len() - text.as_ptr().addr()
}

/// The form at the start of `text`, which follows the lines `before`.
fn at_line<'t>(before: &str, text: &'t str, hints: &Hints) -> Option<Form<'t>> {
    let line = text.lines().next()?;
    if line.contains('\t')
        && let Some(form) = tabs(text, hints)
    {
        // Rows that need no empty cells are a drawing, whose gaps are tabs.
        if form.fits {
            return Some(form);
        }
        return digits(form.text, hints).or(Some(form));
    }
    if hints.is_sheet
        && hints.has_regions
        && let Some(form) = commas(text, hints)
    {
        return Some(form);
    }
    if let Some(form) = digits(text, hints) {
        return Some(form);
    }
    let has_signs = |line: &str| line.contains(['[', '(', '{', '"', '\'', ',', ';', '/', '|']);
    let may_start = || hints.has_regions || has_signs(line) || FileLabels::parse(line).is_some();
    // No form starts with a bar. With no sign in two lines, the only one left is a whole board on one.
    let is_a_rank = line.trim_ascii_start().starts_with(is_bar)
        || (!text.lines().take(2).any(has_signs) && has_a_twin(before, text));
    let node = (!is_a_rank && may_start()).then(|| first(Rule::form, text))?;
    let Some(node) = node.filter(|node| node.as_rule() != Rule::one_line) else {
        return commas(text, hints).or_else(|| {
            let node = first(Rule::form, text).filter(|_| !has_a_twin(before, text))?;
            Some(Form::of(node, Layout::OneLine, hints))
        });
    };
    let layout = match node.as_rule() {
        Rule::pgn => {
            let text = node.as_str().trim_ascii_end();
            let fen = node.into_inner().next()?.as_str().trim_ascii();
            return Some(Form::whole(text, Content::Fen(fen)));
        }
        Rule::whole_list => Layout::Nested,
        _ => Layout::Listed,
    };
    Some(Form::of(node, layout, hints))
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

/// The cells of one line of a sheet. Only the name of a region, in a sheet's own file, may have a space
/// and no quotes: anywhere else that is prose.
fn sheet_row<'t>(sheet: &mut Sheet, line: &'t str, hints: &Hints) -> Option<Row<'t>> {
    let takes_spaces = hints.is_sheet && hints.has_regions;
    let is_foreign = |sign: char| {
        ",;:/[](){}\"\t".contains(sign) || is_bar(sign) || (" '".contains(sign) && !takes_spaces)
    };
    let cells = sheet.cells(line, |cell| !cell.contains(is_foreign))?;
    Some(Row::new(line, cells))
}

/// Rows of cells divided by commas. Excel may start them with `sep=;`, and Python on Windows doubles
/// their line ends. A sheet of regions is one square board, so no blank line in it can mean anything.
fn commas<'t>(text: &'t str, hints: &Hints) -> Option<Form<'t>> {
    let text = text.trim_start_matches([' ', '\t']);
    let is_divided = |line: &&str| line.contains([',', ';']);
    let first = text.lines().next().filter(is_divided)?;
    let has_a_header = first.len() == "sep=;".len() && first.starts_with("sep=");
    let (mut sheet, mut rows) = (Sheet::new(Divider::Commas), Vec::new());
    let (mut blanks, mut spacing) = (0, None);
    for line in text.lines().skip(has_a_header.into()) {
        if line.trim_ascii().is_empty() {
            blanks += 1;
            continue;
        }
        let is_in_step = rows.is_empty() || blanks == *spacing.get_or_insert(blanks.min(1));
        match sheet_row(&mut sheet, line, hints).filter(|row| row.cells.len() > 1) {
            Some(row) if is_in_step || (hints.is_sheet && hints.has_regions) => rows.push(row),
            _ => break,
        }
        blanks = 0;
    }
    // Two rows with a blank line between them are too few to be doubled line ends.
    if spacing == Some(1) && rows.len() == 2 && !(hints.is_sheet && hints.has_regions) {
        rows.pop();
    }
    Form::of_sheet(text, rows, Layout::Commas, hints)
}

/// Rows of cells divided by tabs. A blank line is among them only if it has as many as its neighbours.
fn tabs<'t>(text: &'t str, hints: &Hints) -> Option<Form<'t>> {
    let (mut sheet, mut rows) = (Sheet::new(Divider::Tabs), Vec::<Row>::new());
    for line in text.lines().take_while(|line| !line.is_empty()) {
        let Some(row) = sheet_row(&mut sheet, line, hints) else {
            break;
        };
        let is_apart = |above: &Row| {
            (above.is_blank() || row.is_blank()) && above.cells.len() != row.cells.len()
        };
        if rows.last().is_some_and(is_apart) {
            break;
        }
        rows.push(row);
    }
    Form::of_sheet(text, rows, Layout::Tabs, hints)
}

/// Rows of digits, with any rules and file labels around them.
fn digits<'t>(text: &'t str, hints: &Hints) -> Option<Form<'t>> {
    // Only file labels and a rule can come before the first row.
    if hints.has_regions
        || hints.has_numbers
        || !text.lines().take(3).any(|line| is_digit_row(line, hints))
    {
        return None;
    }
    let (mut rows, mut end, mut has_digits) = (Vec::new(), 0, false);
    for line in text.lines() {
        let is_row = is_digit_row(line, hints);
        if is_row || FileLabels::parse(line).is_some_and(|labels| labels.is_spaced_run()) {
            let Some(row) = first(Rule::digit_row, line) else {
                break;
            };
            rows.push(Row::of(row));
            has_digits |= is_row;
        } else if !is_rule(line) {
            break;
        }
        end = end_in(text, line);
    }
    has_digits.then(|| Form::with(text[..end].trim_ascii(), rows, Layout::Digits, hints))
}

fn is_rule(line: &str) -> bool {
    let is_separator = || line.contains(is_bar) && line.contains("--");
    !line.contains(char::is_alphanumeric)
        && (is_separator() || grammar::parse(Rule::rule, line.trim_ascii()).is_some())
}

/// Whether the digits of `line` are its squares, and not just its labels.
fn is_digit_row(line: &str, hints: &Hints) -> bool {
    let signs = || {
        line.chars()
            .filter(|&sign| !sign.is_whitespace() && !is_bar(sign))
    };
    let is_most = |wanted: &dyn Fn(char) -> bool| {
        2 * signs().filter(|&sign| wanted(sign)).count() > signs().count()
    };
    let has_blank_cell = || {
        let cells = line.trim_ascii().trim_matches(is_bar).split(is_bar);
        cells.map(str::trim_ascii).any(str::is_empty)
    };
    if hints.has_digit_marks() {
        return is_most(&|sign| sign.is_ascii_digit() || hints.mark(sign).is_some())
            && !has_blank_cell();
    }
    if !line.contains(['0', '1']) || !is_most(&|sign| sign.is_ascii_digit()) {
        return false;
    }
    if line.contains(is_bar) {
        signs().all(|sign| sign.is_ascii_digit()) && !has_blank_cell()
    } else {
        grammar::parse(Rule::marks_line, line.trim_ascii()).is_none()
    }
}

impl<'t> Form<'t> {
    fn of(node: Node<'t>, layout: Layout, hints: &Hints) -> Self {
        let text = node.as_str().trim_end_matches(' ');
        let rows = node.into_inner().map(Row::of).collect();
        Self::with(text, rows, layout, hints)
    }

    pub(crate) fn of_list(list: source::Node<'t>, hints: &Hints) -> Self {
        if list.text().len() > WINDOW {
            return Self::whole(list.text(), Content::TooLarge);
        }
        let layout = match list.is_nested() {
            true => Layout::Nested,
            false => Layout::Listed,
        };
        let rows = list
            .rows()
            .into_iter()
            .map(|(text, cells)| Row::new(text, cells));
        Self::with(list.text(), rows.collect(), layout, hints)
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
        let start = if first == 0 {
            0
        } else {
            end_in(text, rows[first - 1].text)
        };
        let text = text[start..end_in(text, rows[last].text)].trim_start_matches('\n');
        Some(Self::with(
            text.trim_end_matches(' '),
            rows[first..=last].to_vec(),
            layout,
            hints,
        ))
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

    fn with(text: &'t str, rows: Vec<Row<'t>>, layout: Layout, hints: &Hints) -> Self {
        let cells = Cells::new(rows, layout, hints);
        let has_marks = fit::has_marks(&cells, hints);
        Self {
            text,
            fits: fit::fits(text, &cells, has_marks, hints),
            has_marks: has_marks && cells.is_block(),
            content: Content::Cells(cells),
        }
    }

    pub(crate) fn squares(&self) -> usize {
        match &self.content {
            Content::Cells(cells) => {
                cells.rows.len() * cells.rows.first().map_or(0, |row| row.cells.len())
            }
            Content::Fen(_) | Content::TooLarge => 0,
        }
    }
}
