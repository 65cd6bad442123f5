//! The literals that are true so far, in the order in which they became so, each with its reason.

use super::Literal;

/// Why a literal is true. As the account of a conflict, the rule that is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// No rule forced it.
    Decision,
    ImpliedBy(Literal),
    Clause(u32),
    Counted(u32),
}

pub(super) struct Trail {
    literals: Vec<Literal>,
    /// Indexed by literal.
    is_true: Vec<bool>,
    /// For each variable that has a value: how many decisions stood when it got it, and why it did.
    origins: Vec<(u32, Reason)>,
    /// Where each decision is among the literals.
    decisions: Vec<usize>,
}

impl Trail {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            literals: Vec::with_capacity(variables),
            is_true: vec![false; 2 * variables],
            origins: vec![(0, Reason::Decision); variables],
            decisions: Vec::new(),
        }
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub(super) fn is_complete(&self) -> bool {
        self.literals.len() == self.origins.len()
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    #[inline]
    pub(super) fn is_open(&self, literal: Literal) -> bool {
        !(self.is_true(literal) | self.is_false(literal))
    }

    /// How many decisions stand.
    pub(super) fn level(&self) -> usize {
        self.decisions.len()
    }

    pub(super) fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].0 as usize
    }

    pub(super) fn reason(&self, literal: Literal) -> Reason {
        self.origins[literal.variable()].1
    }

    pub(super) fn decisions(&self) -> impl DoubleEndedIterator<Item = Literal> {
        self.decisions.iter().map(|&place| self.literals[place])
    }

    #[inline]
    pub(super) fn push(&mut self, literal: Literal, reason: Reason) {
        self.is_true[literal.index()] = true;
        self.origins[literal.variable()] = (self.level() as u32, reason);
        self.literals.push(literal);
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.push(literal, Reason::Decision);
    }

    /// Keeps the first `level` decisions and what follows from them. `undo` is shown the rest.
    pub(super) fn go_back(&mut self, level: usize, mut undo: impl FnMut(usize, Literal)) {
        let Some(&kept) = self.decisions.get(level) else {
            return;
        };
        self.decisions.truncate(level);
        for (place, literal) in (kept..).zip(self.literals.drain(kept..)) {
            self.is_true[literal.index()] = false;
            undo(place, literal);
        }
    }
}
