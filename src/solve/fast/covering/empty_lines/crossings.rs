//! The squares where empty ranks cross empty files, and how many diagonals it takes to light them.
//!
//! The diagonals are the vertices of a bipartite graph, and the crossings are its edges. The crossings of a matching
//! share no diagonal, so each needs one of its own. The matching grows as files are added, which is why the shared
//! one, that starts afresh, will not do.

use super::{LONGEST_SIDE, Lines};
use crate::chess::Square;
use crate::solve::common::bits;

/// Of one direction.
pub(super) const DIAGONALS: usize = 2 * LONGEST_SIDE;

/// The numbers of the falling and the rising diagonal through `square`.
pub(super) fn diagonals(square: Square) -> [usize; 2] {
    let (file, rank) = (usize::from(square.file), usize::from(square.rank));
    [file + rank, LONGEST_SIDE + file - rank]
}

#[derive(Clone, Copy)]
pub(super) struct Crossings {
    pub(super) files: Lines,
    pub(super) ranks: Lines,
    /// The files, and the ranks from the top, on every other bit: a step along one diagonal passes two others.
    spread: [u64; 2],
    /// The falling diagonals that have a partner, the rising ones that have, and the partners of those.
    falling: u64,
    rising: u64,
    partners: [u8; DIAGONALS],
    /// The falling diagonals that have a crossing.
    crossed: u64,
    pairs: usize,
}

impl Crossings {
    pub(super) fn new(ranks: Lines) -> Self {
        let spread = bits::of_word(ranks).map(|rank| 1 << (2 * (LONGEST_SIDE - rank)));
        Self {
            files: 0,
            ranks,
            spread: [0, spread.sum()],
            falling: 0,
            rising: 0,
            partners: [0; DIAGONALS],
            crossed: 0,
            pairs: 0,
        }
    }

    /// Says whether the matching still has at `most` so many crossings.
    #[inline]
    pub(super) fn add_file(&mut self, file: usize, most: usize) -> bool {
        self.files |= 1 << file;
        self.spread[0] |= 1 << (2 * file);
        self.crossed |= self.ranks << file;
        let mut unseen = u64::MAX;
        bits::of_word(self.crossed & !self.falling).all(|falling| {
            if self.augment(falling, &mut unseen) {
                (self.falling, self.pairs, unseen) =
                    (self.falling | 1 << falling, self.pairs + 1, u64::MAX);
            }
            self.pairs <= most
        })
    }

    /// The rising diagonals that meet a falling one on a crossing.
    fn neighbours(&self, falling: usize) -> u64 {
        let [files, ranks] = self.spread.map(u128::from);
        (files << LONGEST_SIDE >> falling & ranks << falling >> LONGEST_SIDE) as u64
    }

    fn augment(&mut self, falling: usize, unseen: &mut u64) -> bool {
        let options = self.neighbours(falling) & *unseen;
        *unseen &= !options;
        let free = bits::of_word(options & !self.rising).next();
        let freed = free.or_else(|| {
            bits::of_word(options)
                .find(|&rising| self.augment(self.partners[rising].into(), unseen))
        });
        freed
            .inspect(|&rising| {
                (self.partners[rising], self.rising) = (falling as u8, self.rising | 1 << rising)
            })
            .is_some()
    }

    pub(super) fn is_matched(&self, crossing: Square) -> bool {
        let [falling, rising] = diagonals(crossing);
        self.rising >> rising & 1 == 1 && usize::from(self.partners[rising]) == falling
    }
}
