//! Counts the solutions that a symmetry leaves as they are, for Burnside's lemma.
//!
//! They are the solutions of the choice order folded by that symmetry, which has half or a quarter of
//! the choices and men. A formula counts them if there is one. Otherwise a sweep and a walk take turns:
//! the one suits many men, and the other few on a large board.

use num_bigint::BigUint;

use super::board::Board;
use super::list::Walk;
use super::sweep::{Men, Race};
use super::{formula, plan};
use crate::chess::Symmetry;

use crate::solve::common::burnside;
use crate::solve::portfolio::{Next, OutOfMemory, Portfolio};
use crate::solve::tuning::peace::{FIRST_FOLDED_TURN, FOLDED_SWEEP_TURNS};
use crate::solve::{Budget, Part, Stop};

pub(super) fn fundamental(board: &Board, budget: &Budget) -> Result<BigUint, Stop> {
    let count = plan::count(board, Part::WHOLE, budget)?;
    if board.squads.is_empty() {
        return Ok(count);
    }
    burnside::classes(count, &board.symmetries, &mut |fold| {
        count_fixed(board, fold, budget)
    })
}

fn count_fixed(board: &Board, fold: Symmetry, budget: &Budget) -> Result<BigUint, Stop> {
    let (mut fixed, mut portfolio) = (None, Portfolio::<Option<BigUint>>::new());
    portfolio.add_with(
        OutOfMemory::Stop,
        |meter| Walk::ByCells.walker(board, fold, meter),
        |walker, fixed, turn, meter| {
            let outcome = walker.walk(turn, meter, &mut |_| Ok(()))?;
            *fixed = outcome.map(|()| walker.solutions().into());
            Ok(Next::Again)
        },
    );
    portfolio.add(OutOfMemory::Stop, |fixed, _, meter| {
        *fixed = formula::count(board, fold, meter)?;
        Ok(Next::Retire)
    });
    portfolio.add_with(
        OutOfMemory::Retire,
        |meter| Race::new(board, fold, Men::Army, Part::WHOLE, meter),
        |race, fixed, turn, meter| {
            *fixed = race.run(FOLDED_SWEEP_TURNS * turn as f64, meter)?;
            Ok(Next::Again)
        },
    );
    portfolio.run(&mut fixed, [FIRST_FOLDED_TURN, u64::MAX], budget)?;
    fixed.ok_or(Stop::Allowance)
}
