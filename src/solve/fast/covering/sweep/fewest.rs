//! How few men each stage takes, by ever wider beams.

use super::beam::{Stage, TICKS_PER_STATE};
use super::choice_order::ChoiceOrder;
use super::lower_bound::LowerBound;
use super::prices::HOPELESS;
use super::{Sweep, widen};
use crate::chess::Symmetry;
use crate::puzzle::Placed;
use crate::solve::tuning::cover_sweep::{WIDENING, WIDEST_BEAM};
use crate::solve::{Bounds, Budget, Stop};

pub(super) struct Stages(Vec<Stage>);

impl Stages {
    /// Stages can be solved apart only if they need not share out men of other kinds.
    pub(super) fn new(choices: &ChoiceOrder) -> Self {
        let (kind, mut others) = (choices.open.unwrap_or(0), choices.army);
        others[kind] = 0;
        let stage = |steps| Stage {
            steps,
            kind,
            others,
            fewest: 0,
            best: None,
        };
        let mut stages: Vec<_> = match choices.pieces.len() {
            1 => choices.stages.iter().cloned().map(stage).collect(),
            _ => vec![stage(0..choices.steps.len())],
        };
        for target in choices.packing() {
            let stage = stages.partition_point(|stage| stage.steps.end <= target.last_step);
            stages[stage].fewest += 1;
        }
        let others: usize = others.into_iter().map(usize::from).sum();
        for stage in &mut stages {
            stage.fewest = stage.fewest.saturating_sub(others);
        }
        Self(stages)
    }

    /// Whether they take more men than a fixed army has.
    pub(super) fn are_too_many(&self, choices: &ChoiceOrder) -> bool {
        self.fewest() > choices.army[0].into()
    }

    fn fewest(&self) -> usize {
        self.0.iter().map(|stage| stage.fewest).sum()
    }

    fn best(&self) -> Option<Vec<Placed>> {
        let each = self.0.iter().map(|stage| Some(&stage.best.as_ref()?.1[..]));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
    }

    /// Runs one beam over each stage that is still in doubt, when they may have `most` men in all.
    fn beam(
        &mut self,
        bound: &LowerBound<'_>,
        most: usize,
        width: usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut fewest = self.fewest();
        for stage in &mut self.0 {
            let elsewhere = fewest - stage.fewest;
            if let Some(most) = most
                .checked_sub(elsewhere)
                .and_then(|most| stage.wanted(most))
            {
                stage.beam(bound, most, width, budget)?;
                fewest = elsewhere + stage.fewest;
            }
        }
        Ok(())
    }

    /// `false` if some strip has no way through at all.
    fn consult(&mut self, bound: &LowerBound<'_>) -> bool {
        self.0.iter_mut().for_each(|stage| stage.consult(bound));
        bound.price_from(0) < HOPELESS / 2
    }
}

/// Ever wider beams, of which the last takes at most `ticks`.
fn widths(bound: &LowerBound<'_>, ticks: Option<u64>) -> impl Iterator<Item = usize> + use<> {
    let widest = ticks.map_or(WIDEST_BEAM, |ticks| {
        WIDEST_BEAM.min(ticks / (TICKS_PER_STATE * bound.choices.steps.len().max(1)) as u64)
    });
    let narrower = |&width: &usize| (width > WIDENING).then_some(width / WIDENING);
    let widths: Vec<_> = std::iter::successors(Some(widest.max(1) as usize), narrower).collect();
    widths.into_iter().rev()
}

impl Sweep<'_> {
    /// Narrows the `bounds` on the fewest of the open kind, unless the board is too wide.
    pub(in crate::solve::fast::covering) fn narrow(
        &self,
        bounds: &Bounds,
        budget: &Budget,
    ) -> Result<(), Stop> {
        match self.0.pinned() {
            Some((pinned, man)) => Sweep(&pinned).run_beams(&[man], bounds, budget),
            None => self.run_beams(&[], bounds, budget),
        }
    }

    /// The `bounds` are those of the problem before some men were `pinned`.
    pub(in crate::solve::fast::covering) fn run_beams(
        &self,
        pinned: &[Placed],
        bounds: &Bounds,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let given = bounds.open().number_in(pinned);
        let Some(choices) = ChoiceOrder::new(self.0, Symmetry::Identity, budget)? else {
            bounds.below(0);
            return Ok(());
        };
        budget.progress().start(0);
        let mut stages = Stages::new(&choices);
        bounds.at_least(given + stages.fewest());
        widen(&choices, budget, &mut |bound, ticks| {
            if !stages.consult(bound) {
                bounds.below(0);
            }
            for width in widths(bound, ticks) {
                bounds.at_least(given + stages.fewest());
                if bounds.is_settled() {
                    break;
                }
                let most = bounds.possible().end() - usize::from(bounds.best().is_some());
                stages.beam(bound, most - given, width, budget)?;
                if let Some(mut men) = stages.best() {
                    men.extend(pinned);
                    bounds.found(&men);
                }
            }
            bounds.at_least(given + stages.fewest());
            Ok(bounds.is_settled().then_some(()))
        })?;
        Ok(())
    }
}
