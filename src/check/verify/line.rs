//! A placement on one line.
//!
//! Squares and ranks come by the million, so they are scanned here byte by byte. Whatever else a
//! `solution` or `fen` key takes goes to the readers of files, which also say why a line is none of these.

use std::array::from_fn;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Misread, Notation, drawing};
use crate::chess::{Grid, Man, Piece, Square};
use crate::diagnostic::{Code, Diagnostic, Source, counted};
use crate::puzzle::{Mark, Placed, Puzzle};
use crate::syntax::parse_solution;

pub(super) type Reading = Result<(), Misread>;

pub(super) struct LineReader<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) notation: Notation,
    pub(super) board: Grid<Mark>,
    /// The man of each ASCII letter.
    letters: [Option<Man>; 128],
    /// The same on a board, where a drawn man may be of a colour that no placed one has.
    pub(super) shown: [Option<Man>; 128],
    /// The man who stands on each file, if ranks alone can state a placement.
    pub(super) on_each_file: Option<Man>,
    /// Then `qc4` is a man on a square, which the scanner here does not know.
    pub(super) has_black_men: bool,
    /// Whether `1` is the FEN of a bare board of one square, rather than the rank of a man on it.
    one_is_a_fen: bool,
}

/// `Rc4`, `c4` or `4`. The words of one line have the same form.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Man,
    Square,
    Rank,
}

impl<'a> LineReader<'a> {
    /// The puzzle `may_be_empty` if a placement need have no men.
    pub(super) fn new(puzzle: &'a Puzzle, notation: Notation, may_be_empty: bool) -> Self {
        let (squads, open) = (puzzle.army().squads(), puzzle.open());
        let piece = squads.last().map_or(Piece::Queen.white(), |&(man, _)| man);
        let drawn = puzzle
            .drawn()
            .iter()
            .filter(|&&(_, man)| puzzle.as_placed(man) == piece);
        let fills_the_files = squads.len() <= 1
            && (open.is_some() || drawn.count() + puzzle.pieces().len() == puzzle.size().width());
        let named: [_; 128] = from_fn(|letter| puzzle.roster().man(char::from(letter as u8)));
        Self {
            puzzle,
            notation,
            board: puzzle.marks().clone(),
            letters: named.map(|man| Some(puzzle.as_placed(man?))),
            shown: named.map(|man| Some(drawing::as_shown(man?, puzzle))),
            on_each_file: fills_the_files.then_some(piece),
            has_black_men: puzzle.places_black_men(),
            one_is_a_fen: may_be_empty && puzzle.size().area() == 1 && puzzle.drawn().is_empty(),
        }
    }

    pub(super) fn piece(&self, letter: u8) -> Option<Man> {
        *self.letters.get(usize::from(letter))?
    }

    pub(super) fn is_drawn(&self, man: Placed) -> bool {
        matches!(self.board[man.square], Mark::Man(drawn) if self.puzzle.as_placed(drawn) == man.man())
    }

    /// Puts the men of `line` in `men`, all on the board.
    pub(super) fn read(&self, line: &str, men: &mut Vec<Placed>) -> Reading {
        if self.plain_men(line.as_bytes(), men).is_some() {
            return Ok(());
        } else if self.one_is_a_fen && line == "1" {
            return self.fen(line, men);
        }
        let reading = match self.pairs(line, men).or_else(|| self.words(line, men)) {
            Some(reading) => reading,
            None if line.starts_with('{') => self.json(line, men),
            None if line.bytes().any(|byte| byte == b'/') => self.fen(line, men),
            None => (parse_solution(&Source::of("", line), self.puzzle))
                .map(|solution| solution.men().clone_into(men))
                .map_err(Misread::from),
        };
        match self.puzzle.size().height() {
            // A FEN of one rank has no slash to tell it by.
            1 => reading.or_else(|why| self.fen(line, men).or(Err(why))),
            _ => reading,
        }
    }

    fn fen(&self, line: &str, men: &mut Vec<Placed>) -> Reading {
        if self.plain_fen(line, men).is_none() {
            *men = drawing::fen(line, self.puzzle)?;
        }
        Ok(())
    }

