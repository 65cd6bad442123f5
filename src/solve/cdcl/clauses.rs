//! Clauses, given or learnt. Each watches two of its literals, and sleeps until one of them is false.

use std::cmp::Reverse;

use super::Literal;
use super::trail::{Reason, Trail};

/// The glue of a clause that is never forgotten.
pub(super) const PERMANENT: u32 = 0;

#[derive(Clone, Copy, Default)]
struct Clause {
    start: u32,
    len: u32,
    /// On how many levels its literals lay when it was learnt. The fewer, the more often it will serve.
    glue: u32,
    /// Whether it has explained a conflict since clauses were last forgotten.
    was_used: bool,
}

impl Clause {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// One of its other literals. While that is true, the clause need not be read.
    blocker: Literal,
}

pub(super) struct Clauses {
    /// The literals of all clauses, end to end. The first two of each are watched.
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// The numbers of forgotten clauses, for new ones to take.
    vacant: Vec<u32>,
    /// Indexed by literal.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            literals: Vec::new(),
            clauses: Vec::new(),
            vacant: Vec::new(),
            watches: vec![Vec::new(); 2 * variables],
        }
    }

    /// Vectors keep up to as much again in spare room.
    pub(super) fn bytes(&self) -> usize {
        let headers = self.clauses.len() * (size_of::<Clause>() + 2 * size_of::<Watch>());
        2 * (size_of_val(&self.literals[..]) + headers)
    }

    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].range()]
    }

    pub(super) fn learnt(&self) -> impl Iterator<Item = &[Literal]> {
        let learnt = self
            .clauses
            .iter()
            .filter(|clause| clause.glue != PERMANENT);
        learnt.map(|clause| &self.literals[clause.range()])
    }

    pub(super) fn mark_used(&mut self, clause: u32) {
        self.clauses[clause as usize].was_used = true;
    }

    /// Adds a clause of two literals or more, and gives its number.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let number = self.vacant.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            self.clauses.len() as u32 - 1
        });
        self.clauses[number as usize] = Clause {
            start: self.literals.len() as u32,
            len: literals.len() as u32,
            glue,
            was_used: false,
        };
        self.literals.extend_from_slice(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch {
                clause: number,
                blocker,
            });
        }
        number
    }

    /// Wakes the clauses that watch a literal which has become false. Each finds another to watch, or
    /// makes its last literal true, or is broken. Adds the watches that it reads to `work`.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        work: &mut usize,
    ) -> Result<(), u32> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        *work += watches.len();
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if trail.is_true(watch.blocker) || outcome.is_err() {
                return true;
            }
            let literals = &mut self.literals[self.clauses[watch.clause as usize].range()];
            let [first, second, rest @ ..] = literals else {
                return false;
            };
            let other = if *first == falsified { *second } else { *first };
            watch.blocker = other;
            if trail.is_true(other) {
                return true;
            }
            (*first, *second) = (other, falsified);
            if let Some(next) = rest.iter_mut().find(|next| !trail.is_false(**next)) {
                std::mem::swap(second, next);
                self.watches[second.index()].push(*watch);
                return false;
            }
            if trail.is_false(other) {
                outcome = Err(watch.clause);
            } else {
                trail.push(other, Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Forgets the less promising half of the learnt clauses, but none that is a reason on the trail.
    pub(super) fn forget_half(&mut self, trail: &Trail) {
        let may_go = |&number: &u32| {
            self.clauses[number as usize].glue != PERMANENT && {
                let first = self.literals(number)[0];
                !trail.is_true(first) || trail.reason(first) != Reason::Clause(number)
            }
        };
        let mut worst: Vec<u32> = (0..self.clauses.len() as u32).filter(may_go).collect();
        worst.sort_by_key(|&number| {
            let clause = self.clauses[number as usize];
            (clause.was_used, Reverse((clause.glue, clause.len)))
        });
        for &number in &worst[..worst.len() / 2] {
            self.clauses[number as usize] = Clause::default();
            self.vacant.push(number);
        }
        for watches in &mut self.watches {
            watches.retain(|watch| self.clauses[watch.clause as usize].len > 0);
        }
        let old = std::mem::take(&mut self.literals);
        for clause in &mut self.clauses {
            let start = self.literals.len() as u32;
            self.literals.extend_from_slice(&old[clause.range()]);
            (clause.start, clause.was_used) = (start, false);
        }
    }
}
