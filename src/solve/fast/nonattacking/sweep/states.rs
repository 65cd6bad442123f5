//! A set of states with their counts, and the step that takes it across one square.

use num_bigint::BigUint;

use super::counts::{Counts, Span};
use super::stages::{MenLeft, Stage, slid};
use crate::solve::common::BitSet;
use crate::solve::{Budget, Meter, Reservation, Stop};

/// States between two ticks of the meter, which is then not felt in the inner loop.
const BATCH: usize = 256;
const VACANT: u32 = u32::MAX;
/// Far enough below what a [`Span`] can point at that one batch cannot pass it.
const MOST_COUNTS: usize = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct State<const W: usize> {
    pub(super) blocked: BitSet<W>,
    men_left: MenLeft,
    counts: Span,
}

/// The high bits are the well-mixed ones.
#[inline]
pub(super) fn hash<const W: usize>(set: &BitSet<W>, seed: u64) -> u64 {
    let mix =
        |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    set.0
        .iter()
        .fold(seed.wrapping_mul(0xd6e8_feb8_6659_fd93), mix)
}

/// The same state may be present twice, until the next step.
pub(super) struct States<const W: usize> {
    pub(super) states: Vec<State<W>>,
    counts: Counts,
    /// How many counts the states have between them.
    live: usize,
}

impl<const W: usize> States<W> {
    /// The empty placement.
    pub(super) fn initial(main: u16, men_left: MenLeft) -> Self {
        let state = State {
            blocked: BitSet::EMPTY,
            men_left,
            counts: Span {
                fewest: main,
                most: main,
                start: 0,
            },
        };
        Self {
            states: vec![state],
            counts: Counts::one(),
            live: 1,
        }
    }

    /// Of a copy made by [`Self::reordered`].
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + 8 * self.live * self.counts.limbs()
    }

    /// Becomes a copy of some runs of states, each from a set made by [`Self::reordered`].
    pub(super) fn gather<'a>(
        &mut self,
        runs: impl Iterator<Item = (&'a Self, &'a [State<W>])> + Clone,
    ) {
        let limbs = runs.clone().map(|(source, _)| source.counts.limbs());
        self.counts.clear(limbs.max().unwrap_or(1));
        self.states.clear();
        for (source, states) in runs {
            if let (Some(first), Some(last)) = (states.first(), states.last()) {
                let (first, last) = (first.counts, last.counts);
                let len = (last.start - first.start) as usize + last.len();
                let start = self.counts.append(&source.counts, first.start, len);
                self.states.extend(states.iter().map(|&(mut state)| {
                    state.counts.start = state.counts.start - first.start + start;
                    state
                }));
            }
        }
        self.live = self.counts.len();
    }

    /// A copy with its states in the given order, and their counts in the same.
    pub(super) fn reordered(&self, order: impl Iterator<Item = usize>) -> Self {
        let mut counts = Counts::with_capacity(self.live, self.counts.limbs());
        let states = order.map(|index| {
            let mut state = self.states[index];
            state.counts.start =
                counts.append(&self.counts, state.counts.start, state.counts.len());
            state
        });
        Self {
            states: states.collect(),
            counts,
            live: self.live,
        }
    }

    /// Each count, with the men that it leaves to the main squad and to the others.
    pub(super) fn entries(&self) -> impl Iterator<Item = (usize, MenLeft, BigUint)> {
        self.states.iter().flat_map(move |state| {
            let Span {
                fewest,
                most,
                start,
            } = state.counts;
            let places = (fewest..=most).zip(start as usize..);
            places.map(move |(left, place)| (left.into(), state.men_left, self.counts.get(place)))
        })
    }
}

/// One thread's states, and the tables with which it steps them.
pub(super) struct Stepper<const W: usize> {
    pub(super) current: States<W>,
    previous: Vec<State<W>>,
    /// An open hash table of places in `current`.
    slots: Vec<u32>,
    room: Reservation,
}

