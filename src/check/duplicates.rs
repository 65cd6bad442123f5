//! Finds puzzles that are turned or mirrored copies of one another.

use std::num::NonZeroUsize;
use std::ptr;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic};
use crate::load::Corpus;
use crate::solve::schedule;
use crate::syntax::{Entry, Item};

/// Gives the warning for an entry of `corpus` that has a twin.
pub(super) fn find(corpus: &Corpus, jobs: NonZeroUsize) -> impl Fn(&Entry) -> Option<Diagnostic> {
    let entries = Vec::from_iter(corpus.items().filter_map(Item::entry));
    let shapes = schedule::each(&entries, jobs, |entry| entry.puzzle.shape_and_turn());
    let (mut originals, mut twins) = (FxHashMap::default(), FxHashMap::default());
    for (entry, (shape, own_turn)) in entries.into_iter().zip(shapes) {
        let (original, turn) = *originals.entry(shape).or_insert((entry, own_turn));
        if !ptr::eq(original, entry) {
            let how = match turn == own_turn {
                true => "",
                false => ", turned or mirrored",
            };
            twins.insert(ptr::from_ref(entry), ("repeats", original, how));
            // An original gets a warning too, since a run may select either alone.
            (twins.entry(ptr::from_ref(original))).or_insert(("is repeated by", entry, how));
        }
    }
    move |entry| {
        let (relation, twin, how) = twins.get(&ptr::from_ref(entry))?;
        let (name, path) = (&twin.name, twin.place.path().display());
        let message = format!("this puzzle {relation} `{name}` of {path}{how}");
        let warning = Diagnostic::warning(Code::DuplicatePuzzle, entry.place.clone(), message)
            .with_also(twin.place.clone(), "the other one is here");
        Some(warning.with_help("remove one of the two, or change it"))
    }
}
