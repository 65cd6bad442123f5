//! Counts a small loose board rank by rank, without visiting its solutions.
//!
//! All that the first few ranks mean to the rest is how many stars each file and region still needs, and
//! where the stars of the last rank stand. So the placements are only tallied by those.

use super::rules::region_areas;
use super::tiles::tiling;
use crate::chess::Square;
use crate::puzzle::Regions;
use crate::solve::common::bits;
use crate::solve::{Budget, Stop};

/// The files and regions of a larger board do not fit in [`Counts`].
const LARGEST_SIDE: usize = 16;
/// So many tallies for one rank take 256 MiB, and about a second to make and sort.
const MOST_TALLIES: usize = 1 << 23;
/// What a tally costs to store and sort.
const TICKS_PER_TALLY: usize = 8;

/// Four bits for each file, and then for each region. A board that the sweep takes has room for at most
/// four stars in a line, so the highest bit is free to show a borrow.
type Counts = u128;
const HIGHEST_BITS: Counts = Counts::MAX / 15 * 8;

fn fits_within(counts: Counts, most: Counts) -> bool {
    ((most | HIGHEST_BITS) - counts) & HIGHEST_BITS == HIGHEST_BITS
}

fn for_file(file: usize, count: usize) -> Counts {
    (count as Counts) << (4 * file)
}

fn for_region(region: usize, count: usize) -> Counts {
    for_file(LARGEST_SIDE + region, count)
}

struct Tally {
    needs: Counts,
    last_files: u32,
    placements: u64,
}

/// `None` if the board is too large, or has too many tallies or solutions.
pub(super) fn count(board: &Regions, budget: &Budget) -> Result<Option<u64>, Stop> {
    let (side, stars) = (board.side(), board.stars());
    if side > LARGEST_SIDE || 4 * stars > side {
        return Ok(None);
    }
    let is_spaced = |&files: &u32| files.count_ones() as usize == stars && files & files << 1 == 0;
    let patterns: Vec<u32> = (0..1 << side).filter(is_spaced).collect();
    let mut tallies = vec![Tally {
        needs: (0..side)
            .map(|unit| for_file(unit, stars) + for_region(unit, stars))
            .sum(),
        last_files: 0,
        placements: 1,
    }];
    let (mut room, mut meter) = (budget.reserve(0)?, budget.meter());
    budget.progress().start(side);
    for rank in 0..side {
        let gains: Vec<_> = patterns
            .iter()
            .map(|&files| gain(board, rank, files))
            .collect();
        let room_above = room_above(board, rank);
        let mut next = Vec::new();
        for alike in tallies.chunk_by(|one, other| one.needs == other.needs) {
            let (needs, before) = (alike[0].needs, next.len());
            for (&files, &gain) in patterns.iter().zip(&gains) {
                if !fits_within(gain, needs) || !fits_within(needs - gain, room_above) {
                    continue;
                }
                let touched = files | files << 1 | files >> 1;
                let apart = alike.iter().filter(|tally| tally.last_files & touched == 0);
                let placements: u128 = apart.map(|tally| u128::from(tally.placements)).sum();
                match u64::try_from(placements) {
                    Ok(0) => {}
                    Ok(placements) if next.len() < MOST_TALLIES => next.push(Tally {
                        needs: needs - gain,
                        last_files: files,
                        placements,
                    }),
                    _ => return Ok(None),
                }
            }
            meter.tick(patterns.len() / 4 + TICKS_PER_TALLY * (next.len() - before))?;
            room.resize(size_of::<Tally>() * (tallies.len() + next.len()))?;
        }
        next.sort_unstable_by_key(|tally| tally.needs);
        tallies = next;
        budget.progress().advance();
    }
    Ok(tallies
        .iter()
        .try_fold(0, |all: u64, tally| all.checked_add(tally.placements)))
}

/// What stars on these `files` of a rank give to each file and region.
fn gain(board: &Regions, rank: usize, files: u32) -> Counts {
    let region = |file| board.region(Square::new(file as u8, rank as u8)).index();
    let stars = bits::of_word(files.into());
    stars
        .map(|file| for_file(file, 1) + for_region(region(file), 1))
        .sum()
}

/// The most stars that each file and region can still get after `rank`.
fn room_above(board: &Regions, rank: usize) -> Counts {
    let in_a_file = (board.side() - rank - 1).div_ceil(2).min(board.stars());
    let regions = region_areas(board).into_iter().enumerate();
    regions
        .map(|(unit, area)| {
            let in_the_region = tiling(&area[rank + 1..]).len().min(board.stars());
            for_file(unit, in_a_file) + for_region(unit, in_the_region)
        })
        .sum()
}
