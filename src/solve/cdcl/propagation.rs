//! Draws the direct consequences of the rules, and says afterwards what each one rested on.

use rustc_hash::FxHashSet;

use super::clauses::{Clauses, PERMANENT};
use super::trail::{Reason, Trail};
use super::{Formula, Literal};
use crate::solve::common::Lists;

/// Reading an entry of a table takes about half a tick.
const WORK_PER_TICK: usize = 2;

/// A broken rule. An implication is named by its cause alone, so its false effect goes with it.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub(super) rule: Reason,
    pub(super) also: Option<Literal>,
}

impl From<Reason> for Conflict {
    fn from(rule: Reason) -> Self {
        Self { rule, also: None }
    }
}

pub(super) struct Propagator<'a> {
    formula: &'a Formula,
    pub(super) trail: Trail,
    pub(super) clauses: Clauses,
    /// For each literal, the literals that it implies, and the counted rules that it is in.
    effects: Lists<Literal>,
    counted_in: Lists<u32>,
    /// For each counted rule, how many more of its literals may be true.
    slack: Vec<i32>,
    /// How many literals of the trail the implications have seen, and how many the other rules have.
    implied: usize,
    propagated: usize,
    /// Table entries read since the ticks were last taken.
    pub(super) work: usize,
}

impl<'a> Propagator<'a> {
    pub(super) fn new(formula: &'a Formula) -> Self {
        let mut clauses = Clauses::new(formula.variables());
        for clause in formula.clauses.iter() {
            clauses.add(clause, PERMANENT);
        }
        let effects = formula
            .exclusions
            .iter()
            .flat_map(|&[one, other]| [(one.index(), !other), (other.index(), !one)]);
        let counted_in = (0..formula.counted.len()).flat_map(|rule| {
            let literals = formula.counted[rule].iter();
            literals.map(move |literal| (literal.index(), rule as u32))
        });
        Self {
            formula,
            trail: Trail::new(formula.variables()),
            clauses,
            effects: Lists::grouped(2 * formula.variables(), effects),
            counted_in: Lists::grouped(2 * formula.variables(), counted_in),
            slack: formula.limits.iter().map(|&limit| limit as i32).collect(),
            implied: 0,
            propagated: 0,
            work: 0,
        }
    }

    /// Starts a search. Says whether the facts and their direct consequences break no rule.
    pub(super) fn assume_facts(&mut self) -> bool {
        let facts = &self.formula.facts;
        for &fact in facts {
            if self.trail.is_open(fact) {
                self.trail.push(fact, Reason::Decision);
            }
        }
        let agree = facts.iter().all(|&fact| self.trail.is_true(fact));
        agree && !self.formula.is_contradictory && self.propagate().is_ok()
    }

    /// Decides for `literal`, and draws its direct consequences.
    pub(super) fn assume(&mut self, literal: Literal) -> Result<(), Conflict> {
        if self.trail.is_false(literal) {
            let (rule, also) = (Reason::Decision, Some(!literal));
            return Err(Conflict { rule, also });
        } else if self.trail.is_open(literal) {
            self.trail.decide(literal);
        }
        self.propagate()
    }

    /// The decisions that a conflict follows from.
    pub(super) fn decisions_behind(&self, conflict: Conflict) -> Vec<Literal> {
        let mut causes = FxHashSet::from_iter(conflict.also);
        let add = |rule, causes: &mut FxHashSet<_>| {
            self.all_causes(rule, |cause| causes.insert(cause) | true)
        };
        add(conflict.rule, &mut causes);
        for &literal in self.trail.literals().iter().rev() {
            if causes.contains(&literal) {
                add(self.trail.reason(literal), &mut causes);
            }
        }
        self.trail
            .decisions()
            .filter(|decision| causes.contains(decision))
            .collect()
    }

    pub(super) fn take_ticks(&mut self) -> usize {
        1 + std::mem::take(&mut self.work) / WORK_PER_TICK
    }

    /// Implications go first, since they cost least and make the shortest reasons.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&cause) = self.trail.literals().get(self.implied) {
                self.implied += 1;
                self.imply(cause)?;
            }
            let Some(&literal) = self.trail.literals().get(self.propagated) else {
                return Ok(());
            };
            self.propagated += 1;
            self.count(literal)?;
            self.clauses
                .propagate(!literal, &mut self.trail, &mut self.work)
                .map_err(Reason::Clause)?;
        }
    }

    fn imply(&mut self, cause: Literal) -> Result<(), Conflict> {
        let (effects, rule) = (&self.effects[cause.index()], Reason::ImpliedBy(cause));
        self.work += 4 + effects.len();
        for &effect in effects {
            if !self.trail.is_true(effect) {
                if self.trail.is_false(effect) {
                    let also = Some(!effect);
                    return Err(Conflict { rule, also });
                }
                self.trail.push(effect, rule);
            }
        }
        Ok(())
    }

    /// Counts a true literal in all its rules, even past a conflict, so that going back can undo it whole.
    fn count(&mut self, literal: Literal) -> Result<(), Reason> {
        let mut outcome = Ok(());
        let rules = &self.counted_in[literal.index()];
        self.work += rules.len();
        for &rule in rules {
            let slack = &mut self.slack[rule as usize];
            *slack -= 1;
            if *slack == 0 && outcome.is_ok() {
                let literals = &self.formula.counted[rule as usize];
                self.work += literals.len();
                // Literals further along the trail are true already, but not yet counted.
                let are_true = literals.iter().filter(|&&other| self.trail.is_true(other));
                if are_true.count() > self.formula.limits[rule as usize] as usize {
                    outcome = Err(Reason::Counted(rule));
                    continue;
                }
                for &other in literals {
                    if self.trail.is_open(other) {
                        self.trail.push(!other, Reason::Counted(rule));
                    }
                }
            }
        }
        outcome
    }

    /// Keeps the first `level` decisions and what follows from them. `undo` is shown the rest.
    pub(super) fn go_back(&mut self, level: usize, mut undo: impl FnMut(Literal)) {
        self.trail.go_back(level, |place, literal| {
            if place < self.propagated {
                for &rule in &self.counted_in[literal.index()] {
                    self.slack[rule as usize] += 1;
                }
            }
            undo(literal);
        });
        self.implied = self.implied.min(self.trail.literals().len());
        self.propagated = self.propagated.min(self.implied);
    }

    /// Shows `visit` the true literals that made a rule act or break, for as long as it returns true.
    #[inline]
    pub(super) fn all_causes(&self, rule: Reason, mut visit: impl FnMut(Literal) -> bool) -> bool {
        let mut if_true = |literal| !self.trail.is_true(literal) || visit(literal);
        match rule {
            Reason::Decision => true,
            Reason::ImpliedBy(cause) => if_true(cause),
            Reason::Clause(clause) => {
                let mut literals = self.clauses.literals(clause).iter();
                literals.all(|&literal| if_true(!literal))
            }
            Reason::Counted(rule) => {
                let mut literals = self.formula.counted[rule as usize].iter();
                literals.all(|&literal| if_true(literal))
            }
        }
    }
}
