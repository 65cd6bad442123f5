//! Shares the cost of each man among the strips that he lights.
//!
//! However the costs are shared, the cheapest ways through the strips together cost no more than a
//! solution does: the shares are the multipliers of a Lagrangian relaxation. The bound is highest when all
//! strips give a man on a square the same [rating](super::ratings), so coordinate ascent moves the shares
//! until they do. Annealing keeps it out of local optima. Rounding errors can weaken the bound, but not
//! falsify it: the shares end as whole numbers with the exact sum.

use super::choice_order::{ChoiceOrder, MOST_KINDS};
use super::ratings::{Pass, Rater};
use super::strip::{Node, Strip, layers_by_step};

use crate::solve::tuning::cover_sweep::{ANNEALING, HIGHEST_SHARE};
use crate::solve::{Meter, Stop};

pub(super) type Price = i64;

/// More than any army is worth, and still safe to add up over all the strips.
pub(super) const HOPELESS: Price = 1 << 50;
/// The cost of the strongest kind. Rounding the shares of thousands of men must cost far less than one.
const MAN: Price = 1 << 20;

const MOVES: usize = 1 + MOST_KINDS;

/// A value for each move of a step, the empty square first.
pub(super) type ByMove<T> = [T; MOVES];

/// For each kind, in proportion to the most targets that it lights.
pub(super) fn costs(choices: &ChoiceOrder) -> Vec<Price> {
    let is_target = |&&flag: &&usize| choices.flags[flag].is_some_and(|flag| flag.is_needed);
    let reach = |kind: usize| {
        let steps = choices.steps.iter();
        let flags = steps.filter_map(|step| step.raises[kind].as_ref());
        flags
            .map(|flags| flags.iter().filter(is_target).count())
            .fold(1, usize::max) as Price
    };
    let reaches: Vec<_> = (0..choices.pieces.len()).map(reach).collect();
    let longest = reaches.iter().copied().fold(1, Price::max);
    reaches.iter().map(|reach| MAN * reach / longest).collect()
}

/// By strip, layer and node: the price of the cheapest way to the end.
pub(super) type Cheapest = Vec<Vec<Vec<Price>>>;

/// The cheapest ways under good shares of `costs`.
pub(super) fn cheapest_ways(
    choices: &ChoiceOrder,
    strips: &[Strip],
    costs: &[Price],
    meter: &mut Meter<'_>,
) -> Result<Cheapest, Stop> {
    let mut shares = Shares::even(choices, strips, costs);
    if strips.len() > 1 && costs.iter().any(|&cost| cost > 0) {
        for (cold, overshoot) in ANNEALING {
            shares.level(strips, f64::from(cold).recip(), overshoot, meter)?;
        }
    }
    shares.cheapest_ways(strips, meter)
}

type StripAndLayer = (usize, usize);

/// What each strip pays for each man.
struct Shares {
    /// By strip and layer, in men.
    paid: Vec<Vec<ByMove<f64>>>,
    /// For each step, what each move costs, and the strips and layers that share this.
    steps: Vec<(ByMove<Price>, Vec<StripAndLayer>)>,
}

impl Shares {
    fn even(choices: &ChoiceOrder, strips: &[Strip], costs: &[Price]) -> Self {
        let cost = |option: usize| {
            let kind = option.checked_sub(1);
            kind.and_then(|kind| costs.get(kind)).unwrap_or(&0)
        };
        let costs = choices
            .steps
            .iter()
            .map(|step| std::array::from_fn(|option| cost(option) * Price::from(step.men)));
        let steps: Vec<(ByMove<Price>, _)> = costs.zip(layers_by_step(choices, strips)).collect();
        let even = |step: usize| {
            let (costs, layers) = &steps[step];
            costs.map(|cost| cost as f64 / MAN as f64 / layers.len() as f64)
        };
        let paid = |strip: &Strip| strip.layers.iter().map(|layer| even(layer.step)).collect();
        Self {
            paid: strips.iter().map(paid).collect(),
            steps,
        }
    }

