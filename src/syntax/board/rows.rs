//! The lines of a drawing, as the grammar finds them.

pub(in crate::syntax) use super::alphabet::{is_bar, is_joint};
use super::labels::Labels;
use super::{Hints, MAX_LINES, too_large};
use crate::chess::MAX_SIDE;
use crate::diagnostic::Code;
use crate::grammar::{self, Node, Rule};
pub(in crate::syntax) use crate::import::is_number;
use crate::import::{Row, is_blank};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::text::head;

/// Room for a full rank of regions with long names.
const MAX_ROW_MARKS: usize = 16 * MAX_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Rank,
    Labels,
    Rule,
    /// A rank or a rule, as the size says.
    Doubtful,
}

pub(super) struct Line<'t> {
    /// Without bars it is one cell, and a plain rule has none.
    pub(super) row: Row<'t>,
    pub(super) role: Role,
    pub(super) has_bars: bool,
    /// Whether its first and its last cell lie beyond the outermost bars.
    pub(super) is_open: [bool; 2],
}

/// Whether `line`, which has no bars, can serve a frame as its top or bottom: `-----`, `.---.`, `_____`.
pub(in crate::syntax) fn is_plain_edge(line: &str) -> bool {
    let strokes = line.trim_matches(['.', '\'', '`', '/', '\\']);
    line.len() - strokes.len() <= 2
        && strokes.len() > 1
        && strokes.trim_matches(['-', '_', '‾', ' ']).is_empty()
}

pub(super) fn has_corners(rule: &str) -> bool {
    rule.starts_with(is_joint) && rule.ends_with(is_joint)
}

/// Whether `rule` is only lone signs among bars, as in `| - | = |`, and so a mistyped rank.
pub(in crate::syntax) fn is_scattered(rule: &str) -> bool {
    let mut signs = rule.split(|sign| sign == ' ' || is_bar(sign));
    rule.contains(is_bar)
        && signs.clone().all(|sign| sign.chars().nth(1).is_none())
        && signs.any(|sign| !matches!(sign, "" | "-"))
}

pub(super) fn parse<'t>(excerpt: &Excerpt, text: &'t str) -> Read<Vec<Line<'t>>> {
    if text.is_empty() {
        let help = "draw one row for each rank";
        return excerpt.refuse(Code::NoBoard, text, "this board has no rows", help);
    }
    // Each mark takes some memory, so the limits come first.
    for (index, line) in text.split('\n').enumerate() {
        let is_long = line.len() > 16 * MAX_ROW_MARKS
            || line.chars().filter(|&sign| sign != ' ').count() > MAX_ROW_MARKS;
        if is_long || index == MAX_LINES {
            return Err(too_large(excerpt.place(head(line, MAX_SIDE))).into());
        }
        if line.trim_start_matches([' ', '\t']).is_empty() {
            let help = "remove it, or write `.` for each empty square";
            return excerpt.refuse(Code::BadRow, line, "a blank line divides this board", help);
        }
    }
    Ok(grammar::nodes(Rule::board, text).map(Line::of).collect())
}

impl<'t> Line<'t> {
    fn of(node: Node<'t>) -> Self {
        let (sort, parts) = (node.as_rule(), node.clone().into_inner());
        let has = |wanted| parts.clone().any(|part| part.as_rule() == wanted);
        Self {
            role: if sort == Rule::rule {
                Role::Rule
            } else {
                Role::Rank
            },
            has_bars: sort == Rule::barred_row,
            is_open: [Rule::left_overhang, Rule::right_overhang].map(has),
            row: Row::of(node),
        }
    }

    /// The characters of its cells, but for blanks.
    pub(super) fn signs(&self) -> impl Iterator<Item = char> {
        let all = self.row.cells.iter().flat_map(|cell| cell.chars());
        all.filter(|sign| !matches!(sign, ' ' | '\t'))
    }

    /// How many cells have a bar on each side.
    pub(super) fn closed_cells(&self) -> usize {
        self.row.cells.len() - self.is_open.iter().filter(|&&is_open| is_open).count()
    }

    pub(super) fn is_dashes(&self, hints: &Hints) -> bool {
        self.signs().all(|sign| sign == '-')
            && self.row.labels == [None; 2]
            && !self.row.is_blank()
            && !self.row.cells.iter().any(|cell| is_blank(cell))
            && hints.mark('-') == Some(Mark::Empty)
    }

    /// Whether it labels the files, and cannot be a rank like the `other`.
    pub(super) fn is_labels(&self, other: &Self, hints: &Hints) -> bool {
        let Row { text, cells, .. } = &self.row;
        let shape = |line: &Self| (line.has_bars, line.row.labels.map(|label| label.is_some()));
        let is_apart = other.has_bars && shape(self) != shape(other);
        let has_room = text.contains([' ', '\t']) && hints.has_own_digits();
        let may_be_a_label = |sign: char| sign.is_ascii_digit() && has_room;
        let is_marks =
            (self.signs()).all(|sign| hints.mark(sign).is_some() || may_be_a_label(sign));
        let may_be_a_rank = !is_apart && (hints.has_regions || is_marks);
        if self.row.is_blank() || (may_be_a_rank && (hints.has_regions || !text.contains('a'))) {
            return false;
        }
        let Some(files) = Labels::parse(text) else {
            return false;
        };
        // `| 1 |   |   |` is a rank with its label.
        let has_gaps = (cells.iter().skip(1).rev().skip(1)).any(|cell| is_blank(cell));
        let is_one_number = !files.is_lettered
            && self.row.filled().count() == 1
            && (files.len() == 1 || cells.len() > 1)
            && !(is_blank(cells[0]) && files.words == ["1"]);
        // A legend can make men of any letters.
        let is_usual = files.are_usual() && (!self.has_bars || is_blank(cells[0]));
        (is_usual || !may_be_a_rank) && !(self.has_bars && (has_gaps || is_one_number))
    }
}

/// The commonest of `values`, and of equally common ones the first.
pub(in crate::syntax) fn commonest(values: impl Iterator<Item = usize> + Clone) -> usize {
    let mut tally = rustc_hash::FxHashMap::<usize, usize>::default();
    for value in values.clone() {
        *tally.entry(value).or_default() += 1;
    }
    let rarest_last = |value: &usize| std::cmp::Reverse(tally[value]);
    values.min_by_key(rarest_last).unwrap_or(0)
}
