//! Random puzzles, written in every way that the formats allow.

mod drawing;
mod keys;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;

use super::{Entry, Foreign, Format, Item, Nowhere, decode, encode};
use crate::chess::{Grid, Piece, Size};
use crate::diagnostic::{Encoding, Source};
use crate::puzzle::{BlackMen, Kind, Mark, Placed, Puzzle, Region, Setup, Solution};

/// A file of one puzzle, and what it says. Its claims are consistent, and seldom true.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) format: Format,
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
    pub(crate) puzzle: Puzzle,
    pub(crate) name: Option<&'static str>,
    pub(crate) count: Option<u64>,
    pub(crate) solution: Option<Solution>,
}

/// Whether the writer adds `size` to a drawing that might have two readings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubts {
    Settled,
    LeftOpen,
}

impl Sample {
    /// A valid file.
    pub(crate) fn random(rng: &mut Rng) -> Self {
        Self::with_doubts(rng, Doubts::Settled)
    }

    pub(crate) fn with_doubts(rng: &mut Rng, doubts: Doubts) -> Self {
        let setup = setup(rng);
        let puzzle = setup.clone().valid();
        let men = placement(rng, &puzzle);
        let names = [None, Some("Début (1)"), Some("4 Queens meet"), Some("#12")];
        let facts = keys::Facts {
            name: pick(rng, &names),
            count: rng.bool().then(|| rng.u64(1..5000)),
            men: men.as_deref(),
            setup: &setup,
        };
        let format = pick(rng, &[Format::BoardFile, Format::Manifest]);
        let drawing = drawing::draw(rng, &setup);
        let states_size = drawing.needs_size
            || (doubts == Doubts::Settled
                && (drawing.is_doubtful || puzzle.kind().is_free_form() || rng.u8(..4) == 0));
        let lines = match format {
            Format::BoardFile => facts.board_file(rng, &drawing, states_size),
            Format::Manifest => facts.manifest(rng, &drawing, states_size),
        };
        let text = typeset(rng, &lines);
        Self {
            format,
            encoding: encoding(rng, &text),
            text,
            name: facts.name,
            count: facts.count,
            solution: men.map(|men| Solution::new(&puzzle, &men)),
            puzzle,
        }
    }

    pub(crate) fn file_name(&self) -> &'static Path {
        Path::new(match self.format {
            Format::BoardFile => "sample.board",
            Format::Manifest => "sample.toml",
        })
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        encode(&self.text, self.encoding).unwrap()
    }

    /// Decoded from its bytes.
    pub(crate) fn source(&self) -> Arc<Source> {
        decode(self.file_name(), self.bytes()).unwrap()
    }
}

/// The puzzles of `source`, with no file around it.
pub(crate) fn read(source: &Arc<Source>) -> Vec<Item> {
    super::read(source, Foreign::Refuse, &Nowhere).collect()
}

/// The one puzzle of a file with this `name` and `text`, which must be valid.
#[track_caller]
pub(crate) fn only_entry(name: &str, text: &str) -> Entry {
    match read(&source(name, text)).as_slice() {
        [item] if let Some(entry) = item.entry() => entry.clone(),
        items => panic!("{text}\n{items:?}"),
    }
}

