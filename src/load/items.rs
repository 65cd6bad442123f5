//! The puzzles of a file: kept in memory, or read again whenever they are wanted.
//!
//! Defaults let a few bytes stand for a large puzzle, so what a file holds can be a thousand times its
//! size. Every command therefore takes the items one after another, and lets go of each.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::syntax::{self, Foreign, Item, Reading, Surroundings};

/// The items of a file are kept while they take at most so many bytes, and so many for each byte read.
const KEPT_BYTES: usize = 24 << 20;
const KEPT_PER_BYTE: usize = 16;

/// Thousands of small puzzles, so that threads are seldom started.
const BATCH_BYTES: usize = 4 << 20;

pub(super) type Around = Arc<dyn Surroundings + Send + Sync>;

/// A file, with all that it takes to read it.
pub(crate) struct Reader {
    pub(super) source: Arc<Source>,
    pub(super) foreign: Foreign,
    pub(super) around: Around,
}

impl Reader {
    pub(crate) fn items(&self) -> Reading<'_> {
        syntax::read(&self.source, self.foreign, &*self.around)
    }
}

/// The items of one file, of which there is at least one.
pub(crate) struct Listed {
    store: Store,
    pub(crate) source: Arc<Source>,
    pub(crate) length: usize,
    pub(crate) has_errors: bool,
    /// Whether the file is another program's, which no command may write to.
    pub(crate) is_in_place: bool,
}

enum Store {
    Kept(Vec<Item>),
    ReadAgain(Reader),
}

impl Listed {
    pub(crate) fn of(item: Item) -> Self {
        let mut listed = Self::empty(&item.place().source);
        listed.add(item);
        listed
    }

    pub(super) fn read(reader: Reader) -> Option<Self> {
        let mut listed = Self::empty(&reader.source);
        let (mut weight, mut is_kept) = (0, true);
        for item in reader.items() {
            weight = item.weight().saturating_add(weight);
            is_kept &= weight <= KEPT_BYTES + KEPT_PER_BYTE * item.place().range().end;
            listed.add(item);
            if !is_kept {
                listed.store = Store::Kept(Vec::new());
            }
        }
        if !is_kept {
            listed.store = Store::ReadAgain(reader);
        }
        (listed.length > 0).then_some(listed)
    }

    fn empty(source: &Arc<Source>) -> Self {
        Self {
            store: Store::Kept(Vec::new()),
            source: Arc::clone(source),
            length: 0,
            has_errors: false,
            is_in_place: false,
        }
    }

    fn add(&mut self, item: Item) {
        self.length += 1;
        self.has_errors |= item.entry().is_none();
        self.is_in_place |= item.entry().is_some_and(|entry| entry.is_in_place);
        if let Store::Kept(items) = &mut self.store {
            items.push(item);
        }
    }

    /// In written order.
    pub(crate) fn items(&self) -> Reading<'_> {
        match &self.store {
            Store::Kept(items) => Box::new(items.iter().cloned()),
            Store::ReadAgain(reader) => reader.items(),
        }
    }
}

/// An item, and its position among those that it came with.
pub(crate) type Numbered = (usize, Item);

/// As many of the `items` at a time as may be in memory together.
pub(crate) fn batches(
    items: impl Iterator<Item = Numbered>,
) -> impl Iterator<Item = Vec<Numbered>> {
    let mut items = items.fuse();
    std::iter::from_fn(move || {
        let (mut batch, mut weight) = (Vec::new(), 0);
        while weight < BATCH_BYTES
            && let Some(numbered) = items.next()
        {
            weight += numbered.1.weight();
            batch.push(numbered);
        }
        (!batch.is_empty()).then_some(batch)
    })
}
