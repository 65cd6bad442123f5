//! Telling ranks from rules.
//!
//! `+---+` is always a rule. But `----` and `| - | - |` may be ranks of empty squares, and the blank
//! header of a Markdown table may be one too. The other rows decide, and failing them the stated size.

use super::rows::{self, Line, Role};
use super::{Hints, SECOND_BOARD_HELP};
use crate::diagnostic::Code;
use crate::import::{Row, is_blank};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;

/// What the plain ranks of a board have in common.
struct Style {
    has_bars: bool,
    is_grid: bool,
    is_spaced: bool,
    is_labelled: bool,
    /// Whether `-` is its mark for an empty square, or may be because it has no other.
    takes_dashes: bool,
    shows_dashes: bool,
    /// Whether it has a mark for its empty squares, and leaves none of them blank.
    marks_every_square: bool,
}

/// Gives each line its role, and says whether there are several ranks with a rule between each and the next.
pub(super) fn assign(excerpt: &Excerpt, lines: &mut [Line], hints: &Hints) -> Read<bool> {
    find_edges(lines, hints);
    let style = Style::of(lines, hints);
    for index in 0..lines.len() {
        lines[index].role = match &lines[index] {
            line if line.role != Role::Rank => continue,
            line if line.is_dashes(hints) && hints.has_regions => Role::Rule,
            line if line.is_dashes(hints) => style.role_of_dashes(index, lines, hints),
            _ if index == 0 => style.role_of_header(lines, hints),
            _ => continue,
        };
    }
    settle_doubts(excerpt, lines, hints)?;
    let ranks = Vec::from_iter((0..lines.len()).filter(|&index| lines[index].role == Role::Rank));
    let is_ruled = ranks.len() > 1 && ranks.windows(2).all(|pair| pair[1] > pair[0] + 1);
    let is_inside = |index| ranks.first() < Some(&index) && Some(&index) < ranks.last();
    let rules = (lines.iter().enumerate()).filter(|(_, line)| line.role == Role::Rule);
    for (index, text) in rules.map(|(index, line)| (index, line.row.text)) {
        if style.has_bars && is_inside(index) && lines[index - 1].role == Role::Rule {
            let message = "a second board starts here";
            return excerpt.refuse(Code::SecondBoard, text, message, SECOND_BOARD_HELP);
        }
        let may_be_markdown = style.has_bars && index == 1 && !rows::has_corners(lines[0].row.text);
        let is_slip = !rows::has_corners(text) && style.suspects(text, may_be_markdown);
        let is_defined = |sign| !matches!(hints.legend.mark(sign), None | Some(Mark::Empty));
        let is_stray = (is_inside(index) && !is_ruled) || text.contains(is_defined);
        if is_slip || (is_stray && !style.has_bars) {
            let message = "this line reads two ways: as a rule, or as a rank of empty squares";
            let help = "write the rank with the same empty mark as the others, or remove the line";
            return excerpt.refuse(Code::TwoReadings, text, message, help);
        }
    }
    Ok(is_ruled)
}

/// Marks the lines that are labels, or the edges of a frame, whatever the ranks are like.
fn find_edges(lines: &mut [Line], hints: &Hints) {
    let has_bars = lines.iter().any(|line| line.has_bars);
    for line in lines.iter_mut().filter(|line| has_bars && !line.has_bars) {
        if rows::is_plain_edge(line.row.text) {
            line.role = Role::Rule;
        }
    }
    let is_a_row = |line: &Line| line.role == Role::Rank && !line.is_dashes(hints);
    let rows = Vec::from_iter((0..lines.len()).filter(|&index| is_a_row(&lines[index])));
    let Some(last) = rows.len().checked_sub(1) else {
        return;
    };
    for (end, middle) in [(0, rows.len() / 2), (last, last / 2)] {
        if lines[rows[end]].is_labels(&lines[rows[middle]], hints) {
            lines[rows[end]].role = Role::Labels;
        }
    }
}