impl<const W: usize> Stepper<W> {
    pub(super) fn new(current: States<W>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            current,
            previous: Vec::new(),
            slots: Vec::new(),
            room: budget.reserve(0)?,
        })
    }

    /// Takes `current` across one square, and returns the ticks spent.
    pub(super) fn step(&mut self, stage: &Stage<W>, meter: &mut Meter<'_>) -> Result<usize, Stop> {
        if self.current.counts.len() > 4 * self.current.live + 1024 {
            self.current = self.current.reordered(0..self.current.states.len());
        }
        std::mem::swap(&mut self.previous, &mut self.current.states);
        let States {
            states,
            counts,
            live,
        } = &mut self.current;
        let most = self.previous.len() * (1 + stage.placings.len());
        let slots = (2 * most).next_power_of_two().max(2);
        let states_held = self.previous.capacity() + states.capacity().max(most);
        let tables = states_held * size_of::<State<W>>() + 4 * slots.max(self.slots.capacity());
        self.room.resize(tables + counts.capacity_in_bytes())?;
        self.slots.clear();
        self.slots.resize(slots, VACANT);
        states.clear();
        states.reserve_exact(most);

        let mut spent = 0;
        for batch in self.previous.chunks(BATCH) {
            let (written, capacity) = (counts.len(), counts.capacity_in_bytes());
            let offers = Successors {
                stage,
                states,
                counts,
                slots: &mut self.slots,
            }
            .of(batch);
            let ticks = 8
                + offers * (2 + W + stage.others.len()) / 2
                + (counts.len() - written) * counts.limbs() / 4;
            spent += ticks;
            meter.tick(ticks)?;
            if counts.capacity_in_bytes() > capacity {
                self.room.resize(tables + counts.capacity_in_bytes())?;
            }
            if counts.len() > MOST_COUNTS {
                return Err(Stop::MemoryLimit);
            }
        }
        *live = states.iter().map(|state| state.counts.len()).sum();
        Ok(spent)
    }
}

struct Successors<'a, const W: usize> {
    stage: &'a Stage<W>,
    states: &'a mut Vec<State<W>>,
    counts: &'a mut Counts,
    slots: &'a mut [u32],
}

impl<const W: usize> Successors<'_, W> {
    /// For each of `parents`, leaves the square empty and makes each choice that is allowed. Returns
    /// the number of ways tried.
    fn of(mut self, parents: &[State<W>]) -> usize {
        let mut offers = parents.len();
        for parent in parents {
            let blocked = slid(&parent.blocked, self.stage.slide);
            self.offer(State { blocked, ..*parent });
            for placing in &self.stage.placings {
                if parent.blocked.contains(placing.bit) {
                    continue;
                }
                let (men_left, counts) = match placing.slot {
                    Some(slot) => (parent.men_left.less(slot, placing.men), Some(parent.counts)),
                    None => (
                        Some(parent.men_left),
                        parent.counts.after_placing(placing.men),
                    ),
                };
                if let (Some(men_left), Some(counts)) = (men_left, counts) {
                    offers += 1;
                    self.offer(State {
                        blocked: blocked | placing.blocks,
                        men_left,
                        counts,
                    });
                }
            }
        }
        offers
    }

    #[inline(always)]
    fn offer(&mut self, mut state: State<W>) {
        let Stage { main, others, .. } = self.stage;
        state.counts.most = main.room(&state.blocked, state.counts.most.into()) as u16;
        if state.counts.most < state.counts.fewest {
            return;
        }
        state.blocked = main.forget_if_done(state.blocked, state.counts.most.into());
        for (slot, ahead_of) in (0..).zip(others) {
            let left = state.men_left.get(slot);
            if ahead_of.room(&state.blocked, left) < left {
                return;
            }
            state.blocked = ahead_of.forget_if_done(state.blocked, left);
        }
        let mask = self.slots.len() - 1;
        let mut slot =
            (hash(&state.blocked, state.men_left.0) >> (mask as u64).leading_zeros()) as usize;
        while let Some(known) = self.states.get_mut(self.slots[slot] as usize) {
            if known.blocked == state.blocked && known.men_left == state.men_left {
                known.counts = self.counts.merge(known.counts, state.counts);
                return;
            }
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = self.states.len() as u32;
        self.states.push(state);
    }
}
