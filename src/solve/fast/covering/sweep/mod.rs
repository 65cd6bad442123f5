//! The sweep, for men whose light does not depend on each other.
//!
//! All that matters of the squares passed is then which targets near the frontier are lit and how many
//! men are left. The sweep passes the squares in order and merges the placements that agree in this. On a
//! wide board that alone leaves too many states, so the board is cut lengthwise into strips that are each
//! solved exactly, and a state is dropped if the strips together need more men than it has. Wider strips
//! give a better bound and cost more, so each width is tried for about as long as the next takes to
//! prepare.

mod beam;
mod choice_order;
mod count;
mod fewest;
mod list;
mod lower_bound;
mod prices;
mod ratings;
mod shards;
mod strip;

use num_bigint::BigUint;

use self::choice_order::{ChoiceOrder, MOST_KINDS};
use self::fewest::Stages;
use self::lower_bound::{FEW_STRIPS, LowerBound, MOST_STRIPS};
use super::problem::Problem;
use crate::chess::{Piece, Symmetry};
use crate::solve::common::burnside;
use crate::solve::tuning::cover_sweep::*;
use crate::solve::{Budget, Sink, Stop};

/// What a node costs to find and to price.
const TICKS_PER_NODE: f64 = 5.0;

/// Each of its methods gives `None` if the board is too wide for strips.
/// The problem must have fixed light, and no more kinds than [suit](Self::suits) it.
pub(super) struct Sweep<'a>(pub(super) &'a Problem<'a>);

impl Sweep<'_> {
    /// Whether the sweep applies, and is likely to beat the search when so many men are placed. It does
    /// if they are many for their reach, or if their lines are few enough to be told apart by its states.
    pub(super) fn suits(problem: &Problem<'_>, men: usize) -> bool {
        let is_apt = |kind: Piece| {
            let movement = problem.movement(kind.white());
            let stride = problem.free.len() / SAMPLED_SQUARES + 1;
            let squares = || problem.free.iter().step_by(stride);
            let geometry = problem.geometry();
            let reach = |&from| geometry.attacks(movement, from, |_| false).count();
            movement.is_leaper()
                || (problem.is_independent()
                    && !problem.is_tangled()
                    && movement.rides().len() <= 4)
                || squares().map(reach).sum::<usize>() < men.saturating_mul(squares().len())
        };
        problem.kinds().count() <= MOST_KINDS
            && problem.has_fixed_light()
            && problem.kinds().all(is_apt)
    }

    pub(super) fn count(&self, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        self.count_kept(Symmetry::Identity, budget)
    }

    /// `fundamental`, given the `total` of solutions.
    pub(super) fn classes(
        &self,
        total: &BigUint,
        budget: &Budget,
    ) -> Result<Option<BigUint>, Stop> {
        let mut fixed = |symmetry| self.count_kept(symmetry, budget);
        burnside::try_classes(total.clone(), &self.0.symmetries(), &mut fixed)
    }

    /// The solutions that `symmetry` keeps as they are. An open kind may come in any number.
    fn count_kept(&self, symmetry: Symmetry, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        let Some(choices) = ChoiceOrder::new(self.0, symmetry, budget)? else {
            return Ok(Some(BigUint::ZERO));
        };
        if choices.open.is_some() {
            return count_any(&choices, budget);
        }
        if Stages::new(&choices).are_too_many(&choices) {
            return Ok(Some(BigUint::ZERO));
        }
        widen(&choices, budget, &mut |bound, ticks| {
            count::count(bound, ticks, budget)
        })
    }

    pub(super) fn list(&self, budget: &Budget, sink: &mut Sink<'_>) -> Result<Option<()>, Stop> {
        let Some(choices) = ChoiceOrder::new(self.0, Symmetry::Identity, budget)? else {
            return Ok(Some(()));
        };
        budget.progress().start(0);
        if Stages::new(&choices).are_too_many(&choices) {
            return Ok(Some(()));
        }
        widen(&choices, budget, &mut |bound, ticks| {
            list::list(bound, ticks, budget, sink)
        })
    }
}

/// The narrowest strips that are tried, unless even those are too wide.
fn first_bound<'c>(
    choices: &'c ChoiceOrder,
    budget: &Budget,
) -> Result<Option<LowerBound<'c>>, Stop> {
    let most = choices.lanes.min(MOST_STRIPS);
    let strips = choices.lanes.div_ceil(NARROW_LANES).min(most);
    match LowerBound::new(choices, strips, prices::costs(choices), budget)? {
        None if strips < most => LowerBound::new(choices, most, prices::costs(choices), budget),
        bound => Ok(bound),
    }
}

/// Runs `work` on ever wider strips, with an allowance of ticks unless they are the widest, until
/// it gives a result.
fn widen<T>(
    choices: &ChoiceOrder,
    budget: &Budget,
    work: &mut Attempt<'_, T>,
) -> Result<Option<T>, Stop> {
    let Some(mut bound) = first_bound(choices, budget)? else {
        return Ok(None);
    };
    while let Some((strips, ticks)) = next_width(&bound) {
        if let Some(result) = work(&bound, Some(ticks))? {
            return Ok(Some(result));
        }
        match LowerBound::new(choices, strips, bound.costs.clone(), budget)? {
            Some(wider) => bound = wider,
            None => break,
        }
    }
    work(&bound, None)
}

/// One try with a bound and perhaps an allowance of ticks, which gives `None` if they were not enough.
type Attempt<'a, T> = dyn FnMut(&LowerBound<'_>, Option<u64>) -> Result<Option<T>, Stop> + 'a;

/// Men who may come in any number cost nothing, so the strips only serve to make the states small.
fn count_any(choices: &ChoiceOrder, budget: &Budget) -> Result<Option<BigUint>, Stop> {
    for strips in [FEW_STRIPS, MOST_STRIPS] {
        let (strips, costs) = (strips.min(choices.lanes), vec![0; choices.pieces.len()]);
        if let Some(bound) = LowerBound::new(choices, strips, costs, budget)? {
            return count::count(&bound, None, budget);
        }
    }
    Ok(None)
}

/// How many strips to try next, and about what they cost to prepare, if any fewer are feasible.
fn next_width(bound: &LowerBound<'_>) -> Option<(usize, u64)> {
    let (lanes, strips, (nodes, layers)) = (bound.choices.lanes, bound.strips(), bound.size());
    let nodes_per_layer =
        |fewer: usize| libm::pow(nodes as f64 / layers as f64, strips as f64 / fewer as f64);
    let cost = |fewer: usize| NODES_PER_LAYER + nodes_per_layer(fewer);
    let feasible = (1..strips)
        .rev()
        .take_while(|&fewer| nodes_per_layer(fewer) <= MOST_NODES_PER_LAYER);
    // One strip fewer is no dearer if the widest stays as it is.
    let is_tight = |fewer: usize| fewer == 1 || lanes.div_ceil(fewer - 1) > lanes.div_ceil(fewer);
    let is_next = |&fewer: &usize| is_tight(fewer) && cost(fewer) >= GROWTH * cost(strips);
    let fewer = feasible.clone().find(is_next).or(feasible.last())?;
    let nodes = cost(fewer).min(MOST_GROWTH * cost(strips)) * layers as f64;
    Some((fewer, (nodes * TICKS_PER_NODE) as u64))
}
