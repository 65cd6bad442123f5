//! What a fixed allowance of work finds of a puzzle, whatever its file claims.

use std::num::NonZeroUsize;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::check::{Checker, fingerprint};
use crate::diagnostic::surviving_panics;
use crate::puzzle::{Placed, Puzzle, Solution};
use crate::reason::{self, Grade};
use crate::solve::{Budget, Memory, Order, Part, Solver, Stop, schedule};
use crate::syntax::Item;

pub(super) const KEYS: [&str; 5] = ["placed", "count", "solution", "digest", "grade"];
/// The ticks for each search, about a fifth of a second.
const ALLOWANCE: u64 = 20_000_000;
/// More solutions than this are only counted.
const MOST_LISTED: usize = 10_000;

/// As much as the allowance settles.
#[derive(Debug, Default)]
pub(in crate::check) struct Facts {
    /// A line of `key: value` for each of the [`KEYS`] that is known.
    pub(super) lines: String,
    pub(in crate::check) count: Option<BigUint>,
    /// Fewer if the puzzle has no more.
    pub(in crate::check) first_two: Option<Vec<Solution>>,
}

impl Checker {
    /// Finds the facts of `items`, which then serve for their claims too.
    pub(super) fn find_facts<'a>(&mut self, items: impl Iterator<Item = &'a Item>) {
        // The run's own limits would make the facts depend on the machine.
        let budget = Budget::new(NonZeroUsize::MIN, Memory::default());
        let budget = budget.with_cancel(Arc::clone(&self.resources.cancel));
        let entries = Vec::from_iter(items.filter_map(Item::to_solve));
        let found = schedule::each(&entries, self.resources.jobs, |entry| {
            let mut facts = Facts::default();
            _ = surviving_panics(&entry.place, "puzzle", || {
                facts.find(&entry.puzzle, &budget)
            });
            (entry.puzzle.clone(), facts)
        });
        self.facts = Arc::new(found.into_iter().collect());
    }
}

impl Facts {
    fn find(&mut self, puzzle: &Puzzle, budget: &Budget) -> Result<(), Stop> {
        let solver = Solver::auto(puzzle);
        let allowance = || budget.clone().with_allowance(ALLOWANCE);
        if let Some(placed) = solver.placed(&allowance())? {
            self.lines += &format!("placed: {placed}\n");
        }
        let roster = puzzle.roster().standard(puzzle.army().in_use());
        let spelt = |man: &Placed| {
            (
                roster.man_letter(man.man()),
                man.square.file,
                man.square.rank,
            )
        };
        let (mut count, mut digest, mut first) = (0, 0u64, Vec::new());
        let listed = solver.list(Order::Quickest, &allowance(), &mut |men| {
            // Sums, so that neither the order of the men nor that of the solutions matters.
            let hashes = men.iter().map(|man| fingerprint(spelt(man)));
            digest = digest.wrapping_add(fingerprint(hashes.fold(0, u64::wrapping_add)));
            first.extend((count < 2).then(|| Solution::new(puzzle, men)));
            count += 1;
            count <= MOST_LISTED
        });
        let mut men = first.first().map_or(Vec::new(), |one| one.men().to_vec());
        self.first_two = (listed.is_ok() || count > 1).then_some(first);
        let is_whole = listed.is_ok() && count <= MOST_LISTED;
        let total = match is_whole {
            true => count.into(),
            false => solver.count(Part::WHOLE, &allowance())?,
        };
        self.lines += &format!("count: {}\n", self.count.insert(total));
        if is_whole && count > 1 {
            self.lines += &format!("digest: {digest:016x}\n");
        } else if is_whole && !men.is_empty() {
            men.sort_unstable_by_key(spelt);
            let men = Vec::from_iter(men.iter().map(|man| man.written(&roster)));
            self.lines += &format!("solution: {}\n", men.join(" "));
            if puzzle.as_regions().is_some() || puzzle.as_light().is_some() {
                let rating = reason::rate(puzzle, Grade::Expert, &mut allowance().meter())?;
                self.lines += &format!("grade: {}\n", rating.grade);
            }
        }
        Ok(())
    }
}
