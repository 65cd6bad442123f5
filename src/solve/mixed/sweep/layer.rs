//! All the states of a sweep at one square, and how they are shared among threads.
//!
//! A few states are stepped as one set. Many are dealt into buckets by the bits that the next few
//! stages neither read nor set. States that differ in those bits cannot merge during these stages, so
//! each bucket crosses them alone, on any thread and within the processor's cache. Its survivors are
//! then shelved in the order of the next deal.

use std::ops::Range;
use std::sync::Mutex;

use super::stages::{Reserves, Stage, Stages, slid};
use super::states::{State, States, Stepper, hash};
use super::{Crew, Status, Sweep, Tally, Track};
use crate::chess::BitSet;
use crate::solve::mixed::board::MOST_SQUADS;
use crate::solve::{Budget, Meter, Reservation, Stop, schedule};

const BUCKET_BYTES: usize = 96 << 10;
const FEWEST_BUCKETS: usize = 4;
const MOST_BUCKETS: usize = 1024;
const LONGEST_DEAL: usize = 8;

/// How states are divided for the next few stages.
struct Deal<const W: usize> {
    stages: usize,
    steady: BitSet<W>,
    buckets: usize,
}

impl<const W: usize> Deal<W> {
    /// `varied` holds the bits in which the states may differ at the start of `stages`.
    fn new(stages: &[Stage<W>], varied: BitSet<W>, bytes: usize, longest: usize) -> Self {
        let mut deal = Self {
            stages: 0,
            steady: varied,
            buckets: (bytes / BUCKET_BYTES).clamp(1, MOST_BUCKETS),
        };
        let (mut steady, mut slide) = (varied, 0);
        for stage in stages.iter().take(longest) {
            slide += stage.slide;
            let blocks = stage
                .placings
                .iter()
                .flat_map(|placing| placing.blocks.iter());
            let touched = (0..slide.min(64 * W)).chain(blocks.map(|bit| bit + slide));
            touched
                .filter(|&bit| bit < 64 * W)
                .for_each(|bit| steady.remove(bit));
            if deal.stages > 0 && 5 * steady.len() < 2 * varied.len() {
                break;
            }
            (deal.stages, deal.steady) = (deal.stages + 1, steady);
        }
        deal
    }

    fn shelve(&self, states: &States<W>, budget: &Budget) -> Result<Shelf<W>, Stop> {
        let room = budget.reserve(states.bytes() + 4 * self.buckets)?;
        let bucket =
            |blocked| ((hash(&(blocked & self.steady), 1) >> 32) * self.buckets as u64) >> 32;
        let buckets: Vec<_> = states
            .states
            .iter()
            .map(|state| bucket(state.blocked) as u16)
            .collect();
        let mut starts = vec![0; self.buckets + 1];
        buckets
            .iter()
            .for_each(|&bucket| starts[usize::from(bucket)] += 1);
        for bucket in 0..self.buckets {
            starts[bucket + 1] += starts[bucket];
        }
        let mut order = vec![0; buckets.len()];
        for (index, &bucket) in buckets.iter().enumerate().rev() {
            let start = &mut starts[usize::from(bucket)];
            *start -= 1;
            order[*start as usize] = index as u32;
        }
        Ok(Shelf {
            states: states.reordered(order.into_iter().map(|index| index as usize)),
            starts,
            _room: room,
        })
    }
}

/// States in the order of their buckets.
struct Shelf<const W: usize> {
    states: States<W>,
    starts: Vec<u32>,
    _room: Reservation,
}

impl<const W: usize> Shelf<W> {
    fn buckets(&self, buckets: Range<usize>) -> (&States<W>, &[State<W>]) {
        let [start, end] = [buckets.start, buckets.end].map(|bucket| self.starts[bucket] as usize);
        (&self.states, &self.states.states[start..end])
    }
}

pub(super) struct Layer<const W: usize> {
    plan: Stages<W>,
    /// The bits in which the states may differ at the coming stage.
    varied: BitSet<W>,
    /// Holds the states while they are not dealt.
    stepper: Stepper<W>,
    dealt: Option<(Deal<W>, Vec<Shelf<W>>)>,
    idle: Mutex<Vec<Stepper<W>>>,
    status: Status,
}

impl<const W: usize> Layer<W> {
    pub(super) fn new(track: &Track<'_>, plan: Stages<W>, budget: &Budget) -> Result<Self, Stop> {
        let squads = &track.course.board.squads;
        let reserves = plan
            .slots
            .iter()
            .zip(squads)
            .filter_map(|(slot, squad)| slot.map(|slot| (squad.men as u64) << (16 * slot)));
        let placings: usize = plan.stages.iter().map(|stage| stage.placings.len()).sum();
        let initial = States::initial(squads[track.main].men as u16, Reserves(reserves.sum()));
        Ok(Self {
            varied: BitSet::EMPTY,
            stepper: Stepper::new(initial, budget)?,
            dealt: None,
            idle: Mutex::default(),

            status: Status {
                stages_done: 0,
                stages: plan.stages.len(),
                ticks_spent: (8 * placings) as f64,
                pace: 0.0,
                bytes: 0,
            },
            plan,
        })
    }

