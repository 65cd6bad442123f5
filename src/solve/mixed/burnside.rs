//! Counts solutions up to symmetry.
//!
//! The number of classes is the mean, over the symmetries, of the solutions that each leaves as they
//! are (Burnside's lemma). Those are the solutions of the course folded by that symmetry, which has
//! half or a quarter of the choices and men. A formula counts them if there is one. Otherwise a sweep
//! and a walk take turns: the one suits many men, and the other few on a large board.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::board::Board;
use super::list::Strategy;
use super::sweep::{Goal, Race};
use super::walker::Outcome;
use super::{formula, plan};
use crate::chess::Symmetry;
use crate::solve::{Budget, Meter, Part, Stop};

const FIRST_TURN_TICKS: u64 = 4000;

pub(super) fn fundamental(board: &Board, budget: &Budget) -> Result<BigUint, Stop> {
    let mut total = plan::count(board, Part::WHOLE, budget)?;
    if total.bits() == 0 {
        return Ok(total);
    }
    let meter = &mut budget.meter();
    let mut known: Vec<(Symmetry, BigUint)> = Vec::new();
    for &fold in &board.symmetries[1..] {
        let twin = known
            .iter()
            .find(|&&(other, _)| fix_equally_many(fold, other, board));
        let fixed = match twin {
            Some((_, fixed)) => fixed.clone(),
            None => count_fixed(board, fold, budget, meter)?,
        };
        total += &fixed;
        known.push((fold, fixed));
    }
    Ok(total / board.symmetries.len())
}

/// Whether the two are inverse, or a quarter turn of the board makes the one into the other.
fn fix_equally_many(one: Symmetry, other: Symmetry, board: &Board) -> bool {
    use Symmetry::{AntiTranspose, Clockwise, Flip, Mirror, Transpose};
    let pair = |twins: [Symmetry; 2]| twins.contains(&one) && twins.contains(&other);
    let are_turned = pair([Mirror, Flip]) || pair([Transpose, AntiTranspose]);
    one.inverse() == other || (are_turned && board.symmetries.contains(&Clockwise))
}

fn count_fixed(
    board: &Board,
    fold: Symmetry,
    budget: &Budget,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Stop> {
    let mut walker = Strategy::KindByKind.walker(board, fold, budget, meter)?;
    let mut walk = |ticks, meter: &mut Meter<'_>| {
        let outcome = walker.walk(ticks, meter, &mut |_| ControlFlow::Continue(()))?;
        Ok((outcome == Outcome::Finished).then(|| BigUint::from(walker.solutions())))
    };
    let mut turn = FIRST_TURN_TICKS;
    if let Some(fixed) = walk(turn, meter)? {
        return Ok(fixed);
    }
    if let Some(fixed) = formula::count(board, fold, budget, meter)? {
        return Ok(fixed);
    }
    let mut race = Race::new(board, fold, Goal::Army, budget, meter)?;
    loop {
        turn = turn.saturating_mul(2);
        if let Some(tally) = race.run(8.0 * turn as f64, usize::MAX, budget, meter)? {
            return Ok(tally.of_army());
        }
        if let Some(fixed) = walk(turn, meter)? {
            return Ok(fixed);
        }
    }
}
