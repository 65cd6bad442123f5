//! A depth-first search that can pause, and hand over part of its tree.
//!
//! Each branch asks whether some man of a kind stands on some squares: on one, or on a line.

use super::lines::enforce_cliques;
use super::model::Model;
use super::state::{Dead, Need, State, dead_if};
use super::symmetry::{self, Agreement};
use super::{Bits, Kinds};

#[derive(Clone, Copy)]
pub(super) struct Branch<B> {
    pub(super) kind: usize,
    pub(super) squares: B,
}

/// The left side and the right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Some,
    None,
}

/// A state that is yet to be examined, and the last of the `depth` branches that lead to it.
#[derive(Clone, Copy)]
struct Node<B> {
    state: State<B>,
    agreement: Agreement,
    depth: usize,
    side: Side,
}

pub(super) struct Subtree<B> {
    path: Vec<(Branch<B>, Side)>,
    /// The next is the last.
    nodes: Vec<Node<B>>,
}

/// Takes a solution, and the number of solutions in its class.
pub(super) type Visit<'a, B> = dyn FnMut(&State<B>, usize) + 'a;

impl<B: Bits> Subtree<B> {
    pub(super) fn whole(model: &Model<B>) -> Self {
        let mut agreement = [None; 7];
        agreement[..model.symmetries.len()].fill(Some(0));
        let mut root = Node {
            state: model.start,
            agreement,
            depth: 0,
            side: Side::Some,
        };
        let is_alive = root.state.fill(model, model.kinds, model.drawn).is_ok();
        Self {
            path: Vec::new(),
            nodes: Vec::from_iter(is_alive.then_some(root)),
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Gives up the part that it would search last, which is likely the largest.
    pub(super) fn split(&mut self) -> Option<Self> {
        let node = (self.nodes.len() > 1).then(|| self.nodes.remove(0))?;
        Some(Self {
            path: self.path[..node.depth].to_vec(),
            nodes: vec![node],
        })
    }

    /// Examines up to so many `states`, and says how many it did.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        model: &Model<B>,
        states: usize,
        visit: &mut Visit<'_, B>,
    ) -> usize {
        for examined in 0..states {
            let Some(mut node) = self.nodes.pop() else {
                return examined;
            };
            self.path.truncate(node.depth);
            match self.examine(model, &mut node) {
                Ok(Some(branch)) => {
                    self.path.push((branch, Side::Some));
                    let depth = node.depth + 1;
                    self.nodes.extend([Side::None, Side::Some].map(|side| Node {
                        depth,
                        side,
                        ..node
                    }));
                }
                Ok(None) => {
                    let unchanged = 1 + node.agreement.iter().flatten().count();
                    visit(&node.state, (1 + model.symmetries.len()) / unchanged);
                }
                Err(Dead) => {}
            }
        }
        states
    }

    /// Draws conclusions, and gives the next branch. With none, the state is a solution.
    #[inline(always)]
    fn examine(&mut self, model: &Model<B>, node: &mut Node<B>) -> Result<Option<Branch<B>>, Dead> {
        let state = &mut node.state;
        if let Some((branch, side)) = self.path.last_mut() {
            *side = node.side;
            match side {
                Side::Some => state.reserve(model, branch.kind, branch.squares)?,
                Side::None => state.forbid(branch.kind, branch.squares)?,
            }
        }
        loop {
            let (placed, mut need) = (state.placed, Need::NONE);
            let was_complete = state.of(model.kinds) == placed;
            enforce_numbers(model, state)?;
            symmetry::enforce(model, &self.path, state, &mut node.agreement)?;
            for (branch, side) in self.path.iter().filter(|_| !model.contests.is_empty()) {
                dead_if(*side == Side::Some && !(state.may[branch.kind] & branch.squares).any())?;
            }
            for watch in &model.watches {
                watch.enforce(model, state, &mut need)?;
            }
            for census in &model.censuses {
                census.enforce(model, state)?;
            }
            for limit in &model.limits {
                limit.enforce(model, state, &mut need)?;
            }
            for partition in &model.partitions {
                partition.enforce(model, state, &mut need)?;
            }
            for kind in model.packed.members() {
                enforce_cliques(model, state, kind, &mut need)?;
            }
            // Another pass pays only after a new man, or to judge a whole placement exactly.
            if was_complete {
                return Ok(None);
            } else if state.placed == placed
                && let Some(branch) = choose(model, state, need)
            {
                return Ok(Some(branch));
            }
        }
    }
}

/// Sees that each kind has its number of men.
#[inline(always)]
fn enforce_numbers<B: Bits>(model: &Model<B>, state: &mut State<B>) -> Result<(), Dead> {
    for (kind, &number) in model.numbers.iter().enumerate() {
        let (room, placed) = (
            state.may[kind].len(),
            (state.may[kind] & state.placed).len(),
        );
        dead_if(room < number || placed > number)?;
        if placed == number {
            state.may[kind] &= state.placed;
        } else if room == number {
            state.fill(model, Kinds::bit(kind), state.may[kind])?;
        }
    }
    dead_if(state.of(model.kinds).len() < model.number(model.kinds))
}

/// The most urgent need, or else the most contested line, or else a square for the smallest squad.
#[inline(always)]
fn choose<B: Bits>(model: &Model<B>, state: &State<B>, need: Need<B>) -> Option<Branch<B>> {
    let first = |kind: usize, squares: B| {
        let open = state.open(kind) & squares;
        open.any().then(|| Branch {
            kind,
            squares: B::bit(open.first()),
        })
    };
    if let Some(branch) = need
        .kinds
        .members()
        .find_map(|kind| first(kind, need.squares))
    {
        return Some(branch);
    }
    let (mut best, mut highest) = (None, 0);
    let mut consider = |score: usize, kind: usize, squares: B| {
        if score > highest {
            (best, highest) = (Some(Branch { kind, squares }), score);
        }
    };
    for &([kind, other], line) in &model.contests {
        consider(
            (state.open(kind) & line).len() * (state.open(other) & line).len(),
            kind,
            line,
        );
    }
    if best.is_some() {
        return best;
    }
    let left = |&kind: &usize| model.numbers[kind].abs_diff((state.may[kind] & state.placed).len());
    let kind = model
        .kinds
        .members()
        .filter(|&kind| state.open(kind).any())
        .min_by_key(left)?;
    let rivals = |square: &usize| {
        let rivals = model
            .kinds
            .members()
            .map(|other| model.conflicts(kind, *square, other) & state.may[other]);
        std::cmp::Reverse(rivals.map(B::len).sum::<usize>())
    };
    first(kind, B::bit(state.open(kind).members().min_by_key(rivals)?))
}
