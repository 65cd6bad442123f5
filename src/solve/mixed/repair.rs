//! Hunts for one solution by local search. It can never show that there is none.
//!
//! Each man is put where he clashes with the fewest. Then, until no clash is left, one man after another
//! is lifted and put down again by the same rule. Men who are at peace move too, which makes room for
//! the others. The seed is fixed, so every run finds the same solution.

use fastrand::Rng;

use super::board::{Board, for_each_rival};
use crate::chess::{Grid, Square};
use crate::solve::{Meter, Stop};

/// Counts as more clashes than an open square can have.
const CLOSED: i32 = 1 << 20;
/// So many men are drawn in the hope of one that clashes.
const DRAWS: usize = 6;
/// One move in so many may not return the man to his square.
const MOVES_PER_SHOVE: u32 = 10;

#[derive(Clone, Copy)]
struct Man {
    squad: usize,
    /// The index of his square.
    at: usize,
}

pub(super) struct Repair<'a> {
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

impl<'a> Repair<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let size = board.size;
        let closed = |open: &Grid<bool>| {
            let squares = (0..size.area()).map(|index| size.square(index));
            squares.map(|square| if open[square] { 0 } else { CLOSED }).collect()
        };
        let squads = board.squads.iter();
        let last_first = squads.clone().enumerate().rev();
        Self {
            board,
            clashes: squads.map(|squad| closed(&squad.open)).collect(),
            men: Vec::new(),
            waiting: last_first.flat_map(|(index, squad)| vec![index; squad.men]).collect(),
            total: 0,
            random: Rng::with_seed(1),
        }
    }

    /// Goes on for about `ticks`. A solution comes as the squares of each squad.
    ///
    /// Each squad must have an open square.
    pub(super) fn run(&mut self, ticks: u64, meter: &mut Meter<'_>) -> Result<Option<Vec<Vec<Square>>>, Stop> {
        let Board { size, squads, .. } = self.board;
        let cost = 8 + size.area() / 8 + squads.len() * (size.width() + size.height()) / 2;
        for _ in 0..ticks.div_ceil(cost as u64) {
            meter.tick(cost)?;
            if let Some(squad) = self.waiting.pop() {
                let at = self.quietest(squad);
                self.put(Man { squad, at });
            } else if self.total > 0 {
                self.move_one();
            } else {
                let mut squares = vec![Vec::new(); squads.len()];
                for man in &self.men {
                    squares[man.squad].push(size.square(man.at));
                }
                return Ok(Some(squares));
            }
        }
        Ok(None)
    }

    fn move_one(&mut self) {
        let mut place = 0;
        for _ in 0..DRAWS {
            place = self.draw(self.men.len());
            let Man { squad, at } = self.men[place];
            // One clash is with himself.
            if self.clashes[squad][at] > 1 {
                break;
            }
        }
        let man @ Man { squad, at: from } = self.men.swap_remove(place);
        self.spread(man, -1);
        self.total -= self.clashes[squad][from];
        let is_shoved = self.random.u32(..MOVES_PER_SHOVE) == 0;
        let penalty = if is_shoved { CLOSED / 2 } else { 0 };
        self.clashes[squad][from] += penalty;
        let at = self.quietest(squad);
        self.clashes[squad][from] -= penalty;
        self.put(Man { squad, at });
    }

    fn put(&mut self, man: Man) {
        self.total += self.clashes[man.squad][man.at];
        self.spread(man, 1);
        self.men.push(man);
    }

    /// Any one of the squares with the fewest clashes.
    fn quietest(&mut self, squad: usize) -> usize {
        let fewest = self.clashes[squad].iter().copied().fold(i32::MAX, i32::min);
        let is_quietest = |clashes: &i32| *clashes == fewest;
        let ties = self.clashes[squad].iter().copied().filter(is_quietest).count();
        let pick = self.draw(ties);
        let squares = self.clashes[squad].iter().enumerate();
        let found = squares.filter(|(_, clashes)| is_quietest(clashes)).nth(pick);
        found.map_or(0, |(at, _)| at)
    }

    /// The same number whatever the width of `usize`.
    fn draw(&mut self, below: usize) -> usize {
        self.random.u32(..below as u32) as usize
    }

    /// Changes the clashes around a man who comes or goes.
    fn spread(&mut self, man: Man, change: i32) {
        let Board { squads, size, .. } = self.board;
        for (other, clashes) in self.clashes.iter_mut().enumerate() {
            // In one order, so that a clash weighs the same for both men.
            let pieces = [man.squad.min(other), man.squad.max(other)].map(|squad| squads[squad].piece);
            for_each_rival(pieces, size.square(man.at), *size, |rival| {
                clashes[size.index(rival)] += change;
            });
        }
    }
}
