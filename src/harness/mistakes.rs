//! The usual mistakes of a solver, where its answer is just what one of them would give.

use num_bigint::BigUint;
use num_traits::Zero;

use super::trial::Trial;
use crate::check::verify::{Question, Verifier};
use crate::chess::{Grid, Surface, Symmetry};
use crate::puzzle::{Blocking, Mark, Puzzle, Setup};

const SWAPPED: &str = "width and height are swapped";

/// What would make a solver find `counted` solutions where there are `count`.
pub(super) fn of_count(
    counted: &BigUint,
    count: &BigUint,
    trial: &Trial<'_, '_>,
) -> Option<String> {
    let puzzle = &trial.entry.puzzle;
    if counted.is_zero() {
        return None;
    }
    let placed = trial.solver.placed(&trial.budget()).ok().flatten();
    let squads = puzzle.army().squads().into_iter();
    let numbers = squads.filter_map(|(_, number)| number.or(placed));
    let orders: BigUint = numbers.flat_map(|number| 1..=number).product();
    if *counted == count * &orders {
        return Some(format!(
            "it looks as if like men are counted as distinct: that gives each solution {orders} times"
        ));
    }
    if counted < count && trial.solver.fundamental(&trial.hint_budget()).as_ref() == Ok(counted) {
        return Some(format!(
            "it looks as if mirror images and rotations are counted once: that gives {counted}"
        ));
    }
    let [mut flat, mut bare, mut unruled, mut blocked] = [(); 4].map(|()| puzzle.setup());
    flat.surface = Surface::Plane;
    bare.marks = Setup::plain(puzzle.kind(), puzzle.size(), Vec::new()).marks;
    unruled.rules.clear();
    blocked.blocking = Blocking::ByMen;
    let misreadings = [
        (turned(puzzle, Symmetry::Transpose), SWAPPED),
        (flat, "the `surface` is ignored"),
        (bare, "what is drawn on the board is ignored"),
        (unruled, "`rule` is ignored"),
        (blocked, "`blocking` is ignored"),
    ];
    misreadings.into_iter().find_map(|(setup, mistake)| {
        let other = setup.validate().ok().filter(|other| other != puzzle)?;
        let is_its_count = trial.quick_count(&other).as_ref() == Some(counted);
        is_its_count.then(|| format!("it looks as if {mistake}: that gives {counted}"))
    })
}

/// What would make a solver print the placements that `verifier` found fault with.
pub(super) fn of_placements(verifier: &Verifier<'_>) -> Option<String> {
    let question = verifier.ledger.question;
    let turnings = [
        (Symmetry::Transpose, SWAPPED),
        (Symmetry::AntiTranspose, SWAPPED),
        (Symmetry::Flip, "ranks are counted from the top"),
    ];
    let turning = || {
        turnings.into_iter().find_map(|(symmetry, mistake)| {
            let puzzle = &turned(question.puzzle, symmetry).validate().ok()?;
            let lines = verifier.would_be_right(Question { puzzle, ..question })?;
            Some(format!(
                "it looks as if {mistake}: {lines} would then be right"
            ))
        })
    };
    verifier.advice().or_else(turning)
}

fn turned(puzzle: &Puzzle, symmetry: Symmetry) -> Setup {
    let (setup, size) = (puzzle.setup(), symmetry.resize(puzzle.size()));
    let mark = |square| -> Mark { setup.marks[symmetry.inverse().apply(square, size)] };
    let marks = Grid::from_fn(size, mark);
    Setup { marks, ..setup }
}
