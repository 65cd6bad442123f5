//! What a new file takes over from the one that it replaces, on Unix: owner, attributes and permissions.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use xattr::FileExt;

/// Makes `new` all that `old` is but for its bytes, or says why it cannot be.
pub(super) fn inherit(old: &Path, new: &File) -> io::Result<()> {
    let (was, is) = (old.metadata()?, new.metadata()?);
    if was.nlink() > 1 {
        return Err(io::Error::other(
            "it has other hard links, which would keep the old text; make them symbolic links or copies",
        ));
    }
    if (was.uid(), was.gid()) != (is.uid(), is.gid()) {
        fchown(new, Some(was.uid()), Some(was.gid())).map_err(|_| {
            io::Error::other("it belongs to another user or group, and would become yours")
        })?;
    }
    // On Linux, access control lists are among the attributes, and `new` may have taken one from its folder.
    let names = xattr::list(old).into_iter().chain(new.list_xattr());
    for name in names.flatten() {
        let copy = || match xattr::get(old, &name)? {
            value if value == new.get_xattr(&name)? => Ok(()),
            Some(value) => new.set_xattr(&name, &value),
            None => new.remove_xattr(&name),
        };
        match copy() {
            Err(error) if !is_the_systems_own(&name, &error) => {
                let name = name.display();
                let why = format!("its attribute `{name}` cannot be kept: {error}");
                return Err(io::Error::other(why));
            }
            _ => {}
        }
    }
    #[cfg(target_os = "macos")]
    inherit_access_list(old, new)?;
    if new.metadata()?.permissions() != was.permissions() {
        new.set_permissions(was.permissions())?;
    }
    Ok(())
}

/// macOS marks files with attributes such as `com.apple.provenance`, which no program may set or remove.
fn is_the_systems_own(name: &OsStr, error: &io::Error) -> bool {
    name.as_encoded_bytes().starts_with(b"com.apple.")
        && error.kind() == io::ErrorKind::PermissionDenied
}

/// A volume that has no access control lists gives an error for both files.
#[cfg(target_os = "macos")]
fn inherit_access_list(old: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::ffi::OsStrExt;

    let new = rustix::fs::getpath(new)?;
    let new = Path::new(OsStr::from_bytes(new.as_bytes()));
    let [was, is] = [old, new].map(|path| exacl::getfacl(path, None).unwrap_or_default());
    match was == is {
        true => Ok(()),
        false => exacl::setfacl(&[new], &was, None),
    }
}

#[test]
fn only_an_attribute_that_macos_guards_may_be_lost() {
    let may_be_lost =
        |name, kind: io::ErrorKind| is_the_systems_own(OsStr::new(name), &kind.into());
    assert!(may_be_lost(
        "com.apple.provenance",
        io::ErrorKind::PermissionDenied
    ));
    assert!(!may_be_lost(
        "com.apple.ResourceFork",
        io::ErrorKind::StorageFull
    ));
    assert!(!may_be_lost("user.origin", io::ErrorKind::PermissionDenied));
}
