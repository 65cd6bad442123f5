//! A largest matching of a bipartite graph, and the smallest vertex cover that proves it largest.
//!
//! Each round looks for an augmenting path from every unmatched left vertex, and enters no right
//! vertex twice. The last round finds none, and what it reached gives the cover (König's theorem).

use crate::solve::{Meter, Stop};

pub(super) struct Matching<'a> {
    /// The right neighbours of each left vertex, the preferred ones first.
    edges: &'a [Vec<usize>],
    right_of: Vec<Option<usize>>,
    left_of: Vec<Option<usize>>,
    reached: Vec<bool>,
}

impl<'a> Matching<'a> {
    pub(super) fn largest(
        edges: &'a [Vec<usize>],
        rights: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut matching = Self {
            edges,
            right_of: vec![None; edges.len()],
            left_of: vec![None; rights],
            reached: vec![false; rights],
        };
        let ticks_per_round = edges.iter().map(Vec::len).sum::<usize>() / 4;
        loop {
            meter.tick(ticks_per_round)?;
            matching.reached.fill(false);
            let mut grew = false;
            for left in 0..edges.len() {
                grew |= matching.right_of[left].is_none() && matching.augment(left);
            }
            if !grew {
                return Ok(matching);
            }
        }
    }

    fn augment(&mut self, left: usize) -> bool {
        let neighbours = || self.edges[left].iter().copied();
        let free = neighbours().find(|&right| self.left_of[right].is_none());
        let freed = free.or_else(|| {
            neighbours().find(|&right| {
                !std::mem::replace(&mut self.reached[right], true)
                    && self.left_of[right].is_some_and(|holder| self.augment(holder))
            })
        });
        if let Some(right) = freed {
            self.right_of[left] = Some(right);
            self.left_of[right] = Some(left);
        }
        freed.is_some()
    }

    pub(super) fn right_of(&self, left: usize) -> Option<usize> {
        self.right_of[left]
    }

    pub(super) fn left_of(&self, right: usize) -> Option<usize> {
        self.left_of[right]
    }

    /// Whether the cover holds `left`. If not, it holds all its neighbours.
    pub(super) fn covers_left(&self, left: usize) -> bool {
        self.right_of[left].is_some_and(|right| !self.reached[right])
    }
}
