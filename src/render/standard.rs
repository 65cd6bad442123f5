//! A puzzle in one spelling, whatever its file chose for letters, names and order.
//!
//! Snapshots hold this text, so a change to it makes their puzzles look changed.

use super::drawing::{rule_keys, spelling};
use crate::chess::{Man, file_name};
use crate::puzzle::Puzzle;
use crate::syntax::{Legend, spell_army};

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
    let mut text = format!("kind: {}\nsize: {}\n", puzzle.kind(), puzzle.size());
    let army = spell_army(puzzle);
    if puzzle.kind().takes_pieces() && !army.is_empty() {
        text += &format!("pieces: {army}\n");
    }
    let mut lines = Vec::new();
    for (key, value) in rule_keys(puzzle, &Legend::default()) {
        // Each rule, and each entry of the legend, has a line, so that their order is lost.
        let values = value
            .as_array()
            .map_or(std::slice::from_ref(&value), Vec::as_slice);
        for value in values {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            lines.extend(
                text.split(", ")
                    .map(|part| format!("{}: {part}\n", key.name())),
            );
        }
    }
    lines.sort_unstable();
    lines.dedup();
    text.extend(lines);
    if puzzle
        .marks()
        .values()
        .iter()
        .any(|&mark| mark != puzzle.kind().blank())
    {
        let gap = if puzzle.region_names().len() > 26 {
            " "
        } else {
            ""
        };
        let spell = |square| spelling(puzzle.marks()[square], puzzle);
        let rows = (puzzle.size().rows()).map(|row| Vec::from_iter(row.map(spell)).join(gap));
        text += &format!("board: {}\n", Vec::from_iter(rows).join("/"));
    }
    text
}
