//! The lines of a drawing, as the grammar finds them.

pub(in crate::syntax) use super::alphabet::{is_bar, is_joint};
use super::table::Spot;
use super::{Hints, MAX_LINES, too_large};
use crate::chess::MAX_SIDE;
use crate::diagnostic::Code;
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::text::{characters, head};

/// Room for a full rank of regions with long names.
const MAX_ROW_MARKS: usize = 16 * MAX_SIDE;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Rank,
    Labels,
    Rule,
    /// A rank or a rule, as the size says.
    Doubtful,
}

#[derive(Clone, Default)]
pub(super) struct Row<'t> {
    pub(super) text: &'t str,
    pub(super) role: Role,
    pub(super) has_bars: bool,
    /// What lies between the bars. A row without bars is one cell, and a plain rule has none.
    pub(super) cells: Vec<Cell<'t>>,
    /// What lies beyond the outermost bars, left and right.
    pub(super) overhangs: [Option<Cell<'t>>; 2],
    /// The rank labels, left and right.
    pub(super) labels: [Option<&'t str>; 2],
}

#[derive(Clone)]
pub(super) struct Cell<'t> {
    pub(super) text: &'t str,
    /// Each character that is no blank.
    pub(super) spots: Vec<Spot<'t>>,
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

pub(super) fn parse<'t>(excerpt: &Excerpt, text: &'t str, hints: &Hints) -> Read<Vec<Row<'t>>> {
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
    let nodes = grammar::nodes(Rule::board, text);
    Ok(nodes.map(|node| Row::of(node, hints)).collect())
}

impl<'t> Row<'t> {
    fn of(node: Node<'t>, hints: &Hints) -> Self {
        let mut row = Self {
            text: node.as_str().trim_end_matches([' ', '\t']),
            has_bars: node.as_rule() == Rule::barred_row,
            ..Self::default()
        };
        if node.as_rule() == Rule::rule {
            row.role = Role::Rule;
        }
        for part in node.into_inner() {
            let text = part.as_str();
            match part.as_rule() {
                Rule::left_label => row.labels[0] = Some(text),
                Rule::right_label => row.labels[1] = Some(text),
                Rule::left_overhang => row.overhangs[0] = Some(Cell::of(text, hints)),
                Rule::right_overhang => row.overhangs[1] = Some(Cell::of(text, hints)),
                _ => row.cells.push(Cell::of(text, hints)),
            }
        }
        row
    }

    fn all_cells(&self) -> impl Iterator<Item = &Cell<'t>> {
        self.cells.iter().chain(self.overhangs.iter().flatten())
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Spot<'t>> {
        self.all_cells().flat_map(|cell| &cell.spots).copied()
    }

    /// Whether it has a rank label, outside its bars or in a cell at either end.
    pub(super) fn is_labelled(&self) -> bool {
        self.labels != [None; 2] || (0..2).any(|side| self.inner_label(side).is_some())
    }

    /// The number in the first or the last of several cells. In Markdown it may be bold.
    pub(super) fn inner_label(&self, side: usize) -> Option<&'t str> {
        let [first, .., last] = self.cells.as_slice() else {
            return None;
        };
        let text = [first, last][side].text.trim();
        let bold = || text.strip_prefix("**")?.strip_suffix("**");
        Some(bold().unwrap_or(text)).filter(|text| is_number(text))
    }

    pub(super) fn is_dashes(&self) -> bool {
        self.labels == [None; 2]
            && (self.spots()).all(|spot| spot.text == "-" && spot.mark == Some(Mark::Empty))
            && self.spots().next().is_some()
            && self.all_cells().all(|cell| !cell.spots.is_empty())
    }
}

impl<'t> Cell<'t> {
    pub(super) fn of(text: &'t str, hints: &Hints) -> Self {
        let signs = characters(text).zip(text.chars()).enumerate();
        let marks = signs.filter(|(_, (_, sign))| !matches!(sign, ' ' | '\t'));
        let spots = marks.map(|(column, (text, sign))| Spot {
            column,
            ..Spot::new(text, hints.mark(sign))
        });
        let spots = spots.collect();
        Self { text, spots }
    }

    pub(super) fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// As one square of a grid.
    pub(super) fn square(&self) -> Spot<'t> {
        match self.spots[..] {
            [] => Spot::new(self.text, Some(Mark::Empty)),
            [spot] => spot,
            _ => Spot::new(self.text.trim_matches(' '), None),
        }
    }
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// The commonest of `values`, and of equally common ones the first.
pub(crate) fn commonest(values: impl Iterator<Item = usize> + Clone) -> usize {
    let mut tally = rustc_hash::FxHashMap::<usize, usize>::default();
    for value in values.clone() {
        *tally.entry(value).or_default() += 1;
    }
    let rarest_last = |value: &usize| std::cmp::Reverse(tally[value]);
    values.min_by_key(rarest_last).unwrap_or(0)
}
