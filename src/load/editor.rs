//! Reading an editor's buffer as `check` would read it if it were saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::walk::is_hidden;
use super::{Corpus, disk, puzzles, unsaved};
use crate::diagnostic::Source;
use crate::syntax::{self, Foreign, Format, Item, Nowhere};

/// An editor may be started in a home folder. So many entries take well under a second to list.
const MOST_ENTRIES: usize = 50_000;

/// A buffer's puzzles, among the others of the files that list them.
#[derive(Default)]
pub(crate) struct Buffered {
    pub(crate) corpus: Corpus,
    /// The buffer's own.
    pub(crate) items: Vec<Item>,
}

impl Buffered {
    /// The other files that went into reading the buffer at `path`, and each path where defaults could be.
    pub(crate) fn files_around(
        &self,
        path: &Path,
        manifests: &[PathBuf],
    ) -> impl Iterator<Item = PathBuf> {
        let named = self.corpus.named.iter().map(|named| &*named.path);
        let folders = (named.clone().chain([path])).flat_map(|file| file.ancestors().skip(1));
        let mut files = BTreeSet::from_iter(folders.map(|folder| folder.join(disk::DEFAULTS_FILE)));
        files.extend(named.map(Path::to_owned).chain(manifests.to_vec()));
        files.into_iter().filter(move |file| file != path)
    }
}

/// Reads `buffer` through those of the sorted `manifests` that name its file, or else on its own. It may
/// be some other program's TOML, or have an empty path.
pub(crate) fn in_editor(buffer: &Arc<Source>, manifests: &[PathBuf]) -> Buffered {
    through(manifests, buffer).unwrap_or_else(|| {
        let corpus = match buffer.path().as_os_str().is_empty() {
            true => puzzles(buffer, Foreign::PassOver, &Nowhere),
            false => unsaved(buffer, Vec::new(), Foreign::PassOver),
        };
        let items = corpus.items().cloned().collect();
        Buffered { corpus, items }
    })
}

fn through(manifests: &[PathBuf], buffer: &Arc<Source>) -> Option<Buffered> {
    let name = buffer.path().file_name()?.to_str();
    let name = name.filter(|_| buffer.text().len() <= syntax::MAX_FILE_BYTES)?;
    let mut all = Buffered::default();
    let sources = manifests.iter().flat_map(|path| disk::read(path));
    for manifest in sources.filter(|source| source.text().contains(name)) {
        let part = unsaved(&manifest, vec![Arc::clone(buffer)], Foreign::PassOver);
        let items = Vec::from_iter(part.items());
        let is_the_buffer = |source: &Arc<Source>| Arc::ptr_eq(source, buffer);
        let named = (part.named.iter()).filter(|named| named.source.iter().any(is_the_buffer));
        for &key in named.flat_map(|named| &named.keys) {
            let begun = items.partition_point(|item| item.place().range().start <= key);
            all.items.extend(items[..begun].last().copied().cloned());
        }
        all.corpus.files.extend(part.files);
        all.corpus.named.extend(part.named);
    }
    (!all.items.is_empty()).then_some(all)
}

/// The manifests that may name `file`, sorted: all in its `workspace`, the nearest first if there are
/// too many files to list, and those that lie right in a folder above it.
pub(crate) fn manifests_around(file: &Path, workspace: &[PathBuf]) -> Vec<PathBuf> {
    let is_manifest = |path: &Path| Format::named_by(path) == Some(Format::Manifest);
    let folders = file.ancestors().skip(1).filter(|_| !is_manifest(file));
    let walks = file.ancestors().zip(folders).flat_map(|(listed, folder)| {
        let is_inside = workspace.iter().any(|root| folder.starts_with(root));
        let is_new = move |entry: &DirEntry| entry.path() != listed && !is_hidden(entry.path());
        let walk = WalkDir::new(folder).min_depth(1);
        let walk = walk.max_depth(if is_inside { usize::MAX } else { 1 });
        walk.into_iter().filter_entry(is_new)
    });
    let paths = walks.take(MOST_ENTRIES).flatten().map(DirEntry::into_path);
    let mut manifests = Vec::from_iter(paths.filter(|path| is_manifest(path) && path.is_file()));
    manifests.sort();
    manifests
}
