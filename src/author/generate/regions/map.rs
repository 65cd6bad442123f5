//! The regions of a board while they are drawn and redrawn. They are always connected.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::style::Style;
use crate::chess::{Geometry, Grid, Size, Square, Step};
use crate::puzzle::{Mark, Region};

const DIRECTIONS: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, derive_more::Deref)]
pub(super) struct Map {
    regions: Grid<Region>,
}

impl Map {
    /// Grows the regions from one square on each rank and file.
    pub(super) fn grown(size: Size, style: Style, rng: &mut Rng) -> Self {
        let board = Geometry::flat(size);
        let mut ranks: Vec<_> = (0..size.height() as u8).collect();
        rng.shuffle(&mut ranks);
        let mut owners = Grid::filled(size, None);
        let mut sizes = vec![1; ranks.len()];
        // For each region, the strokes that it has yet to try.
        let mut strokes = Vec::new();
        for (file, rank) in (0..).zip(ranks) {
            let seed = Square::new(file, rank);
            owners[seed] = Some(Region(file.into()));
            strokes.push(DIRECTIONS.map(|step| (seed, step)).to_vec());
        }
        // Half the regions are of the slowest sort, and a few are far faster.
        let speeds: Vec<_> = sizes
            .iter()
            .map(|_| style.spread / rng.usize(1..=style.spread))
            .collect();
        loop {
            let growing = (0..sizes.len()).filter(|&region| !strokes[region].is_empty());
            // Every region reaches the smallest size before any goes further.
            let age = |&region: &usize| {
                (sizes[region] + 1usize).saturating_sub(style.smallest) * style.spread
                    / speeds[region]
            };
            let Some(region) = growing.min_by_key(age) else {
                break;
            };
            let own = &mut strokes[region];
            let (mut tip, step) = own.swap_remove(rng.usize(..own.len()));
            for _ in 0..rng.usize(1..=style.longest_stroke) {
                let Some(next) = board.step(tip, step).filter(|&next| owners[next].is_none())
                else {
                    break;
                };
                tip = next;
                owners[tip] = Some(Region(region as u16));
                sizes[region] += 1;
                own.extend(DIRECTIONS.map(|step| (tip, step)));
            }
        }
        let regions = Grid::from_fn(size, |square| owners[square].unwrap_or(Region(0)));
        Self { regions }
    }

    /// How many of `squares` each region has.
    pub(super) fn tally(&self, squares: impl Iterator<Item = Square>) -> Vec<usize> {
        let mut tally = vec![0; self.size().width()];
        squares.for_each(|square| tally[self[square].index()] += 1);
        tally
    }

    /// Grows whenever a square goes to a region that is at least as large as its own.
    pub(super) fn unevenness(&self) -> usize {
        let sizes = self.tally(self.size().squares());
        sizes.iter().map(|squares| squares * squares).sum()
    }

    /// How often the borders turn or meet. The fewer times, the more a board looks drawn on purpose.
    pub(super) fn corners(&self) -> usize {
        let inner = (self.size().squares()).filter(|at| at.file > 0 && at.rank > 0);
        let is_corner = |&Square { file, rank }: &Square| {
            let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(left, down)| self[Square::new(file - left, rank - down)]);
            !((a == b && c == d) || (a == c && b == d))
        };
        inner.filter(is_corner).count()
    }

    /// The maps in which `square` has gone to a neighbour, with whatever that cuts off from its region.
    /// There are none unless the region keeps all its `men` and the `smallest` number of squares.
    pub(super) fn moves(&self, square: Square, men: &[Square], smallest: usize) -> Vec<Self> {
        let (size, from) = (self.size(), self[square]);
        let mut others = BTreeSet::from_iter(size.neighbours(square).map(|at| self[at]));
        others.remove(&from);
        let stays = |at| at != square && self[at] == from;
        let mut own = men.iter().filter(|&&man| self[man] == from);
        let first = own.next().filter(|&&it| stays(it) && !others.is_empty());
        let kept = first.map_or(Vec::new(), |&first| size.flood(first, stays));
        if kept.len() < smallest || !own.all(|man| kept.contains(man)) {
            return Vec::new();
        }
        let moved = |to| {
            let mut regions = self.regions.clone();
            (self.regions.find_all(|&it| it == from)).for_each(|(at, _)| regions[at] = to);
            kept.iter().for_each(|&at| regions[at] = from);
            Self { regions }
        };
        others.into_iter().map(moved).collect()
    }

    pub(super) fn marks(&self) -> Grid<Mark> {
        Grid::from_fn(self.size(), |square| Mark::Region(self[square]))
    }
}
