//! The symmetries of a puzzle, and the shape that it shares with its turned copies.

use std::num::NonZeroU8;

use super::{
    Army, BlackMen, Independence, Kind, Mark, NonAttacking, Open, Puzzle, Region, Regions,
};
use crate::chess::{Colour, Geometry, Grid, MAX_SIDE, Movement, Piece, Size, Surface, Symmetry};

/// Equal for two puzzles just when they differ only by a symmetry, the order of their pieces, the
/// letters of their men, or the names of their regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    kind: Kind,
    board: Option<Board>,
    surface: Surface,
    pieces: Vec<Piece>,
    open: Option<Open>,
    /// The moves of each man in use that a legend defines.
    custom: Vec<Movement>,
    black_men: BlackMen,
    independence: Independence,
    stars: NonZeroU8,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Board {
    /// A large board is most often bare, and then need not be turned square by square.
    Uniform(Size, Mark),
    Drawn(Grid<Mark>),
}

impl Puzzle {
    /// The rotations and reflections that map the puzzle onto itself, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), self.geometry(), self.army())
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape_and_turn().0
    }

    /// Also the first symmetry that turns the board into that of the shape. Puzzles of one shape have the
    /// same just when they are drawn the same way round.
    pub(crate) fn shape_and_turn(&self) -> (Shape, Symmetry) {
        let mut setup = self.setup();
        setup.pieces.sort_unstable();
        let has_black = (self.drawn().iter()).any(|(_, man)| man.colour == Colour::Black);
        let (army, marks) = (self.army(), &setup.marks);
        let uniform = uniform_mark(marks);
        let turned = |symmetry: Symmetry| match uniform {
            Some(mark) => Board::Uniform(symmetry.resize(marks.size()), mark),
            None => Board::Drawn(image(marks, symmetry)),
        };
        let custom = (army.in_use().iter()).filter(|piece| Piece::CUSTOM.contains(piece));
        let boards = keeping_moves(setup.surface, army).map(|turn| (turned(turn), turn));
        let (board, turn) = boards.min_by(|one, other| one.0.cmp(&other.0)).unzip();
        let shape = Shape {
            kind: setup.kind,
            board,
            surface: setup.surface,
            open: setup.open,
            custom: custom
                .map(|piece| army.movement(piece.white()).clone())
                .collect(),
            black_men: if has_black {
                setup.black_men
            } else {
                BlackMen::Light
            },
            independence: setup.independence,
            stars: setup.stars,
            pieces: setup.pieces,
        };
        (shape, turn.unwrap_or(Symmetry::Identity))
    }
}

impl NonAttacking {
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), self.geometry(), self.army())
    }
}

impl Regions {
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), self.geometry(), self.army())
    }
}

/// The symmetries after which every man moves as he did before.
fn keeping_moves(surface: Surface, army: &Army) -> impl Iterator<Item = Symmetry> {
    let keeps =
        move |&symmetry: &Symmetry| surface.is_kept_by(symmetry) && army.is_kept_by(symmetry);
    Symmetry::ALL.into_iter().filter(keeps)
}

fn preserving(marks: &Grid<Mark>, geometry: &Geometry, army: &Army) -> Vec<Symmetry> {
    let original = uniform_mark(marks)
        .is_none()
        .then(|| image(marks, Symmetry::Identity));
    let keeps = |&symmetry: &Symmetry| {
        geometry.is_kept_by(symmetry)
            && (original.as_ref()).is_none_or(|original| image(marks, symmetry) == *original)
    };
    keeping_moves(geometry.surface(), army)
        .filter(keeps)
        .collect()
}

/// The mark that every square has, if there is one.
fn uniform_mark(marks: &Grid<Mark>) -> Option<Mark> {
    let (first, others) = marks.values().split_first()?;
    others.iter().all(|mark| mark == first).then_some(*first)
}

/// The turned board, with its regions numbered as they are met so that their names do not matter.
fn image(marks: &Grid<Mark>, symmetry: Symmetry) -> Grid<Mark> {
    let size = symmetry.resize(marks.size());
    let mut numbers = [None; MAX_SIDE];
    let mut met = 0;
    Grid::from_fn(size, |square| {
        match marks[symmetry.inverse().apply(square, size)] {
            Mark::Region(region) => {
                Mark::Region(*numbers[region.index()].get_or_insert_with(|| {
                    met += 1;
                    Region(met - 1)
                }))
            }
            mark => mark,
        }
    })
}
