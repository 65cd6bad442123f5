//! What is said of `most` and `fewest`: a false `placed`, a solution that is not the best, and bounds.

use super::explain;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::{Open, Placed, Puzzle, Quantity, Solution};
use crate::solve::Known;
use crate::syntax::{Entry, Located};

/// `the most is 32 knights`.
fn truth(puzzle: &Puzzle, open: Open, placed: usize) -> String {
    let men = puzzle.counted_open(placed, open);
    format!("the {} is {men}", open.quantity)
}

/// Why `men`, which obey the rules, are still no solution when a solution has `placed` of the open man.
pub(crate) fn shortfall(puzzle: &Puzzle, men: &[Placed], placed: usize) -> Option<String> {
    let open = puzzle.open()?;
    let found = open.number_in(men);
    (found != placed).then(|| format!("it has {found}, and {}", truth(puzzle, open, placed)))
}

/// Holds `placed` and a stated solution that obeys the rules against the `best` placement.
pub(super) fn faults(
    entry: &Entry,
    stated: Option<&Located<Solution>>,
    best: &Solution,
) -> Vec<Diagnostic> {
    let puzzle = &entry.puzzle;
    let Some(open) = puzzle.open() else {
        return Vec::new();
    };
    let placed = open.number_in(best.men());
    let claimed = entry.claims.placed.as_ref();
    let mismatch = claimed.filter(|claimed| claimed.value != placed).map(|claimed| {
        let message = format!("expected {}, but {}", claimed.value, truth(puzzle, open, placed));
        Diagnostic::error(Code::PlacedMismatch, claimed.place.clone(), message).with_help(format!(
            "if the puzzle is as you meant it, write {placed}, or run `chesspuz bless --force`"
        ))
    });
    let beaten = stated.and_then(|stated| {
        let reason = shortfall(puzzle, stated.value.men(), placed)?;
        let message = format!("this is not a solution: {reason}");
        let error = Diagnostic::error(Code::WrongSolution, stated.place.clone(), message);
        Some(error.with_help("let `chesspuz solve` find a solution"))
    });
    let faults = mismatch.into_iter().chain(beaten);
    faults
        .map(|fault| explain::with_solution(fault, entry, best))
        .collect()
}

/// What a search has proved so far, unless that is that there is no solution.
pub(crate) fn bounds(puzzle: &Puzzle, known: &Known) -> Option<String> {
    let open = puzzle.open().filter(|_| !known.possible.is_empty())?;
    let (low, high) = known.possible.clone().into_inner();
    let men = puzzle.counted_open(high, open);
    let quantity = open.quantity;
    Some(match (&known.best, quantity) {
        (Some(_), _) if low == high => truth(puzzle, open, high),
        (Some(_), _) => format!("the {quantity} is from {low} to {men}"),
        (None, Quantity::Most) => format!("no placement was found, and none has more than {men}"),
        (None, Quantity::Fewest | Quantity::Any) => {
            let men = puzzle.counted_open(low, open);
            format!("no placement was found, and none has fewer than {men}")
        }
    })
}
