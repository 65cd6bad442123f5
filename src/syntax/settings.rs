//! The keys that one puzzle sets, gathered from its files and from defaults.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;

use super::entry::Located;
use super::faults::{Faults, quote};
use super::key::Key;
use super::legend::Legend;
use super::value::{self, Value};
use crate::chess::Size;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::{Kind, MAX_RULES};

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
        self.key == earlier.key
            && self.key != Key::Rule
            && Arc::ptr_eq(&self.place.source, &earlier.place.source)
            && std::mem::discriminant(&self.form) == std::mem::discriminant(&earlier.form)
    }
}

/// The keys that start with `x-`, by name.
pub(super) type Extensions = IndexMap<Box<str>, Setting>;

/// In written order. A key that is given in two files or forms is here twice.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    known: Vec<Setting>,
    /// How many of those, at the start, are no defaults.
    own: usize,
    /// Apart from the rest, because a file may have any number of them.
    pub(super) extensions: Option<Arc<Extensions>>,
}

impl Settings {
    pub(super) fn add(&mut self, setting: Setting, faults: &mut Faults) {
        let (name, place) = (&setting.name, setting.key_place());
        let twice = |first: &Setting| repeated(name, place.clone(), first.key_place());
        if setting.key == Key::Extension {
            let extensions = Arc::make_mut(self.extensions.get_or_insert_default());
            match extensions.get(&**name) {
                Some(earlier) if setting.repeats(earlier) => faults.push(twice(earlier)),
                Some(earlier) => faults.extend(contradicted(&setting, earlier)),
                None => drop(extensions.insert((**name).into(), setting)),
            }
        } else if setting.key == Key::Rule && self.own > 2 * MAX_RULES {
            // Validation refuses the puzzle for those that it has, so these need not be read.
        } else if let Some(earlier) = self.own().iter().find(|other| setting.repeats(other)) {
            faults.push(twice(earlier));
        } else {
            self.known.insert(self.own, setting);
            self.own += 1;
        }
    }

    /// The faults of keys that are given in two files or forms, once their values are read.
    pub(super) fn contradictions(&self) -> impl Iterator<Item = Diagnostic> {
        let later = self.own().iter().filter(|setting| !self.is_first(setting));
        later.filter_map(|setting| contradicted(setting, self.get(setting.key)?))
    }

    pub(super) fn is_first(&self, setting: &Setting) -> bool {
        (self.get(setting.key)).is_some_and(|first| std::ptr::eq(first, setting))
    }

    /// Makes each default seem to be written at `place`.
    pub(super) fn move_defaults(&mut self, place: &Place) {
        (self.known[self.own..].iter_mut()).for_each(|setting| setting.place = place.clone());
    }

    /// Adds each of `defaults` that is `wanted` and not yet set. Their extensions stay where they are.
    pub(super) fn fill_in(&mut self, defaults: &Self, wanted: impl Fn(&Self, Key) -> bool) {
        let missing = (defaults.iter()).filter(|one| !self.has(one.key) && wanted(self, one.key));
        self.known.extend(missing.cloned().collect::<Vec<_>>());
    }

    /// Reads the values that waited for the `legend`.
    pub(super) fn read_with(&mut self, legend: &Legend, faults: &mut Faults) {
        for setting in &mut self.known {
            if let Value::Unread(excerpt) = &setting.value {
                let excerpt = &excerpt.with_legend(legend);
                setting.value = value::read(setting.key, excerpt, excerpt.text(), faults);
            }
        }
    }

    pub(super) fn own(&self) -> &[Setting] {
        &self.known[..self.own]
    }

    /// All but the extensions.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.known.iter()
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
    pub(super) fn located<T: Clone>(
        &self,
        key: Key,
        pick: fn(&Value) -> Option<&T>,
    ) -> Option<Located<T>> {
        let setting = self.get(key)?;
        let (value, place) = (pick(&setting.value)?.clone(), setting.place.clone());
        Some(Located { value, place })
    }

    pub(super) fn text(&self, key: Key) -> Option<&str> {
        Some(self.value(key)?.try_as_text_ref()?)
    }

    pub(super) fn flag(&self, key: Key) -> Option<Located<bool>> {
        self.located(key, Value::try_as_flag_ref)
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        match self.value(Key::Kind) {
            Some(Value::Kind(kind)) => Some(*kind),
            Some(_) => None,
            None => self.get(Key::Url)?.key.only_kind(),
        }
    }

    /// Every size that a key states or implies.
    pub(super) fn sizes(&self) -> impl Iterator<Item = (Size, &Setting)> {
        self.known.iter().filter_map(|setting| {
            let size = match &setting.value {
                Value::Size(size) => *size,
                Value::Number(side) if setting.key == Key::Queens => Size::new(*side, *side)?,
                Value::Drawn(_, picture) => picture.marks.size(),
                _ => return None,
            };
            Some((size, setting))
        })
    }

    /// Whether a key stands in for a drawn board.
    pub(super) fn stand_for_a_board(&self) -> bool {
        self.iter().any(|setting| setting.key.stands_for_a_board())
    }
}

pub(super) fn disagreement(here: &Place, there: &Place, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Disagreement, here.clone(), message)
        .with_also(there.clone(), "the other is here")
        .with_help("correct one of the two, or remove it")
}

pub(super) fn repeated(name: &str, here: Place, first: &Place) -> Diagnostic {
    let message = format!("{} is given twice", quote(name));
    Diagnostic::error(Code::RepeatedKey, here, message)
        .with_also(first.clone(), "first given here")
        .with_help("keep one of the two")
}

fn contradicted(setting: &Setting, other: &Setting) -> Option<Diagnostic> {
    let name = quote(&setting.name);
    let message = format!("{name} is given in two places, and they disagree");
    (!other.value.agrees_with(&setting.value))
        .then(|| disagreement(&setting.place, &other.place, message))
}
