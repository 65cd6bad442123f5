//! Lists the solutions of a board.
//!
//! No one course finds a first solution quickly on every board, so several walks take turns of equal
//! length, and the first to find one lists them all. Turns are measured in ticks, so the same walk
//! wins on every machine. A count takes turns too, since it is often the quickest proof that there is
//! nothing to find. So does a local search: if it finds a solution, a walk is laid through that one.

use super::board::{Board, largest};
use super::course::{Course, Leg};
use super::repair::Repair;
use super::walker::{Outcome, Walker};
use super::{plan, route};
use crate::chess::{Square, Symmetry};
use crate::solve::{Budget, Meter, Part, Sink, Stop};

const FIRST_TURN_TICKS: u64 = 20_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strategy {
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
    fn legs(self, board: &Board, meter: &mut Meter<'_>) -> Result<Vec<Leg>, Stop> {
        let squads = &board.squads;
        let apart = match self {
            Self::KindByKind | Self::Shuffled(_) => squads.len(),
            Self::Hybrid => squads.iter().filter(|squad| squad.piece.slides()).count(),
            Self::Rows | Self::Cells => 0,
        };
        let mut legs = Vec::new();
        for (index, squad) in squads[..apart].iter().enumerate() {
            let mut cells = route::cells(squad.piece, &squad.open, meter)?;
            if let Self::Shuffled(seed) = self {
                let mut random = fastrand::Rng::with_seed(seed);
                for cell in &mut cells {
                    cell.sort_by_cached_key(|_| random.u32(..));
                }
            }
            legs.push((index..index + 1, cells.concat()));
        }
        if apart < squads.len() {
            let together = match self {
                Self::Cells => route::for_sweep(squads[largest(squads)].piece, board, meter)?,
                _ => route::across(board.size),
            };
            legs.push((apart..squads.len(), together));
        }
        Ok(legs)
    }

    pub(super) fn walker<'a>(
        self,
        board: &'a Board,
        fold: Symmetry,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Walker<'a>, Stop> {
        let legs = self.legs(board, meter)?;
        Walker::new(Course::new(board, fold, &legs, meter)?, budget)
    }
}

/// A walk whose first solution is this one, given as the squares of each squad.
pub(super) fn walker_through<'a>(solution: Vec<Vec<Square>>, board: &'a Board, budget: &Budget, meter: &mut Meter<'_>) -> Result<Walker<'a>, Stop> {
    let squads = solution.into_iter().enumerate();
    let mut legs: Vec<Leg> = squads.map(|(squad, squares)| (squad..squad + 1, squares)).collect();
    legs.extend(Strategy::KindByKind.legs(board, meter)?);
    Walker::new(Course::new(board, Symmetry::Identity, &legs, meter)?, budget)
}

fn strategies(board: &Board) -> Vec<Strategy> {
    let long_range = board
        .squads
        .iter()
        .filter(|squad| squad.piece.slides())
        .count();
    let mut strategies = vec![Strategy::KindByKind, Strategy::Rows, Strategy::Cells];
    if long_range > 0 {
        strategies.push(Strategy::Shuffled(0));
    }
    if (1..board.squads.len()).contains(&long_range) {
        strategies.push(Strategy::Hybrid);
    }
    strategies
}

pub(super) fn list(board: &Board, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let meter = &mut budget.meter();
    if let Some(mut winner) = race(board, budget, meter, sink)? {
        winner.walk(u64::MAX, meter, sink)?;
    }
    Ok(())
}

/// The first walk to find a solution, or to be shown one, unless the listing is already over.
fn race<'a>(
    board: &'a Board,
    budget: &Budget,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_>,
) -> Result<Option<Walker<'a>>, Stop> {
    let mut walks: Vec<_> = strategies(board)
        .into_iter()
        .map(|way| (way, None))
        .collect();
    let mut repair = None;
    let mut may_be_none = true;
    // Long enough to put every man down once, which is all that most boards need.
    let mut turn = FIRST_TURN_TICKS + (board.men() * board.size.area() / 16) as u64;
    for round in 0.. {
        for (index, (strategy, paused)) in walks.iter_mut().enumerate() {
            if let Strategy::Shuffled(seed) = strategy {
                (*seed, *paused) = (round, None);
            }
            let mut walker = match paused.take() {
                Some(walker) => walker,
                None => strategy.walker(board, Symmetry::Identity, budget, meter)?,
            };
            if walker.walk(turn, meter, sink)? == Outcome::Finished {
                return Ok(None);
            } else if walker.solutions() > 0 {
                return Ok(Some(walker));
            }
            *paused = Some(walker);
            if (round, index) == (0, 0) && route::overcrowded(board, meter)? {
                return Ok(None);
            }
        }
        let repair = repair.get_or_insert_with(|| Repair::new(board));
        if let Some(solution) = repair.run(4 * turn, meter)? {
            drop(walks);
            return walker_through(solution, board, budget, meter).map(Some);
        }
        if may_be_none {
            match budget.attempt(2 * turn, |trial| plan::count(board, Part::WHOLE, trial)) {
                Ok(Some(count)) if count.bits() == 0 => break,
                Ok(Some(_)) | Err(Stop::MemoryLimit) => may_be_none = false,
                Ok(None) => {}
                Err(stop) => return Err(stop),
            }
        }
        turn = turn.saturating_add(turn / 2);
    }
    Ok(None)
}
