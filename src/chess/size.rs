//! The dimensions of a board.

use derive_more::Display;

use super::Square;

/// The longest side that a board may have.
pub(crate) const MAX_SIDE: usize = 128;

/// A width and a height, neither past [`MAX_SIDE`]. Only zero queens have an empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{width}x{height}")]
pub(crate) struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) fn new(width: usize, height: usize) -> Option<Self> {
        (width <= MAX_SIDE && height <= MAX_SIDE).then_some(Self {
            width: width as u8,
            height: height as u8,
        })
    }

    pub(crate) fn width(self) -> usize {
        self.width.into()
    }

    pub(crate) fn height(self) -> usize {
        self.height.into()
    }

    pub(crate) fn area(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn is_square(self) -> bool {
        self.width == self.height
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            width: self.height,
            height: self.width,
        }
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        square.file < self.width && square.rank < self.height
    }

    /// The position of `square` among [`Self::squares`].
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.file) * self.height() + usize::from(square.rank)
    }

    /// The inverse of [`Self::index`].
    pub(crate) fn square(self, index: usize) -> Square {
        Square::new((index / self.height()) as u8, (index % self.height()) as u8)
    }

    /// Every square in sorted order: a1, a2, and so on up each file.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.width)
            .flat_map(move |file| (0..self.height).map(move |rank| Square::new(file, rank)))
    }

    /// The ranks from the top down, each from left to right, as a board is drawn.
    pub(crate) fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Square> + Clone> + Clone {
        (0..self.height)
            .rev()
            .map(move |rank| (0..self.width).map(move |file| Square::new(file, rank)))
    }
}
