//! Reading files, and the files around them: those that a manifest names, and `chesspuz.toml`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::real;
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::solve::schedule::lock;
use crate::syntax::{self, Defaults, MAX_FILE_BYTES, Surroundings, quote};

pub(super) const DEFAULTS_FILE: &str = "chesspuz.toml";

/// Stands for the path of standard input in reports.
const STDIN_NAME: &str = "<stdin>";

pub(super) type Opened = Result<Arc<Source>, Box<Diagnostic>>;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn is_defaults_file(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case(DEFAULTS_FILE))
}

/// Where letter case matters, a `Chesspuz.toml` would give its defaults to no puzzle.
pub(super) fn miscased_defaults(source: &Arc<Source>) -> Option<Diagnostic> {
    let path = source.path();
    let is_found = path.ends_with(DEFAULTS_FILE) || path.with_file_name(DEFAULTS_FILE).exists();
    (!is_found).then(|| {
        Diagnostic::error(
            Code::BadDefaults,
            source.whole(),
            "no puzzle takes these defaults",
        )
        .with_help(format!("name the file `{DEFAULTS_FILE}`, in small letters"))
    })
}

fn is_board_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("board") || extension.eq_ignore_ascii_case("txt")
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let help = match error.kind() {
        io::ErrorKind::PermissionDenied => "give yourself permission to read it",
        _ if path.is_symlink() => {
            "this is a link that leads nowhere, or in a loop: mend it, or remove it"
        }
        _ => "mend it, or leave it out with `--exclude`",
    };
    syntax::file_error(
        Code::Unreadable,
        path,
        format!("this cannot be read: {error}"),
    )
    .with_help(help)
}

/// Reads and decodes `stream`, as the file at `path`.
pub(super) fn read_as(path: &Path, stream: io::Result<impl Read>) -> Opened {
    // Most files then take one call.
    let mut bytes = Vec::with_capacity(1 << 12);
    // One byte more than the limit is enough to know that a stream is past it.
    let read = stream.and_then(|all| all.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    syntax::decode(path, bytes)
}

/// The path `-` is standard input.
pub(super) fn read(path: &Path) -> Opened {
    match is_stdin(path) {
        true => read_as(Path::new(STDIN_NAME), Ok(io::stdin())),
        false => read_as(path, File::open(path)),
    }
}

/// A board file that a manifest names.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) manifest: PathBuf,
    pub(crate) path: PathBuf,
    /// Its canonical path, if it is there and is a board file.
    pub(crate) real: Option<PathBuf>,
    pub(super) source: Option<Arc<Source>>,
    /// The offset of each key that names it.
    pub(super) keys: Vec<usize>,
}

/// The surroundings of files on disk.
#[derive(Default)]
pub(super) struct Disk {
    /// Unsaved text that stands in for files. By canonical path, since a manifest may spell a path in any way.
    edits: FxHashMap<PathBuf, Arc<Source>>,
    /// By folder, as it was spelt.
    defaults: Mutex<FxHashMap<PathBuf, Option<Arc<Defaults>>>>,
    /// Any number of puzzles may name one file, and they share its text.
    texts: Mutex<FxHashMap<PathBuf, Opened>>,
    /// By manifest, and by canonical path where there is one.
    named: Mutex<FxHashMap<[PathBuf; 2], Named>>,
}

impl Disk {
    pub(super) fn with(edits: Vec<Arc<Source>>) -> Self {
        let edits = edits.into_iter().map(|edit| (real(edit.path()), edit));
        Self {
            edits: edits.collect(),
            ..Self::default()
        }
    }

    pub(super) fn edited(&self, path: &Path) -> Option<&Arc<Source>> {
        (!self.edits.is_empty()).then(|| self.edits.get(&real(path)))?
    }

    /// The files named so far, each once for each manifest that names it.
    pub(super) fn named(&self) -> Vec<Named> {
        let mut named: Vec<_> = lock(&self.named).values().cloned().collect();
        named.sort_by(|one, other| (&one.manifest, &one.path).cmp(&(&other.manifest, &other.path)));
        named
    }

