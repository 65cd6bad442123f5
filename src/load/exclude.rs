//! The globs of `--exclude`.

use std::path::{Path, absolute};

use globset::GlobSet;

/// Paths to leave out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exclusions(pub(crate) GlobSet);

impl Exclusions {
    /// Whether a glob matches the name of `path`, or the path from `root`, from the folder that holds
    /// `root`, from here, or from the top.
    pub(super) fn matches(&self, root: &Path, path: &Path) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let whole = absolute(path).ok();
        let here = absolute(".").ok();
        let from_here = whole
            .as_deref()
            .zip(here)
            .and_then(|(whole, here)| whole.strip_prefix(here).ok());
        let spellings = [
            path.file_name().map(Path::new),
            path.strip_prefix(root).ok(),
            Some(path.strip_prefix(".").unwrap_or(path)),
            root.parent()
                .and_then(|parent| path.strip_prefix(parent).ok()),
            from_here,
            whole.as_deref(),
        ];
        spellings
            .into_iter()
            .flatten()
            .any(|spelling| self.0.is_match(spelling))
    }

    /// Whether a walk of `root` would leave out `file`, or a folder that holds it.
    pub(crate) fn cover(&self, root: &Path, file: &Path) -> bool {
        let mut below = file
            .ancestors()
            .take_while(|&path| path != root && path.file_name().is_some());
        below.any(|path| self.matches(root, path))
    }
}
