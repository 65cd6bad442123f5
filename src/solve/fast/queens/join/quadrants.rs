//! Cuts a board into four quadrants, and lists the ways to fill one.
//!
//! Lines that hold a queen already are left out, and the rest are halved both ways. A set of lines of one
//! half is written as bits, from the centre outwards, so that it reads the same on all four sides.

use std::cmp::Reverse;

use super::packing::{Diagonals, Groups, Packing};
use crate::chess::Square;
use crate::solve::fast::queens::free::FreeSquares;
use crate::solve::fast::queens::partial::MOST_RANKS;
use crate::solve::{Meter, Stop};

/// A set of the files or ranks of one half.
pub(super) type Lines = u16;

pub(super) const WEST: usize = 0;
pub(super) const EAST: usize = 1;
pub(super) const SOUTH: usize = 0;
pub(super) const NORTH: usize = 1;

/// The diagonals that the men ride, beside ranks and files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rides {
    /// Those on which the file and the rank have one sum.
    OneDiagonal = 1,
    BothDiagonals = 2,
}

/// The files or the ranks of one half, from the centre outwards.
pub(super) struct Half(Vec<u8>);

impl Half {
    fn pair(lines: &[u8]) -> [Self; 2] {
        let (low, high) = lines.split_at(lines.len() / 2);
        [low.iter().rev().copied().collect(), high.to_vec()].map(Self)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(super) fn others(&self, lines: Lines) -> Lines {
        !lines & Lines::MAX.unbounded_shr(Lines::BITS - self.len() as u32)
    }

    /// Names the division of this half into `lines` and the others.
    #[inline(always)]
    pub(super) fn pattern(&self, lines: Lines) -> Lines {
        lines.min(self.others(lines))
    }

    /// Every set of so many lines, in rising order.
    pub(super) fn sets_of(&self, size: usize) -> Vec<Lines> {
        let every_set = 0..=self.others(0);
        every_set
            .filter(|set| set.count_ones() as usize == size)
            .collect()
    }
}

pub(super) struct Quadrants {
    pub(super) files: [Half; 2],
    pub(super) ranks: [Half; 2],
    pub(super) packing: Packing,
    rides: Rides,
    /// For each rank, its free files as bits.
    free_files: [u32; MOST_RANKS],
    /// For each file, its bit in the [`Lines`] of its half.
    file_bits: [Lines; MOST_RANKS],
    /// The bit of each diagonal, or 0 if it stays within one quadrant.
    diagonal_bits: [Diagonals; DIAGONALS],
}

const DIAGONALS: usize = 4 * MOST_RANKS;

fn diagonals_of(square: Square) -> [usize; 2] {
    let (file, rank) = (usize::from(square.file), usize::from(square.rank));
    [file + rank, 3 * MOST_RANKS + file - rank]
}

impl Quadrants {
    /// `free` must be settled, and is expected to have so many `halves` for each set of ranks.
    /// Gives `None` if the quadrants share more diagonals than a word has bits.
    pub(super) fn new(free: &FreeSquares, rides: Rides, halves: f64) -> Option<Self> {
        let (files, ranks) = free.open_lines();
        let (files, ranks) = (Half::pair(&files), Half::pair(&ranks));
        let mut free_files = [0; MOST_RANKS];
        let mut file_bits = [0; MOST_RANKS];
        let mut lengths = [[[0usize; 2]; 2]; DIAGONALS];
        for (flank, band) in [(WEST, SOUTH), (WEST, NORTH), (EAST, SOUTH), (EAST, NORTH)] {
            for (index, &file) in files[flank].0.iter().enumerate() {
                file_bits[usize::from(file)] = 1 << index;
                let squares = ranks[band].0.iter().map(|&rank| Square::new(file, rank));
                for square in squares.filter(|&square| free.contains(square)) {
                    free_files[usize::from(square.rank)] |= 1 << file;
                    for diagonal in diagonals_of(square).into_iter().take(rides as usize) {
                        lengths[diagonal][flank][band] += 1;
                    }
                }
            }
        }
        let is_shared = |&diagonal: &usize| {
            let lengths = lengths[diagonal].as_flattened().iter();
            lengths.filter(|&&length| length > 0).count() > 1
        };
        let mut shared: Vec<_> = (0..DIAGONALS).filter(is_shared).collect();
        shared.sort_by_key(|&diagonal| {
            let [west, east] = lengths[diagonal].map(|[south, north]| south + north);
            Reverse(west * east)
        });
        let packing = Packing::new(shared.len(), halves)?;
        let mut diagonal_bits = [0; DIAGONALS];
        for (diagonal, bit) in shared.into_iter().zip(packing.bits()) {
            diagonal_bits[diagonal] = bit;
        }
        Some(Self {
            files,
            ranks,
            packing,
            rides,
            free_files,
            file_bits,
            diagonal_bits,
        })
    }

