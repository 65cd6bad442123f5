//! The ways to name one puzzle: a file, standard input, or flags.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ArgGroup;

use super::{Failure, output};
use crate::chess::Surface;
use crate::diagnostic::printable;
use crate::load::{self, Corpus};
use crate::puzzle::Kind;
use crate::syntax::{Entry, Item, Key, parse_flags};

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
    pub(super) fn load(&self) -> Result<Arc<Entry>, Failure> {
        self.load_by(|item| item.clone().into_entry())
    }

    /// As [`Self::load`], where `open` gives the entry of an item that will do.
    pub(super) fn load_by(
        &self,
        open: fn(&Item) -> Option<Arc<Entry>>,
    ) -> Result<Arc<Entry>, Failure> {
        let item = self.flags.load(self.file.as_deref())?;
        let entry = open(&item).ok_or_else(|| item.diagnostics().to_vec())?;
        output::diagnostics(&entry.warnings);
        Ok(entry)
    }
}

impl PuzzleFlags {
    pub(super) fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn load(&self, file: Option<&Path>) -> Result<Item, Failure> {
        match (file, &self.stdin_filename) {
            (Some(file), Some(_)) if !load::is_stdin(file) => Err(Failure::new(
                "--stdin-filename names standard input, so FILE must be `-` or left out",
            )),
            (_, Some(path)) => self.choose(path, load::stdin_as(path)),
            (Some(path), None) if path.is_dir() => Err(Failure::new(format!(
                "{} is a folder; name one of its files",
                path.display()
            ))),
            (Some(path), None) => self.choose(path, load::file(path).map_err(Failure::new)?),
            (None, None) if self.size.is_none() && self.queens.is_none() => {
                Err(Failure::new("give a FILE, --size or --queens"))
            }
            (None, None) => self.plain_board().map(Item::from),
        }
    }

    /// The one puzzle of the file at `path`, or the one that `--name` picks.
    fn choose(&self, path: &Path, corpus: Corpus) -> Result<Item, Failure> {
        output::diagnostics(&corpus.diagnostics);
        let is_alone = corpus.items().count() == 1;
        let is_chosen = |item: &&Item| match &self.name {
            // A file that cannot be read has no names to choose from.
            Some(name) => name == item.name() || (is_alone && item.entry().is_none()),
            None => is_alone,
        };
        let chosen = corpus.items().find(is_chosen).cloned();
        chosen.ok_or_else(|| self.no_such_name(path, &corpus))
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
        if self.kind.is_some_and(|kind| !kind.takes_pieces()) {
            let message = "a regions puzzle needs its regions drawn; give it as a FILE";
            return Err(Failure::new(message));
        }
        let [queens, blocking] = [
            self.queens.map(|it| it.to_string()),
            self.blocking.map(|it| it.to_string()),
        ];
        let flags = [
            (Key::Kind, self.kind.map(Kind::name)),
            (Key::Size, self.size.as_deref()),
            (Key::Queens, queens.as_deref()),
            (Key::Pieces, self.pieces.as_deref()),
            (Key::Legend, self.legend.as_deref()),
            (Key::Surface, self.surface.map(Surface::name)),
            (Key::Independent, self.independent.then_some("true")),
            (
                Key::Blocking,
                blocking.as_deref().filter(|&it| it == "false"),
            ),
        ];
        let given = flags
            .into_iter()
            .filter_map(|(key, text)| Some((key, text?)));
        let rules = self.rule.iter().map(|rule| (Key::Rule, rule.as_str()));
        let Entry { puzzle, legend, .. } = parse_flags(&Vec::from_iter(given.chain(rules)))?;
        let mut name = match queens {
            Some(queens) => format!("{queens} queens"),
            None => format!(
                "{} {}",
                puzzle.size(),
                self.pieces.as_deref().unwrap_or_default()
            ),
        };
        if let Some(surface) = self.surface.filter(|&it| it != Surface::Plane) {
            name += &format!(" on a {surface}");
        }
        Ok(Entry {
            legend,
            ..Entry::bare(&name, puzzle)
        })
    }
}
