//! The typed form of a puzzle, its validation, and its rules.
//!
//! The rules here are written for reading, not for speed. The textbook searches, stated solutions and
//! explanations use them, and every fast engine is tested against them.

mod fault;
mod light;
mod nonattacking;
#[cfg(test)]
pub(crate) mod picture;
mod regions;
mod setup;
mod solution;
mod symmetry;

use std::borrow::Cow;
use std::fmt;

pub(crate) use fault::{Clash, Fault};
pub(crate) use light::{BlackMen, Light, Lighting};
pub(crate) use nonattacking::NonAttacking;
pub(crate) use regions::{Region, Regions};
pub(crate) use setup::{Flaw, MAX_MEN, Mark, Setup};
pub(crate) use solution::Arranger;
pub use solution::{Placed, Solution};
pub(crate) use symmetry::Shape;

use crate::chess::{Grid, Piece, Size};

/// A family of puzzles, shown as the `kind` key spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No man may attack another.
    NonAttacking,
    /// Chess Light: every target must be lit.
    Light,
    /// One man in each rank, file and region, no two touching.
    Regions,
}

impl Kind {
    pub(crate) const ALL: [Self; 3] = [Self::NonAttacking, Self::Light, Self::Regions];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::NonAttacking => "nonattacking",
            Self::Light => "light",
            Self::Regions => "regions",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A valid puzzle. Only [`Setup::validate`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Puzzle {
    NonAttacking(NonAttacking),
    Light(Light),
    Regions(Regions),
}

impl Puzzle {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::NonAttacking(_) => Kind::NonAttacking,
            Self::Light(_) => Kind::Light,
            Self::Regions(_) => Kind::Regions,
        }
    }

    pub(crate) fn size(&self) -> Size {
        match self {
            Self::NonAttacking(puzzle) => puzzle.size(),
            Self::Light(puzzle) => puzzle.size(),
            Self::Regions(puzzle) => puzzle.size(),
        }
    }

    /// The men to be placed, in the order given. Those of a regions puzzle are queens.
    pub(crate) fn pieces(&self) -> Cow<'_, [Piece]> {
        match self {
            Self::NonAttacking(puzzle) => puzzle.pieces().into(),
            Self::Light(puzzle) => puzzle.pieces().into(),
            Self::Regions(puzzle) => vec![Piece::Queen; puzzle.side()].into(),
        }
    }

    /// The board as it is drawn before any man is placed.
    pub(crate) fn marks(&self) -> Grid<Mark> {
        match self {
            Self::NonAttacking(puzzle) => puzzle.marks(),
            Self::Light(puzzle) => puzzle.marks(),
            Self::Regions(puzzle) => puzzle.marks(),
        }
    }

    /// Whether every solution has one queen on each file, drawn ones included.
    pub(crate) fn has_a_queen_on_each_file(&self) -> bool {
        match self {
            Self::NonAttacking(puzzle) => puzzle.is_n_queens(),
            Self::Light(_) => false,
            Self::Regions(_) => true,
        }
    }

    /// Why `men` are no solution: nothing if they are one.
    ///
    /// Men that cannot stand where they are put hide any other fault.
    pub(crate) fn faults(&self, men: &[Placed]) -> Vec<Fault> {
        let misplaced = fault::misplacements(self, men);
        if !misplaced.is_empty() {
            return misplaced;
        }
        match self {
            Self::NonAttacking(puzzle) => puzzle.attacks(men),
            Self::Light(puzzle) => puzzle.dark_targets(men).map(Fault::Dark).collect(),
            Self::Regions(puzzle) => puzzle.clashes(men),
        }
    }
}
