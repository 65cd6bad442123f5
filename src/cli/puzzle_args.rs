//! The ways to name one puzzle: a file, standard input, or flags.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ArgGroup;

use super::{Failure, output};
use crate::chess::{MAX_SIDE, Piece, Size, Surface};
use crate::diagnostic::{Encoding, Source, printable};
use crate::load::{self, Corpus};
use crate::puzzle::{Blocking, Independence, Kind, Setup};
use crate::syntax::{Entry, Item, Legend, parse_army, parse_legend, parse_rule, parse_size};

/// So many names are listed when `--name` is missing or wrong.
const NAMES_SHOWN: usize = 8;

#[derive(Debug, clap::Args)]
#[command(
    next_help_heading = "Puzzle",
    group = ArgGroup::new("puzzle").required(true).multiple(true).args(["file", "size", "queens", "stdin_filename"]),
    group = ArgGroup::new("text").multiple(true).args(["file", "stdin_filename"]),
)]
pub(super) struct PuzzleArgs {
    /// A board file or manifest, or `-` for standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    flags: PuzzleFlags,
}

/// Its command must have a group `text`, of the arguments that name a file.
#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct PuzzleFlags {
    /// Which puzzle of FILE, when it has several
    #[arg(long, conflicts_with_all = ["size", "queens"])]
    name: Option<String>,

    /// Read standard input as if it were this file, with its folder's defaults
    #[arg(long, value_name = "PATH", conflicts_with_all = ["size", "queens"])]
    stdin_filename: Option<PathBuf>,

    /// An empty board, such as `8x8`
    #[arg(long, value_name = "WxH", requires = "pieces", conflicts_with_all = ["text", "queens"])]
    size: Option<String>,

    /// The men to place on it, such as `KRBNN`, `2K 2Q` or `most amazons`
    #[arg(long, value_name = "LIST", conflicts_with_all = ["text", "queens"])]
    pieces: Option<String>,

    /// Its family [default: nonattacking]
    #[arg(long, conflicts_with_all = ["text", "queens"])]
    kind: Option<Kind>,

    /// N queens on an N x N board
    #[arg(long, value_name = "N", conflicts_with = "text")]
    queens: Option<usize>,

    /// The men that letters of --pieces stand for, such as `S = rook + camel`
    #[arg(long, value_name = "MEANINGS", conflicts_with = "text")]
    legend: Option<String>,

    /// Which edges of the board are joined [default: plane]
    #[arg(long, conflicts_with = "text")]
    surface: Option<Surface>,

    /// With `--kind dominating`: no man may attack another
    #[arg(long, conflicts_with_all = ["text", "queens"])]
    independent: bool,

    /// A sentence that every solution must meet, such as `no man attacks an enemy`; may be repeated
    #[arg(long, value_name = "SENTENCE", conflicts_with = "text")]
    rule: Vec<String>,

    /// With `--kind custom`: whether men stop riders [default: true]
    #[arg(long, value_name = "BOOL", conflicts_with_all = ["text", "queens"])]
    blocking: Option<bool>,
}

impl PuzzleArgs {
    pub(super) fn reads_stdin(&self) -> bool {
        self.flags.stdin_filename.is_some() || self.file.as_deref().is_some_and(load::is_stdin)
    }

    /// The puzzle. The reader's warnings go to standard error.
    pub(super) fn load(&self) -> Result<Entry, Failure> {
        self.load_by(|item| item.clone().into_entry())
    }

    /// As [`Self::load`], where `open` gives the entry of an item that will do.
    pub(super) fn load_by(&self, open: fn(&Item) -> Option<Arc<Entry>>) -> Result<Entry, Failure> {
        self.flags.load(self.file.as_deref(), open)
    }
}

impl PuzzleFlags {
    pub(super) fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn load(
        &self,
        file: Option<&Path>,
        open: fn(&Item) -> Option<Arc<Entry>>,
    ) -> Result<Entry, Failure> {
        match (file, &self.stdin_filename) {
            (Some(file), Some(_)) if !load::is_stdin(file) => Err(Failure::new(
                "--stdin-filename names standard input, so FILE must be `-` or left out",
            )),
            (_, Some(path)) => self.choose(path, load::stdin_as(path), open),
            (Some(path), None) if path.is_dir() => Err(Failure::new(format!(
                "{} is a folder; name one of its files",
                path.display()
            ))),
            (Some(path), None) => self.choose(path, load::file(path).map_err(Failure::new)?, open),
            (None, None) if self.size.is_none() && self.queens.is_none() => {
                Err(Failure::new("give a FILE, --size or --queens"))
            }
            (None, None) => self.plain_board(),
        }
    }

