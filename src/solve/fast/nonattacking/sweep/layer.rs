//! All the states of a sweep at one square, and how they are shared among threads.
//!
//! A few states are stepped as one set. Many are partitioned into buckets by the bits that the next few
//! stages neither read nor set. States that differ in those bits cannot merge during these stages, so
//! each bucket crosses them alone, on any thread and within the processor's cache. Its survivors are
//! then sorted by the buckets of the next partition.

use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::stages::{MenLeft, Stage, Stages, slid};
use super::states::{State, States, Stepper, hash};
use super::{Leftovers, Status, Sweep, SweepPlan};
use crate::solve::common::{BitSet, Lists};
use crate::solve::tuning::{Shortcut, peace_sweep::*};
use crate::solve::{Budget, Meter, Reservation, Stop, schedule};

/// How states are divided for the next few stages.
struct Partition<const W: usize> {
    stages: usize,
    steady: BitSet<W>,
    buckets: usize,
}

impl<const W: usize> Partition<W> {
    /// `varied` holds the bits in which the states may differ at the start of `stages`.
    fn new(stages: &[Stage<W>], varied: BitSet<W>, bytes: usize, longest: usize) -> Self {
        let mut partition = Self {
            stages: 0,
            steady: varied,
            buckets: (bytes / BUCKET_BYTES).clamp(1, MOST_BUCKETS),
        };
        let (mut steady, mut slide) = (varied, 0);
        for stage in stages.iter().take(longest) {
            slide += stage.slide;
            let blocks = stage.placings.iter().flat_map(|it| it.blocks.iter());
            let touched = (0..slide.min(64 * W)).chain(blocks.map(|bit| bit + slide));
            touched
                .filter(|&bit| bit < 64 * W)
                .for_each(|bit| steady.remove(bit));
            // With under two fifths of the bits to go by, the buckets would be uneven.
            if partition.stages > 0 && 5 * steady.len() < 2 * varied.len() {
                break;
            }
            (partition.stages, partition.steady) = (partition.stages + 1, steady);
        }
        partition
    }

    fn sort(&self, states: &States<W>, budget: &Budget) -> Result<Bucketed<W>, Stop> {
        let room = budget.reserve(states.bytes() + 8 * self.buckets)?;
        let bucket =
            |blocked| ((hash(&(blocked & self.steady), 1) >> 32) * self.buckets as u64) >> 32;
        let buckets = Vec::from_iter(
            states
                .states
                .iter()
                .map(|state| bucket(state.blocked) as u16),
        );
        let order = Lists::grouped(
            self.buckets,
            buckets.iter().map(|&it| it.into()).zip(0u32..),
        );
        Ok(Bucketed {
            states: states.reordered(order.values().iter().map(|&index| index as usize)),
            starts: order.bounds().to_vec(),
            _room: room,
        })
    }
}

/// States in the order of their buckets.
struct Bucketed<const W: usize> {
    states: States<W>,
    starts: Vec<usize>,
    _room: Reservation,
}

impl<const W: usize> Bucketed<W> {
    fn buckets(&self, buckets: Range<usize>) -> (&States<W>, &[State<W>]) {
        let [start, end] = [buckets.start, buckets.end].map(|bucket| self.starts[bucket]);
        (&self.states, &self.states.states[start..end])
    }
}

pub(super) struct Layer<const W: usize> {
    stages: Stages<W>,
    /// The bits in which the states may differ at the coming stage.
    varied: BitSet<W>,
    /// Holds the states while they are not partitioned.
    stepper: Stepper<W>,
    partitioned: Option<(Partition<W>, Vec<Bucketed<W>>)>,
    idle: Mutex<Vec<Stepper<W>>>,
    status: Status,
    /// The men that the main squad has left in a solution.
    main_left: usize,
}

