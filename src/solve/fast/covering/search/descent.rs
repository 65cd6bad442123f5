//! The depth-first search below one position.
//!
//! Each branch is banned once it has been tried, so every placement is met once.

use num_bigint::BigUint;

use super::board::Choice;
use super::branch::{Brancher, Light};
use super::position::Position;
use super::reserve::Reserve;
use crate::chess::Symmetry;
use crate::solve::common::binomial;

use crate::solve::{Meter, Reservation, Sink, Stop};

/// What becomes of the solutions.
pub(super) enum Collector<'a, 'b> {
    Count(&'a mut BigUint),
    /// Each goes to the sink once for each of the symmetries.
    List(&'a [Symmetry], &'a mut Sink<'b>),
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
        collector: &mut Collector<'_, '_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let start = self.brancher.branches.len();
        let reserve = &mut self.reserves[depth];
        let light = self.brancher.examine(&self.position, reserve, meter)?;
        if light == Light::Complete && self.collect(depth, collector, meter)? {
            self.brancher.branches.truncate(start);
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

    /// Takes the solutions of a position in which every target is lit, if that needs no more branches.
    #[inline(never)]
    fn collect(
        &self,
        depth: usize,
        collector: &mut Collector<'_, '_>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let (board, reserve) = (self.brancher.board, &self.reserves[depth]);
        // No further man can block or switch off a light, so like men may take any of their sites.
        let are_spare =
            self.position.lamps() == 0 && !board.is_independent && reserve.kinds().count() == 1;
        match (collector, reserve.men as usize) {
            (Collector::Count(total), 0) => **total += 1u8,
            (Collector::Count(total), 1) if are_spare => **total += u64::from(reserve.open().len()),
            (Collector::Count(total), men) if are_spare => {
                meter.tick(4 * men)?;
                **total += binomial(reserve.open().len() as usize, men);
            }
            (Collector::List(images, sink), 0) => {
                for &image in *images {
                    let choices = self.position.placed().iter();
                    meter.tick(4 + 2 * choices.len())?;
                    let men = Vec::from_iter(choices.map(|&choice| board.placed(choice, image)));
                    sink(&men)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Makes `choice` and bans it from the later branches, unless earlier bans have left too few sites.
    #[inline(never)]
    fn enter(&mut self, depth: usize, choice: Choice) -> Result<bool, Stop> {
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
