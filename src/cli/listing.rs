//! Prints solutions as they are found, quickly enough for millions of them.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Failure, output};
use crate::chess::{Grid, Piece, Square};
use crate::puzzle::{Placed, Puzzle};
use crate::render::{self, BoardTemplate, Paint};
use crate::solve::schedule::lock;
use crate::solve::{Budget, Order, Solver, Stop};
use crate::threads::meanwhile;

/// Solutions go out in large blocks when they pour in, and promptly when they are rare.
const BLOCK_BYTES: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// Prints what `append` writes for each solution, for as long as it says to go on and the output is read.
pub(super) fn stream(
    solver: &Solver<'_>,
    order: Order,
    budget: &Budget,
    mut append: impl FnMut(&[Placed], &mut Vec<u8>) -> bool + Send,
) -> Result<(), Stop> {
    // It cancels the search, which may not come back to print for a long time.
    let (is_closed, pending) = (Arc::<AtomicBool>::default(), Mutex::default());
    let budget = budget.clone().with_cancel(Arc::clone(&is_closed));
    let flush = |pending: &mut Vec<u8>| {
        output::print(&pending);
        pending.clear();
        is_closed.store(output::is_closed(), Relaxed);
    };
    let mut print = |men: &[_]| {
        let mut pending = lock(&pending);
        let wants_more = append(men, &mut pending);
        if pending.len() >= BLOCK_BYTES {
            flush(&mut pending);
        }
        wants_more && !is_closed.load(Relaxed)
    };
    let flush = || flush(&mut lock(&pending));
    let list = || solver.list(order, &budget, &mut print);
    let listed = meanwhile(LONGEST_WAIT, flush, list);
    flush();
    if output::is_closed() { Ok(()) } else { listed }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// The men with their squares, and a drawn board
    #[default]
    Text,
    /// `c4, f4`, in the order of the pieces; `Kc4 Rf4` beside an open man
    Squares,
    /// `[2,4,1,3]`, for one queen on each file
    Ranks,
    /// The first field of a FEN, drawn men included
    Fen,
    /// One object to a line
    Json,
}

pub(super) struct Printer<'a> {
    puzzle: &'a Puzzle,
    format: Format,
    square_names: Grid<Name>,
    /// By the number of each piece, and of his colour.
    letters: [[Name; 2]; Piece::COUNT],
    /// Whether the order of the squares cannot tell which man stands on each.
    names_the_men: bool,
    /// For `ranks`, the square of the queen on each file. Those of drawn queens never change.
    queens: Vec<Square>,
    /// Only `text` has one.
    template: Option<BoardTemplate<'a>>,
    pub(super) printed: u64,
}

/// A square's name or a man's letter, padded with zeros: a copy of a fixed length needs no call.
struct Name {
    bytes: [u8; 8],
    len: usize,
}

impl Name {
    fn of(shown: impl ToString) -> Self {
        let (name, mut bytes) = (shown.to_string(), [0; 8]);
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Self {
            bytes,
            len: name.len(),
        }
    }

    #[inline]
    fn append_to(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.bytes);
        out.truncate(end);
    }
}

impl<'a> Printer<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, format: Format) -> Result<Self, Failure> {
        let mut queens = vec![Square::new(0, 0); puzzle.size().width()];
        for &(square, _) in puzzle.drawn() {
            queens[usize::from(square.file)] = square;
        }
        if format == Format::Ranks && !puzzle.has_a_queen_on_each_file() {
            return Err(Failure::new(
                "`--format ranks` needs a puzzle with one queen on each file; try `--format squares`",
            ));
        }
        let paint = match output::is_coloured() {
            true => Paint::Coloured,
            false => Paint::Plain,
        };
        Ok(Self {
            puzzle,
            format,
            square_names: Grid::from_fn(puzzle.size(), Name::of),
            letters: Piece::EVERY.map(|piece| {
                [piece.white(), piece.black()].map(|man| Name::of(puzzle.roster().man_letter(man)))
            }),
            names_the_men: puzzle.needs_men_named(),
            queens,
            template: (format == Format::Text).then(|| BoardTemplate::new(puzzle, paint)),
            printed: 0,
        })
    }

    /// Appends `men`, which are in the order of a solution.
    pub(super) fn print(&mut self, men: &[Placed], out: &mut Vec<u8>) {
        let name = |square: Square| &self.square_names[square];
        match self.format {
            Format::Text => {
                out.extend((self.printed > 0).then_some(b'\n'));
                self.template.iter().for_each(|board| board.draw(men, out));
                out.extend(b"Solution ");
                self.name_each(men, out);
            }
            Format::Squares if self.names_the_men => self.name_each(men, out),
            Format::Squares => joined(men, ", ", out, |man, out| name(man.square).append_to(out)),
            Format::Ranks => {
                for man in men {
                    self.queens[usize::from(man.square.file)] = man.square;
                }
                out.push(b'[');
                joined(&self.queens, ",", out, |&square, out| {
                    let bytes = name(square).bytes.iter();
                    out.extend(bytes.filter(|byte| byte.is_ascii_digit()));
                });
                out.push(b']');
            }
            Format::Fen => out.extend(render::fen(self.puzzle, men).as_bytes()),
            Format::Json => {
                out.extend(br#"{"men": ["#);
                joined(men, ", ", out, |man, out| {
                    out.extend(br#"{"piece": ""#);
                    self.letters[man.piece as usize][man.colour as usize].append_to(out);
                    out.extend(br#"", "square": ""#);
                    name(man.square).append_to(out);
                    out.extend(br#""}"#);
                });
                out.extend(b"]}");
            }
        }
        out.push(b'\n');
        self.printed += 1;
    }

    fn name_each(&self, men: &[Placed], out: &mut Vec<u8>) {
        joined(men, " ", out, |man, out| {
            self.letters[man.piece as usize][man.colour as usize].append_to(out);
            self.square_names[man.square].append_to(out);
        });
    }
}

#[inline(always)]
fn joined<T>(items: &[T], separator: &str, out: &mut Vec<u8>, print: impl Fn(&T, &mut Vec<u8>)) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            out.extend(separator.as_bytes());
        }
        print(item, out);
    }
}
