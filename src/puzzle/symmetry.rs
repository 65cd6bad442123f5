//! The symmetries of a puzzle, and the shape that it shares with its turned copies.

use std::cmp::Ordering;
use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::DefaultHashBuilder;

use super::rules::Rule;
use super::{Mark, Puzzle, Region};
use crate::chess::{Grid, MAX_SIDE, Piece, Symmetry};

/// Equal for two puzzles just when they differ only by a symmetry, the order of their pieces, the
/// letters of their men, or the names of their regions.
/// It is a hash, and holds only within one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape([u64; 2]);

impl Puzzle {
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

    /// Puzzles of one shape have the same turn just when they are drawn the same way round.
    pub(crate) fn shape_and_turn(&self) -> (Shape, Symmetry) {
        static HASHERS: LazyLock<[DefaultHashBuilder; 2]> = LazyLock::new(Default::default);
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
        let moves = Vec::from_iter(custom.map(|piece| army.movement(piece.white())));
        let mut men = army.men().to_vec();
        men.sort_unstable();
        // One mark serves if all are alike, since a large board is most often bare.
        let image = uniform.map_or_else(|| image(marks, turn).collect(), |mark| vec![mark]);
        let board = (turn.resize(marks.size()), image, surface);
        let rules = (self.kind, self.blocking, self.turned_rules(turn));
        let all = (board, rules, men, self.open(), moves);
        (Shape(HASHERS.each_ref().map(|it| it.hash_one(&all))), turn)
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
