//! Men on squares, and the one order in which they are listed.

use derive_more::Display;
use itertools::Itertools;

use super::{Open, Puzzle};
use crate::chess::{Colour, Man, Piece, Roster, Square};

/// A piece on a square, shown as `Rc4`, or as `rc4` if it is black.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, derive_more::Debug)]
#[display("{}", self.written(&Roster::default()))]
#[debug("{self}")]
#[non_exhaustive]
pub struct Placed {
    /// What stands there.
    pub piece: Piece,
    /// Whose it is.
    pub colour: Colour,
    /// Where it stands.
    pub square: Square,
}

impl Placed {
    /// A white one.
    pub(crate) const fn new(piece: Piece, square: Square) -> Self {
        Self::of(piece.white(), square)
    }

    pub(crate) const fn of(Man { piece, colour }: Man, square: Square) -> Self {
        Self {
            piece,
            colour,
            square,
        }
    }

    pub(crate) const fn man(self) -> Man {
        let Self { piece, colour, .. } = self;
        Man { piece, colour }
    }

    /// A number of its own, which sorts as it does.
    pub(crate) const fn code(self) -> u32 {
        u32::from_be_bytes([
            self.piece as u8,
            self.colour as u8,
            self.square.file,
            self.square.rank,
        ])
    }

    /// As a puzzle with that `roster` writes it: `Rc4`.
    pub(crate) fn written(self, roster: &Roster) -> String {
        format!("{}{}", roster.man_letter(self.man()), self.square)
    }
}

/// The placed men in the order of the puzzle's pieces, like men by file and then by rank. The open
/// man of an army comes last.
///
/// It is shown as its squares: `c4, f4`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", _0.iter().map(|man| man.square).join(", "))]
pub struct Solution(Vec<Placed>);

impl Solution {
    /// Puts `men` in order. They need not solve the puzzle.
    pub(crate) fn new(puzzle: &Puzzle, men: &[Placed]) -> Self {
        Self(Arranger::new(puzzle).arrange(men).to_vec())
    }

    /// The men that were placed, without those drawn on the board.
    pub fn men(&self) -> &[Placed] {
        &self.0
    }
}

/// Puts many placements into the order of a [`Solution`], without allocating for each.
pub(crate) struct Arranger {
    /// For each man in sorted order, its position in the puzzle's pieces.
    slots: Vec<usize>,
    open: Option<Open>,
    sorted: Vec<Placed>,
    arranged: Vec<Placed>,
}

impl Arranger {
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let pieces = puzzle.army().men();
        let mut slots: Vec<_> = (0..pieces.len()).collect();
        slots.sort_by_key(|&slot| pieces[slot]);
        Self {
            slots,
            open: puzzle.open(),
            sorted: Vec::new(),
            arranged: Vec::new(),
        }
    }

    pub(crate) fn arrange(&mut self, men: &[Placed]) -> &[Placed] {
        men.clone_into(&mut self.sorted);
        self.sorted.sort_unstable_by_key(|man| man.code());
        let mut fixed = men.len();
        for open in self.open.into_iter().flat_map(Open::men) {
            // The open man goes last.
            let start = self.sorted[..fixed].partition_point(|man| man.man() < open);
            let number = self.sorted[start..fixed].partition_point(|man| man.man() == open);
            self.sorted[start..].rotate_left(number);
            fixed -= number;
        }
        self.arranged.clone_from(&self.sorted);
        if fixed == self.slots.len() {
            for (&slot, &man) in self.slots.iter().zip(&self.sorted) {
                self.arranged[slot] = man;
            }
        }
        &self.arranged
    }
}
