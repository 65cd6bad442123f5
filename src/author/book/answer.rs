//! What the back of the book says of a puzzle. It never repeats a claim that it has found false.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::check::explain::big_counted;
use crate::puzzle::Solution;
use crate::reason::{self, Explanation};
use crate::render::{asks_for_a_count, solution_men};
use crate::solve::{Budget, Part, Solver, Stop};
use crate::syntax::{Entry, Located};

/// The ticks, about a second, for proving a number that the file states. A book is no `check`, and
/// must not take the hours that some published counts would.
const PROOF_TICKS: u64 = 100_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(super) outcome: Outcome,
    /// The sentences that give the numbers asked for.
    numbers: Vec<String>,
    pub(super) steps: Option<Explanation>,
    /// The keys whose claims the search found false.
    pub(crate) false_claims: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub(super) enum Outcome {
    Solution(Solution),
    Impossible,
    /// The puzzle's `skip` key gives this reason not to solve it.
    Skipped(Arc<str>),
}

impl Answer {
    /// A stated solution counts only if it is right. A puzzle with `skip` gets no search at all.
    pub(crate) fn find(entry: &Entry, solver: &Solver<'_>, budget: &Budget) -> Result<Self, Stop> {
        let (puzzle, claims) = (&entry.puzzle, &entry.claims);
        let stated = claims.solution.as_ref().map(|stated| &stated.value);
        let mut stated = stated.filter(|stated| puzzle.faults(stated.men()).is_empty());
        let extreme = puzzle.extreme();
        let placed = |solution: &Solution| solution.men().len() - puzzle.pieces().len();
        let mut is_proved = true;
        if let (Some(solution), Some(_)) = (stated, extreme) {
            match prove(entry, budget, |budget| solver.placed(budget))? {
                Some(best) => stated = stated.filter(|_| best == Some(placed(solution))),
                None => is_proved = false,
            }
        }
        let outcome = match (stated, &entry.skip) {
            (Some(stated), _) => Outcome::Solution(stated.clone()),
            (None, Some(reason)) => Outcome::Skipped(Arc::clone(reason)),
            (None, None) => solver
                .first(1, budget)?
                .pop()
                .map_or(Outcome::Impossible, Outcome::Solution),
        };
        let mut answer = Self {
            outcome,
            numbers: Vec::new(),
            steps: None,
            false_claims: Vec::new(),
        };
        if let (Outcome::Solution(solution), Some(open)) = (&answer.outcome, extreme) {
            let number = placed(solution);
            let men = puzzle.roster().counted(number, open.piece);
            answer.numbers.push(sentence(men, is_proved));
            let claimed = claims.placed.as_ref();
            if is_proved && claimed.is_some_and(|claimed| claimed.value != number) {
                answer.false_claims.push("placed");
            }
        }
        if asks_for_a_count(entry) && !matches!(answer.outcome, Outcome::Impossible) {
            if let Some(claimed) = &claims.count {
                let found = prove(entry, budget, |budget| solver.count(Part::WHOLE, budget))?;
                answer.add_count("count", claimed, found, "");
            }
            if let Some(claimed) = &claims.fundamental {
                let found = prove(entry, budget, |budget| solver.fundamental(budget))?;
                let sort = " if mirror images and rotations count as one";
                answer.add_count("fundamental", claimed, found, sort);
            }
        }
        Ok(answer)
    }

    /// Adds the worked steps, if the puzzle is one that has any.
    pub(crate) fn with_steps(
        mut self,
        entry: &Entry,
        solver: &Solver<'_>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        if entry.skip.is_none() {
            self.steps = reason::explain(&entry.puzzle, solver, budget)?.ok();
        }
        Ok(self)
    }

    /// The numbers, and then the men.
    pub(super) fn words(&self, entry: &Entry) -> String {
        let puzzle = &entry.puzzle;
        let is_a_question = puzzle.pieces().is_empty() && puzzle.open().is_none();
        let verdict = match &self.outcome {
            Outcome::Solution(_) if is_a_question && puzzle.is_lighting_diagram() => {
                "Those with a star.".to_owned()
            }
            Outcome::Solution(_) if is_a_question => "Yes.".to_owned(),
            Outcome::Solution(solution) if self.numbers.is_empty() || solution.men().is_empty() => {
                solution_men(puzzle, solution)
            }
            Outcome::Solution(solution) => {
                format!("For example: {}", solution_men(puzzle, solution))
            }
            Outcome::Impossible if is_a_question => "No.".to_owned(),
            Outcome::Impossible => "There is no solution.".to_owned(),
            Outcome::Skipped(reason) => format!("Not solved: {reason}"),
        };
        [&self.numbers[..], &[verdict]].concat().join("\n")
    }

    fn add_count(
        &mut self,
        key: &'static str,
        claimed: &Located<BigUint>,
        found: Option<BigUint>,
        sort: &str,
    ) {
        let ways = found.as_ref().unwrap_or(&claimed.value);
        if *ways != claimed.value {
            self.false_claims.push(key);
        }
        let number = big_counted(ways, "way") + sort;
        self.numbers.push(sentence(number, found.is_some()));
    }
}

/// A brief search for what a file states. `None` if the puzzle is skipped, or it outgrows a limit.
fn prove<T>(
    entry: &Entry,
    budget: &Budget,
    search: impl FnOnce(&Budget) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    if entry.skip.is_some() {
        return Ok(None);
    }
    match budget.attempt(PROOF_TICKS, search) {
        Err(Stop::TimeLimit | Stop::MemoryLimit) => Ok(None),
        outcome => outcome,
    }
}

fn sentence(number: String, is_proved: bool) -> String {
    match is_proved {
        true => number + ".",
        false => number + ", by the author's reckoning.",
    }
}
