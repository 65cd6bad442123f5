//! A FEN, which has the drawn men too.

use super::{LineReader, Reading, misread, source};
use crate::chess::Square;
use crate::puzzle::Placed;
use crate::syntax::parse_fen;

impl LineReader<'_> {
    pub(super) fn fen(&self, line: &[u8], men: &mut Vec<Placed>) -> Reading {
        if self.scan_fen(line, men).is_some() {
            return Ok(());
        }
        let marks = parse_fen(&source(line), self.puzzle).map_err(misread)?;
        self.board.added_men(&marks, men)
    }

    /// The first field alone, if it has the puzzle's size and all of its drawn men.
    fn scan_fen(&self, line: &[u8], men: &mut Vec<Placed>) -> Option<()> {
        men.clear();
        let size = self.puzzle.size();
        let (mut rank, mut file, mut run, mut drawn) = (size.height().checked_sub(1)?, 0, 0, 0);
        for &byte in line {
            match byte {
                b'0' if run == 0 => return None,
                b'0'..=b'9' => run = (10 * run + usize::from(byte - b'0')).min(size.width() + 1),
                b'/' if file + run == size.width() => {
                    (rank, file, run) = (rank.checked_sub(1)?, 0, 0)
                }
                _ if file + run >= size.width() => return None,
                letter => {
                    let square = Square::new((file + run) as u8, rank as u8);
                    let man = self.board.man(letter)?;
                    match self.board.stands_anew(man, square).ok()? {
                        Some(man) => men.push(man),
                        None => drawn += 1,
                    }
                    (file, run) = (file + run + 1, 0);
                }
            }
        }
        (rank == 0 && file + run == size.width() && drawn == self.board.drawn_men).then_some(())
    }
}
