//! The grade and the worked steps of a puzzle that may have any number of solutions.

use super::logic::Outcome;
use super::{Grade, Rating, Step, Technique};
use crate::puzzle::{Kind, Placed, Puzzle, Solution};
use crate::solve::{Budget, Solver, Stop};

/// The steps that solve a puzzle, and the hardest grade among them.
#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub(crate) grade: Grade,
    pub(crate) steps: Vec<Step>,
}

/// Why a puzzle has no grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Ungraded {
    #[error("it is a {0} puzzle")]
    OtherKind(Kind),
    #[error("it has rules of its own, or squares in no region")]
    OwnRules,
    #[error("it has no solution")]
    NoSolution,
    #[error("it has more than one solution")]
    SeveralSolutions,
}

/// The `solver`, which is that of the `puzzle`, only says whether there is one solution.
pub(crate) fn rating(
    puzzle: &Puzzle,
    solver: &Solver<'_>,
    budget: &Budget,
) -> Result<Result<Rating, Ungraded>, Stop> {
    match only_solution(puzzle, solver, budget)? {
        Ok(_) => super::rate(puzzle, Grade::Expert, &mut budget.meter()).map(Ok),
        Err(ungraded) => Ok(Err(ungraded)),
    }
}

/// No deduction finds how many men an open army has. That takes a search, which is the first step.
pub(crate) fn explain(
    puzzle: &Puzzle,
    solver: &Solver<'_>,
    budget: &Budget,
) -> Result<Result<Explanation, Ungraded>, Stop> {
    let solution = match only_solution(puzzle, solver, budget)? {
        Ok(solution) => solution,
        Err(ungraded) => return Ok(Err(ungraded)),
    };
    let placed = solution.men().len() - puzzle.pieces().len();
    let mut steps = Vec::from_iter(puzzle.open().map(|open| {
        let men = puzzle.roster().counted(placed, open.piece);
        let sentence = format!("only trial and error shows that the answer has {men}");
        Outcome::Place(Vec::new()).step((Technique::GUESS, sentence, Vec::new()))
    }));
    let fixed = puzzle.with_placed(placed);
    let rest = super::reason(&fixed, |start| {
        start.steps(
            puzzle.roster(),
            usize::MAX,
            solution.men(),
            &mut budget.meter(),
        )
    });
    steps.extend(rest.transpose()?.unwrap_or_default());
    let grade = steps.iter().map(Step::grade).max().unwrap_or(Grade::Easy);
    Ok(Ok(Explanation { grade, steps }))
}

/// The easiest step for a player who has placed `men` of a solution and ruled out `excluded`. An open
/// army has none until [`Puzzle::with_placed`] has given it a number.
pub(crate) fn hint(
    puzzle: &Puzzle,
    men: &[Placed],
    excluded: &[Placed],
    budget: &Budget,
) -> Result<Option<Step>, Stop> {
    let hint = super::reason(puzzle, |position| {
        if let overlooked @ Some(_) = position.resume(men, excluded) {
            return Ok(overlooked);
        }
        let only = only_solution(puzzle, &Solver::auto(puzzle), budget)?;
        let sure = only.as_ref().map_or(&[][..], Solution::men);
        let steps = position.steps(puzzle.roster(), 1, sure, &mut budget.meter())?;
        Ok(steps.into_iter().next())
    });
    hint.unwrap_or(Ok(None))
}

fn only_solution(
    puzzle: &Puzzle,
    solver: &Solver<'_>,
    budget: &Budget,
) -> Result<Result<Solution, Ungraded>, Stop> {
    if puzzle.as_regions().is_none() && puzzle.as_light().is_none() {
        return Ok(Err(match puzzle.kind().expects_one_solution() {
            true => Ungraded::OwnRules,
            false => Ungraded::OtherKind(puzzle.kind()),
        }));
    }
    let mut solutions = solver.first(2, budget)?;
    Ok(match (solutions.pop(), solutions.is_empty()) {
        (None, _) => Err(Ungraded::NoSolution),
        (Some(only), true) => Ok(only),
        (Some(_), false) => Err(Ungraded::SeveralSolutions),
    })
}
