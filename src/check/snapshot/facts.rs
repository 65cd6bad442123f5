//! What a fixed allowance of work finds of a puzzle, whatever its file claims.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::check::fingerprint;
use crate::diagnostic::surviving_panics;
use crate::puzzle::{Placed, Puzzle};
use crate::reason;
use crate::solve::{Budget, Memory, Order, Part, Resources, Solver, Stop};
use crate::syntax::Entry;

pub(super) const KEYS: [&str; 5] = ["placed", "count", "solution", "digest", "grade"];
/// The ticks for each search, about a fifth of a second.
const ALLOWANCE: u64 = 20_000_000;
/// More solutions than this are only counted.
const MOST_LISTED: usize = 10_000;

/// Lines of `key: value`, for as many of the [`KEYS`] as the allowance settles.
pub(super) fn facts(entry: &Entry, resources: &Resources) -> String {
    let mut facts = String::new();
    // The run's own limits would make the facts depend on the machine.
    let budget = Budget::new(NonZeroUsize::MIN, Memory::default());
    let budget = budget.with_cancel(Arc::clone(&resources.cancel));
    if entry.skip.is_none() {
        let find = || find(&entry.puzzle, &budget, &mut facts);
        _ = surviving_panics(&entry.place, "puzzle", find);
    }
    facts
}

fn find(puzzle: &Puzzle, budget: &Budget, facts: &mut String) -> Result<(), Stop> {
    let (solver, allowance) = (Solver::auto(puzzle), || {
        budget.clone().with_allowance(ALLOWANCE)
    });
    if let Some(placed) = solver.placed(&allowance())? {
        *facts += &format!("placed: {placed}\n");
    }
    let roster = puzzle.roster().standard(puzzle.army().in_use());
    let spelt = |man: &Placed| {
        (
            roster.man_letter(man.man()),
            man.square.file,
            man.square.rank,
        )
    };
    let (mut count, mut digest, mut last) = (0, 0u64, Vec::new());
    let listed = solver.list(Order::Quickest, &allowance(), &mut |men| {
        // Sums, so that neither the order of the men nor that of the solutions matters.
        let hashes = men.iter().map(|man| fingerprint(spelt(man)));
        digest = digest.wrapping_add(fingerprint(hashes.fold(0, u64::wrapping_add)));
        men.clone_into(&mut last);
        count += 1;
        match count > MOST_LISTED {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    if listed.is_err() || count > MOST_LISTED {
        *facts += &format!("count: {}\n", solver.count(Part::WHOLE, &allowance())?);
        return Ok(());
    }
    *facts += &format!("count: {count}\n");
    if count > 1 {
        *facts += &format!("digest: {digest:016x}\n");
    } else if !last.is_empty() {
        last.sort_unstable_by_key(spelt);
        let men = Vec::from_iter(last.iter().map(|man| man.written(&roster)));
        *facts += &format!("solution: {}\n", men.join(" "));
        if let Ok(grade) = reason::grade(puzzle, &solver, &allowance())? {
            *facts += &format!("grade: {grade}\n");
        }
    }
    Ok(())
}
