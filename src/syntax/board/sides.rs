//! The left and right sides of a board, which may have bars or be open.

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
            outside.map(|cell| {
                (
                    cell.text.trim_end(),
                    "this stands outside the bars of its row",
                )
            })
        };
        if let Some((part, message)) = fault {
            let help = "draw every row alike, with nothing outside the bars but a rank's number";
            faults.push(excerpt.error(Code::BadRow, part, message).with_help(help));
        }
        let tab = row
            .cells
            .iter()
            .find_map(|cell| cell.text.matches('\t').next());
        if let Some(tab) = tab.filter(|_| row.has_bars) {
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
    let gaps = |row: &Row| -> Vec<bool> {
        let inside = row.text.trim_matches(|sign: char| sign.is_ascii_digit());
        inside
            .trim_ascii()
            .chars()
            .map(|sign| sign == ' ')
            .collect()
    };
    if rows
        .iter()
        .flat_map(Row::tokens)
        .any(|token| matches!(token.mark, None | Some(Mark::Empty)))
    {
        return None;
    }
    let (first, others) = rows.split_first()?;
    let marks = first.tokens().count();
    let odd = others
        .iter()
        .find(|row| row.tokens().count() == marks && gaps(row) != gaps(first))?;
    let message = "this row is spaced unlike the first, so the board reads two ways: with a square for each mark, or for each space too";
    let help = "write `.` for each empty square, or put a bar at both ends of each row";
    Some(
        excerpt
            .error(Code::TwoReadings, odd.text, message)
            .with_help(help),
    )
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
