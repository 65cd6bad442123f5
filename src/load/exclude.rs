//! The globs of `--exclude`.

use std::path::{Path, absolute};

use globset::{Glob, GlobBuilder, GlobSet};

/// Paths to leave out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exclusions(GlobSet);

impl Exclusions {
    /// Reads a glob as a shell would, and as it completes the name of a folder: `./drafts/`.
    pub(crate) fn glob(text: &str) -> Result<Glob, globset::Error> {
        let text = text.trim_start_matches("./").trim_end_matches('/');
        GlobBuilder::new(text).literal_separator(true).build()
    }

    pub(crate) fn new(globs: &[Glob]) -> Result<Self, globset::Error> {
        GlobSet::new(globs).map(Self)
    }

    /// Whether a glob matches the name of `path`, or the path from `root`, from here, or from the top.
    pub(super) fn matches(&self, root: &Path, path: &Path) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let whole = absolute(path).ok();
        let spellings = [
            path.file_name().map(Path::new),
            path.strip_prefix(root).ok(),
            Some(path.strip_prefix(".").unwrap_or(path)),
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
