//! A board drawn anew, with all that its drawing says beyond the puzzle.

use crate::chess::{Grid, Square};
use crate::puzzle::Mark;
use crate::render;
use crate::syntax::{Drawing, Entry};

/// The board of `entry`, with what its `drawing` claims: the men of an example, or stars.
pub(super) fn of_entry(entry: &Entry, drawing: &Drawing) -> Vec<String> {
    let mut marks = render::starred(entry, &entry.puzzle);
    let solution = entry.claims.solution.as_ref();
    if let Some(example) = solution.filter(|solution| drawing.place.covers(&solution.place)) {
        for man in example.value.men() {
            marks[man.square] = Mark::Man(man.piece.white());
        }
    }
    let mut signs = Grid::from_fn(marks.size(), |square| {
        let written = drawing.place.source.text()[drawing.squares[square].range()].trim();
        sign(entry, marks[square], written.chars().next())
    });
    if entry.claims.lit.is_some() && entry.legend.mark('-').is_none() {
        keep_shadows(&mut signs, drawing);
    }
    render::drawing_of_signs(&entry.puzzle, &signs)
}

/// The usual sign of `mark`, unless the legend chose the `written` one or has taken the usual one.
fn sign(entry: &Entry, mark: Mark, written: Option<char>) -> char {
    let usual = render::sign(mark, entry.puzzle.roster());
    let by_legend = usual.and_then(|usual| entry.legend.mark(usual));
    let is_taken = by_legend.is_some_and(|own| own != mark);
    let kept = written.filter(|&written| match entry.legend.mark(written) {
        Some(Mark::Empty) => false,
        // In a grid, a digit could be taken for the label of a rank.
        Some(own) => is_taken || own != mark || !written.is_ascii_digit(),
        // A dominating puzzle forgets that its targets were drawn, if they are all its free squares.
        None => by_legend.is_some() || written == '#',
    });
    kept.or(usual).unwrap_or(' ')
}

/// In a lighting diagram a dash among blanks shows where a line is blocked. It claims nothing, but
/// its author meant it.
fn keep_shadows(signs: &mut Grid<char>, drawing: &Drawing) {
    let text = drawing.place.source.text();
    let size = signs.size();
    let is_dash = |square: &Square| &text[drawing.squares[*square].range()] == "-";
    let is_blank = |square: &Square| signs[*square] == ' ' && !is_dash(square);
    let is_empty_mark = !size.squares().any(|square| is_blank(&square));
    // A row of dashes looks like a rule, and marks that never touch look like spaced ones.
    let has_rule = size
        .rows()
        .any(|mut row| row.all(|square| is_dash(&square)));
    let is_marked = |file| {
        size.squares()
            .any(|square| square.file == file && !is_blank(&square))
    };
    let marks_touch = (1..size.width() as u8).any(|file| is_marked(file - 1) && is_marked(file));
    if marks_touch && !has_rule && !is_empty_mark {
        size.squares()
            .filter(is_dash)
            .for_each(|square| signs[square] = '-');
    }
}
