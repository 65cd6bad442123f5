//! From paths or unsaved buffers to entries: the walk, `file`, and defaults.

mod disk;
mod unsaved;
mod walk;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use globset::GlobSet;

use disk::{Disk, Nowhere};
pub(crate) use unsaved::{in_editor, with_edits};
use walk::{Found, Role};

use crate::diagnostic::{Code, Diagnostic, Encoding, Severity, Source};
use crate::syntax::{self, Foreign, Format, Item, Surroundings};

/// Every puzzle under some paths.
#[derive(Debug, Default)]
pub(crate) struct Corpus {
    /// Sorted by path, and in written order within a file.
    pub(crate) items: Vec<Item>,
    /// Those that belong to no puzzle.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// The board files that its manifests name, sorted by path.
    pub(crate) named_files: Vec<Arc<Source>>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("{}: no such file or folder", .0.display())]
    Missing(PathBuf),
    #[error("{}: no puzzle in this folder (only `.board` and `.toml` files are read)", .0.display())]
    NoPuzzles(PathBuf),
}

/// Walks `paths`, and reads the files side by side. The path `-` is standard input.
pub(crate) fn corpus(
    paths: &[PathBuf],
    exclude: &GlobSet,
    jobs: NonZeroUsize,
) -> Result<Corpus, LoadError> {
    let found = walk::find(paths, exclude)?;
    let disk = Disk::default();
    // A file that a manifest names is not read again, so whatever may be a manifest goes first.
    let may_be_a_manifest = |found: &Found| match found.role {
        Role::Named | Role::Walked => Format::named_by(&found.path) != Some(Format::BoardFile),
        Role::Suspect | Role::Faulty(_) => false,
    };
    let early: Vec<_> = found
        .iter()
        .filter(|found| may_be_a_manifest(found))
        .collect();
    let mut early = side_by_side(&early, jobs, |found| read(found, &disk)).into_iter();
    let opened = disk.opened();
    let is_opened = |found: &Found| {
        !opened.is_empty()
            && found
                .path
                .canonicalize()
                .is_ok_and(|path| opened.contains_key(&path))
    };
    let late = side_by_side(&found, jobs, |found| {
        (!is_opened(found)).then(|| {
            if may_be_a_manifest(found) {
                Corpus::default()
            } else {
                read(found, &disk)
            }
        })
    });

    let mut corpus = Corpus::default();
    let mut barren: Vec<_> = paths
        .iter()
        .filter(|path| path.is_dir() && !disk::is_stdin(path))
        .collect();
    for (found, late) in found.iter().zip(late) {
        let early = if may_be_a_manifest(found) {
            early.next()
        } else {
            None
        };
        let part = late.map(|late| early.unwrap_or(late));
        if !barren.is_empty() && part.as_ref().is_none_or(|part| !part.items.is_empty()) {
            barren.retain(|folder| !holds(folder, &found.path));
        }
        if let Some(mut part) = part {
            corpus.items.append(&mut part.items);
            corpus.diagnostics.append(&mut part.diagnostics);
        }
    }
    corpus.named_files.extend(opened.into_values().flatten());
    corpus
        .named_files
        .sort_by(|one, other| one.path().cmp(other.path()));
    barren.first().map_or(Ok(corpus), |&folder| {
        Err(LoadError::NoPuzzles(folder.clone()))
    })
}

fn holds(folder: &Path, file: &Path) -> bool {
    let absolute = |path| std::path::absolute(path).unwrap_or_default();
    absolute(file).starts_with(absolute(folder))
}

/// The puzzles of one file, with its folder's defaults. The path `-` is standard input.
pub(crate) fn file(path: &Path) -> Result<Corpus, LoadError> {
    Ok(read(&walk::named(path)?, &Disk::default()))
}

/// The puzzles of `text`, as if it were saved at `path`. Without a path, no other file is read.
pub(crate) fn buffer(path: Option<&Path>, text: String) -> Corpus {
    let shown = path.unwrap_or(Path::new("<text>"));
    if text.len() > syntax::MAX_FILE_BYTES {
        return Corpus::of_fault(syntax::too_large(shown));
    }
    let source = Source::new(shown, text, Encoding::Utf8);
    match path {
        Some(_) => self::source(&source),
        None => puzzles(&source, Foreign::Refuse, &Nowhere),
    }
}

/// The puzzles of `source`, with the files and defaults that lie around its path.
pub(crate) fn source(source: &Arc<Source>) -> Corpus {
    puzzles(source, Foreign::Refuse, &Disk::default())
}

impl Corpus {
    fn of(items: Vec<Item>) -> Self {
        Self {
            items,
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
        Role::Named => Foreign::Refuse,
        Role::Walked => Foreign::PassOver,
        Role::Suspect => {
            return passed_over(&found.path, disk)
                .map(Corpus::of_fault)
                .unwrap_or_default();
        }
        Role::Faulty(fault) => return Corpus::of_fault((**fault).clone()),
    };
    let mut corpus = match disk::read(&found.path) {
        Ok(source) => puzzles(&source, foreign, disk),
        Err(fault) => Corpus::of_fault(*fault),
    };
    if found.path.to_str().is_none() && !corpus.items.is_empty() {
        let fault = syntax::file_error(
            Code::OddFileName,
            &found.path,
            "this path is not valid UTF-8, so reports cannot show it exactly",
        );
        corpus.diagnostics.push(Diagnostic {
            severity: Severity::Warning,
            ..fault.with_help("rename it")
        });
    }
    corpus
}

fn puzzles(source: &Arc<Source>, foreign: Foreign, around: &dyn Surroundings) -> Corpus {
    if disk::is_defaults_file(source.path()) {
        let faults = syntax::read_defaults(source).faults;
        return Corpus::of(
            (!faults.is_empty())
                .then(|| Item::unreadable(faults))
                .into_iter()
                .collect(),
        );
    }
    Corpus::of(match Format::of(source) {
        Format::BoardFile => vec![syntax::read_board_file(source, around)],
        Format::Manifest => syntax::read_manifest(source, foreign, around),
    })
}

/// A warning, if the file holds a puzzle, though perhaps one with a slip in it.
fn passed_over(path: &Path, disk: &Disk) -> Option<Diagnostic> {
    let source = disk::read(path).ok()?;
    let (holds_a_puzzle, extension) = match Format::of(&source) {
        Format::BoardFile => (syntax::looks_like_a_puzzle(&source, disk), "board"),
        Format::Manifest => (
            !syntax::read_manifest(&source, Foreign::PassOver, &Nowhere).is_empty(),
            "toml",
        ),
    };
    holds_a_puzzle.then(|| {
        Diagnostic::warning(
            Code::PassedOver,
            source.whole(),
            "this file holds a puzzle, and was not checked",
        )
        .with_help(format!(
            "a walk reads only `.board` and `.toml` files: rename it to end in `.{extension}`"
        ))
    })
}

/// `work` on each of `inputs`, on as many threads as pay for themselves. The results keep their order.
fn side_by_side<T: Sync, R: Send>(
    inputs: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let batches: Vec<_> = inputs
        .chunks((inputs.len() / (8 * jobs.get())).clamp(1, 64))
        .collect();
    let next = AtomicUsize::new(0);
    let worker = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done = taken.map_while(|index| {
            Some((
                index,
                batches.get(index)?.iter().map(&work).collect::<Vec<_>>(),
            ))
        });
        done.collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (1..jobs.get().min(batches.len()))
            .map_while(spawn)
            .collect();
        let mut done = worker();
        for helper in helpers {
            done.extend(
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        done
    });
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().flat_map(|(_, results)| results).collect()
}
