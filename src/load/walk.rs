//! Finding the files under some paths.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::scopes::Scopes;
use super::{SNAPSHOT_FILE, disk, exclude, real};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{self, Foreign, Format, Glob};

#[derive(Debug)]
pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) role: Role,
}

#[derive(Debug)]
pub(super) enum Role {
    /// Only a file that a walk takes for its extension may be some other program's.
    Read(Foreign),
    /// A file that is passed over, though a puzzle may have been saved in it by mistake.
    Suspect,
    Faulty(Box<Diagnostic>),
}

impl Role {
    fn at(self, path: &Path) -> Found {
        let path = path.into();
        Found { path, role: self }
    }
}

/// The files under `roots`, sorted, each once. One that is named is read as such, whatever a walk says.
pub(super) fn find(roots: &[PathBuf], exclude: &[Glob]) -> Result<Vec<Found>, String> {
    let (folders, files): (Vec<_>, Vec<_>) = roots.iter().partition(|root| is_a_folder(root));
    let mut found = (files.iter().map(|file| named(file))).collect::<Result<Vec<_>, _>>()?;
    found.extend(folders.iter().flat_map(|folder| walk(folder, exclude)));
    if roots.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        let here = std::env::current_dir().unwrap_or_default();
        found.retain(|found| seen.insert(here.join(&found.path)));
    }
    // A walk is sorted already, but for the entries that it could not read.
    found.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(found)
}

pub(super) fn is_a_folder(path: &Path) -> bool {
    path.is_dir() && !disk::is_stdin(path)
}

pub(super) fn is_hidden(path: &Path) -> bool {
    (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(super) fn named(path: &Path) -> Result<Found, String> {
    match path.symlink_metadata().map_err(|error| error.kind()) {
        Err(ErrorKind::NotFound | ErrorKind::NotADirectory) if !disk::is_stdin(path) => {
            Err(format!("{}: no such file or folder", path.display()))
        }
        _ => Ok(Role::Read(Foreign::Refuse).at(path)),
    }
}

fn walk(root: &Path, exclude: &[Glob]) -> Vec<Found> {
    // Siblings differ only in their names, so their whole paths sort as the names do.
    let by_name =
        |one: &DirEntry, other: &DirEntry| one.path().as_os_str().cmp(other.path().as_os_str());
    let walker = WalkDir::new(root).follow_links(true).sort_by(by_name);
    let (mut walker, real_root) = (walker.into_iter(), real(root));
    let ((mut scopes, fault_above), mut found) = (Scopes::around(&real_root), Vec::new());
    while let Some(entry) = walker.next() {
        let path =
            (entry.as_ref()).map_or_else(|error| error.path().unwrap_or(root), DirEntry::path);
        let is_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
        let below = path.strip_prefix(root).unwrap_or(path);
        // Paths under `.` are shown without it.
        let (real, shown) = (
            real_root.join(below),
            if root == "." { below } else { path },
        );
        let is_left_out = path != root
            && (is_hidden(path) || exclude::matches(exclude, root, path) || scopes.exclude(&real));
        match (is_folder, is_left_out) {
            (true, true) => walker.skip_current_dir(),
            (true, false) => _ = scopes.enter(&real, shown),
            (false, true) => {}
            (false, false) => {
                found.extend(role(&entry, shown, scopes.include(&real)).map(|role| role.at(shown)))
            }
        }
    }
    // With no puzzle to carry it, the error that may have hidden them all must stand alone.
    let above = fault_above.filter(|_| found.is_empty());
    found.extend(above.map(|fault| Role::Faulty(fault.into()).at(root)));
    // `--exclude` may have hidden what a glob would match.
    let idle = scopes.idle(&real_root).filter(|_| exclude.is_empty());
    found.extend(idle.map(|warning| Role::Faulty(warning.clone().into()).at(warning.path())));
    found
}

fn role(entry: &Result<DirEntry, walkdir::Error>, path: &Path, is_included: bool) -> Option<Role> {
    let foreign = match Format::named_by(path) {
        Some(_) => Some(Foreign::PassOver),
        None => (is_included || path.ends_with(SNAPSHOT_FILE)).then_some(Foreign::Refuse),
    };
    let is_a_file = entry.as_ref().map(|entry| entry.file_type().is_file());
    let fault = match (is_a_file.map_err(walkdir::Error::io_error), foreign) {
        (Ok(true), Some(foreign)) => return Some(Role::Read(foreign)),
        (Ok(is_a_file), None) => return (is_a_file && is_suspect(path)).then_some(Role::Suspect),
        (Ok(false), Some(_)) => disk::not_a_file(path),
        // A broken link of any other name may have been meant for a folder of puzzles.
        (Err(Some(error)), None) if path.is_symlink() => {
            disk::unreadable(path, error).into_warning()
        }
        (Err(Some(error)), _) => disk::unreadable(path, error),
        (Err(None), _) => {
            let message = "this link leads back to a folder that holds it, so it is not followed";
            let fault = syntax::file_error(Code::LinkLoop, path, message).into_warning();
            fault.with_help("remove the link, or leave it out with `--exclude`")
        }
    };
    Some(Role::Faulty(fault.into()))
}

/// Whether the extension is `.txt`, or a slip for `.board` or `.toml`.
fn is_suspect(path: &Path) -> bool {
    let Some(extension) = path.extension().and_then(|extension| extension.to_str()) else {
        return false;
    };
    let extension = extension.to_ascii_lowercase();
    let is_near = |meant, most| strsim::osa_distance(&extension, meant) <= most;
    !extension.ends_with('~') && (extension == "txt" || is_near("board", 2) || is_near("toml", 1))
}
