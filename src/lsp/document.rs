//! One version of an open buffer, and what has been worked out about it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use lsp_types::{TextDocumentContentChangeEvent, Uri};
use num_bigint::BigUint;

use super::{position, uri};
use crate::check::{Checker, Solutions, Timing};
use crate::diagnostic::{Encoding, Place, Source};
use crate::load::{self, Corpus};
use crate::solve::schedule::lock;
use crate::solve::{Budget, Part, Resources, Solver};
use crate::syntax::{Entry, Item, TimeLimit};

pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) version: i32,
    pub(super) source: Arc<Source>,
    pub(super) checker: Checker,
    reading: OnceLock<Reading>,
    /// Held while publishing, so that an old version never has the last word.
    publishing: Mutex<()>,
}

struct Reading {
    corpus: Corpus,
    /// For each item, its count once it has been tried.
    counts: Vec<OnceLock<Option<BigUint>>>,
}

/// The puzzle under the cursor.
pub(super) struct Focus<'a> {
    pub(super) index: usize,
    pub(super) entry: &'a Entry,
    checker: &'a Checker,
    count: &'a OnceLock<Option<BigUint>>,
}

impl Document {
    pub(super) fn new(
        uri: Uri,
        version: i32,
        text: String,
        resources: &Resources,
        time_limit: TimeLimit,
    ) -> Self {
        let path = uri::to_path(&uri);
        let resources = Resources {
            cancel: Arc::default(),
            ..resources.clone()
        };
        Self {
            source: Source::new(path.unwrap_or_default(), text, Encoding::Utf8),
            checker: Checker {
                resources,
                timing: Timing::Forced(time_limit),
                solutions: Solutions::AsClaimed,
            },
            uri,
            version,
            reading: OnceLock::new(),
            publishing: Mutex::default(),
        }
    }

    /// The text after `changes`.
    pub(super) fn edited(&self, changes: Vec<TextDocumentContentChangeEvent>) -> String {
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

    /// Cancels its searches, and keeps it from publishing.
    pub(super) fn retire(&self) {
        let _publishing = lock(&self.publishing);
        self.checker.resources.cancel.store(true, Relaxed);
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

    pub(super) fn corpus(&self) -> &Corpus {
        &self.reading().corpus
    }

    /// Whether `place` is in this buffer, and not in a file that it names or takes defaults from.
    pub(super) fn holds(&self, place: &Place) -> bool {
        self.source.path() == place.path()
    }

    /// The last puzzle that starts on or above the line of `position`, or else the first.
    pub(super) fn focus(&self, position: lsp_types::Position) -> Option<Focus<'_>> {
        let Reading { corpus, counts } = self.reading();
        let has_begun = |item: &Item| position::range_of(item.place()).start.line <= position.line;
        let index = corpus.items.partition_point(has_begun).saturating_sub(1);
        let Item::Valid(entry) = corpus.items.get(index)? else {
            return None;
        };
        Some(Focus {
            index,
            entry,
            checker: &self.checker,
            count: &counts[index],
        })
    }

    fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| {
            let corpus = load::in_editor(&self.source);
            let counts = corpus.items.iter().map(|_| OnceLock::new()).collect();
            Reading { corpus, counts }
        })
    }
}

impl Focus<'_> {
    pub(super) fn budget(&self) -> Budget {
        self.checker
            .resources
            .budget(self.checker.timing.limit(self.entry))
    }

    /// `None` if it takes too long.
    pub(super) fn count(&self) -> Option<&BigUint> {
        let count = || {
            Solver::auto(&self.entry.puzzle)
                .count(Part::WHOLE, &self.budget())
                .ok()
        };
        self.count.get_or_init(count).as_ref()
    }
}
