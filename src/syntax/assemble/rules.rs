//! The rules that a puzzle states.

use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::Kind;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::draft::Draft;
use crate::syntax::key::Key;
use crate::syntax::sentence::Sentence;
use crate::syntax::value::Value;

impl Draft {
    /// In written order, and then the givens.
    pub(super) fn sentences(&self) -> Vec<&Sentence> {
        let stated = (self.settings.iter()).filter_map(|setting| match &setting.value {
            Value::Rule(sentence) => sentence.as_ref(),
            _ => None,
        });
        stated.chain(&self.givens).collect()
    }

    /// A rule is added to those of a kind, so the kind must not be a guess.
    pub(super) fn rule_without_kind(&self) -> Option<Fault> {
        let is_known = [Key::Kind, Key::Queens, Key::Url].map(|key| self.settings.has(key));
        let is_a_rule = !matches!(self.settings.value(Key::Rule)?, Value::Rule(None));
        let place = self.settings.get(Key::Rule)?.key_place().clone();
        (is_a_rule && !is_known.contains(&true)).then(|| without_kind(place, self.kind))
    }
}

/// `usual` is the kind that the puzzle would have with no rule.
pub(in crate::syntax) fn without_kind(place: Place, usual: Kind) -> Fault {
    let stated = |kind: Kind| [Step::set(Key::Kind, kind)];
    let message = "a puzzle with a `rule` must state its `kind`";
    Fault::from(Diagnostic::error(Code::BadRule, place, message))
        .reading("no other rules", stated(Kind::Custom))
        .reading(&format!("those of `{usual}` too"), stated(usual))
}