    fn text(&self, path: &Path) -> Opened {
        let mut texts = lock(&self.texts);
        (texts.entry(path.into()).or_insert_with(|| read(path))).clone()
    }

    fn defaults_in(&self, folder: &Path) -> Option<Arc<Defaults>> {
        if let Some(known) = lock(&self.defaults).get(folder) {
            return known.clone();
        }
        let path = folder.join(DEFAULTS_FILE);
        let found = match path.symlink_metadata() {
            Ok(_) => Some(Arc::new(read_defaults(&path))),
            Err(_) => parent(folder).and_then(|parent| self.defaults_in(&parent)),
        };
        lock(&self.defaults).insert(folder.into(), found.clone());
        found
    }
}

/// The folder above `folder`, spelt from the same starting point for as long as that is possible.
fn parent(folder: &Path) -> Option<PathBuf> {
    match folder.components().next_back() {
        Some(Component::Normal(_)) => folder.parent().map(Path::to_owned),
        _ => Some(
            Path::new(".")
                .join(folder)
                .canonicalize()
                .ok()?
                .parent()?
                .into(),
        ),
    }
}

pub(super) fn not_a_file(path: &Path) -> Diagnostic {
    syntax::file_error(
        Code::Unreadable,
        path,
        "this is not a regular file, but a pipe, a socket, a device or a folder",
    )
    .with_help("remove it, or leave it out with `--exclude`")
}

pub(super) fn read_defaults(path: &Path) -> Defaults {
    let source = match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(not_a_file(path).into()),
        _ => read(path),
    };
    source.map_or_else(
        |fault| Defaults::unreadable(*fault),
        |source| syntax::read_defaults(&source),
    )
}

impl Surroundings for Disk {
    fn defaults(&self, file: &Path) -> Option<Arc<Defaults>> {
        self.defaults_in(file.parent().filter(|_| file.as_os_str() != STDIN_NAME)?)
    }

    fn open(&self, file: &str, place: &Place) -> Opened {
        let refuse = |problem: &str, help: &str| {
            let message = format!("{} {problem}", quote(file));
            Box::new(Diagnostic::error(Code::BadFile, place.clone(), message).with_help(help))
        };
        let (relative, folder) = (Path::new(file), place.path().parent());
        let path = PathBuf::from_iter(folder.unwrap_or(Path::new("")).join(relative).components());
        let path = path.strip_prefix(".").unwrap_or(&path);
        // Before any look at it: on Windows such a path can name another machine.
        if relative.has_root() || relative.is_absolute() {
            let help = "write the path from this manifest's folder";
            return Err(refuse("is not a relative path", help));
        }
        let real = path.canonicalize();
        if !is_board_file(path) || real.as_ref().is_ok_and(|real| !is_board_file(real)) {
            // A link must not make a manifest show the lines of some other kind of file.
            let help = "`file` names a board file, and no other kind";
            return Err(refuse("is not a `.board` or `.txt` file", help));
        } else if real.as_ref().is_ok_and(|real| !real.is_file()) {
            return Err(refuse("is not a regular file", "name a board file"));
        }
        let source = match &real {
            Ok(real) if let Some(edit) = self.edits.get(real) => Ok(Arc::clone(edit)),
            Ok(_) => self.text(path).map_err(|fault| {
                let problem = format!("cannot be used: {}", fault.message);
                let mut refusal = refuse(&problem, fault.help.as_deref().unwrap_or_default());
                refusal.code = fault.code;
                refusal
            }),
            Err(error) => {
                let help = match file.contains('\\') {
                    true => "write `/` between folders",
                    false => "the path is relative to this manifest's folder",
                };
                Err(refuse(&format!("cannot be opened: {error}"), help))
            }
        };
        let key = [place.path(), real.as_deref().unwrap_or(path)].map(Path::to_owned);
        let mut all = lock(&self.named);
        let named = all.entry(key).or_insert_with(|| Named {
            manifest: place.path().into(),
            path: path.into(),
            real: real.ok(),
            source: source.as_ref().ok().cloned(),
            keys: Vec::new(),
        });
        named.keys.push(place.range().start);
        source
    }
}
