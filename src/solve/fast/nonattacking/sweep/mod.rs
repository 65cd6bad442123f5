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
use crate::chess::{Square, Symmetry};
use crate::solve::common::bits;
use crate::solve::{Meter, Reservation, Stop};
use layer::Layer;
pub(super) use race::Race;
pub(super) use seam::Seam;

/// The widths, in words, that a state may have. A choice order whose clashes reach further has no sweep.
const WIDTHS: [usize; 5] = [1, 2, 4, 8, 32];

/// The main squad, and the four whose men left fit one word.
const MOST_SQUADS: usize = 5;

/// The states are taken to be multiplying while a stage costs this many times the mean so far.
const GROWING_PACE: f64 = 2.5;
/// They are then expected to multiply by this much more. Without that guess, a hopeless sweep would
/// look cheap for too long.
const FURTHER_GROWTH: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Placements of all the men.
    Army,
    /// Placements of each part of the army as well.
    EveryPart,
    /// Placements with any number of men of one squad.
    Any { squad: usize },
    /// Placements with as many men of one squad as fit, if that is `at_least` so many. The squad's own
    /// number of men must be an upper bound.
    Most { squad: usize, at_least: usize },
}

impl Goal {
    /// The squad whose men are told apart by counts, and not by states.
    fn main(self, board: &Board) -> usize {
        match self {
            Self::Army | Self::EveryPart => board.largest(),
            Self::Any { squad } | Self::Most { squad, .. } => squad,
        }
    }

    /// How many men of a squad may be left over at the end.
    fn spare(self, board: &Board, index: usize) -> usize {
        match self {
            Self::EveryPart => u16::MAX.into(),
            Self::Any { squad } if squad == index => u16::MAX.into(),
            Self::Most { squad, at_least } if squad == index => board.squads[squad].men - at_least,
            Self::Army | Self::Any { .. } | Self::Most { .. } => 0,
        }
    }
}

/// How many threads a sweep may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threads {
    One,
    All,
}

/// Counts of placements, by the men of each squad that are left over. Keys may repeat.
pub(super) struct Totals(pub(super) Vec<([usize; MOST_SQUADS], BigUint)>);

impl Totals {
    pub(super) fn of_army(self) -> BigUint {
        let totals = self.0.into_iter();
        let whole = totals.filter(|(left, _)| *left == [0; MOST_SQUADS]);
        whole.map(|(_, count)| count).sum()
    }

    /// The fewest men that `squad` can have left when all the others are placed, and in how many ways.
    pub(super) fn of_fullest(mut self, squad: usize) -> Option<(usize, BigUint)> {
        self.0
            .retain(|(left, _)| left.iter().sum::<usize>() == left[squad]);
        let fewest = self.0.iter().map(|(left, _)| left[squad]).min()?;
        let fullest = self.0.into_iter().filter(|(left, _)| left[squad] == fewest);
        Some((fewest, fullest.map(|(_, count)| count).sum()))
    }
}

/// A sweep under way.
pub(super) trait Sweep {
    /// Crosses a few squares, and gives the totals after the last.
    fn advance(&mut self, threads: Threads, meter: &mut Meter<'_>) -> Result<Option<Totals>, Stop>;

    fn status(&self) -> Status;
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
    goal: Goal,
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
        goal: Goal,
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
            main: goal.main(board),
            goal,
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
