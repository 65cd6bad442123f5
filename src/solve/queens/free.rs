//! The squares where a queen may still stand.

use crate::chess::{Size, Square, Symmetry};
use crate::puzzle::NonAttacking;

/// For each file, its free ranks as bits. A queen that stands already is the only free square of her
/// lines, so a solution is any n queens at peace on free squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FreeSquares {
    size: Size,
    files: Vec<u128>,
}

impl FreeSquares {
    pub(super) fn new(puzzle: &NonAttacking) -> Self {
        let size = puzzle.size();
        let every_rank = u128::MAX.unbounded_shr(128 - size.height() as u32);
        let mut free = Self {
            size,
            files: vec![every_rank; size.width()],
        };
        puzzle.holes().iter().for_each(|&hole| free.remove(hole));
        puzzle
            .drawn()
            .iter()
            .for_each(|queen| free.place(queen.square));
        free
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn side(&self) -> usize {
        self.files.len()
    }

    /// The free ranks of each file, on a board of at most 32 ranks.
    pub(super) fn narrow_files(&self) -> Vec<u32> {
        self.files.iter().map(|&ranks| ranks as u32).collect()
    }

    pub(super) fn contains(&self, square: Square) -> bool {
        self.files[usize::from(square.file)] >> square.rank & 1 == 1
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.size.squares().filter(|&square| self.contains(square))
    }

    pub(super) fn has_a_blocked_file(&self) -> bool {
        self.files.contains(&0)
    }

    pub(super) fn remove(&mut self, square: Square) {
        self.files[usize::from(square.file)] &= !(1 << square.rank);
    }

    /// Stands a queen on `square`. If it is not free, her file is left with no free square.
    pub(super) fn place(&mut self, square: Square) {
        let rank = 1u128 << square.rank;
        for (file, ranks) in self.files.iter_mut().enumerate() {
            *ranks &= match file.abs_diff(square.file.into()) {
                0 => rank,
                distance => !(rank | rank << distance | rank >> distance),
            };
        }
    }

    pub(super) fn turned(&self, symmetry: Symmetry) -> Self {
        let mut files = vec![0; self.side()];
        for square in self.squares() {
            let image = symmetry.apply(square, self.size);
            files[usize::from(image.file)] |= 1 << image.rank;
        }
        Self {
            size: self.size,
            files,
        }
    }

    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        let keeps = |&symmetry: &Symmetry| self.turned(symmetry) == *self;
        Symmetry::ALL.into_iter().filter(keeps).collect()
    }
}
