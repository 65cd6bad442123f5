//! Telling ranks from rules.
//!
//! `+---+` is always a rule. But `----` and `| - | - |` may be ranks of empty squares, and the blank
//! header of a Markdown table may be one too. The other rows decide, and failing them the stated size.

use super::labels::FileLabels;
use super::rows::{self, Line, Row};
use super::{Hints, SECOND_BOARD_HELP};
use crate::diagnostic::Code;
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;

/// The rows of a drawing, file labels included, and what its rules say about them.
pub(super) struct Rows<'t> {
    pub(super) rows: Vec<Row<'t>>,
    /// The first rule that has corners.
    pub(super) edge: Option<&'t str>,
    /// The first rule of any sort.
    pub(super) rule: Option<&'t str>,
    /// Whether there are several ranks, with a rule between each and the next.
    pub(super) is_ruled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Labels,
    Rank,
    Rule,
    /// A rank or not, as the size says.
    Doubtful,
}

/// What the plain ranks of a board have in common.
#[derive(Default)]
struct Style {
    has_bars: bool,
    is_grid: bool,
    is_spaced: bool,
    is_labelled: bool,
    /// Whether `-` is its mark for an empty square, or may be because it has no other.
    takes_dashes: bool,
    shows_dashes: bool,
    shows_empties: bool,
    has_blank_cells: bool,
    has_regions: bool,
}

pub(super) fn remove<'t>(
    excerpt: &Excerpt,
    lines: Vec<Line<'t>>,
    hints: &Hints,
    faults: &mut Faults,
) -> Rows<'t> {
    let mut roles = roles(&lines, hints);
    let style = Style::of(&lines, &roles, hints);
    for index in 0..lines.len() {
        if let (Line::Row(row), Role::Rank) = (&lines[index], roles[index]) {
            roles[index] = style.role(row, index, &lines, &roles);
        }
    }
    settle_doubts(excerpt, &lines, &mut roles, hints, faults);
    let ranks: Vec<_> = (0..lines.len())
        .filter(|&index| roles[index] == Role::Rank)
        .collect();
    let is_ruled = ranks.len() > 1 && ranks.windows(2).all(|pair| pair[1] > pair[0] + 1);
    let is_inside = |index| ranks.first() < Some(&index) && Some(&index) < ranks.last();
    let mut kept = Rows {
        rows: Vec::with_capacity(lines.len()),
        edge: None,
        rule: None,
        is_ruled,
    };
    let mut after_inner_rule = false;
    for (index, line) in lines.into_iter().enumerate() {
        let text = match line {
            Line::Row(row) if roles[index] != Role::Rule => {
                after_inner_rule &= !row.has_bars;
                kept.rows.push(row);
                continue;
            }
            Line::Row(Row { text, .. }) | Line::Rule(text) => text,
        };
        kept.rule = kept.rule.or(Some(text));
        let has_corners = text.starts_with(rows::is_joint) && text.ends_with(rows::is_joint);
        kept.edge = kept.edge.or(Some(text).filter(|_| has_corners));
        let may_be_markdown = style.has_bars && kept.edge.is_none() && index == 1;
        let is_slip = !has_corners && style.suspects(text, may_be_markdown);
        let is_defined = |sign| !matches!(hints.legend.mark(sign), None | Some(Mark::Empty));
        let is_stray =
            !style.has_bars && ((is_inside(index) && !is_ruled) || text.contains(is_defined));
        if after_inner_rule && style.has_bars && is_inside(index) {
            let fault = excerpt.error(Code::SecondBoard, text, "a second board starts here");
            faults.push(fault.with_help(SECOND_BOARD_HELP));
        } else if is_slip || is_stray {
            let message = "this line reads two ways: as a rule, or as a rank of empty squares";
            let help = "write the rank with the same empty mark as the others, or remove the line";
            let fault = excerpt.error(Code::TwoReadings, text, message);
            faults.push(fault.with_help(help));
        }
        after_inner_rule = is_inside(index);
    }
    kept
}

fn text<'t>(line: &Line<'t>) -> &'t str {
    match line {
        Line::Row(Row { text, .. }) | Line::Rule(text) => text,
    }
}

/// The roles that lines have on their own.
fn roles(lines: &[Line], hints: &Hints) -> Vec<Role> {
    let is_row = |line: &Line| matches!(line, Line::Row(row) if !row.is_dashes());
    let ends = [
        lines.iter().position(is_row),
        lines.iter().rposition(is_row),
    ];
    let is_barred = |line: &Line| matches!(line, Line::Row(row) if row.has_bars);
    let has_bars = lines.iter().any(is_barred);
    let role = |(index, line): (usize, &Line)| match line {
        Line::Rule(_) => Role::Rule,
        Line::Row(row) if has_bars && !row.has_bars && rows::is_plain_edge(row.text) => Role::Rule,
        Line::Row(row) => {
            let may_be_labels =
                ends.contains(&Some(index)) && (!hints.has_regions || has_bars != row.has_bars);
            match may_be_labels && FileLabels::of(row, has_bars).is_some() {
                true => Role::Labels,
                false => Role::Rank,
            }
        }
    };
    lines.iter().enumerate().map(role).collect()
}

