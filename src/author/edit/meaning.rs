//! What an edit must not change by accident.

use crate::syntax::{Claims, Entry, Located};

pub(in crate::author) fn value<T>(claim: &Option<Located<T>>) -> Option<&T> {
    claim.as_ref().map(|claim| &claim.value)
}

/// All that `entry` says but for `placed` and `count`, without the places where it says it.
pub(in crate::author) fn meaning(entry: &Entry) -> impl PartialEq {
    // Spelt out, so that a new claim cannot be forgotten here.
    let Claims {
        count: _,
        count_again: _,
        placed: _,
        fundamental,
        unique,
        solvable,
        solution,
        lit,
    } = &entry.claims;
    let claims = (value(fundamental), value(unique), value(solvable));
    let words = (&entry.name, &entry.keys, entry.warnings.len());
    (&entry.puzzle, claims, value(solution), value(lit), words)
}
