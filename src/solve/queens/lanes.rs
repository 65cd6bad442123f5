//! Counts the solutions under a set of partial boards, a batch at a time.
//!
//! There is a pile of boards for each depth. The search is depth-first, but over batches: it steps the
//! deepest pile that holds a full batch, so the lanes stay full and no pile outgrows two batches. When
//! none does, it steps the shallowest that holds anything.

use super::kernel::{Kernel, MOST_FILES_AHEAD, Step};
use super::partial::Partial;
use super::pile::{MOST_LANES, Pile};
use crate::solve::{Meter, Stop};

pub(super) struct LaneSearch {
    kernel: Kernel,
    batch: usize,
    /// Indexed by the number of files filled.
    piles: Vec<Pile>,
}

impl LaneSearch {
    pub(super) fn new(kernel: Kernel, side: usize) -> Self {
        // The busiest piles should fit the first-level cache, and a small board fills no large batch.
        let batch = if side <= 10 { 32 } else { 512 };
        let piles = (0..side).map(|_| Pile::with_room_for(2 * batch)).collect();
        Self {
            kernel,
            batch,
            piles,
        }
    }

    /// `files` are the free ranks of every file. The `boards` have `filled` of them, and two or more to go.
    pub(super) fn count(
        &mut self,
        files: &[u32],
        filled: usize,
        boards: &[Partial],
        meter: &mut Meter<'_>,
    ) -> Result<u64, Stop> {
        let mut solutions = 0;
        for batch in boards.chunks(self.batch) {
            for &board in batch {
                self.piles[filled].push(board, board.safe_ranks() & files[filled]);
            }
            solutions += self.empty_piles(files, filled, meter)?;
        }
        Ok(solutions)
    }

    fn empty_piles(
        &mut self,
        files: &[u32],
        mut shallowest: usize,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Stop> {
        let last = files.len() - 1;
        let mut solutions = 0;
        let mut depth = shallowest;
        while shallowest < last {
            let boards = self.piles[depth].len;
            if boards >= self.batch || (depth == shallowest && boards > 0) {
                meter.tick(1 + boards.min(self.batch) / MOST_LANES)?;
                self.step(files, depth);
                // A board that survives to the last file has just one safe square there.
                solutions += std::mem::take(&mut self.piles[last].len) as u64;
                depth += usize::from(self.piles[depth + 1].len >= self.batch);
            } else if depth > shallowest {
                depth -= 1;
            } else {
                shallowest += 1;
                depth = shallowest;
            }
        }
        Ok(solutions)
    }

    fn step(&mut self, files: &[u32], depth: usize) {
        let later = &files[depth + 1..];
        let (ahead, beyond) = later.split_at(later.len().min(MOST_FILES_AHEAD));
        let beyond = beyond.iter().fold(0, |any, ranks| any | ranks);
        let step = Step {
            batch: self.batch,
            ahead,
            beyond,
        };
        let (above, below) = self.piles.split_at_mut(depth + 1);
        self.kernel.step(&step, &mut above[depth], &mut below[0]);
    }
}
