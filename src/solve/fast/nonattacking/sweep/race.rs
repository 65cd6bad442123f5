//! Sweeps one board along several routes, always advancing the one that has least left to do.
//!
//! Which route is best depends on how crowded the board is. A bad one shows it within a few rows, by
//! its many states, and is then left standing. On a torus, a [`Seam`] goes before them.

use num_bigint::BigUint;

use super::seam::Seam;
use super::{Men, Sweep, SweepPlan, most_bytes};
use crate::chess::Symmetry;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::route;
use crate::solve::tuning::peace_sweep::SEAM_LEAD;
use crate::solve::{Meter, Part, Stop};

pub(in crate::solve::fast::nonattacking) struct Race {
    seam: Option<Seam>,
    runners: Vec<Box<dyn Sweep>>,
    part: Part,
}

impl Race {
    pub(in crate::solve::fast::nonattacking) fn new(
        board: &Board,
        fold: Symmetry,
        men: Men,
        part: Part,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut routes = vec![
            route::by_components(route::across(board), board),
            route::for_sweep(men.main(board), board, meter)?,
        ];
        routes.dedup();
        let mut runners = Vec::new();
        for route in routes {
            if let Some(plan) = SweepPlan::new(board, fold, route, men, meter)? {
                runners.push(plan.start(&plan.order.every_choice(), 0, meter)?);
            }
        }
        Ok(Self {
            seam: Seam::new(board, men).filter(|_| fold == Symmetry::Identity),
            runners,
            part,
        })
    }

    /// One share of the count, unless each sweep has more than `ticks` ahead of it.
    pub(in crate::solve::fast::nonattacking) fn run(
        &mut self,
        mut ticks: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<BigUint>, Stop> {
        if let Some(seam) = &mut self.seam {
            if let Some(share) = seam.run(ticks, self.part, meter)? {
                return Ok(Some(share));
            }
            ticks /= SEAM_LEAD;
        }
        // Each share does a whole sweep, which must therefore beat one share of the other methods.
        ticks /= self.part.parts() as f64;
        loop {
            let runners = self.runners.iter();
            let ahead = runners.map(|it| it.status().ticks_ahead()).enumerate();
            let leader = ahead.min_by(|one, other| one.1.total_cmp(&other.1));
            let Some((index, _)) = leader.filter(|&(_, ahead)| ahead <= ticks) else {
                return Ok(None);
            };
            let may_drop_out =
                self.part == Part::WHOLE && (self.runners.len() > 1 || self.seam.is_some());
            match self.runners[index].advance(meter) {
                Ok(None) => {
                    let status = self.runners[index].status();
                    meter
                        .budget()
                        .progress()
                        .show(status.stages_done as f64 / status.stages as f64);
                    if status.bytes > most_bytes(self.part) {
                        self.runners.remove(index);
                    }
                }
                Err(Stop::MemoryLimit) if may_drop_out => drop(self.runners.remove(index)),
                outcome => return Ok(outcome?.map(|total| self.part.share_of(total))),
            }
        }
    }
}
