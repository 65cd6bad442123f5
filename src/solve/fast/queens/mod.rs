//! N queens on an n x n board, plain or with holes and drawn queens.
//!
//! Open boards are counted by joining quadrants. Crowded or very large ones, and searches for a few
//! solutions, go to exact cover.

mod estimate;
mod free;
mod join;
mod list;
mod partial;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use self::estimate::Estimate;
use self::free::FreeSquares;
use self::join::{Join, Kernel};
use self::partial::MOST_RANKS;
use super::exact_cover::Board;
use crate::chess::Size;
use crate::puzzle::{NQueens, Placed};
use crate::solve::tuning::queens::{
    LARGEST_SIDE_LISTED_FROM_THE_LEFT, LARGEST_SIDE_SOLVED_IN_ORDER, MOST_SQUARES_SORTED,
};
use crate::solve::{Budget, Engine, Meter, Order, Part, Sink, Stop};

pub(in crate::solve) fn engine(puzzle: &NQueens) -> Box<dyn Engine + '_> {
    Box::new(Queens(puzzle))
}

/// One share of the ways to place n men who ride ranks, files and either diagonal, on a plain n x n board.
/// `None` if the join cannot take that size.
pub(super) fn count_semiqueens(
    size: Size,
    part: Part,
    budget: &Budget,
) -> Result<Option<BigUint>, Stop> {
    if !(2..=MOST_RANKS).contains(&size.width()) {
        return Ok(None);
    }
    let join = Join::of_semiqueens(size, &mut budget.meter())?;
    join.map(|join| join.count(Kernel::chosen(), part, budget))
        .transpose()
}

struct Queens<'a>(&'a NQueens);

impl Queens<'_> {
    /// The plain search has no set-up and is quick at each step, but does not look ahead for holes.
    fn is_listed_from_the_left(&self, order: Order) -> bool {
        let largest = match order {
            Order::Quickest => LARGEST_SIDE_SOLVED_IN_ORDER,
            Order::Promised => LARGEST_SIDE_LISTED_FROM_THE_LEFT,
        };
        self.0.is_plain() && self.0.size().width() <= largest
    }

    fn is_sorted(&self, order: Order, free: &FreeSquares) -> bool {
        let drawn = self.0.drawn().len();
        let open_squares = free.squares().count().saturating_sub(drawn);
        order == Order::Promised && (self.0.is_plain() || open_squares <= MOST_SQUARES_SORTED)
    }
}

impl Engine for Queens<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let free = FreeSquares::new(self.0);
        let join = join_for(&free, &mut budget.meter())?;
        match join {
            Some(join) => join.count(Kernel::chosen(), part, budget),
            None => cover_board(&free).count(part, budget),
        }
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let count = self.count(Part::WHOLE, budget)?;
        cover_board(&FreeSquares::new(self.0)).fundamental(count, &self.0.symmetries(), budget)
    }

    fn list(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let side = self.0.size().width();
        if self.is_listed_from_the_left(order) {
            return list::list(side, budget, sink);
        }
        let mut is_drawn = vec![false; side];
        for (queen, _) in self.0.drawn() {
            is_drawn[usize::from(queen.file)] = true;
        }
        let is_placed = |queen: &&Placed| !is_drawn[usize::from(queen.square.file)];
        let mut placed = Vec::new();
        let mut without_drawn = |queens: &[Placed]| {
            placed.clear();
            placed.extend(queens.iter().filter(is_placed));
            sink(&placed)
        };
        let free = FreeSquares::new(self.0);
        if self.is_sorted(order, &free) {
            cover_board(&free).list_sorted(budget, &mut without_drawn)
        } else {
            cover_board(&free).list(budget, &mut without_drawn)
        }
    }
}

/// `None` if exact cover should count the board.
fn join_for(free: &FreeSquares, meter: &mut Meter<'_>) -> Result<Option<Join>, Stop> {
    let Some(free) = free.clone().settled().filter(|_| free.side() <= MOST_RANKS) else {
        return Ok(None);
    };
    if free.squares().count() == free.size().area()
        || Estimate::of(&free, meter)?.favours_the_join()
    {
        Join::new(&free, meter)
    } else {
        Ok(None)
    }
}

fn cover_board(free: &FreeSquares) -> Board<'static> {
    Board::of_queens(free.size(), free.squares().collect())
}
