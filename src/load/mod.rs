//! From paths or unsaved buffers to entries: the walk, `file`, and defaults.

mod disk;
mod editor;
mod exclude;
mod guard;
mod listed;
mod paths;
mod scopes;
mod walk;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use disk::Disk;
pub(crate) use disk::{Named, is_defaults_file, is_stdin};
pub(crate) use editor::{Buffered, in_editor, manifests_around};
pub(crate) use exclude::is_left_out;
pub(crate) use listed::Listed;
pub(crate) use paths::{located, path_from, real};
use walk::{Found, Role};

use crate::diagnostic::{Code, Diagnostic, Source, surviving_panics};
use crate::solve::schedule;
use crate::syntax::{self, Foreign, Format, Glob, Item, Nowhere, Surroundings};

/// Every puzzle under some paths.
#[derive(Default)]
pub(crate) struct Corpus {
    /// Sorted by path.
    pub(crate) files: Vec<Listed>,
    /// The warnings that belong to no puzzle.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The board files that its manifests name, sorted by manifest and then by path.
    pub(crate) named: Vec<Named>,
    /// Those that the walk met.
    pub(crate) snapshots: Vec<PathBuf>,
}

pub(crate) const SNAPSHOT_FILE: &str = "chesspuz.snapshot";

/// Walks `paths`, and reads the files side by side. The path `-` is standard input.
pub(crate) fn corpus(
    paths: &[PathBuf],
    exclude: &[Glob],
    jobs: NonZeroUsize,
) -> Result<Corpus, String> {
    let mut found = walk::find(paths, exclude)?;
    let snapshots = found.extract_if(.., |found| found.path.ends_with(SNAPSHOT_FILE));
    let snapshots = snapshots.map(|found| found.path).collect();
    let disk = Disk::default();
    let parts = schedule::each(&found, jobs, |found| read(found, &disk));
    let mut corpus = Corpus::default().with_named(&disk);
    corpus.snapshots = snapshots;
    // A file that a manifest names is no puzzle of its own.
    let named: FxHashSet<_> = corpus.named.iter().flat_map(|named| &named.real).collect();
    let are_named = schedule::each(&found, jobs, |found| {
        !named.is_empty() && named.contains(&real(&found.path))
    });
    let mut barren = Vec::from_iter(paths.iter().filter(|path| walk::is_a_folder(path)));
    for ((found, part), is_named) in found.iter().zip(parts).zip(are_named) {
        if is_named || !part.files.is_empty() {
            barren.retain(|folder| !holds(folder, &found.path));
        }
        if !is_named {
            corpus.files.extend(part.files);
            corpus.diagnostics.extend(part.diagnostics);
        }
    }
    match barren.first() {
        Some(folder) => Err(why_barren(folder, &corpus.diagnostics)),
        None if corpus.files.is_empty() && !paths.is_empty() => {
            Err("there is no puzzle to read: a `chesspuz.toml` holds only defaults".into())
        }
        None => Ok(corpus),
    }
}

fn why_barren(folder: &Path, warnings: &[Diagnostic]) -> String {
    let is_a_clue = |warning: &&Diagnostic| match warning.code {
        Code::PassedOver => holds(folder, warning.path()),
        code => code == Code::BadDefaults,
    };
    let clue = warnings.iter().find(is_a_clue);
    let clue = clue.map(|clue| format!("; {}: {}", clue.path().display(), clue.message));
    let read = "only `.board` and `.toml` files are read, and those that `include` names in a `chesspuz.toml`";
    let (folder, clue) = (folder.display(), clue.unwrap_or_default());
    format!("{folder}: no puzzle in this folder ({read}){clue}")
}

fn holds(folder: &Path, file: &Path) -> bool {
    located(file).starts_with(located(folder))
}

/// The puzzles of one file, with its folder's defaults. The path `-` is standard input.
pub(crate) fn file(path: &Path) -> Result<Corpus, String> {
    let disk = Disk::default();
    Ok(read(&walk::named(path)?, &disk).with_named(&disk))
}

/// The puzzles of standard input, as if it were saved at `path`.
pub(crate) fn stdin_as(path: &Path) -> Corpus {
    match disk::read_as(path, Ok(std::io::stdin())) {
        Ok(source) => with_edits(&source, Vec::new()),
        Err(fault) => Corpus::of_fault(*fault),
    }
}

