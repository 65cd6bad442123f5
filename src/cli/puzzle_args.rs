//! The ways to name one puzzle: a file, standard input, or flags.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, output};
use crate::chess::{MAX_SIDE, Piece, Size};
use crate::diagnostic::{Encoding, Source, printable};
use crate::load;
use crate::puzzle::{Kind, Setup};
use crate::syntax::{Entry, Item, parse_pieces, parse_size};

/// So many names are listed when `--name` is missing or wrong.
const NAMES_SHOWN: usize = 8;

#[derive(Debug, clap::Args)]
#[command(
    next_help_heading = "Puzzle",
    group = ArgGroup::new("puzzle").required(true).args(["file", "size", "queens"]),
)]
pub(super) struct PuzzleArgs {
    /// A board file or manifest, or `-` for standard input
    file: Option<PathBuf>,

    /// Which puzzle of FILE, when it has several
    #[arg(long, conflicts_with_all = ["size", "queens"])]
    name: Option<String>,

    /// An empty board, such as `8x8`
    #[arg(long, value_name = "WxH", requires = "pieces")]
    size: Option<String>,

    /// The men to place on it, such as `KRBNN` or `2K 2Q`
    #[arg(long, value_name = "LIST", conflicts_with_all = ["file", "queens"])]
    pieces: Option<String>,

    /// Its rules [default: nonattacking]
    #[arg(long, conflicts_with_all = ["file", "queens"], value_parser = kind_parser())]
    kind: Option<Kind>,

    /// N queens on an N x N board
    #[arg(long, value_name = "N")]
    queens: Option<usize>,
}

impl PuzzleArgs {
    pub(super) fn reads_stdin(&self) -> bool {
        self.file.as_deref().is_some_and(load::is_stdin)
    }

    /// The puzzle. The reader's warnings go to standard error.
    pub(super) fn load(&self) -> Result<Entry, Failure> {
        match (&self.file, self.queens) {
            (Some(path), _) => self.load_file(path),
            (None, Some(queens)) => n_queens(queens),
            (None, None) => self.plain_board(),
        }
    }

    fn load_file(&self, path: &Path) -> Result<Entry, Failure> {
        if path.is_dir() {
            return Err(Failure::new(format!(
                "{} is a folder; name one of its files",
                path.display()
            )));
        }
        let mut corpus = load::file(path)?;
        let named = |item: &Item| self.name.as_deref() == Some(item.name());
        let index = match (corpus.items.iter().position(named), &corpus.items[..]) {
            (Some(index), _) => index,
            // A file that cannot be read has no names to choose from.
            (None, [Item::Invalid(_)]) => 0,
            (None, [_]) if self.name.is_none() => 0,
            (None, items) => {
                output::diagnostics(&corpus.diagnostics);
                return Err(self.no_such_name(path, items));
            }
        };
        if corpus
            .diagnostics
            .iter()
            .any(|diagnostic| diagnostic.is_error())
        {
            return Err(corpus.diagnostics.into());
        }
        match corpus.items.swap_remove(index) {
            Item::Invalid(invalid) => Err(invalid.diagnostics.into()),
            Item::Valid(entry) => {
                output::diagnostics(corpus.diagnostics.iter().chain(&entry.warnings));
                Ok(*entry)
            }
        }
    }

    fn no_such_name(&self, path: &Path, items: &[Item]) -> Failure {
        let mut names: Vec<_> = items.iter().map(Item::name).collect();
        let problem = match &self.name {
            Some(wanted) => {
                names.sort_by_cached_key(|name| strsim::levenshtein(name, wanted));
                format!("has no puzzle named `{wanted}`")
            }
            None => format!("has {} puzzles", items.len()),
        };
        let shown: Vec<_> = names
            .iter()
            .take(NAMES_SHOWN)
            .map(|name| format!("`{}`", printable(name)))
            .collect();
        let more = if names.len() > NAMES_SHOWN {
            ", ..."
        } else {
            ""
        };
        Failure::new(format!(
            "{} {problem}; choose with --name: {}{more}",
            path.display(),
            shown.join(", ")
        ))
    }

    fn plain_board(&self) -> Result<Entry, Failure> {
        let kind = self.kind.unwrap_or(Kind::NonAttacking);
        if kind == Kind::Regions {
            return Err(Failure::new(
                "a regions puzzle needs its regions drawn; give it as a FILE",
            ));
        }
        let size = parse_size(&flag("--size", self.size.as_deref().unwrap_or_default()))?;
        let list = self.pieces.as_deref().unwrap_or_default();
        let pieces = parse_pieces(&flag("--pieces", list), kind)?;
        Entry::from_setup(&format!("{size} {list}"), Setup::plain(kind, size, pieces))
            .map_err(Failure::new)
    }
}

pub(super) fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(Kind::ALL.map(Kind::name)).try_map(|name| {
        Kind::ALL
            .into_iter()
            .find(|kind| kind.name() == name)
            .ok_or("no such kind")
    })
}

/// A flag's value as a source, so that a fault in it is shown like one in a file.
pub(super) fn flag(name: &str, value: &str) -> Arc<Source> {
    Source::new(name, value.to_owned(), Encoding::Utf8)
}

fn n_queens(queens: usize) -> Result<Entry, Failure> {
    let size = Size::new(queens, queens).ok_or_else(|| {
        Failure::new(format!(
            "--queens {queens} is past the limit of {MAX_SIDE} squares a side"
        ))
    })?;
    let setup = Setup::plain(Kind::NonAttacking, size, vec![Piece::Queen; queens]);
    Entry::from_setup(&format!("{queens} queens"), setup).map_err(Failure::new)
}
