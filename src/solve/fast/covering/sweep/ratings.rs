//! How one strip rates a man on a square: how much dearer the paths through him are than those that
//! leave the square empty. All prices are in men.
//!
//! `libm` makes the ratings the same on every machine, as the order of solutions depends on them.

use super::prices::ByMove;
use super::strip::{DEAD, Node, START, Strip};

/// A way to sum up a set of paths in one number.
pub(super) trait Paths: Copy {
    const NONE: f64;

    /// One path with this price.
    fn at(self, price: f64) -> f64;
    fn either(one: f64, other: f64) -> f64;
    /// The paths of `first`, each followed by each of `second`.
    fn then(first: f64, second: f64) -> f64;
    /// How much dearer `one` is than `other`.
    fn excess(self, one: f64, other: f64) -> f64;
    /// Keeps the numbers of a layer in range. Only their excess over each other matters.
    fn rescale(_layer: &mut [f64]) {}
}

/// The sum of the weights `exp(-price / temperature)`: a smoothed minimum.
#[derive(Clone, Copy)]
pub(super) struct ByWeight {
    pub(super) temperature: f64,
}

impl ByWeight {
    /// Spares a division by zero.
    const LEAST: f64 = 1e-250;
}

impl Paths for ByWeight {
    const NONE: f64 = 0.0;

    fn at(self, price: f64) -> f64 {
        libm::exp(-price / self.temperature)
    }

    fn either(one: f64, other: f64) -> f64 {
        one + other
    }

    fn then(first: f64, second: f64) -> f64 {
        first * second
    }

    fn excess(self, one: f64, other: f64) -> f64 {
        self.temperature * libm::log((other + Self::LEAST) / (one + Self::LEAST))
    }

    fn rescale(layer: &mut [f64]) {
        let scale = 1.0 / (fold::<Self>(layer.len(), |node| layer[node]) + Self::LEAST);
        layer.iter_mut().for_each(|weight| *weight *= scale);
    }
}

/// The least price.
#[derive(Clone, Copy)]
pub(super) struct ByCheapest;

impl Paths for ByCheapest {
    /// Finite, so that its excess over itself is a number.
    const NONE: f64 = 1e9;

    fn at(self, price: f64) -> f64 {
        price
    }

    fn either(one: f64, other: f64) -> f64 {
        if one < other { one } else { other }
    }

    fn then(first: f64, second: f64) -> f64 {
        first + second
    }

    fn excess(self, one: f64, other: f64) -> f64 {
        one - other
    }
}

/// Sums up so many sets of paths, in four chains so that the processor need not wait for each sum.
#[inline]
fn fold<P: Paths>(sets: usize, paths: impl Fn(usize) -> f64) -> f64 {
    let mut chains = [P::NONE; 4];
    for four in 0..sets / 4 {
        for (index, chain) in chains.iter_mut().enumerate() {
            *chain = P::either(*chain, paths(4 * four + index));
        }
    }
    (sets / 4 * 4..sets)
        .map(paths)
        .chain(chains)
        .fold(P::NONE, P::either)
}

#[derive(Clone, Copy)]
pub(super) enum Pass {
    On,
    Back,
}

pub(super) struct Rater<'a, P> {
    strip: &'a Strip,
    paths: P,
    /// For each node before the current step, the paths to it, and for each one after, those from it.
    nodes: Vec<Vec<f64>>,
}

impl<'a, P: Paths> Rater<'a, P> {
    pub(super) fn new(strip: &'a Strip, paths: P) -> Self {
        let mut nodes: Vec<_> = strip.widths().map(|width| vec![P::NONE; width]).collect();
        for end in [0, strip.layers.len()] {
            nodes[end][usize::from(START)] = paths.at(0.0);
        }
        Self {
            strip,
            paths,
            nodes,
        }
    }

    /// How much dearer the paths through a move are than those through the empty square, its own price
    /// aside.
    pub(super) fn loss(&self, layer: usize, option: usize) -> f64 {
        let (moves, options) = (&self.strip.layers[layer].moves, self.strip.moves_per_node);
        let (before, after) = (&self.nodes[layer], &self.nodes[layer + 1]);
        let through = |option: usize| {
            fold::<P>(before.len(), |node| {
                P::then(
                    before[node],
                    after[usize::from(moves[node * options + option])],
                )
            })
        };
        self.paths.excess(through(option), through(0))
    }

    /// Carries the paths over one layer.
    pub(super) fn cross(&mut self, layer: usize, prices: &ByMove<f64>, pass: Pass) {
        let (moves, options) = (&self.strip.layers[layer].moves, self.strip.moves_per_node);
        let (earlier, later) = self.nodes.split_at_mut(layer + 1);
        let (before, after) = (&mut earlier[layer], &mut later[0]);
        match pass {
            Pass::On => after.fill(P::NONE),
            Pass::Back => before.fill(P::NONE),
        }
        for (option, &price) in prices[..options].iter().enumerate() {
            let factor = self.paths.at(price);
            let ends = moves
                .chunks_exact(options)
                .map(|moves: &[Node]| usize::from(moves[option]));
            match pass {
                Pass::On => {
                    for (end, &paths) in ends.zip(&*before) {
                        after[end] = P::either(after[end], P::then(paths, factor));
                    }
                }
                Pass::Back => {
                    for (end, paths) in ends.zip(&mut *before) {
                        *paths = P::either(*paths, P::then(factor, after[end]));
                    }
                }
            }
        }
        after[usize::from(DEAD)] = P::NONE;
        P::rescale(match pass {
            Pass::On => after,
            Pass::Back => before,
        });
    }
}
