//! Placements in which no man attacks another.

use super::{Army, Fault, Mark, Marked, Placed};
use crate::chess::{Geometry, Grid, Piece, Size, Square};

/// Place the pieces so that no man attacks another. There are no pawns and no colours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NonAttacking {
    geometry: Geometry,
    pub(super) army: Army,
    holes: Vec<Square>,
    drawn: Vec<Placed>,
}

impl NonAttacking {
    pub(super) fn new(geometry: Geometry, army: Army, marked: Marked) -> Self {
        Self {
            geometry,
            army,
            drawn: marked.men_without_colour(),
            holes: marked.holes,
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

    /// Sorted.
    pub(crate) fn holes(&self) -> &[Square] {
        &self.holes
    }

    /// Sorted by square. They may attack each other, and then there is no solution.
    pub(crate) fn drawn(&self) -> &[Placed] {
        &self.drawn
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        self.army.pieces()
    }

    /// Whether there are n queens in all on a flat n x n board, and no other man.
    pub(crate) fn is_n_queens(&self) -> bool {
        self.geometry.is_flat() && self.has_a_queen_on_each_file()
    }

    /// Whether there are n queens in all on n x n, with no wall to let two share a file.
    pub(crate) fn has_a_queen_on_each_file(&self) -> bool {
        let drawn = self.drawn.iter().map(|man| &man.piece);
        self.size().is_square()
            && !self.geometry.has_walls()
            && self.army.open().is_none()
            && self.drawn.len() + self.pieces().len() == self.size().width()
            && (drawn.chain(self.pieces())).all(|&piece| piece == Piece::Queen)
    }

    /// Whether the board has no holes, walls or drawn men.
    pub(crate) fn is_plain(&self) -> bool {
        self.holes.is_empty() && self.drawn.is_empty() && !self.geometry.has_walls()
    }

    pub(crate) fn marks(&self) -> Grid<Mark> {
        Mark::board(&self.geometry, &self.holes, &self.drawn)
    }

    /// The drawn men, and `placed`.
    pub(super) fn crowd<'a>(&'a self, placed: &'a [Placed]) -> Crowd<'a> {
        Crowd::new(&self.geometry, &self.army, [&self.drawn, placed])
    }

    /// The squares that `placed` and the drawn men attack.
    pub(crate) fn attacked(&self, placed: &[Placed]) -> Grid<bool> {
        attacked_by(&self.geometry, &self.army, &[&self.drawn, placed].concat())
    }
}

pub(super) fn attacked_by(geometry: &Geometry, army: &Army, men: &[Placed]) -> Grid<bool> {
    let mut occupied = Grid::filled(geometry.size(), false);
    let mut attacked = occupied.clone();
    men.iter().for_each(|man| occupied[man.square] = true);
    for man in men {
        let movement = army.movement(man.piece.white());
        let attacks = geometry.attacks(movement, man.square, |square| occupied[square]);
        attacks.for_each(|square| attacked[square] = true);
    }
    attacked
}

/// Some men on a board, who may attack each other.
pub(super) struct Crowd<'a> {
    geometry: &'a Geometry,
    army: &'a Army,
    men: [&'a [Placed]; 2],
    board: Grid<Option<Placed>>,
}

impl<'a> Crowd<'a> {
    pub(super) fn new(geometry: &'a Geometry, army: &'a Army, men: [&'a [Placed]; 2]) -> Self {
        let mut board = Grid::filled(geometry.size(), None);
        (men.into_iter().flatten()).for_each(|&man| board[man.square] = Some(man));
        Self {
            geometry,
            army,
            men,
            board,
        }
    }

    fn victims_of(&self, man: Placed) -> impl Iterator<Item = Placed> {
        let movement = self.army.movement(man.piece.white());
        let is_occupied = |square| self.board[square].is_some();
        let attacked = self.geometry.attacks(movement, man.square, is_occupied);
        attacked.filter_map(|square| self.board[square])
    }

    pub(super) fn is_at_peace(&self) -> bool {
        (self.men.into_iter().flatten()).all(|&man| self.victims_of(man).next().is_none())
    }

    /// A mutual attack is listed once.
    pub(super) fn attacks(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for &attacker in self.men.into_iter().flatten() {
            let first = faults.len();
            for victim in self.victims_of(attacker) {
                let fault = Fault::Attack { attacker, victim };
                let is_listed = faults[first..].contains(&fault)
                    || (victim.square < attacker.square
                        && self.victims_of(victim).any(|man| man == attacker));
                faults.extend((!is_listed).then_some(fault));
            }
        }
        faults
    }
}
