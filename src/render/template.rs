//! Draws many solutions of one puzzle, by copying the empty board and writing the men over it.

use std::ops::Range;

use super::frame::Window;
use super::layout::Paint;
use super::scene::{Cell, Scene};
use crate::chess::{Grid, Piece};
use crate::puzzle::{Placed, Puzzle};

pub(crate) struct BoardTemplate<'a> {
    puzzle: &'a Puzzle,
    paint: Paint,
    empty: String,
    /// The bytes of each square in `empty`.
    slots: Grid<Range<usize>>,
    /// A square with each piece on it, white and black.
    men: [[String; 2]; Piece::COUNT],
}

impl<'a> BoardTemplate<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, paint: Paint) -> Self {
        let scene = Scene::new(puzzle, &[]);
        let mut slots = Grid::filled(puzzle.size(), 0..0);
        let layout = scene.layout();
        let empty = Window::whole(puzzle.size()).draw(layout, |at, text| {
            let start = text.len();
            *text += &scene.square(scene.cells[at], layout);
            slots[at] = start..text.len();
        });
        let free = puzzle.free_squares().pop().map(|at| scene.cells[at]);
        let with = |placed| free.map(|cell| scene.square(Cell { placed, ..cell }, layout));
        let men = Piece::EVERY
            .map(|it| [it.white(), it.black()].map(|man| with(Some(man)).unwrap_or_default()));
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
        let (start, scene) = (out.len(), || Scene::new(self.puzzle, men).text(self.paint));
        if self.paint == Paint::Coloured {
            return out.extend(scene().bytes());
        }
        out.extend_from_slice(self.empty.as_bytes());
        for man in men {
            let slot = &mut out[start..][self.slots[man.square].clone()];
            let drawn = self.men[man.piece as usize][man.colour as usize].as_bytes();
            if drawn.len() != slot.len() {
                out.truncate(start);
                return out.extend(scene().bytes());
            }
            slot.copy_from_slice(drawn);
        }
    }
}
