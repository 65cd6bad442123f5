//! Single edits that leave a Chess Light puzzle with only one of its solutions.
//!
//! A new target rules out the rivals that leave it dark, and taking a target away rules out those
//! that stand on it. Either can also let new solutions in, so only the solver confirms an edit. Each
//! rival that it turns up on the way is kept, and spares it the edits which that rival would survive.

use std::fmt;

use crate::chess::{Grid, Square};
use crate::puzzle::{Light, Mark, Position, Puzzle, Setup, Solution};
use crate::solve::{Budget, Solver, Stop};

/// The ticks for all edits together, so that the advice is the same on every machine.
const ALLOWANCE: u64 = 20_000_000;
const MOST_EDITS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Edit {
    AddTarget(Square),
    RemoveTarget(Square),
}

/// A solution that an edit must rule out.
struct Rival {
    solution: Solution,
    lit: Grid<bool>,
}

/// Edits, in words, of which each alone leaves only `stated`. `rival` is a second solution.
pub(super) fn edits(
    puzzle: &Light,
    stated: &Solution,
    rival: &Solution,
    budget: &Budget,
) -> Vec<String> {
    let mut edits = Vec::new();
    let budget = budget.clone().with_allowance(ALLOWANCE);
    // What was confirmed before the budget ran out still holds.
    _ = confirm(puzzle, stated, rival, &budget, &mut edits);
    edits.iter().map(Edit::to_string).collect()
}

fn confirm(
    puzzle: &Light,
    stated: &Solution,
    rival: &Solution,
    budget: &Budget,
    confirmed: &mut Vec<Edit>,
) -> Result<(), Stop> {
    let setup = puzzle.setup();
    let mut rivals = vec![Rival::new(puzzle, rival.clone())];
    let mut meter = budget.meter();
    for edit in harmless_edits(puzzle, stated) {
        meter.tick(rivals.len() * stated.men().len())?;
        if !rivals.iter().all(|rival| edit.rules_out(rival)) {
            continue;
        }
        let Some(edited) = edit.apply(setup.clone()) else {
            continue;
        };
        meter.tick(8 * puzzle.size().area())?;
        let found = Solver::auto(&edited).first(2, budget)?;
        if found == std::slice::from_ref(stated) {
            confirmed.push(edit);
            if confirmed.len() == MOST_EDITS {
                break;
            }
        }
        let is_old = |other: &Solution| other != stated && puzzle.is_solved_by(other.men());
        let old = found.into_iter().filter(is_old);
        rivals.extend(old.map(|other| Rival::new(puzzle, other)));
    }
    Ok(())
}

/// The edits that the stated solution survives.
fn harmless_edits(puzzle: &Light, stated: &Solution) -> Vec<Edit> {
    let marks = puzzle.marks();
    let starred = Position::new(puzzle, stated.men()).starred();
    let edit = |square| match marks[square] {
        Mark::Target => Edit::RemoveTarget(square),
        _ => Edit::AddTarget(square),
    };
    starred.into_iter().map(edit).collect()
}

impl Rival {
    fn new(puzzle: &Light, solution: Solution) -> Self {
        let lit = Position::new(puzzle, solution.men()).lit();
        Self { solution, lit }
    }
}

impl Edit {
    fn rules_out(self, rival: &Rival) -> bool {
        match self {
            Self::AddTarget(square) => !rival.lit[square],
            Self::RemoveTarget(square) => {
                rival.solution.men().iter().any(|man| man.square == square)
            }
        }
    }

    fn apply(self, mut setup: Setup) -> Option<Puzzle> {
        match self {
            Self::AddTarget(square) => setup.marks[square] = Mark::Target,
            Self::RemoveTarget(square) => setup.marks[square] = Mark::Empty,
        }
        setup.validate().ok()
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AddTarget(square) => write!(f, "add a target on {square}"),
            Self::RemoveTarget(square) => write!(f, "remove the target on {square}"),
        }
    }
}
