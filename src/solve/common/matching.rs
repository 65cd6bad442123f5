//! A largest matching of a bipartite graph, and the smallest vertex cover that proves it largest.
//!
//! Each round looks for an augmenting path from every unmatched left vertex, and enters no right
//! vertex twice. The last round finds none, and what it reached gives the cover (König's theorem).

use crate::solve::{Meter, Stop};

/// Following an edge is a lookup or two, a few of which fit in a tick.
const EDGES_PER_TICK: usize = 4;

pub(crate) struct Matching {
    right_of: Vec<Option<usize>>,
    left_of: Vec<Option<usize>>,
    reached: Vec<bool>,
}

impl Matching {
    /// `neighbours` gives the right vertices of a left one, the preferred ones first.
    pub(crate) fn largest<I: Iterator<Item = usize>>(
        lefts: usize,
        rights: usize,
        neighbours: impl Fn(usize) -> I,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut matching = Self {
            right_of: vec![None; lefts],
            left_of: vec![None; rights],
            reached: vec![false; rights],
        };
        let edges: usize = (0..lefts).map(|left| neighbours(left).count()).sum();
        loop {
            meter.tick(edges / EDGES_PER_TICK)?;
            matching.reached.fill(false);
            let mut grew = false;
            for left in 0..lefts {
                grew |= matching.right_of[left].is_none() && matching.augment(left, &neighbours);
            }
            if !grew {
                return Ok(matching);
            }
        }
    }

    fn augment<I: Iterator<Item = usize>>(
        &mut self,
        left: usize,
        neighbours: &impl Fn(usize) -> I,
    ) -> bool {
        let free = neighbours(left).find(|&right| self.left_of[right].is_none());
        let freed = free.or_else(|| {
            neighbours(left).find(|&right| {
                !std::mem::replace(&mut self.reached[right], true)
                    && self.left_of[right].is_some_and(|holder| self.augment(holder, neighbours))
            })
        });
        if let Some(right) = freed {
            self.right_of[left] = Some(right);
            self.left_of[right] = Some(left);
        }
        freed.is_some()
    }

    /// The number of matched pairs.
    pub(crate) fn pairs(&self) -> usize {
        self.right_of.iter().flatten().count()
    }

    pub(crate) fn right_of(&self, left: usize) -> Option<usize> {
        self.right_of[left]
    }

    pub(crate) fn left_of(&self, right: usize) -> Option<usize> {
        self.left_of[right]
    }

    /// Whether the cover holds `left`. If not, it holds all its neighbours.
    pub(crate) fn covers_left(&self, left: usize) -> bool {
        self.right_of[left].is_some_and(|right| !self.reached[right])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::testing::budget;

    #[test]
    fn an_early_pair_gives_way_and_the_cover_is_as_small_as_the_matching() {
        let edges: [&[usize]; 4] = [&[0, 1, 2], &[0], &[0], &[1]];
        let neighbours = |left: usize| edges[left].iter().copied();
        let matching = Matching::largest(4, 3, neighbours, &mut budget(1).meter()).unwrap();
        assert_eq!((matching.pairs(), matching.right_of(0)), (3, Some(2)));
        let covered = [0, 1, 2, 3].map(|left| matching.covers_left(left));
        assert_eq!(covered, [true, false, false, true]);
    }
}
