//! The squares where a queen may still stand.

use crate::chess::{Size, Square, Symmetry};
use crate::puzzle::{Mark, NQueens};

/// For each file, its free ranks as bits. A queen that stands already is the only free square of her
/// lines, so a solution is any n queens at peace on free squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FreeSquares {
    size: Size,
    files: Vec<u128>,
}

impl FreeSquares {
    pub(super) fn plain(size: Size) -> Self {
        let every_rank = u128::MAX.unbounded_shr(128 - size.height() as u32);
        let files = vec![every_rank; size.width()];
        Self { size, files }
    }

    pub(super) fn new(puzzle: &NQueens) -> Self {
        let mut free = Self::plain(puzzle.size());
        let holes = puzzle.marks().find_all(|&mark| mark == Mark::Hole);
        holes.for_each(|(hole, _)| free.remove(hole));
        for &(queen, _) in puzzle.drawn() {
            free.place(queen);
        }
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

    /// Stands a queen on each square that is the last of its file. Gives `None` if a file has none.
    pub(super) fn settled(mut self) -> Option<Self> {
        loop {
            let before = self.files.clone();
            for file in 0..self.side() {
                match self.files[file] {
                    0 => return None,
                    rank if rank.is_power_of_two() => {
                        self.place(Square::new(file as u8, rank.ilog2() as u8))
                    }
                    _ => {}
                }
            }
            if self.files == before {
                return Some(self);
            }
        }
    }

    /// The files and the ranks of a settled board that still lack a queen.
    pub(super) fn open_lines(&self) -> (Vec<u8>, Vec<u8>) {
        let lines = 0..self.side() as u8;
        let is_open = |&file: &u8| !self.files[usize::from(file)].is_power_of_two();
        let queens = self.files.iter().filter(|ranks| ranks.is_power_of_two());
        let filled = queens.fold(0, |filled, rank| filled | rank);
        (
            lines.clone().filter(is_open).collect(),
            lines.filter(|rank| filled >> rank & 1 == 0).collect(),
        )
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

    pub(super) fn has_every_symmetry(&self) -> bool {
        let keeps = |symmetry: Symmetry| {
            let mut squares = self.squares();
            squares.all(|square| self.contains(symmetry.apply(square, self.size)))
        };
        keeps(Symmetry::Mirror) && keeps(Symmetry::Transpose)
    }
}
