//! Counts the solutions that a symmetry leaves as they are, for Burnside's lemma.
//!
//! They are the solutions of the choice order folded by that symmetry, which has half or a quarter of
//! the choices and men. A formula counts them if there is one. Otherwise a sweep and a walk take turns:
//! the one suits many men, and the other few on a large board.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::board::Board;
use super::list::Strategy;
use super::sweep::{Goal, Race};
use super::walker::Outcome;
use super::{formula, plan};
use crate::chess::Symmetry;
use crate::puzzle::{NonAttacking, Orthodox};
use crate::solve::common::burnside;
use crate::solve::{Budget, Meter, Part, Stop};

/// Enough for the walk to finish a small board before a sweep is set up.
const FIRST_TURN_TICKS: u64 = 4000;

pub(super) fn fundamental(
    board: &Board,
    orthodox: Option<Orthodox<'_, NonAttacking>>,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    let count = plan::count(board, Part::WHOLE, budget)?;
    if board.squads.is_empty() {
        return Ok(count);
    }
    let meter = &mut budget.meter();
    burnside::classes(count, &board.symmetries, &mut |fold| {
        let by_formula = orthodox.and_then(|puzzle| formula::symmetric::count(puzzle, fold));
        by_formula.map_or_else(|| count_fixed(board, fold, meter), Ok)
    })
}

fn count_fixed(board: &Board, fold: Symmetry, meter: &mut Meter<'_>) -> Result<BigUint, Stop> {
    let mut walker = Strategy::KindByKind.walker(board, fold, meter)?;
    let mut walk = |ticks, meter: &mut Meter<'_>| {
        let outcome = walker.walk(ticks, meter, &mut |_| ControlFlow::Continue(()))?;
        Ok((outcome == Outcome::Finished).then(|| BigUint::from(walker.solutions())))
    };
    let mut turn = FIRST_TURN_TICKS;
    if let Some(fixed) = walk(turn, meter)? {
        return Ok(fixed);
    }
    if let Some(fixed) = formula::count(board, fold, meter)? {
        return Ok(fixed);
    }
    let mut race = Race::new(board, fold, Goal::Army, meter)?;
    loop {
        turn = turn.saturating_mul(2);
        if let Some(totals) = race.run(8.0 * turn as f64, usize::MAX, meter)? {
            return Ok(totals.of_army());
        }
        if let Some(fixed) = walk(turn, meter)? {
            return Ok(fixed);
        }
    }
}
