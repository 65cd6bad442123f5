//! Reading an editor's buffer as `check` would read it if it were saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::unsaved::Overlay;
use super::{Corpus, Numbered, disk, puzzles};
use crate::diagnostic::{Source, surviving_panics};
use crate::solve::schedule::lock;
use crate::syntax::{self, Foreign, Format, Nowhere};

/// An editor may be started in a home folder. So many entries take well under a second to list.
const MOST_ENTRIES: usize = 50_000;

/// A buffer's puzzles, among the others of the files that list them.
#[derive(Default)]
pub(crate) struct Buffered {
    pub(crate) corpus: Corpus,
    /// The positions in `corpus` of the buffer's own, unless all are.
    own: Option<BTreeSet<usize>>,
}

impl Buffered {
    pub(crate) fn items(&self) -> impl Iterator<Item = Numbered> {
        let last = self.own.as_ref().and_then(BTreeSet::last);
        let all = self
            .corpus
            .items()
            .take(last.map_or(usize::MAX, |last| last + 1))
            .enumerate();
        all.filter(|(index, _)| self.own.as_ref().is_none_or(|own| own.contains(index)))
    }

    fn whole(corpus: Corpus) -> Self {
        Self { corpus, own: None }
    }
}

/// Reads `buffer` through those of the sorted `manifests` that name its file, or else on its own. It may
/// be some other program's TOML, or have an empty path.
pub(crate) fn in_editor(buffer: &Arc<Source>, manifests: &[PathBuf]) -> Buffered {
    let alone = || match buffer.path() {
        path if buffer.text().len() > syntax::MAX_FILE_BYTES => {
            Corpus::of_fault(syntax::too_large(path))
        }
        path if path.as_os_str().is_empty() => {
            puzzles(buffer, Foreign::PassOver, Arc::new(Nowhere))
        }
        _ => Overlay::new(Vec::new()).read(buffer, Foreign::PassOver),
    };
    let read = || through(manifests, buffer).unwrap_or_else(|| Buffered::whole(alone()));
    surviving_panics(&buffer.whole(), "file", read)
        .unwrap_or_else(|crash| Buffered::whole(Corpus::of_fault(*crash)))
}

fn through(manifests: &[PathBuf], buffer: &Arc<Source>) -> Option<Buffered> {
    let name = buffer.path().file_name()?.to_str();
    let name = name.filter(|_| buffer.text().len() <= syntax::MAX_FILE_BYTES)?;
    let (mut corpus, mut own) = (Corpus::default(), BTreeSet::new());
    let sources = manifests.iter().flat_map(|path| disk::read(path));
    for manifest in sources.filter(|source| source.text().contains(name)) {
        let overlay = Overlay::new(vec![Arc::clone(buffer)]);
        let part = overlay.read(&manifest, Foreign::PassOver);
        let starts: Vec<_> = (part.items().map(|item| item.place().range().start)).collect();
        for &key in lock(&overlay.named_at).iter() {
            let begun = starts.partition_point(|&start| start <= key);
            own.extend(begun.checked_sub(1).map(|index| corpus.length() + index));
        }
        corpus.files.extend(part.files);
        corpus.named.extend(part.named);
    }
    let own = Some(own).filter(|own| !own.is_empty());
    own.is_some().then_some(Buffered { corpus, own })
}

/// The manifests that may name `file`, sorted: all in its `workspace`, the nearest first if there are
/// too many files to list, and those that lie right in a folder above it.
pub(crate) fn manifests_around(file: &Path, workspace: &[PathBuf]) -> Vec<PathBuf> {
    let walks = file
        .ancestors()
        .zip(file.ancestors().skip(1))
        .flat_map(|(listed, folder)| {
            let is_inside = workspace.iter().any(|root| folder.starts_with(root));
            let is_new = move |entry: &DirEntry| {
                entry.path() != listed && !entry.file_name().as_encoded_bytes().starts_with(b".")
            };
            let walk = WalkDir::new(folder).min_depth(1);
            walk.max_depth(if is_inside { usize::MAX } else { 1 })
                .into_iter()
                .filter_entry(is_new)
        });
    let paths = walks.take(MOST_ENTRIES).flatten().map(DirEntry::into_path);
    let is_manifest =
        |path: &PathBuf| Format::named_by(path) == Some(Format::Manifest) && path.is_file();
    let mut manifests: Vec<_> = paths.filter(is_manifest).collect();
    manifests.sort();
    manifests
}

/// Every path at which a file of defaults for one of `files` is, or could be.
pub(crate) fn defaults_files<'p>(
    files: impl Iterator<Item = &'p Path>,
) -> impl Iterator<Item = PathBuf> {
    let folders: BTreeSet<_> = files.flat_map(|file| file.ancestors().skip(1)).collect();
    folders
        .into_iter()
        .map(|folder| folder.join(disk::DEFAULTS_FILE))
}
