//! The symmetries of a puzzle, and the shape that it shares with its turned copies.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::num::NonZeroU8;
use std::sync::LazyLock;

use hashbrown::DefaultHashBuilder;

use super::{
    Army, BlackMen, Independence, Kind, Mark, NonAttacking, Open, Puzzle, Region, Regions,
};
use crate::chess::{Colour, Geometry, Grid, MAX_SIDE, Movement, Piece, Size, Surface, Symmetry};

/// Equal for two puzzles just when they differ only by a symmetry, the order of their pieces, the
/// letters of their men, or the names of their regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    kind: Kind,
    size: Size,
    /// Only one if all are alike, since a large board is most often bare.
    marks: Vec<Mark>,
    surface: Surface,
    pieces: Vec<Piece>,
    open: Option<Open>,
    /// The moves of each man in use that a legend defines.
    custom: Vec<Movement>,
    black_men: BlackMen,
    independence: Independence,
    stars: NonZeroU8,
}

/// Stands for a [`Shape`] within one run, in far less memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShapeHash {
    pub(crate) hash: [u64; 2],
    /// Puzzles of one shape have the same just when they are drawn the same way round.
    pub(crate) turn: Symmetry,
}

impl Puzzle {
    pub(crate) fn shape_hash(&self) -> ShapeHash {
        static HASHERS: LazyLock<[DefaultHashBuilder; 2]> = LazyLock::new(Default::default);
        let (shape, turn) = self.shape_and_turn();
        let hash = HASHERS.each_ref().map(|hasher| hasher.hash_one(&shape));
        ShapeHash { hash, turn }
    }

    /// The rotations and reflections that map the puzzle onto itself, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), self.geometry(), self.army())
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape_and_turn().0
    }

    /// Also the first symmetry that turns the board into that of the shape.
    fn shape_and_turn(&self) -> (Shape, Symmetry) {
        let mut setup = self.setup();
        setup.pieces.sort_unstable();
        let has_black = (self.drawn().iter()).any(|(_, man)| man.colour == Colour::Black);
        let (army, marks) = (self.army(), &setup.marks);
        let uniform = uniform_mark(marks);
        let compare = |&one: &Symmetry, &other: &Symmetry| {
            let by_size = one.resize(marks.size()).cmp(&other.resize(marks.size()));
            by_size.then_with(|| match uniform {
                Some(_) => Ordering::Equal,
                None => image(marks, one).cmp(image(marks, other)),
            })
        };
        let turn = keeping_moves(setup.surface, army).min_by(compare);
        let turn = turn.unwrap_or(Symmetry::Identity);
        let custom = (army.in_use().iter()).filter(|piece| Piece::CUSTOM.contains(piece));
        let shape = Shape {
            kind: setup.kind,
            size: turn.resize(marks.size()),
            marks: uniform.map_or_else(|| image(marks, turn).collect(), |mark| vec![mark]),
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
        (shape, turn)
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
    let is_uniform = uniform_mark(marks).is_some();
    let keeps = |&symmetry: &Symmetry| {
        let keeps_marks = || image(marks, symmetry).eq(image(marks, Symmetry::Identity));
        symmetry == Symmetry::Identity
            || (geometry.is_kept_by(symmetry)
                && (is_uniform || keeps_marks())
                && army.is_kept_by(symmetry))
    };
    Symmetry::ALL.into_iter().filter(keeps).collect()
}

/// The mark that every square has, if there is one.
fn uniform_mark(marks: &Grid<Mark>) -> Option<Mark> {
    let (first, others) = marks.values().split_first()?;
    others.iter().all(|mark| mark == first).then_some(*first)
}

/// The squares of the turned board, with regions numbered as they are met so that their names do not matter.
fn image(marks: &Grid<Mark>, symmetry: Symmetry) -> impl Iterator<Item = Mark> {
    let size = symmetry.resize(marks.size());
    let mut numbers = [None; MAX_SIDE];
    let mut met = 0;
    size.squares().map(
        move |square| match marks[symmetry.inverse().apply(square, size)] {
            Mark::Region(region) => {
                Mark::Region(*numbers[region.index()].get_or_insert_with(|| {
                    met += 1;
                    Region(met - 1)
                }))
            }
            mark => mark,
        },
    )
}
