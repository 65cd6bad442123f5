//! Counts by sweeping a choice order square by square.
//!
//! Two partial placements have the same future if they block the same choices ahead and leave the same
//! men, so they are merged into one state that counts both. The work grows with the number of states,
//! not of solutions. One state stands for every number of men that the *main* squad, the most
//! numerous, may have left, and holds a count for each: adding those is far cheaper than hashing them.
//! A state is dropped when the runs ahead cannot hold its men.

mod counts;
mod layer;
mod race;
mod seam;
mod stages;
mod states;

use num_bigint::BigUint;

use super::board::Board;
use super::choice_order::ChoiceOrder;
use super::route;
use crate::chess::{Square, Symmetry};
use crate::solve::common::bits;
use crate::solve::tuning::peace_sweep::{FURTHER_GROWTH, GROWING_PACE, SHARED_SWEEP_BYTES};
use crate::solve::{Meter, Part, Reservation, Stop};
use layer::Layer;
pub(super) use race::Race;
#[cfg(test)]
pub(super) use seam::Seam;

/// The widths, in words, that a state may have. A choice order whose clashes reach further has no sweep.
const WIDTHS: [usize; 5] = [1, 2, 4, 8, 32];

/// The main squad, and the four whose men left fit one word.
const MOST_SQUADS: usize = 5;

/// A sweep whose states pass this is given up.
pub(super) fn most_bytes(part: Part) -> usize {
    if part == Part::WHOLE {
        usize::MAX
    } else {
        SHARED_SWEEP_BYTES
    }
}

/// The men whose placements are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Men {
    Army,
    /// Each part of the army as well, for [`every_part`].
    EveryPart,
    /// Any number of one squad, and all of the others.
    Any {
        squad: usize,
    },
}

impl Men {
    /// The squad whose men are told apart by counts, and not by states.
    fn main(self, board: &Board) -> usize {
        match self {
            Self::Army | Self::EveryPart => board.largest(),
            Self::Any { squad } => squad,
        }
    }

    /// Whether placing men of `squad` uses them up.
    fn are_counted(self, squad: usize) -> bool {
        self != Self::Any { squad }
    }
}

/// For a board of one or two squads: the men that each may have left over, and in how many ways. Those may
/// repeat. `None` if there is no sweep, or it seems to take more than `ticks`.
pub(super) fn every_part(
    board: &Board,
    fold: Symmetry,
    ticks: f64,
    meter: &mut Meter<'_>,
) -> Result<Option<Leftovers>, Stop> {
    let route = route::by_components(route::across(board), board);
    let Some(plan) = SweepPlan::new(board, fold, route, Men::EveryPart, meter)? else {
        return Ok(None);
    };
    let mut sweep = plan.start(&plan.order.every_choice(), 0, meter)?;
    while sweep.advance(meter)?.is_none() {
        if sweep.status().ticks_ahead() > ticks {
            return Ok(None);
        }
    }
    let mut leftovers = sweep.leftovers();
    (leftovers.iter_mut()).for_each(|(left, _)| left.rotate_left(plan.main));
    Ok(Some(leftovers))
}

type Leftovers = Vec<([usize; 2], BigUint)>;

/// A sweep under way.
pub(super) trait Sweep {
    /// Crosses a few squares, and gives the count after the last.
    fn advance(&mut self, meter: &mut Meter<'_>) -> Result<Option<BigUint>, Stop>;

    fn status(&self) -> Status;

    /// After the last square: the men left to the main squad and to one other, and in how many ways.
    fn leftovers(&self) -> Leftovers;
}

/// How a sweep stands. None of it depends on threads or limits.
#[derive(Clone, Copy)]
pub(super) struct Status {
    pub(super) stages_done: usize,
    pub(super) stages: usize,
    pub(super) ticks_spent: f64,
    /// The ticks that a stage took lately.
    pace: f64,
    pub(super) bytes: usize,
}

impl Status {
    /// Whether the states are still multiplying.
    fn is_growing(self) -> bool {
        self.pace * self.stages_done as f64 > GROWING_PACE * self.ticks_spent
    }

    /// The work to come, at the present pace. While that is rising fast, it is taken to rise further.
    pub(super) fn ticks_ahead(self) -> f64 {
        let stages_ahead = (self.stages - self.stages_done) as f64;
        let pace = if self.is_growing() {
            FURTHER_GROWTH * self.pace
        } else {
            self.pace
        };
        pace * stages_ahead
    }
}

/// A choice order made ready for any number of sweeps.
pub(super) struct SweepPlan<'a> {
    order: ChoiceOrder<'a>,
    men: Men,
    main: usize,
    words: usize,
    /// The rivals of each choice on later squares, numbered from the first choice on its own square.
    rivals: Vec<u64>,
    _room: Reservation,
}

impl<'a> SweepPlan<'a> {
    /// All squads take their turns along one `route`. `None` if states would be too wide, or the
    /// squads too many.
    pub(super) fn new(
        board: &'a Board,
        fold: Symmetry,
        route: Vec<Square>,
        men: Men,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let order = ChoiceOrder::new(board, fold, &[(0..board.squads.len(), route)], meter)?;
        if board.squads.len() > MOST_SQUADS {
            return Ok(None);
        }
        let choices = &order.choices;
        let origin = |number: usize| {
            let elsewhere = |&other: &usize| choices[other].square != choices[number].square;
            (0..number).rfind(elsewhere).map_or(0, |other| other + 1)
        };
        let mut reach = MOST_SQUADS;
        for number in 0..choices.len() {
            let mut last = number;
            meter.tick(order.for_each_rival(number, |rival| last = last.max(rival)))?;
            reach = reach.max(last + 1 - origin(number));
            if reach > 64 * WIDTHS[WIDTHS.len() - 1] {
                return Ok(None);
            }
        }
        let words = WIDTHS[WIDTHS.partition_point(|&words| 64 * words < reach)];
        let room = meter.reserve(8 * words * choices.len())?;
        let mut rivals = vec![0; words * choices.len()];
        for (number, row) in rivals.chunks_mut(words).enumerate() {
            let origin = origin(number);
            meter.tick(order.for_each_rival(number, |rival| bits::insert(row, rival - origin)))?;
        }
        Ok(Some(Self {
            main: men.main(board),
            men,
            order,
            words,
            rivals,
            _room: room,
        }))
    }

    pub(super) fn order(&self) -> &ChoiceOrder<'a> {
        &self.order
    }

    /// Begins a sweep over the `legal` choices, with `placed` men of the main squad already down.
    pub(super) fn start(
        &self,
        legal: &[u64],
        placed: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Sweep>, Stop> {
        let start = match self.words {
            1 => Layer::<1>::start,
            2 => Layer::<2>::start,
            4 => Layer::<4>::start,
            8 => Layer::<8>::start,
            _ => Layer::<32>::start,
        };
        start(self, legal, placed, meter)
    }
}
