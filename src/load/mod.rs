//! From paths or unsaved buffers to entries: the walk, `file`, and defaults.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use globset::GlobSet;

use crate::diagnostic::Diagnostic;
use crate::syntax::Item;

/// Every puzzle under some paths.
#[derive(Debug, Default)]
pub(crate) struct Corpus {
    /// Sorted by path, and in written order within a file.
    pub(crate) items: Vec<Item>,
    /// Those that belong to no puzzle.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("{}: no such file or folder", .0.display())]
    Missing(PathBuf),
    #[error("{}: no puzzle in this folder", .0.display())]
    NoPuzzles(PathBuf),
}

/// Walks `paths`, and reads the files side by side. The path `-` is standard input.
pub(crate) fn corpus(
    _paths: &[PathBuf],
    _exclude: &GlobSet,
    _jobs: NonZeroUsize,
) -> Result<Corpus, LoadError> {
    unimplemented!()
}

/// The puzzles of one file, with its folder's defaults. The path `-` is standard input.
pub(crate) fn file(_path: &Path) -> Result<Corpus, LoadError> {
    unimplemented!()
}

/// The puzzles of `text`, as if it were saved at `path`. Without a path, no other file is read.
pub(crate) fn buffer(_path: Option<&Path>, _text: String) -> Corpus {
    unimplemented!()
}