    /// Each round passes the steps forwards and back, and moves the prices of each, keeping their sum, so
    /// that its strips rate each move alike.
    fn level(
        &mut self,
        strips: &[Strip],
        temperature: f64,
        overshoot: f64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let mut raters = Vec::from_iter(strips.iter().map(|strip| Rater::new(strip, temperature)));
        let mut changes = Vec::new();
        // A change has to travel across the board, so more strips take more rounds.
        let rounds = strips.len() / 2;
        // The first pass only finds what lies ahead of each node.
        for number in 0..=2 * rounds {
            let pass = [Pass::Back, Pass::On][number % 2];
            for step in 0..self.steps.len() {
                let (_, layers) = &self.steps[[self.steps.len() - 1 - step, step][number % 2]];
                let options = if number > 0 && layers.len() > 1 {
                    strips[0].moves_per_node
                } else {
                    0
                };
                for option in 1..options {
                    let paid = |&(strip, layer): &(usize, usize)| self.paid[strip][layer][option];
                    let rating = |at: &(usize, usize)| {
                        paid(at)
                            + raters[at.0]
                                .loss(at.1, option)
                                .clamp(-HIGHEST_SHARE, HIGHEST_SHARE)
                    };
                    changes.clear();
                    changes.extend(layers.iter().map(rating));
                    let mean = changes.iter().sum::<f64>() / layers.len() as f64;
                    changes
                        .iter_mut()
                        .for_each(|rating| *rating = overshoot * (mean - *rating));
                    let room = |(at, change): (_, &f64)| {
                        (HIGHEST_SHARE - paid(at) * change.signum()) / change.abs()
                    };
                    let scale = layers.iter().zip(&changes).map(room).fold(1.0, f64::min);
                    for (&(strip, layer), change) in layers.iter().zip(&changes) {
                        self.paid[strip][layer][option] += scale.max(0.0) * change;
                    }
                }
                for &(strip, layer) in layers {
                    meter.tick(5 + strips[strip].layers[layer].moves.len() / 8)?;
                    raters[strip].cross(layer, &self.paid[strip][layer], pass);
                }
            }
        }
        Ok(())
    }

    /// What is unpaid once the shares are rounded goes to one strip.
    fn cheapest_ways(&self, strips: &[Strip], meter: &mut Meter<'_>) -> Result<Cheapest, Stop> {
        let round = |paid: &ByMove<f64>| paid.map(|men| Price::from((men * MAN as f64) as i32));
        let round_all = |strip: &Vec<_>| strip.iter().map(round).collect();
        let mut prices: Vec<Vec<_>> = self.paid.iter().map(round_all).collect();
        for (costs, layers) in &self.steps {
            for (option, cost) in costs.iter().enumerate() {
                let paid = layers
                    .iter()
                    .map(|&(strip, layer)| prices[strip][layer][option]);
                let unpaid = cost - paid.sum::<Price>();
                if let Some(&(strip, layer)) = layers.first() {
                    prices[strip][layer][option] += unpaid;
                }
            }
        }
        strips
            .iter()
            .zip(&prices)
            .map(|(strip, prices)| solve(strip, prices, meter))
            .collect()
    }
}

/// By layer and node: the price of the cheapest way to the end.
fn solve(
    strip: &Strip,
    prices: &[ByMove<Price>],
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<Price>>, Stop> {
    let mut tables = Vec::new();
    let mut after = vec![HOPELESS, 0];
    for (layer, prices) in strip.layers.iter().zip(prices).rev() {
        meter.tick(3 + layer.moves.len() / 8)?;
        let through = |(&node, price): (&Node, &Price)| match after[usize::from(node)] {
            HOPELESS => HOPELESS,
            rest => rest + price,
        };
        let best = |moves: &[Node]| {
            moves
                .iter()
                .zip(prices)
                .map(through)
                .fold(HOPELESS, Price::min)
        };
        let before = layer
            .moves
            .chunks_exact(strip.moves_per_node)
            .map(best)
            .collect();
        tables.push(std::mem::replace(&mut after, before));
    }
    tables.push(after);
    tables.reverse();
    Ok(tables)
}
