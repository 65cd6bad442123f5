//! The search that solves any problem with a fixed army.
//!
//! A puzzle first gets a short plain search on one thread, which settles most. One that outlasts it is
//! cut into tasks, less those that are images of others, and the tasks run on every core.

mod board;
mod branch;
mod descent;
mod gains;
mod position;
mod reserve;
mod sites;
mod task;
#[cfg(test)]
mod tests;
mod tree;

use num_bigint::BigUint;
use num_traits::Zero;

pub(super) use self::board::KINDS;
use self::task::Task;
use self::tree::Tree;
use super::problem::Problem;
use crate::chess::Symmetry;
use crate::solve::tuning::cover_search::*;
use crate::solve::{Budget, Engine, Meter, Order, Part, Sink, Stop, schedule, stream};

pub(super) struct Search<'a> {
    problem: &'a Problem<'a>,
    plain_ticks: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            plain_ticks: PLAIN_TICKS,
        }
    }

    /// Goes straight to the tasks, which small puzzles would otherwise never reach.
    #[cfg(test)]
    pub(super) fn always_split(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            plain_ticks: 0,
        }
    }

    /// `fundamental`, given the `total` of solutions. Only the symmetric ones need be found, as each
    /// other one has as many images as the puzzle has symmetries.
    pub(super) fn fundamental_among(
        &self,
        total: BigUint,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let symmetries = self.problem.symmetries().len();
        if symmetries == 1 || total.is_zero() {
            return Ok(total);
        }
        let missing_images =
            self.sum_over_classes(budget, &|task| symmetries - task.images().len())?;
        Ok((total + missing_images) / symmetries)
    }

    /// Takes one of each set of solutions that are images of each other, and adds up their `weight`.
    fn sum_over_classes(
        &self,
        budget: &Budget,
        weight: &(dyn Fn(&Task) -> usize + Sync),
    ) -> Result<BigUint, Stop> {
        let tree = &*tree::new(self.problem, budget)?;
        let tasks = self.tasks(tree, TASKS_TO_COUNT, budget)?;
        schedule::sum(tasks, budget, |task, meter| {
            // Once a task has no symmetry left, no two of its solutions are images of each other.
            let (mut total, mut waiting) = (BigUint::ZERO, vec![task]);
            while let Some(task) = waiting.pop() {
                if task.may_repeat() {
                    let tasks = tree.split(task, meter)?;
                    waiting.extend(tasks.into_iter().rev());
                } else if weight(&task) > 0 {
                    total += tree.count(&task, meter)? * weight(&task);
                }
            }
            Ok(total)
        })
    }

    /// Runs `search` on the whole puzzle without its symmetries, if that is soon done.
    fn try_plain<T>(
        &self,
        budget: &Budget,
        search: impl FnOnce(&Task, &mut Meter<'_>) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        if self.plain_ticks == 0 {
            return Ok(None);
        }
        let whole = Task::whole(self.problem.men(), vec![Symmetry::Identity]);
        budget.attempt(self.plain_ticks, |trial| search(&whole, &mut trial.meter()))
    }

    /// About `wanted` tasks if the search is that large, in the order of a depth-first search.
    fn tasks(&self, tree: &dyn Tree, wanted: usize, budget: &Budget) -> Result<Vec<Task>, Stop> {
        let wanted = wanted.min(MOST_TASKS) / tree.cost_of_a_split();
        let whole = Task::whole(self.problem.men(), self.problem.symmetries());
        let depths = (UNSPLIT_MEN + 1..=whole.men()).rev();
        let (mut tasks, mut meter) = (vec![whole], budget.meter());
        // Where each position has one branch, the tasks would never be enough.
        for men in depths.take(wanted.ilog2() as usize * 4) {
            if tasks.len() >= wanted {
                break;
            }
            let mut waiting = std::mem::take(&mut tasks).into_iter();
            while let Some(task) = waiting.next() {
                if task.men() == men && tasks.len() + waiting.len() < 8 * wanted {
                    tasks.extend(tree.split(task, &mut meter)?);
                } else {
                    tasks.push(task);
                }
            }
        }
        Ok(tasks)
    }

    /// Lists without tasks or symmetries, and gives `None` if that is not soon done.
    pub(super) fn list_plainly(
        &self,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<Option<()>, Stop> {
        let tree = tree::new(self.problem, budget)?;
        self.try_plain(budget, |whole, meter| tree.list(whole, meter, sink))
    }
}

impl Engine for Search<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let tree = &*tree::new(self.problem, budget)?;
        let plain = self.try_plain(budget, |whole, meter| tree.count(whole, meter))?;
        if let Some(total) = plain {
            return Ok(part.share_of(total));
        }
        let shares = usize::try_from(part.parts()).unwrap_or(usize::MAX);
        let wanted = TASKS_TO_COUNT.max(shares.saturating_mul(TASKS_PER_SHARE));
        let tasks: Vec<_> = part.select(self.tasks(tree, wanted, budget)?).collect();
        schedule::sum(tasks, budget, |task, meter| {
            Ok(tree.count(&task, meter)? * task.images().len())
        })
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        if self.problem.symmetries().len() == 1 {
            return self.count(Part::WHOLE, budget);
        }
        self.sum_over_classes(budget, &|_| 1)
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let tree = &*tree::new(self.problem, budget)?;
        let tasks = self.tasks(tree, TASKS_TO_LIST, budget)?;
        stream(tasks, budget, sink, |task, meter, sink| {
            tree.list(&task, meter, sink)
        })
    }
}
