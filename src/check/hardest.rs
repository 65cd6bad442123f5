//! `check --hardest`: fails a puzzle that takes harder reasoning than a collection allows.

use crate::diagnostic::{Code, Diagnostic};
use crate::reason::{self, Grade};
use crate::solve::{Budget, Solver, Stop};
use crate::syntax::Entry;

/// A puzzle that has no grade is never too hard.
pub(super) fn too_hard(
    entry: &Entry,
    hardest: Option<Grade>,
    solver: &Solver<'_>,
    budget: &Budget,
) -> Result<Option<Diagnostic>, Stop> {
    let Some(hardest) = hardest.filter(|&hardest| hardest < Grade::Expert) else {
        return Ok(None);
    };
    let grade = reason::grade(&entry.puzzle, solver, budget)?.ok();
    Ok(grade.filter(|&grade| grade > hardest).map(|grade| {
        let message = format!("the puzzle is graded {grade}, and the hardest allowed is {hardest}");
        let needs = match grade {
            Grade::Easy | Grade::Medium => "counting or covering",
            Grade::Hard => "a what-if",
            Grade::Expert => "a guess",
        };
        Diagnostic::error(Code::TooHard, entry.place.clone(), message)
            .with_help(format!("`chesspuz explain` shows where it needs {needs}"))
    }))
}
