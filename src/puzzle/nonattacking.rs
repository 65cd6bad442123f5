//! Placements in which no man attacks another.

use super::{Fault, Mark, Placed, Setup};
use crate::chess::{Grid, Piece, Size, Square};

/// Place the pieces so that no man attacks another. There are no pawns and no colours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NonAttacking {
    size: Size,
    holes: Vec<Square>,
    drawn: Vec<Placed>,
    pieces: Vec<Piece>,
}

impl NonAttacking {
    pub(super) fn new(setup: Setup) -> Self {
        let drawn = setup
            .drawn()
            .map(|(square, man)| Placed::new(man.piece, square));
        Self {
            size: setup.marks.size(),
            holes: setup.squares_marked(Mark::Hole),
            drawn: drawn.collect(),
            pieces: setup.pieces,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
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
        &self.pieces
    }

    /// Whether there are n queens in all on n x n, and no other man.
    pub(crate) fn is_n_queens(&self) -> bool {
        let drawn = self.drawn.iter().map(|man| &man.piece);
        self.size.is_square()
            && self.drawn.len() + self.pieces.len() == self.size.width()
            && drawn
                .chain(&self.pieces)
                .all(|&piece| piece == Piece::Queen)
    }

    /// Whether the board has neither holes nor drawn men.
    pub(crate) fn is_plain(&self) -> bool {
        self.holes.is_empty() && self.drawn.is_empty()
    }

    pub(crate) fn marks(&self) -> Grid<Mark> {
        let mut marks = Grid::filled(self.size, Mark::Empty);
        for &hole in &self.holes {
            marks[hole] = Mark::Hole;
        }
        for man in &self.drawn {
            marks[man.square] = Mark::Man(man.piece.white());
        }
        marks
    }

    /// Every attack among `placed` and the drawn men. A mutual attack is listed once.
    pub(crate) fn attacks(&self, placed: &[Placed]) -> Vec<Fault> {
        let men = || self.drawn.iter().chain(placed);
        let mut board = Grid::filled(self.size, None);
        for &man in men() {
            board[man.square] = Some(man);
        }
        let mut faults = Vec::new();
        for &attacker in men() {
            let occupied = |square| board[square].is_some();
            let attacked = attacker
                .piece
                .white()
                .attacks(attacker.square, self.size, occupied);
            let victims = attacked.filter_map(|square| board[square]);
            faults.extend(
                victims
                    .filter(|victim| attacker.square < victim.square || !victim.reaches(attacker))
                    .map(|victim| Fault::Attack { attacker, victim }),
            );
        }
        faults
    }

    /// Whether neither attacks the other. Blocking never matters: the blocker would be attacked.
    pub(crate) fn at_peace(one: Placed, other: Placed) -> bool {
        !one.reaches(other) && !other.reaches(one)
    }
}
