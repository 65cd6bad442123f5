//! The next step for a player.
//!
//! A clash or a mistake is pointed out first. Then comes the step that `explain` would take, and where there is none,
//! a man from a solution that agrees with the player.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;

use super::judge::{self, Position, spelt};
use super::search::{Searched, search};
use crate::chess::Square;
use crate::puzzle::{Fault, Placed, Puzzle};
use crate::reason::{self, Step};
use crate::solve::{Budget, Order, Solver, Stop};
use crate::syntax::Entry;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Hint {
    text: String,
    place: BTreeMap<String, char>,
    /// The squares that no man is left for.
    exclude: Vec<String>,
    ruled_out: Vec<(String, char)>,
    because: Vec<String>,
}

pub(super) fn hint(entry: &Entry, position: &Position) -> Searched<Hint> {
    let puzzle = &entry.puzzle;
    let (men, crosses) = (position.men(puzzle), position.crosses());
    if let Some(clash) = judge::clashes(puzzle, &men)
        .into_iter()
        .next()
        .map(Fault::Broken)
    {
        return Searched::Value(Hint {
            text: judge::sentence(puzzle, &clash.describe(puzzle, &men)),
            because: clash.squares().iter().map(Square::to_string).collect(),
            ..Hint::default()
        });
    }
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
            let next = goal.iter().find(|man| !men.contains(man));
            return Ok(from_solution(puzzle, next));
        };
        excluded.extend(&step.exclude);
        let is_closed = |square| any_man(square).all(|man| excluded.contains(&man));
        Ok(of_step(puzzle, &step, is_closed))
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
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    Ok(goal)
}

fn mistake(
    puzzle: &Puzzle,
    solver: &Solver<'_>,
    men: &[Placed],
    crosses: &[Square],
    budget: &Budget,
) -> Result<Hint, Stop> {
    let say = |text: &str| Hint {
        text: text.to_owned(),
        ..Hint::default()
    };
    let blame = |thing: &str, square: Square| Hint {
        because: vec![square.to_string()],
        ..say(&format!("The {thing} on {square} is a mistake."))
    };
    Ok(match &solver.first(2, budget)?[..] {
        [] => say("This puzzle has no solution."),
        [only] if let Some(man) = men.iter().find(|man| !only.men().contains(man)) => {
            blame(&puzzle.roster().noun(man.piece), man.square)
        }
        [only] if let Some(man) = only.men().iter().find(|man| crosses.contains(&man.square)) => {
            blame("cross", man.square)
        }
        _ => say("No solution goes on from here. Take a move back."),
    })
}

fn of_step(puzzle: &Puzzle, step: &Step, is_closed: impl Fn(Square) -> bool) -> Hint {
    let closed = step.exclude.iter().filter(|man| is_closed(man.square));
    Hint {
        text: step.text(),
        place: step.place.iter().map(|man| spelt(puzzle, man)).collect(),
        exclude: closed.map(|man| man.square.to_string()).collect(),
        ruled_out: step.exclude.iter().map(|man| spelt(puzzle, man)).collect(),
        because: step.because.iter().map(Square::to_string).collect(),
    }
}

fn from_solution(puzzle: &Puzzle, next: Option<&Placed>) -> Hint {
    let text = match next {
        Some(man) => {
            let position = crate::puzzle::Position::new(puzzle, std::slice::from_ref(man));
            let man = puzzle.man_or_square(&position, man.square);
            format!("One solution goes on with {man}.")
        }
        None => "This is a solution.".to_owned(),
    };
    Hint {
        text,
        place: next.map(|man| spelt(puzzle, man)).into_iter().collect(),
        ..Hint::default()
    }
}
