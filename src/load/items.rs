//! The puzzles of a file: kept in memory, or read again whenever they are wanted.
//!
//! Defaults let a few bytes stand for a large puzzle, so what a file holds can be a thousand times its
//! size. Every command therefore takes the items one after another, and lets go of each.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::Corpus;
use crate::diagnostic::Source;
use crate::puzzle::ShapeHash;
use crate::solve::schedule;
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
    /// With the shape of each, which spares the search for duplicates a reading.
    ReadAgain(Reader, Vec<Option<ShapeHash>>),
}

impl Listed {
    pub(crate) fn of(item: Item) -> Self {
        let mut listed = Self::empty(&item.place().source);
        listed.add(item);
        listed
    }

    pub(super) fn read(reader: Reader) -> Option<Self> {
        let mut listed = Self::empty(&reader.source);
        let (mut weight, mut shapes) = (0, Vec::new());
        for item in reader.items() {
            weight = item.weight().saturating_add(weight);
            let room = KEPT_BYTES + KEPT_PER_BYTE * item.place().range().end;
            listed.add(item);
            if let Store::Kept(items) = &mut listed.store
                && (weight > room || !shapes.is_empty())
            {
                shapes.extend(items.drain(..).map(|item| shape(&item)));
            }
        }
        if !shapes.is_empty() {
            listed.store = Store::ReadAgain(reader, shapes);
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
        self.is_in_place |= item.opened().is_some_and(|entry| entry.is_in_place);
        if let Store::Kept(items) = &mut self.store {
            items.push(item);
        }
    }

    /// In written order.
    pub(crate) fn items(&self) -> Reading<'_> {
        match &self.store {
            Store::Kept(items) => Box::new(items.iter().cloned()),
            Store::ReadAgain(reader, _) => reader.items(),
        }
    }
}

fn shape(item: &Item) -> Option<ShapeHash> {
    item.entry().map(|entry| entry.puzzle.shape_hash())
}

impl Corpus {
    /// That of each item in turn, if it is valid.
    pub(crate) fn shapes(&self, jobs: NonZeroUsize) -> impl Iterator<Item = Option<ShapeHash>> {
        let kept = self.files.iter().flat_map(|file| match &file.store {
            Store::Kept(items) => &items[..],
            Store::ReadAgain(..) => &[],
        });
        let kept = schedule::each(&Vec::from_iter(kept), jobs, |item| shape(item));
        let mut kept = kept.into_iter();
        let stores =
            (self.files.iter()).flat_map(|file| (0..file.length).map(|at| (&file.store, at)));
        stores.map(move |(store, index)| match store {
            Store::Kept(_) => kept.next().flatten(),
            Store::ReadAgain(_, shapes) => shapes[index],
        })
    }

    /// The items at the sorted `positions`.
    pub(crate) fn visit_at(&self, positions: &[usize], mut visit: impl FnMut(usize, Item)) {
        let (mut positions, mut next) = (positions.iter().copied().peekable(), 0);
        for file in &self.files {
            let (mut items, end) = (None, next + file.length);
            while let Some(position) = positions.next_if(|&position| position < end) {
                let item = items
                    .get_or_insert_with(|| file.items())
                    .nth(position - next);
                item.into_iter().for_each(|item| visit(position, item));
                next = position + 1;
            }
            next = end;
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
