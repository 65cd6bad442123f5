//! The symmetries of a puzzle, and the shape that it shares with its turned copies.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::DefaultHashBuilder;
use itertools::Itertools;

use super::board::Numbering;
use super::rules::Rule;
use super::{Mark, Puzzle};
use crate::chess::{Piece, Symmetry};

/// Equal for two puzzles just when they differ only by a symmetry, the order of their pieces, the
/// letters of their men, or the names of their regions.
/// It is a hash, and holds only within one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape([u64; 2]);

impl Puzzle {
    /// The rotations and reflections that map the puzzle onto itself, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        let keeps = |&turn: &Symmetry| self.compare(turn, Symmetry::Identity).is_eq();
        self.turns().filter(keeps).collect()
    }

    /// The symmetries that keep the joined edges and the moves of the men, the identity first.
    fn turns(&self) -> impl Iterator<Item = Symmetry> {
        let surface = self.geometry().surface();
        let keeps = move |&turn: &Symmetry| surface.is_kept_by(turn) && self.army.is_kept_by(turn);
        Symmetry::ALL.into_iter().filter(keeps)
    }

    /// Orders the images of the puzzle under two symmetries.
    fn compare(&self, one: Symmetry, other: Symmetry) -> Ordering {
        if one == other {
            return Ordering::Equal;
        }
        (one.resize(self.size()).cmp(&other.resize(self.size())))
            .then_with(|| self.image(one).cmp(self.image(other)))
            .then_with(|| self.turned_rules(one).cmp(&self.turned_rules(other)))
    }

    /// The marks of the turned board, with regions numbered as they are met so that their names do not
    /// matter. One mark serves if all are alike, since a large board is most often bare.
    fn image(&self, symmetry: Symmetry) -> impl Iterator<Item = Mark> {
        let (size, mut regions) = (symmetry.resize(self.size()), Numbering::default());
        let length = self.uniform_mark().map_or(size.area(), |_| 1);
        let mark = move |at| regions.renumbered(self.marks()[symmetry.inverse().apply(at, size)]);
        size.squares().take(length).map(mark)
    }

    /// Sorted.
    fn turned_rules(&self, symmetry: Symmetry) -> Vec<Rule> {
        let turn = |rule: &Rule| rule.turned(symmetry, self.size());
        self.essence.iter().map(turn).sorted().dedup().collect()
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape_and_turn().0
    }

    /// Puzzles of one shape have the same turn just when they are drawn the same way round.
    pub(crate) fn shape_and_turn(&self) -> (Shape, Symmetry) {
        static HASHERS: LazyLock<[DefaultHashBuilder; 2]> = LazyLock::new(Default::default);
        let (army, surface) = (self.army(), self.geometry().surface());
        let turn = self.turns().min_by(|&one, &other| self.compare(one, other));
        let turn = turn.unwrap_or(Symmetry::Identity);
        let custom = (army.in_use().iter()).filter(|piece| Piece::CUSTOM.contains(piece));
        let moves = Vec::from_iter(custom.map(|piece| army.movement(piece.white())));
        let men = Vec::from_iter(army.men().iter().sorted());
        let board = (
            turn.resize(self.size()),
            self.image(turn).collect_vec(),
            surface,
        );
        let rules = (self.kind, self.blocking, self.turned_rules(turn));
        let all = (board, rules, men, self.open(), moves);
        (Shape(HASHERS.each_ref().map(|it| it.hash_one(&all))), turn)
    }
}
