//! Lists the solutions of a board.
//!
//! Depth-first walks take turns, and the first to find a solution lists them all. A local search takes
//! turns too, and its solutions come first. So does a count, which is often the quickest proof that there
//! is nothing to find.

use super::board::Board;
use super::choice_order::ChoiceOrder;
use super::local_search::LocalSearch;
use super::walker::Walker;
use super::{cells, plan, room, route};
use crate::chess::Symmetry;
use crate::puzzle::Placed;
use crate::solve::portfolio::{Listing, Next, OutOfMemory, Portfolio};
use crate::solve::tuning::peace::*;
use crate::solve::{Budget, Meter, Part, Sink, Stop, first_listed};

/// The order in which each squad, one after another, takes the squares.
#[derive(Clone, Copy)]
pub(super) enum Walk {
    /// The quickest to set up.
    ByRows,
    /// The cells ahead then bound the men that still fit.
    ByCells,
}

impl Walk {
    pub(super) fn walker<'a>(
        self,
        board: &'a Board,
        fold: Symmetry,
        meter: &mut Meter<'_>,
    ) -> Result<Walker<'a>, Stop> {
        let mut passes = Vec::new();
        for (index, squad) in board.squads.iter().enumerate() {
            let route = match self {
                Self::ByRows => route::across(board),
                Self::ByCells => cells::of(board, index, &squad.open, meter)?.concat(),
            };
            passes.push((index..index + 1, route));
        }
        let order = ChoiceOrder::new(board, fold, &passes, meter)?;
        Walker::new(order, meter.budget())
    }

    fn enter<'a>(self, board: &'a Board, portfolio: &mut Portfolio<'a, Listing<'_, '_>>) {
        portfolio.add_with(
            OutOfMemory::Stop,
            move |meter| self.walker(board, Symmetry::Identity, meter),
            |walker, listing, turn, meter| {
                let mut outcome = walker.walk(turn, meter, &mut |men| listing.pass_on(men))?;
                if outcome.is_none() && walker.solutions() > 0 {
                    outcome = walker.walk(u64::MAX, meter, &mut |men| listing.pass_on(men))?;
                }
                outcome.inspect(|()| listing.end());
                Ok(Next::Again)
            },
        );
    }
}

pub(super) fn list(board: &Board, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    if board.squads.is_empty() {
        return sink(&[]);
    }
    // Long enough to put every man down once, which is all that most boards need.
    let turn = FIRST_LISTING_TURN + (board.men() * board.size.area() / 16) as u64;
    in_turns(board, turn, budget, sink)
}

/// The first solution of the listing.
pub(super) fn first(board: &Board, budget: &Budget) -> Result<Option<Vec<Placed>>, Stop> {
    first_listed(|sink| list(board, budget, sink))
}

/// Lists every solution, beginning with turns of `first_turn` ticks.
pub(super) fn in_turns(
    board: &Board,
    first_turn: u64,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let mut portfolio = Portfolio::<Listing<'_, '_>>::new();
    if board.size.area() <= SMALL_AREA {
        Walk::ByRows.enter(board, &mut portfolio);
    }
    Walk::ByCells.enter(board, &mut portfolio);
    portfolio.add(OutOfMemory::Stop, |listing, _, meter| {
        if room::is_overcrowded(board, meter)? {
            listing.end();
        }
        Ok(Next::Retire)
    });
    portfolio.add_with(
        OutOfMemory::Stop,
        |_| Ok(LocalSearch::new(board)),
        |search, listing, turn, meter| {
            let ticks = turn.saturating_mul(LOCAL_SEARCH_TURNS);
            search.run(ticks, meter, &mut |men| listing.offer(men))?;
            Ok(Next::Again)
        },
    );
    portfolio.add(OutOfMemory::Retire, |listing, turn, _| {
        if listing.has_given_any() {
            return Ok(Next::Retire);
        }
        let count = |trial: &Budget| plan::count(board, Part::WHOLE, trial);
        let Some(count) = budget.attempt(turn.saturating_mul(COUNT_TURNS), count)? else {
            return Ok(Next::Again);
        };
        if count.bits() == 0 {
            listing.end();
        }
        Ok(Next::Retire)
    });
    let mut listing = Listing::new(sink, MOST_MEN_KEPT.div_ceil(board.men()));
    portfolio.run(&mut listing, [first_turn, u64::MAX], budget)?;
    listing.finish(|sink| {
        let meter = &mut budget.meter();
        let mut walker = Walk::ByCells.walker(board, Symmetry::Identity, meter)?;
        walker.walk(u64::MAX, meter, sink).map(drop)
    })
}
