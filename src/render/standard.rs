//! A puzzle in one spelling, whatever its file chose for letters, names and order.
//!
//! Snapshots hold this text, so a change to it makes their puzzles look changed.

use super::drawing::{line, opening_keys, rule_keys, spelling};
use crate::chess::{Man, file_name};
use crate::puzzle::Puzzle;
use crate::syntax::Legend;

/// Lines of `key: value`. A plain board is left out.
pub(crate) fn standard(puzzle: &Puzzle) -> String {
    let mut setup = puzzle.setup();
    let roster = puzzle.roster().standard(puzzle.army().in_use());
    let usual = |man: Man| man.piece.is_orthodox().then_some(man.piece);
    (setup.men).sort_by_key(|&man| (man.colour, usual(man), roster.letter(man.piece)));
    setup.roster = roster;
    for (number, name) in (0..).zip(&mut setup.region_names) {
        *name = file_name(number).to_uppercase();
    }
    let respelt = setup.validate();
    let puzzle = respelt.as_ref().unwrap_or(puzzle);
    let mut text = opening_keys(puzzle);
    // Each rule, and each entry of the legend, has a line, so that their order is lost.
    let mut lines = Vec::new();
    for (key, value) in rule_keys(puzzle, &Legend::default()) {
        let text = line(key.name(), &value).replace(", ", &format!("\n{}: ", key.name()));
        lines.extend(text.split_inclusive('\n').map(str::to_owned));
    }
    lines.sort_unstable();
    lines.dedup();
    text.extend(lines);
    let (marks, has_long_names) = (puzzle.marks().values(), puzzle.region_names().len() > 26);
    if marks.iter().any(|&mark| mark != puzzle.kind().blank()) {
        let gap = if has_long_names { " " } else { "" };
        let spell = |square| spelling(puzzle.marks()[square], puzzle);
        let rows = (puzzle.size().rows()).map(|row| Vec::from_iter(row.map(spell)).join(gap));
        text += &format!("board: {}\n", Vec::from_iter(rows).join("/"));
    }
    text
}
