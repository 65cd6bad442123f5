//! What an edit must not change by accident.

use num_bigint::BigUint;

use crate::chess::Square;
use crate::puzzle::{Puzzle, Solution};
use crate::syntax::{Claims, Entry, Keys, Located};

/// All that an entry says, without the places where it says it.
#[derive(Debug, PartialEq)]
pub(crate) struct Meaning<'a> {
    pub(crate) count: Option<&'a BigUint>,
    pub(crate) placed: Option<&'a usize>,
    name: &'a str,
    puzzle: &'a Puzzle,
    fundamental: Option<&'a BigUint>,
    unique: Option<&'a bool>,
    solvable: Option<&'a bool>,
    solution: Option<&'a Solution>,
    lit: Option<&'a Vec<Square>>,
    keys: &'a Keys,
    warnings: usize,
}

impl<'a> Meaning<'a> {
    /// Whether the two are the same puzzle under the same name, however their keys say so.
    pub(crate) fn is_settled_as(&self, after: &Self) -> bool {
        let men = |puzzle: &Puzzle| {
            (
                puzzle.marks().clone(),
                puzzle.army().men().to_vec(),
                puzzle.stated_rules().to_vec(),
                puzzle.open(),
            )
        };
        (self.name, self.placed, self.solution, self.lit)
            == (after.name, after.placed, after.solution, after.lit)
            && self.puzzle.kind() == after.puzzle.kind()
            && men(self.puzzle) == men(after.puzzle)
    }

    pub(crate) fn of(entry: &'a Entry) -> Self {
        fn value<T>(claim: &Option<Located<T>>) -> Option<&T> {
            claim.as_ref().map(|claim| &claim.value)
        }
        // Spelt out, so that a new claim cannot be forgotten here.
        let Claims {
            count,
            count_again: _,
            fundamental,
            placed,
            unique,
            solvable,
            solution,
            lit,
        } = &entry.claims;
        Self {
            count: value(count),
            placed: value(placed),
            name: &entry.name,
            puzzle: &entry.puzzle,
            fundamental: value(fundamental),
            unique: value(unique),
            solvable: value(solvable),
            solution: value(solution),
            lit: value(lit),
            keys: &entry.keys,
            warnings: entry.warnings.len(),
        }
    }
}
