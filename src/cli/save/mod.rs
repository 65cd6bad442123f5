//! The one writer of files. Whatever stops it, a path holds all of its old bytes or all of the new.
//!
//! The bytes go to a scratch file in the same folder, which takes its name only once it is complete.

#[cfg(unix)]
mod inherit;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::Failure;
use crate::author::edit::Rewrite;
use crate::threads::uninterrupted;

/// Writes all the bytes of a file.
type Contents<'a> = &'a dyn Fn(&mut File) -> io::Result<()>;

/// Writes a file that is not there yet, and its folder if need be.
pub(super) fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let contents = |file: &mut File| file.write_all(text.as_bytes());
    let written = fs::create_dir_all(folder_of(path)).and_then(|()| write(path, &contents, None));
    written.map_err(|why| cannot_write(path, why))
}

/// Writes a file, new or not, and through any link. An old one keeps its owner, permissions and
/// attributes, or is refused.
pub(super) fn replace(path: &Path, contents: Contents) -> Result<(), Failure> {
    write_through(path, contents).map_err(|why| cannot_write(path, why))
}

/// Saves an edit, or says on standard error why the file is as it was.
pub(super) fn edit(rewrite: &Rewrite) -> bool {
    let path = rewrite.old.path();
    let saved = match rewrite.unsaved_bytes() {
        Ok(Some(bytes)) => replace(path, &|file| file.write_all(&bytes)),
        Ok(None) => Ok(()),
        Err(why) => Err(cannot_write(path, why)),
    };
    saved.map_err(Failure::report).is_ok()
}

fn cannot_write(path: &Path, why: io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {why}", path.display()))
}

fn write_through(path: &Path, contents: Contents) -> io::Result<()> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return match path.read_link() {
                Ok(target) => write_through(&folder_of(path).join(target), contents),
                Err(_) => write(path, contents, None),
            };
        }
        other => other?,
    };
    if !metadata.is_file() {
        // A device or a pipe has no old bytes to keep.
        return contents(&mut File::create(path)?);
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    // Renaming asks only the folder's leave, so ask the file's too.
    drop(File::options().write(true).open(path)?);
    let real = path.canonicalize()?;
    write(&real, contents, Some(&real))
}

fn write(path: &Path, contents: Contents, old: Option<&Path>) -> io::Result<()> {
    uninterrupted(|| {
        // The name is hidden from walks, and short, since `path` may be as long as a name can be.
        let scratch = (tempfile::Builder::new().prefix(".chesspuz-"))
            .make_in(folder_of(path), |name| File::create_new(name));
        let mut scratch = scratch.map_err(|error| match error.kind() {
            ErrorKind::NotFound => io::Error::other("there is no such folder"),
            kind => io::Error::other(format!("its folder takes no new file: {kind}")),
        })?;
        #[cfg(unix)]
        old.map_or(Ok(()), |old| inherit::inherit(old, scratch.as_file()))?;
        contents(scratch.as_file_mut())?;
        scratch.as_file().sync_all()?;
        Ok(match old {
            Some(_) => scratch.into_temp_path().persist(path),
            None => scratch.into_temp_path().persist_noclobber(path),
        }?)
    })
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| parent != &Path::new(""));
    parent.unwrap_or(Path::new("."))
}
