//! The search tree of one puzzle, behind a trait, so that only this part is compiled for each width of set.

use itertools::Itertools;
use num_bigint::BigUint;

use super::board::{Board, Choice};
use super::branch::Brancher;
use super::descent::{Collector, Descent};
use super::position::Position;
use super::reserve::Reserve;
use super::task::Task;
use crate::solve::common::with_words;
use crate::solve::fast::covering::problem::Problem;
use crate::solve::{Budget, Meter, Sink, Stop};

pub(super) trait Tree: Sync {
    fn count(&self, task: &Task, meter: &mut Meter<'_>) -> Result<BigUint, Stop>;

    /// Gives the solutions of `task`, and of the tasks that it stands for.
    fn list(&self, task: &Task, meter: &mut Meter<'_>, sink: &mut Sink<'_>) -> Result<(), Stop>;

    /// Smaller tasks that together stand for all that `task` does. It must have men left.
    fn split(&self, task: Task, meter: &mut Meter<'_>) -> Result<Vec<Task>, Stop>;

    /// Against that of a board with tables.
    fn cost_of_a_split(&self) -> usize;
}

pub(super) fn new<'a>(
    problem: &'a Problem<'a>,
    budget: &Budget,
) -> Result<Box<dyn Tree + 'a>, Stop> {
    with_words!(problem.free.len() + problem.drawn.len(), W => boxed::<W>(problem, budget))
}

/// Out of line, so that a narrow board does not pay for the stack of a wide one.
#[inline(never)]
fn boxed<'a, const W: usize>(
    problem: &'a Problem<'a>,
    budget: &Budget,
) -> Result<Box<dyn Tree + 'a>, Stop> {
    Ok(Box::new(Board::<W>::new(problem, budget)?))
}

impl<const W: usize> Board<'_, W> {
    #[inline(never)]
    fn descent(&self, task: &Task, meter: &mut Meter<'_>) -> Result<Box<Descent<'_, W>>, Stop> {
        meter.tick(16 + self.sites.drawn.len() * W)?;
        let (mut position, mut reserve) = (Position::new(self), Reserve::whole_army(self));
        for decision in task.decisions() {
            meter.tick(1 + decision.placed.len() * (W + position.lamps() / 8))?;
            for &choice in &decision.banned {
                reserve.ban(choice);
            }
            for &choice in &decision.placed {
                reserve.take(choice, self);
                position.place(choice);
            }
        }
        Ok(Box::new(Descent {
            room: meter.reserve(position.bytes())?,
            position,
            brancher: Brancher::new(self),
            reserves: vec![reserve],
        }))
    }
}

impl<const W: usize> Tree for Board<'_, W> {
    fn count(&self, task: &Task, meter: &mut Meter<'_>) -> Result<BigUint, Stop> {
        let mut total = BigUint::ZERO;
        let mut counter = Collector::Count(&mut total);
        self.descent(task, meter)?.visit(0, &mut counter, meter)?;
        Ok(total)
    }

    fn list(&self, task: &Task, meter: &mut Meter<'_>, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let mut lister = Collector::List(task.images(), sink);
        self.descent(task, meter)?.visit(0, &mut lister, meter)
    }

    fn split(&self, mut task: Task, meter: &mut Meter<'_>) -> Result<Vec<Task>, Stop> {
        let mut descent = self.descent(&task, meter)?;
        let (brancher, reserve) = (&mut descent.brancher, &mut descent.reserves[0]);
        // The branches of a target are rarely images of each other, and those of a kind always are.
        brancher.kind_discount = task.symmetries().len().div_ceil(2).ilog2();
        let mut unstruck = *reserve;
        brancher.examine(&descent.position, reserve, meter)?;

        let mut tasks = Vec::new();
        for &choice in &brancher.branches {
            if !unstruck.allowed[choice.kind()].contains(choice.site()) {
                continue;
            } else if unstruck.is_overcrowded() {
                break;
            }
            let image = |choice, symmetry| self.image(choice, symmetry);
            let orbit =
                task.branch_on_orbit(choice, reserve.left[choice.kind()], &image, &mut tasks);
            meter.tick(W + (8 << orbit.len()))?;
            orbit.iter().for_each(|&choice| unstruck.ban(choice));
        }
        if self.is_independent {
            // The men of one orbit come all at once, and may attack each other.
            let attacks = |one: Choice, other: Choice| self.reach(one).contains(other.site());
            let clash = |[&one, &other]: [&Choice; 2]| attacks(one, other) || attacks(other, one);
            tasks.retain(|task| {
                !task
                    .decisions()
                    .take(1)
                    .any(|last| last.placed.iter().array_combinations().any(clash))
            });
        }
        Ok(tasks)
    }

    fn cost_of_a_split(&self) -> usize {
        if Self::TABULATED { 1 } else { 16 }
    }
}
