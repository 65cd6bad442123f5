//! Cuts the search into tasks, and keeps one of each set of tasks that are images of each other.
//!
//! The symmetries that keep a task as it is sort the choices into orbits. Where the plain search would
//! try one choice and then ban it, a symmetric task tries each subset of that choice's orbit and then
//! bans the whole orbit. Of the subsets that are images of each other only one is kept, and it stands
//! for them all. So weights are whole numbers, and once a task has no symmetry left, no two of its
//! solutions are images of each other or of those of another task.

use std::iter::successors;
use std::sync::Arc;

use super::board::{Board, Choice};
use super::branch::{Brancher, Otherwise};
use super::descent::Descent;
use super::position::Position;
use super::reserve::Reserve;
use crate::chess::{BitSet, Size, Square, Symmetry};
use crate::solve::{Budget, Meter, Stop};

/// A task with no more men left than this is too small to be worth splitting.
const FEW_MEN: u32 = 2;

/// Tasks share the decisions that they have in common.
struct Decision {
    banned: Vec<Choice>,
    placed: Vec<Choice>,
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
}

/// What to do with a task in which any placement of the men left is a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SpareMen {
    Leave,
    Place,
}

/// A board and its opening position, from which every task starts.
pub(super) struct Opening<'a, const W: usize> {
    board: &'a Board<W>,
    position: Position<'a, W>,
    budget: &'a Budget,
}

impl<'a, const W: usize> Opening<'a, W> {
    pub(super) fn new(board: &'a Board<W>, budget: &'a Budget) -> Self {
        Self {
            board,
            position: Position::new(board),
            budget,
        }
    }

    pub(super) fn board(&self) -> &'a Board<W> {
        self.board
    }

    #[inline(never)]
    pub(super) fn descent(
        &self,
        task: &Task,
        meter: &mut Meter<'_>,
    ) -> Result<Box<Descent<'a, W>>, Stop> {
        meter.tick(16 + self.position.lamps() * W / 8)?;
        let room = self.budget.reserve(self.position.bytes())?;
        let mut position = self.position.clone();
        let mut reserve = Reserve::whole_army(self.board);
        for decision in successors(task.decisions.as_deref(), |last| last.earlier.as_deref()) {
            meter.tick(1 + decision.placed.len() * (W + position.lamps() / 8))?;
            for &choice in &decision.banned {
                reserve.ban(choice);
            }
            for &choice in &decision.placed {
                reserve.take(choice);
                position.place(choice);
            }
        }
        Ok(Box::new(Descent {
            position,
            brancher: Brancher::new(self.board),
            reserves: vec![reserve],
            room,
        }))
    }

    /// At least `wanted` tasks if the search is that large, in the order of a depth-first search.
    pub(super) fn tasks(&self, whole: Task, wanted: usize) -> Result<Vec<Task>, Stop> {
        let mut meter = self.budget.meter();
        let most_men = whole.men;
        let mut tasks = vec![whole];
        // Where each position has one branch, the tasks would never be enough.
        for men in (FEW_MEN + 1..=most_men)
            .rev()
            .take(wanted.ilog2() as usize * 4)
        {
            if tasks.len() >= wanted {
                break;
            }
            let mut waiting = std::mem::take(&mut tasks).into_iter();
            while let Some(task) = waiting.next() {
                if task.men == men && tasks.len() + waiting.len() < 8 * wanted {
                    tasks.extend(self.split(task, SpareMen::Leave, &mut meter)?);
                } else {
                    tasks.push(task);
                }
            }
        }
        Ok(tasks)
    }

    /// Smaller tasks that together stand for all that `task` does.
    #[inline(never)]
    pub(super) fn split(
        &self,
        mut task: Task,
        spare_men: SpareMen,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Task>, Stop> {
        let mut descent = self.descent(&task, meter)?;
        let (brancher, reserve) = (&mut descent.brancher, &mut descent.reserves[0]);
        // The branches of a target are rarely images of each other, and those of a kind always are.
        brancher.kind_discount = task.symmetries.len().div_ceil(2) as u32;
        let mut unstruck = *reserve;
        let mut otherwise = brancher.examine(&descent.position, reserve, meter)?;
        if otherwise == Otherwise::Solves && spare_men == SpareMen::Place {
            let kind = reserve.kinds().next().unwrap_or_default();
            brancher.branches.clear();
            brancher.branch_on(kind, reserve.allowed[kind]);
            otherwise = Otherwise::Fails;
        }

        let mut tasks = Vec::new();
        for &choice in &brancher.branches {
            if !unstruck.allowed[choice.kind()].contains(choice.site()) {
                continue;
            } else if unstruck.is_overcrowded() {
                break;
            }
            let image = |&symmetry: &Symmetry| self.board.image(choice, symmetry);
            let mut orbit: Vec<_> = task.symmetries.iter().map(image).collect();
            orbit.sort_unstable();
            orbit.dedup();
            meter.tick(W + (8 << orbit.len()))?;
            orbit.iter().for_each(|&choice| unstruck.ban(choice));
            task.decide(orbit.clone(), Vec::new());
            self.try_subsets(&task, &orbit, reserve.left[choice.kind()], &mut tasks);
        }
        if otherwise == Otherwise::Solves {
            tasks.insert(0, task);
        }
        Ok(tasks)
    }

    /// Adds a task for each subset of `orbit` with 1 to `most` men that is the least of its images.
    fn try_subsets(&self, parent: &Task, orbit: &[Choice], most: u32, tasks: &mut Vec<Task>) {
        let permutation = |&symmetry: &Symmetry| -> Vec<usize> {
            let image = |&choice: &Choice| self.board.image(choice, symmetry);
            let index = |image| orbit.partition_point(|&other| other < image);
            orbit.iter().map(image).map(index).collect()
        };
        let permutations: Vec<_> = parent.symmetries.iter().map(permutation).collect();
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
                decisions: parent.decisions.clone(),
                men: parent.men,
                symmetries: Vec::new(),
                images: Vec::new(),
            };
            for (index, &symmetry) in parent.symmetries.iter().enumerate() {
                if images[index] == subset {
                    task.symmetries.push(symmetry);
                }
                if !images[..index].contains(&images[index]) {
                    let outer = parent.images.iter();
                    task.images
                        .extend(outer.map(|&outer| compose(symmetry, outer)));
                }
            }
            task.decide(
                Vec::new(),
                subset.iter().map(|member| orbit[member]).collect(),
            );
            tasks.push(task);
        }
    }
}

/// The symmetry that does `first` and then `second`.
fn compose(first: Symmetry, second: Symmetry) -> Symmetry {
    // No two symmetries send b1 of a 4x4 board to the same square.
    let (square, size) = (Square::new(1, 0), Size::new(4, 4));
    let matches = |both: &Symmetry| {
        size.is_some_and(|size| {
            both.apply(square, size) == second.apply(first.apply(square, size), size)
        })
    };
    Symmetry::ALL.into_iter().find(matches).unwrap_or(first)
}
