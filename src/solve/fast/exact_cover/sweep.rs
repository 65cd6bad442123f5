//! Counts a loose regions board rank by rank, without visiting its solutions.
//!
//! All that the first few ranks mean to the rest is which regions and files they have used, and where the
//! last man stands. So the placements are only tallied by those three things. Regions are mostly compact,
//! which leaves few sets of them to tell apart. Each has a table over all the sets of files, so the time and
//! the memory are known before the sweep begins.

use rustc_hash::FxHashSet;

use crate::chess::Square;
use crate::puzzle::Regions;
use crate::solve::common::bits;
use crate::solve::tuning::exact_cover::{MOST_REGION_SETS, MOST_SWEEP_BYTES};
use crate::solve::{Budget, Meter, Stop, schedule};

/// The orders of more files than this would overflow a tally.
pub(super) const LARGEST_SIDE: usize = 20;

/// A set of files or of regions.
type Set = u32;

/// For each set of so many files, in rising order: the placements whose last man is on each of those
/// files, and then their total.
type Table = Vec<u64>;

pub(super) struct Sweep {
    /// For each rank and file, the region as a set of one, or the empty set if no man can stand there.
    regions: Vec<Vec<Set>>,
    /// For each number of ranks filled, the sets of regions that they may have used, in rising order.
    region_sets: Vec<Vec<Set>>,
}

impl Sweep {
    /// Men stand only on the `free` squares. Gives `None` if the tables would be too large.
    pub(super) fn new(
        board: &Regions,
        free: &[Square],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let side = board.size().width();
        let mut regions = vec![vec![0; side]; side];
        for &square in free {
            regions[usize::from(square.rank)][usize::from(square.file)] =
                1 << board.region(square).index();
        }
        let mut region_sets = vec![vec![0]];
        for (rank, own) in regions.iter().enumerate() {
            let later = regions[rank + 1..].iter().flatten();
            let still_to_come = later.fold(0, |all, one| all | one);
            let overdue = !still_to_come & ((1 << side) - 1);
            let mut sets = FxHashSet::default();
            for used in &region_sets[rank] {
                meter.tick(side)?;
                let grown = own.iter().map(|region| used | region);
                sets.extend(grown.filter(|grown| grown != used && overdue & !grown == 0));
            }
            if sets.len() > MOST_REGION_SETS {
                return Ok(None);
            }
            let mut sets = Vec::from_iter(sets);
            sets.sort_unstable();
            region_sets.push(sets);
        }
        // A set from which the last rank cannot be reached needs no table.
        for rank in (0..side).rev() {
            let (earlier, later) = region_sets.split_at_mut(rank + 1);
            meter.tick(side * earlier[rank].len())?;
            let is_wanted = |grown: Set| later[0].binary_search(&grown).is_ok();
            earlier[rank]
                .retain(|used| regions[rank].iter().any(|region| is_wanted(used | region)));
        }
        let sweep = Self {
            regions,
            region_sets,
        };
        Ok(Some(sweep).filter(|sweep| sweep.bytes() <= MOST_SWEEP_BYTES))
    }

    /// How many tallies there are for each number of ranks filled.
    fn tallies(&self) -> Vec<usize> {
        let side = self.regions.len();
        let mut file_sets = 1;
        let tallies = |(men, sets): (usize, &Vec<Set>)| {
            let tallies = sets.len().saturating_mul(file_sets * (men + 1));
            file_sets = file_sets * (side - men) / (men + 1);
            tallies
        };
        self.region_sets.iter().enumerate().map(tallies).collect()
    }

    pub(super) fn ticks(&self) -> u64 {
        self.tallies().into_iter().sum::<usize>() as u64
    }

    /// The tables of two ranks are held at a time.
    fn bytes(&self) -> usize {
        let largest = self.tallies().into_iter().max().unwrap_or(0);
        let index = (2 * size_of::<Set>()) << self.regions.len();
        largest
            .saturating_mul(2 * size_of::<u64>())
            .saturating_add(index)
    }

    pub(super) fn count(&self, budget: &Budget) -> Result<u64, Stop> {
        let _room = budget.reserve(self.bytes())?;
        let side = self.regions.len();
        let mut file_sets = vec![Vec::new(); side + 1];
        let mut places = Vec::with_capacity(1 << side);
        for files in 0..1 << side {
            let of_that_size: &mut Vec<Set> = &mut file_sets[Set::count_ones(files) as usize];
            places.push(of_that_size.len() as u32);
            of_that_size.push(files);
        }
        budget
            .progress()
            .start(self.region_sets[1..].iter().map(Vec::len).sum());
        let mut tables: Vec<Table> = vec![vec![1]; self.region_sets[0].len()];
        for (rank, regions) in self.regions.iter().enumerate() {
            tables = schedule::map(&self.region_sets[rank + 1], budget, |used, meter| {
                let before = |region: &Set| self.region_sets[rank].binary_search(&(used & !region));
                let sources: Vec<_> = regions
                    .iter()
                    .map(|region| Some(&tables[before(region).ok()?]))
                    .collect();
                let table = fill(&file_sets[rank + 1], &places, &sources, meter);
                budget.progress().advance();
                table
            })?;
        }
        Ok(tables.iter().filter_map(|table| table.last()).sum())
    }
}

/// The table of one set of regions. `sources` has, for each file, the table that a man there would extend;
/// `places` has the place of each set of files among those of its size.
fn fill(
    file_sets: &[Set],
    places: &[u32],
    sources: &[Option<&Table>],
    meter: &mut Meter<'_>,
) -> Result<Table, Stop> {
    let men = file_sets[0].count_ones() as usize;
    let mut table = vec![0; file_sets.len() * (men + 1)];
    for (&files, tallies) in file_sets.iter().zip(table.chunks_exact_mut(men + 1)) {
        meter.tick(men)?;
        for (index, file) in bits::of_word(files.into()).enumerate() {
            let Some(source) = sources[file] else {
                continue;
            };
            let before = &source[places[(files ^ 1 << file) as usize] as usize * men..][..men];
            // The files beside this one, if they are used, come next to it in the tallies.
            let left = before[index.saturating_sub(1)] * u64::from(files << 1 >> file & 1);
            let right = before[index] * u64::from(files >> 1 >> file & 1);
            tallies[index] = before[men - 1] - left - right;
            tallies[men] += tallies[index];
        }
    }
    Ok(table)
}
