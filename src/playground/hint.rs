//! The next step for a player.
//!
//! A mistake is pointed out first. Then comes the step that `explain` would take, and where there is none,
//! a man from a solution that agrees with the player.

use serde_json::{Value, json};

use super::judge::{Position, by_square, names, spelt};
use super::search::{Searched, search};
use crate::chess::Square;
use crate::puzzle::{self, Placed, Puzzle};
use crate::reason;
use crate::solve::{Budget, Order, Solver, Stop};
use crate::syntax::Entry;

pub(super) fn hint(entry: &Entry, position: &Position) -> Searched<Value> {
    let puzzle = &entry.puzzle;
    let (men, crosses) = (position.men(puzzle), position.crosses());
    search(entry, |solver, budget| {
        let Some(goal) = agreeing(solver, &men, &crosses, budget)? else {
            return mistake(puzzle, solver, &men, &crosses, budget);
        };
        let squads = puzzle.army().squads();
        let any_man = |square| squads.iter().map(move |&(man, _)| Placed::of(man, square));
        let mut excluded = position.ruled_out(puzzle);
        // What was ruled out may rest on men that have since been moved.
        excluded.retain(|man| !goal.contains(man));
        excluded.extend(crosses.iter().copied().flat_map(any_man));
        let fixed = puzzle.with_placed(puzzle.open().map_or(0, |open| open.number_in(&goal)));
        let Some(step) = reason::hint(&fixed, &men, &excluded, budget)? else {
            let Some(next) = goal.iter().find(|man| !men.contains(man)) else {
                return Ok(json!({ "text": "This is a solution." }));
            };
            let man = puzzle.man_or_square(&puzzle::Position::new(puzzle, &goal), next.square);
            let text = format!("One solution goes on with {man}.");
            return Ok(json!({ "text": text, "place": by_square(puzzle, &[*next]) }));
        };
        excluded.extend(&step.exclude);
        let is_closed = |&square: &Square| any_man(square).all(|man| excluded.contains(&man));
        Ok(json!({
            "text": step.text(),
            "place": by_square(puzzle, &step.place),
            "exclude": names(step.exclude.iter().map(|man| man.square).filter(is_closed)),
            "ruledOut": Vec::from_iter(step.exclude.iter().map(|man| spelt(puzzle, man))),
            "because": names(step.because.iter().copied()),
        }))
    })
}

/// The first solution that has all of `men` and nobody on `crosses`.
fn agreeing(
    solver: &Solver<'_>,
    men: &[Placed],
    crosses: &[Square],
    budget: &Budget,
) -> Result<Option<Vec<Placed>>, Stop> {
    let mut goal = None;
    solver.list(Order::Quickest, budget, &mut |solution| {
        if men.iter().all(|man| solution.contains(man))
            && !solution.iter().any(|man| crosses.contains(&man.square))
        {
            goal = Some(solution.to_vec());
        }
        goal.is_none()
    })?;
    Ok(goal)
}

fn mistake(
    puzzle: &Puzzle,
    solver: &Solver<'_>,
    men: &[Placed],
    crosses: &[Square],
    budget: &Budget,
) -> Result<Value, Stop> {
    let blame = |thing: &str, square: Square| {
        let text = format!("The {thing} on {square} is a mistake.");
        json!({ "text": text, "because": names([square]) })
    };
    Ok(match &solver.first(2, budget)?[..] {
        [] => json!({ "text": "This puzzle has no solution." }),
        [only] if let Some(man) = men.iter().find(|man| !only.men().contains(man)) => {
            blame(&puzzle.roster().noun(man.piece), man.square)
        }
        [only] if let Some(man) = only.men().iter().find(|man| crosses.contains(&man.square)) => {
            blame("cross", man.square)
        }
        _ => json!({ "text": "No solution goes on from here. Take a move back." }),
    })
}
