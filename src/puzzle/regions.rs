//! Region queens: one man in each rank, file and region, no two touching.

use super::{Clash, Fault, Mark, Placed, Setup};
use crate::chess::{Grid, Size, Square};

/// The number of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Region(pub(crate) u16);

impl Region {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// An n x n board in n regions, numbered from 0 in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Regions {
    regions: Grid<Region>,
    names: Vec<String>,
}

impl Regions {
    pub(super) fn new(setup: Setup) -> Self {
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
        Self { regions, names }
    }

    pub(crate) fn size(&self) -> Size {
        self.regions.size()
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
        if one.rank == other.rank {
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
        faults
    }
}
