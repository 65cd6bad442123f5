//! Boards as exact cover problems.
//!
//! Each file, rank and region is an item that must be used once. Each diagonal of n queens, or each
//! point where four squares of a regions board meet, may be used once. A choice is a free square; or,
//! when counting the solutions that a symmetry leaves unchanged, a square with all its images.

use super::matrix::Matrix;
use super::pairing::{Line, has_diagonals_enough, pairable};
use super::parity;
use crate::chess::{Geometry, Grid, Piece, Size, Square, Symmetry};
use crate::puzzle::{Placed, Regions};
use crate::solve::common::{Lists, burnside, scramble};
use crate::solve::{Budget, Meter, Reservation, Stop};

/// A square board that takes one queen on each file and each rank.
pub(in crate::solve) enum Board<'a> {
    /// No two on a diagonal, and only on the `free` squares.
    Queens {
        free: Vec<Square>,
        /// For each direction, the number of each square's diagonal.
        diagonals: [Grid<u16>; 2],
    },
    Regions(&'a Regions),
}

/// The files are the first items, in order, and then come the ranks.
impl Board<'_> {
    pub(in crate::solve) fn of_queens(size: Size, free: Vec<Square>) -> Self {
        let diagonals = [(1, 1), (1, -1)].map(|step| Geometry::flat(size).line_numbers(step).0);
        Self::Queens { free, diagonals }
    }

    fn size(&self) -> Size {
        match self {
            Self::Queens { diagonals, .. } => diagonals[0].size(),
            Self::Regions(regions) => regions.size(),
        }
    }

    /// Every square of every solution, and as few others as the pigeonhole principle and parity leave.
    pub(super) fn free_squares(&self, meter: &mut Meter<'_>) -> Result<Vec<Square>, Stop> {
        let side = self.size().width();
        let file: Line<'_> = &|square| square.file.into();
        let rank: Line<'_> = &|square| square.rank.into();
        match self {
            Self::Queens { free, diagonals } => {
                let squares = pairable(free.to_vec(), side, &[file, rank], meter)?;
                for numbers in diagonals {
                    for line in [file, rank] {
                        if !has_diagonals_enough(
                            &squares,
                            side,
                            [line, &|at| numbers[at].into()],
                            meter,
                        )? {
                            return Ok(Vec::new());
                        }
                    }
                }
                Ok(squares)
            }
            Self::Regions(regions) => {
                let region = |square| regions.region(square).index();
                let squares = regions.size().squares().collect();
                let squares = pairable(squares, side, &[file, rank, &region], meter)?;
                let is_refuted = parity::refutes(regions, &squares, meter)?;
                Ok(if is_refuted { Vec::new() } else { squares })
            }
        }
    }

    /// The number of required items, and of all items.
    fn numbers(&self, side: usize) -> (usize, usize) {
        match self {
            Self::Queens { .. } => (2 * side, 6 * side),
            Self::Regions(_) => (3 * side, 3 * side + (side + 1).pow(2)),
        }
    }

    fn add_items_of(&self, square: Square, side: usize, items: &mut Vec<usize>) {
        let (file, rank) = (usize::from(square.file), usize::from(square.rank));
        items.extend([file, side + rank]);
        match self {
            Self::Queens {
                diagonals: [rising, falling],
                ..
            } => items.extend([
                2 * side + usize::from(rising[square]),
                4 * side + usize::from(falling[square]),
            ]),
            Self::Regions(regions) => {
                items.push(2 * side + regions.region(square).index());
                let corner = 3 * side + file * (side + 1) + rank;
                items.extend([corner, corner + 1, corner + side + 1, corner + side + 2]);
            }
        }
    }
}

pub(super) struct Problem {
    pub(super) matrix: Matrix,
    squares_of: Lists<Square>,
    _room: Reservation,
}

impl Problem {
    /// The solutions of `board` that `symmetry`, which must be one of its own, leaves unchanged.
    pub(super) fn new(
        board: &Board<'_>,
        symmetry: Symmetry,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let size = board.size();
        let side = size.width();
        let (required, all_items) = board.numbers(side);
        let mut free = board.free_squares(&mut budget.meter())?;
        let room = budget.reserve(Matrix::bytes_for(all_items, free.len()))?;
        budget.meter().tick(8 * free.len())?;
        // A search that tries the squares in order packs its men into one corner and gets stuck.
        free.sort_by_cached_key(|&square| scramble(size.index(square) as u64));
        let (mut squares_of, mut items_of) = (Lists::default(), Lists::default());
        let mut items = Vec::new();
        for square in free {
            let orbit = burnside::orbit(symmetry, square, size);
            items.clear();
            orbit
                .clone()
                .for_each(|image| board.add_items_of(image, side, &mut items));
            let is_first = orbit.clone().all(|image| image >= square);
            let clashes = (1..items.len()).any(|index| items[..index].contains(&items[index]));
            if is_first && !clashes {
                squares_of.push(orbit);
                items_of.push(items.iter().copied());
            }
        }
        let matrix = Matrix::new(required, all_items, items_of);
        Ok(Self {
            matrix,
            squares_of,
            _room: room,
        })
    }

    pub(super) fn squares(&self, choice: usize) -> &[Square] {
        &self.squares_of[choice]
    }

    /// Replaces `men` with those of `choices`.
    pub(super) fn place(&self, choices: &[u16], men: &mut Vec<Placed>) {
        let squares = choices
            .iter()
            .flat_map(|&choice| self.squares(choice.into()));
        men.clear();
        men.extend(squares.map(|&square| Placed::new(Piece::Queen, square)));
    }
}
