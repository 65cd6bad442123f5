//! The men of one kind, and the lines that they ride.

use std::cmp::Reverse;

use crate::chess::{Geometry, Grid, Movement, Piece, Range, Ride, Square, Step};

/// The men of one kind that are to be placed: at least one.
#[derive(Clone)]
pub(super) struct Squad {
    pub(super) piece: Piece,
    pub(super) movement: Movement,
    pub(super) men: usize,
    pub(super) open: Grid<bool>,
    /// For each direction in which he rides without limit, the shortest step first.
    pub(super) lines: Vec<Lines>,
    /// His other rides.
    pub(super) short_rides: Vec<Ride>,
}

/// The lines of one direction. Each holds at most one man who rides along it.
#[derive(Clone)]
pub(super) struct Lines {
    pub(super) step: Step,
    /// The line through each square but the walls. Lines that lie side by side have near numbers.
    pub(super) numbers: Grid<u16>,
    pub(super) count: usize,
}

impl Squad {
    pub(super) fn new(
        piece: Piece,
        movement: &Movement,
        men: usize,
        open: Grid<bool>,
        geometry: &Geometry,
    ) -> Self {
        let rides = movement.rides().iter();
        let (long, short_rides): (Vec<Ride>, _) =
            rides.partition(|ride| ride.range == Range::Unlimited);
        // A ride and its reverse share their lines.
        let steps = long.iter().map(|ride| ride.step);
        let forward = steps.filter(|&(files, ranks)| (ranks, files) > (0, 0));
        Self {
            piece,
            movement: movement.clone(),
            men,
            open,
            lines: forward.map(|step| Lines::new(step, geometry)).collect(),
            short_rides,
        }
    }

    pub(super) fn is_rider(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Whether he attacks every square that `other` does.
    pub(super) fn includes(&self, other: &Self) -> bool {
        (other.movement.rides().iter()).all(|&ride| self.movement.has_ride(ride))
    }

    pub(super) fn rides_along(&self, step: Step) -> bool {
        self.lines.iter().any(|lines| lines.step == step)
    }

    pub(super) fn rides_straight(&self) -> bool {
        self.rides_along((1, 0)) || self.rides_along((0, 1))
    }

    /// The most that one move of his, short of a whole line, can add to `measure` of files and ranks.
    pub(super) fn reach(&self, measure: fn(usize, usize) -> usize) -> usize {
        let length = |&Ride { step, range }: &Ride| {
            measure(step.0.unsigned_abs().into(), step.1.unsigned_abs().into()) * range.steps()
        };
        self.short_rides.iter().map(length).max().unwrap_or(0)
    }

    /// Sorts far-reaching kinds first, since they leave the fewest squares to the others.
    pub(super) fn precedence(&self) -> impl Ord + use<> {
        let rides = self.movement.rides();
        let length = |ride: &Ride| i32::from(ride.step.0).pow(2) + i32::from(ride.step.1).pow(2);
        // Long steps leave the board sooner.
        let lengths: i32 = rides.iter().map(length).sum();
        (
            Reverse((self.lines.len(), rides.len())),
            lengths,
            self.piece,
        )
    }
}

impl Lines {
    fn new(step: Step, geometry: &Geometry) -> Self {
        let (numbers, count) = geometry.line_numbers(step);
        Self {
            step,
            numbers,
            count,
        }
    }

    #[inline]
    pub(super) fn through(&self, square: Square) -> usize {
        self.numbers[square].into()
    }

    /// How many of them hold one of `squares`.
    pub(super) fn meeting(&self, squares: impl Iterator<Item = Square>) -> usize {
        let mut is_met = vec![false; self.count];
        let is_new = |&square: &Square| !std::mem::replace(&mut is_met[self.through(square)], true);
        squares.filter(is_new).count()
    }

    pub(super) fn is_parallel_to(&self, step: Step) -> bool {
        let ((a, b), (c, d)) = (self.step, step);
        i32::from(a) * i32::from(d) == i32::from(b) * i32::from(c)
    }
}