impl Style {
    fn of(lines: &[Line], hints: &Hints) -> Self {
        let ranks = || lines.iter().filter(|line| line.role == Role::Rank);
        let plain = Vec::from_iter(ranks().filter(|rank| !rank.is_dashes(hints)));
        let signs = || plain.iter().flat_map(|rank| rank.signs());
        let empties = || signs().filter(|&sign| hints.mark(sign) == Some(Mark::Empty));
        let shows_dashes =
            empties().any(|sign| sign == '-') || (plain.is_empty() && !hints.has_regions);
        let shows_others = hints.has_regions || empties().any(|sign| sign != '-');
        let rows = || plain.iter().map(|rank| &rank.row);
        let marked = rows().filter(|row| !row.is_blank());
        let has_blank_cells = (marked.flat_map(|row| &row.cells)).any(|cell| is_blank(cell));
        let has_a_number = |row: &Row| row.number_at(0).or(row.number_at(1)).is_some();
        Self {
            has_bars: ranks().any(|rank| rank.has_bars),
            is_grid: ranks().any(|rank| rank.row.cells.len() > 1),
            is_spaced: (rows().flat_map(|row| &row.cells)).any(|cell| cell.contains([' ', '\t'])),
            is_labelled: rows()
                .any(|row| row.labels != [None; 2] || (!hints.has_numbers && has_a_number(row))),
            takes_dashes: shows_dashes || !(shows_others || has_blank_cells),
            shows_dashes,
            marks_every_square: (shows_dashes || shows_others) && !has_blank_cells,
        }
    }

    fn role_of_dashes(&self, index: usize, lines: &[Line], hints: &Hints) -> Role {
        let (header, has_runs) = (&lines[0], lines[index].row.text.contains("--"));
        let is_under_labels = header.role == Role::Labels;
        let (is_a_rule, is_doubtful) = if !self.has_bars {
            (!self.takes_dashes || (has_runs && self.is_spaced), false)
        } else if self.is_labelled {
            (true, false)
        } else if self.is_grid {
            let is_under_header = index == 1 && header.row.text.contains(rows::is_bar);
            let is_a_rule = has_runs || (is_under_header && !self.takes_dashes);
            (is_a_rule, is_under_header && is_under_labels)
        } else {
            let is_under_header = index == 1 && header.has_bars && header.row.text.contains(' ');
            let is_unlike_the_rest = !self.shows_dashes && (self.is_spaced || !self.takes_dashes);
            let ends = [0, lines.len() - 1];
            let closes_a_box =
                ends.contains(&index) && ends.iter().all(|&end| lines[end].is_dashes(hints));
            (
                is_unlike_the_rest && is_under_header && is_under_labels,
                (is_unlike_the_rest && closes_a_box) || (is_under_header && has_runs),
            )
        };
        match (is_a_rule, is_doubtful) {
            (true, _) => Role::Rule,
            (false, true) => Role::Doubtful,
            (false, false) => Role::Rank,
        }
    }

    /// A Markdown table must have a header, so a blank one may be there only for that reason.
    fn role_of_header(&self, lines: &[Line], hints: &Hints) -> Role {
        let is_separator = |line: &Line| match line.has_bars {
            true => line.is_dashes(hints) && (line.row.text.contains("--") || !self.takes_dashes),
            false => line.row.text.starts_with('|') && !line.row.text.contains('+'),
        };
        let is_blank_header = self.is_grid
            && lines[0].row.labels == [None; 2]
            && lines[0].row.is_blank()
            && lines.iter().rposition(is_separator) == Some(1);
        match is_blank_header {
            true if self.is_labelled || self.marks_every_square => Role::Rule,
            true => Role::Doubtful,
            false => Role::Rank,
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
}

fn settle_doubts(excerpt: &Excerpt, lines: &mut [Line], hints: &Hints) -> Read<()> {
    let number = |role| lines.iter().filter(|line| line.role == role).count();
    let fewer = number(Role::Rank);
    let more = fewer + number(Role::Doubtful);
    for line in lines.iter_mut().filter(|line| line.role == Role::Doubtful) {
        line.role = match hints.size {
            Some(size) if size.height() == fewer => Role::Rule,
            Some(_) => Role::Rank,
            None => {
                let message = format!(
                    "this line reads two ways: as a rank, which makes {more} in all, or as part of the frame, which leaves {fewer}"
                );
                let help = "give `size`, or number the ranks";
                return excerpt.refuse(Code::TwoReadings, line.row.text, message, help);
            }
        };
    }
    Ok(())
}
