//! Every way to light the targets of a few neighbouring lanes, as a layered graph.
//!
//! There is a layer for each step that touches one of the strip's flags. A node is a set of flags that
//! are raised and still matter. A step has one move for leaving its square empty and one for each kind.
//! A move is dead if it is banned, or lets a target's last chance go by.

use std::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::choice_order::ChoiceOrder;
use super::prices::Price;
use crate::solve::tuning::cover_sweep::MOST_NODES;
use crate::solve::{Meter, Reservation, Stop};

/// A node's number within its layer.
pub(super) type Node = u16;

/// The node of every layer that dead moves lead to.
pub(super) const DEAD: Node = 0;
/// The only live node of the first and of the last layer, and of one between two stages.
pub(super) const START: Node = 1;

/// A node's share of the tables of [`super::prices`] and [`super::lower_bound`].
const BYTES_PER_NODE: usize = size_of::<f64>() + size_of::<Price>();

pub(super) struct Layer {
    pub(super) step: usize,
    /// For each node in turn, where each of its moves leads in the next layer.
    pub(super) moves: Vec<Node>,
}

pub(super) struct Strip {
    pub(super) layers: Vec<Layer>,
    pub(super) moves_per_node: usize,
    _room: Reservation,
}

impl Strip {
    /// `None` if it has too many nodes, in one layer or in all, or too many flags in play.
    pub(super) fn new(
        choices: &ChoiceOrder,
        lanes: Range<usize>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let moves_per_node = 1 + choices.pieces.len();
        let (mut room, mut all_nodes) = (meter.reserve(0)?, 0);
        let mut layers = Vec::new();
        let mut bits = vec![0u64; choices.flags.len()];
        let mut in_play = 0u64;
        let mut nodes = vec![0u64];
        let mut numbers = HashMap::with_hasher(FxBuildHasher);
        for (step, choice) in choices.steps.iter().enumerate() {
            let own = |number: usize| {
                let flag = choices.flags[number].filter(|it| lanes.contains(&it.lane))?;
                Some((number, flag))
            };
            // For each move, the flags that it raises and the one that bans it.
            let mut effects = vec![Some((0, 0))];
            let (mut due, mut expiring) = (0, 0);
            for (raises, ban) in choice.raises.iter().zip(choice.bans.clone()) {
                let mut raised = 0;
                for (number, flag) in raises.iter().flatten().copied().filter_map(own) {
                    if bits[number] == 0 {
                        let Some(bit) = 1u64.checked_shl(in_play.trailing_ones()) else {
                            return Ok(None);
                        };
                        (bits[number], in_play) = (bit, in_play | bit);
                    }
                    raised |= bits[number];
                    if flag.is_needed && flag.last_step == step {
                        due |= bits[number];
                    }
                }
                meter.tick(2 + raises.as_ref().map_or(0, Vec::len) / 4)?;
                expiring |= bits[ban];
                effects.push(raises.as_ref().map(|_| (raised, bits[ban])));
            }
            expiring |= due;
            if expiring == 0 && effects.iter().flatten().all(|&(raised, _)| raised == 0) {
                continue;
            }
            in_play &= !expiring;
            meter.tick(nodes.len() * moves_per_node)?;
            all_nodes += 1 + nodes.len();
            if all_nodes > MOST_NODES / choices.lanes * lanes.len() {
                return Ok(None);
            }
            room.resize(all_nodes * (moves_per_node * size_of::<Node>() + BYTES_PER_NODE))?;

            let mut moves = Vec::with_capacity((1 + nodes.len()) * moves_per_node);
            moves.resize(moves_per_node, DEAD);
            for before in std::mem::take(&mut nodes) {
                moves.extend(effects.iter().map(|effect| {
                    let after = match effect {
                        Some((raised, ban))
                            if before & ban == 0 && (before | raised) & due == due =>
                        {
                            (before | raised) & !expiring
                        }
                        _ => return DEAD,
                    };
                    *numbers.entry(after).or_insert_with(|| {
                        nodes.push(after);
                        nodes.len() as Node
                    })
                }));
            }
            if nodes.len() > Node::MAX.into() {
                return Ok(None);
            }
            // Even if no move leads there, the next layer has its `START`.
            nodes.resize(nodes.len().max(1), 0);
            numbers.clear();
            layers.push(Layer { step, moves });
        }
        Ok(Some(Self {
            layers,
            moves_per_node,
            _room: room,
        }))
    }

    /// The number of nodes before each layer's step, and after the last.
    pub(super) fn widths(&self) -> impl Iterator<Item = usize> {
        let layers = self.layers.iter();
        let widths = layers.map(|layer| layer.moves.len() / self.moves_per_node);
        widths.chain([[DEAD, START].len()])
    }
}

/// For each step, the strips that have a layer for it, and the number of that layer.
pub(super) fn layers_by_step(choices: &ChoiceOrder, strips: &[Strip]) -> Vec<Vec<(usize, usize)>> {
    let mut by_step = vec![Vec::new(); choices.steps.len()];
    for (strip, layers) in strips.iter().map(|strip| &strip.layers).enumerate() {
        for (number, layer) in layers.iter().enumerate() {
            by_step[layer.step].push((strip, number));
        }
    }
    by_step
}
