//! The moves of the sweep, less those after which the men left cannot light the rest.
//!
//! A state is one node in each strip, and the men left. Every node knows the price of the cheapest way
//! on through its strip, and the men left must be worth the sum of these.

use super::choice_order::{Army, ChoiceOrder, MOST_KINDS};
use super::prices::{self, Cheapest, Price};
use super::strip::{Node, START, Strip, layers_by_step};
use crate::solve::{Budget, Stop, schedule};

/// A state fills 16 bytes with the few strips, and one cache line with the most.
pub(super) const FEW_STRIPS: usize = 8 - MOST_KINDS;
pub(super) const MOST_STRIPS: usize = 32 - MOST_KINDS;

/// Evaluates `$body` with the constant `$strips` set to the room that the states of `$bound` need.
macro_rules! with_strips {
    ($bound:expr, $strips:ident => $body:expr) => {
        if $bound.strips() <= super::lower_bound::FEW_STRIPS {
            const $strips: usize = super::lower_bound::FEW_STRIPS;
            $body
        } else {
            const $strips: usize = super::lower_bound::MOST_STRIPS;
            $body
        }
    };
}
pub(super) use with_strips;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State<const S: usize> {
    pub(super) nodes: [Node; S],
    pub(super) left: Army,
}

impl<const S: usize> State<S> {
    /// The state at the beginning of a stage.
    pub(super) fn fresh(left: Army) -> Self {
        let nodes = [START; S];
        Self { nodes, left }
    }

    /// Well mixed in every bit.
    #[inline]
    pub(super) fn digest(&self) -> u64 {
        let pack = |[a, b, c, d]: [u16; 4]| {
            [d, c, b, a]
                .iter()
                .fold(0, |all, &it| all << 16 | u64::from(it))
        };
        let mix = |hash: u64, word: u64| {
            let product =
                u128::from(hash ^ 0x9e37_79b9_7f4a_7c15) * u128::from(word ^ 0xd1b5_4a32_d192_ed03);
            (product >> 64) as u64 ^ product as u64
        };
        let ([a, b, c], (fours, _)) = (self.left, self.nodes.as_chunks());
        let last = pack([self.nodes[S - 1], a, b, c]);
        fours
            .iter()
            .copied()
            .map(pack)
            .fold(last, mix)
            .wrapping_mul(0x2545_f491_4f6c_dd1d)
    }
}

/// One move from a state.
#[derive(Clone, Copy)]
pub(super) struct Move<const S: usize> {
    /// `None` leaves the square empty.
    pub(super) kind: Option<usize>,
    pub(super) to: State<S>,
    /// How much more the men left are worth than they must be.
    pub(super) slack: Price,
}

/// What lies ahead of one step.
#[derive(Clone, Copy, Default)]
struct Ahead {
    /// The next layer of each strip.
    layers: [u16; MOST_STRIPS],
    /// The squares left, this step's included.
    room: u32,
}

pub(super) struct LowerBound<'a> {
    pub(super) choices: &'a ChoiceOrder,
    strips: Vec<Strip>,
    cheapest: Cheapest,
    /// For each step, and for the end.
    ahead: Vec<Ahead>,
    /// Of one man of each kind.
    pub(super) costs: Vec<Price>,
}

impl<'a> LowerBound<'a> {
    /// `None` if so few strips would be too wide.
    pub(super) fn new(
        choices: &'a ChoiceOrder,
        strips: usize,
        costs: Vec<Price>,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let edge = |strip: usize| (strip * choices.lanes + strips / 2) / strips;
        let built = schedule::map(0..strips, budget, |strip, meter| {
            Strip::new(choices, edge(strip)..edge(strip + 1), meter)
        })?;
        let Some(strips) = built.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let cheapest = prices::cheapest_ways(choices, &strips, &costs, &mut budget.meter())?;

        let mut next = Ahead {
            room: choices.steps.iter().map(|step| u32::from(step.men)).sum(),
            ..Ahead::default()
        };
        let mut ahead = vec![next];
        for (step, layers) in choices.steps.iter().zip(layers_by_step(choices, &strips)) {
            next.room -= u32::from(step.men);
            layers
                .iter()
                .for_each(|&(strip, _)| next.layers[strip] += 1);
            ahead.push(next);
        }
        Ok(Some(Self {
            choices,
            strips,
            cheapest,
            ahead,
            costs,
        }))
    }

    pub(super) fn strips(&self) -> usize {
        self.strips.len()
    }

    /// The nodes and the layers of all the strips.
    pub(super) fn size(&self) -> (usize, usize) {
        let widths = || self.strips.iter().flat_map(Strip::widths);
        (widths().sum(), widths().count())
    }

    /// What the strips say that the stages from `step` on cost at least.
    pub(super) fn price_from(&self, step: usize) -> Price {
        let strips = self.cheapest.iter().zip(self.ahead[step].layers);
        let prices =
            strips.map(|(cheapest, layer)| cheapest[usize::from(layer)][usize::from(START)]);
        prices.sum()
    }

