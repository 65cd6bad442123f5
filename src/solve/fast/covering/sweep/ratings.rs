//! How one strip rates a man on a square: how much dearer the paths through him are than those that
//! leave the square empty. All prices are in men.
//!
//! A set of paths is summed up by its weight, the sum of `exp(-price / temperature)`: a smoothed minimum. `libm`
//! makes the ratings the same on every machine, as the order of solutions depends on them.

use super::prices::ByMove;
use super::strip::{DEAD, Node, START, Strip};

/// Spares a division by zero.
const LEAST_WEIGHT: f64 = 1e-250;

/// Adds so many weights, in four chains so that the processor need not wait for each sum.
#[inline]
fn sum(terms: usize, weight: impl Fn(usize) -> f64) -> f64 {
    let mut chains = [0.0; 4];
    for four in 0..terms / 4 {
        for (index, chain) in chains.iter_mut().enumerate() {
            *chain += weight(4 * four + index);
        }
    }
    (terms / 4 * 4..terms)
        .map(weight)
        .chain(chains)
        .sum::<f64>()
        + LEAST_WEIGHT
}

#[derive(Clone, Copy)]
pub(super) enum Pass {
    On,
    Back,
}

pub(super) struct Rater<'a> {
    strip: &'a Strip,
    temperature: f64,
    /// For each node before the current step, the paths to it, and for each one after, those from it.
    nodes: Vec<Vec<f64>>,
}

impl<'a> Rater<'a> {
    pub(super) fn new(strip: &'a Strip, temperature: f64) -> Self {
        let mut nodes: Vec<_> = strip.widths().map(|width| vec![0.0; width]).collect();
        for end in [0, strip.layers.len()] {
            nodes[end][usize::from(START)] = 1.0;
        }
        Self {
            strip,
            temperature,
            nodes,
        }
    }

    /// How much dearer the paths through a move are than those through the empty square, its own price
    /// aside.
    pub(super) fn loss(&self, layer: usize, option: usize) -> f64 {
        let (moves, options) = (&self.strip.layers[layer].moves, self.strip.moves_per_node);
        let (before, after) = (&self.nodes[layer], &self.nodes[layer + 1]);
        let through = |option: usize| {
            sum(before.len(), |node| {
                before[node] * after[usize::from(moves[node * options + option])]
            })
        };
        self.temperature * libm::log(through(0) / through(option))
    }

    /// Carries the paths over one layer.
    pub(super) fn cross(&mut self, layer: usize, prices: &ByMove<f64>, pass: Pass) {
        let (moves, options) = (&self.strip.layers[layer].moves, self.strip.moves_per_node);
        let (earlier, later) = self.nodes.split_at_mut(layer + 1);
        let (before, after) = (&mut earlier[layer], &mut later[0]);
        match pass {
            Pass::On => after.fill(0.0),
            Pass::Back => before.fill(0.0),
        }
        for (option, &price) in prices[..options].iter().enumerate() {
            let factor = libm::exp(-price / self.temperature);
            let ends = moves
                .chunks_exact(options)
                .map(|moves: &[Node]| usize::from(moves[option]));
            match pass {
                Pass::On => {
                    for (end, &paths) in ends.zip(&*before) {
                        after[end] += paths * factor;
                    }
                }
                Pass::Back => {
                    for (end, paths) in ends.zip(&mut *before) {
                        *paths += factor * after[end];
                    }
                }
            }
        }
        after[usize::from(DEAD)] = 0.0;
        // Only the ratios within a layer matter, so its weights are kept in range.
        let reached = match pass {
            Pass::On => after,
            Pass::Back => before,
        };
        let scale = 1.0 / sum(reached.len(), |node| reached[node]);
        reached.iter_mut().for_each(|weight| *weight *= scale);
    }
}
