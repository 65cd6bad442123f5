//! Refutes a regions board by parity, before any search.
//!
//! Suppose that every free square lies in an even number of some files, ranks and regions. Each man then
//! serves an even number of them, so if they are odd in number there is no solution. A search takes
//! factorial time to see that, and so does one that learns. Gaussian elimination modulo 2 finds such a set
//! if there is one: just when no sum of squares meets every file, rank and region an odd number of times.

use crate::chess::{MAX_SIDE, Square};
use crate::puzzle::Regions;
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};

/// A set of files, ranks and regions.
type Units = BitSet<{ 3 * MAX_SIDE / 64 }>;

/// Up to this side the search itself sees any parity within a few milliseconds.
const LARGEST_SEARCHED_SIDE: usize = 11;

pub(super) fn refutes(
    board: &Regions,
    free: &[Square],
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    let side = board.side();
    if side <= LARGEST_SEARCHED_SIDE {
        return Ok(false);
    }
    // Independent sums of squares, each filed under its lowest unit.
    let mut basis: Vec<Option<Units>> = vec![None; 3 * side];
    let mut reduce = |mut units: Units, basis: &[Option<Units>]| {
        while let Some(lowest) = units.iter().next() {
            meter.tick(1)?;
            match basis[lowest] {
                Some(sum) => units ^= sum,
                None => return Ok(Some((lowest, units))),
            }
        }
        Ok(None)
    };
    for &square in free {
        let (file, rank) = (usize::from(square.file), usize::from(square.rank));
        let units = [file, side + rank, 2 * side + board.region(square).index()];
        if let Some((lowest, sum)) = reduce(units.into_iter().collect(), &basis)? {
            basis[lowest] = Some(sum);
        }
    }
    Ok(reduce((0..3 * side).collect(), &basis)?.is_some())
}
