//! `most`, `fewest` and `any` of one man.

mod branch_and_bound;
mod most;
mod relaxation;
mod strips;
mod tabu;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use super::board::Board;
use super::formula::rooks;
use super::sweep::{Men, Race};
use super::{plan, room};
use crate::puzzle::{NonAttacking, Quantity};
use crate::solve::common::burnside;
use crate::solve::open::Shortcuts;
use crate::solve::tuning::peace::HOPELESS_TICKS;
use crate::solve::{Bounds, Budget, Part, Stop};

pub(super) struct OpenSquad<'a>(pub(super) &'a NonAttacking);

impl OpenSquad<'_> {
    /// The board, and the place of the open squad in it. `None` if the drawn men attack each other.
    fn board(&self, bounds: &Bounds, budget: &Budget) -> Result<Option<(Board, usize)>, Stop> {
        let board = Board::new(self.0, &mut budget.meter())?;
        let squad = (board.as_ref()).and_then(|board| board.squad_of(bounds.open().piece));
        Ok(board.zip(squad))
    }
}

impl Shortcuts for OpenSquad<'_> {
    fn narrow(&self, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
        let Some((board, squad)) = self.board(bounds, budget)? else {
            bounds.below(0);
            return Ok(());
        };
        match bounds.open().quantity {
            Quantity::Most => most::narrow(&board, squad, bounds, budget)?,
            // Taking a man away makes no attack.
            Quantity::Fewest => bounds.at_most(0),
            Quantity::Any => bounds.at_most(room::for_squad(&board, squad, &mut budget.meter())?),
        }
        Ok(())
    }

    fn count(&self, bounds: &Bounds, part: Part, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        if bounds.open().quantity.is_extreme() {
            return Ok(None);
        }
        match self.board(bounds, budget)? {
            Some((board, squad)) => plan::count_any(&board, squad, part, budget),
            None => Ok(Some(BigUint::ZERO)),
        }
    }

    fn fundamental(&self, bounds: &Bounds, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        let (Quantity::Any, Some((board, squad))) =
            (bounds.open().quantity, self.board(bounds, budget)?)
        else {
            return Ok(None);
        };
        let meter = &mut budget.meter();
        // A formula for each number of rooks or bishops is far quicker than the sweeps below.
        if board.is_plain
            && board.geometry.is_flat()
            && rooks::polynomial(&board, 1, meter)?.is_some()
        {
            return Ok(None);
        }
        let Some(count) = plan::count_any(&board, squad, Part::WHOLE, budget)? else {
            return Ok(None);
        };
        burnside::try_classes(count, &board.symmetries, &mut |fold| {
            Race::new(&board, fold, Men::Any { squad }, Part::WHOLE, meter)?
                .run(HOPELESS_TICKS, meter)
        })
    }
}
