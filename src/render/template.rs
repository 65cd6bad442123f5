//! Draws many solutions of one puzzle, by copying the empty board and writing the men over it.

use std::ops::Range;

use super::layout::{Paint, TextBoard};
use super::scene::{Cell, Scene};
use super::window::Window;
use crate::chess::{Grid, Piece};
use crate::puzzle::{Placed, Puzzle};

pub(crate) struct BoardTemplate<'a> {
    puzzle: &'a Puzzle,
    paint: Paint,
    empty: String,
    /// The bytes of each square in `empty`.
    slots: Grid<Range<usize>>,
    /// A square with each piece on it, white and black. There are none in colour, where squares differ.
    men: [[String; 2]; Piece::COUNT],
}

impl<'a> BoardTemplate<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, paint: Paint) -> Self {
        let scene = Scene::new(puzzle, &[]);
        let mut slots = Grid::filled(puzzle.size(), 0..0);
        let board = TextBoard::new(&scene, Window::whole(puzzle.size()), paint);
        let empty = board.draw(|square, bytes| slots[square] = bytes);
        let free = puzzle
            .free_squares()
            .pop()
            .filter(|_| paint == Paint::Plain);
        let men = Piece::EVERY.map(|piece| {
            [piece.white(), piece.black()].map(|man| {
                let placed = Some(man);
                let cell = free.map(|square| Cell {
                    placed,
                    ..scene.cells[square]
                });
                cell.map(|cell| board.square(cell)).unwrap_or_default()
            })
        });
        Self {
            puzzle,
            paint,
            empty,
            slots,
            men,
        }
    }

    /// Appends the board with `men`, each on a free square of its own. Each line ends in a newline.
    pub(crate) fn draw(&self, men: &[Placed], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(self.empty.as_bytes());
        for man in men {
            let slot = &mut out[start..][self.slots[man.square].clone()];
            let drawn = self.men[man.piece as usize][man.colour as usize].as_bytes();
            if drawn.len() != slot.len() {
                out.truncate(start);
                return out.extend(Scene::new(self.puzzle, men).text(self.paint).bytes());
            }
            slot.copy_from_slice(drawn);
        }
    }
}
