//! The layout of a board file: its board drawn anew, its keys spelt one way, and no stray blanks.

use std::sync::Arc;

use super::layout;
use crate::author::edit::Splice;
use crate::diagnostic::Source;
use crate::puzzle::Ground;
use crate::syntax::{Entry, Key, is_odd_space};

/// `drawn` is an entry that takes its board from this file.
pub(super) fn lay_out(source: &Arc<Source>, drawn: Option<&Entry>) -> Splice {
    let written: Vec<_> = source
        .lines()
        .map(|line| trim(&source.text()[line]))
        .collect();
    let mut lines = Vec::new();
    let mut below = &written[..];
    if let Some((entry, drawing)) = drawn.and_then(|entry| Some((entry, entry.drawing.as_ref()?))) {
        let range = drawing.place.range();
        let (first, last) = (
            source.line_number(range.start),
            source.line_number(range.end.saturating_sub(1)),
        );
        // The board of a key, a code or a PGN tag stays on its line.
        let line = written[first - 1];
        let is_tag = line
            .get(..4)
            .is_some_and(|start| start.eq_ignore_ascii_case("[FEN"));
        if setting(line).is_none() && !is_tag && !crate::import::code::is_meant(line) {
            below = &written[last..];
            lines.extend(written[..first - 1].iter().map(|line| tidy(line)));
            // A line with only the side would become the title if it were set apart.
            let side = entry.puzzle.size().width().to_string();
            let is_side = |line: &String| *line == side && *line != entry.name;
            if lines
                .last()
                .is_some_and(|line| !may_touch_a_board(line) && !is_side(line))
            {
                lines.push(String::new());
            }
            lines.extend(layout::of_entry(entry, drawing));
            // Chess Light has its pieces straight under the frame, and `bless` adds no blank line.
            let stays = |line| {
                may_touch_a_board(line)
                    || entry.puzzle.kind().ground() == Ground::Targets
                    || setting(line).is_some()
            };
            if below.first().is_some_and(|&line| !stays(line)) {
                lines.push(String::new());
            }
        }
    }
    lines.extend(below.iter().map(|line| tidy(line)));
    lines.dedup_by(|next, line| next.is_empty() && line.is_empty());
    let text = lines.join("\n").trim_matches('\n').to_owned() + "\n";
    Splice::new(source, 0..source.text().len(), &text)
}

fn trim(text: &str) -> &str {
    text.trim_matches(|character| matches!(character, ' ' | '\t') || is_odd_space(character))
}

/// The key of a line in small letters, and its value.
fn setting(line: &str) -> Option<(String, &str)> {
    let (name, value) = line.split_once(':')?;
    let name = trim(name).to_lowercase();
    let is_key = !name.contains(' ') && Key::named(&name).is_some();
    is_key.then(|| (name, trim(value)))
}

fn tidy(line: &str) -> String {
    match setting(line) {
        Some((name, value)) if !value.is_empty() => format!("{name}: {value}"),
        _ => line.to_owned(),
    }
}

fn may_touch_a_board(line: &str) -> bool {
    ["//", "```", "~~~"]
        .iter()
        .any(|opening| line.starts_with(opening))
}
