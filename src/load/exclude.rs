//! The globs of `--exclude`.

use std::path::{Path, PathBuf};

use super::located;
use crate::syntax::Glob;

/// Whether a glob matches the name of `path`, or the path from `root`, from the folder that holds `root`,
/// from here, or from the top.
pub(super) fn matches(globs: &[Glob], root: &Path, path: &Path) -> bool {
    if globs.is_empty() {
        return false;
    }
    let (whole, here) = (located(path), Path::new("."));
    let starts = [path.parent(), Some(root), root.parent(), Some(here)];
    let spellings = starts
        .into_iter()
        .flatten()
        .flat_map(|start| path.strip_prefix(start));
    let mut spellings = spellings
        .chain([path, &whole])
        .chain(whole.strip_prefix(located(here)));
    spellings.any(|spelling| globs.iter().any(|glob| glob.matches(spelling)))
}

/// Whether a walk of the nearest of `roots` would leave out `file`, or a folder that holds it.
pub(crate) fn is_left_out(globs: &[Glob], roots: &[PathBuf], file: &Path) -> bool {
    let holders = (roots.iter()).filter(|root| !globs.is_empty() && file.starts_with(root));
    let root = holders.max_by_key(|root| root.as_os_str().len());
    let root = root.map_or(Path::new("."), PathBuf::as_path);
    let mut below =
        (file.ancestors()).take_while(|&path| path != root && path.file_name().is_some());
    below.any(|path| matches(globs, root, path))
}
