//! What a puzzle asks of a reader, and the rules that the reader must know, as plain text.

use num_traits::One;

use super::piece_list;
use crate::puzzle::{BlackMen, Mark, Primer, Puzzle};
use crate::syntax::{Entry, Key};

const HOLES: Primer = (
    "Holes",
    "A crossed square takes no man, but attacks pass over it.",
);
const WALLS: Primer = (
    "Walls",
    "A bricked square takes no man and stops a line. A leap passes over it.",
);
const JOINED_EDGES: Primer = (
    "Joined edges",
    "A move that leaves the board by a dashed edge comes back by the opposite one. No man attacks its \
     own square.",
);

/// The primer of its kind, and then one for each feature of its board.
pub(crate) fn rules(puzzle: &Puzzle) -> Vec<Primer> {
    let (geometry, marks) = (puzzle.geometry(), puzzle.marks());
    let rules = [
        Some(puzzle.primer()),
        marks.values().contains(&Mark::Hole).then_some(HOLES),
        geometry.has_walls().then_some(WALLS),
        geometry.surface().wraps_files().then_some(JOINED_EDGES),
    ];
    rules.into_iter().flatten().collect()
}

/// Whether the claims make the number of solutions the thing to find.
pub(crate) fn asks_for_a_count(entry: &Entry) -> bool {
    let is_claimed = match &entry.claims.count {
        Some(count) => !count.value.is_one(),
        None => entry.claims.fundamental.is_some(),
    };
    is_claimed && has_men_to_place(&entry.puzzle)
}

/// The puzzle's `question` and then its rules, or else a question of ours that holds them.
pub(crate) fn question(entry: &Entry) -> String {
    let (puzzle, own) = (&entry.puzzle, entry.keys.get(Key::Question));
    let text = match own.as_ref().and_then(|own| own.as_str()).map(str::trim) {
        None | Some("") => usual_question(entry),
        Some(own) => format!("{own}\nRules: {}.", puzzle.conditions()),
    };
    match puzzle.black_men() {
        BlackMen::OnlyBlockAndAttack => text + " Black men give no light here.",
        BlackMen::Light => text,
    }
}

/// The task, and the question that the claims of `entry` answer.
fn usual_question(entry: &Entry) -> String {
    let (puzzle, claims) = (&entry.puzzle, &entry.claims);
    let is_extreme = puzzle.extreme().is_some();
    let is_impossible = matches!(&claims.solvable, Some(solvable) if !solvable.value);
    let mut text = task(puzzle);
    let asks = match (is_extreme, asks_for_a_count(entry)) {
        (true, true) => " How many does that come to, and in how many ways",
        (true, false) => " How many does that come to",
        (false, true) => " In how many ways can it be done",
        (false, false) => "",
    };
    if !asks.is_empty() {
        text += asks;
        text += match (&claims.count, &claims.fundamental) {
            (None, Some(_)) => ", if mirror images and rotations count as one?",
            _ => "?",
        };
    } else if has_men_to_place(puzzle) && is_impossible {
        text += " Can it be done?";
    }
    text
}

fn has_men_to_place(puzzle: &Puzzle) -> bool {
    !puzzle.pieces().is_empty() || puzzle.open().is_some()
}

fn task(puzzle: &Puzzle) -> String {
    let conditions = puzzle.conditions();
    match has_men_to_place(puzzle) {
        true => format!("Place {} so that {conditions}.", piece_list(puzzle)),
        false if puzzle.is_lighting_diagram() => "Which squares do these men light?".to_owned(),
        false => format!("Is it true that {conditions}?"),
    }
}
