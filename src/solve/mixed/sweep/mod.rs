//! Counts by sweeping a course square by square.
//!
//! Two partial placements have the same future if they block the same choices ahead and leave the same
//! men, so they are merged into one state that counts both. The work grows with the number of states,
//! not of solutions. One state stands for every number of men that the *main* squad, the most
//! numerous, may have left, and holds a count for each: adding those is far cheaper than hashing them.
//! A state is dropped when the runs ahead cannot hold its men.

mod counts;
mod layer;
mod race;
mod stages;
mod states;

use num_bigint::BigUint;

use super::bits;
use super::board::{MOST_SQUADS, largest};
use super::course::Course;
use crate::solve::{Budget, Meter, Reservation, Stop};
use layer::Layer;
pub(super) use race::Race;
use stages::Stages;

/// The widths, in words, that a state may have. A course whose clashes reach further has no sweep.
const WIDTHS: [usize; 5] = [1, 2, 4, 8, 32];

/// A sweep is swelling while its pace is this many times its mean.
const SWELLING_PACE: f64 = 2.5;
/// Its pace is then expected to grow by this much more.
const SWELLING_GROWTH: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Placements of all the men.
    Army,
    /// Placements of each part of the army as well.
    EveryPart,
}

/// Who does the work of a sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crew {
    ThisThread,
    EveryCore,
}

/// Counts of placements, by the men of each squad that are left over. Keys may repeat.
pub(super) struct Tally(pub(super) Vec<([usize; MOST_SQUADS], BigUint)>);

impl Tally {
    pub(super) fn of_army(self) -> BigUint {
        let whole = self
            .0
            .into_iter()
            .filter(|(left, _)| *left == [0; MOST_SQUADS]);
        whole.map(|(_, count)| count).sum()
    }
}

/// A sweep under way.
pub(super) trait Sweep {
    /// Crosses a few squares, and gives the tally after the last.
    fn advance(
        &mut self,
        crew: Crew,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Tally>, Stop>;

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
    fn is_swelling(self) -> bool {
        self.pace * self.stages_done as f64 > SWELLING_PACE * self.ticks_spent
    }

    /// The work to come, at the present pace. While that is rising fast, it is taken to rise further.
    pub(super) fn ticks_ahead(self) -> f64 {
        let stages_ahead = (self.stages - self.stages_done) as f64;
        let pace = if self.is_swelling() {
            SWELLING_GROWTH * self.pace
        } else {
            self.pace
        };
        pace * stages_ahead
    }
}

/// A course made ready for any number of sweeps.
pub(super) struct Track<'a> {
    course: Course<'a>,
    main: usize,
    words: usize,
    /// The rivals of each choice on later squares, numbered from the first choice on its own square.
    rivals: Vec<u64>,
    _room: Reservation,
}

impl<'a> Track<'a> {
    /// `None` if states would be too wide. The course must have one leg.
    pub(super) fn new(
        course: Course<'a>,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let choices = &course.choices;
        let origin = |number: usize| {
            let elsewhere = |&other: &usize| choices[other].square != choices[number].square;
            (0..number).rfind(elsewhere).map_or(0, |other| other + 1)
        };
        let mut reach = MOST_SQUADS;
        for number in 0..choices.len() {
            let mut last = number;
            meter.tick(course.for_each_rival(number, |rival| last = last.max(rival)))?;
            reach = reach.max(last + 1 - origin(number));
            if reach > 64 * WIDTHS[WIDTHS.len() - 1] {
                return Ok(None);
            }
        }
        let words = WIDTHS[WIDTHS.partition_point(|&words| 64 * words < reach)];
        let room = budget.reserve(8 * words * choices.len())?;
        let mut rivals = vec![0; words * choices.len()];
        for (number, row) in rivals.chunks_mut(words).enumerate() {
            let origin = origin(number);
            meter.tick(course.for_each_rival(number, |rival| bits::insert(row, rival - origin)))?;
        }
        Ok(Some(Self {
            main: largest(&course.board.squads),
            course,
            words,
            rivals,
            _room: room,
        }))
    }

    pub(super) fn course(&self) -> &Course<'a> {
        &self.course
    }

    /// Begins a sweep over the `legal` choices.
    pub(super) fn start(
        &self,
        legal: &[u64],
        goal: Goal,
        budget: &Budget,
        meter: &mut Meter<'_>,
    ) -> Result<Box<dyn Sweep>, Stop> {
        macro_rules! layer {
            ($words:literal) => {
                Box::new(Layer::<$words>::new(
                    self,
                    Stages::new(self, legal, goal, budget, meter)?,
                    budget,
                )?)
            };
        }
        Ok(match self.words {
            1 => layer!(1),
            2 => layer!(2),
            4 => layer!(4),
            8 => layer!(8),
            _ => layer!(32),
        })
    }
}
