//! Finds puzzles that are turned or mirrored copies of one another.

use std::hash::BuildHasher;
use std::num::NonZeroUsize;

use hashbrown::{DefaultHashBuilder, HashMap};

use crate::chess::Symmetry;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::load::{Corpus, batches};
use crate::solve::schedule;

#[derive(Default)]
pub(super) struct Duplicates {
    /// For each item of the corpus that is valid: its family, and what turns it into their shape.
    members: Vec<Option<(u32, Symmetry)>>,
    families: Vec<Family>,
}

/// The puzzles of one shape. A warning names only the first two.
struct Family {
    original: Member,
    first_copy: Option<Box<Member>>,
}

struct Member {
    index: usize,
    name: Box<str>,
    place: Place,
}

impl Duplicates {
    pub(super) fn find(corpus: &Corpus, jobs: NonZeroUsize) -> Self {
        let mut found = Self::default();
        if corpus.length() < 2 {
            return found;
        }
        // Shapes are large and copies rare, so only a 128-bit hash of each is kept.
        let hashers = [(); 2].map(|()| DefaultHashBuilder::default());
        let mut numbers = HashMap::new();
        for batch in batches(corpus.items().enumerate()) {
            let hashes = schedule::each(&batch, jobs, |(_, item)| {
                let (shape, turn) = item.entry()?.puzzle.shape_and_turn();
                Some((
                    hashers.each_ref().map(|hasher| hasher.hash_one(&shape)),
                    turn,
                ))
            });
            for ((index, item), hash) in batch.into_iter().zip(hashes) {
                let member = || Member {
                    index,
                    name: item.name().into(),
                    place: item.place().clone(),
                };
                found.members.push(hash.map(|(hash, turn)| {
                    let number = *numbers.entry(hash).or_insert(found.families.len() as u32);
                    match found.families.get_mut(number as usize) {
                        Some(family) => {
                            _ = family.first_copy.get_or_insert_with(|| member().into())
                        }
                        None => found.families.push(Family {
                            original: member(),
                            first_copy: None,
                        }),
                    }
                    (number, turn)
                }));
            }
        }
        found
    }

    /// For the item at `index` of the corpus. Both a copy and its original get one, since a run may
    /// select either alone.
    pub(super) fn warning(&self, index: usize, place: &Place) -> Option<Diagnostic> {
        let (number, turn) = (*self.members.get(index)?)?;
        let family = &self.families[number as usize];
        let (relation, other) = match family.original.index == index {
            true => ("is repeated by", family.first_copy.as_deref()?),
            false => ("repeats", &family.original),
        };
        let is_turned = self.members[other.index] != Some((number, turn));
        let message = format!(
            "this puzzle {relation} `{}` of {}{}",
            other.name,
            other.place.path().display(),
            if is_turned {
                ", turned or mirrored"
            } else {
                ""
            }
        );
        let warning = Diagnostic::warning(Code::DuplicatePuzzle, place.clone(), message)
            .with_also(other.place.clone(), "the other one is here");
        Some(warning.with_help("remove one of the two, or change it"))
    }
}