    /// Takes the dealt states across the stages of `deal`. Returns the ticks spent.
    fn cross(
        &mut self,
        (deal, shelves): (Deal<W>, Vec<Shelf<W>>),
        crew: Crew,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<usize, Stop> {
        let (stages, later) = self.plan.stages[self.status.stages_done..].split_at(deal.stages);
        self.varied = vary(self.varied, stages);
        // Buckets swell during a deal, so deals are short while the states multiply.

        let longest = if self.status.is_swelling() {
            2
        } else {
            LONGEST_DEAL
        };
        let next = Deal::new(later, self.varied, self.status.bytes, longest);
        let cross_bucket = |bucket: usize, meter: &mut Meter<'_>| {
            let spare = schedule::lock(&self.idle).pop();
            let mut stepper =
                spare.map_or_else(|| Stepper::new(States::initial(0, Reserves(0)), budget), Ok)?;
            stepper.current.gather(
                shelves
                    .iter()
                    .map(|shelf| shelf.buckets(bucket..bucket + 1)),
            );
            let mut ticks = 0;
            for stage in stages {
                ticks += stepper.step(stage, meter)?;
            }
            let shelf = next.shelve(&stepper.current, budget)?;
            schedule::lock(&self.idle).push(stepper);
            Ok((shelf, ticks))
        };
        let size = |bucket| {
            shelves
                .iter()
                .map(|shelf| shelf.buckets(bucket..bucket + 1).1.len())
                .sum::<usize>()
        };
        let mut largest_first: Vec<_> = (0..deal.buckets)
            .map(|bucket| (size(bucket), bucket))
            .collect();
        largest_first.retain(|&(size, _)| size > 0);
        largest_first.sort_unstable_by(|one, other| other.cmp(one));
        let buckets = largest_first.into_iter().map(|(_, bucket)| bucket);
        let crossed = match crew {
            Crew::EveryCore => schedule::map(buckets, budget, cross_bucket),
            Crew::ThisThread => buckets.map(|bucket| cross_bucket(bucket, meter)).collect(),
        };
        let (shelves, ticks): (Vec<_>, Vec<_>) = crossed?.into_iter().unzip();
        self.status.bytes = shelves.iter().map(|shelf| shelf.states.bytes()).sum();
        if next.buckets == 1 || later.is_empty() {
            let whole = shelves.iter().map(|shelf| shelf.buckets(0..next.buckets));
            self.stepper.current.gather(whole);
        } else {
            self.dealt = Some((next, shelves));
        }
        Ok(ticks.into_iter().sum())
    }

    /// Takes the undealt states across one stage, and deals them if they are now many.
    fn step(&mut self, budget: &Budget, meter: &mut Meter<'_>) -> Result<usize, Stop> {
        let (stages, later) = self.plan.stages[self.status.stages_done..].split_at(1);
        self.varied = vary(self.varied, stages);
        let ticks = self.stepper.step(&stages[0], meter)?;
        self.status.bytes = self.stepper.current.bytes();
        if self.status.bytes >= FEWEST_BUCKETS * BUCKET_BYTES && !later.is_empty() {
            let deal = Deal::new(later, self.varied, self.status.bytes, 1);
            let shelf = deal.shelve(&self.stepper.current, budget)?;
            self.dealt = Some((deal, vec![shelf]));
        }
        Ok(ticks)
    }

    fn tally(&self) -> Tally {
        let entries = self
            .stepper
            .current
            .entries()
            .map(|(main, reserves, count)| {
                let mut left = [0; MOST_SQUADS];
                for (men, slot) in left.iter_mut().zip(&self.plan.slots) {
                    *men = slot.map_or(main, |slot| reserves.get(slot));
                }
                (left, count)
            });
        Tally(entries.collect())
    }
}

fn vary<const W: usize>(varied: BitSet<W>, stages: &[Stage<W>]) -> BitSet<W> {
    stages.iter().fold(varied, |varied, stage| {
        let blocks = stage.placings.iter().map(|placing| placing.blocks);
        blocks.fold(slid(&varied, stage.slide), |all, blocks| all | blocks)
    })
}

impl<const W: usize> Sweep for Layer<W> {
    fn advance(
        &mut self,
        crew: Crew,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Tally>, Stop> {
        let is_extinct = self.dealt.is_none() && self.stepper.current.states.is_empty();
        if is_extinct || self.status.stages_done == self.status.stages {
            return Ok(Some(self.tally()));
        }

        let (stages, ticks) = match self.dealt.take() {
            Some(dealt) => (dealt.0.stages, self.cross(dealt, crew, budget, meter)?),
            None => (1, self.step(budget, meter)?),
        };

        let status = &mut self.status;
        status.stages_done += stages;
        status.ticks_spent += ticks as f64;
        status.pace = (ticks / stages) as f64;
        Ok(None)
    }

    fn status(&self) -> Status {
        self.status
    }
}
