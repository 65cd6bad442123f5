//! The keys that one puzzle sets, gathered from its files and from defaults.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entry::Located;
use super::faults::{Faults, quote};
use super::key::Key;
use super::value::Value;
use crate::chess::Size;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::Kind;

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) key: Key,
    /// The key's name, which only for an extension says more than `key`.
    pub(super) name: Cow<'static, str>,
    pub(super) form: Form,
    pub(super) value: Value,
    /// Where the value is.
    pub(super) place: Place,
}

/// How a setting is written. One file may give a key once in each form.
#[derive(Clone, Debug)]
pub(super) enum Form {
    /// After its key, which is here.
    Keyed(Place),
    /// A piece list alone on its line.
    Bare,
    /// In the line that says which are the pieces.
    Sentence,
}

impl Setting {
    pub(super) fn new(key: Key, form: Form, value: Value, place: Place) -> Self {
        let name = key.name().into();
        Self {
            key,
            name,
            form,
            value,
            place,
        }
    }

    pub(super) fn named(mut self, name: &str) -> Self {
        if self.key == Key::Extension {
            self.name = name.to_owned().into();
        }
        self
    }

    pub(super) fn key_place(&self) -> &Place {
        match &self.form {
            Form::Keyed(place) => place,
            Form::Bare | Form::Sentence => &self.place,
        }
    }

    fn repeats(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.place.source, &earlier.place.source)
            && std::mem::discriminant(&self.form) == std::mem::discriminant(&earlier.form)
    }
}

/// In written order. A key that is given in two files or forms is here twice.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    known: Vec<Setting>,
    /// Apart from the rest, because a file may have any number of them.
    extensions: Vec<Setting>,
    latest_extension: FxHashMap<Cow<'static, str>, usize>,
}

impl Settings {
    pub(super) fn add(&mut self, setting: Setting, faults: &mut Faults) {
        let earlier: Vec<&Setting> = match setting.key {
            Key::Extension => {
                let index = self.latest_extension.get(&setting.name);
                index
                    .map(|&index| &self.extensions[index])
                    .into_iter()
                    .collect()
            }
            key => self.all(key).collect(),
        };
        let name = || quote(&setting.name);
        if let Some(earlier) = earlier.iter().find(|earlier| setting.repeats(earlier)) {
            let place = setting.key_place().clone();
            let fault = Diagnostic::error(
                Code::RepeatedKey,
                place,
                format!("{} is given twice", name()),
            );
            let fault = fault.with_also(earlier.key_place().clone(), "first given here");
            return faults.push(fault.with_help("keep one of the two"));
        }
        if let Some(earlier) = earlier
            .first()
            .filter(|one| !one.value.agrees_with(&setting.value))
        {
            let message = format!("{} is given in two places, and they disagree", name());
            faults.push(disagreement(&setting.place, &earlier.place, message));
        }
        self.push(setting);
    }

    fn push(&mut self, setting: Setting) {
        if setting.key == Key::Extension {
            self.latest_extension
                .insert(setting.name.clone(), self.extensions.len());
            self.extensions.push(setting);
        } else {
            self.known.push(setting);
        }
    }

    /// Adds each of `defaults` that is `wanted` and not yet set.
    pub(super) fn fill_in(&mut self, defaults: &Self, wanted: impl Fn(&Self, Key) -> bool) {
        let missing = defaults.iter().filter(|default| match default.key {
            Key::Extension => !self.latest_extension.contains_key(&default.name),
            key => !self.has(key) && wanted(self, key),
        });
        for default in missing.cloned().collect::<Vec<_>>() {
            self.push(default);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.known.iter().chain(&self.extensions)
    }

    pub(super) fn all(&self, key: Key) -> impl Iterator<Item = &Setting> {
        self.known.iter().filter(move |setting| setting.key == key)
    }

    pub(super) fn get(&self, key: Key) -> Option<&Setting> {
        self.all(key).next()
    }

    pub(super) fn value(&self, key: Key) -> Option<&Value> {
        self.get(key).map(|setting| &setting.value)
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    pub(super) fn is_faulty(&self, key: Key) -> bool {
        self.all(key)
            .any(|setting| matches!(setting.value, Value::Faulty))
    }

    /// The value of `key`, as `pick` finds it, with its place.
    pub(super) fn located<T>(
        &self,
        key: Key,
        pick: impl Fn(&Value) -> Option<T>,
    ) -> Option<Located<T>> {
        let setting = self.get(key)?;
        let value = pick(&setting.value)?;
        Some(Located {
            value,
            place: setting.place.clone(),
        })
    }

    pub(super) fn text(&self, key: Key) -> Option<&str> {
        match self.value(key)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn flag(&self, key: Key) -> Option<Located<bool>> {
        self.located(key, |value| match value {
            Value::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        match self.value(Key::Kind)? {
            Value::Kind(kind) => Some(*kind),
            _ => None,
        }
    }

    /// Every size that a key states or implies.
    pub(super) fn sizes(&self) -> impl Iterator<Item = (Size, &Setting)> {
        self.known.iter().filter_map(|setting| {
            let size = match &setting.value {
                Value::Size(size) => *size,
                Value::Queens(side) => Size::new(*side, *side)?,
                Value::Fen(_, picture) => picture.marks.size(),
                _ => return None,
            };
            Some((size, setting))
        })
    }

    /// Whether a key stands in for a drawn board.
    pub(super) fn stand_for_a_board(&self) -> bool {
        [Key::Size, Key::Queens, Key::Fen, Key::Board]
            .into_iter()
            .any(|key| self.has(key))
    }
}

pub(super) fn disagreement(here: &Place, there: &Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Disagreement, here.clone(), message)
        .with_also(there.clone(), "the other is here")
        .with_help("correct one of the two, or remove it")
}
