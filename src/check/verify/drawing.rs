//! A placement that is drawn as a board.

use std::iter::zip;
use std::sync::Arc;

use super::line::misread;
use super::{Misread, text_of};
use crate::chess::{Colour, Grid, Man, Piece, Square};
use crate::diagnostic::{Encoding, Source, Span};
use crate::puzzle::{Mark, Placed, Puzzle};
use crate::syntax::parse_drawing;

pub(super) fn source(text: &[u8]) -> Arc<Source> {
    Source::new("<stdin>", text_of(text).into_owned(), Encoding::Utf8)
}

/// The puzzle's board, to which a picture or a FEN adds men.
pub(super) struct Board<'a> {
    puzzle: &'a Puzzle,
    drawn: Grid<Option<Man>>,
    pub(super) drawn_men: usize,
    /// The man for each ASCII letter.
    letters: [Option<Man>; 128],
}

impl<'a> Board<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let mut drawn = Grid::filled(puzzle.size(), None);
        let men = puzzle.drawn();
        men.iter()
            .for_each(|&(square, man)| drawn[square] = Some(man));
        Self {
            puzzle,
            drawn,
            drawn_men: men.len(),
            letters: std::array::from_fn(|letter| puzzle.roster().man(char::from(letter as u8))),
        }
    }

    pub(super) fn man(&self, letter: u8) -> Option<Man> {
        *self.letters.get(usize::from(letter))?
    }

    pub(super) fn is_drawn(&self, man: Placed) -> bool {
        self.drawn[man.square].is_some_and(|drawn| drawn.piece == man.piece)
    }

    /// `man` as a placed one, or `None` if the puzzle has him there already.
    pub(super) fn stands_anew(&self, man: Man, square: Square) -> Result<Option<Placed>, Misread> {
        let man = match self.puzzle.kind().has_colours() {
            true => man,
            false => man.piece.white(),
        };
        match (self.drawn[square], man.colour) {
            (Some(drawn), _) if drawn == man => Ok(None),
            (Some(_), _) => Err(must_stay(square)),
            (None, Colour::White) => Ok(Some(Placed::new(man.piece, square))),
            (None, Colour::Black) => Err(Misread::Wrong(format!(
                "the puzzle has no black man on {square}"
            ))),
        }
    }

    /// The men that `marks` add to the drawn ones. Solvers draw the other squares as they please.
    pub(super) fn added_men(
        &self,
        marks: &Grid<Mark>,
        men: &mut Vec<Placed>,
    ) -> Result<(), Misread> {
        self.check_size(marks)?;
        men.clear();
        for (square, &mark) in marks.iter() {
            match mark {
                Mark::Man(man) => men.extend(self.stands_anew(man, square)?),
                Mark::Lit if self.puzzle.has_regions() => {
                    men.push(Placed::new(Piece::Queen, square))
                }
                _ if self.drawn[square].is_some() => return Err(must_stay(square)),
                _ => {}
            }
        }
        Ok(())
    }

    fn check_size(&self, marks: &Grid<Mark>) -> Result<(), Misread> {
        match (marks.size(), self.puzzle.size()) {
            (found, size) if found == size => Ok(()),
            (found, size) => Err(Misread::Wrong(format!("this board is {found}, not {size}"))),
        }
    }

    /// The marks of `lines`, and where each is, if they are a board of the puzzle's size.
    pub(super) fn parse(&self, lines: &[u8]) -> Result<(Grid<Mark>, Grid<Span>), Misread> {
        let plain = (self.puzzle.has_regions())
            .then(|| without_regions(&text_of(lines)))
            .flatten();
        let source = source(plain.as_ref().map_or(lines, String::as_bytes));
        let (marks, places) = parse_drawing(&source, self.puzzle).map_err(misread)?;
        self.check_size(&marks)?;
        Ok((marks, places))
    }
}

fn must_stay(square: Square) -> Misread {
    Misread::Wrong(format!("the man drawn on {square} must stay"))
}

