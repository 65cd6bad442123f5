//! One form for the many ways to say a rule, so that an engine knows a kind however it is restated.

use itertools::Itertools;

use super::{Amount, Men, Quantifier, Relation, Rule, Side, Subject, Things};
use crate::chess::{Colour, Man};

impl Rule {
    /// The normal forms of `rules`, sorted, for a puzzle with these kinds of `men`.
    pub(in crate::puzzle) fn essence(rules: &[Self], men: &[Man]) -> Vec<Self> {
        let normal = rules.iter().map(|rule| rule.normal(men));
        normal.sorted_unstable().dedup().collect()
    }

    /// It names no piece or colour that all the `men` have. If it can, it says that no subject attacks
    /// or holds an object, or else what each subject must have.
    fn normal(mut self, men: &[Man]) -> Self {
        if let Things::Men(object) = &mut self.object {
            if let Subject::Things(Things::Men(subject)) = &mut self.subject {
                object.side = match (subject.side, object.side) {
                    (Some(own), Some(Side::Friend)) => Some(own),
                    (Some(Side::Of(Colour::White)), Some(Side::Enemy)) => {
                        Some(Side::Of(Colour::Black))
                    }
                    (Some(_), Some(Side::Enemy)) => Some(Side::Of(Colour::White)),
                    (_, side) => side,
                };
                *subject = subject.widened(men);
            }
            *object = object.widened(men);
        }
        let Some(amount) = self.amount_for_each() else {
            return self;
        };
        (self.quantifier, self.amount) = match amount.most() {
            0 => (Quantifier::Number(Amount::NONE), Amount::SOME),
            _ => (Quantifier::Each, amount),
        };
        if (self.relation, amount.most()) == (Relation::AttackedBy, 0)
            && let Subject::Things(Things::Men(victim)) = &mut self.subject
            && let Things::Men(attacker) = &mut self.object
        {
            std::mem::swap(victim, attacker);
            if matches!(victim.side, Some(Side::Enemy | Side::Friend)) {
                std::mem::swap(&mut victim.side, &mut attacker.side);
            }
            self.relation = Relation::Attacks;
        }
        self
    }
}

impl Men {
    fn widened(self, men: &[Man]) -> Self {
        let first = men.first().copied();
        let leaves_out = |side, piece| {
            !men.iter()
                .all(|&it| Self { side, piece }.includes(it, first))
        };
        Self {
            side: self.side.filter(|_| leaves_out(self.side, None)),
            piece: self.piece.filter(|_| leaves_out(None, self.piece)),
        }
    }
}
