//! The first field of a FEN record.

use std::fmt::Write;

use super::drawing::sign;
use crate::puzzle::{Mark, Placed, Puzzle};

/// The walls, the drawn men and `men`, from the top rank down. Men off the board are left out.
pub(crate) fn fen(puzzle: &Puzzle, men: &[Placed]) -> String {
    let mut marks = puzzle.marks().clone();
    let size = marks.size();
    for man in men.iter().filter(|man| size.contains(man.square)) {
        marks[man.square] = Mark::Man(man.man());
    }
    let mut fen = String::with_capacity(size.area() + size.height());
    let end_run = |fen: &mut String, run: &mut usize| match std::mem::take(run) {
        0 => {}
        short @ 1..=9 => fen.push(char::from(b'0' + short as u8)),
        long => _ = write!(fen, "{long}"),
    };
    for row in size.rows() {
        let mut run = 0;
        for square in row {
            if let mark @ (Mark::Man(_) | Mark::Wall) = marks[square] {
                end_run(&mut fen, &mut run);
                fen.extend(sign(mark, puzzle.roster()));
            } else {
                run += 1;
            }
        }
        end_run(&mut fen, &mut run);
        fen.push('/');
    }
    fen.pop();
    fen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Kind;
    use crate::puzzle::picture::{men, plain, puzzle};

    #[test]
    fn drawn_men_keep_their_colour_and_targets_are_empty() {
        let puzzle = puzzle(Kind::Light, "r.#/###/...", "RP");
        assert_eq!(fen(&puzzle, &men("Rc3 Pb2")), "r1R/1P1/3");
    }

    #[test]
    fn walls_and_fairy_men_have_their_signs() {
        let puzzle = puzzle(Kind::NonAttacking, "x@./...", "A");
        assert_eq!(fen(&puzzle, &men("Ab1")), "1@1/1A1");
    }

    #[test]
    fn a_long_run_is_one_number() {
        let puzzle = plain(Kind::NonAttacking, 12, 2, "K");
        assert_eq!(fen(&puzzle, &men("Kk1")), "12/10K1");
    }
}