    pub(super) fn worth(&self, army: &Army) -> Price {
        let kinds = army.iter().zip(&self.costs);
        kinds.map(|(&men, cost)| Price::from(men) * cost).sum()
    }

    /// The slack of a whole army before the first step.
    pub(super) fn first_slack(&self) -> Price {
        self.worth(&self.choices.army) - self.price_from(0)
    }

    /// The tables of `step`. Only the men whose number is given must all find room, and the `unlimited`
    /// kind is not one of those.
    pub(super) fn step(&self, step: usize, unlimited: Option<usize>) -> StepTables<'_> {
        let (now, next) = (&self.ahead[step], &self.ahead[step + 1]);
        let choice = &self.choices.steps[step];
        let is_touched = |&strip: &usize| next.layers[strip] > now.layers[strip];
        let lane = |strip: usize| {
            let layer = usize::from(now.layers[strip]);
            Lane {
                strip,
                moves: &self.strips[strip].layers[layer].moves,
                before: &self.cheapest[strip][layer],
                after: &self.cheapest[strip][layer + 1],
            }
        };
        let cost = |kind: usize| {
            Some(self.costs.get(kind)? * Price::from(choice.men))
                .filter(|_| choice.raises[kind].is_some())
        };
        let idle = |strip: usize| {
            let layer = usize::from(now.layers[strip]);
            (strip, &self.cheapest[strip][layer][..])
        };
        StepTables {
            idle: (0..self.strips.len())
                .filter(|strip| !is_touched(strip))
                .map(idle)
                .collect(),
            worth: std::array::from_fn(|kind| self.costs.get(kind).copied().unwrap_or(0)),
            lanes: (0..self.strips.len())
                .filter(is_touched)
                .map(lane)
                .collect(),
            moves_per_node: 1 + self.costs.len(),
            costs: std::array::from_fn(cost),
            unlimited,
            men: choice.men,
            room: next.room,
        }
    }
}

/// What one step does in one strip.
struct Lane<'a> {
    strip: usize,
    moves: &'a [Node],
    /// The cheapest ways from the nodes on either side.
    before: &'a [Price],
    after: &'a [Price],
}

pub(super) struct StepTables<'a> {
    /// Only the strips that the step touches.
    lanes: Vec<Lane<'a>>,
    /// The other strips, each with the cheapest ways from its nodes.
    idle: Vec<(usize, &'a [Price])>,
    /// Of one man of each kind.
    worth: [Price; MOST_KINDS],
    moves_per_node: usize,
    /// `None` for a kind that cannot stand here.
    costs: [Option<Price>; MOST_KINDS],
    unlimited: Option<usize>,
    men: u16,
    room: u32,
}

impl StepTables<'_> {
    /// Calls `take` with each move from `state` that the bounds allow. It is quicker if the `slack` of
    /// the state is known, as only the strips that the step touches need then be looked up.
    #[inline]
    pub(super) fn moves<const S: usize>(
        &self,
        state: &State<S>,
        slack: Option<Price>,
        mut take: impl FnMut(Move<S>),
    ) {
        let men: u32 = state.left.iter().copied().map(u32::from).sum();
        let price = |strip: usize, cheapest: &[Price]| cheapest[usize::from(state.nodes[strip])];
        // What the men left are worth beyond all that this step leaves unchanged.
        let slack = match slack {
            Some(slack) => {
                let touched = self.lanes.iter().map(|lane| price(lane.strip, lane.before));
                slack + touched.sum::<Price>()
            }
            None => {
                let worth = state
                    .left
                    .iter()
                    .zip(self.worth)
                    .map(|(&men, cost)| Price::from(men) * cost);
                let idle = self
                    .idle
                    .iter()
                    .map(|&(strip, cheapest)| price(strip, cheapest));
                worth.sum::<Price>() - idle.sum::<Price>()
            }
        };
        for option in 0..self.moves_per_node {
            let kind = option.checked_sub(1);
            let (mut to, mut men, mut slack) = (*state, men, slack);
            if let Some(kind) = kind {
                let Some(cost) = self.costs[kind] else {
                    continue;
                };
                slack -= cost;
                if self.unlimited != Some(kind) {
                    let Some(left) = to.left[kind].checked_sub(self.men) else {
                        continue;
                    };
                    to.left[kind] = left;
                    men -= u32::from(self.men);
                }
            }
            for lane in &self.lanes {
                let node =
                    lane.moves[usize::from(state.nodes[lane.strip]) * self.moves_per_node + option];
                to.nodes[lane.strip] = node;
                slack -= lane.after[usize::from(node)];
            }
            if slack >= 0 && men <= self.room {
                take(Move { kind, to, slack });
            }
        }
    }
}
