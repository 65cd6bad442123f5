//! Reading text that is not on disk yet, among the files that are.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::disk::{Disk, Opened};
use super::{Corpus, Reader, puzzles};
use crate::diagnostic::{Place, Source};
use crate::solve::schedule::lock;
use crate::syntax::{Defaults, Foreign, Surroundings};

/// The puzzles of `source`, as they would be if each of `edits` were saved at its path.
pub(crate) fn with_edits(source: &Arc<Source>, edits: Vec<Arc<Source>>) -> Corpus {
    Overlay::new(edits).read(source, Foreign::Refuse)
}

/// As [`with_edits`], for one who looks at each puzzle once, so that none need be kept.
pub(crate) fn edited(source: &Arc<Source>, edits: Vec<Arc<Source>>) -> Reader {
    let overlay = Overlay::new(edits);
    Reader {
        source: overlay.latest(source),
        foreign: Foreign::Refuse,
        around: overlay,
    }
}

/// The disk, with other text in place of some of its files.
pub(super) struct Overlay {
    disk: Disk,
    /// By canonical path, since a manifest may spell a path in any way.
    edited: FxHashMap<PathBuf, Arc<Source>>,
    /// The offsets at which a manifest has named one of the edited files.
    pub(super) named_at: Mutex<BTreeSet<usize>>,
}

impl Overlay {
    pub(super) fn new(edited: Vec<Arc<Source>>) -> Arc<Self> {
        let edited = edited
            .into_iter()
            .map(|source| (real(source.path()), source));
        Arc::new(Self {
            disk: Disk::default(),
            edited: edited.collect(),
            named_at: Mutex::default(),
        })
    }

    pub(super) fn read(self: &Arc<Self>, source: &Arc<Source>, foreign: Foreign) -> Corpus {
        let corpus = puzzles(&self.latest(source), foreign, self.clone());
        let mut named = self.disk.named();
        for source in named.iter_mut().flat_map(|named| &mut named.source) {
            *source = self.latest(source);
        }
        Corpus { named, ..corpus }
    }

    fn latest(&self, saved: &Arc<Source>) -> Arc<Source> {
        let edited = (!self.edited.is_empty()).then(|| self.edited.get(&real(saved.path())));
        Arc::clone(edited.flatten().unwrap_or(saved))
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

impl Surroundings for Overlay {
    fn defaults(&self, file: &Path) -> Option<Arc<Defaults>> {
        self.disk.defaults(file)
    }

    fn open(&self, file: &str, place: &Place) -> Opened {
        let saved = self.disk.open(file, place)?;
        let latest = self.latest(&saved);
        if !Arc::ptr_eq(&saved, &latest) {
            lock(&self.named_at).insert(place.range().start);
        }
        Ok(latest)
    }
}
