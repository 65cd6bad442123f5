//! The keys that an entry keeps only to show them. What a default gives is shared, never copied.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::key::Key;
use super::settings::{Extensions, Form, Settings};
use super::surroundings::Layers;
use super::value::Value;

#[derive(Clone, Debug, Default)]
pub(crate) struct Keys {
    known: Box<[(Key, Value)]>,
    /// The puzzle's own, and then those of its defaults, the strongest first.
    extensions: [Option<Arc<Extensions>>; 3],
}

impl Keys {
    /// Those of `settings` that neither the puzzle nor its claims hold.
    pub(super) fn of(settings: &Settings, layers: &Layers) -> Self {
        let shown = settings.iter().filter(|&setting| match setting.key {
            _ if !settings.is_first(setting) => false,
            Key::Name | Key::File | Key::Kind | Key::Pieces | Key::Legend | Key::Board => false,
            Key::Size => !matches!(setting.form, Form::Bare),
            key => !key.counts_solutions() && !matches!(key, Key::Placed | Key::Solution),
        });
        let [near, far] =
            (layers.each_ref()).map(|layer| layer.as_ref()?.settings.extensions.clone());
        Self {
            known: shown.map(|one| (one.key, one.value.clone())).collect(),
            extensions: [settings.extensions.clone(), near, far],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, serde_json::Value)> {
        self.down_to(self.extensions.len())
    }

    /// With the extensions of so many layers.
    fn down_to(&self, depth: usize) -> impl Iterator<Item = (&str, serde_json::Value)> {
        let known = self.known.iter().map(|(key, value)| (key.name(), value));
        let mut seen = FxHashSet::default();
        let all = (self.extensions[..depth].iter().flatten()).flat_map(|layer| layer.values());
        let extensions =
            (all.map(|one| (&*one.name, &one.value))).filter(move |(name, _)| seen.insert(*name));
        (known.chain(extensions)).filter_map(|(name, value)| Some((name, value.shown()?)))
    }

    /// The value of a key with a name of its own.
    pub(crate) fn get(&self, wanted: Key) -> Option<serde_json::Value> {
        let (_, value) = self.known.iter().find(|&&(key, _)| key == wanted)?;
        value.shown()
    }
}

/// The `x-` keys of defaults are left out: no command edits them, and each puzzle would compare them again.
impl PartialEq for Keys {
    fn eq(&self, other: &Self) -> bool {
        self.down_to(1).eq(other.down_to(1))
    }
}
