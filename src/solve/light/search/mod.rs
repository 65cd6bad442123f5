//! The search that solves any Chess Light puzzle.
//!
//! A puzzle first gets a short plain search on one thread, which settles most. One that outlasts it is
//! cut into tasks, less those that are images of others, and the tasks run on every core.

mod board;
mod branch;
mod descent;
mod gains;
mod position;
mod reserve;
mod spare;
mod task;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_traits::Zero;

use self::board::Board;
use self::spare::{Counter, Lister};
use self::task::{Opening, SpareMen, Task};
use super::Halt;
use crate::chess::{Symmetry, with_words};
use crate::puzzle::Light;
use crate::solve::{Budget, Engine, Meter, Order, Part, Sink, Stop, schedule, stream};

/// The allowance of the plain search.
const PLAIN_TICKS: u64 = 50_000;
const TASKS_TO_COUNT: usize = 512;
const TASKS_TO_LIST: usize = 64;
const TASKS_PER_SHARE: usize = 256;
const MOST_TASKS: usize = 1 << 16;

/// What each solution of a task counts for.
type Weight<'a> = &'a (dyn Fn(&Task) -> usize + Sync);

pub(super) struct Search<'a> {
    puzzle: &'a Light,
    plain_ticks: u64,
}

/// Evaluates `$body` with `$opening` at the width that the puzzle needs.
macro_rules! with_opening {
    ($puzzle:expr, $budget:expr, $opening:ident => $body:expr) => {
        with_words!($puzzle.targets().len() + $puzzle.drawn().len(), W => {
            with_board::<W, _>($puzzle, $budget, |$opening| $body)
        })
    };
}

/// Out of line, so that a narrow board does not pay for the stack of a wide one.
#[inline(never)]
fn with_board<const W: usize, T>(
    puzzle: &Light,
    budget: &Budget,
    work: impl FnOnce(&Opening<'_, W>) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let board = Board::new(puzzle, budget)?;
    work(&Opening::new(&board, budget))
}

impl<'a> Search<'a> {
    pub(super) fn new(puzzle: &'a Light) -> Self {
        Self {
            puzzle,
            plain_ticks: PLAIN_TICKS,
        }
    }

    /// Goes straight to the tasks, which small puzzles would otherwise never reach.
    #[cfg(test)]
    pub(super) fn always_split(puzzle: &'a Light) -> Self {
        Self {
            puzzle,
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
        let symmetries = self.puzzle.symmetries().len();
        if symmetries == 1 || total.is_zero() {
            return Ok(total);
        }
        let missing_images =
            self.sum_over_classes(budget, &|task| symmetries - task.images().len())?;
        Ok((total + missing_images) / symmetries)
    }

    /// Takes one of each set of solutions that are images of each other, and adds up their `weight`.
    fn sum_over_classes(&self, budget: &Budget, weight: Weight<'_>) -> Result<BigUint, Stop> {
        with_opening!(self.puzzle, budget, opening => {
            let tasks = self.tasks(opening, TASKS_TO_COUNT)?;
            schedule::sum(tasks, budget, |task, meter| {
                weigh_classes(opening, task, weight, budget, meter)
            })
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
        let whole = Task::whole(self.puzzle.pieces().len(), vec![Symmetry::Identity]);
        budget.attempt(self.plain_ticks, |trial| search(&whole, &mut trial.meter()))
    }

    fn tasks<const W: usize>(
        &self,
        opening: &Opening<'_, W>,
        wanted: usize,
    ) -> Result<Vec<Task>, Stop> {
        let whole = Task::whole(self.puzzle.pieces().len(), self.puzzle.symmetries());
        // A split costs far more without tables, and gives far more tasks.
        let scale = if Board::<W>::TABULATED { 1 } else { 16 };
        opening.tasks(whole, wanted.min(MOST_TASKS) / scale)
    }

    fn count_on<const W: usize>(
        &self,
        opening: &Opening<'_, W>,
        part: Part,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let count = |task: &Task, meter: &mut Meter<'_>| count_task(opening, task, budget, meter);
        if let Some(total) = self.try_plain(budget, count)? {
            return Ok(part.share_of(total));
        }
        let shares = usize::try_from(part.parts()).unwrap_or(usize::MAX);
        let wanted = TASKS_TO_COUNT.max(shares.saturating_mul(TASKS_PER_SHARE));
        let mut tasks = self.tasks(opening, wanted)?;
        // Neighbours shrink in a regular pattern, which dealing them round would pass on to the shares.
        if shares > 1 {
            scatter(&mut tasks);
        }
        schedule::sum(part.select(tasks), budget, |task, meter| {
            Ok(count(&task, meter)? * task.images().len())
        })
    }

    /// Lists without tasks or symmetries, and gives `None` if that is not soon done.
    pub(super) fn list_plainly(
        &self,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<Option<()>, Stop> {
        with_opening!(self.puzzle, budget, opening => {
            self.try_plain(budget, |whole, meter| list_task(opening, whole, meter, sink))
        })
    }
}

impl Engine for Search<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        with_opening!(self.puzzle, budget, opening => self.count_on(opening, part, budget))
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        if self.puzzle.symmetries().len() == 1 {
            return self.count(Part::WHOLE, budget);
        }
        self.sum_over_classes(budget, &|_| 1)
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        with_opening!(self.puzzle, budget, opening => {
            let tasks = self.tasks(opening, TASKS_TO_LIST)?;
            stream(tasks, budget, sink, |task, meter, sink| list_task(opening, &task, meter, sink))
        })
    }
}

fn count_task<const W: usize>(
    opening: &Opening<'_, W>,
    task: &Task,
    budget: &Budget,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Stop> {
    let mut counter = Counter::new(budget);
    Halt::settle(opening.descent(task, meter)?.run(&mut counter, meter))?;
    Ok(counter.total())
}

/// Splits for as long as a symmetry is left. The solutions of the other tasks all differ.
fn weigh_classes<const W: usize>(
    opening: &Opening<'_, W>,
    task: Task,
    weight: Weight<'_>,
    budget: &Budget,
    meter: &mut Meter<'_>,
) -> Result<BigUint, Stop> {
    let mut total = BigUint::ZERO;
    let mut waiting = vec![task];
    while let Some(task) = waiting.pop() {
        if task.may_repeat() {
            let tasks = opening.split(task, SpareMen::Place, meter)?;
            waiting.extend(tasks.into_iter().rev());
        } else if weight(&task) > 0 {
            total += count_task(opening, &task, budget, meter)? * weight(&task);
        }
    }
    Ok(total)
}

fn list_task<const W: usize>(
    opening: &Opening<'_, W>,
    task: &Task,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let mut lister = Lister::new(opening.board(), task.images(), sink);
    Halt::settle(opening.descent(task, meter)?.run(&mut lister, meter))
}

/// A shuffle that is the same on every machine.
fn scatter(tasks: &mut [Task]) {
    let mut random = fastrand::Rng::with_seed(0);
    for last in 1..tasks.len() {
        tasks.swap(last, random.u32(..=last as u32) as usize);
    }
}
