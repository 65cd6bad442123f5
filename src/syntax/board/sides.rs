//! The left and right sides of a board, which may have bars or be open.

use super::SECOND_BOARD_HELP;
use super::rows::{self, Row};
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;

/// Makes every row of a barred board a plain list of cells, or says why one is not.
///
/// What lies beyond the outermost bar is a square only if every row has something there.
pub(super) fn close(excerpt: &Excerpt, rows: &mut [Row]) -> Read<()> {
    let is_barred = 2 * rows.iter().filter(|row| row.has_bars).count() >= rows.len();
    let is_open = [0, 1].map(|side| rows.iter().all(|row| row.overhangs[side].is_some()));
    let is_framed = rows.iter().any(|row| row.has_bars && !row.cells.is_empty());
    let help = "draw every row alike, with nothing outside the bars but a rank's number";
    for row in rows {
        if row.has_bars != is_barred {
            let message = match is_barred {
                true => "this row has no bars, and the others have",
                false => "this row has a bar, and the others have none",
            };
            return excerpt.refuse(Code::BadRow, row.text, message, help);
        }
        let mut closed = (0..2).filter(|&side| !is_open[side]);
        if let Some(cell) = closed.find_map(|side| row.overhangs[side].as_ref()) {
            let message = "this stands outside the bars of its row";
            return excerpt.refuse(Code::BadRow, cell.text.trim_end(), message, help);
        }
        let mut tabs = row.cells.iter().flat_map(|cell| cell.text.matches('\t'));
        if is_barred && let Some(tab) = tabs.next() {
            let message = "a tab inside a frame could stand for any number of squares";
            let help = "replace the tab with spaces";
            return excerpt.refuse(Code::TabInFrame, tab, message, help);
        }
        // A bar down one side makes no frame.
        row.has_bars &= is_framed || is_open == [true; 2];
        let [left, right] = std::mem::take(&mut row.overhangs);
        row.cells.splice(0..0, left);
        row.cells.extend(right);
    }
    Ok(())
}

/// Without bars on both sides a space is no square. But rows that show no empty square, and have their
/// gaps in different places, were surely drawn as if it were.
pub(super) fn check_gaps(excerpt: &Excerpt, rows: &[Row]) -> Read<()> {
    let gaps = |row: &Row| {
        let inside = row.text.trim_matches(|sign: char| sign.is_ascii_digit());
        Vec::from_iter(inside.trim_ascii().chars().map(|sign| sign == ' '))
    };
    let is_odd =
        |row: &&Row| row.spots().count() == rows[0].spots().count() && gaps(row) != gaps(&rows[0]);
    let mut spots = rows.iter().flat_map(Row::spots);
    if !spots.any(|spot| matches!(spot.mark, None | Some(Mark::Empty)))
        && let Some(odd) = rows.iter().find(is_odd)
    {
        let message = "this row is spaced unlike the first, so the board reads two ways: with a square for each mark, or for each space too";
        let help = "write `.` for each empty square, or put a bar at both ends of each row";
        return excerpt.refuse(Code::TwoReadings, odd.text, message, help);
    }
    Ok(())
}

/// `---+---+---` under `   | K |   ` has room for a file on each side that the rows do not show.
pub(super) fn check_overreach(excerpt: &Excerpt, rule: &str, rows: &[Row]) -> Read<()> {
    let parts = Vec::from_iter(rule.split(|sign| rows::is_joint(sign) || rows::is_bar(sign)));
    let barred = || rows.iter().filter(|row| row.has_bars);
    let overreaches = |side: usize| {
        parts[side * (parts.len() - 1)].chars().count() > 1
            && barred().all(|row| row.labels[side].is_none() && row.overhangs[side].is_none())
    };
    if barred().any(|row| row.cells.len() + 2 == parts.len()) && (0..2).any(overreaches) {
        let message = "this rule reaches past the outer bars, so the board reads two ways: with an empty file there, or without";
        let help = "put a bar at both ends of each row, and end the rules there";
        return excerpt.refuse(Code::TwoReadings, rule, message, help);
    }
    Ok(())
}

/// Refuses boards that stand side by side: in frames of their own, or with a gap down the middle.
pub(super) fn check_second_board(
    excerpt: &Excerpt,
    edge: Option<&str>,
    rows: &[Row],
    width: Option<usize>,
) -> Read<()> {
    let is_edge = |part: &str| rows::has_corners(part) && part.chars().count() > 2;
    if let Some((first, rest)) = edge.and_then(|edge| edge.split_once([' ', '\t']))
        && is_edge(first)
        && is_edge(rest.trim_ascii())
    {
        return Err(second_board_at(excerpt, rest.trim_ascii()).into());
    }
    if let [first, _, ..] = rows
        && let Some(divided @ (left, right, is_wide)) = division(first)
        && rows.iter().all(|row| division(row) == Some(divided))
        // The files of one large board may be set in groups.
        && left + right != rows.len()
        && width != Some(left + right)
        && (is_wide || left == rows.len())
    {
        let start = match first.cells.get(left + 1) {
            Some(cell) => cell.text,
            None => first.cells[0].spots[left].text,
        };
        return Err(second_board_at(excerpt, start).into());
    }
    Ok(())
}

pub(super) fn second_board_at(excerpt: &Excerpt, start: &str) -> Diagnostic {
    let message = "a second board starts here, beside the first";
    let fault = excerpt.error(Code::SecondBoard, start, message);
    fault.with_help(format!(
        "{SECOND_BOARD_HELP}; for one wide board, close the gap"
    ))
}

/// How many squares lie on each side of the first gap in `row` that is unlike the others, and whether
/// that gap is much wider than they are.
fn division(row: &Row) -> Option<(usize, usize, bool)> {
    let [cell] = row.cells.as_slice() else {
        let usual = row.cells.first()?.width();
        let gap = row.cells.iter().position(|cell| cell.width() != usual)?;
        let (left, right) = (gap, row.cells.len() - gap - 1);
        return (row.cells[gap].spots.is_empty() && left > 1 && right == left)
            .then_some((left, right, false));
    };
    let gaps = || (cell.spots.windows(2)).map(|pair| pair[1].column - pair[0].column);
    let usual = gaps().min().filter(|_| !row.has_bars)?;
    let (index, gap) = gaps().enumerate().find(|&(_, gap)| gap > usual)?;
    let (left, right) = (index + 1, cell.spots.len() - index - 1);
    (left > 1 && right > 1).then_some((left, right, gap > usual + 1 || cell.text.contains('\t')))
}
