//! The lines of a drawing, as the grammar finds them.

pub(in crate::syntax) use super::alphabet::{is_bar, is_joint};
use super::{Hints, MAX_LINES, too_large};
use crate::chess::MAX_SIDE;
use crate::diagnostic::Code;
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::text::head;

/// Room for a full rank of regions with long names.
const MAX_ROW_MARKS: usize = 16 * MAX_SIDE;

pub(super) enum Line<'t> {
    Rule(&'t str),
    Row(Row<'t>),
}

#[derive(Clone, Default)]
pub(super) struct Row<'t> {
    pub(super) text: &'t str,
    pub(super) has_bars: bool,
    /// What lies between the bars. A row without bars is one cell.
    pub(super) cells: Vec<Cell<'t>>,
    /// What lies beyond the outermost bars, left and right.
    pub(super) overhangs: [Option<Cell<'t>>; 2],
    /// The rank labels, left and right.
    pub(super) labels: [Option<&'t str>; 2],
}

#[derive(Clone)]
pub(super) struct Cell<'t> {
    pub(super) text: &'t str,
    pub(super) tokens: Vec<Token<'t>>,
}

/// One character that is no blank.
#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub(super) text: &'t str,
    /// None for a character that is no mark.
    pub(super) mark: Option<Mark>,
    /// Counted in characters from the start of its cell.
    pub(super) column: usize,
}

/// Whether `line`, which has no bars, can serve a frame as its top or bottom: `-----`, `.---.`, `_____`.
pub(in crate::syntax) fn is_plain_edge(line: &str) -> bool {
    let strokes = line.trim_matches(['.', '\'', '`', '/', '\\']);
    line.len() - strokes.len() <= 2
        && strokes.len() > 1
        && strokes
            .chars()
            .all(|stroke| matches!(stroke, '-' | '_' | '‾' | ' '))
}

/// Whether `rule` is only lone signs among bars, as in `| - | = |`, and so a mistyped rank.
pub(in crate::syntax) fn is_scattered(rule: &str) -> bool {
    let mut signs = rule.split(|sign| sign == ' ' || is_bar(sign));
    rule.contains(is_bar)
        && signs.clone().all(|sign| sign.chars().nth(1).is_none())
        && signs.any(|sign| !matches!(sign, "" | "-"))
}

pub(super) fn parse<'t>(excerpt: &Excerpt, text: &'t str, hints: &Hints) -> Read<Vec<Line<'t>>> {
    // Each mark takes some memory, so the limits come first.
    for (index, line) in text.split('\n').enumerate() {
        let is_long = line.len() > MAX_ROW_MARKS
            && (line.len() > 16 * MAX_ROW_MARKS
                || line.chars().filter(|&c| c != ' ').count() > MAX_ROW_MARKS);
        if is_long || index == MAX_LINES {
            return Err(too_large(excerpt.place(head(line, MAX_SIDE))).into());
        }
        if line.trim_start_matches([' ', '\t']).is_empty() {
            let (code, message, help) = match index {
                0 => (
                    Code::NoBoard,
                    "this board has no rows",
                    "draw one row for each rank",
                ),
                _ => (
                    Code::BadRow,
                    "a blank line divides this board",
                    "remove it, or write `.` for each empty square",
                ),
            };
            return Err(excerpt.error(code, line, message).with_help(help).into());
        }
    }
    let nodes = grammar::nodes(Rule::board, text);
    Ok(nodes.map(|node| line(node, hints)).collect())
}

fn line<'t>(node: Node<'t>, hints: &Hints) -> Line<'t> {
    let text = node.as_str().trim_end_matches([' ', '\t']);
    if node.as_rule() == Rule::rule {
        return Line::Rule(text);
    }
    let mut row = Row {
        text,
        has_bars: node.as_rule() == Rule::barred_row,
        ..Row::default()
    };
    for part in node.into_inner() {
        match part.as_rule() {
            Rule::left_label => row.labels[0] = Some(part.as_str()),
            Rule::right_label => row.labels[1] = Some(part.as_str()),
            Rule::left_overhang => row.overhangs[0] = Some(cell(part, hints)),
            Rule::right_overhang => row.overhangs[1] = Some(cell(part, hints)),
            _ => row.cells.push(cell(part, hints)),
        }
    }
    Line::Row(row)
}

fn cell<'t>(node: Node<'t>, hints: &Hints) -> Cell<'t> {
    let text = node.as_str();
    let signs = text.char_indices().enumerate();
    let marks = signs.filter(|(_, (_, sign))| !matches!(sign, ' ' | '\t'));
    let tokens = marks.map(|(column, (start, sign))| Token {
        text: &text[start..start + sign.len_utf8()],
        mark: hints.mark(sign),
        column,
    });
    Cell {
        text,
        tokens: tokens.collect(),
    }
}

impl<'t> Row<'t> {
    fn all_cells(&self) -> impl Iterator<Item = &Cell<'t>> {
        self.cells.iter().chain(self.overhangs.iter().flatten())
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &Token<'t>> {
        self.all_cells().flat_map(|cell| &cell.tokens)
    }

    /// Whether it has a rank label, outside its bars or in a cell at either end.
    pub(super) fn is_labelled(&self) -> bool {
        let mut ends = self.cells.first().into_iter().chain(self.cells.last());
        self.labels != [None; 2]
            || (self.cells.len() > 1 && ends.any(|cell| cell.number().is_some()))
    }

    pub(super) fn is_dashes(&self) -> bool {
        self.labels == [None; 2]
            && (self.tokens()).all(|token| token.text == "-" && token.mark == Some(Mark::Empty))
            && self.tokens().next().is_some()
            && self.all_cells().all(|cell| !cell.tokens.is_empty())
    }
}

impl<'t> Cell<'t> {
    pub(super) fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// Its digits, if it holds nothing else. In Markdown they may be bold.
    pub(super) fn number(&self) -> Option<&'t str> {
        let text = self.text.trim();
        let bold = || text.strip_prefix("**")?.strip_suffix("**");
        Some(bold().unwrap_or(text)).filter(|text| is_number(text))
    }
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// The commonest of `values`, and of equally common ones the first.
pub(crate) fn commonest(values: impl Iterator<Item = usize> + Clone) -> usize {
    let first = values.clone().next().unwrap_or(0);
    if values.clone().all(|value| value == first) {
        return first;
    }
    let mut tally = rustc_hash::FxHashMap::<usize, usize>::default();
    values
        .clone()
        .for_each(|value| *tally.entry(value).or_default() += 1);
    let rarest_last = |value: &usize| std::cmp::Reverse(tally[value]);
    values.min_by_key(rarest_last).unwrap_or(first)
}
