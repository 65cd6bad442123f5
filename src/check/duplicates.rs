//! Finds puzzles that are turned or mirrored copies of an earlier one.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;

use crate::diagnostic::{Code, Diagnostic};
use crate::solve::schedule;
use crate::syntax::{Entry, Item};

/// A warning for each copy, by its position in `items`.
pub(super) fn find(items: &[Item], jobs: NonZeroUsize) -> HashMap<usize, Diagnostic> {
    let entries: Vec<(usize, &Entry)> = items
        .iter()
        .enumerate()
        .filter_map(|(index, item)| match item {
            Item::Valid(entry) => Some((index, &**entry)),
            Item::Invalid(_) => None,
        })
        .collect();
    if entries.len() < 2 {
        return HashMap::new();
    }
    // Shapes are large and copies rare, so only a 128-bit hash of each is kept.
    let hashers = [RandomState::new(), RandomState::new()];
    let hashes = schedule::each(&entries, jobs, |(_, entry)| {
        let shape = entry.puzzle.shape();
        hashers.each_ref().map(|hasher| hasher.hash_one(&shape))
    });
    let mut originals = HashMap::with_capacity(entries.len());
    let mut warnings = HashMap::new();
    for ((index, entry), hash) in entries.into_iter().zip(hashes) {
        let &mut (first_index, original) = originals.entry(hash).or_insert((index, entry));
        if first_index != index {
            warnings.insert(index, warning(entry, original));
        }
    }
    warnings
}

fn warning(copy: &Entry, original: &Entry) -> Diagnostic {
    let turned = copy.puzzle.marks() != original.puzzle.marks();
    let message = format!(
        "this puzzle repeats `{}` of {}{}",
        original.name,
        original.place.path().display(),
        if turned { ", turned or mirrored" } else { "" }
    );
    Diagnostic::warning(Code::DuplicatePuzzle, copy.place.clone(), message)
        .with_also(original.place.clone(), "the first one is here")
        .with_help("remove one of the two, or change it")
}
