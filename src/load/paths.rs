//! Ways to spell a path, so that two can be compared.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, absolute};

/// The canonical path, if there is such a file.
pub(crate) fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// An absolute path without `.` or `..`. Links stay, since a walk takes what they lead to as lying within.
pub(crate) fn located(path: &Path) -> PathBuf {
    let mut located = PathBuf::new();
    for part in absolute(path).unwrap_or_default().components() {
        match part {
            // After a link, `..` is the folder above its target.
            Component::ParentDir if located.is_symlink() => located = real(&located.join(part)),
            Component::ParentDir => _ = located.pop(),
            _ => located.push(part),
        }
    }
    located
}

/// As git spells it: from the [`located`] folder `top`, and with `/`. One that leads out is left as it is.
pub(crate) fn path_from(top: &Path, path: &Path) -> String {
    let whole = located(path);
    let inside = whole.strip_prefix(top).unwrap_or(path);
    inside.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
