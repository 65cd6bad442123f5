//! What holds of the readers' output whatever their input. The fuzzer and the tests both assert it.

use std::path::Path;
use std::sync::Arc;

use super::{Defaults, Item, Nowhere, Surroundings};
use crate::diagnostic::{Diagnostic, Encoding, Place, Source};

/// Longer than any message with its help, since each quotes only a little of its file.
const MOST_MESSAGE_BYTES: usize = 2000;

pub(crate) fn assert_sound(items: &[Item]) {
    assert!(!items.is_empty(), "a file gives a puzzle or a fault");
    for item in items {
        let has_errors = item.diagnostics().iter().any(Diagnostic::is_error);
        assert_eq!(has_errors, item.entry().is_none(), "{item:?}");
        item.diagnostics().iter().for_each(assert_helpful);
    }
}

pub(crate) fn assert_helpful(fault: &Diagnostic) {
    assert!(fault.help.is_some(), "{fault:?}");
    assert!(fault.in_words().len() < MOST_MESSAGE_BYTES, "{fault:?}");
    let others = fault.also.iter().map(|(place, _)| place.clone());
    let splices = fault.fixes.iter().flat_map(|fix| &fix.splices);
    let fix = splices.map(|splice| splice.place.clone());
    for place in others.chain(fix).chain([fault.place.clone()]) {
        assert!(
            place.source.text().get(place.range()).is_some(),
            "{fault:?}"
        );
    }
}

/// The surroundings of a file in a folder of regions puzzles.
pub(crate) struct AmongRegions;

impl Surroundings for AmongRegions {
    fn defaults(&self, _: &Path) -> Option<Arc<Defaults>> {
        let text = "defaults = { kind = 'regions' }".into();
        Some(super::read_defaults(&Source::new("chesspuz.toml", text, Encoding::Utf8)).into())
    }

    fn open(&self, file: &str, place: &Place) -> Result<Arc<Source>, Box<Diagnostic>> {
        Nowhere.open(file, place)
    }
}
