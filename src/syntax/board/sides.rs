//! The left and right sides of a board, which may have bars or be open.

use super::SECOND_BOARD_HELP;
use super::rows::{self, Row};
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;

/// Makes every row of a barred board a plain list of cells, or says why one is not.
///
/// What lies beyond the outermost bar is a square only if every row has something there.
pub(super) fn close(excerpt: &Excerpt, rows: &mut [Row], faults: &mut Faults) -> bool {
    let errors = faults.errors();
    let is_barred = 2 * rows.iter().filter(|row| row.has_bars).count() >= rows.len();
    let is_open = [0, 1].map(|side| rows.iter().all(|row| row.overhangs[side].is_some()));
    let is_framed = rows.iter().any(|row| row.has_bars && !row.cells.is_empty());
    for row in rows {
        let mut overhangs = row.overhangs.iter().zip(is_open);
        let outside = overhangs.find_map(|(cell, is_open)| cell.as_ref().filter(|_| !is_open));
        let fault = if !is_barred && row.has_bars {
            Some((row.text, "this row has a bar, and the others have none"))
        } else if is_barred && !row.has_bars {
            Some((row.text, "this row has no bars, and the others have"))
        } else {
            let message = "this stands outside the bars of its row";
            outside.map(|cell| (cell.text.trim_end(), message))
        };
        if let Some((part, message)) = fault {
            let help = "draw every row alike, with nothing outside the bars but a rank's number";
            faults.push(excerpt.error(Code::BadRow, part, message).with_help(help));
        }
        let mut tabs = row.cells.iter().flat_map(|cell| cell.text.matches('\t'));
        if row.has_bars
            && let Some(tab) = tabs.next()
        {
            let message = "a tab inside a frame could stand for any number of squares";
            let fault = excerpt.error(Code::TabInFrame, tab, message);
            faults.push(fault.with_help("replace the tab with spaces"));
        }
        let [left, right] = std::mem::take(&mut row.overhangs);
        // A bar down one side makes no frame.
        row.has_bars &= is_framed || (left.is_some() && right.is_some());
        row.cells.splice(0..0, left);
        row.cells.extend(right);
    }
    faults.errors() == errors
}

/// Without bars on both sides a space is no square. But rows that show no empty square, and have their
/// gaps in different places, were surely drawn as if it were.
pub(super) fn gaps_fault(excerpt: &Excerpt, rows: &[Row]) -> Option<Diagnostic> {
    let gaps = |row: &Row| {
        let inside = row.text.trim_matches(|sign: char| sign.is_ascii_digit());
        Vec::from_iter(inside.trim_ascii().chars().map(|sign| sign == ' '))
    };
    let mut tokens = rows.iter().flat_map(Row::tokens);
    if tokens.any(|token| matches!(token.mark, None | Some(Mark::Empty))) {
        return None;
    }
    let (first, others) = rows.split_first()?;
    let marks = first.tokens().count();
    let odd = others
        .iter()
        .find(|row| row.tokens().count() == marks && gaps(row) != gaps(first))?;
    let message = "this row is spaced unlike the first, so the board reads two ways: with a square for each mark, or for each space too";
    let help = "write `.` for each empty square, or put a bar at both ends of each row";
    let fault = excerpt.error(Code::TwoReadings, odd.text, message);
    Some(fault.with_help(help))
}

/// `---+---+---` under `   | K |   ` has room for a file on each side that the rows do not show.
pub(super) fn overreach_fault(excerpt: &Excerpt, rule: &str, rows: &[Row]) -> Option<Diagnostic> {
    let is_crossing = |sign| rows::is_joint(sign) || rows::is_bar(sign);
    let crossings = rule.matches(is_crossing).count();
    let ends = [
        rule.split(is_crossing).next()?,
        rule.rsplit(is_crossing).next()?,
    ];
    let barred = || rows.iter().filter(|row| row.has_bars);
    let is_bare = |side: usize| {
        barred().all(|row| row.labels[side].is_none() && row.overhangs[side].is_none())
    };
    let follows_the_bars = barred().any(|row| row.cells.len() + 1 == crossings);
    (follows_the_bars && (0..2).any(|side| ends[side].chars().count() > 1 && is_bare(side))).then(|| {
        let message = "this rule reaches past the outer bars, so the board reads two ways: with an empty file there, or without";
        excerpt.error(Code::TwoReadings, rule, message).with_help("put a bar at both ends of each row, and end the rules there")
    })
}

/// The error for boards that stand side by side: in frames of their own, or with a gap down the middle.
pub(super) fn second_board_fault(
    excerpt: &Excerpt,
    edge: Option<&str>,
    rows: &[Row],
    width: Option<usize>,
) -> Option<Diagnostic> {
    let second_frame = edge.and_then(|edge| {
        let (first, rest) = edge.split_once([' ', '\t'])?;
        let is_edge = |part: &str| {
            part.starts_with(rows::is_joint)
                && part.ends_with(rows::is_joint)
                && part.chars().count() > 2
        };
        Some(rest.trim_ascii()).filter(|rest| is_edge(first) && is_edge(rest))
    });
    let start = second_frame.or_else(|| {
        let first = rows.first()?;
        let (left, right, is_wide) = division(first)?;
        let is_divided_so = |row| division(row) == Some((left, right, is_wide));
        let is_alike = rows.len() > 1 && rows.iter().all(is_divided_so);
        // The files of one large board may be set in groups.
        let is_one_board = left + right == rows.len() || width == Some(left + right);
        let start = match first.cells.get(left + 1) {
            Some(cell) => cell.text,
            None => first.tokens().nth(left)?.text,
        };
        (is_alike && !is_one_board && (is_wide || left == rows.len())).then_some(start)
    })?;
    Some(second_board_at(excerpt, start))
}

pub(super) fn second_board_at(excerpt: &Excerpt, start: &str) -> Diagnostic {
    let message = "a second board starts here, beside the first";
    let help = format!("{SECOND_BOARD_HELP}; for one wide board, close the gap");
    excerpt
        .error(Code::SecondBoard, start, message)
        .with_help(help)
}

/// How many squares lie on each side of the first gap in `row` that is unlike the others, and whether
/// that gap is much wider than they are.
fn division(row: &Row) -> Option<(usize, usize, bool)> {
    let [cell] = row.cells.as_slice() else {
        let usual = row.cells.first()?.width();
        let gap = row.cells.iter().position(|cell| cell.width() != usual)?;
        let (left, right) = (gap, row.cells.len() - gap - 1);
        return (row.cells[gap].tokens.is_empty() && left > 1 && right == left)
            .then_some((left, right, false));
    };
    let gaps = || (cell.tokens.windows(2)).map(|pair| pair[1].column - pair[0].column);
    let usual = gaps().min().filter(|_| !row.has_bars)?;
    let (index, gap) = gaps().enumerate().find(|&(_, gap)| gap > usual)?;
    let (left, right) = (index + 1, cell.tokens.len() - index - 1);
    (left > 1 && right > 1).then_some((left, right, gap > usual + 1 || cell.text.contains('\t')))
}
