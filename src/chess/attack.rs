//! Which squares a man attacks.

use std::iter::successors;

use super::{Colour, Man, Piece, Size, Square};

/// A move of so many files to the right and ranks up.
pub(crate) type Step = (i8, i8);

const STRAIGHT: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
#[rustfmt::skip]
const ALL_ROUND: [Step; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
#[rustfmt::skip]
const LEAPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

impl Piece {
    /// Whether it repeats its step along a line.
    pub(crate) const fn slides(self) -> bool {
        matches!(self, Self::Queen | Self::Rook | Self::Bishop)
    }
}

impl Man {
    /// The first step in each direction that it attacks.
    pub(crate) fn steps(self) -> &'static [Step] {
        match (self.piece, self.colour) {
            (Piece::King | Piece::Queen, _) => &ALL_ROUND,
            (Piece::Rook, _) => &STRAIGHT,
            (Piece::Bishop, _) => &DIAGONAL,
            (Piece::Knight, _) => &LEAPS,
            (Piece::Pawn, Colour::White) => &[(-1, 1), (1, 1)],
            (Piece::Pawn, Colour::Black) => &[(-1, -1), (1, -1)],
        }
    }

    /// Whether it attacks `to` from `from` when nothing stands between.
    pub(crate) fn reaches(self, from: Square, to: Square) -> bool {
        let (files, ranks) = (from.file.abs_diff(to.file), from.rank.abs_diff(to.rank));
        let straight = (files == 0) != (ranks == 0);
        let diagonal = files == ranks && files != 0;
        match self.piece {
            Piece::King => from.touches(to),
            Piece::Queen => straight || diagonal,
            Piece::Rook => straight,
            Piece::Bishop => diagonal,
            Piece::Knight => matches!((files, ranks), (1, 2) | (2, 1)),
            Piece::Pawn => {
                diagonal && files == 1 && (to.rank > from.rank) == (self.colour == Colour::White)
            }
        }
    }

    /// The squares it attacks. A line ends on the first square that is `occupied`.
    pub(crate) fn attacks(
        self,
        from: Square,
        size: Size,
        occupied: impl Fn(Square) -> bool + Copy,
    ) -> impl Iterator<Item = Square> {
        self.steps().iter().flat_map(move |&step| {
            successors(size.step(from, step), move |&square| {
                let goes_on = self.piece.slides() && !occupied(square);
                size.step(square, step).filter(|_| goes_on)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walking_the_lines_agrees_with_the_geometry() {
        let size = Size::new(6, 5).unwrap();
        for man in Piece::ALL
            .into_iter()
            .flat_map(|piece| [piece.white(), piece.black()])
        {
            for from in size.squares() {
                let mut walked: Vec<_> = man.attacks(from, size, |_| false).collect();
                walked.sort();
                let reached: Vec<_> = size.squares().filter(|&to| man.reaches(from, to)).collect();
                assert_eq!(walked, reached, "{man} on {from}");
            }
        }
    }

    #[test]
    fn a_line_includes_the_man_that_ends_it() {
        let size = Size::new(5, 1).unwrap();
        let attacked = Piece::Rook
            .white()
            .attacks(Square::new(0, 0), size, |square| square.file == 2);
        assert_eq!(
            attacked
                .map(|square| square.to_string())
                .collect::<Vec<_>>(),
            ["b1", "c1"]
        );
    }
}
