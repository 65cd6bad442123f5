//! Which sites are at peace with which, for each pair of squads.
//!
//! A *plane* belongs to one pair. It is stored word by word, so that the same word of every site's mask
//! lies together and a vector can hold it for eight sites at once:
//!
//! ```text
//! word 0 of site 0, of site 1, ... | word 1 of site 0, of site 1, ... | ...
//! ```

use super::Sites;
use super::kernel::{Kernel, Pairs, Triples};
use crate::solve::common::bits;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::{Meter, Stop};

#[derive(Default)]
pub(super) struct Table {
    pub(super) words: usize,
    pub(super) row_starts: Vec<u16>,
    squads: usize,
    pub(super) planes: Vec<u64>,
    /// The sites of the larger table that this one was cut from.
    kept: Vec<u16>,
}

impl Table {
    pub(super) fn bytes(squads: usize, words: usize) -> usize {
        squads * (squads + 1) / 2 * 64 * words * words * 8
    }

    pub(super) fn new(board: &Board, sites: &Sites, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (squads, words) = (board.squads.len(), sites.words);
        let mut table = Self {
            words,
            row_starts: sites.row_starts.clone(),
            squads,
            planes: vec![u64::MAX; Self::bytes(squads, words) / 8],
            kept: Vec::new(),
        };
        for index in 0..squads {
            let plane = table.plane_mut(index, index);
            for site in 0..sites.squares.len() {
                meter.tick(4 + words * squads)?;
                board.for_each_rival([index; 2], sites.squares[site], |square| {
                    if let Some(rival) = sites.numbers[square].map(usize::from) {
                        plane[rival / 64 * 64 * words + site] &= !(1 << (rival % 64));
                    }
                });
            }
        }
        // Unlike men are at peace where each would be with one of his own kind.
        for (squad, other) in table.squad_pairs(0).filter(|(squad, other)| squad != other) {
            let pairs = [(squad, other), (squad, squad), (other, other)];
            let [both, one, other] = pairs.map(|(squad, other)| table.start(squad, other));
            for word in 0..64 * words * words {
                table.planes[both + word] = table.planes[one + word] & table.planes[other + word];
            }
        }
        Ok(table)
    }

    fn squad_pairs(&self, first: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let squads = self.squads;
        (first..squads).flat_map(move |squad| (squad..squads).map(move |other| (squad, other)))
    }

    #[inline]
    fn start(&self, squad: usize, other: usize) -> usize {
        (other * (other + 1) / 2 + squad) * 64 * self.words * self.words
    }

    /// For a man of `squad`, the masks of `other`, which is the same squad or a later one.
    #[inline]
    pub(super) fn plane(&self, squad: usize, other: usize) -> &[u64] {
        &self.planes[self.start(squad, other)..][..64 * self.words * self.words]
    }

    fn plane_mut(&mut self, squad: usize, other: usize) -> &mut [u64] {
        let start = self.start(squad, other);
        &mut self.planes[start..][..64 * self.words * self.words]
    }

    /// One word of the sites left to `other` by a man of `squad` on `site`.
    #[inline]
    pub(super) fn peaceful(&self, squad: usize, other: usize, word: usize, site: usize) -> u64 {
        self.planes[self.start(squad, other) + word * 64 * self.words + site]
    }

    /// The last two men, by their squads. `legal` has a mask for every squad.
    #[inline]
    pub(super) fn pairs<'a>(&'a self, [one, other]: [usize; 2], legal: &'a [u64]) -> Pairs<'a> {
        Pairs {
            ones: self.mask(legal, one),
            others: self.mask(legal, other),
            plane: self.plane(one, other),
            start: 0,
            are_alike: one == other,
        }
    }

    /// Likewise the last three, of whom the first stands below `limit`.
    #[inline(always)]
    pub(super) fn triples<'a>(
        &'a self,
        [first, second, third]: [usize; 3],
        legal: &'a [u64],
        limit: usize,
    ) -> Triples<'a> {
        Triples {
            firsts: self.mask(legal, first),
            seconds: self.mask(legal, second),
            thirds: self.mask(legal, third),
            first_to_second: self.plane(first, second),
            first_to_third: self.plane(first, third),
            second_to_third: self.plane(second, third),
            first_is_like_second: first == second,
            second_is_like_third: second == third,
            limit,
        }
    }

    #[inline]
    fn mask<'a>(&self, legal: &'a [u64], squad: usize) -> &'a [u64] {
        &legal[squad * self.words..][..self.words]
    }

    /// Becomes `source` cut down to the sites of `keep`, for the squads from `first` on.
    pub(super) fn cut(&mut self, source: &Self, keep: &[u64], first: usize, kernel: Kernel) {
        let mut kept = std::mem::take(&mut self.kept);
        kept.clear();
        for (index, &word) in keep.iter().enumerate() {
            let mut rest = bits::of_word(word).map(|bit| (index * 64 + bit) as u16);
            kept.extend((0..word.count_ones()).map(|_| rest.next().unwrap_or(0)));
        }
        let (mut row, mut start) = (0, 0);
        self.row_starts.clear();
        self.row_starts
            .extend(kept.iter().enumerate().map(|(place, &site)| {
                let before = std::mem::replace(&mut row, source.row_starts[usize::from(site)]);
                start = if row == before { start } else { place as u16 };
                start
            }));
        (self.squads, self.words) = (source.squads, kept.len().div_ceil(64).max(1));
        let len = Self::bytes(self.squads, self.words) / 8;
        self.planes.resize(len.max(self.planes.len()), 0);
        for (squad, other) in self.squad_pairs(first) {
            let plane = self.plane_mut(squad, other);
            kernel.gather(source.plane(squad, other), keep, &kept, plane);
        }
        self.kept = kept;
    }
}
