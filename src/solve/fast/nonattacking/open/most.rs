//! Finds how many men of one squad fit, by closing in from both sides.
//!
//! The cells give an upper bound and a first placement, and often those meet. If not, four methods take
//! turns that double in length:
//!
//! - a tabu search looks for a fuller placement;
//! - branch and bound looks for one too, and proves at last that there is none;
//! - a sweep carries the best number and its count across the board;
//! - a listing looks for a placement with one man more. It alone moves the men of the other squads.
//!
//! For leapers on a plain board, sweeps of narrow strips lower the bound as well.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::branch_and_bound::BranchAndBound;
use super::strips;
use super::tabu::Tabu;
use crate::chess::Square;
use crate::puzzle::Placed;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::contest::{Contest, Winner};
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::fast::nonattacking::sweep::Goal;
use crate::solve::fast::nonattacking::{cells, list, room};
use crate::solve::{Bounds, Budget, Meter, Part, Stop};

/// Half a millisecond, in which the tabu search solves a small board.
const FIRST_TURN_TICKS: u64 = 50_000;
/// The method that is likeliest to end the search gets this many turns at a time.
const LEAD: u64 = 12;

/// The tabu search loses the lead once the turns have grown this much since its last success.
const PATIENCE: u64 = 2;

#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// The number, and a placement with that many.
    Placement,
    /// That, or else the count.
    Count,
}

/// Narrows `bounds` until it has what is `wanted`. Sets `count` if a sweep finishes.
pub(super) fn narrow(
    board: &Board,
    squad: usize,
    bounds: &Bounds,
    count: &OnceLock<BigUint>,
    wanted: Wanted,
    budget: &Budget,
) -> Result<(), Stop> {
    let is_done =
        || bounds.is_settled() || (matches!(wanted, Wanted::Count) && count.get().is_some());
    if is_done() {
        return Ok(());
    }
    let meter = &mut budget.meter();
    let room = room::for_squad(board, squad, meter)?;
    bounds.at_most(room);
    let Some(others) = list::first(&board.with_men(squad, 0), budget)? else {
        bounds.below(0);
        return Ok(());
    };
    let rest = Rest::new(board, squad, &others);
    rest.record(rest.filled_greedily(meter)?, bounds);
    if is_done() {
        return Ok(());
    }
    let graph = Graph::of_open(&rest.board, 0, meter)?;
    let record = |vertices: Vec<usize>| {
        let squares = vertices.into_iter().map(|vertex| graph.squares[vertex]);
        rest.record(squares, bounds);
    };
    let best = || bounds.best().unwrap_or(0);
    let mut tabu = Tabu::new(&rest.board, &graph);
    let mut tree = match others[..] {
        [] => BranchAndBound::new(board, &graph, meter)?,
        _ => None,
    };
    let crowded = board.with_men(squad, room);
    let mut sweeps = None;
    let (mut turn, mut improved_at) = (FIRST_TURN_TICKS, FIRST_TURN_TICKS);
    while !is_done() {
        let (before, most) = (best(), *bounds.possible().end());
        // A tree whose bound is worse than the one in hand is unlikely to prove anything.
        let tree_leads =
            turn > PATIENCE * improved_at && tree.as_ref().is_some_and(|tree| tree.bound() <= most);
        let turns = |leads: bool| turn.saturating_mul(if leads { LEAD } else { 1 });
        let tabu_turn = turns(others.is_empty() && !tree_leads && turn > FIRST_TURN_TICKS);
        if let Some(vertices) = tabu.run(before + 1..=most, tabu_turn, budget)? {
            record(vertices);
        }
        if best() > before {
            improved_at = turn;
        }
        if !is_done() {
            bounds.at_most(strips::bound(&rest.board, turn, meter)?);
        }
        if let Some(tree) = tree.as_mut().filter(|_| !is_done()) {
            if let Some(vertices) = tree.run(best() + 1..=most, turns(tree_leads), budget)? {
                record(vertices);
            }
            bounds.at_most(tree.bound().max(best()));
        }
        if !is_done() && count.get().is_none() {
            // A better placement lets a sweep drop more states, so it then begins again.
            sweeps.take_if(|(at_least, _)| *at_least < best());
            let (_, contest) = match &mut sweeps {
                Some(sweeps) => sweeps,
                none => {
                    let at_least = best();
                    let goal = Goal::Most { squad, at_least };
                    let contest = Contest::new(&crowded, goal, &[], Part::WHOLE, meter)?;
                    none.insert((at_least, contest))
                }
            };
            if let Winner::Sweep(totals) | Winner::Seam(totals) =
                contest.run((LEAD * turn) as f64, meter)?
                && let Some((left, ways)) = totals.of_fullest(squad)
            {
                bounds.at_least(room - left);
                bounds.at_most(room - left);
                count.get_or_init(|| ways);
            }
        }
        while !is_done() {
            let men = (best() + 1).max(*bounds.possible().start());
            let fuller = board.with_men(squad, men);
            let ticks = turns(!others.is_empty());
            match budget.attempt(ticks, |trial| list::first(&fuller, trial))? {
                Some(Some(men)) => bounds.found(&men),
                Some(None) => bounds.below(men),
                None => break,
            }
        }
        turn = turn.saturating_mul(2);
    }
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
