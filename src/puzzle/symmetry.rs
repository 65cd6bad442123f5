//! The symmetries of a puzzle, and the shape that it shares with its turned copies.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::DefaultHashBuilder;

use super::rules::Rule;
use super::{Blocking, Kind, Mark, Open, Puzzle, Region};
use crate::chess::{Grid, MAX_SIDE, Man, Movement, Piece, Size, Surface, Symmetry};

/// Equal for two puzzles just when they differ only by a symmetry, the order of their pieces, the
/// letters of their men, or the names of their regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    kind: Kind,
    size: Size,
    /// Only one if all are alike, since a large board is most often bare.
    marks: Vec<Mark>,
    surface: Surface,
    men: Vec<Man>,
    blocking: Blocking,
    open: Option<Open>,
    /// The moves of each man in use that a legend defines.
    custom: Vec<Movement>,
    rules: Vec<Rule>,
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
        let (marks, is_uniform) = (self.marks(), self.uniform_mark().is_some());
        let rules = self.turned_rules(Symmetry::Identity);
        let keeps = |&symmetry: &Symmetry| {
            let keeps_marks = || image(marks, symmetry).eq(image(marks, Symmetry::Identity));
            symmetry == Symmetry::Identity
                || (self.geometry().is_kept_by(symmetry)
                    && (is_uniform || keeps_marks())
                    && self.army.is_kept_by(symmetry)
                    && self.turned_rules(symmetry) == rules)
        };
        Symmetry::ALL.into_iter().filter(keeps).collect()
    }

    /// Sorted.
    fn turned_rules(&self, symmetry: Symmetry) -> Vec<Rule> {
        let turn = |rule: &Rule| rule.turned(symmetry, self.size());
        let mut rules: Vec<_> = self.essence.iter().map(turn).collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape_and_turn().0
    }

    /// Also the first symmetry that turns the board into that of the shape.
    fn shape_and_turn(&self) -> (Shape, Symmetry) {
        let (army, marks, surface) = (self.army(), self.marks(), self.geometry().surface());
        let uniform = self.uniform_mark();
        let compare = |&one: &Symmetry, &other: &Symmetry| {
            let by_size = one.resize(marks.size()).cmp(&other.resize(marks.size()));
            let by_marks = by_size.then_with(|| match uniform {
                Some(_) => Ordering::Equal,
                None => image(marks, one).cmp(image(marks, other)),
            });
            by_marks.then_with(|| self.turned_rules(one).cmp(&self.turned_rules(other)))
        };
        let keeps_moves = |&turn: &Symmetry| surface.is_kept_by(turn) && army.is_kept_by(turn);
        let turn = Symmetry::ALL
            .into_iter()
            .filter(keeps_moves)
            .min_by(compare);
        let turn = turn.unwrap_or(Symmetry::Identity);
        let custom = (army.in_use().iter()).filter(|piece| Piece::CUSTOM.contains(piece));
        let mut shape = Shape {
            kind: self.kind,
            size: turn.resize(marks.size()),
            marks: uniform.map_or_else(|| image(marks, turn).collect(), |mark| vec![mark]),
            surface,
            men: army.men().to_vec(),
            blocking: self.blocking,
            open: self.open(),
            custom: custom
                .map(|piece| army.movement(piece.white()).clone())
                .collect(),
            rules: self.turned_rules(turn),
        };
        shape.men.sort_unstable();
        (shape, turn)
    }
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
