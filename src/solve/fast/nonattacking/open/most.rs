//! Finds how many men of one squad fit, by closing in from both sides.
//!
//! The cells give an upper bound and a first placement, and often those meet. If not, these methods take
//! turns:
//!
//! - a tabu search looks for a fuller placement;
//! - for leapers on a plain board, sweeps of narrow strips lower the bound;
//! - branch and bound looks for one too, and proves at last that there is none;
//! - a sweep counts the placements with one man more;
//! - a listing looks for one of those. It alone moves the men of the other squads.

use std::cell::Cell;

use super::branch_and_bound::BranchAndBound;
use super::strips;
use super::tabu::Tabu;
use crate::chess::{Square, Symmetry};
use crate::puzzle::Placed;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::fast::nonattacking::sweep::{Men, Race};
use crate::solve::fast::nonattacking::{cells, list, room};
use crate::solve::portfolio::{Next, OutOfMemory, Portfolio};
use crate::solve::tuning::{
    Shortcut,
    most::{FIRST_MOST_TURN, LEAD, PATIENCE},
};
use crate::solve::{Bounds, Budget, Meter, Part, Stop};

pub(super) fn narrow(
    board: &Board,
    squad: usize,
    bounds: &Bounds,
    budget: &Budget,
) -> Result<(), Stop> {
    let meter = &mut budget.meter();
    bounds.at_most(room::for_squad(board, squad, meter)?);
    let Some(others) = list::first(&board.with_men(squad, 0), budget)? else {
        bounds.below(0);
        return Ok(());
    };
    let rest = Rest::new(board, squad, &others);
    rest.record(rest.filled_greedily(meter)?, bounds);
    if bounds.is_settled() {
        return Ok(());
    }
    let graph = Graph::of_open(&rest.board, 0, meter)?;
    let record = |vertices: Vec<usize>| {
        let squares = vertices.into_iter().map(|vertex| graph.squares[vertex]);
        rest.record(squares, bounds);
    };
    let (best, most) = (|| bounds.best().unwrap_or(0), || *bounds.possible().end());
    let turns = |turn: u64, leads: bool| turn.saturating_mul(if leads { LEAD } else { 1 });
    let tree = match others[..] {
        [] if Shortcut::BranchAndBound.is_on() => BranchAndBound::new(board, &graph, meter)?,
        _ => None,
    };
    let tree_bound = &Cell::new(tree.as_ref().map_or(usize::MAX, BranchAndBound::bound));
    let tree_leads = &Cell::new(false);
    let (mut tabu, mut improved_at) = (Tabu::new(&rest.board, &graph), FIRST_MOST_TURN);
    let mut sweep: Option<(usize, Race)> = None;

    let mut portfolio = Portfolio::<&Bounds>::new();
    portfolio.add(OutOfMemory::Stop, |_, turn, _| {
        // A tree whose bound is worse than the one in hand is unlikely to prove anything.
        tree_leads.set(turn > PATIENCE * improved_at && tree_bound.get() <= most());
        let leads = others.is_empty() && !tree_leads.get() && turn > FIRST_MOST_TURN;
        if let Some(vertices) = tabu.run(best() + 1..=most(), turns(turn, leads), budget)? {
            record(vertices);
            improved_at = turn;
        }
        Ok(Next::Again)
    });
    portfolio.add(OutOfMemory::Retire, |_, turn, meter| {
        bounds.at_most(strips::bound(&rest.board, turn, meter)?);
        Ok(Next::Again)
    });
    if let Some(mut tree) = tree {
        portfolio.add(OutOfMemory::Stop, move |_, turn, _| {
            let ticks = turns(turn, tree_leads.get());
            if let Some(vertices) = tree.run(best() + 1..=most(), ticks, budget)? {
                record(vertices);
            }
            tree_bound.set(tree.bound());
            bounds.at_most(tree.bound().max(best()));
            Ok(Next::Again)
        });
    }
    portfolio.add(OutOfMemory::Retire, |_, turn, meter| {
        while let Some(men) = bounds.possible().nth(1) {
            let (_, mut race) = match sweep.take().filter(|&(swept, _)| swept == men) {
                Some(paused) => paused,
                None => {
                    let fuller = board.with_men(squad, men);
                    (
                        men,
                        Race::new(&fuller, Symmetry::Identity, Men::Army, Part::WHOLE, meter)?,
                    )
                }
            };
            match race.run(turns(turn, true) as f64, meter)? {
                Some(count) if count.bits() == 0 => bounds.below(men),
                Some(_) => bounds.at_least(men),
                None => {
                    sweep = Some((men, race));
                    return Ok(Next::Again);
                }
            }
        }
        Ok(Next::Retire)
    });
    portfolio.add(OutOfMemory::Stop, |_, turn, _| {
        while !bounds.is_settled() {
            let men = (best() + 1).max(*bounds.possible().start());
            let fuller = board.with_men(squad, men);
            let ticks = turns(turn, !others.is_empty());
            match budget.attempt(ticks, |trial| list::first(&fuller, trial))? {
                Some(Some(men)) => bounds.found(&men),
                Some(None) => bounds.below(men),
                None => break,
            }
        }
        Ok(Next::Again)
    });
    portfolio.run(&mut { bounds }, [FIRST_MOST_TURN, u64::MAX], budget)?;
    Ok(())
}

/// What is left to the open squad once the others stand somewhere.
struct Rest<'a> {
    /// It has only that squad.
    board: Board,
    others: &'a [Placed],
}

impl<'a> Rest<'a> {
    fn new(board: &Board, squad: usize, others: &'a [Placed]) -> Self {
        let place = |man: &Placed| (board.squad_of(man.piece).unwrap_or(squad), man.square);
        let board = board.after(&others.iter().map(place).collect::<Vec<_>>());
        Self { board, others }
    }

    /// Tries the first square of each cell, and then every other.
    fn filled_greedily(&self, meter: &mut Meter<'_>) -> Result<Vec<Square>, Stop> {
        let mut open = self.board.squads[0].open.clone();
        let cells = cells::of(&self.board, 0, &open, meter)?;
        let mut taken = Vec::new();
        let firsts = cells.iter().map(|cell| &cell[0]);
        for &square in firsts.chain(cells.iter().flatten()) {
            if open[square] {
                taken.push(square);
                self.board
                    .for_each_rival([0; 2], square, |rival| open[rival] = false);
            }
        }
        Ok(taken)
    }

    fn record(&self, squares: impl IntoIterator<Item = Square>, bounds: &Bounds) {
        let piece = self.board.squads[0].piece;
        let men = squares.into_iter().map(|square| Placed::new(piece, square));
        bounds.found(&men.chain(self.others.iter().copied()).collect::<Vec<_>>());
    }
}
