//! Region queens and Star Battle: so many men in each rank, file and region, no two touching.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use super::{Army, Clash, Fault, Mark, Placed, Setup};
use crate::chess::{Geometry, Grid, Size, Square};

/// The number of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Region(pub(crate) u16);

impl Region {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of squares that holds the same number of men in every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Unit {
    Rank(u8),
    File(u8),
    Region(Region),
}

/// An n x n board in n regions, numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Regions {
    regions: Grid<Region>,
    pub(super) names: Vec<String>,
    pub(super) stars: NonZeroU8,
    geometry: Geometry,
    army: Army,
}

impl Regions {
    pub(super) fn new(geometry: Geometry, army: Army, setup: &Setup) -> Self {
        let size = setup.marks.size();
        let mut regions = Grid::filled(size, Region(0));
        let mut seen: Vec<Region> = Vec::new();
        for square in size.rows().flatten() {
            if let Mark::Region(given) = setup.marks[square] {
                let number = seen
                    .iter()
                    .position(|&region| region == given)
                    .unwrap_or_else(|| {
                        seen.push(given);
                        seen.len() - 1
                    });
                regions[square] = Region(number as u16);
            }
        }
        let name = |region: &Region| {
            let given = setup.region_names.get(region.index()).cloned();
            given.unwrap_or_else(|| (region.index() + 1).to_string())
        };
        let names = seen.iter().map(name).collect();
        let stars = setup.stars;
        Self {
            regions,
            names,
            stars,
            geometry,
            army,
        }
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub(crate) fn army(&self) -> &Army {
        &self.army
    }

    pub(crate) fn size(&self) -> Size {
        self.geometry.size()
    }

    /// The number of men in each rank, file and region.
    pub(crate) fn stars(&self) -> usize {
        self.stars.get().into()
    }

    pub(crate) fn units(&self, square: Square) -> [Unit; 3] {
        [
            Unit::Rank(square.rank),
            Unit::File(square.file),
            Unit::Region(self.regions[square]),
        ]
    }

    pub(crate) fn side(&self) -> usize {
        self.size().width()
    }

    pub(crate) fn region(&self, square: Square) -> Region {
        self.regions[square]
    }

    pub(crate) fn name(&self, region: Region) -> &str {
        &self.names[region.index()]
    }

    pub(crate) fn marks(&self) -> Grid<Mark> {
        Grid::from_fn(self.size(), |square| Mark::Region(self.regions[square]))
    }

    /// Why men cannot stand on both squares, if they cannot.
    pub(crate) fn clash(&self, one: Square, other: Square) -> Option<Clash> {
        if self.stars() > 1 {
            one.touches(other).then_some(Clash::Touching)
        } else if one.rank == other.rank {
            Some(Clash::SameRank)
        } else if one.file == other.file {
            Some(Clash::SameFile)
        } else if self.regions[one] == self.regions[other] {
            Some(Clash::SameRegion)
        } else {
            one.touches(other).then_some(Clash::Touching)
        }
    }

    pub(super) fn clashes(&self, men: &[Placed]) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (index, one) in men.iter().enumerate() {
            for other in &men[index + 1..] {
                let clash = self.clash(one.square, other.square);
                faults.extend(clash.map(|clash| Fault::Clash(clash, [one.square, other.square])));
            }
        }
        if self.stars() > 1 {
            faults.extend(self.crowded(men));
        }
        faults
    }

    /// The squares that touch one of `men`, or lie in a unit that they fill.
    pub(crate) fn closed(&self, men: &[Placed]) -> Grid<bool> {
        let tally = self.tally(men);
        let is_full = |unit| tally.get(&unit).is_some_and(|&found| found >= self.stars());
        Grid::from_fn(self.size(), |square| {
            men.iter().any(|man| man.square.touches(square))
                || self.units(square).iter().any(|&unit| is_full(unit))
        })
    }

    /// The units with too many men. With the right number in all, no other can then have too few.
    pub(crate) fn crowded(&self, men: &[Placed]) -> Vec<Fault> {
        let crowds = (self.tally(men).into_iter()).filter(|&(_, found)| found > self.stars());
        crowds
            .map(|(unit, found)| Fault::Crowded { unit, found })
            .collect()
    }

    fn tally(&self, men: &[Placed]) -> BTreeMap<Unit, usize> {
        let mut tally = BTreeMap::new();
        for unit in men.iter().flat_map(|man| self.units(man.square)) {
            *tally.entry(unit).or_default() += 1;
        }
        tally
    }
}
