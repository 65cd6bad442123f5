//! One place where a rule is broken.

use super::{Amount, Group, Quantifier, Relation, Rule, Subject, Things};
use crate::chess::Square;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub(crate) rule: Rule,
    /// The one that has the wrong amount. With none, it is the number of subjects that is wrong.
    pub(super) subject: Option<Group>,
    /// The squares of what was counted, its number, and what that should be.
    pub(super) counted: Group,
    pub(super) found: usize,
    pub(super) wanted: Amount,
}

impl Breach {
    pub(super) fn of_subject(rule: Rule, subject: Group, objects: Group) -> Self {
        Self {
            rule,
            subject: Some(subject),
            found: objects.len(),
            counted: objects,
            wanted: rule.amount_for_each().unwrap_or(rule.amount),
        }
    }

    /// `None` if the number of `passing` subjects is right.
    pub(super) fn of_quantifier(rule: Rule, passing: &[Group]) -> Option<Self> {
        let Quantifier::Number(wanted) = rule.quantifier else {
            return None;
        };
        (!wanted.admits(passing.len())).then(|| Self {
            rule,
            subject: None,
            counted: passing.iter().flatten().copied().collect(),
            found: passing.len(),
            wanted,
        })
    }

    /// Whether there are too many of something. Too few is what an unfinished placement has.
    pub(crate) fn is_excess(&self) -> bool {
        self.found > self.wanted.most()
    }

    /// The squares to look at.
    pub(crate) fn squares(&self) -> Vec<Square> {
        let is_crowded_line = self.is_excess() && matches!(self.rule.subject, Subject::Lines(_));
        let subject = self.subject.iter().filter(|_| !is_crowded_line).flatten();
        subject.chain(&self.counted).copied().collect()
    }

    /// The squares of the attacker and his victim, if it is one forbidden attack on a man.
    pub(crate) fn attack(&self) -> Option<[Square; 2]> {
        let is_of_men = self.rule.things().all(|it| matches!(it, Things::Men(_)));
        let subject = (self.subject.as_ref()).filter(|_| is_of_men && self.rule.forbids_pairs())?;
        match self.rule.relation {
            Relation::Attacks => Some([subject[0], self.counted[0]]),
            Relation::AttackedBy => Some([self.counted[0], subject[0]]),
            _ => None,
        }
    }

    /// The square, if it is one that needs the attack or the light of some man, and has none.
    pub(crate) fn unreached(&self) -> Option<Square> {
        let needs_a_man = match self.rule.relation {
            Relation::AttackedBy => self.rule.object == Things::MEN,
            relation => relation == Relation::LitBy,
        };
        let subject = self.subject.as_ref()?;
        (needs_a_man && self.found == 0).then_some(subject[0])
    }
}
