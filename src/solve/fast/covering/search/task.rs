//! Cuts the search into tasks, and keeps one of each set of tasks that are images of each other.
//!
//! The symmetries that keep a task as it is sort the choices into orbits. Where the plain search would
//! try one choice and then ban it, a symmetric task tries each subset of that choice's orbit and then
//! bans the whole orbit. Of the subsets that are images of each other only one is kept, and it stands
//! for them all. So weights are whole numbers, and once a task has no symmetry left, no two of its
//! solutions are images of each other or of those of another task.

use std::iter::successors;
use std::sync::Arc;

use super::board::Choice;
use crate::chess::Symmetry;
use crate::solve::common::BitSet;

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

#[derive(Clone)]
pub(super) struct Task {
    decisions: Option<Arc<Decision>>,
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

    /// The men left to place.
    pub(super) fn men(&self) -> u32 {
        self.men
    }

    /// The latest first.
    pub(super) fn decisions(&self) -> impl Iterator<Item = &Decision> {
        successors(self.decisions.as_deref(), |last| last.earlier.as_deref())
    }

    pub(super) fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    pub(super) fn images(&self) -> &[Symmetry] {
        &self.images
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
    ) -> Vec<Choice> {
        let mut orbit = Vec::from_iter(self.symmetries.iter().map(|&it| image(choice, it)));
        orbit.sort_unstable();
        orbit.dedup();
        self.decide(orbit.clone(), Vec::new());
        let permutation = |&symmetry: &Symmetry| -> Vec<usize> {
            let image = |&choice: &Choice| image(choice, symmetry);
            let index = |image| orbit.partition_point(|&other| other < image);
            orbit.iter().map(image).map(index).collect()
        };
        let permutations: Vec<_> = self.symmetries.iter().map(permutation).collect();
        let subsets = (1..1 << orbit.len()).map(|bits| BitSet([bits]));
        let mut subsets: Vec<_> = subsets.filter(|subset| subset.len() <= most).collect();
        subsets.sort_by_key(BitSet::len);
        for subset in subsets {
            let moved = |to: &Vec<usize>| subset.iter().map(|member| to[member]).collect();
            let images: Vec<BitSet<1>> = permutations.iter().map(moved).collect();
            if images.iter().any(|&image| image < subset) {
                continue;
            }
            let mut task = Task {
                decisions: self.decisions.clone(),
                men: self.men,
                symmetries: Vec::new(),
                images: Vec::new(),
            };
            for (index, &symmetry) in self.symmetries.iter().enumerate() {
                if images[index] == subset {
                    task.symmetries.push(symmetry);
                }
                if !images[..index].contains(&images[index]) {
                    let outer = self.images.iter();
                    task.images
                        .extend(outer.map(|&outer| compose(symmetry, outer)));
                }
            }
            let placed = subset.iter().map(|member| orbit[member]).collect();
            task.decide(Vec::new(), placed);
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
