//! What the back of the book says of a puzzle. It repeats only claims that are proved.

use crate::diagnostic::counted;
use crate::puzzle::Solution;
use crate::reason::{self, Explanation};
use crate::render::{asks_for_a_count, solution_men};
use crate::solve::{Budget, Solver, Stop};
use crate::syntax::Entry;

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(super) solution: Option<Solution>,
    /// The numbers that are asked for, and then the men.
    pub(super) words: String,
    pub(super) steps: Option<Explanation>,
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
                numbers.extend(claim.iter().map(|it| counted(&it.value, "way") + ending));
            }
        }
        let is_a_question = puzzle.pieces().is_empty() && puzzle.open().is_none();
        let verdict = match (&solution, is_a_question) {
            (Some(_), true) if puzzle.is_lighting_diagram() => "Those with a star.".to_owned(),
            (Some(_), true) => "Yes.".to_owned(),
            (None, true) => "No.".to_owned(),
            (None, false) => "There is no solution.".to_owned(),
            (Some(solution), false) => {
                let is_the_answer = numbers.is_empty() || solution.men().is_empty();
                let opening = if is_the_answer { "" } else { "For example: " };
                match puzzle.roster().has_stars {
                    true => format!("{opening}{solution}"),
                    false => format!("{opening}{}", solution_men(puzzle, solution)),
                }
            }
        };
        numbers.push(verdict);
        let steps = wants_steps.then(|| reason::explain(puzzle, solver, budget));
        Ok(Self {
            solution,
            words: numbers.join("\n"),
            steps: steps.transpose()?.and_then(Result::ok),
        })
    }

    /// For a puzzle with `skip`, of which nothing is proved.
    pub(crate) fn skipped(entry: &Entry) -> Option<Self> {
        Some(Self {
            solution: None,
            words: format!("Not solved: {}", entry.skip.as_ref()?),
            steps: None,
        })
    }
}
