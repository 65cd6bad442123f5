//! A set of states with their counts, and the step that takes it across one square.

use std::iter::repeat_n;

use num_bigint::BigUint;

use super::stages::{Reserves, Stage, slid};
use crate::chess::BitSet;
use crate::solve::{Budget, Meter, Reservation, Stop};

/// States or transfers between two ticks of the meter.
const BATCH: usize = 256;
const VACANT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct State<const W: usize> {
    pub(super) blocked: BitSet<W>,
    pub(super) reserves: Reserves,
    /// It has a count for each number of men left to the main squad, from `fewest` to `most`.
    fewest: u16,
    most: u16,
    /// The place of the first of them.
    counts: u32,
}

impl<const W: usize> State<W> {
    fn len(&self) -> usize {
        usize::from(self.most - self.fewest) + 1
    }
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
    /// Each count is `limbs` words, the lowest first.
    counts: Vec<u64>,
    pub(super) limbs: usize,
}

impl<const W: usize> States<W> {
    pub(super) fn empty(limbs: usize) -> Self {
        Self {
            states: Vec::new(),
            counts: Vec::new(),
            limbs,
        }
    }

    /// The empty placement.
    pub(super) fn initial(main: u16, reserves: Reserves) -> Self {
        let state = State {
            blocked: BitSet::EMPTY,
            reserves,
            fewest: main,
            most: main,
            counts: 0,
        };
        Self {
            states: vec![state],
            counts: vec![1],
            limbs: 1,
        }
    }

    pub(super) fn clear(&mut self, limbs: usize) {
        self.states.clear();
        self.counts.clear();
        self.limbs = limbs;
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.counts[..])
    }

    fn capacity(&self) -> usize {
        self.states.capacity() * size_of::<State<W>>() + self.counts.capacity() * 8
    }

    /// Copies some states that stand together in `source`, whose counts may not be the wider.
    pub(super) fn append(&mut self, source: &Self, states: &[State<W>]) {
        let (Some(first), Some(last)) = (states.first(), states.last()) else {
            return;
        };
        let (start, end) = (first.counts as usize, last.counts as usize + last.len());
        let offset = ((self.counts.len() / self.limbs) as u32).wrapping_sub(first.counts);
        self.states.extend(states.iter().map(|state| State {
            counts: state.counts.wrapping_add(offset),
            ..*state
        }));
        let counts = &source.counts[start * source.limbs..end * source.limbs];
        if source.limbs == self.limbs {
            self.counts.extend_from_slice(counts);
        } else {
            for count in counts.chunks(source.limbs) {
                self.counts.extend_from_slice(count);
                self.counts.extend(repeat_n(0, self.limbs - source.limbs));
            }
        }
    }

    /// A copy with its states in the given order.
    pub(super) fn reordered(&self, order: &[u32]) -> Self {
        let mut copy = Self {
            states: Vec::with_capacity(order.len()),
            counts: Vec::with_capacity(self.counts.len()),
            limbs: self.limbs,
        };
        let mut counts = 0;
        for &index in order {
            let state = self.states[index as usize];
            copy.states.push(State { counts, ..state });
            copy.counts.extend_from_slice(self.counts_of(&state));
            counts += state.len() as u32;
        }
        copy
    }

    fn counts_of(&self, state: &State<W>) -> &[u64] {
        &self.counts[state.counts as usize * self.limbs..][..state.len() * self.limbs]
    }

    /// Each count, with the men that it leaves to the main squad and to the others.
    pub(super) fn entries(&self) -> impl Iterator<Item = (usize, Reserves, BigUint)> {
        self.states.iter().flat_map(|state| {
            let counts = self.counts_of(state).chunks(self.limbs);
            counts
                .zip(usize::from(state.fewest)..)
                .map(|(limbs, left)| {
                    let digits = limbs
                        .iter()
                        .flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
                    (left, state.reserves, BigUint::new(digits.collect()))
                })
        })
    }

    /// Whether a sum of `terms` of the counts is sure to fit in their limbs.
    fn has_headroom(&self, terms: usize) -> bool {
        let bits = match self.limbs {
            1 => self.counts.iter().fold(0, |bits, top| bits | top),
            limbs => self
                .counts
                .chunks_exact(limbs)
                .fold(0, |bits, count| bits | count[limbs - 1]),
        };
        bits.checked_mul(terms as u64).is_some()
    }
}

/// Some counts of an old state that are to be added to those of a new one.
struct Transfer {
    counts: u32,
    target: u32,
    fewest: u16,
    len: u16,
}

/// One thread's states, and the tables with which it steps them.
pub(super) struct Stepper<const W: usize> {
    pub(super) current: States<W>,
    next: States<W>,
    /// An open hash table of places in `next`.
    slots: Vec<u32>,
    transfers: Vec<Transfer>,
    room: Reservation,
}

