//! On hover: the number of solutions, the grade, and one of them drawn.

use num_traits::{One, Zero};
use serde_json::{Value, json};

use super::document::Query;
use super::position::Position;
use crate::reason;
use crate::render::{self, Scene};
use crate::solve::Solver;

pub(super) fn hover(query: &Query, at: Position) -> Option<Value> {
    let entry = query.document.entry_at(at)?;
    let (puzzle, count) = (&entry.puzzle, query.count(&entry));
    let solutions = match &count {
        None => "Not counted in the time that the editor allows".to_owned(),
        Some(count) if count.is_zero() => "**No solution**".to_owned(),
        Some(count) if count.is_one() => "**1 solution**".to_owned(),
        Some(count) => format!("**{count} solutions**"),
    };
    let mut value = format!("{solutions} ({}, {})", puzzle.kind(), puzzle.size());
    if let Some((open, placed)) = puzzle.open().zip(query.placed(&entry)) {
        value += &format!(", with **{}**", puzzle.counted_open(placed, open));
    }
    let solver = Solver::auto(puzzle);
    if count.is_some_and(|count| count.is_one())
        && let Ok(Ok(rating)) = reason::rating(puzzle, &solver, &query.budget(&entry))
    {
        value += &format!(", graded **{}**", rating.grade);
    }
    if let Ok([solution]) = solver.first(1, &query.budget(&entry)).as_deref() {
        if !solution.men().is_empty() {
            value += &format!("\n\n{}", render::solution_text(puzzle, solution));
        }
        let picture = render::excerpt(&Scene::new(puzzle, solution.men()));
        value += &format!("\n\n```text\n{picture}\n```");
    }
    Some(json!({"contents": {"kind": "markdown", "value": value}}))
}
