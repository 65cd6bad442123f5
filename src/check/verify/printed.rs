//! Shortcuts for lines that are just as `solve` prints them. Each gives `None` for any other line, or
//! where there is anything to explain, and leaves that to the full readers.

use std::iter::zip;

use super::Notation;
use super::line::{LineReader, take_number};
use crate::chess::{Colour, Square};
use crate::puzzle::{Mark, Placed};

impl LineReader<'_> {
    /// Squares, men or JSON. Up to rank 9 and file z, each man takes a fixed number of bytes.
    pub(super) fn plain_men(&self, line: &[u8], men: &mut Vec<Placed>) -> Option<()> {
        men.clear();
        let (size, pieces) = (self.puzzle.size(), self.puzzle.army().men());
        let mut place = |man, file: u8, rank: u8| {
            let square = Square::new(file.checked_sub(b'a')?, rank.checked_sub(b'1')?);
            (file <= b'z' && rank <= b'9' && size.contains(square))
                .then(|| men.push(Placed::of(man, square)))
        };
        if self.notation != Notation::default() {
            None
        } else if let Some(list) = line.strip_prefix(br#"{"men": ["#) {
            list.strip_suffix(b"]}")?.chunks(32).try_for_each(|man| {
                let (&letter, rest) = man.strip_prefix(br#"{"piece": ""#)?.split_first()?;
                match *rest.strip_prefix(br#"", "square": ""#)? {
                    [file, rank, b'"', b'}'] | [file, rank, b'"', b'}', b',', b' '] => {
                        place(self.piece(letter)?, file, rank)
                    }
                    _ => None,
                }
            })
        } else if line.first()?.is_ascii_uppercase() {
            line.chunks(4).try_for_each(|word| match *word {
                [letter @ b'A'..=b'Z', file, rank, ref end @ ..] if matches!(end, b"" | b" ") => {
                    place(self.piece(letter)?, file, rank)
                }
                _ => None,
            })
        } else {
            (line.len() + 2 == 4 * pieces.len()).then_some(())?;
            zip(line.chunks(4), pieces).try_for_each(|(word, &man)| match *word {
                [file, rank] | [file, rank, b',', b' '] => place(man, file, rank),
                _ => None,
            })
        }
    }

    /// A first field of the puzzle's size, with its drawn men and no stranger.
    pub(super) fn plain_fen(&self, line: &str, men: &mut Vec<Placed>) -> Option<()> {
        men.clear();
        let (size, mut rest) = (self.puzzle.size(), line.as_bytes());
        let (mut file, mut rank, mut drawn) = (0, size.height().checked_sub(1)?, 0);
        while let [sign, after @ ..] = rest {
            match sign {
                b'1'..=b'9' => {
                    file = take_number(&mut rest, b'0'..=b'9', 0)?.checked_add(file)?;
                    continue;
                }
                b'/' if file == size.width() => (file, rank) = (0, rank.checked_sub(1)?),
                _ if file >= size.width() => return None,
                _ => {
                    let square = Square::new(file as u8, rank as u8);
                    match (self.board[square], self.shown.get(usize::from(*sign))?) {
                        (Mark::Wall, _) if *sign == b'@' => {}
                        (Mark::Man(own), man) => drawn += (Some(own) == *man).then_some(1)?,
                        (_, &Some(man)) if man.colour == Colour::White || self.has_black_men => {
                            men.push(Placed::of(man, square));
                        }
                        _ => return None,
                    }
                    file += 1;
                }
            }
            rest = after;
        }
        ((file, rank, drawn) == (size.width(), 0, self.puzzle.drawn().len())).then_some(())
    }
}
