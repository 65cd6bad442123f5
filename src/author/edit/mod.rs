//! Changes to files that people wrote: made by splicing text, and proved by reading it again.

mod bytes;
mod meaning;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

pub(super) use meaning::{meaning, value};

use crate::diagnostic::Source;
pub(crate) use crate::diagnostic::Splice;
use crate::load::{self, Corpus, Listed};
use crate::syntax::Entry;

/// One file, before and after.
#[derive(Clone, Debug)]
pub(crate) struct Rewrite {
    pub(crate) old: Arc<Source>,
    pub(crate) new: Arc<Source>,
}

/// A file that was read whole, with the board files that it names.
pub(crate) struct Listing<'a> {
    pub(crate) source: &'a Arc<Source>,
    pub(crate) file: &'a Listed,
    pub(super) named_files: Vec<&'a Arc<Source>>,
}

impl Rewrite {
    /// One for each file that `splices` touch. Of those that overlap, only the first counts.
    pub(crate) fn all<'a>(splices: impl IntoIterator<Item = &'a Splice>) -> Vec<Self> {
        let mut by_file: BTreeMap<&Path, Vec<&Splice>> = BTreeMap::new();
        for splice in splices {
            by_file.entry(splice.place.path()).or_default().push(splice);
        }
        let rewrite = |mut splices: Vec<&Splice>| {
            // One line may settle two doubts, and puzzles share the doubts of their defaults.
            splices.sort_by_key(|&splice| (splice.place.span, &splice.text));
            splices.dedup_by_key(|splice| (splice.place.span, &splice.text));
            let old = Arc::clone(&splices[0].place.source);
            let (mut text, mut copied) = (String::new(), 0);
            for splice in splices {
                let range = splice.place.range();
                if let Some(between) = old.text().get(copied..range.start) {
                    text.extend([between, &splice.text]);
                    copied = range.end;
                }
            }
            text += &old.text()[copied..];
            let new = Source::new(old.path(), text, old.encoding());
            Self { old, new }
        };
        by_file.into_values().map(rewrite).collect()
    }

    pub(crate) fn none(source: &Arc<Source>) -> Self {
        Self {
            old: Arc::clone(source),
            new: Arc::clone(source),
        }
    }

    pub(crate) fn changes_nothing(&self) -> bool {
        self.old.text() == self.new.text()
    }
}

impl<'a> Listing<'a> {
    /// `None` if `file` has errors, or is another program's and so only ever read.
    pub(crate) fn of(corpus: &'a Corpus, file: &'a Listed) -> Option<Self> {
        Self::with_doubts(corpus, file).filter(|_| !file.has_errors)
    }

    /// As [`Self::of`], but a doubt is no bar: its puzzle is listed under the first reading.
    pub(crate) fn with_doubts(corpus: &'a Corpus, file: &'a Listed) -> Option<Self> {
        let is_whole = !file.has_errors || file.items.iter().all(|item| item.opened().is_some());
        (is_whole && !file.is_in_place).then(|| Self {
            source: &file.source,
            file,
            named_files: corpus.named_by(file.source.path()).collect(),
        })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Arc<Entry>> + use<'a> {
        self.file.items.iter().filter_map(|item| item.opened())
    }

    /// A rewrite that changes nothing, for this file and then for each that it names.
    pub(crate) fn unchanged(&self) -> Vec<Rewrite> {
        let files = std::iter::once(self.source).chain(self.named_files.iter().copied());
        files.map(Rewrite::none).collect()
    }

    /// The positions of the entries that would not mean, after `rewrites`, what they are `meant` to.
    pub(super) fn spoilt_by(
        &self,
        rewrites: &[Rewrite],
        meant: impl Fn(usize, &Entry, &Entry) -> bool,
    ) -> Vec<usize> {
        let edits = rewrites.iter().map(|rewrite| Arc::clone(&rewrite.new));
        let edited = load::with_edits(self.source, edits.collect());
        let mut after = edited.items().fuse();
        let mut spoilt = Vec::new();
        for (index, before) in self.entries().enumerate() {
            let after = after.next().and_then(|item| item.opened());
            if !after.is_some_and(|after| meant(index, &before, &after)) {
                spoilt.push(index);
            }
        }
        spoilt.extend(after.next().map(|_| self.file.items.len()));
        spoilt
    }
}
