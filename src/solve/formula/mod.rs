//! A puzzle as Boolean variables, and constraints that each say "at most so many of these literals are true".
//!
//! The CDCL search solves it, and DIMACS prints it. Every variable beyond those of the placement is a gate,
//! defined both ways, so the models are the solutions, one for one.

mod dimacs;
mod encoding;
mod gates;

use std::ops::Not;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use dimacs::dimacs;
pub(super) use encoding::Encoding;

use super::common::Lists;
use super::{Meter, Reservation, Stop};

/// What the tables of a formula take, rounded up, and how long each entry takes to write.
const BYTES_PER_VARIABLE: usize = 96;
const BYTES_PER_MENTION: usize = 12;
const TICKS_PER_MENTION: usize = 2;

/// A variable or its negation, or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(u32);

type Literals = SmallVec<[Literal; 4]>;

impl Literal {
    /// No constraint is filed with a constant in it.
    pub(super) const TRUE: Self = Self(u32::MAX - 1);
    pub(super) const FALSE: Self = Self(u32::MAX);

    /// The literal that says that `variable` is true.
    pub(super) fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    /// Its place in a table of all literals.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Each constraint is filed under the cheapest form that can enforce it, and names no variable twice.
#[derive(Default)]
pub(super) struct Formula {
    pub(super) is_contradictory: bool,
    /// Literals that are true.
    pub(super) facts: Vec<Literal>,
    /// Pairs that are not both true.
    pub(super) exclusions: Vec<[Literal; 2]>,
    /// Three literals or more, of which at least one is true.
    pub(super) clauses: Lists<Literal>,
    /// The other constraints: their literals, and how many of those may be true.
    pub(super) counted: Lists<Literal>,
    pub(super) limits: Vec<u32>,
    /// The gate that is true just when one of these sorted literals is.
    gates: FxHashMap<Literals, Literal>,
    /// Room for the constraint that is being filed.
    in_hand: Vec<Literal>,
    /// For each variable, whether that constraint has named it.
    is_named: Vec<bool>,
    room: Option<Reservation>,
    paid_mentions: usize,
}

impl Formula {
    pub(super) fn variables(&self) -> usize {
        self.is_named.len()
    }

    /// A new variable, as the literal that says it is true.
    pub(super) fn variable(&mut self) -> Literal {
        self.is_named.push(false);
        Literal::of(self.variables() - 1)
    }

    /// At least one of `literals` is true.
    pub(super) fn clause(&mut self, literals: &[Literal]) {
        self.at_least(1, literals);
    }

    pub(super) fn implies(&mut self, cause: Literal, effect: Literal) {
        self.at_most(1, &[cause, !effect]);
    }

    pub(super) fn at_most(&mut self, most: usize, literals: &[Literal]) {
        self.limit(Some(most), literals.iter().copied());
    }

    pub(super) fn at_least(&mut self, least: usize, literals: &[Literal]) {
        let negations = literals.iter().map(|&literal| !literal);
        self.limit(literals.len().checked_sub(least), negations);
    }

    /// At `most` so many of `literals` are true. `None` is fewer than none.
    fn limit(&mut self, mut most: Option<usize>, literals: impl Iterator<Item = Literal>) {
        let mut open = std::mem::take(&mut self.in_hand);
        for literal in literals {
            match literal {
                Literal::TRUE => most = most.and_then(|most| most.checked_sub(1)),
                Literal::FALSE => {}
                _ => open.push(literal),
            }
        }
        match most {
            Some(most) if most < open.len() => self.file(most, &mut open),
            Some(_) => {}
            None => self.contradict(),
        }
        open.clear();
        self.in_hand = open;
    }

    fn file(&mut self, most: usize, open: &mut [Literal]) {
        self.rename_repeats(open);
        let negations = open.iter().map(|&literal| !literal);
        match (most, &*open) {
            (0, _) => self.facts.extend(negations),
            (_, &[one, other]) => self.exclusions.push([one, other]),
            _ if most + 1 == open.len() => self.clauses.push(negations),
            _ => {
                self.counted.push(open.iter().copied());
                self.limits.push(most as u32);
            }
        }
    }

    pub(super) fn exactly(&mut self, number: usize, literals: &[Literal]) {
        self.at_most(number, literals);
        self.at_least(number, literals);
    }

    /// Leaves no solution.
    pub(super) fn contradict(&mut self) {
        self.is_contradictory = true;
    }

    /// Replaces each later mention of a variable by a new one that is equal to it.
    fn rename_repeats(&mut self, literals: &mut [Literal]) {
        for literal in literals.iter_mut() {
            if std::mem::replace(&mut self.is_named[literal.variable()], true) {
                let copy = self.variable();
                (self.exclusions).extend([[*literal, !copy], [!*literal, copy]]);
                *literal = copy;
            }
        }
        (literals.iter()).for_each(|literal| self.is_named[literal.variable()] = false);
    }

    /// How often the constraints name a literal, a measure of the time and room that a search needs to start.
    pub(super) fn mentions(&self) -> usize {
        let lists = self.clauses.total_len() + self.counted.total_len();
        self.facts.len() + 2 * self.exclusions.len() + lists
    }

    /// Charges the time and the memory of what was written since the last payment.
    pub(super) fn pay(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let mentions = self.mentions();
        let written = mentions.saturating_sub(std::mem::replace(&mut self.paid_mentions, mentions));
        meter.tick(1 + TICKS_PER_MENTION * written)?;
        let bytes = BYTES_PER_VARIABLE * self.variables() + BYTES_PER_MENTION * mentions;
        match &mut self.room {
            Some(room) => room.resize(bytes),
            None => meter.reserve(bytes).map(|room| self.room = Some(room)),
        }
    }
}
