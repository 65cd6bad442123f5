//! One case of a count, cut into quadrants.

use super::cases::{Case, Weighing};
use super::packing::Groups;
use super::quadrants::{Lines, Quadrants, Rides};
use crate::solve::fast::queens::estimate::Estimate;
use crate::solve::tuning::queens::HALVES_IN_A_BATCH;
use crate::solve::{Meter, Stop};

/// With more queens to place, the fillings of a quadrant are too many to hold.
const MOST_QUEENS: usize = 28;

pub(super) struct Plan {
    pub(super) quadrants: Quadrants,
    pub(super) weighing: Weighing,
    pub(super) batch: usize,
}

impl Plan {
    /// Gives `None` if the board is too large.
    pub(super) fn new(
        case: Case,
        rides: Rides,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let (open_files, _) = case.free.open_lines();
        if open_files.len() > MOST_QUEENS {
            return Ok(None);
        }
        let halves = Estimate::of(&case.free, meter)?.halves();
        Ok(
            Quadrants::new(&case.free, rides, halves).map(|quadrants| Self {
                quadrants,
                weighing: case.weighing,
                batch: HALVES_IN_A_BATCH,
            }),
        )
    }

    pub(super) fn band(
        &self,
        band: usize,
        west_ranks: Lines,
        meter: &mut Meter<'_>,
    ) -> Result<Band, Stop> {
        Ok(Band {
            pattern: self.quadrants.ranks[band].pattern(west_ranks),
            flanks: self.quadrants.fill_band(band, west_ranks, meter)?,
        })
    }
}

/// The fillings of the north or the south quadrants, for one set of ranks.
pub(super) struct Band {
    pub(super) pattern: Lines,
    pub(super) flanks: [Groups; 2],
}

impl Band {
    pub(super) fn is_hopeless(&self) -> bool {
        self.flanks.iter().any(|flank| flank.total_len() == 0)
    }

    pub(super) fn bytes(&self) -> usize {
        self.flanks.iter().map(Groups::bytes).sum()
    }
}
