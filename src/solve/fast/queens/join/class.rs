//! The solutions with a given number of queens in the north-west.
//!
//! That number fixes how many each quadrant has. Every set of ranks in the north then goes with the same
//! sets in the south, so the fillings of the south are kept from one north to the next.

use std::sync::OnceLock;

use super::cases::Weighing;
use super::halves::Joiner;
use super::plan::{Band, Plan};
use super::quadrants::{EAST, Lines, NORTH, Quadrants, SOUTH, WEST};
use crate::solve::tuning::{
    Shortcut,
    queens::{HEADROOM, LARGEST_KEPT_BAND},
};
use crate::solve::{Meter, Part, Reservation, Stop};

pub(super) struct Class<'a> {
    plan: &'a Plan,
    /// For each flank, the sets of files that its north quadrant may take.
    north_files: [Vec<Lines>; 2],
    /// The sets of ranks that the north-west may take, greatest pattern first.
    pub(super) norths: Vec<Lines>,
    /// Those that the south-west may take, least pattern first.
    souths: Vec<South>,
}

struct South {
    ranks: Lines,
    kept: OnceLock<(Band, Reservation)>,
}

/// The unit of work that goes to a share, under one north.
pub(super) struct Piece {
    south: usize,
    /// Which of the sets of files of the north-west.
    slice: Part,
}

impl<'a> Class<'a> {
    /// The largest first, so that the threads finish together.
    pub(super) fn all_of(plan: &'a Plan) -> impl Iterator<Item = Self> {
        let in_west = plan.quadrants.files[WEST].len();
        let mut numbers: Vec<_> = (0..=in_west).collect();
        numbers.sort_by_key(|&in_north_west| in_west.abs_diff(2 * in_north_west));
        numbers.into_iter().map(|number| Self::new(plan, number))
    }

    fn new(plan: &'a Plan, in_north_west: usize) -> Self {
        let Quadrants { files, ranks, .. } = &plan.quadrants;
        let mut norths = ranks[NORTH].sets_of(in_north_west);
        if let Weighing::ByPatterns = plan.weighing {
            // The mirror image of each of the others is among these.
            norths.retain(|&north| ranks[NORTH].pattern(north) == north);
        }
        norths.reverse();
        let mut souths = ranks[SOUTH].sets_of(files[WEST].len() - in_north_west);
        souths.sort_by_key(|&south| ranks[SOUTH].pattern(south));
        let unfilled = |ranks| South {
            ranks,
            kept: OnceLock::new(),
        };
        Self {
            plan,
            north_files: [
                files[WEST].sets_of(in_north_west),
                files[EAST].sets_of(ranks[NORTH].len() - in_north_west),
            ],
            norths,
            souths: souths.into_iter().map(unfilled).collect(),
        }
    }

    /// How many of the first souths go with `north`.
    fn souths_for(&self, north: Lines) -> usize {
        let pattern = |south: &South| self.plan.quadrants.ranks[SOUTH].pattern(south.ranks);
        match self.plan.weighing {
            Weighing::Flat(_) => self.souths.len(),
            Weighing::ByPatterns => self.souths.partition_point(|south| pattern(south) <= north),
        }
    }

    pub(super) fn rank_sets(&self) -> usize {
        self.norths
            .iter()
            .map(|&north| self.souths_for(north))
            .sum()
    }

    pub(super) fn pieces(&self, north: Lines, slices: u64) -> impl Iterator<Item = Piece> {
        (0..self.souths_for(north)).flat_map(move |south| {
            let slices = (1..=slices).filter_map(move |number| Part::new(number, slices));
            slices.map(move |slice| Piece { south, slice })
        })
    }

    pub(super) fn count(
        &self,
        north: Lines,
        pieces: &[Piece],
        joiner: &mut Joiner,
        meter: &mut Meter<'_>,
    ) -> Result<u128, Stop> {
        // Assigning the pieces to shares took time too.
        meter.tick(self.souths.len() / 2)?;
        if pieces.is_empty() {
            return Ok(0);
        }
        let north = self.plan.band(NORTH, north, meter)?;
        let mut solutions = 0;
        let mut west_files = Vec::new();
        for piece in pieces {
            if !north.is_hopeless() {
                west_files.clear();
                west_files.extend(piece.slice.select(&self.north_files[WEST]));
                let north_files = [&west_files[..], &self.north_files[EAST]];
                let mut spare = None;
                let south = self.souths[piece.south].band(self.plan, &mut spare, meter)?;
                if !south.is_hopeless() {
                    solutions += joiner.join(self.plan, north_files, [south, &north], meter)?;
                }
            }
            meter.budget().progress().advance();
        }
        Ok(solutions)
    }
}

impl South {
    /// A band that there is no room to keep is put in `spare`.
    fn band<'a>(
        &'a self,
        plan: &Plan,
        spare: &'a mut Option<Band>,
        meter: &mut Meter<'_>,
    ) -> Result<&'a Band, Stop> {
        if let Some((band, _)) = self.kept.get() {
            return Ok(band);
        }
        let band = plan.band(SOUTH, self.ranks, meter)?;
        let bytes = band.bytes();
        if bytes <= LARGEST_KEPT_BAND
            && Shortcut::KeptBands.is_on()
            && let Ok(mut room) = meter.reserve(bytes + HEADROOM)
        {
            room.resize(bytes)?;
            Ok(&self.kept.get_or_init(|| (band, room)).0)
        } else {
            Ok(spare.insert(band))
        }
    }
}
