//! Cuts the search into tasks, and keeps one of each set of tasks that are images of each other.
//!
//! A symmetric task branches on an [`orbit`]. Once a task has no symmetry left, no two of its solutions are images of
//! each other or of those of another task.

use std::iter::successors;
use std::sync::Arc;

use itertools::Itertools;

use super::board::Choice;
use crate::chess::Symmetry;
use crate::solve::common::orbit::{self, Few};

/// Tasks share the decisions that they have in common.
pub(super) struct Decision {
    pub(super) banned: Vec<Choice>,
    pub(super) placed: Vec<Choice>,
    earlier: Option<Arc<Decision>>,
}

impl Drop for Decision {
    /// Unlinks a long chain in a loop, where the default would recurse.
    fn drop(&mut self) {
        let mut earlier = self.earlier.take();
        while let Some(mut decision) = earlier.and_then(Arc::into_inner) {
            earlier = decision.earlier.take();
        }
    }
}

#[derive(Clone, fieldwork::Fieldwork)]
#[fieldwork(get, vis = "pub(super)")]
pub(super) struct Task {
    #[field(skip)]
    decisions: Option<Arc<Decision>>,
    /// The men left to place.
    men: u32,
    /// The symmetries that map its solutions onto each other.
    symmetries: Vec<Symmetry>,
    /// The symmetries that map it onto the tasks that it stands for, itself included.
    images: Vec<Symmetry>,
}

impl Task {
    pub(super) fn whole(men: usize, symmetries: Vec<Symmetry>) -> Self {
        Self {
            decisions: None,
            men: men as u32,
            symmetries,
            images: vec![Symmetry::Identity],
        }
    }

    /// The latest first.
    pub(super) fn decisions(&self) -> impl Iterator<Item = &Decision> {
        successors(self.decisions.as_deref(), |last| last.earlier.as_deref())
    }

    /// Whether two of its solutions may be images of each other.
    pub(super) fn may_repeat(&self) -> bool {
        self.symmetries.len() > 1 && self.men > 0
    }

    fn decide(&mut self, banned: Vec<Choice>, placed: Vec<Choice>) {
        self.men -= placed.len() as u32;
        self.decisions = Some(Arc::new(Decision {
            banned,
            placed,
            earlier: self.decisions.take(),
        }));
    }

    /// Bans the orbit of `choice`, and returns it. Adds a task for each subset of the orbit with 1 to
    /// `most` men that is the least of its images.
    pub(super) fn branch_on_orbit(
        &mut self,
        choice: Choice,
        most: u32,
        image: &dyn Fn(Choice, Symmetry) -> Choice,
        tasks: &mut Vec<Self>,
    ) -> Few<Choice> {
        let (orbit, subsets) = orbit::subsets(choice, &self.symmetries, most as usize, image);
        self.decide(orbit.to_vec(), Vec::new());
        for subset in subsets {
            let images = subset.images.iter().cartesian_product(&self.images);
            let mut task = Task {
                decisions: self.decisions.clone(),
                men: self.men,
                symmetries: subset.symmetries.to_vec(),
                images: images
                    .map(|(&inner, &outer)| compose(inner, outer))
                    .collect(),
            };
            task.decide(Vec::new(), subset.members.to_vec());
            tasks.push(task);
        }
        orbit
    }
}

/// The symmetry that does `first` and then `second`.
fn compose(first: Symmetry, second: Symmetry) -> Symmetry {
    // No two symmetries turn a knight's move alike.
    let matches = |both: &Symmetry| both.turn((1, 2)) == second.turn(first.turn((1, 2)));
    Symmetry::ALL.into_iter().find(matches).unwrap_or(first)
}
