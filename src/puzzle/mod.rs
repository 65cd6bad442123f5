//! The typed form of a puzzle, its validation, and its rules.
//!
//! The rules here are written for reading, not for speed. The textbook searches, stated solutions and
//! explanations use them, and every fast engine is tested against them.

#[cfg(test)]
pub(crate) mod arbitrary;
mod army;
mod dominating;
mod fault;
mod light;
mod nonattacking;
mod orthodox;
#[cfg(test)]
pub(crate) mod picture;
mod regions;
mod setup;
mod solution;
mod symmetry;
#[cfg(test)]
mod tests;

use std::fmt;

pub use army::Quantity;
pub(crate) use army::{Army, Open};
pub(crate) use dominating::{Dominating, Independence};
pub(crate) use fault::{Clash, Fault};
pub(crate) use light::{BlackMen, Light, Lighting};
pub(crate) use nonattacking::NonAttacking;
pub(crate) use orthodox::Orthodox;
pub(crate) use regions::{Region, Regions, Unit};
use setup::Marked;
pub(crate) use setup::{Flaw, MAX_MEN, Mark, Setup};
pub(crate) use solution::Arranger;
pub use solution::{Placed, Solution};
pub(crate) use symmetry::{Shape, ShapeHash};

use crate::chess::{Geometry, Grid, Man, Piece, Roster, Size, Square};

