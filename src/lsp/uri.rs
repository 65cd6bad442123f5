//! From the editor's `file:` URIs to paths, and back.

use std::path::{Path, PathBuf, absolute};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b':');

/// `None` for a buffer that is no file, such as `untitled:1`.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    // A drive letter comes after a slash.
    Some(
        if cfg!(windows) {
            path.trim_start_matches('/')
        } else {
            &path
        }
        .into(),
    )
}

pub(super) fn from_path(path: &Path) -> Option<Uri> {
    let path = absolute(path)
        .ok()?
        .to_str()?
        .replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED);
    format!("file:///{encoded}").parse().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_awkward_path_survives_the_round_trip() {
        let path = Path::new("/my puzzles/100% é#?.board");
        assert_eq!(to_path(&from_path(path).unwrap()).as_deref(), Some(path));
        assert_eq!(to_path(&"untitled:1".parse().unwrap()), None);
    }
}
