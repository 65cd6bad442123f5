//! Sweeps a plain torus by cutting it open.
//!
//! A sweep round a torus must remember its first rows as well as its last, which squares its states. So
//! the first rows, the *seam*, are filled in every way, and the cylinder that is left is swept for each.
//! Fillings that a shift or a mirror relates have the same count, so only one in about four times the
//! length of a row is swept. Those sweeps are small, and are the tasks of the threads and the shares.

use num_bigint::BigUint;

use super::{Men, SweepPlan};
use crate::chess::{Square, Symmetry};
use crate::solve::common::bits;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::route::{self, Rows};
use crate::solve::tuning::Shortcut;
use crate::solve::{Meter, Part, Stop, schedule};

/// Trying a filling against its images takes about this long, since most fail at the first few.
const TICKS_PER_FILLING: usize = 8;

pub(in crate::solve::fast::nonattacking) struct Seam {
    men: Men,
    /// The board with the seam closed.
    rest: Board,
    squares: Vec<Square>,
    /// For each square of the seam, those that it attacks.
    rivals: Vec<u64>,
    /// Where each shift and mirror takes each square.
    maps: Vec<Vec<u8>>,
    /// The fillings yet to be tried, each with the squares that may be added to it.
    pending: Vec<(u64, u64)>,
    /// The least filling of each class so far, and the size of the class.
    classes: Vec<(u64, usize)>,
}

impl Seam {
    /// `None` unless there are leapers of one kind on a plain torus, with a seam that fits a word.
    pub(in crate::solve::fast::nonattacking) fn new(board: &Board, men: Men) -> Option<Self> {
        let ([squad], rows) = (&board.squads[..], Rows::shortest(board)) else {
            return None;
        };
        let (depth, length) = (squad.reach(usize::max), rows.length);
        let has_mirrors =
            [Symmetry::Mirror, Symmetry::Flip].map(|mirror| squad.movement.is_kept_by(mirror));
        let fits = (1..rows.count).contains(&depth) && depth * length <= u64::BITS as usize;
        if !(board.is_plain_torus()
            && !squad.is_rider()
            && has_mirrors == [true; 2]
            && fits
            && Shortcut::Seam.is_on())
        {
            return None;
        }
        let mut squares = rows.in_order();
        squares.truncate(depth * length);
        let mut rest = board.clone();
        squares
            .iter()
            .for_each(|&square| rest.squads[0].open[square] = false);
        let rivals = |&from: &Square| {
            let attacked = (0..squares.len()).filter(|&bit| board.attacks(0, from, squares[bit]));
            attacked.map(|bit| 1 << bit).sum()
        };
        let map = |number: usize| {
            let image = |bit: usize| {
                let (row, along) = (bit / length, (bit + number / 4) % length);
                let row = [row, depth - 1 - row][number % 2];
                (row * length + [along, length - 1 - along][number / 2 % 2]) as u8
            };
            (0..squares.len()).map(image).collect()
        };
        Some(Self {
            men,
            rest,
            rivals: squares.iter().map(rivals).collect(),
            maps: (0..4 * length).map(map).collect(),
            pending: vec![(0, bits::below(squares.len(), 0))],
            classes: Vec::new(),
            squares,
        })
    }

    /// One share of the count, unless the whole would take more than `ticks`.
    pub(in crate::solve::fast::nonattacking) fn run(
        &mut self,
        ticks: f64,
        part: Part,
        meter: &mut Meter<'_>,
    ) -> Result<Option<BigUint>, Stop> {
        // The sweeps will take far longer than finding their fillings.
        self.find_classes(ticks as usize / 32, meter)?;
        if !self.pending.is_empty() {
            return Ok(None);
        }
        let route = route::by_components(Rows::shortest(&self.rest).in_order(), &self.rest);
        let plan = SweepPlan::new(&self.rest, Symmetry::Identity, route, self.men, meter)?;
        let Some(plan) = plan else {
            return Ok(None);
        };
        // A filling with few men leaves the most to do.
        let (sparse, _) = self.classes[self.classes.len().min(2) - 1];
        let ticks_each = ticks / self.classes.len() as f64;
        if self.sweep(&plan, sparse, ticks_each, meter)?.is_none() {
            return Ok(None);
        }
        let classes: Vec<_> = part.select(&self.classes).collect();
        let share = schedule::sum(classes, meter.budget(), |&(filling, images), meter| {
            let count = self.sweep(&plan, filling, f64::INFINITY, meter)?;
            Ok(count.unwrap_or_default() * images)
        });
        share.map(Some)
    }

    /// Goes on through the fillings for about `ticks`.
    fn find_classes(&mut self, ticks: usize, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for _ in 0..ticks / TICKS_PER_FILLING {
            let Some((filling, free)) = self.pending.pop() else {
                break;
            };
            meter.tick(TICKS_PER_FILLING)?;
            let image =
                |map: &Vec<u8>| bits::of_word(filling).map(|bit| 1 << map[bit]).sum::<u64>();
            if self.maps.iter().all(|map| image(map) >= filling) {
                let unchanged = self.maps.iter().filter(|map| image(map) == filling).count();
                self.classes.push((filling, self.maps.len() / unchanged));
            }
            if self.counted_men(filling) < self.rest.squads[0].men {
                let extended =
                    |bit: usize| (filling | 1 << bit, free & !self.rivals[bit] & !1 << bit);
                self.pending.extend(bits::of_word(free).map(extended));
            }
        }
        Ok(())
    }

    fn counted_men(&self, filling: u64) -> usize {
        filling.count_ones() as usize * usize::from(self.men.are_counted(0))
    }

    /// The count with `filling` on the seam, unless they take more than `ticks`.
    fn sweep(
        &self,
        plan: &SweepPlan<'_>,
        filling: u64,
        ticks: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<BigUint>, Stop> {
        let mut legal = plan.order.every_choice();
        for bit in bits::of_word(filling) {
            self.rest
                .for_each_rival([0; 2], self.squares[bit], |square| {
                    if let Some(choice) = plan.order.number(0, square) {
                        bits::remove(&mut legal, choice);
                    }
                });
        }
        let mut sweep = plan.start(&legal, self.counted_men(filling), meter)?;
        while sweep.status().ticks_spent <= ticks {
            if let Some(count) = sweep.advance(meter)? {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }
}
