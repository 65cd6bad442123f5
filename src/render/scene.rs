//! What a picture shows on each square, whatever it is drawn with.

use crate::chess::{Grid, Man, Size, Square};
use crate::puzzle::{Mark, Placed, Position, Puzzle};

/// A puzzle with men on it, and perhaps with what they do.
#[derive(Clone)]
pub(crate) struct Scene<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) cells: Grid<Cell>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub(super) mark: Mark,
    pub(super) placed: Option<Man>,
    pub(super) effect: Option<Effect>,
    pub(super) switched_off: bool,
    pub(super) marked: bool,
    /// Text shows this in place of the square's own sign, unless a man stands there.
    pub(super) note: Option<char>,
}

/// What the men do to a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Lit,
    /// Unlit, but on a line that would light it if no man stood in the way.
    Shadowed,
    Attacked,
}

impl Cell {
    pub(super) fn man(self) -> Option<Man> {
        match self.mark {
            Mark::Man(man) => Some(man),
            _ => self.placed,
        }
    }
}

impl<'a> Scene<'a> {
    /// `men` need not be a solution, nor even on the board.
    pub(crate) fn new(puzzle: &'a Puzzle, men: &[Placed]) -> Self {
        let marks = puzzle.marks();
        let mut cells = Grid::from_fn(marks.size(), |square| Cell {
            mark: marks[square],
            ..Cell::default()
        });
        for &man in men {
            if marks.size().contains(man.square) && cells[man.square].man().is_none() {
                cells[man.square].placed = Some(man.man());
            }
        }
        Self { puzzle, cells }
    }

    /// Adds the squares that the men light or attack, and the men that are switched off.
    pub(crate) fn with_effects(mut self) -> Self {
        let cells = self.cells.iter();
        let placed = cells.filter_map(|(at, cell)| Some(Placed::of(cell.placed?, at)));
        let (puzzle, placed) = (self.puzzle, Vec::from_iter(placed));
        let position = Position::new(puzzle, &placed);
        if puzzle.light_givers().is_some() {
            self.add_light(&position);
        } else if puzzle.speaks_of_attacks() {
            let attacked = position
                .men()
                .flat_map(|(at, man)| position.attacks(at, man));
            attacked.for_each(|square| self.cells[square].effect = Some(Effect::Attacked));
        }
        self
    }

    /// Draws the eye to `squares`.
    pub(crate) fn marking(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        let size = self.size();
        for square in squares.into_iter().filter(|&square| size.contains(square)) {
            self.cells[square].marked = true;
        }
        self
    }

    /// Writes `sign` on `squares`, which are on the board.
    pub(crate) fn noting(mut self, sign: char, squares: impl IntoIterator<Item = Square>) -> Self {
        for square in squares {
            self.cells[square].note = Some(sign);
        }
        self
    }

    pub(super) fn size(&self) -> Size {
        self.cells.size()
    }

    pub(super) fn any(&self, wanted: impl Fn(Cell) -> bool) -> bool {
        self.cells.iter().any(|(_, &cell)| wanted(cell))
    }

    pub(super) fn has_effects(&self) -> bool {
        self.any(|cell| cell.effect.is_some() || cell.switched_off)
    }

    fn add_light(&mut self, position: &Position<'_>) {
        let (geometry, army) = (self.puzzle.geometry(), self.puzzle.army());
        for (from, man) in position.shining() {
            for square in geometry.attacks(army.movement(man), from, |_| false) {
                self.cells[square].effect = Some(Effect::Shadowed);
            }
        }
        for (square, &is_lit) in position.lit().iter() {
            let cell = &mut self.cells[square];
            cell.switched_off = position.switched_off_by(square).is_some();
            if is_lit {
                cell.effect = Some(Effect::Lit);
            }
        }
    }
}
