//! Which files hold puzzles, so that no report or book is written over one.

use std::path::Path;

use super::Corpus;
use super::scopes::Scopes;
use crate::syntax::Format;

impl Corpus {
    /// Whether the file at `path` holds a puzzle, is read by this run, or would be read by a walk.
    pub(crate) fn would_lose(&self, path: &Path) -> bool {
        let real = path.canonicalize().ok();
        let is_walked = |path: &Path| {
            Format::named_by(path).is_some()
                || path.ends_with(super::SNAPSHOT_FILE)
                || is_included(path)
        };
        let is_the_same = |other: &Path| other.canonicalize().ok() == real;
        let listed = self.files.iter().map(|file| file.source.path());
        let mut read = listed.chain(self.named.iter().map(|named| &*named.path));
        let has_a_puzzle = |file: Self| file.items().any(|item| item.entry().is_some());
        // The file need not exist, and may itself be a link.
        let folder = super::real(&super::located(&path.with_file_name(".")));
        is_walked(&folder.join(path.file_name().unwrap_or_default()))
            || real.as_deref().is_some_and(|real| {
                real.is_file()
                    && (is_walked(real)
                        || read.any(is_the_same)
                        || super::file(real).is_ok_and(has_a_puzzle))
            })
    }
}

/// Whether a `chesspuz.toml` above `file` includes it, and none excludes it.
fn is_included(file: &Path) -> bool {
    let (scopes, _) = Scopes::around(file);
    scopes.include(file) && !file.ancestors().any(|path| scopes.exclude(path))
}
