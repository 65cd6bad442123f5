//! Non-attacking placements of any men, on any board.
//!
//! [`plan`] counts, with a [`formula`], a [`search`], a [`sweep`] or a [`hybrid`] of
//! the last two. [`burnside`] counts up to symmetry, and [`list`] finds the solutions themselves. [`open`]
//! answers `most`, `fewest` and `any`.

mod board;
mod burnside;
mod cells;
mod choice_order;
mod crossings;
mod formula;
mod graph;
mod hybrid;
mod list;
mod local_search;
mod open;
mod plan;
mod room;
mod route;
mod search;
mod squad;
mod sweep;
#[cfg(test)]
mod tests;
mod walker;

use num_bigint::BigUint;

use crate::chess::Piece;
use crate::puzzle::{NonAttacking, Placed};
use crate::solve::open::Shortcuts;
use crate::solve::{Budget, Engine, Order, Part, Sink, Stop};
use board::Board;

/// `puzzle` must have a fixed army.
pub(in crate::solve) fn engine(puzzle: &NonAttacking) -> Box<dyn Engine + '_> {
    Box::new(Placements(puzzle))
}

/// `puzzle` must have an open army.
pub(in crate::solve) fn shortcuts(puzzle: &NonAttacking) -> Box<dyn Shortcuts + '_> {
    Box::new(open::OpenSquad(puzzle))
}

struct Placements<'a>(&'a NonAttacking);

impl Placements<'_> {
    /// The only man of the puzzle, if there is just one. He needs no table, however large the board.
    fn lone_man(&self) -> Option<Piece> {
        match (self.0.pieces(), self.0.drawn()) {
            (&[piece], []) => Some(piece),
            _ => None,
        }
    }
}

impl Engine for Placements<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        if self.lone_man().is_some() {
            return Ok(part.share_of(self.0.free_squares().len().into()));
        }
        let board = Board::new(self.0, &mut budget.meter())?;
        board.map_or(Ok(BigUint::ZERO), |board| plan::count(&board, part, budget))
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let board = Board::new(self.0, &mut budget.meter())?;
        board.map_or(Ok(BigUint::ZERO), |board| {
            burnside::fundamental(&board, budget)
        })
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        if let Some(piece) = self.lone_man() {
            let mut open = self.0.free_squares().into_iter();
            return open.try_for_each(|square| sink(&[Placed::new(piece, square)]));
        }
        let board = Board::new(self.0, &mut budget.meter())?;
        board.map_or(Ok(()), |board| list::list(&board, budget, sink))
    }
}
