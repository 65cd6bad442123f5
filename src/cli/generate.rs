//! `chesspuz generate`

use std::collections::HashSet;
use std::fs;
use std::num::{NonZeroU8, NonZeroUsize};
use std::path::{Path, PathBuf};

use super::usage::{from_one, number_up_to};
use super::{Answer, Failure, SearchArgs, output, save};
use crate::author::generate::{Family, Outline, Request, generate};
use crate::check::Timing;
use crate::diagnostic::{Source, printable};
use crate::load;
use crate::puzzle::Shape;
use crate::reason::Grade;
use crate::solve::{Method, UnfitMethod};
use crate::syntax::{Format, Item, TimeLimit, parse_pieces, parse_size};

/// The puzzles of a run are kept in memory until all are found.
const MOST_PUZZLES: usize = 1_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz generate --kind regions --size 8x8 --number 10 --seed 1 --out new/
  chesspuz generate --kind light --size 8x8 --pieces KRBN --black-pieces rb --out new/
  chesspuz generate --kind light --size 6x6 --difficulty easy --number 5 --out new/
  chesspuz generate --kind regions --size 10x10 --stars 2 --difficulty medium --out new/
  chesspuz generate --kind nonattacking --size 6x6 --pieces QQRBN --out new/
  chesspuz generate --kind custom --size 6x6 --pieces KQRBN --out new/")]
pub(super) struct Args {
    /// The family of puzzles
    #[arg(long, value_enum)]
    kind: Family,

    /// The board, such as `8x8`
    #[arg(long, value_name = "WxH")]
    size: String,

    /// The men to place, such as `KRBN` [default: a few, drawn for each puzzle]
    #[arg(long, value_name = "LIST")]
    pieces: Option<String>,

    /// The black men to draw on the board of a light puzzle, or `none` [default: one or two, unless it
    /// is to be easy]
    #[arg(long, value_name = "LIST")]
    black_pieces: Option<String>,

    /// The shape of a light puzzle's targets [default: symmetric or connected]
    #[arg(long, value_enum)]
    shape: Option<Outline>,

    /// The men in each rank, file and region of a regions puzzle [default: 1]
    #[arg(long, value_name = "K", value_parser = from_one::<NonZeroU8>)]
    stars: Option<NonZeroU8>,

    /// Keep only puzzles of this grade [default: any]
    #[arg(long, value_name = "GRADE")]
    difficulty: Option<Grade>,

    /// How many puzzles
    #[arg(long, value_name = "N", default_value = "1", value_parser = number_up_to::<MOST_PUZZLES>)]
    number: NonZeroUsize,

    /// The same seed gives the same files
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// The folder to write to; it is made if need be, and no file in it is replaced
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let request = self.request()?;
        let paths = self.paths(&request)?;
        let known = shapes_in(&self.out, &paths);
        let resources = self.search.resources();
        let time_limit = match self.search.timing(Timing::PATIENT) {
            Timing::Forced(TimeLimit::After(limit)) => Some(limit),
            _ => None,
        };
        let puzzles = self
            .search
            .watch(|| generate(&request, known, &resources, time_limit));
        let puzzles = puzzles.map_err(Failure::new)?;

        let mut files = Vec::new();
        for ((number, path), puzzle) in (1..).zip(&paths).zip(&puzzles) {
            let text = request.file_text(number, puzzle);
            if !is_there(path, |old| old == text)? {
                files.push((path, text));
            }
        }
        for (path, text) in files {
            save::create(path, &text)?;
        }
        let line = |path: &PathBuf| format!("{}\n", printable(&path.to_string_lossy()));
        output::print_styled(paths.iter().map(line));
        Ok(Answer::Yes)
    }

    fn request(&self) -> Result<Request, Failure> {
        if self.search.method == Method::Permutations {
            return Err(Failure::new(UnfitMethod));
        }
        let parse = |name, list: &Option<String>| match list.as_deref() {
            None => Ok(None),
            Some("none") => Ok(Some(Vec::new())),
            Some(list) => parse_pieces(&Source::of(name, list), self.kind.kind()).map(Some),
        };
        let (is_light, is_regions) = (
            matches!(self.kind, Family::Light),
            matches!(self.kind, Family::Regions),
        );
        let misfits = [
            ("--pieces", self.pieces.is_some() && is_regions),
            ("--black-pieces", self.black_pieces.is_some() && !is_light),
            ("--shape", self.shape.is_some() && !is_light),
            ("--stars", self.stars.is_some() && !is_regions),
        ];
        if let Some((flag, _)) = misfits.into_iter().find(|&(_, is_a_misfit)| is_a_misfit) {
            let kind = self.kind.kind();
            return Err(Failure::new(format!("a {kind} puzzle takes no {flag}")));
        }
        Ok(Request {
            family: self.kind,
            stars: self.stars.unwrap_or(NonZeroU8::MIN),
            pieces: parse("--pieces", &self.pieces)?,
            black: parse("--black-pieces", &self.black_pieces)?,
            outline: self.shape,
            size: parse_size(&Source::of("--size", &self.size))?,
            difficulty: self.difficulty,
            number: self.number,
            seed: self.seed,
        })
    }

    fn paths(&self, request: &Request) -> Result<Vec<PathBuf>, Failure> {
        if self.out.exists() && !self.out.is_dir() {
            let out = self.out.display();
            return Err(Failure::new(format!("{out} is not a folder")));
        }
        let names = (1..=request.number.get()).map(|number| request.file_name(number));
        let paths: Vec<_> = names.map(|name| self.out.join(name)).collect();
        // Spares a long search whose files could not be written.
        let source = request.source_line();
        for path in &paths {
            is_there(path, |old| old.contains(&source))?;
        }
        Ok(paths)
    }
}

/// Whether an earlier run of this request has written `path`. Any other file there is a failure.
fn is_there(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<bool, Failure> {
    if path.symlink_metadata().is_err() {
        return Ok(false);
    }
    if path.is_file() && fs::read_to_string(path).is_ok_and(|old| is_ours(&old)) {
        return Ok(true);
    }
    Err(Failure::new(format!(
        "{} exists with other text, and is never overwritten; choose another --seed or --out",
        path.display()
    )))
}

/// The puzzles of the board files in `folder` but the run's `own`. The new ones must not repeat them.
fn shapes_in(folder: &Path, own: &[PathBuf]) -> HashSet<Shape> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = (entries.map(|entry| entry.path())).filter(|path| own.binary_search(path).is_err());
    let is_board =
        |path: &PathBuf| Format::named_by(path) == Some(Format::BoardFile) && path.is_file();
    let corpora = paths
        .filter(is_board)
        .filter_map(|path| load::file(&path).ok());
    let shape = |item: &Item| Some(item.entry()?.puzzle.shape());
    corpora
        .flat_map(|corpus| Vec::from_iter(corpus.items().filter_map(shape)))
        .collect()
}
