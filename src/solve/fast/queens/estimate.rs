//! Sizes up a board before it is counted.
//!
//! A sample of partial boards is extended file by file, and thinned whenever it grows too large. The
//! sample is the same on every run, so whatever is decided by it is too.

use super::free::FreeSquares;
use super::partial::Partial;
use crate::solve::common::scramble;
use crate::solve::tuning::queens::{FEW_GROUPS, GROUPS_PER_SOLUTION};
use crate::solve::{Meter, Stop};

pub(super) struct Estimate {
    queens: usize,
    /// The ways to place the first half of the queens.
    west_halves: f64,
    solutions: f64,
}

impl Estimate {
    /// The side must be at most 32, and the figures for the join need a settled board.
    pub(super) fn of(free: &FreeSquares, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (open_files, _) = free.open_lines();
        let queens = open_files.len();
        // A taller tree is worth a closer look, and needs one for any sample to reach a solution.
        let most_boards = 1 << (queens / 2 + 1).min(12);
        let mut boards = vec![Partial::empty_board(free.side())];
        let (mut west_halves, mut each_stands_for, mut draws) = (1.0, 1.0, 0);
        for (file, ranks) in (0..).zip(free.narrow_files()) {
            if open_files.get(queens / 2) == Some(&file) {
                west_halves = each_stands_for * boards.len() as f64;
            }
            let extended = boards.iter().flat_map(|board| board.extensions(ranks));
            boards = extended.map(|(_, board)| board).collect();
            meter.tick(boards.len())?;
            let one_in = boards.len().div_ceil(most_boards).max(1) as u64;
            boards.retain(|_| {
                draws += 1;
                scramble(draws).is_multiple_of(one_in)
            });
            each_stands_for *= one_in as f64;
        }
        Ok(Self {
            queens,
            west_halves,
            solutions: each_stands_for * boards.len() as f64,
        })
    }

    /// How many halves there are for each set of ranks that the west may take.
    pub(super) fn halves(&self) -> f64 {
        self.west_halves / ways_to_halve(self.queens)
    }

    /// The join visits every set of ranks and of files, however few of them can be filled. The time
    /// of exact cover follows the number of solutions.
    pub(super) fn favours_the_join(&self) -> bool {
        let groups = ways_to_halve(self.queens) * ways_to_halve(self.queens / 2);
        groups + self.west_halves <= FEW_GROUPS + GROUPS_PER_SOLUTION * self.solutions
    }
}

fn ways_to_halve(lines: usize) -> f64 {
    (0..lines / 2).fold(1.0, |ways, taken| {
        ways * (lines - taken) as f64 / (taken + 1) as f64
    })
}
