//! Finds the solutions of a formula one after another, learning a clause from each conflict.
//!
//! The first few solutions are each shut out by a clause, which leaves the search free to restart. That
//! would not scale, so after them the last decision is reversed instead, and the decisions before it are
//! *pinned*: no restart or backjump may undo them until their subtree is exhausted (the method of Gebser,
//! Kaufmann, Neumann and Schaub).

use super::activity::Activity;
use super::analysis::Analysis;
use super::clauses::PERMANENT;
use super::propagation::{Conflict, Propagator};
use super::trail::Reason;
use super::{Formula, Literal};
use crate::solve::{Budget, Meter, Reservation, Stop};

/// Enough for any question of uniqueness, and too few to slow the search.
const MOST_SOLUTIONS_SHUT_OUT: u64 = 16;
/// A restart comes after so many conflicts. It matters little.
const RESTART_CONFLICTS: u64 = 200;
/// Clauses are forgotten after this many conflicts, and then at intervals that grow by the step. Small
/// formulas gain more from fast propagation than from a long memory.
const FIRST_FORGETTING: u64 = 2000;
const FORGETTING_STEP: u64 = 100;
/// What the tables take, rounded up.
const BYTES_PER_VARIABLE: usize = 160;
const BYTES_PER_MENTION: usize = 16;

/// Longer learnt clauses slow another search more than they help it.
const LONGEST_LEMMA: usize = 8;

/// Why some assumptions failed.
pub(super) struct Failure {
    /// Those that cannot all hold.
    pub(super) core: Vec<Literal>,
    /// Short clauses that were learnt on the way, and hold without any assumption.
    pub(super) lemmas: Vec<Vec<Literal>>,
}

/// How far a search has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Searching,
    AtSolution,
    /// No solution is left under the assumptions.
    Exhausted,
    /// No solution is left under any assumptions.
    Refuted,
}

pub(in crate::solve) struct Search<'a> {
    state: Propagator<'a>,
    analysis: Analysis,
    activity: Activity,
    stage: Stage,
    /// How many of the decisions are assumptions, and how many are pinned, those included.
    assumed: usize,
    pinned: usize,
    core: Vec<Literal>,
    pub(super) solutions: u64,
    conflicts: u64,
    /// The conflicts between two forgettings, and those since the last.
    memory: u64,
    remembered: u64,
    fixed_bytes: usize,
    room: Reservation,
}

impl<'a> Search<'a> {
    pub(in crate::solve) fn new(formula: &'a Formula, budget: &Budget) -> Result<Self, Stop> {
        let fixed_bytes =
            BYTES_PER_VARIABLE * formula.variables() + BYTES_PER_MENTION * formula.mentions();
        let room = budget.reserve(fixed_bytes)?;
        budget.meter().tick(formula.mentions())?;
        let mut state = Propagator::new(formula);
        let stage = if state.assume_facts() {
            Stage::Searching
        } else {
            Stage::Refuted
        };
        Ok(Self {
            state,
            analysis: Analysis::new(formula.variables()),
            activity: Activity::new(formula.variables()),
            stage,
            assumed: 0,
            pinned: 0,
            core: Vec::new(),
            solutions: 0,
            conflicts: 0,
            memory: FIRST_FORGETTING,
            remembered: 0,
            fixed_bytes,
            room,
        })
    }

    /// Goes on to a solution that it has not given before, and says whether there was one.
    pub(in crate::solve) fn next_solution(&mut self, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        if self.stage == Stage::AtSolution {
            self.leave_solution();
        }
        while self.stage == Stage::Searching {
            meter.tick(self.state.take_ticks())?;
            match self.state.propagate() {
                Ok(()) => self.decide(),
                Err(conflict) if self.state.trail.level() == self.pinned => {
                    if self.solutions == 0 {
                        self.core = self.state.decisions_behind(conflict);
                    }
                    self.reverse_last_decision();
                }
                Err(conflict) => self.learn(conflict)?,
            }
        }
        Ok(self.stage == Stage::AtSolution)
    }