impl<const W: usize> Stepper<W> {
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            current: States::empty(1),
            next: States::empty(1),
            slots: Vec::new(),
            transfers: Vec::new(),
            room: budget.reserve(0)?,
        })
    }

    /// Takes `current` across one square, and returns the ticks spent.
    pub(super) fn step(&mut self, stage: &Stage<W>, meter: &mut Meter<'_>) -> Result<usize, Stop> {
        self.find_successors(stage, meter)?;
        if !self.current.has_headroom(self.transfers.len()) {
            let mut wider = States::empty(self.current.limbs + 1);
            wider.append(&self.current, &self.current.states);
            self.current = wider;
        }
        self.add_counts(meter)?;
        std::mem::swap(&mut self.current, &mut self.next);
        Ok(4 + self.transfers.len() * Self::TICKS_PER_TRANSFER + self.current.counts.len() / 8)
    }

    const TICKS_PER_TRANSFER: usize = 1 + W / 3;

    /// Claims room for the tables as they are, and for `more` bytes.
    fn reserve(&mut self, more: usize) -> Result<(), Stop> {
        let tables = self.slots.capacity() * 4 + self.transfers.capacity() * size_of::<Transfer>();
        (self.room).resize(self.current.capacity() + self.next.capacity() + tables + more)
    }

    fn find_successors(&mut self, stage: &Stage<W>, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let ways = 1 + stage.placings.len();
        let most = self.current.states.len() * ways;
        let slots = (2 * most).next_power_of_two().max(2);
        if slots > self.slots.capacity() || most > self.next.states.capacity() {
            self.reserve(slots * 4 + most * (size_of::<State<W>>() + size_of::<Transfer>()))?;
        }
        self.slots.clear();
        self.slots.resize(slots, VACANT);
        self.transfers.clear();
        self.transfers.reserve_exact(most);
        self.next.states.clear();
        self.next.states.reserve_exact(most);
        let mut successors = Successors {
            stage,
            states: &mut self.next.states,
            slots: &mut self.slots,
            transfers: &mut self.transfers,
        };
        for batch in self.current.states.chunks(BATCH) {
            let before = successors.transfers.len();
            batch.iter().for_each(|state| successors.branch(state));
            meter.tick(4 + (successors.transfers.len() - before) * Self::TICKS_PER_TRANSFER)?;
        }
        Ok(())
    }

    fn add_counts(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let limbs = self.current.limbs;
        let mut total = 0;
        for state in &mut self.next.states {
            state.counts = u32::try_from(total).map_err(|_| Stop::MemoryLimit)?;
            total += state.len();
        }
        if total * limbs > self.next.counts.capacity() {
            self.reserve(total * limbs * 8)?;
        }
        let next = &mut self.next;
        next.limbs = limbs;
        next.counts.clear();
        next.counts.reserve_exact(total * limbs);
        next.counts.resize(total * limbs, 0);
        for batch in self.transfers.chunks(BATCH) {
            let mut words = 0;
            for transfer in batch {
                let target = &next.states[transfer.target as usize];
                let start = target.counts as usize + usize::from(transfer.fewest - target.fewest);
                let len = usize::from(transfer.len) * limbs;
                let terms = &self.current.counts[transfer.counts as usize * limbs..][..len];
                add(&mut next.counts[start * limbs..][..len], terms);
                words += len;
            }
            meter.tick(words / 16)?;
        }
        Ok(())
    }
}

/// No count overflows into its neighbour, so a row of them adds like one long number.
#[inline]
fn add(sums: &mut [u64], terms: &[u64]) {
    let mut carry = false;
    for (sum, &term) in sums.iter_mut().zip(terms) {
        (*sum, carry) = sum.carrying_add(term, carry);
    }
}

struct Successors<'a, const W: usize> {
    stage: &'a Stage<W>,
    states: &'a mut Vec<State<W>>,
    slots: &'a mut [u32],
    transfers: &'a mut Vec<Transfer>,
}

impl<const W: usize> Successors<'_, W> {
    /// Leaves the square empty, and makes each choice that `state` allows.
    #[inline(always)]
    fn branch(&mut self, state: &State<W>) {
        let blocked = slid(&state.blocked, self.stage.slide);
        self.add(State { blocked, ..*state });
        for placing in &self.stage.placings {
            if state.blocked.contains(placing.bit) {
                continue;
            }
            let mut next = State {
                blocked: blocked | placing.blocks,
                ..*state
            };
            if let Some(slot) = placing.slot {
                let Some(reserves) = state.reserves.less(slot, placing.men) else {
                    continue;
                };
                next.reserves = reserves;
            } else {
                let Some(most) = state.most.checked_sub(placing.men) else {
                    continue;
                };
                next.most = most;
                next.fewest = state.fewest.saturating_sub(placing.men);
                next.counts += u32::from(placing.men.saturating_sub(state.fewest));
            }
            self.add(next);
        }
    }

    /// Merges in `state`, whose `counts` still points among the old ones.
    #[inline(always)]
    fn add(&mut self, mut state: State<W>) {
        let Stage { main, others, .. } = self.stage;
        state.most = main.room(&state.blocked, state.most.into()) as u16;
        if state.most < state.fewest {
            return;
        }
        // What is blocked for a squad with no men left makes no difference.
        if state.most == 0 {
            state.blocked = state.blocked.without(&main.choices);
        }
        for (slot, outlook) in (0..).zip(others) {
            match state.reserves.get(slot) {
                0 => state.blocked = state.blocked.without(&outlook.choices),
                left if outlook.room(&state.blocked, left) < left => return,
                _ => {}
            }
        }
        let mask = self.slots.len() - 1;
        let mut slot =
            (hash(&state.blocked, state.reserves.0) >> (mask as u64).leading_zeros()) as usize;
        let target = loop {
            let place = self.slots[slot];
            let Some(known) = self.states.get_mut(place as usize) else {
                self.slots[slot] = self.states.len() as u32;
                self.states.push(state);
                break self.slots[slot];
            };
            if known.blocked == state.blocked && known.reserves == state.reserves {
                known.fewest = known.fewest.min(state.fewest);
                known.most = known.most.max(state.most);
                break place;
            }
            slot = (slot + 1) & mask;
        };
        self.transfers.push(Transfer {
            counts: state.counts,
            target,
            fewest: state.fewest,
            len: state.len() as u16,
        });
    }
}