    /// The one puzzle of the file at `path`, or the one that `--name` picks.
    fn choose(
        &self,
        path: &Path,
        corpus: Corpus,
        open: fn(&Item) -> Option<Arc<Entry>>,
    ) -> Result<Entry, Failure> {
        output::diagnostics(&corpus.diagnostics);
        let is_alone = corpus.items().count() == 1;
        let is_chosen = |item: &&Item| match &self.name {
            // A file that cannot be read has no names to choose from.
            Some(name) => name == item.name() || (is_alone && item.entry().is_none()),
            None => is_alone,
        };
        let Some(item) = corpus.items().find(is_chosen) else {
            return Err(self.no_such_name(path, &corpus));
        };
        let entry = open(item).ok_or_else(|| item.diagnostics().to_vec())?;
        output::diagnostics(&entry.warnings);
        Ok(Arc::unwrap_or_clone(entry))
    }

    fn no_such_name(&self, path: &Path, corpus: &Corpus) -> Failure {
        let distance =
            |name: &str| (self.name.as_ref()).map(|wanted| strsim::levenshtein(name, wanted));
        let mut names = Vec::from_iter(corpus.items().map(Item::name));
        names.sort_by_cached_key(|name| distance(name));
        let problem = match &self.name {
            Some(wanted) => format!("has no puzzle named `{wanted}`"),
            None => format!("has {} puzzles", corpus.items().count()),
        };
        let quoted = |name: &&str| format!("`{}`", printable(name));
        let mut shown: Vec<_> = names.iter().take(NAMES_SHOWN).map(quoted).collect();
        shown.extend((names.len() > NAMES_SHOWN).then(|| "...".to_owned()));
        let (path, shown) = (path.display(), shown.join(", "));
        Failure::new(format!("{path} {problem}; choose with --name: {shown}"))
    }

    fn plain_board(&self) -> Result<Entry, Failure> {
        let legend = match &self.legend {
            Some(text) => parse_legend(&flag("--legend", text))?,
            None => Legend::default(),
        };
        let (mut name, mut setup) = match self.queens {
            Some(queens) => (format!("{queens} queens"), n_queens(queens)?),
            None => self.army_on_a_board(&legend)?,
        };
        setup.surface = self.surface.unwrap_or_default();
        if setup.surface != Surface::Plane {
            name += &format!(" on a {}", setup.surface);
        }
        if self.independent {
            setup.independence = Independence::Required;
        }
        if self.blocking == Some(false) {
            setup.blocking = Blocking::ByWallsOnly;
        }
        let is_kind_stated = self.kind.is_some() || self.queens.is_some();
        for sentence in &self.rule {
            let rule = parse_rule(&flag("--rule", sentence), &setup, is_kind_stated)?;
            setup.rules.push(rule);
        }
        let entry = Entry::from_setup(&name, setup).map_err(Failure::new)?;
        Ok(Entry { legend, ..entry })
    }

    fn army_on_a_board(&self, legend: &Legend) -> Result<(String, Setup), Failure> {
        let kind = self.kind.unwrap_or(Kind::USUAL);
        if !kind.takes_pieces() {
            return Err(Failure::new(
                "a regions puzzle needs its regions drawn; give it as a FILE",
            ));
        }
        let size = parse_size(&flag("--size", self.size.as_deref().unwrap_or_default()))?;
        let list = self.pieces.as_deref().unwrap_or_default();
        let board = Setup::plain(kind, size, Vec::new());
        let setup = parse_army(
            &flag("--pieces", list),
            legend,
            board,
            self.kind.is_some() || !self.rule.is_empty(),
        )?;
        Ok((format!("{size} {list}"), setup))
    }
}

/// A flag's value as a source, so that a fault in it is shown like one in a file.
pub(super) fn flag(name: &str, value: &str) -> Arc<Source> {
    Source::new(name, value.to_owned(), Encoding::Utf8)
}

fn n_queens(queens: usize) -> Result<Setup, Failure> {
    let too_many = format!("--queens {queens} is past the limit of {MAX_SIDE} squares a side");
    let size = Size::new(queens, queens).ok_or(Failure::Message(too_many))?;
    let pieces = vec![Piece::Queen; queens];
    Ok(Setup::plain(Kind::USUAL, size, pieces))
}
