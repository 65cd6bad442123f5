//! `most`, `fewest` and `any` of one man.

mod branch_and_bound;
mod most;
mod simplex;
mod strips;
mod tabu;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use num_bigint::BigUint;

use self::most::Wanted;
use super::board::Board;
use super::contest::{Contest, Winner};
use super::formula::rooks;
use super::plan::{HOPELESS_TICKS, SHORT_TICKS};
use super::room;
use super::search::Search;
use super::sweep::{Goal, Race, Totals};
use crate::puzzle::{NonAttacking, Quantity};
use crate::solve::common::burnside;
use crate::solve::open::Shortcuts;
use crate::solve::{Bounds, Budget, Meter, Part, Stop};

pub(super) struct OpenSquad<'a> {
    puzzle: &'a NonAttacking,
    /// The count of `most`, if a sweep came upon it while looking for the number.
    count: OnceLock<BigUint>,
}

impl<'a> OpenSquad<'a> {
    pub(super) fn new(puzzle: &'a NonAttacking) -> Self {
        let count = OnceLock::new();
        Self { puzzle, count }
    }

    /// The board, and the place of the open squad in it. `None` if the drawn men attack each other.
    fn board(&self, bounds: &Bounds, budget: &Budget) -> Result<Option<(Board, usize)>, Stop> {
        let board = Board::new(self.puzzle, &mut budget.meter())?;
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
            Quantity::Most => {
                let count = &self.count;
                most::narrow(&board, squad, bounds, count, Wanted::Placement, budget)?;
            }
            // Taking a man away makes no attack.
            Quantity::Fewest => bounds.at_most(0),
            Quantity::Any => bounds.at_most(room::for_squad(&board, squad, &mut budget.meter())?),
        }
        Ok(())
    }

    fn count(&self, bounds: &Bounds, part: Part, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        let Some((board, squad)) = self.board(bounds, budget)? else {
            return Ok(Some(BigUint::ZERO));
        };
        let meter = &mut budget.meter();
        match bounds.open().quantity {
            // Whether a sweep gets there first depends on the memory, and shares must not.
            Quantity::Most if part == Part::WHOLE => {
                most::narrow(&board, squad, bounds, &self.count, Wanted::Count, budget)?;
                Ok(self.count.get().cloned())
            }
            Quantity::Most | Quantity::Fewest => Ok(None),
            Quantity::Any => match rooks::polynomial(&board, board.size.area(), meter)? {
                Some(ways) => Ok(Some(part.share_of(ways.into_iter().sum()))),
                None => sweep_any(&board, squad, part, meter),
            },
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
        let Some(count) = self.count(bounds, Part::WHOLE, budget)? else {
            return Ok(None);
        };
        burnside::try_classes(count, &board.symmetries, &mut |fold| {
            let mut race = Race::new(&board, fold, Goal::Any { squad }, meter)?;
            let totals = race.run(HOPELESS_TICKS, usize::MAX, meter)?;
            Ok(totals.map(|totals| of_any(totals, squad)))
        })
    }
}

/// One share of the placements with any number of `squad`, unless a search for each number is quicker.
fn sweep_any(
    board: &Board,
    squad: usize,
    part: Part,
    meter: &mut Meter<'_>,
) -> Result<Option<BigUint>, Stop> {
    let mut contest = Contest::new(board, Goal::Any { squad }, &[], part, meter)?;
    let (mut ticks, mut numbers) = (SHORT_TICKS, 1..=room::for_squad(board, squad, meter)?);
    loop {
        match contest.run(ticks, meter)? {
            Winner::Sweep(totals) => return Ok(Some(part.share_of(of_any(totals, squad)))),
            _ if contest.was_refused() && part != Part::WHOLE => return Err(Stop::MemoryLimit),
            Winner::Seam(totals) => return Ok(Some(of_any(totals, squad))),
            Winner::Hybrid(..) | Winner::None => {}
        }
        match numbers.next() {
            _ if ticks >= HOPELESS_TICKS && contest.was_refused() => return Err(Stop::MemoryLimit),
            Some(men) if ticks < HOPELESS_TICKS => {
                let fixed = board.with_men(squad, men);
                ticks += Search::new(&fixed, meter)?.forecast(None, meter)?.ticks;
            }
            _ => return Ok(None),
        }
    }
}

/// The men of `squad` were not counted, so every placement has the same number of them left.
fn of_any(totals: Totals, squad: usize) -> BigUint {
    totals.of_fullest(squad).unwrap_or_default().1
}
