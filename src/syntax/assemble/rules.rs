//! The rules that a puzzle states.

use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Kind;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::draft::Draft;
use crate::syntax::key::Key;
use crate::syntax::sentence::Sentence;
use crate::syntax::value::Value;

impl Draft {
    /// In written order, and then the givens.
    pub(super) fn sentences(&self) -> Vec<&Sentence> {
        let stated = (self.settings.iter()).filter_map(|it| it.value.try_as_rule_ref()?.as_deref());
        stated.chain(&self.givens).collect()
    }

    /// A rule is added to those of a kind, so the kind must not be a guess.
    pub(super) fn rule_without_kind(&self) -> Option<Fault> {
        let is_known = [Key::Kind, Key::Queens, Key::Url].map(|key| self.settings.has(key));
        let is_a_rule = !matches!(self.settings.value(Key::Rule)?, Value::Rule(None));
        let place = self.settings.get(Key::Rule)?.key_place().clone();
        let stated = |kind: Kind| [Step::set(Key::Kind, kind)];
        let message = "a puzzle with a `rule` must state its `kind`";
        (is_a_rule && !is_known.contains(&true)).then(|| {
            Fault::from(Diagnostic::error(Code::BadRule, place, message))
                .reading("no other rules", stated(Kind::Custom))
                .reading(&format!("those of `{}` too", self.kind), stated(self.kind))
        })
    }
}
