//! The one writer of files. Whatever stops it, a path holds all of its old bytes or all of the new.
//!
//! The bytes go to a scratch file in the same folder, which takes its name only once it is complete.

#[cfg_attr(not(unix), path = "portable.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod system;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::Builder;

pub(super) use system::uninterrupted;

/// Writes a file that is not there yet. An existing one is the error `AlreadyExists`.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, &|file| file.write_all(bytes), None)
}

/// Writes a file, new or not, and through any link. An old one keeps its owner, permissions and
/// attributes, or is refused.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, &|file| file.write_all(bytes))
}

/// Writes all the bytes of a file. It may be asked to do so again.
type Contents<'a> = &'a dyn Fn(&mut File) -> io::Result<()>;

/// As [`replace`], for more bytes than should be in memory.
pub(super) fn replace_with(path: &Path, contents: Contents) -> io::Result<()> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return match path.read_link() {
                Ok(target) => replace_with(&folder_of(path).join(target), contents),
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
    let folder = folder_of(path);
    let fill = |file: &mut File| {
        old.map_or(Ok(()), |old| system::inherit(old, file))?;
        contents(file)?;
        file.sync_all()
    };
    // The name is hidden from walks, and short, since `path` may be as long as a name can be.
    let mut scratch = Builder::new();
    scratch.prefix(".chesspuz-");
    uninterrupted(|| {
        // Where the system has files with no name, even a kill leaves nothing behind.
        let nameless = system::nameless_file(folder).map(|mut file| fill(&mut file).map(|()| file));
        let linked = nameless.transpose()?.and_then(|file| {
            let linked = scratch.make_in(folder, |name| system::link(&file, name));
            linked.ok()
        });
        let complete = match linked {
            Some(linked) => linked.into_temp_path(),
            None => {
                let named = scratch.make_in(folder, |name| File::create_new(name));
                let mut named = named.map_err(|error| match error.kind() {
                    ErrorKind::NotFound => io::Error::other("there is no such folder"),
                    kind => io::Error::new(kind, format!("its folder takes no new file: {kind}")),
                })?;
                fill(named.as_file_mut())?;
                named.into_temp_path()
            }
        };
        Ok(match old {
            Some(_) => complete.persist(path),
            None => complete.persist_noclobber(path),
        }?)
    })
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| parent != &Path::new(""));
    parent.unwrap_or(Path::new("."))
}