pub(crate) fn source(name: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Source> {
    Source::new(name, text.into(), Encoding::Utf8)
}

/// By how much `CHESSPUZ_SEEDS` multiplies the seeds of a test.
pub(super) fn seed_factor() -> u64 {
    std::env::var("CHESSPUZ_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn setup(rng: &mut Rng) -> Setup {
    // Narrow boards are the easiest to misread, and past 26 files a label has two letters.
    let side = |rng: &mut Rng| match rng.u8(..40) {
        0 => rng.usize(27..30),
        1..=4 => rng.usize(9..13),
        _ => rng.usize(1..7),
    };
    let kind = pick(rng, &Kind::ALL);
    if !kind.takes_pieces() {
        let side = side(rng);
        return regions(rng, side);
    }
    let size = Size::new(side(rng), side(rng)).unwrap();
    let piece = |rng: &mut Rng| loop {
        let piece = pick(rng, &Piece::ORTHODOX);
        if piece != Piece::Pawn || kind.has_colours() {
            return piece;
        }
    };
    let (marked, manned) = (pick(rng, &[0, 2, 5, 10]), pick(rng, &[0, 1, 3, 9]));
    let marks = Grid::from_fn(size, |_| match kind {
        _ if rng.u8(..10) < manned => {
            let piece = piece(rng);
            Mark::Man(pick(rng, &[piece.white(), piece.black()]))
        }
        _ if rng.u8(..10) >= marked => Mark::Empty,
        Kind::Light => Mark::Target,
        Kind::Custom => Mark::Number(rng.u8(..4)),
        _ => Mark::Hole,
    });
    let pieces = (0..rng.usize(1..6)).map(|_| piece(rng)).collect();
    let mut setup = Setup::new(kind, marks, pieces);
    if kind == Kind::Light && rng.u8(..4) == 0 {
        setup.black_men = BlackMen::OnlyBlockAndAttack;
    }
    setup
}

fn regions(rng: &mut Rng, side: usize) -> Setup {
    let size = Size::new(side, side).unwrap();
    let mut colours: Vec<_> = (0..size.area()).map(|index| index % side).collect();
    let alphabets = [
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcd",
        "KQRBNPxkqrbnpXacdefghijlmostuv",
        "123456789ABCDEFGHIJKLMNOPQRSTU",
        "",
    ];
    let alphabet = pick(rng, &alphabets);
    // Stripes of letters look like file labels. Stripes of digits may truly be rank labels.
    if alphabet.starts_with('1') || rng.u8(..8) > 0 {
        rng.shuffle(&mut colours);
    }
    let marks = Grid::from_fn(size, |square| {
        Mark::Region(Region(colours[size.index(square)] as u16))
    });
    let name = |colour: usize| match alphabet {
        "" => format!("r{colour}"),
        _ => alphabet[colour..=colour].into(),
    };
    Setup {
        region_names: (0..side).map(name).collect(),
        ..Setup::new(Kind::Regions, marks, Vec::new())
    }
}

/// The pieces on any squares: only `check` cares whether they solve the puzzle.
fn placement(rng: &mut Rng, puzzle: &Puzzle) -> Option<Vec<Placed>> {
    let mut squares: Vec<_> = puzzle.size().squares().collect();
    rng.shuffle(&mut squares);
    let pieces = puzzle.pieces();
    let men = pieces.iter().zip(&squares);
    (rng.bool() && pieces.len() <= squares.len()).then(|| {
        men.map(|(&piece, &square)| Placed::new(piece, square))
            .collect()
    })
}

/// Joins lines, with all the differences that are to change nothing.
fn typeset(rng: &mut Rng, lines: &[String]) -> String {
    let indentation = pick(rng, &["", "", "  ", "\t", "\u{A0}"]);
    let line_end = pick(rng, &["\n", "\n", "\r\n", "\r"]);
    let is_sloppy = rng.u8(..4) == 0;
    let typeset = |line| {
        let trailing = if is_sloppy { rng.usize(..3) } else { 0 };
        format!("{indentation}{line}{}", " ".repeat(trailing))
    };
    let lines: Vec<_> = lines.iter().map(typeset).collect();
    lines.join(line_end) + pick(rng, &[line_end, line_end, ""])
}

fn encoding(rng: &mut Rng, text: &str) -> Encoding {
    use Encoding::{Utf8, Utf8WithBom, Utf16Be, Utf16Le, Windows1252};
    let encodings = [Utf8, Utf8, Utf8WithBom, Utf16Le, Utf16Be, Windows1252];
    match pick(rng, &encodings) {
        Windows1252 if text.is_ascii() || encode(text, Windows1252).is_none() => Utf8,
        encoding => encoding,
    }
}
