//! The rotations and reflections of a board.

use strum::VariantArray;

use super::{Size, Square, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub(crate) enum Symmetry {
    Identity,
    /// Left and right change places: the only one that pawns survive.
    Mirror,
    /// Top and bottom change places.
    Flip,
    HalfTurn,
    /// The reflection in the diagonal through a1.
    Transpose,
    AntiTranspose,
    Clockwise,
    Anticlockwise,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 8] = *Self::VARIANTS.as_array().unwrap();

    pub(crate) fn swaps_files_and_ranks(self) -> bool {
        self.turn((1, 0)).0 == 0
    }

    /// The size of the image of a board.
    pub(crate) fn resize(self, size: Size) -> Size {
        if self.swaps_files_and_ranks() {
            size.transposed()
        } else {
            size
        }
    }

    /// What becomes of a step.
    pub(crate) fn turn(self, (files, ranks): Step) -> Step {
        match self {
            Self::Identity => (files, ranks),
            Self::Mirror => (-files, ranks),
            Self::Flip => (files, -ranks),
            Self::HalfTurn => (-files, -ranks),
            Self::Transpose => (ranks, files),
            Self::AntiTranspose => (-ranks, -files),
            Self::Clockwise => (ranks, -files),
            Self::Anticlockwise => (-ranks, files),
        }
    }

    /// Where `square` of a board of `size` goes.
    pub(crate) fn apply(self, square: Square, size: Size) -> Square {
        // The board turns about a1, and is then pushed back by as much as its far corner is off it.
        let (right, top) = self.turn(((size.width() - 1) as i8, (size.height() - 1) as i8));
        let (file, rank) = self.turn((square.file as i8, square.rank as i8));
        Square::new((file - right.min(0)) as u8, (rank - top.min(0)) as u8)
    }

    pub(crate) fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inverse_undoes_each_one_on_an_oblong() {
        let size = Size::new(4, 3).unwrap();
        for symmetry in Symmetry::ALL {
            let turned = symmetry.resize(size);
            for square in size.squares() {
                let image = symmetry.apply(square, size);
                assert!(turned.contains(image));
                assert_eq!(symmetry.inverse().apply(image, turned), square);
            }
        }
    }
}
