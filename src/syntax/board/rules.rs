//! Telling ranks from rules.
//!
//! `+---+` is always a rule. But `----` and `| - | - |` may be ranks of empty squares, and the blank
//! header of a Markdown table may be one too. The other rows decide, and failing them the stated size.

use super::labels::FileLabels;
use super::rows::{self, Role, Row};
use super::{Hints, SECOND_BOARD_HELP};
use crate::diagnostic::Code;
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;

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

pub(super) fn remove<'t>(
    excerpt: &Excerpt,
    mut lines: Vec<Row<'t>>,
    hints: &Hints,
) -> Read<Rows<'t>> {
    find_edges(&mut lines, hints);
    let style = Style::of(&lines, hints);
    for index in 0..lines.len() {
        lines[index].role = match &lines[index] {
            line if line.role != Role::Rank => continue,
            line if line.is_dashes() && hints.has_regions => Role::Rule,
            line if line.is_dashes() => style.role_of_dashes(index, &lines),
            _ if index == 0 => style.role_of_header(&lines),
            _ => continue,
        };
    }
    settle_doubts(excerpt, &mut lines, hints)?;
    let ranks = Vec::from_iter((0..lines.len()).filter(|&index| lines[index].role == Role::Rank));
    let is_ruled = ranks.len() > 1 && ranks.windows(2).all(|pair| pair[1] > pair[0] + 1);
    let is_inside = |index| ranks.first() < Some(&index) && Some(&index) < ranks.last();
    let rules = || (lines.iter().enumerate()).filter(|(_, line)| line.role == Role::Rule);
    for (index, &Row { text, .. }) in rules() {
        if style.has_bars && is_inside(index) && lines[index - 1].role == Role::Rule {
            let message = "a second board starts here";
            return excerpt.refuse(Code::SecondBoard, text, message, SECOND_BOARD_HELP);
        }
        let may_be_markdown = style.has_bars && index == 1 && !rows::has_corners(lines[0].text);
        let is_slip = !rows::has_corners(text) && style.suspects(text, may_be_markdown);
        let is_defined = |sign| !matches!(hints.legend.mark(sign), None | Some(Mark::Empty));
        let is_stray = (is_inside(index) && !is_ruled) || text.contains(is_defined);
        if is_slip || (is_stray && !style.has_bars) {
            let message = "this line reads two ways: as a rule, or as a rank of empty squares";
            let help = "write the rank with the same empty mark as the others, or remove the line";
            return excerpt.refuse(Code::TwoReadings, text, message, help);
        }
    }
    let texts = || rules().map(|(_, line)| line.text);
    let (rule, edge) = (texts().next(), texts().find(|text| rows::has_corners(text)));
    lines.retain(|line| line.role != Role::Rule);
    Ok(Rows {
        rows: lines,
        edge,
        rule,
        is_ruled,
    })
}

/// Marks the lines that are labels, or the edges of a frame, whatever the ranks are like.
fn find_edges(lines: &mut [Row], hints: &Hints) {
    let is_row = |line: &Row| line.role == Role::Rank && !line.is_dashes();
    let ends = [
        lines.iter().position(is_row),
        lines.iter().rposition(is_row),
    ];
    let has_bars = lines.iter().any(|line| line.has_bars);
    for (index, line) in lines.iter_mut().enumerate() {
        let is_outside = has_bars && !line.has_bars;
        let may_be_labels = ends.contains(&Some(index)) && (is_outside || !hints.has_regions);
        if is_outside && rows::is_plain_edge(line.text) {
            line.role = Role::Rule;
        } else if may_be_labels && FileLabels::of(line, has_bars).is_some() {
            line.role = Role::Labels;
        }
    }
}

impl Style {
    fn of(lines: &[Row], hints: &Hints) -> Self {
        let ranks = || lines.iter().filter(|line| line.role == Role::Rank);
        let plain = Vec::from_iter(ranks().filter(|rank| !rank.is_dashes()));
        let spots = || plain.iter().flat_map(|rank| rank.spots());
        let empties = || spots().filter(|spot| spot.mark == Some(Mark::Empty));
        let shows_dashes =
            empties().any(|spot| spot.text == "-") || (plain.is_empty() && !hints.has_regions);
        let shows_others = hints.has_regions || empties().any(|spot| spot.text != "-");
        let marked = plain.iter().filter(|rank| rank.spots().next().is_some());
        let has_blank_cells =
            (marked.flat_map(|rank| &rank.cells)).any(|cell| cell.spots.is_empty());
        let mut cells = plain.iter().flat_map(|rank| &rank.cells);
        Self {
            has_bars: ranks().any(|rank| rank.has_bars),
            is_grid: ranks()
                .any(|rank| rank.cells.len() > 1 || rank.overhangs.iter().all(Option::is_some)),
            is_spaced: cells.any(|cell| cell.text.contains([' ', '\t'])),
            is_labelled: plain.iter().any(|rank| match hints.has_numbers {
                true => rank.has_bars && rank.labels != [None; 2],
                false => rank.is_labelled(),
            }),
            takes_dashes: shows_dashes || !(shows_others || has_blank_cells),
            shows_dashes,
            marks_every_square: (shows_dashes || shows_others) && !has_blank_cells,
        }
    }

    fn role_of_dashes(&self, index: usize, lines: &[Row]) -> Role {
        let (header, has_runs) = (&lines[0], lines[index].text.contains("--"));
        let is_under_labels = header.role == Role::Labels;
        let (is_a_rule, is_doubtful) = if !self.has_bars {
            (!self.takes_dashes || (has_runs && self.is_spaced), false)
        } else if self.is_labelled {
            (true, false)
        } else if self.is_grid {
            let is_under_header = index == 1 && header.text.contains(rows::is_bar);
            let is_a_rule = has_runs || (is_under_header && !self.takes_dashes);
            (is_a_rule, is_under_header && is_under_labels)
        } else {
            let is_under_header = index == 1 && header.has_bars && header.text.contains(' ');
            let is_unlike_the_rest = !self.shows_dashes && (self.is_spaced || !self.takes_dashes);
            let ends = [0, lines.len() - 1];
            let closes_a_box =
                ends.contains(&index) && ends.iter().all(|&end| lines[end].is_dashes());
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
    fn role_of_header(&self, lines: &[Row]) -> Role {
        let is_separator = |line: &Row| match line.has_bars {
            true => line.is_dashes() && (line.text.contains("--") || !self.takes_dashes),
            false => line.text.starts_with('|') && !line.text.contains('+'),
        };
        let is_blank_header = self.is_grid
            && lines[0].labels == [None; 2]
            && lines[0].spots().next().is_none()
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

fn settle_doubts(excerpt: &Excerpt, lines: &mut [Row], hints: &Hints) -> Read<()> {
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
                return excerpt.refuse(Code::TwoReadings, line.text, message, help);
            }
        };
    }
    Ok(())
}