    /// The fillings of the two quadrants of a `band`, when the west takes its `west_ranks` and the east
    /// takes the others. Each quadrant's are grouped by the files that they use.
    pub(super) fn fill_band(
        &self,
        band: usize,
        west_ranks: Lines,
        meter: &mut Meter<'_>,
    ) -> Result<[Groups; 2], Stop> {
        let half = &self.ranks[band];
        Ok([
            self.fill(&self.files[WEST], band, west_ranks, meter)?,
            self.fill(&self.files[EAST], band, half.others(west_ranks), meter)?,
        ])
    }

    fn fill(
        &self,
        files: &Half,
        band: usize,
        chosen: Lines,
        meter: &mut Meter<'_>,
    ) -> Result<Groups, Stop> {
        let ranks = &self.ranks[band];
        // Ranks are filled outwards, so one diagonal leads to higher files in the south and lower in the north.
        let is_ridden =
            |own| u32::from(self.rides == Rides::BothDiagonals || band == own).wrapping_neg();
        let ridden = [SOUTH, NORTH].map(is_ridden);
        let mut fillings = vec![Filling {
            empty: files.0.iter().map(|file| 1 << file).sum(),
            ..Filling::default()
        }];
        let is_chosen = |&index: &usize| chosen >> index & 1 == 1;
        let mut previous = None;
        for rank in (0..ranks.len()).filter(is_chosen).map(|at| ranks.0[at]) {
            let gap = rank.abs_diff(previous.replace(rank).unwrap_or(rank));
            let mut longer = Vec::with_capacity(3 * fillings.len());
            for filling in fillings {
                meter.tick(2)?;
                self.extend(filling, rank, gap, ridden, &mut longer);
            }
            fillings = longer;
        }
        meter.tick(1 << files.len().saturating_sub(3))?;
        let by_files = |filling: &Filling| (filling.files.into(), filling.diagonals);
        Ok(Groups::grouped(
            1 << files.len(),
            fillings.iter().map(by_files),
        ))
    }

    /// Adds a queen on `rank`, which is `gap` ranks on from the last, in every way.
    fn extend(
        &self,
        filling: Filling,
        rank: u8,
        gap: u8,
        ridden: [u32; 2],
        longer: &mut Vec<Filling>,
    ) {
        let (rising, falling) = (filling.rising << gap, filling.falling >> gap);
        let mut safe = filling.empty & self.free_files[usize::from(rank)] & !(rising | falling);
        while safe != 0 {
            let file = safe.trailing_zeros() as u8;
            let queen = 1 << file;
            safe ^= queen;
            let [one, other] = diagonals_of(Square::new(file, rank));
            longer.push(Filling {
                empty: filling.empty ^ queen,
                rising: rising | queen & ridden[0],
                falling: falling | queen & ridden[1],
                files: filling.files | self.file_bits[usize::from(file)],
                diagonals: filling.diagonals | self.diagonal_bits[one] | self.diagonal_bits[other],
            });
        }
    }
}

/// Queens at peace on some ranks of a quadrant. The first three fields are sets of the board's files, as
/// seen from the last rank filled.
#[derive(Clone, Copy, Default)]
struct Filling {
    empty: u32,
    rising: u32,
    falling: u32,
    files: Lines,
    diagonals: Diagonals,
}
