//! Chess Light: put men on the targets so that every target is lit.

use super::{Army, Mark, Marked, Placed};
use crate::chess::{Colour, Geometry, Grid, Man, Piece, Size, Square};

/// What black men do besides blocking and attacking: the `black-lights` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum BlackMen {
    Light,
    OnlyBlockAndAttack,
}

/// Place the white pieces on targets so that every target is lit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Light {
    geometry: Geometry,
    pub(super) army: Army,
    targets: Vec<Square>,
    drawn: Vec<(Square, Man)>,
    black_men: BlackMen,
}

/// What the men of one position do to the board and to each other.
#[derive(Clone, Debug)]
pub(crate) struct Lighting {
    /// The drawn men and the placed ones.
    pub(crate) men: Grid<Option<Man>>,
    /// For a man that is switched off, the square of the first enemy that attacks it.
    pub(crate) switched_off_by: Grid<Option<Square>>,
    pub(crate) lit: Grid<bool>,
    black_men: BlackMen,
}

impl Light {
    pub(super) fn new(geometry: Geometry, army: Army, marked: Marked, black_men: BlackMen) -> Self {
        Self {
            geometry,
            army,
            targets: marked.targets,
            drawn: marked.men,
            black_men,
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

    /// Sorted. No drawn man stands on one.
    pub(crate) fn targets(&self) -> &[Square] {
        &self.targets
    }

    /// Sorted by square.
    pub(crate) fn drawn(&self) -> &[(Square, Man)] {
        &self.drawn
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        self.army.pieces()
    }

    pub(crate) fn black_men(&self) -> BlackMen {
        self.black_men
    }

    pub(crate) fn marks(&self) -> Grid<Mark> {
        let mut marks = Mark::board(&self.geometry, &[], &[]);
        for &target in &self.targets {
            marks[target] = Mark::Target;
        }
        for &(square, man) in &self.drawn {
            marks[square] = Mark::Man(man);
        }
        marks
    }

    /// The position with `placed` added, which must be on the board.
    pub(crate) fn lighting(&self, placed: &[Placed]) -> Lighting {
        let white = placed.iter().map(|man| (man.square, man.piece.white()));
        let all: Vec<_> = self.drawn.iter().copied().chain(white).collect();
        let mut men = Grid::filled(self.size(), None);
        for &(square, man) in &all {
            men[square] = Some(man);
        }
        let attacks = |from, man: Man| {
            let movement = self.army.movement(man);
            self.geometry
                .attacks(movement, from, |square| men[square].is_some())
        };

        let mut switched_off_by = Grid::filled(self.size(), None);
        for &(from, man) in &all {
            for square in attacks(from, man) {
                if men[square].is_some_and(|victim| victim.colour != man.colour) {
                    switched_off_by[square].get_or_insert(from);
                }
            }
        }

        let mut lit = Grid::filled(self.size(), false);
        for &(from, man) in &all {
            if self.black_men.lets_shine(man) && switched_off_by[from].is_none() {
                attacks(from, man).for_each(|square| lit[square] = true);
            }
        }
        Lighting {
            men,
            switched_off_by,
            lit,
            black_men: self.black_men,
        }
    }

    pub(crate) fn dark_targets(&self, placed: &[Placed]) -> impl Iterator<Item = Square> {
        let lit = self.lighting(placed).lit;
        self.targets
            .iter()
            .copied()
            .filter(move |&target| !lit[target])
    }
}

impl BlackMen {
    /// Whether `man` gives light when no enemy attacks it.
    pub(crate) fn lets_shine(self, man: Man) -> bool {
        man.colour == Colour::White || self == Self::Light
    }
}

impl Lighting {
    /// The men that give light.
    pub(crate) fn shining(&self) -> impl Iterator<Item = (Square, Man)> {
        let men = self
            .men
            .iter()
            .filter_map(|(square, &man)| Some((square, man?)));
        men.filter(|&(square, man)| {
            self.black_men.lets_shine(man) && self.switched_off_by[square].is_none()
        })
    }

    /// The squares that a lighting diagram stars, sorted.
    pub(crate) fn stars(&self) -> impl Iterator<Item = Square> {
        let squares = self.lit.size().squares();
        squares.filter(|&square| self.lit[square] && self.men[square].is_none())
    }
}
