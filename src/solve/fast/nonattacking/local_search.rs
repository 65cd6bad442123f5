//! Looks for solutions by local search (min-conflicts). It can never show that there are no more.
//!
//! Each man is put where he clashes with the fewest. Then, until no clash is left, one man after another
//! is lifted and put down again by the same rule. Men who are at peace move too, which makes room for
//! the others. The seed is fixed, so every run finds the same solutions.

use fastrand::Rng;

use super::board::Board;
use crate::chess::Grid;
use crate::puzzle::Placed;
use crate::solve::common::random_below;
use crate::solve::tuning::peace::MOVES_PER_FORCED_MOVE;
use crate::solve::{Meter, Sink, Stop};

/// Counts as more clashes than an open square can have.
const CLOSED: i32 = 1 << 20;

#[derive(Clone, Copy)]
struct Man {
    squad: usize,
    /// The index of his square.
    at: usize,
}

pub(super) struct LocalSearch<'a> {
    board: &'a Board,
    /// For each squad, the clashes that a further man would have on each square.
    clashes: Vec<Vec<i32>>,
    men: Vec<Man>,
    /// The squads of the men who have yet to be put down, the next one last.
    waiting: Vec<usize>,
    /// The clashes among `men`.
    total: i32,
    random: Rng,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let size = board.size;
        let closed = |open: &Grid<bool>| {
            let squares = (0..size.area()).map(|index| size.square(index));
            squares
                .map(|square| if open[square] { 0 } else { CLOSED })
                .collect()
        };
        let squads = board.squads.iter();
        let last_first = squads.clone().enumerate().rev();
        Self {
            board,
            clashes: squads.map(|squad| closed(&squad.open)).collect(),
            men: Vec::new(),
            waiting: last_first
                .flat_map(|(index, squad)| vec![index; squad.men])
                .collect(),
            total: 0,
            random: Rng::with_seed(1),
        }
    }

    /// Gives `sink` the solutions that it meets in about `ticks`, some perhaps twice.
    ///
    /// Each squad must have an open square.
    pub(super) fn run(
        &mut self,
        ticks: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let Board { size, squads, .. } = self.board;
        let cost = 8 + size.area() / 8 + squads.len() * (size.width() + size.height()) / 2;
        for _ in 0..ticks.div_ceil(cost as u64) {
            meter.tick(cost)?;
            if let Some(squad) = self.waiting.pop() {
                let at = self.least_attacked(squad);
                self.put(Man { squad, at });
            } else {
                self.move_one();
            }
            if self.total == 0 && self.waiting.is_empty() {
                meter.tick(4 * self.men.len())?;
                let placed = |man: &Man| Placed::new(squads[man.squad].piece, size.square(man.at));
                sink(&Vec::from_iter(self.men.iter().map(placed)))?;
            }
        }
        Ok(())
    }

    fn move_one(&mut self) {
        // Half the moves take any man, and half look for one who clashes.
        let draws = if self.random.bool() {
            1
        } else {
            self.men.len()
        };
        let mut place = 0;
        for _ in 0..draws {
            place = random_below(&mut self.random, self.men.len());
            let Man { squad, at } = self.men[place];
            // One clash is with himself.
            if self.clashes[squad][at] > 1 {
                break;
            }
        }
        let man @ Man { squad, at: from } = self.men.swap_remove(place);
        self.spread(man, -1);
        self.total -= self.clashes[squad][from];
        let must_move = self.random.u32(..MOVES_PER_FORCED_MOVE) == 0;
        let penalty = if must_move { CLOSED / 2 } else { 0 };
        self.clashes[squad][from] += penalty;
        let at = self.least_attacked(squad);
        self.clashes[squad][from] -= penalty;
        self.put(Man { squad, at });
    }

    fn put(&mut self, man: Man) {
        self.total += self.clashes[man.squad][man.at];
        self.spread(man, 1);
        self.men.push(man);
    }

    /// Any one of the squares with the fewest clashes.
    fn least_attacked(&mut self, squad: usize) -> usize {
        let fewest = self.clashes[squad].iter().copied().fold(i32::MAX, i32::min);
        let is_least = |clashes: &i32| *clashes == fewest;
        let ties = self.clashes[squad].iter().copied().filter(is_least).count();
        let pick = random_below(&mut self.random, ties);
        let squares = self.clashes[squad].iter().enumerate();
        let found = squares.filter(|(_, clashes)| is_least(clashes)).nth(pick);
        found.map_or(0, |(at, _)| at)
    }

    /// Changes the clashes around a man who comes or goes.
    fn spread(&mut self, man: Man, change: i32) {
        let size = self.board.size;
        for (other, clashes) in self.clashes.iter_mut().enumerate() {
            // In one order, so that a clash weighs the same for both men.
            let squads = [man.squad.min(other), man.squad.max(other)];
            self.board
                .for_each_rival(squads, size.square(man.at), |rival| {
                    clashes[size.index(rival)] += change;
                });
        }
    }
}
