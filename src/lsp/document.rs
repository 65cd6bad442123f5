//! One version of an open buffer, and what has been worked out about it.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use num_bigint::BigUint;

use super::position::Position;
use super::uri;
use crate::author::edit::Listing;
use crate::check::Checker;
use crate::diagnostic::{Place, Source};
use crate::load::{self, Buffered};
use crate::solve::schedule::lock;
use crate::solve::{Budget, Part, Solver, Stop};
use crate::syntax::{Entry, Item};

pub(super) struct Document {
    pub(super) uri: String,
    pub(super) version: i64,
    pub(super) source: Arc<Source>,
    pub(super) checker: Checker,
    /// Set by the buffer's watcher, so that no two versions are ever read at once.
    reading: OnceLock<Buffered>,
    /// An editor asks for quick fixes at each move of the cursor, so the last count is kept.
    last_count: Mutex<Option<(Arc<Entry>, Option<BigUint>)>>,
}

/// A request's view of a document.
pub(super) struct Query {
    pub(super) document: Arc<Document>,
    pub(super) cancel: Arc<AtomicBool>,
}

impl Document {
    pub(super) fn new(uri: &str, version: i64, text: &str, checker: &Checker) -> Self {
        let (path, mut checker) = (uri::to_path(uri).unwrap_or_default(), checker.clone());
        checker.resources.cancel = Arc::default();
        Self {
            uri: uri.into(),
            version,
            source: Source::of(path, text),
            checker,
            reading: OnceLock::new(),
            last_count: Mutex::default(),
        }
    }

    /// Cancels its searches, keeps it from publishing, and frees the requests that wait for its reading.
    pub(super) fn retire(&self) {
        self.checker.resources.cancel.store(true, Relaxed);
        let _ = self.reading.set(Buffered::default());
    }

    pub(super) fn is_retired(&self) -> bool {
        self.checker.resources.cancel.load(Relaxed)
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

    /// The last puzzle that starts on or above the line of `position`, or else the first.
    pub(super) fn entry_at(&self, position: Position) -> Option<Arc<Entry>> {
        let end = self.source.line(position.line as usize + 1).end;
        let has_begun =
            |item: &&Item| self.holds(item.place()) && item.place().range().start <= end;
        let (first, others) = self.reading().items.split_first()?;
        let item = others.iter().take_while(has_begun).last().unwrap_or(first);
        item.clone().into_entry()
    }
}

impl Query {
    pub(super) fn budget(&self, entry: &Entry) -> Budget {
        (self.document.checker.budget(entry)).with_cancel(Arc::clone(&self.cancel))
    }

    /// The most or the fewest of the open man, unless that takes too long.
    pub(super) fn placed(&self, entry: &Entry) -> Option<usize> {
        (Solver::auto(&entry.puzzle).placed(&self.budget(entry))).ok()?
    }

    /// `None` if it takes too long.
    pub(super) fn count(&self, entry: &Arc<Entry>) -> Option<BigUint> {
        let last = lock(&self.document.last_count).clone();
        if let Some((_, count)) = last.filter(|(last, _)| Arc::ptr_eq(last, entry)) {
            return count;
        }
        let count = Solver::auto(&entry.puzzle).count(Part::WHOLE, &self.budget(entry));
        if count != Err(Stop::Cancelled) {
            *lock(&self.document.last_count) = Some((Arc::clone(entry), count.clone().ok()));
        }
        count.ok()
    }
}
