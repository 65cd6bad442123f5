//! A placement on one line.
//!
//! The forms that come by the million are scanned here byte by byte. Whatever else a `solution` or
//! `fen` key takes goes to the readers of files, which also say why a line is none of these.

mod fen;
mod json;
mod pairs;

use super::drawing::{Board, source};
use super::{Misread, Notation, text_of};
use crate::chess::{Piece, Square};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::puzzle::{Placed, Puzzle};
use crate::syntax::parse_solution;

type Reading = Result<(), Misread>;

pub(super) struct LineReader<'a> {
    puzzle: &'a Puzzle,
    pub(super) board: Board<'a>,
    notation: Notation,
    /// The piece that stands on each file, if ranks alone can state a placement.
    on_each_file: Option<Piece>,
    /// Whether `1` is the FEN of a bare board of one square, rather than the rank of a man on it.
    one_is_a_fen: bool,
    words: Vec<Word>,
}

/// `Rc4`, `c4` or `4`.
#[derive(Clone, Copy)]
struct Word {
    piece: Option<Piece>,
    file: Option<u8>,
    rank: usize,
    start: usize,
    end: usize,
}

impl<'a> LineReader<'a> {
    /// The puzzle `may_be_empty` if a placement need have no men.
    pub(super) fn new(puzzle: &'a Puzzle, notation: Notation, may_be_empty: bool) -> Self {
        let (pieces, open) = (puzzle.pieces(), puzzle.open());
        let first = open.map(|open| open.piece).or(pieces.first().copied());
        let piece = first.unwrap_or(Piece::Queen);
        let drawn = puzzle.drawn().into_iter();
        let drawn = drawn.filter(|(_, man)| man.piece == piece);
        let fills_the_files = pieces.iter().all(|&other| other == piece)
            && (open.is_some() || drawn.count() + pieces.len() == puzzle.size().width());
        Self {
            puzzle,
            board: Board::new(puzzle),
            notation,
            on_each_file: fills_the_files.then_some(piece),
            one_is_a_fen: may_be_empty && puzzle.size().area() == 1 && puzzle.drawn().is_empty(),
            words: Vec::new(),
        }
    }

    /// Puts the men of `line` in `men`, all on the board.
    pub(super) fn read(&mut self, line: &[u8], men: &mut Vec<Placed>) -> Reading {
        if self.read_plain(line, men).is_some() {
            return Ok(());
        }
        if self.one_is_a_fen && line == b"1" {
            return self.fen(line, men);
        }
        let reading = self.read_any_form(line, men);
        // A FEN of one rank has no slash to tell it by.
        if reading.is_err() && self.puzzle.size().height() == 1 && self.fen(line, men).is_ok() {
            return Ok(());
        }
        reading
    }

    fn read_any_form(&mut self, line: &[u8], men: &mut Vec<Placed>) -> Reading {
        if let Some(reading) = self.pairs(line, men) {
            reading
        } else if self.scan(line).is_some() {
            self.fit(line, men)
        } else if line.starts_with(b"{") {
            self.json(line, men)
        } else if line.contains(&b'/') {
            self.fen(line, men)
        } else {
            let solution = parse_solution(&source(line), self.puzzle).map_err(misread)?;
            solution.men().clone_into(men);
            Ok(())
        }
    }

    /// Squares just as `solve` prints them, on files up to z: a shortcut past [`Self::scan`].
    fn read_plain(&self, mut line: &[u8], men: &mut Vec<Placed>) -> Option<()> {
        men.clear();
        let (size, pieces) = (self.puzzle.size(), self.puzzle.pieces());
        let names_men = line.first()?.is_ascii_uppercase();
        loop {
            let (piece, square) = match line.split_first()? {
                (&letter @ b'A'..=b'Z', square) if names_men => {
                    (self.board.man(letter)?.piece, square)
                }
                _ if names_men => return None,
                _ => (*pieces.get(men.len())?, line),
            };
            let (file, rank, rest) = match *square {
                [file, tens @ b'1'..=b'9', units @ b'0'..=b'9', ref rest @ ..] => {
                    (file, 10 * (tens - b'0') + (units - b'0'), rest)
                }
                [file, rank @ b'0'..=b'9', ref rest @ ..] => (file, rank - b'0', rest),
                _ => return None,
            };
            let file = file
                .checked_sub(b'a')
                .filter(|&file| usize::from(file) < size.width().min(26))?;
            let rank = self.notation.base.index(rank.into(), size.height())?;
            men.push(Placed::new(piece, Square::new(file, rank)));
            match rest {
                [] => return (names_men || men.len() == pieces.len()).then_some(()),
                [b',', b' ', rest @ ..] | [b' ', rest @ ..] => line = rest,
                _ => return None,
            }
        }
    }

