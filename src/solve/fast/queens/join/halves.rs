//! Counts the solutions in which the west takes one given set of ranks.
//!
//! The fillings of the two quadrants of a flank unite into halves wherever they use opposite files and
//! share no diagonal. The sieve then pairs the halves of the west with those of the east.

use std::cmp::Ordering;

use super::cases::{Weighing, weight};
use super::kernel::{Kernel, SLACK};
use super::packing::{Diagonals, Groups};
use super::plan::{Band, Plan};
use super::quadrants::{EAST, Lines, NORTH, SOUTH, WEST};
use super::sieve::{BLOCK, Sieve};
use crate::solve::{Budget, Meter, Reservation, Stop};

/// A batch of one flank's halves: those whose pattern is below the north's, and those that tie with it.
type Batch = [Groups; 2];

/// One thread's working space.
pub(super) struct Joiner {
    kernel: Kernel,
    sieve: Sieve,
    unsorted: [Vec<Diagonals>; 2],
    batches: [Batch; 2],
    bytes: usize,
    room: Reservation,
}

impl Joiner {
    pub(super) fn new(kernel: Kernel, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            kernel,
            sieve: Sieve::default(),
            unsorted: Default::default(),
            batches: Default::default(),
            bytes: 0,
            room: budget.reserve(0)?,
        })
    }

    /// The weighted count of the solutions that these `bands` make, with the north of each flank on one of
    /// its sets of `north_files`.
    pub(super) fn join(
        &mut self,
        plan: &Plan,
        north_files: [&[Lines]; 2],
        bands: [&Band; 2],
        meter: &mut Meter<'_>,
    ) -> Result<u128, Stop> {
        let south_ties = bands[SOUTH].pattern == bands[NORTH].pattern;
        let mut solutions = 0;
        let mut east_files = north_files[EAST];
        while !east_files.is_empty() {
            if self.make_batch(plan, bands, EAST, &mut east_files, meter)? == 0 {
                continue;
            }
            let mut west_files = north_files[WEST];
            while !west_files.is_empty() {
                self.make_batch(plan, bands, WEST, &mut west_files, meter)?;
                self.account_for(bands)?;
                solutions += self.pair_batches(plan, south_ties, meter)?;
            }
        }
        Ok(solutions)
    }

    /// Makes the halves of a `flank` for the first few sets of `north_files`, which it removes, and says
    /// how many there are.
    fn make_batch(
        &mut self,
        plan: &Plan,
        bands: [&Band; 2],
        flank: usize,
        north_files: &mut &[Lines],
        meter: &mut Meter<'_>,
    ) -> Result<usize, Stop> {
        let half = &plan.quadrants.files[flank];
        let [south, north] = bands.map(|band| &band.flanks[flank]);
        let mut lens = [0; 2];
        meter.tick(north_files.len() / 2)?;
        while lens[0] < plan.batch
            && let Some(&files) = north_files.split_off_first()
        {
            let ties = match (
                plan.weighing,
                half.pattern(files).cmp(&bands[NORTH].pattern),
            ) {
                (Weighing::ByPatterns, Ordering::Greater) => continue,
                (Weighing::ByPatterns, Ordering::Equal) => 1,
                _ => 0,
            };
            let (north, south) = (&north[files.into()], &south[half.others(files).into()]);
            let (halves, len) = (&mut self.unsorted[ties], &mut lens[ties]);
            let pairs = north.len() * south.len();
            if pairs > 0 {
                meter.tick(1 + pairs / 16)?;
                if halves.len() < *len + pairs + SLACK {
                    halves.resize(*len + pairs + SLACK, 0);
                }
                *len += self.kernel.unite(north, south, &mut halves[*len..]);
            }
        }
        let packing = plan.quadrants.packing;
        for ((sorted, halves), len) in self.batches[flank].iter_mut().zip(&self.unsorted).zip(lens)
        {
            packing.sort(&halves[..len], sorted);
        }
        Ok(lens.iter().sum())
    }

    fn pair_batches(
        &mut self,
        plan: &Plan,
        south_ties: bool,
        meter: &mut Meter<'_>,
    ) -> Result<u128, Stop> {
        let mut solutions = 0;
        for (west_ties, east_ties) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let weight = weight(plan.weighing, south_ties, west_ties + east_ties);
            if weight == 0 {
                continue;
            }
            let mut shorter = &self.batches[WEST][west_ties];
            let mut longer = &self.batches[EAST][east_ties];
            if longer.total_len() < shorter.total_len() {
                std::mem::swap(&mut shorter, &mut longer);
            }
            for block in shorter.values().chunks(BLOCK) {
                meter.tick(1 + longer.total_len() / 8)?;
                let packing = &plan.quadrants.packing;
                let pairs = self.kernel.sift(&mut self.sieve, block, longer, packing);
                solutions += u128::from(pairs) * u128::from(weight);
            }
        }
        Ok(solutions)
    }

    /// Keeps the reservation at the most that has been in use.
    fn account_for(&mut self, bands: [&Band; 2]) -> Result<(), Stop> {
        let unsorted = self.unsorted.iter().map(|halves| size_of_val(&halves[..]));
        let batches = self.batches.as_flattened().iter().map(Groups::bytes);
        let bytes = unsorted.chain(batches).chain(bands.map(Band::bytes)).sum();
        if bytes > self.bytes {
            self.room.resize(bytes)?;
            self.bytes = bytes;
        }
        Ok(())
    }
}
