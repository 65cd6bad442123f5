//! Finding the files under some paths.

use std::io;
use std::path::{Path, PathBuf};

use globset::GlobMatcher;
use walkdir::{DirEntry, WalkDir};

use super::scopes::Scopes;
use super::{LoadError, disk, exclude, real};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::syntax::{self, Format};

#[derive(Debug)]
pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) role: Role,
}

/// Why a path was found. Where it is found twice, the earlier role counts.
#[derive(Debug)]
pub(super) enum Role {
    Named,
    /// A `.board` or `.toml` file in a folder.
    Walked,
    /// Any other file that a `chesspuz.toml` includes.
    Included,
    /// A file that is passed over, though a puzzle may have been saved in it by mistake.
    Suspect,
    Faulty(Box<Diagnostic>),
}

/// The files under `roots`, sorted, each once.
pub(super) fn find(roots: &[PathBuf], exclude: &[GlobMatcher]) -> Result<Vec<Found>, LoadError> {
    let mut found = Vec::new();
    for root in roots {
        match root.metadata() {
            Ok(metadata) if metadata.is_dir() && !disk::is_stdin(root) => {
                walk(root, exclude, &mut found)
            }
            _ => found.push(named(root)?),
        }
    }
    let is_named = |found: &Found| matches!(found.role, Role::Named);
    if roots.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        found.sort_by_key(|found| !is_named(found));
        let here = std::env::current_dir().unwrap_or_default();
        found.retain(|found| seen.insert(here.join(&found.path)));
    }
    // A walk is sorted already, but for the entries that it could not read.
    found.sort_by(|one, other| one.path.cmp(&other.path));
    Ok(found)
}

pub(super) fn named(path: &Path) -> Result<Found, LoadError> {
    match path.symlink_metadata() {
        Err(error)
            if !disk::is_stdin(path)
                && matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
        {
            Err(LoadError::Missing(path.into()))
        }
        _ => Ok(Found {
            path: path.into(),
            role: Role::Named,
        }),
    }
}

/// Paths under `.` are shown without it.
fn shown<'p>(root: &Path, path: &'p Path) -> &'p Path {
    if root == Path::new(".") {
        path.strip_prefix(".").unwrap_or(path)
    } else {
        path
    }
}

fn walk(root: &Path, exclude: &[GlobMatcher], found: &mut Vec<Found>) {
    let is_wanted = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        !name.as_encoded_bytes().starts_with(b".") && !exclude::matches(exclude, root, path)
    };
    // Siblings differ only in their names, so their whole paths sort as the names do.
    let by_name =
        |one: &DirEntry, other: &DirEntry| one.path().as_os_str().cmp(other.path().as_os_str());
    let mut walker = WalkDir::new(root)
        .follow_links(true)
        .sort_by(by_name)
        .into_iter();
    let real_root = real(root);
    let (mut scopes, found_before) = (Scopes::around(&real_root), found.len());
    while let Some(entry) = walker.next() {
        let path = match &entry {
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(root),
        };
        let is_folder = entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir());
        let real = real_root.join(path.strip_prefix(root).unwrap_or(path));
        if path != root && (!is_wanted(path) || scopes.exclude(&real)) {
            if is_folder {
                walker.skip_current_dir();
            }
            continue;
        }
        let shown = shown(root, path);
        let role = match &entry {
            Ok(_) if is_folder => {
                scopes.enter(&real, shown);
                None
            }
            Ok(entry) => role(entry, shown, scopes.include(&real)),
            Err(error) => fault(error, shown, scopes.include(&real)),
        };
        found.extend(role.map(|role| Found {
            path: shown.into(),
            role,
        }));
    }
    // With no puzzle to carry it, the error that may have hidden them all must stand alone.
    let above = scopes
        .fault_above
        .take()
        .filter(|_| found.len() == found_before);
    found.extend(above.map(|fault| Found {
        path: root.into(),
        role: Role::Faulty(fault.into()),
    }));
    // `--exclude` may have hidden what a glob would match.
    let idle = scopes.finish().into_iter().filter(|_| exclude.is_empty());
    found.extend(idle.map(|warning| Found {
        path: warning.place.path().into(),
        role: Role::Faulty(warning.into()),
    }));
}

fn role(entry: &DirEntry, path: &Path, is_included: bool) -> Option<Role> {
    let role = match Format::named_by(path) {
        Some(_) => Role::Walked,
        None if is_included || path.ends_with(super::SNAPSHOT_FILE) => Role::Included,
        None => return (entry.file_type().is_file() && is_suspect(path)).then_some(Role::Suspect),
    };
    Some(if entry.file_type().is_file() {
        role
    } else {
        Role::Faulty(disk::not_a_file(path).into())
    })
}

fn fault(error: &walkdir::Error, path: &Path, is_included: bool) -> Option<Role> {
    let fault = match error.io_error() {
        None => Diagnostic {
            severity: Severity::Warning,
            ..syntax::file_error(
                Code::LinkLoop,
                path,
                "this link leads back to a folder that holds it, so it is not followed",
            )
            .with_help("remove the link, or leave it out with `--exclude`")
        },
        Some(error) if is_included || Format::named_by(path).is_some() || !path.is_symlink() => {
            disk::unreadable(path, error)
        }
        // A broken link of any other name may have been meant for a folder of puzzles.
        Some(error) => Diagnostic {
            severity: Severity::Warning,
            ..disk::unreadable(path, error)
        },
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