/// A board on which `(Q)` stands among the names of regions, as `solve` draws it, with dots for those.
fn without_regions(text: &str) -> Option<String> {
    let row = |line: &str| {
        let squares = line.split('|').nth(1)?.replace("(Q)", " (Q) ");
        let squares = squares.split_whitespace();
        let marks = squares.map(|square| if square == "(Q)" { 'Q' } else { '.' });
        Some(String::from_iter(marks) + "\n")
    };
    text.contains("(Q)")
        .then(|| text.lines().filter_map(row).collect())
}

/// A solver's way of drawing, learned from boards that were read in full.
///
/// Reading a board takes tens of microseconds. But the boards of one listing differ only in the bytes
/// where men stand, so a later one need only be compared with the empty board.
#[derive(Default)]
pub(super) struct Layout {
    /// The drawing with no placed man. A byte that has so far always been a man is zero.
    empty: Vec<u8>,
    /// For each byte, the square on which it has been a man.
    squares: Vec<Option<Square>>,
    /// For each letter, the piece that it has been.
    pieces: Vec<Option<Piece>>,
    lines: usize,
}

impl Layout {
    /// Takes note of `drawing`, which has `men` at their `places`.
    pub(super) fn learn(
        &mut self,
        board: &Board<'_>,
        drawing: &[u8],
        men: &[Placed],
        places: &Grid<Span>,
    ) {
        let offset = |man: &Placed| {
            let place = places[man.square].range();
            let &[letter] = drawing.get(place.clone())? else {
                return None;
            };
            (board.man(letter)?.piece == man.piece).then_some(place.start)
        };
        // Places count in the text that was parsed, which is not always the drawing itself.
        let is_as_parsed = str::from_utf8(drawing).is_ok_and(|text| !text.contains("(Q)"));
        let offsets: Option<Vec<_>> = men.iter().map(offset).collect();
        let Some(offsets) = offsets.filter(|_| is_as_parsed) else {
            return;
        };
        let mut empty = drawing.to_vec();
        offsets.iter().for_each(|&offset| empty[offset] = 0);
        let agree = |(&old, &new): (&u8, &u8)| old == new || old == 0 || new == 0;
        if self.empty.len() == empty.len() && self.empty.iter().zip(&empty).all(agree) {
            zip(&mut self.empty, empty).for_each(|(old, new)| *old |= new);
        } else {
            self.lines = drawing.iter().filter(|&&byte| byte == b'\n').count();
            self.squares = vec![None; empty.len()];
            self.pieces = vec![None; 1 << u8::BITS];
            self.empty = empty;
        }
        for (man, offset) in men.iter().zip(offsets) {
            self.squares[offset] = Some(man.square);
            self.pieces[usize::from(drawing[offset])] = Some(man.piece);
        }
    }

    /// Reads the drawing that `text` starts with, if it is in this layout, and gives its bytes and lines.
    pub(super) fn read(&self, text: &[u8], men: &mut Vec<Placed>) -> Option<(usize, usize)> {
        let drawing = text
            .get(..self.empty.len())
            .filter(|drawing| !drawing.is_empty())?;
        men.clear();
        let mut place = |offset: usize| {
            let piece = *self.pieces.get(usize::from(drawing[offset]))?;
            men.push(Placed::new(piece?, self.squares[offset]?));
            Some(())
        };
        let (words, rest) = drawing.as_chunks();
        for (index, (&word, &empty)) in words.iter().zip(self.empty.as_chunks().0).enumerate() {
            let mut differing = u64::from_le_bytes(word) ^ u64::from_le_bytes(empty);
            while differing != 0 {
                let byte = differing.trailing_zeros() as usize / 8;
                place(8 * index + byte)?;
                differing &= !(0xff << (8 * byte));
            }
        }
        let tail = drawing.len() - rest.len()..drawing.len();
        for offset in tail.filter(|&offset| drawing[offset] != self.empty[offset]) {
            place(offset)?;
        }
        Some((drawing.len(), self.lines))
    }
}
