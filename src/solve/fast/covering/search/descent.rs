//! The depth-first search below one position.
//!
//! Each branch is banned once it has been tried, so every placement is met once.

use super::board::Choice;
use super::branch::{Brancher, Otherwise};
use super::position::Position;
use super::reserve::Reserve;
use crate::solve::fast::covering::Halt;
use crate::solve::{Meter, Reservation};

/// Takes solutions in batches.
pub(super) trait Collector<const W: usize> {
    /// Takes every way to add the men of `spare` to `placed`.
    fn collect(
        &mut self,
        placed: &[Choice],
        spare: &Reserve<W>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt>;
}

/// Its sets live on the heap, so that a level of recursion stays small on the widest boards.
pub(super) struct Descent<'a, const W: usize> {
    pub(super) position: Position<'a, W>,
    pub(super) brancher: Brancher<'a, W>,
    /// One for each depth that has been reached.
    pub(super) reserves: Vec<Reserve<W>>,
    pub(super) room: Reservation,
}

impl<const W: usize> Descent<'_, W> {
    pub(super) fn visit(
        &mut self,
        depth: usize,
        collector: &mut dyn Collector<W>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let start = self.brancher.branches.len();
        let reserve = &mut self.reserves[depth];
        if self.brancher.examine(&self.position, reserve, meter)? == Otherwise::Solves {
            self.collect(depth, start, collector, meter)?;
        }
        for branch in start..self.brancher.branches.len() {
            if !self.enter(depth, self.brancher.branches[branch])? {
                break;
            }
            self.visit(depth + 1, collector, meter)?;
            self.position.lift();
        }
        self.brancher.branches.truncate(start);
        Ok(())
    }

    #[inline(never)]
    fn collect(
        &self,
        depth: usize,
        start: usize,
        collector: &mut dyn Collector<W>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let mut spare = self.reserves[depth];
        for &choice in &self.brancher.branches[start..] {
            spare.ban(choice);
        }
        collector.collect(self.position.placed(), &spare, meter)
    }

    /// Makes `choice` and bans it from the later branches, unless earlier bans have left too few sites.
    #[inline(never)]
    fn enter(&mut self, depth: usize, choice: Choice) -> Result<bool, Halt> {
        if self.reserves[depth].is_overcrowded() {
            return Ok(false);
        }
        self.reserves[depth].ban(choice);
        if depth + 1 == self.reserves.len() {
            let reserves = (depth + 2) * size_of::<Reserve<W>>();
            let branches = self.brancher.branches.len() * size_of::<Choice>();
            let bytes = reserves + branches + self.position.bytes();
            self.room.resize(bytes)?;
            self.reserves.extend_from_within(depth..);
        }
        let (parents, children) = self.reserves.split_at_mut(depth + 1);
        children[0].follow(&parents[depth], choice, self.brancher.board);
        self.position.place(choice);
        Ok(true)
    }
}
