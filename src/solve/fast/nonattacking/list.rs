//! Lists the solutions of a board.
//!
//! No one choice order finds a first solution quickly on every board, so several walks take turns of equal
//! length, and the first to find one lists them all. Turns are measured in ticks, so the same walk
//! wins on every machine. A count takes turns too, since it is often the quickest proof that there is
//! nothing to find. So does a local search, whose solutions come first and are skipped by the walk.

use std::ops::ControlFlow;

use super::board::Board;
use super::choice_order::{ChoiceOrder, Pass};
use super::local_search::LocalSearch;
use super::walker::{Outcome, Walker};
use super::{cells, plan, room, route};
use crate::chess::Symmetry;
use crate::puzzle::Placed;
use crate::solve::{Budget, Meter, Part, Sink, Stop, first_listed};

/// Up to this area, working out the cells takes longer than most listings.
const SMALL_AREA: usize = 64;
/// A fifth of a millisecond, in which the first walk settles most puzzles.
const FIRST_TURN_TICKS: u64 = 20_000;
/// How many turns of a walk make one of the local search, and one of the count. Each of those
/// gets about as long as all the walks together.
const LOCAL_SEARCH_TURNS: u64 = 4;
const COUNT_TURNS: u64 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
    /// One kind after another, row by row. It is the quickest to set up, which tells on a small board.
    Plain,
    /// One kind after another, each through its own cells.
    KindByKind,
    /// All kinds together, row by row.
    Rows,
    /// All kinds together, through the cells of the most numerous.
    Cells,
    /// The long-range kinds one after another, and then the rest together.
    Hybrid,
    /// Like `KindByKind`, with each cell shuffled, and begun afresh at every turn. Many queens on a
    /// large board need this: any regular order crowds the same diagonals.
    Shuffled(u64),
}

impl Strategy {
    fn passes(self, board: &Board, meter: &mut Meter<'_>) -> Result<Vec<Pass>, Stop> {
        let squads = &board.squads;
        let apart = match self {
            Self::Plain | Self::KindByKind | Self::Shuffled(_) => squads.len(),
            Self::Hybrid => squads.iter().filter(|squad| squad.is_rider()).count(),
            Self::Rows | Self::Cells => 0,
        };
        let mut passes = Vec::new();
        for (index, squad) in squads[..apart].iter().enumerate() {
            let mut cells = match self {
                Self::Plain => vec![route::across(board)],
                _ => cells::of(board, index, &squad.open, meter)?,
            };
            if let Self::Shuffled(seed) = self {
                let mut random = fastrand::Rng::with_seed(seed);
                for cell in &mut cells {
                    cell.sort_by_cached_key(|_| random.u32(..));
                }
            }
            passes.push((index..index + 1, cells.concat()));
        }
        if apart < squads.len() {
            let together = match self {
                Self::Cells => route::for_sweep(board.largest(), board, meter)?,
                _ => route::across(board),
            };
            passes.push((apart..squads.len(), together));
        }
        Ok(passes)
    }

    pub(super) fn walker<'a>(
        self,
        board: &'a Board,
        fold: Symmetry,
        meter: &mut Meter<'_>,
    ) -> Result<Walker<'a>, Stop> {
        let passes = self.passes(board, meter)?;
        let order = ChoiceOrder::new(board, fold, &passes, meter)?;
        Walker::new(order, meter.budget())
    }
}

fn strategies(board: &Board) -> Vec<Strategy> {
    let long_range = board.squads.iter().filter(|squad| squad.is_rider()).count();
    let mut strategies = vec![Strategy::KindByKind, Strategy::Rows, Strategy::Cells];
    if board.size.area() <= SMALL_AREA {
        strategies.insert(0, Strategy::Plain);
    }
    if long_range > 0 {
        strategies.push(Strategy::Shuffled(0));
    }
    if (1..board.squads.len()).contains(&long_range) {
        strategies.push(Strategy::Hybrid);
    }
    strategies
}

pub(super) fn list(board: &Board, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    if board.squads.is_empty() {
        _ = sink(&[]);
        return Ok(());
    }
    // Long enough to put every man down once, which is all that most boards need.
    let turn = FIRST_TURN_TICKS + (board.men() * board.size.area() / 16) as u64;
    race(board, turn, budget, sink)
}

/// The first solution of the listing.
pub(super) fn first(board: &Board, budget: &Budget) -> Result<Option<Vec<Placed>>, Stop> {
    first_listed(|sink| list(board, budget, sink))
}

/// Lists every solution, beginning with turns of `turn` ticks.
pub(super) fn race(
    board: &Board,
    mut turn: u64,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let meter = &mut budget.meter();
    let mut walks = Vec::from_iter(strategies(board).into_iter().map(|way| (way, None)));
    let mut local_search: Option<LocalSearch<'_>> = None;
    let mut may_be_none = true;
    for round in 0.. {
        let mut unless_repeated = |men: &[Placed]| match &local_search {
            Some(local_search) if local_search.has_found(men) => ControlFlow::Continue(()),
            _ => sink(men),
        };
        for (index, (strategy, paused)) in walks.iter_mut().enumerate() {
            if let Strategy::Shuffled(seed) = strategy {
                (*seed, *paused) = (round, None);
            }
            let mut walker = match paused.take() {
                Some(walker) => walker,
                None => strategy.walker(board, Symmetry::Identity, meter)?,
            };
            if walker.walk(turn, meter, &mut unless_repeated)? == Outcome::Finished {
                return Ok(());
            } else if walker.solutions() > 0 {
                drop(walks);
                return walker.walk(u64::MAX, meter, &mut unless_repeated).map(drop);
            }
            *paused = Some(walker);
            if (round, index) == (0, 0) && room::is_overcrowded(board, meter)? {
                return Ok(());
            }
        }
        let local_search = local_search.get_or_insert_with(|| LocalSearch::new(board));
        while let Some(men) = local_search.next(LOCAL_SEARCH_TURNS * turn, meter)? {
            may_be_none = false;
            if sink(&men).is_break() {
                return Ok(());
            }
        }
        if may_be_none {
            let count = |trial: &Budget| plan::count(board, Part::WHOLE, trial);
            match budget.attempt(COUNT_TURNS * turn, count) {
                Ok(Some(count)) if count.bits() == 0 => break,
                Ok(Some(_)) | Err(Stop::MemoryLimit) => may_be_none = false,
                Ok(None) => {}
                Err(stop) => return Err(stop),
            }
        }
        turn += turn / 2;
    }
    Ok(())
}
