//! Sweeps one board along several routes, always advancing the one that has least left to do.
//!
//! Which route is best depends on how crowded the board is. A bad one shows it within a few rows, by
//! its many states, and is then left standing.

use super::{Goal, Sweep, SweepPlan, Threads, Totals};
use crate::chess::Symmetry;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::route;
use crate::solve::{Meter, Stop};

pub(in crate::solve::fast::nonattacking) struct Race {
    runners: Vec<Box<dyn Sweep>>,
    was_refused: bool,
}

impl Race {
    pub(in crate::solve::fast::nonattacking) fn new(
        board: &Board,
        fold: Symmetry,
        goal: Goal,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut routes = vec![route::by_components(route::across(board), board)];
        if !matches!(goal, Goal::EveryPart) {
            routes.push(route::for_sweep(goal.main(board), board, meter)?);
            routes.dedup();
        }
        let mut race = Self {
            runners: Vec::new(),
            was_refused: false,
        };
        for route in routes {
            let runner = SweepPlan::new(board, fold, route, goal, meter).and_then(|plan| {
                plan.map(|plan| plan.start(&plan.order.every_choice(), 0, meter))
                    .transpose()
            });
            match runner {
                Err(Stop::MemoryLimit) => race.was_refused = true,
                runner => race.runners.extend(runner?),
            }
        }
        Ok(race)
    }

    /// Runs until a sweep ends, or each has more than `ticks` ahead of it. One that outgrows `bytes`
    /// or the memory limit drops out.
    pub(in crate::solve::fast::nonattacking) fn run(
        &mut self,
        ticks: f64,
        bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Totals>, Stop> {
        let progress = meter.budget().progress();
        let (mut shown, mut stages_shown) = (None, 0);
        loop {
            let runners = self.runners.iter();
            let ahead = runners.map(|it| it.status().ticks_ahead()).enumerate();
            let leader = ahead.min_by(|one, other| one.1.total_cmp(&other.1));
            let Some((index, _)) = leader.filter(|&(_, ahead)| ahead <= ticks) else {
                return Ok(None);
            };
            match self.runners[index].advance(Threads::All, meter) {
                Ok(None) => {
                    let status = self.runners[index].status();
                    if shown.replace(index) != Some(index) {
                        progress.start(status.stages);
                        stages_shown = 0;
                    }
                    (stages_shown..status.stages_done).for_each(|_| progress.advance());
                    stages_shown = status.stages_done;
                    if status.bytes > bytes {
                        self.runners.remove(index);
                    }
                }
                Err(Stop::MemoryLimit) => {
                    self.was_refused = true;
                    self.runners.remove(index);
                }
                outcome => return outcome,
            }
        }
    }

    pub(in crate::solve::fast::nonattacking) fn is_over(&self) -> bool {
        self.runners.is_empty()
    }

    /// Whether the memory limit put a sweep out.
    pub(in crate::solve::fast::nonattacking) fn was_refused(&self) -> bool {
        self.was_refused
    }
}
