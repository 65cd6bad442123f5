//! The rules of a small non-attacking puzzle, as sets of squares. Those have the longest listings.

use crate::chess::{Colour, Piece, Size, Square};
use crate::puzzle::{Placed, Puzzle};

pub(super) struct Peace {
    size: Size,
    /// What each piece attacks from each square. A man in the way changes nothing: he is attacked.
    attacks: Vec<u128>,
    /// What each piece adds to a census, which has a byte for each kind whose number is given.
    weights: [u64; Piece::COUNT],
    census: u64,
    free: u128,
    /// The squares of the drawn men, and those that they attack.
    drawn: (u128, u128),
}

impl Peace {
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let (size, army) = (puzzle.size(), puzzle.army());
        puzzle.as_non_attacking()?;
        // The top byte of a census counts the men who do not belong.
        let strangers = size_of::<u64>() - 1;
        if size.area() > u128::BITS as usize
            || army.pieces().len() > size.area()
            || army.in_use().len() > strangers
        {
            return None;
        }
        let set = |squares: Vec<Square>| squares.iter().map(|&at| 1 << size.index(at)).sum();
        let mut peace = Self {
            size,
            attacks: vec![0; Piece::COUNT * size.area()],
            weights: [1 << (8 * strangers); Piece::COUNT],
            census: 0,
            free: set(puzzle.free_squares()),
            drawn: (0, 0),
        };
        for (byte, &piece) in army.in_use().iter().enumerate() {
            let is_open = army.open().is_some_and(|open| open.piece == piece);
            peace.weights[piece as usize] = u64::from(!is_open) << (8 * byte);
            for square in size.squares() {
                let reach = (puzzle.geometry()).reach(army.movement(piece.white()), square);
                peace.attacks[piece as usize * size.area() + size.index(square)] = set(reach);
            }
        }
        peace.census = (army.pieces().iter())
            .map(|&piece| peace.weights[piece as usize])
            .sum();
        for &(square, man) in puzzle.drawn() {
            let (square, attacks) = peace.sets(Placed::new(man.piece, square));
            peace.drawn = (peace.drawn.0 | square, peace.drawn.1 | attacks);
        }
        Some(peace)
    }

    /// His own square, and those that he attacks.
    fn sets(&self, man: Placed) -> (u128, u128) {
        let index = self.size.index(man.square);
        (
            1 << index,
            self.attacks[man.piece as usize * self.size.area() + index],
        )
    }

    pub(super) fn holds(&self, men: &[Placed]) -> bool {
        let ((drawn, mut attacked), mut free, mut census) = (self.drawn, self.free, 0);
        for &man in men {
            let (square, attacks) = self.sets(man);
            if free & square == 0 || man.colour == Colour::Black {
                return false;
            }
            free ^= square;
            attacked |= attacks;
            census += self.weights[man.piece as usize];
        }
        census == self.census && (drawn | (self.free ^ free)) & attacked == 0
    }
}
