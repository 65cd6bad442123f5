//! Placements that occupy or attack every target.

use super::nonattacking::{Crowd, attacked_by};
use super::{Army, Fault, Mark, Marked, Placed, Setup};
use crate::chess::{Geometry, Grid, Size, Square};

/// Whether the men of a dominating puzzle may attack each other: the `independent` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Independence {
    #[default]
    NotRequired,
    Required,
}

/// Place the pieces so that every target is occupied or attacked. There are no pawns and no colours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dominating {
    geometry: Geometry,
    pub(super) army: Army,
    targets: Vec<Square>,
    holes: Vec<Square>,
    drawn: Vec<Placed>,
    independence: Independence,
}

impl Dominating {
    pub(super) fn new(geometry: Geometry, army: Army, mut marked: Marked, setup: &Setup) -> Self {
        if marked.targets.is_empty() {
            let empty = setup.marks.find_all(|&mark| mark == Mark::Empty);
            marked.targets.extend(empty.map(|(square, _)| square));
        }
        Self {
            geometry,
            army,
            drawn: marked.men_without_colour(),
            targets: marked.targets,
            holes: marked.holes,
            independence: setup.independence,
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

    /// Sorted. No drawn man stands on one. If none was drawn, they are all the free squares.
    pub(crate) fn targets(&self) -> &[Square] {
        &self.targets
    }

    /// Sorted by square.
    pub(crate) fn drawn(&self) -> &[Placed] {
        &self.drawn
    }

    pub(crate) fn independence(&self) -> Independence {
        self.independence
    }

    /// Whether every square that may take a man is a target, so that none need be drawn.
    pub(crate) fn targets_every_square(&self) -> bool {
        let others = self.holes.len() + self.drawn.len() + self.geometry.walls().count();
        self.targets.len() + others == self.size().area()
    }

    /// Targets are marked only if some free square is none.
    pub(crate) fn marks(&self) -> Grid<Mark> {
        let mut marks = Mark::board(&self.geometry, &self.holes, &self.drawn);
        if !self.targets_every_square() {
            (self.targets.iter()).for_each(|&target| marks[target] = Mark::Target);
        }
        marks
    }

    /// The squares that `placed` and the drawn men occupy or attack.
    pub(crate) fn guarded(&self, placed: &[Placed]) -> Grid<bool> {
        let men = [&self.drawn, placed].concat();
        let mut guarded = attacked_by(&self.geometry, &self.army, &men);
        men.iter().for_each(|man| guarded[man.square] = true);
        guarded
    }

    pub(super) fn faults(&self, placed: &[Placed]) -> Vec<Fault> {
        let mut faults = match self.independence {
            Independence::NotRequired => Vec::new(),
            Independence::Required => {
                Crowd::new(&self.geometry, &self.army, [&self.drawn, placed]).attacks()
            }
        };
        let guarded = self.guarded(placed);
        let unguarded = self.targets.iter().filter(|&&target| !guarded[target]);
        faults.extend(unguarded.map(|&target| Fault::Unguarded(target)));
        faults
    }
}