impl<const W: usize> Layer<W> {
    pub(super) fn start(
        plan: &SweepPlan<'_>,
        legal: &[u64],
        placed: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Sweep>, Stop> {
        let stages = Stages::<W>::new(plan, legal, meter)?;
        let squads = &plan.order.board.squads;
        let slots = stages.slots.iter().zip(squads);
        let men_left =
            slots.filter_map(|(slot, squad)| slot.map(|slot| (squad.men as u64) << (16 * slot)));
        let placings: usize = stages.stages.iter().map(|stage| stage.placings.len()).sum();
        let initial = States::initial(
            (squads[plan.main].men - placed) as u16,
            MenLeft(men_left.sum()),
        );
        Ok(Box::new(Self {
            main_left: if plan.men.are_counted(plan.main) {
                0
            } else {
                squads[plan.main].men
            },
            varied: BitSet::EMPTY,
            stepper: Stepper::new(initial, meter.budget())?,
            partitioned: None,
            idle: Mutex::default(),
            status: Status {
                stages_done: 0,
                stages: stages.stages.len(),
                ticks_spent: (8 * placings) as f64,
                pace: 0.0,
                bytes: 0,
            },
            stages,
        }))
    }

    /// Takes the partitioned states across the stages of `partition`. Returns the ticks spent.
    fn cross(
        &mut self,
        (partition, parts): (Partition<W>, Vec<Bucketed<W>>),
        meter: &mut Meter<'_>,
    ) -> Result<usize, Stop> {
        let (stages, later) =
            self.stages.stages[self.status.stages_done..].split_at(partition.stages);
        self.varied = vary(self.varied, stages);
        // Buckets outgrow the cache if they cross many stages while the states multiply.
        let longest = if self.status.is_growing() {
            2
        } else {
            MOST_STAGES
        };
        let next = Partition::new(later, self.varied, self.status.bytes, longest);
        let budget = meter.budget();
        let cross_bucket = |bucket: usize, meter: &mut Meter<'_>| {
            let spare = schedule::lock(&self.idle).pop();
            let mut stepper =
                spare.map_or_else(|| Stepper::new(States::initial(0, MenLeft(0)), budget), Ok)?;
            stepper
                .current
                .gather(parts.iter().map(|part| part.buckets(bucket..bucket + 1)));
            let mut ticks = 0;
            for stage in stages {
                ticks += stepper.step(stage, meter)?;
            }
            let part = next.sort(&stepper.current, budget)?;
            schedule::lock(&self.idle).push(stepper);
            Ok((part, ticks))
        };
        let size = |&bucket: &usize| -> usize {
            let slices = parts.iter().map(|part| part.buckets(bucket..bucket + 1).1);
            slices.map(<[_]>::len).sum()
        };
        let mut buckets = Vec::from_iter((0..partition.buckets).filter(|it| size(it) > 0));
        buckets.sort_by_cached_key(|it| std::cmp::Reverse(size(it)));
        let crossed = schedule::map_from(meter, buckets, cross_bucket)?;
        let (parts, ticks): (Vec<_>, Vec<usize>) = crossed.into_iter().unzip();
        self.status.bytes = parts.iter().map(|part| part.states.bytes()).sum();
        if next.buckets == 1 || later.is_empty() {
            let whole = parts.iter().map(|part| part.buckets(0..next.buckets));
            self.stepper.current.gather(whole);
        } else {
            self.partitioned = Some((next, parts));
        }
        Ok(ticks.iter().sum())
    }

    /// Takes the unpartitioned states across one stage, and partitions them if they are now many.
    fn step(&mut self, meter: &mut Meter<'_>) -> Result<usize, Stop> {
        let (stages, later) = self.stages.stages[self.status.stages_done..].split_at(1);
        self.varied = vary(self.varied, stages);
        let ticks = self.stepper.step(&stages[0], meter)?;
        self.status.bytes = self.stepper.current.bytes();
        if self.status.bytes >= FEWEST_BUCKETS * BUCKET_BYTES
            && !later.is_empty()
            && Shortcut::Buckets.is_on()
        {
            let partition = Partition::new(later, self.varied, self.status.bytes, 1);
            let part = partition.sort(&self.stepper.current, meter.budget())?;
            self.partitioned = Some((partition, vec![part]));
        }
        Ok(ticks)
    }

    fn solutions(&self) -> BigUint {
        let entries = self.stepper.current.entries();
        let whole = entries.filter(|(main, others, _)| *main == self.main_left && others.0 == 0);
        whole.map(|(.., count)| count).sum()
    }
}

fn vary<const W: usize>(varied: BitSet<W>, stages: &[Stage<W>]) -> BitSet<W> {
    stages.iter().fold(varied, |varied, stage| {
        let blocks = stage.placings.iter().map(|placing| placing.blocks);
        blocks.fold(slid(&varied, stage.slide), |all, blocks| all | blocks)
    })
}

impl<const W: usize> Sweep for Layer<W> {
    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<BigUint>, Stop> {
        let is_empty = self.partitioned.is_none() && self.stepper.current.states.is_empty();
        if is_empty || self.status.stages_done == self.status.stages {
            return Ok(Some(self.solutions()));
        }

        let (stages, ticks) = match self.partitioned.take() {
            Some(partitioned) => (partitioned.0.stages, self.cross(partitioned, meter)?),
            None => (1, self.step(meter)?),
        };

        let status = &mut self.status;
        status.stages_done += stages;
        status.ticks_spent += ticks as f64;
        status.pace = (ticks / stages) as f64;
        Ok(None)
    }

    fn leftovers(&self) -> Leftovers {
        let entries = self.stepper.current.entries();
        Vec::from_iter(entries.map(|(main, others, ways)| ([main, others.get(0)], ways)))
    }

    fn status(&self) -> Status {
        self.status
    }
}