/// The puzzles of `source`, as they would be if each of `edits` were saved at its path.
pub(crate) fn with_edits(source: &Arc<Source>, edits: Vec<Arc<Source>>) -> Corpus {
    unsaved(source, edits, Foreign::Refuse)
}

fn unsaved(source: &Arc<Source>, edits: Vec<Arc<Source>>, foreign: Foreign) -> Corpus {
    let disk = Disk::with(edits);
    puzzles(disk.edited(source.path()).unwrap_or(source), foreign, &disk).with_named(&disk)
}

/// The puzzles of `text`, as if it were the only file and had that `name`.
pub(crate) fn alone(name: &str, text: String) -> Corpus {
    let source = Source::of(name, text);
    puzzles(&source, Foreign::Refuse, &Nowhere)
}

impl Corpus {
    /// The board files that `manifest` names, of those that could be read.
    pub(crate) fn named_by(&self, manifest: &Path) -> impl Iterator<Item = &Arc<Source>> {
        let start = self
            .named
            .partition_point(|named| named.manifest < manifest);
        let rest = self.named[start..].iter();
        rest.take_while(move |named| named.manifest == manifest)
            .flat_map(|named| &named.source)
    }

    /// By path, and in written order within a file.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Item> {
        self.files.iter().flat_map(|file| &file.items)
    }

    fn with_named(mut self, disk: &Disk) -> Self {
        self.named = disk.named();
        self
    }

    fn of(items: Vec<Item>) -> Self {
        Self {
            files: Listed::of(items).into_iter().collect(),
            ..Self::default()
        }
    }

    /// An error stands in for the puzzles that it hides. A warning hides none.
    fn of_fault(fault: Diagnostic) -> Self {
        if fault.is_error() {
            Self::of(vec![Item::unreadable(vec![fault])])
        } else {
            Self {
                diagnostics: vec![fault],
                ..Self::default()
            }
        }
    }
}

fn read(found: &Found, disk: &Disk) -> Corpus {
    let foreign = match &found.role {
        Role::Read(foreign) => *foreign,
        Role::Suspect => return passed_over(&found.path, disk).unwrap_or_default(),
        Role::Faulty(fault) => return Corpus::of_fault((**fault).clone()),
    };
    let mut corpus = match disk::read(&found.path) {
        Ok(source) => puzzles(&source, foreign, disk),
        Err(fault) => Corpus::of_fault(*fault),
    };
    if found.path.to_str().is_none() && !corpus.files.is_empty() {
        let message = "this path is not valid UTF-8, so reports cannot show it exactly";
        let fault = syntax::file_error(Code::OddFileName, &found.path, message);
        (corpus.diagnostics).push(fault.with_help("rename it").into_warning());
    }
    corpus
}

pub(crate) fn puzzles(source: &Arc<Source>, foreign: Foreign, around: &dyn Surroundings) -> Corpus {
    if source.text().len() > syntax::MAX_FILE_BYTES {
        return Corpus::of_fault(syntax::too_large(source.path()));
    }
    let read = || {
        if !disk::is_defaults_file(source.path()) {
            let reading = syntax::read(source, foreign, around);
            return listed::sharing_equal_parts(reading, listed::MAX_SQUARES);
        }
        let mut faults = syntax::read_defaults(source).faults;
        faults.extend(disk::miscased_defaults(source));
        Vec::from_iter((!faults.is_empty()).then(|| Item::unreadable(faults)))
    };
    surviving_panics(&source.whole(), "file", read)
        .map_or_else(|crash| Corpus::of_fault(*crash), Corpus::of)
}

/// A warning, if the file holds a puzzle, though perhaps one with a slip in it.
fn passed_over(path: &Path, disk: &Disk) -> Option<Corpus> {
    let source = disk::read(path).ok()?;
    let is_a_manifest = || (syntax::read(&source, Foreign::PassOver, &Nowhere).next()).is_some();
    let extension = match Format::of(&source) {
        Format::BoardFile => syntax::looks_like_a_puzzle(&source, disk).then_some("board")?,
        Format::Manifest => is_a_manifest().then_some("toml")?,
    };
    let message = "this file holds a puzzle, and was not checked";
    let help = format!(
        "a walk reads only `.board` and `.toml` files: rename it to end in `.{extension}`, or name it in `include` in a `chesspuz.toml`"
    );
    let warning = Diagnostic::warning(Code::PassedOver, source.whole(), message);
    Some(Corpus::of_fault(warning.with_help(help)))
}
