//! A formula in conjunctive normal form, built from gates.
//!
//! Each variable beyond the inputs is defined both ways, so it adds no model.

use std::fmt::Write;
use std::ops::Not;

/// More would be of no use to a solver, and could fill the memory.
const MOST_BYTES: usize = 256 << 20;

/// A variable's number from 1, or its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(i64);

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

pub(super) struct Formula {
    inputs: usize,
    variables: usize,
    clauses: usize,
    text: String,
}

impl Formula {
    /// The first variables are the `inputs`, and the next is always true.
    pub(super) fn new(inputs: usize) -> Self {
        let variables = inputs + 1;
        let text = format!("{variables} 0\n");
        Self {
            inputs,
            variables,
            clauses: 1,
            text,
        }
    }

    pub(super) fn input(&self, index: usize) -> Literal {
        Literal(index as i64 + 1)
    }

    pub(super) fn truth(&self) -> Literal {
        self.input(self.inputs)
    }

    /// Once it is, nothing more is added.
    pub(super) fn is_too_large(&self) -> bool {
        self.text.len() > MOST_BYTES
    }

    /// The numbers of variables and of clauses, and the clauses.
    pub(super) fn into_parts(self) -> (usize, usize, String) {
        (self.variables, self.clauses, self.text)
    }

    /// Those of `literals` that can hold.
    fn open<'l>(&self, literals: &'l [Literal]) -> impl Iterator<Item = Literal> + use<'l> {
        let never = !self.truth();
        literals.iter().copied().filter(move |&one| one != never)
    }

    /// One of `literals` must hold.
    pub(super) fn require(&mut self, literals: &[Literal]) {
        let truth = self.truth();
        if literals.contains(&truth) || self.is_too_large() {
            return;
        }
        let mut open = self.open(literals).peekable();
        // Not every solver reads an empty clause.
        let never = open.peek().is_none().then_some(!truth);
        for Literal(number) in open.chain(never) {
            _ = write!(self.text, "{number} ");
        }
        self.text += "0\n";
        self.clauses += 1;
    }

    pub(super) fn any(&mut self, literals: &[Literal]) -> Literal {
        let truth = self.truth();
        let mut open = Vec::from_iter(self.open(literals));
        match open[..] {
            _ if open.contains(&truth) => truth,
            [] => !truth,
            [only] => only,
            _ => {
                self.variables += 1;
                let gate = Literal(self.variables as i64);
                for &literal in &open {
                    self.require(&[!literal, gate]);
                }
                open.push(!gate);
                self.require(&open);
                gate
            }
        }
    }

    pub(super) fn both(&mut self, one: Literal, other: Literal) -> Literal {
        !self.any(&[!one, !other])
    }

    /// Just `number` of `literals` must hold: a sequential counter (Sinz, 2005).
    pub(super) fn require_exactly(&mut self, number: usize, literals: &[Literal]) {
        let truth = self.truth();
        let mut at_least = vec![!truth; number + 1];
        at_least[0] = truth;
        for &literal in literals {
            if self.is_too_large() {
                return;
            }
            self.require(&[!literal, !at_least[number]]);
            for count in (1..=number).rev() {
                let reached = self.both(at_least[count - 1], literal);
                at_least[count] = self.any(&[at_least[count], reached]);
            }
        }
        self.require(&[at_least[number]]);
    }
}