/// A family of puzzles, shown as the `kind` key spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No man may attack another.
    NonAttacking,
    /// Chess Light: every target must be lit.
    Light,
    /// One man, or a number of stars, in each rank, file and region, no two touching.
    Regions,
    /// Every target must be occupied or attacked.
    Dominating,
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [
        Self::NonAttacking,
        Self::Light,
        Self::Regions,
        Self::Dominating,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::NonAttacking => "nonattacking",
            Self::Light => "light",
            Self::Regions => "regions",
            Self::Dominating => "dominating",
        }
    }

    /// Whether its puzzles are made to be played, and so are expected to have one solution.
    pub(crate) const fn expects_one_solution(self) -> bool {
        match self {
            Self::Light | Self::Regions => true,
            Self::NonAttacking | Self::Dominating => false,
        }
    }

    /// Whether a puzzle says which men it places.
    pub(crate) const fn takes_pieces(self) -> bool {
        match self {
            Self::NonAttacking | Self::Light | Self::Dominating => true,
            Self::Regions => false,
        }
    }

    /// Whether it matters that a man is white or black.
    pub(crate) const fn has_colours(self) -> bool {
        match self {
            Self::Light => true,
            Self::NonAttacking | Self::Regions | Self::Dominating => false,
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
    Dominating(Dominating),
}

/// Evaluates `$body` with `$puzzle` bound to whichever kind of puzzle `$any` is.
macro_rules! any_kind {
    ($any:expr, $puzzle:ident => $body:expr) => {
        match $any {
            Puzzle::NonAttacking($puzzle) => $body,
            Puzzle::Light($puzzle) => $body,
            Puzzle::Regions($puzzle) => $body,
            Puzzle::Dominating($puzzle) => $body,
        }
    };
}

impl Puzzle {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::NonAttacking(_) => Kind::NonAttacking,
            Self::Light(_) => Kind::Light,
            Self::Regions(_) => Kind::Regions,
            Self::Dominating(_) => Kind::Dominating,
        }
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        any_kind!(self, puzzle => puzzle.geometry())
    }

    /// That of a regions puzzle is its queens.
    pub(crate) fn army(&self) -> &Army {
        any_kind!(self, puzzle => puzzle.army())
    }

    /// The board as it is drawn before any man is placed.
    pub(crate) fn marks(&self) -> Grid<Mark> {
        any_kind!(self, puzzle => puzzle.marks())
    }

    /// About how many bytes its lists take.
    pub(crate) fn weight(&self) -> usize {
        let area = self.size().area();
        let squares = match self {
            Self::NonAttacking(puzzle) => size_of_val(puzzle.holes()) + size_of_val(puzzle.drawn()),
            Self::Light(puzzle) => size_of_val(puzzle.targets()) + size_of_val(puzzle.drawn()),
            Self::Dominating(puzzle) => 2 * area + size_of_val(puzzle.drawn()),
            Self::Regions(puzzle) => 2 * area + 60 * puzzle.side(),
        };
        let walls = area * usize::from(self.geometry().has_walls());
        squares + walls + self.pieces().len() + self.roster().weight()
    }

    pub(crate) fn size(&self) -> Size {
        self.geometry().size()
    }

    pub(crate) fn roster(&self) -> &Roster {
        self.army().roster()
    }

    /// The men whose number is given, in the order given.
    pub(crate) fn pieces(&self) -> &[Piece] {
        self.army().pieces()
    }

    pub(crate) fn open(&self) -> Option<Open> {
        self.army().open()
    }

    /// The open term, if it asks for the most or the fewest.
    pub(crate) fn extreme(&self) -> Option<Open> {
        self.open().filter(|open| open.quantity.is_extreme())
    }

    /// The same puzzle, and the same symmetries, with `placed` of the open man and no open term.
    pub(crate) fn with_placed(&self, placed: usize) -> Self {
        let mut fixed = self.clone();
        match &mut fixed {
            Self::NonAttacking(puzzle) => puzzle.army.fix(placed),
            Self::Light(puzzle) => puzzle.army.fix(placed),
            Self::Dominating(puzzle) => puzzle.army.fix(placed),
            Self::Regions(_) => {}
        }
        fixed
    }

    /// The men on the board from the start, sorted by square. Where colour means nothing they are white.
    pub(crate) fn drawn(&self) -> Vec<(Square, Man)> {
        let white = |man: &Placed| (man.square, man.piece.white());
        match self {
            Self::NonAttacking(puzzle) => puzzle.drawn().iter().map(white).collect(),
            Self::Dominating(puzzle) => puzzle.drawn().iter().map(white).collect(),
            Self::Light(puzzle) => puzzle.drawn().to_vec(),
            Self::Regions(_) => Vec::new(),
        }
    }

    /// The squares that may take a man, sorted.
    pub(crate) fn free_squares(&self) -> Vec<Square> {
        let (kind, marks) = (self.kind(), self.marks());
        let free = marks.iter().filter(|(_, mark)| mark.takes_a_man(kind));
        free.map(|(square, _)| square).collect()
    }

    /// Whether a white `man` attacks `square` when no other man is in the way.
    pub(crate) fn reaches(&self, man: Placed, square: Square) -> bool {
        let movement = self.army().movement(man.piece.white());
        self.geometry()
            .reaches(movement.rides(), man.square, square)
    }

    /// Whether no man may attack another.
    pub(crate) fn forbids_attacks(&self) -> bool {
        match self {
            Self::NonAttacking(_) => true,
            Self::Dominating(puzzle) => puzzle.independence() == Independence::Required,
            Self::Light(_) | Self::Regions(_) => false,
        }
    }

    /// Whether every solution has one queen on each file, drawn ones included.
    pub(crate) fn has_a_queen_on_each_file(&self) -> bool {
        match self {
            Self::NonAttacking(puzzle) => puzzle.has_a_queen_on_each_file(),
            Self::Light(_) | Self::Dominating(_) => false,
            Self::Regions(puzzle) => puzzle.stars() == 1,
        }
    }

    /// The description that validates to this puzzle, to be changed into another.
    pub(crate) fn setup(&self) -> Setup {
        let mut setup = Setup {
            open: self.open(),
            roster: self.roster().clone(),
            surface: self.geometry().surface(),
            ..Setup::new(self.kind(), self.marks(), self.army().pieces().to_vec())
        };
        match self {
            Self::NonAttacking(_) => {}
            Self::Light(puzzle) => setup.black_men = puzzle.black_men(),
            Self::Dominating(puzzle) => setup.independence = puzzle.independence(),
            Self::Regions(puzzle) => {
                setup.pieces.clear();
                setup.stars = puzzle.stars;
                setup.region_names.clone_from(&puzzle.names);
            }
        }
        setup
    }

    /// Why `men` are no solution: nothing if they are one.
    ///
    /// Men that cannot stand where they are put hide any other fault. The open man may come in any
    /// number here: only a search can tell whether it is the most or the fewest.
    pub(crate) fn faults(&self, men: &[Placed]) -> Vec<Fault> {
        let misplaced = fault::misplacements(self, men);
        if !misplaced.is_empty() {
            return misplaced;
        }
        self.broken_rules(men)
    }

    /// Whether `men` have no [fault](Self::faults), which is often quicker to tell than which they have.
    pub(crate) fn is_solved_by(&self, men: &[Placed]) -> bool {
        fault::misplacements(self, men).is_empty()
            && match self {
                Self::NonAttacking(puzzle) => puzzle.crowd(men).is_at_peace(),
                _ => self.broken_rules(men).is_empty(),
            }
    }

    /// What is wrong among `men`, who stand on free squares but need not be the whole army.
    pub(crate) fn broken_rules(&self, men: &[Placed]) -> Vec<Fault> {
        match self {
            Self::NonAttacking(puzzle) => puzzle.crowd(men).attacks(),
            Self::Light(puzzle) => puzzle.dark_targets(men).map(Fault::Dark).collect(),
            Self::Regions(puzzle) => puzzle.clashes(men),
            Self::Dominating(puzzle) => puzzle.faults(men),
        }
    }
}
