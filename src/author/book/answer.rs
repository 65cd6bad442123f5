//! What the back of the book says of a puzzle. It repeats only claims that are proved.

use std::sync::Arc;

use crate::check::explain::big_counted;
use crate::puzzle::Solution;
use crate::reason::{self, Explanation};
use crate::render::{asks_for_a_count, solution_men};
use crate::solve::{Budget, Solver, Stop};
use crate::syntax::Entry;

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(super) outcome: Outcome,
    /// The sentences that give the numbers asked for.
    numbers: Vec<String>,
    pub(super) steps: Option<Explanation>,
}

#[derive(Clone, Debug)]
pub(super) enum Outcome {
    Solution(Solution),
    Impossible,
    /// The puzzle's `skip` key gives this reason not to solve it.
    Skipped(Arc<str>),
}

impl Answer {
    /// For a puzzle whose claims are proved. Not every puzzle has steps to give.
    pub(crate) fn find(
        entry: &Entry,
        wants_steps: bool,
        solver: &Solver<'_>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (puzzle, claims) = (&entry.puzzle, &entry.claims);
        let solution = match &claims.solution {
            Some(stated) => Some(stated.value.clone()),
            None => solver.first(1, budget)?.pop(),
        };
        let mut numbers = Vec::new();
        if let Some((solution, open)) = solution.as_ref().zip(puzzle.extreme()) {
            numbers.push(puzzle.counted_open(open.number_in(solution.men()), open) + ".");
        }
        if solution.is_some() && asks_for_a_count(entry) {
            let up_to_symmetry = " if mirror images and rotations count as one.";
            for (claim, ending) in [(&claims.count, "."), (&claims.fundamental, up_to_symmetry)] {
                numbers.extend(
                    claim
                        .iter()
                        .map(|ways| big_counted(&ways.value, "way") + ending),
                );
            }
        }
        Ok(Self {
            outcome: solution.map_or(Outcome::Impossible, Outcome::Solution),
            numbers,
            steps: match wants_steps {
                true => reason::explain(puzzle, solver, budget)?.ok(),
                false => None,
            },
        })
    }

    /// For a puzzle with `skip`, of which nothing is proved.
    pub(crate) fn skipped(entry: &Entry) -> Option<Self> {
        Some(Self {
            outcome: Outcome::Skipped(entry.skip.clone()?),
            numbers: Vec::new(),
            steps: None,
        })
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
            Outcome::Solution(solution) => {
                let is_the_answer = self.numbers.is_empty() || solution.men().is_empty();
                let opening = if is_the_answer { "" } else { "For example: " };
                match puzzle.roster().has_stars {
                    true => format!("{opening}{solution}"),
                    false => format!("{opening}{}", solution_men(puzzle, solution)),
                }
            }
            Outcome::Impossible if is_a_question => "No.".to_owned(),
            Outcome::Impossible => "There is no solution.".to_owned(),
            Outcome::Skipped(reason) => format!("Not solved: {reason}"),
        };
        [&self.numbers[..], &[verdict]].concat().join("\n")
    }
}
