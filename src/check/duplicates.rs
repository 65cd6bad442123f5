//! Finds puzzles that are turned or mirrored copies of one another.

use std::num::NonZeroUsize;

use rustc_hash::FxHashMap;

use crate::chess::Symmetry;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::load::Corpus;

#[derive(Default)]
pub(super) struct Duplicates {
    /// For each item of the corpus that has a twin, the position of the one that its warning names.
    others: Vec<Option<u32>>,
    turns: Vec<Option<Symmetry>>,
    /// The name and place of each that is named.
    named: FxHashMap<usize, (Box<str>, Place)>,
}

impl Duplicates {
    pub(super) fn find(corpus: &Corpus, jobs: NonZeroUsize) -> Self {
        let mut found = Self::default();
        if corpus.length() < 2 {
            return found;
        }
        let (mut originals, mut named) = (FxHashMap::default(), Vec::new());
        for (index, shape) in (0..).zip(corpus.shapes(jobs)) {
            let original = shape.map(|shape| *originals.entry(shape.hash).or_insert(index));
            let original = original.filter(|&original| original != index);
            found.others.push(original);
            found.turns.push(shape.map(|shape| shape.turn));
            // An original gets a warning too, since a run may select either alone.
            if let Some(original) = original
                && let first_copy @ None = &mut found.others[original as usize]
            {
                *first_copy = Some(index);
                named.extend([original as usize, index as usize]);
            }
        }
        named.sort_unstable();
        corpus.visit_at(&named, |index, item| {
            (found.named).insert(index, (item.name().into(), item.place().clone()));
        });
        found
    }

    /// For the item at `index` of the corpus.
    pub(super) fn warning(&self, index: usize, place: &Place) -> Option<Diagnostic> {
        let other = (*self.others.get(index)?)? as usize;
        let (name, other_place) = self.named.get(&other)?;
        let relation = if other < index {
            "repeats"
        } else {
            "is repeated by"
        };
        let is_turned = self.turns[other] != self.turns[index];
        let message = format!(
            "this puzzle {relation} `{name}` of {}{}",
            other_place.path().display(),
            if is_turned {
                ", turned or mirrored"
            } else {
                ""
            }
        );
        let warning = Diagnostic::warning(Code::DuplicatePuzzle, place.clone(), message)
            .with_also(other_place.clone(), "the other one is here");
        Some(warning.with_help("remove one of the two, or change it"))
    }
}