    /// Whether `literal` is true in the solution just found.
    pub(in crate::solve) fn is_true(&self, literal: Literal) -> bool {
        self.state.trail.is_true(literal)
    }

    /// Turns to the solutions in which all `assumptions` hold, and keeps what it has learnt. No solution
    /// may fit both these and earlier assumptions under which it has searched.
    pub(super) fn assume(&mut self, assumptions: &[Literal]) {
        if self.stage == Stage::Refuted {
            return;
        }
        self.go_back(0);
        self.stage = Stage::Searching;
        for &literal in assumptions {
            if let Err(conflict) = self.state.assume(literal) {
                self.stage = Stage::Exhausted;
                self.core = self.state.decisions_behind(conflict);
                self.core
                    .extend(self.state.trail.is_false(literal).then_some(literal));
                break;
            }
        }
        self.assumed = self.state.trail.level();
        self.pinned = self.assumed;
    }

    /// After a first search under assumptions has found no solution.
    pub(super) fn into_failure(self) -> Failure {
        let lemmas = self
            .state
            .clauses
            .learnt()
            .filter(|it| it.len() <= LONGEST_LEMMA);
        Failure {
            lemmas: lemmas.map(<[_]>::to_vec).collect(),
            core: self.core,
        }
    }

    /// Placing a man has more consequences than leaving a square empty, so a decision says "true".
    fn decide(&mut self) {
        let trail = &mut self.state.trail;
        while !trail.is_complete()
            && let Some(variable) = self.activity.pop()
        {
            let literal = Literal::of(variable);
            if trail.is_open(literal) {
                return trail.decide(literal);
            }
        }
        self.stage = Stage::AtSolution;
    }

    fn learn(&mut self, conflict: Conflict) -> Result<(), Stop> {
        let glue = self
            .analysis
            .learn(conflict, &mut self.state, &mut self.activity);
        self.activity.end_conflict();
        self.conflicts += 1;
        self.remembered += 1;
        self.jump_back(glue, self.conflicts.is_multiple_of(RESTART_CONFLICTS));
        if self.remembered == self.memory {
            (self.memory, self.remembered) = (self.memory + FORGETTING_STEP, 0);
            self.room
                .resize(self.fixed_bytes + self.state.clauses.bytes())?;
            self.state.clauses.forget_half(&self.state.trail);
        }
        Ok(())
    }

    /// Keeps the clause of the analysis, and goes back to where it forces its first literal, or further
    /// if the search `restarts`.
    fn jump_back(&mut self, glue: u32, restarts: bool) {
        let clause = &self.analysis.clause;
        let forced = clause[0];
        let (level, reason) = match clause.get(1) {
            Some(&second) => (
                self.state.trail.level_of(second),
                Reason::Clause(self.state.clauses.add(clause, glue)),
            ),
            None => (0, Reason::Decision),
        };
        self.go_back(self.pinned.max(if restarts { 0 } else { level }));
        if self.state.trail.level() >= level {
            self.state.trail.push(forced, reason);
        }
    }

    fn leave_solution(&mut self) {
        self.stage = Stage::Searching;
        self.solutions += 1;
        if self.solutions > MOST_SOLUTIONS_SHUT_OUT || self.state.trail.level() == self.pinned {
            return self.reverse_last_decision();
        }
        let decisions = self.state.trail.decisions().rev();
        self.analysis.clause = decisions.map(|decision| !decision).collect();
        self.jump_back(PERMANENT, false);
    }

    /// Leaves a subtree in which no solution is left for its sibling.
    fn reverse_last_decision(&mut self) {
        let last = self.state.trail.decisions().next_back();
        match last {
            None => self.stage = Stage::Refuted,
            Some(_) if self.state.trail.level() == self.assumed => self.stage = Stage::Exhausted,
            Some(decision) => {
                self.pinned = self.state.trail.level() - 1;
                self.go_back(self.pinned);
                self.state.trail.push(!decision, Reason::Decision);
            }
        }
    }

    fn go_back(&mut self, level: usize) {
        self.state
            .go_back(level, |literal| self.activity.insert(literal.variable()));
    }
}
