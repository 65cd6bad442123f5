//! Changes to files that people wrote: made by splicing text, and proved by reading it again.

mod bytes;
mod meaning;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub(super) use meaning::Meaning;

use crate::diagnostic::{Place, Source};
use crate::load::{self, Corpus, Listed};
use crate::order::Ordered;
use crate::syntax::{Entry, Item};

/// New text for some bytes of a file.
#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub(crate) place: Place,
    pub(crate) text: String,
}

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

impl Splice {
    /// `text` has `\n` for each line end, and gets the file's own.
    pub(super) fn new(source: &Arc<Source>, range: Range<usize>, text: &str) -> Self {
        Self {
            place: source.at(range),
            text: text.replace('\n', source.line_end()),
        }
    }
}

impl Rewrite {
    /// One for each file that `splices` touch. Of those that overlap, only the first counts.
    pub(super) fn all<'a>(splices: impl IntoIterator<Item = &'a Splice>) -> Vec<Self> {
        let mut by_file: BTreeMap<&Path, Vec<&Splice>> = BTreeMap::new();
        for splice in splices {
            by_file.entry(splice.place.path()).or_default().push(splice);
        }
        let rewrite = |mut splices: Vec<&Splice>| {
            splices.order_by_key(|splice| splice.place.span);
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

    pub(super) fn none(source: &Arc<Source>) -> Self {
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
        (!file.has_errors && !file.is_in_place).then(|| Self {
            source: &file.source,
            file,
            named_files: corpus.named_by(file.source.path()).collect(),
        })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Arc<Entry>> + use<'a> {
        self.file.items().filter_map(Item::into_entry)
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
        meant: impl Fn(usize, &Entry, &Meaning<'_>) -> bool,
    ) -> Vec<usize> {
        let edits = rewrites.iter().map(|rewrite| Arc::clone(&rewrite.new));
        let edited = load::edited(self.source, edits.collect());
        let mut after = edited.items().fuse();
        let mut spoilt = Vec::new();
        for (index, before) in self.entries().enumerate() {
            let after = after.next().and_then(Item::into_entry);
            if !after.is_some_and(|after| meant(index, &before, &Meaning::of(&after))) {
                spoilt.push(index);
            }
        }
        spoilt.extend(after.next().map(|_| self.file.length));
        spoilt
    }
}
