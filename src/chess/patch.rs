//! Squares that are joined by their edges.

use rustc_hash::FxHashSet;

use super::{Geometry, Size, Square};

impl Size {
    /// The squares that share an edge with `square`.
    pub(crate) fn neighbours(self, square: Square) -> impl Iterator<Item = Square> {
        let steps = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        steps
            .into_iter()
            .filter_map(move |step| Geometry::flat(self).step(square, step))
    }

    /// The squares that share an edge or a corner with `square`, sorted.
    pub(crate) fn around(self, square: Square) -> impl Iterator<Item = Square> {
        let steps = (-1..=1).flat_map(|files| (-1..=1).map(move |ranks| (files, ranks)));
        let squares = steps.filter_map(move |step| Geometry::flat(self).step(square, step));
        squares.filter(move |&other| other != square)
    }

    /// `start` and every square joined to it through squares that are `inside`, nearest first.
    pub(crate) fn flood(self, start: Square, inside: impl Fn(Square) -> bool) -> Vec<Square> {
        let mut seen = FxHashSet::from_iter([start]);
        let mut patch = vec![start];
        let mut next = 0;
        while let Some(&square) = patch.get(next) {
            let around = self.neighbours(square);
            patch.extend(around.filter(|&other| inside(other) && seen.insert(other)));
            next += 1;
        }
        patch
    }
}
