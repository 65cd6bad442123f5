//! One version of an open buffer, and what has been worked out about it.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use num_bigint::BigUint;

use super::protocol::{Change, Contents, Position};
use super::{position, uri};
use crate::author::edit::Listing;
use crate::check::Checker;
use crate::diagnostic::{Encoding, Place, Source};
use crate::load::{self, Buffered};
use crate::solve::schedule::lock;
use crate::solve::{Budget, Part, Solver, Stop};
use crate::syntax::{Entry, Item};

pub(super) struct Document {
    pub(super) uri: String,
    pub(super) version: i32,
    pub(super) source: Arc<Source>,
    pub(super) checker: Checker,
    /// Set by the buffer's analyst, so that no two versions are ever read at once.
    reading: OnceLock<Buffered>,
    /// The count of the item that was last asked about, or `None` if it takes too long.
    last_count: Mutex<Option<(usize, Option<BigUint>)>>,
    /// Held while publishing, so that an old version never has the last word.
    publishing: Mutex<()>,
}

/// A request's view of a document.
pub(super) struct Query<'a> {
    pub(super) document: &'a Document,
    pub(super) cancel: &'a Arc<AtomicBool>,
}

/// The puzzle under the cursor.
pub(super) struct Focus<'a> {
    pub(super) entry: Arc<Entry>,
    index: usize,
    query: &'a Query<'a>,
}

impl Document {
    pub(super) fn new(Contents { uri, version, text }: Contents, checker: &Checker) -> Self {
        let mut checker = checker.clone();
        checker.resources.cancel = Arc::default();
        Self {
            source: Source::new(uri::to_path(&uri).unwrap_or_default(), text, Encoding::Utf8),
            checker,
            uri,
            version,
            reading: OnceLock::new(),
            last_count: Mutex::default(),
            publishing: Mutex::default(),
        }
    }

    pub(super) fn contents(&self) -> Contents {
        Contents {
            uri: self.uri.clone(),
            version: self.version,
            text: self.source.text().into(),
        }
    }

    /// The text after `changes`.
    pub(super) fn edited(&self, changes: Vec<Change>) -> String {
        changes
            .into_iter()
            .fold(self.source.text().to_owned(), |text, change| {
                let Some(range) = change.range else {
                    return change.text;
                };
                let before = Source::new("", text, Encoding::Utf8);
                let start = position::offset(&before, range.start);
                let end = position::offset(&before, range.end).max(start);
                [&before.text()[..start], &change.text, &before.text()[end..]].concat()
            })
    }

    /// Cancels its searches, keeps it from publishing, and frees the requests that wait for its reading.
    pub(super) fn retire(&self) {
        let _publishing = lock(&self.publishing);
        self.checker.resources.cancel.store(true, Relaxed);
        let _ = self.reading.set(Buffered::default());
    }

    pub(super) fn is_retired(&self) -> bool {
        self.checker.resources.cancel.load(Relaxed)
    }

    pub(super) fn unless_retired(&self, publish: impl FnOnce()) {
        let _publishing = lock(&self.publishing);
        if !self.is_retired() {
            publish();
        }
    }

    /// Reads the text, through those of `manifests` that name its file.
    pub(super) fn read(&self, manifests: &[PathBuf]) -> &Buffered {
        let _ = self.reading.set(load::in_editor(&self.source, manifests));
        self.reading()
    }

    /// Waits for [`Self::read`].
    pub(super) fn reading(&self) -> &Buffered {
        self.reading.wait()
    }

    /// Whether `place` is in this buffer, and not in some file around it.
    pub(super) fn holds(&self, place: &Place) -> bool {
        self.source.path() == place.path()
    }

    /// The file that lists `item`, if it was read whole.
    pub(super) fn listing_of(&self, item: &Place) -> Option<Listing<'_>> {
        let corpus = &self.reading().corpus;
        let file = (corpus.files.iter()).find(|file| file.source.path() == item.path());
        Listing::with_doubts(corpus, file?)
    }
}

impl Query<'_> {
    /// The last puzzle that starts on or above the line of `position`, or else the first.
    pub(super) fn focus(&self, position: Position) -> Option<Focus<'_>> {
        let source = &self.document.source;
        let end = source.line(position.line as usize + 1).end;
        let has_begun = |(_, item): &(usize, &Item)| {
            self.document.holds(item.place()) && item.place().range().start <= end
        };
        let mut items = self.document.reading().items.iter().enumerate();
        let first = items.next()?;
        let (index, item) = items.take_while(has_begun).last().unwrap_or(first);
        Some(Focus {
            entry: item.clone().into_entry()?,
            index,
            query: self,
        })
    }
}

impl Focus<'_> {
    pub(super) fn budget(&self) -> Budget {
        let checker = &self.query.document.checker;
        let budget = checker.resources.budget(checker.timing.limit(&self.entry));
        budget.with_cancel(Arc::clone(self.query.cancel))
    }

    /// The most or the fewest of the open man, unless that takes too long.
    pub(super) fn placed(&self) -> Option<usize> {
        Solver::auto(&self.entry.puzzle)
            .placed(&self.budget())
            .ok()?
    }

    /// `None` if it takes too long.
    pub(super) fn count(&self) -> Option<BigUint> {
        let last_count = &self.query.document.last_count;
        if let Some((_, count)) = lock(last_count)
            .clone()
            .filter(|&(index, _)| index == self.index)
        {
            return count;
        }
        let count = Solver::auto(&self.entry.puzzle).count(Part::WHOLE, &self.budget());
        if count != Err(Stop::Cancelled) {
            *lock(last_count) = Some((self.index, count.clone().ok()));
        }
        count.ok()
    }
}
