//! What a sweep does on each square, worked out beforehand.
//!
//! A state's blocked choices are a window on the choice order, which slides along as the sweep does:
//!
//! ```text
//!           this square | the squares ahead
//! choices        K  N   | K N  K N  K N ...
//! bit            0  1   | 2 3  4 5  6 7
//! ```

use std::ops::Range;

use super::{MOST_SQUADS, Men, SweepPlan};
use crate::solve::common::{BitSet, bits};
use crate::solve::fast::nonattacking::choice_order::Choice;
use crate::solve::{Meter, Reservation, Stop};

/// The men left in each squad but the main one, sixteen bits to a squad.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct MenLeft(pub(super) u64);

/// The place of a squad in [`MenLeft`], or none for the main squad.
pub(super) type Slot = Option<u32>;

impl MenLeft {
    #[inline]
    pub(super) fn get(self, slot: u32) -> usize {
        usize::from((self.0 >> (16 * slot)) as u16)
    }

    #[inline]
    pub(super) fn less(self, slot: u32, men: u16) -> Option<Self> {
        let enough = self.get(slot) >= usize::from(men);
        enough.then(|| Self(self.0 - (u64::from(men) << (16 * slot))))
    }
}

/// A choice on the square of a stage.
pub(super) struct Placing<const W: usize> {
    pub(super) bit: usize,
    pub(super) slot: Slot,
    pub(super) men: u16,
    /// In the window of the next stage.
    pub(super) blocks: BitSet<W>,
}

/// What lies ahead for one squad, in the window of the next stage.
pub(super) struct Ahead<const W: usize> {
    choices: BitSet<W>,
    run_ends: BitSet<W>,
    heaviest: usize,
    /// The men that fit in the runs that end past the window, where nothing is blocked.
    beyond: usize,
}

impl<const W: usize> Ahead<W> {
    /// What is blocked for a squad with no men `left` makes no difference, so states need not differ in it.
    #[inline]
    pub(super) fn forget_if_done(&self, blocked: BitSet<W>, left: usize) -> BitSet<W> {
        let is_done = u64::from(left == 0).wrapping_neg();
        blocked.without(&(self.choices & BitSet([is_done; W])))
    }

    /// No more men than this can be placed, though the bound is only worked out if below `wanted`.
    #[inline]
    pub(super) fn room(&self, blocked: &BitSet<W>, wanted: usize) -> usize {
        if wanted <= self.beyond {
            return wanted;
        }
        let legal = self.choices.without(blocked);
        let runs = bits::runs(legal.0.into_iter().zip(self.run_ends.0));
        wanted.min(self.beyond + runs * self.heaviest)
    }
}

pub(super) struct Stage<const W: usize> {
    pub(super) placings: Vec<Placing<W>>,
    /// How far the window slides.
    pub(super) slide: usize,
    pub(super) main: Ahead<W>,
    /// By slot.
    pub(super) others: Vec<Ahead<W>>,
}

#[inline]
pub(super) fn slid<const W: usize>(set: &BitSet<W>, slide: usize) -> BitSet<W> {
    let mut words = set.0;
    if W == 1 {
        words[0] = words[0].unbounded_shr(slide as u32);
    } else {
        words = bits::window(&words, slide);
    }
    BitSet(words)
}

pub(super) struct Stages<const W: usize> {
    pub(super) stages: Vec<Stage<W>>,
    /// The slot of each squad.
    pub(super) slots: Vec<Slot>,
    _room: Reservation,
}

impl<const W: usize> Stages<W> {
    pub(super) fn new(
        plan: &SweepPlan<'_>,
        legal: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let choices = &plan.order.choices;
        let by_squad = plan.order.by_squad(legal);
        let slot = |squad: usize| {
            (squad != plan.main).then(|| (squad - usize::from(squad > plan.main)) as u32)
        };
        let is_legal = |number: &usize| bits::contains(legal, *number);
        let spans = legal_squares(choices, legal);
        let bytes_per_squad = size_of::<Ahead<W>>() + size_of::<Placing<W>>();
        let room = meter.reserve(spans.len() * (by_squad.len() + 1) * bytes_per_squad)?;

        let mut beyond = Beyond::new(plan);
        let mut stages = Vec::with_capacity(spans.len());
        let mut next = choices.len();
        for span in spans.into_iter().rev() {
            meter.tick((8 + W) * by_squad.len())?;
            beyond.extend_to(next + 64 * W, plan, legal);
            let slide = next - span.start;
            let ahead = BitSet(bits::window(legal, next));
            let placing = |number: usize| Placing {
                bit: number - span.start,
                slot: slot(choices[number].squad),
                men: choices[number].men as u16
                    * u16::from(plan.men.are_counted(choices[number].squad)),
                blocks: BitSet(bits::window(&plan.rivals[number * W..][..W], slide)) & ahead,
            };
            let ahead_of = |squad: usize| Ahead {
                choices: BitSet(bits::window(&by_squad[squad].choices, next)),
                run_ends: BitSet(bits::window(&by_squad[squad].run_ends, next)),
                heaviest: by_squad[squad].heaviest,
                beyond: beyond.men[squad],
            };
            let others = (0..by_squad.len()).filter(|&squad| squad != plan.main);
            stages.push(Stage {
                placings: span.clone().filter(is_legal).map(placing).collect(),
                slide,
                main: ahead_of(plan.main),
                others: others.map(ahead_of).collect(),
            });
            next = span.start;
        }
        stages.reverse();
        Ok(Self {
            stages,
            slots: (0..by_squad.len()).map(slot).collect(),
            _room: room,
        })
    }
}

/// The numbers of the choices on each square that has a `legal` one.
fn legal_squares(choices: &[Choice], legal: &[u64]) -> Vec<Range<usize>> {
    let squares = choices.chunk_by(|one, other| one.square == other.square);
    let spans = squares.scan(0, |end, square| {
        *end += square.len();
        Some(*end - square.len()..*end)
    });
    let is_legal = |span: &Range<usize>| span.clone().any(|number| bits::contains(legal, number));
    spans.filter(is_legal).collect()
}

/// The men of each squad that fit in the runs that end at or after `start`.
struct Beyond {
    start: usize,
    men: [usize; MOST_SQUADS],
    runs: [Option<usize>; MOST_SQUADS],
}

impl Beyond {
    fn new(plan: &SweepPlan<'_>) -> Self {
        Self {
            start: plan.order.choices.len(),
            // Men who may be left over need no room.
            men: std::array::from_fn(|squad| {
                if plan.men.are_counted(squad) && plan.men != Men::EveryPart {
                    0
                } else {
                    u16::MAX.into()
                }
            }),
            runs: [None; MOST_SQUADS],
        }
    }

    fn extend_to(&mut self, start: usize, plan: &SweepPlan<'_>, legal: &[u64]) {
        for number in (start..self.start)
            .rev()
            .filter(|&number| bits::contains(legal, number))
        {
            let choice = plan.order.choices[number];
            if self.runs[choice.squad].replace(choice.run) != Some(choice.run) {
                self.men[choice.squad] += choice.run_men;
            }
        }
        self.start = self.start.min(start);
    }
}