impl Style {
    fn of(lines: &[Line], roles: &[Role], hints: &Hints) -> Self {
        let mut style = Self {
            has_regions: hints.has_regions,
            ..Self::default()
        };
        let (mut shows_other_empties, mut has_plain_ranks) = (hints.has_regions, false);
        for (line, &role) in lines.iter().zip(roles) {
            let (Line::Row(row), Role::Rank) = (line, role) else {
                continue;
            };
            style.has_bars |= row.has_bars;
            style.is_grid |= row.cells.len() > 1 || row.overhangs.iter().all(Option::is_some);
            if row.is_dashes() {
                continue;
            }
            has_plain_ranks = true;
            style.is_labelled |= row.is_labelled();
            style.is_spaced |= row.cells.iter().any(|cell| cell.text.contains([' ', '\t']));
            if row.tokens().next().is_some() {
                style.has_blank_cells |= row.cells.iter().any(|cell| cell.tokens.is_empty());
            }
            for token in row.tokens().filter(|token| token.mark == Some(Mark::Empty)) {
                style.shows_dashes |= token.text == "-";
                shows_other_empties |= token.text != "-";
            }
        }
        style.shows_dashes |= !has_plain_ranks && !hints.has_regions;
        style.shows_empties = style.shows_dashes || shows_other_empties;
        style.takes_dashes = style.shows_dashes || !(shows_other_empties || style.has_blank_cells);
        style
    }

    fn role(&self, row: &Row, index: usize, lines: &[Line], roles: &[Role]) -> Role {
        if !row.is_dashes() {
            return self.header_role(row, index, lines);
        }
        let has_runs = row.text.contains("--");
        let is_edge = |line: Option<&Line>| matches!(line, Some(Line::Row(row)) if row.is_dashes());
        // Among labelled ranks it is a rule, unless it is one of them that has lost its label.
        let is_like_a_rank = self.takes_dashes && !self.has_bars;
        if self.has_regions || (self.is_labelled && !is_like_a_rank) {
            Role::Rule
        } else if self.is_grid {
            let is_under_header = index == 1 && text(&lines[0]).contains(rows::is_bar);
            match (is_under_header, self.takes_dashes) {
                _ if has_runs => Role::Rule,
                (true, false) => Role::Rule,
                (true, true) if roles[0] == Role::Labels => Role::Doubtful,
                _ => Role::Rank,
            }
        } else if self.has_bars {
            let is_boxed = is_edge(lines.first()) && is_edge(lines.last());
            let is_outermost = index == 0 || index + 1 == lines.len();
            let is_under_header = index == 1
                && matches!(&lines[0], Line::Row(row) if row.has_bars && row.text.contains(' '));
            let is_unlike_the_rest = !self.shows_dashes && (self.is_spaced || !self.takes_dashes);
            if is_unlike_the_rest && is_under_header && roles[0] == Role::Labels {
                Role::Rule
            } else if (is_unlike_the_rest && is_boxed && is_outermost)
                || (is_under_header && has_runs)
            {
                Role::Doubtful
            } else {
                Role::Rank
            }
        } else if self.takes_dashes && !(has_runs && self.is_spaced) {
            Role::Rank
        } else {
            Role::Rule
        }
    }

    /// Whether `rule` is more likely a mistyped rank: `-+--` on a board of dashes, or `|  =  |` on any.
    fn suspects(&self, rule: &str, may_be_markdown: bool) -> bool {
        let is_like_a_rank = rule.contains(rows::is_bar) == self.has_bars && !self.is_grid;
        let has_a_slip =
            rule.contains(['+', '=', '–', '—']) || (rule.contains(':') && !may_be_markdown);
        rows::is_scattered(rule)
            || (self.shows_dashes && is_like_a_rank && rule.contains('-') && has_a_slip)
    }

    /// A Markdown table must have a header, so a blank one may be there only for that reason.
    fn header_role(&self, row: &Row, index: usize, lines: &[Line]) -> Role {
        let is_separator = |line: &Line| match line {
            Line::Rule(text) => text.starts_with('|') && !text.contains('+'),
            Line::Row(row) => {
                row.has_bars && row.is_dashes() && (row.text.contains("--") || !self.takes_dashes)
            }
        };
        let is_blank_header = index == 0
            && self.is_grid
            && row.labels == [None; 2]
            && row.tokens().next().is_none()
            && lines.get(1).is_some_and(is_separator)
            && !lines[2..].iter().any(is_separator);
        if !is_blank_header {
            Role::Rank
        } else if self.is_labelled || (self.shows_empties && !self.has_blank_cells) {
            Role::Rule
        } else {
            Role::Doubtful
        }
    }
}

fn settle_doubts(
    excerpt: &Excerpt,
    lines: &[Line],
    roles: &mut [Role],
    hints: &Hints,
    faults: &mut Faults,
) {
    let Some(first) = roles.iter().position(|&role| role == Role::Doubtful) else {
        return;
    };
    let number = |wanted| roles.iter().filter(|&&role| role == wanted).count();
    let fewer = number(Role::Rank);
    let more = fewer + number(Role::Doubtful);
    let settled = match hints.size {
        Some(size) if size.height() == fewer => Role::Rule,
        Some(_) => Role::Rank,
        None => {
            let message = format!(
                "this line reads two ways: as a rank, which makes {more} in all, or as part of the frame, which leaves {fewer}"
            );
            let fault = excerpt.error(Code::TwoReadings, text(&lines[first]), message);
            faults.push(fault.with_help("give `size`, or number the ranks"));
            Role::Rank
        }
    };
    for role in roles.iter_mut().filter(|role| **role == Role::Doubtful) {
        *role = settled;
    }
}