    /// A line of `solve --format json`.
    fn json(&self, line: &str, men: &mut Vec<Placed>) -> Reading {
        #[derive(Deserialize)]
        struct Line {
            men: Vec<Named>,
        }
        #[derive(Deserialize)]
        struct Named {
            piece: char,
            square: String,
        }
        let line: Line = serde_json::from_str(line).map_err(|error| {
            Misread::Unreadable(format!("this is not the JSON of a solution: {error}"))
        })?;
        let place = |Named { piece, square }| match (
            self.puzzle.roster().man(piece),
            Square::named(&square),
        ) {
            (Some(man), Some(at)) if self.puzzle.size().contains(at) => {
                Ok(Placed::of(self.puzzle.as_placed(man), at))
            }
            (Some(_), Some(_)) => Err(self.off_board(&square)),
            _ => Err(Misread::Unreadable(format!(
                "`{piece}{square}` is no man on a square"
            ))),
        };
        *men = line.men.into_iter().map(place).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// `None` unless `line` has words of one form, and nothing else.
    fn words(&self, line: &str, men: &mut Vec<Placed>) -> Option<Reading> {
        men.clear();
        let (size, mut rest) = (self.puzzle.size(), line.as_bytes());
        let (mut form, mut words, mut outside) = (None, 0, None);
        while let [first, after @ ..] = rest {
            if is_separator(*first) {
                rest = after;
                continue;
            }
            let (start, mut named) = (line.len() - rest.len(), None);
            if let [b'A'..=b'Z', b'a'..=b'z', ..] = rest {
                (named, rest) = (Some(self.piece(*first)?), after);
            } else if self.has_black_men && matches!(rest, [b'a'..=b'z', b'a'..=b'z', ..]) {
                return None;
            }
            let file = take_number(&mut rest, b'a'..=b'z', 1);
            let rank = take_number(&mut rest, b'0'..=b'9', 0)?;
            let (word, piece) = match (named, file) {
                (Some(piece), _) => (Word::Man, piece),
                (_, Some(_)) => (Word::Square, self.nth_piece(words)),
                _ => (
                    Word::Rank,
                    self.on_each_file.unwrap_or(Piece::Queen.white()),
                ),
            };
            if *form.get_or_insert(word) != word || !rest.first().copied().is_none_or(is_separator)
            {
                return None;
            }
            words += 1;
            let file = file.unwrap_or(words) - 1;
            match self.notation.base.index(rank, size.height()) {
                Some(rank) if file < size.width() => {
                    let man = Placed::of(piece, Square::new(file as u8, rank));
                    if word != Word::Rank || !self.is_drawn(man) {
                        men.push(man);
                    }
                }
                _ => outside = outside.or(line.get(start..line.len() - rest.len())),
            }
        }
        let reading = match form {
            Some(Word::Man) => Ok(()),
            Some(Word::Rank) => self.check_ranks(line, words),
            Some(Word::Square) | None => self.check_number(words),
        };
        Some(reading.and(outside.map_or(Ok(()), |word| Err(self.off_board(word)))))
    }

    /// Whether the numbers of `line`, of which it has so many, can be `ranks`.
    fn check_ranks(&self, line: &str, ranks: usize) -> Reading {
        let files = self.puzzle.size().width();
        let is_nested = line.bytes().filter(|byte| b"[(".contains(byte)).count() > 1;
        let unreadable = |why: &str| Err(Misread::Unreadable(why.to_owned()));
        match self.on_each_file {
            _ if is_nested => unreadable("pairs of numbers need `--pairs`"),
            Some(_) if ranks == files => Ok(()),
            _ if ranks == 1 => unreadable("one number is no placement"),
            None => {
                unreadable("ranks state a placement only where like men stand one on each file")
            }
            Some(_) => Err(Misread::Wrong(format!(
                "this solution has {ranks} ranks, and the board has {}",
                counted(files, "file")
            ))),
        }
    }

    /// Squares that name no men take them from the piece list, so there must be as many.
    pub(super) fn check_number(&self, squares: usize) -> Reading {
        let wanted = self.puzzle.pieces().len();
        if squares == wanted || (squares > wanted && self.puzzle.open().is_some()) {
            return Ok(());
        }
        let squares = counted(squares, "square");
        let why = format!("this solution has {squares}, and the puzzle places {wanted}");
        Err(Misread::Wrong(why))
    }

    /// Past the end of the piece list comes the open man.
    pub(super) fn nth_piece(&self, index: usize) -> Man {
        let open = || self.puzzle.open()?.men().next();
        let listed = self.puzzle.army().men().get(index).copied();
        listed.or_else(open).unwrap_or(Piece::Queen.white())
    }

    pub(super) fn off_board(&self, written: &str) -> Misread {
        let size = self.puzzle.size();
        Misread::Wrong(format!("`{written}` is off the {size} board"))
    }
}

/// Takes the `digits` that `rest` starts with, if it has any. The first of them is worth `least`.
pub(super) fn take_number(
    rest: &mut &[u8],
    digits: RangeInclusive<u8>,
    least: u8,
) -> Option<usize> {
    let mut number = None;
    while let [digit, after @ ..] = *rest
        && digits.contains(digit)
    {
        let shifted = number.unwrap_or(0_usize).saturating_mul(digits.len());
        number = Some(shifted.saturating_add((digit - digits.start() + least).into()));
        *rest = after;
    }
    number
}

pub(super) fn is_separator(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b',' | b'\t' | b';' | b'[' | b']' | b'(' | b')' | b'"' | b'\''
    )
}

/// One error says enough of a line that is no placement at all.
impl From<Vec<Diagnostic>> for Misread {
    fn from(errors: Vec<Diagnostic>) -> Self {
        let fits = |error: &Diagnostic| matches!(error.code, Code::WrongMen | Code::OffBoard);
        match errors.iter().find(|error| !fits(error)) {
            Some(error) => Self::Unreadable(error.message.clone()),
            None => Self::Wrong(
                Vec::from_iter(errors.into_iter().map(|error| error.message)).join("; "),
            ),
        }
    }
}
