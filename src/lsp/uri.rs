//! From the editor's `file:` URIs to paths, and back.

use std::path::{Path, PathBuf, absolute};

use url::Url;

/// `None` for a buffer that is no file here, such as `untitled:1`. Editors differ in what they escape,
/// so `#` and `?` stand for themselves.
pub(super) fn to_path(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(&uri.replace('#', "%23").replace('?', "%3F")).ok()?;
    url.to_file_path().ok().filter(|_| url.scheme() == "file")
}

pub(super) fn from_path(path: &Path) -> Option<String> {
    Some(Url::from_file_path(absolute(path).ok()?).ok()?.into())
}

#[test]
fn a_host_is_never_dropped() {
    let share = cfg!(windows).then(|| PathBuf::from(r"\\server\share\a.board"));
    assert_eq!(to_path("file://server/share/a.board"), share);
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn an_awkward_path_survives_the_round_trip() {
        let path = Path::new("/my puzzles/100% é#?.board");
        assert_eq!(to_path(&from_path(path).unwrap()).as_deref(), Some(path));
        assert_eq!(to_path("untitled:1"), None);
        for uri in [
            "file:///a [é]#1",
            "FILE://localhost/a%20[é]%231",
            "file:/a [%C3%A9]#1",
        ] {
            assert_eq!(to_path(uri).as_deref(), Some(Path::new("/a [é]#1")));
        }
    }
}
