//! A puzzle whole, as `show --format json` gives it.

use std::cmp::Reverse;

use itertools::Itertools;
use serde_json::{Value, json};

use super::drawing::{rule_keys, spelling, starred};
use super::words::solution_text;
use crate::chess::Square;
use crate::puzzle::Solution;
use crate::syntax::{Entry, spell_army_in_full};

/// The fixed fields, then the claims and every other key. `solution` replaces the stated one.
pub(crate) fn json(entry: &Entry, solution: Option<&Solution>) -> Value {
    let (puzzle, claims) = (&entry.puzzle, &entry.claims);
    let solution = solution.map(|solution| solution_text(puzzle, solution));
    let fields = json!({
        "version": 1,
        "name": entry.name,
        "kind": puzzle.kind().name(),
        "width": puzzle.size().width(),
        "height": puzzle.size().height(),
        "pieces": spell_army_in_full(puzzle),
        "placed": claims.placed.as_ref().map(|it| it.value),
        "count": claims.count.as_ref().map(|it| it.value.to_string()),
        "fundamental": claims.fundamental.as_ref().map(|it| it.value.to_string()),
        "unique": claims.unique.as_ref().map(|it| it.value),
        "solvable": claims.solvable.as_ref().map(|it| it.value),
        "solution": solution.or_else(|| stated(entry)),
    });
    let mut object = fields.as_object().cloned().unwrap_or_default();
    object.retain(|_, value| !value.is_null());
    for (key, value) in entry.keys.iter() {
        object.entry(key).or_insert(value);
    }
    for (key, value) in rule_keys(puzzle, &entry.legend) {
        object.insert(key.name().to_owned(), value);
    }
    object.insert("rows".to_owned(), rows(entry).into());
    object.into()
}

/// The squares of a drawn example are in reading order, as its pieces are.
fn stated(entry: &Entry) -> Option<String> {
    let stated = entry.claims.solution.as_ref()?;
    let drawing = entry.drawing.as_ref();
    if !drawing.is_some_and(|drawing| drawing.place.covers(&stated.place)) {
        return Some(solution_text(&entry.puzzle, &stated.value));
    }
    let squares = stated.value.men().iter().map(|man| man.square);
    Some((squares.sorted_by_key(|at| (Reverse(at.rank), at.file))).join(", "))
}

fn rows(entry: &Entry) -> Vec<Vec<String>> {
    let marks = starred(entry, &entry.puzzle);
    let spell = |square: Square| spelling(marks[square], &entry.puzzle);
    let rows = marks.size().rows();
    rows.map(|row| row.map(spell).collect()).collect()
}