    /// Cuts `line` into words of one form, if it has nothing else.
    fn scan(&mut self, line: &[u8]) -> Option<()> {
        self.words.clear();
        let byte = |index: usize| line.get(index).copied().unwrap_or(b' ');
        let mut end = 0;
        while end < line.len() {
            if is_separator(byte(end)) {
                end += 1;
                continue;
            }
            let (start, mut piece, mut file, mut rank) = (end, None, None, 0_usize);
            if byte(end).is_ascii_uppercase() && byte(end + 1).is_ascii_lowercase() {
                piece = Some(self.board.man(byte(end))?.piece);
                end += 1;
            }
            while byte(end).is_ascii_lowercase() {
                let laps = file.map_or(0, |file: u8| file.saturating_add(1).saturating_mul(26));
                file = Some(laps.saturating_add(byte(end) - b'a'));
                end += 1;
            }
            let digits = end;
            while byte(end).is_ascii_digit() {
                rank = rank
                    .saturating_mul(10)
                    .saturating_add((byte(end) - b'0').into());
                end += 1;
            }
            let is_like = |first: &Word| {
                first.piece.is_some() == piece.is_some() && first.file.is_some() == file.is_some()
            };
            if end == digits || !is_separator(byte(end)) || !self.words.first().is_none_or(is_like)
            {
                return None;
            }
            self.words.push(Word {
                piece,
                file,
                rank,
                start,
                end,
            });
        }
        Some(())
    }

    /// The men of the scanned words.
    fn fit(&self, line: &[u8], men: &mut Vec<Placed>) -> Reading {
        men.clear();
        let size = self.puzzle.size();
        let by_ranks = match self.words.first() {
            Some(Word { file: None, .. }) => Some(self.man_of_ranks(line)?),
            Some(Word { piece: Some(_), .. }) => None,
            Some(_) | None => self.check_number(self.words.len()).map(|()| None)?,
        };
        for (index, word) in self.words.iter().enumerate() {
            let file = Some(word.file.unwrap_or(index as u8));
            let file = file.filter(|&file| usize::from(file) < size.width());
            let rank = self.notation.base.index(word.rank, size.height());
            let (Some(file), Some(rank)) = (file, rank) else {
                return Err(self.off_board(&text_of(&line[word.start..word.end])));
            };
            let piece = word
                .piece
                .or(by_ranks)
                .unwrap_or_else(|| self.nth_piece(index));
            let man = Placed::new(piece, Square::new(file, rank));
            if by_ranks.is_none() || !self.board.is_drawn(man) {
                men.push(man);
            }
        }
        Ok(())
    }

    /// The man whose ranks the scanned numbers are, if they can be ranks.
    fn man_of_ranks(&self, line: &[u8]) -> Result<Piece, Misread> {
        let (ranks, files) = (self.words.len(), self.puzzle.size().width());
        let is_nested = line.iter().filter(|byte| b"[(".contains(byte)).count() > 1;
        let unreadable = |why: &str| Err(Misread::Unreadable(why.to_owned()));
        match self.on_each_file {
            _ if is_nested => unreadable("pairs of numbers need `--pairs`"),
            Some(piece) if ranks == files => Ok(piece),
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
    fn check_number(&self, squares: usize) -> Reading {
        let wanted = self.puzzle.pieces().len();
        if squares == wanted || (squares > wanted && self.puzzle.open().is_some()) {
            return Ok(());
        }
        let squares = counted(squares, "square");
        let why = format!("this solution has {squares}, and the puzzle places {wanted}");
        Err(Misread::Wrong(why))
    }

    /// Past the end of the piece list comes the open man.
    fn nth_piece(&self, index: usize) -> Piece {
        let open = || self.puzzle.open().map_or(Piece::Queen, |open| open.piece);
        let listed = self.puzzle.pieces().get(index);
        listed.copied().unwrap_or_else(open)
    }

    fn off_board(&self, written: &str) -> Misread {
        let size = self.puzzle.size();
        Misread::Wrong(format!("`{written}` is off the {size} board"))
    }
}

fn is_separator(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b',' | b'\t' | b';' | b'[' | b']' | b'(' | b')' | b'"' | b'\''
    )
}

/// One error says enough of a line that is no placement at all.
pub(super) fn misread(errors: Vec<Diagnostic>) -> Misread {
    let is_placement = |error: &Diagnostic| matches!(error.code, Code::WrongMen | Code::OffBoard);
    match errors.iter().find(|error| !is_placement(error)) {
        Some(error) => Misread::Unreadable(error.message.clone()),
        None => {
            let messages: Vec<_> = errors.into_iter().map(|error| error.message).collect();
            Misread::Wrong(messages.join("; "))
        }
    }
}
