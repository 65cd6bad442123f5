//! Variables for the squares of a board, and for its *tiles*: the parts of 2x2 blocks.
//!
//! The squares of a tile all touch, so it holds one star or none. Counting the stars of an area by tiles
//! therefore shows how few it has room for, which counting by squares does not.

use std::ops::{BitAnd, Range};

use smallvec::SmallVec;

use crate::chess::{Geometry, Size, Square};
use crate::solve::common::bits;
use crate::solve::formula::{Encoding, Formula, Literal};

/// A set of squares: the files that it has on each rank.
pub(super) type Area = Vec<u128>;

/// Some squares of the 2x2 block whose lower left square is on `file` and `rank`.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    file: u8,
    rank: u8,
    /// Two bits for the lower rank, then two for the upper.
    shape: u8,
}

impl Tile {
    const LOWER: u8 = 0b0011;
    const LEFT: u8 = 0b0101;

    /// One or two files by one or two ranks.
    pub(super) fn oblong(files: Range<usize>, ranks: Range<usize>) -> Self {
        let lower = (1 << files.len()) - 1;
        Self {
            file: files.start as u8,
            rank: ranks.start as u8,
            shape: if ranks.len() == 1 {
                lower
            } else {
                lower | lower << 2
            },
        }
    }

    /// The squares of `area` in one block.
    fn within(area: &[u128], file: usize, rank: usize) -> Self {
        let pair = |rank: usize| area.get(rank).map_or(0, |files| (files >> file) as u8 & 3);
        Self {
            file: file as u8,
            rank: rank as u8,
            shape: pair(rank) | pair(rank + 1) << 2,
        }
    }

    /// A tile that two blocks hold gets one name.
    fn cornered(mut self) -> Self {
        if self.shape & Self::LOWER == 0 {
            (self.rank, self.shape) = (self.rank + 1, self.shape >> 2);
        }
        if self.shape & Self::LEFT == 0 {
            (self.file, self.shape) = (self.file + 1, self.shape >> 1);
        }
        self
    }

    fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let corners = (0..4).filter(move |corner| self.shape >> corner & 1 == 1);
        corners.map(move |corner| Square::new(self.file + corner % 2, self.rank + corner / 2))
    }
}

/// Divides `area` into few tiles: the best of the greedy ways that start from each corner.
pub(super) fn tiling(area: &[u128]) -> Vec<Tile> {
    let corners = [(false, false), (false, true), (true, false), (true, true)];
    let tilings = corners.map(|(from_top, from_right)| greedy_tiling(area, from_top, from_right));
    tilings.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

/// Gives the first square that is left to whichever of its two blocks takes the most others with it.
fn greedy_tiling(area: &[u128], from_top: bool, from_right: bool) -> Vec<Tile> {
    let mut left = area.to_vec();
    let mut tiles = Vec::with_capacity(32);
    for (up, down) in (0..area.len()).zip((0..area.len()).rev()) {
        let rank = if from_top { down } else { up };
        let lower = rank.saturating_sub(from_top.into());
        while left[rank] != 0 {
            let (behind, ahead) = if from_right {
                let file = left[rank].ilog2() as usize;
                (file, file.saturating_sub(1))
            } else {
                let file = left[rank].trailing_zeros() as usize;
                (file.saturating_sub(1), file)
            };
            let [behind, ahead] = [behind, ahead].map(|file| Tile::within(&left, file, lower));
            let tile = std::cmp::max_by_key(behind, ahead, |tile| tile.shape.count_ones());
            (left[lower..].iter_mut().take(2)).for_each(|files| *files &= !(3 << tile.file));
            tiles.push(tile);
        }
    }
    tiles
}

/// An encoding in which no two stars touch, and the variables of its tiles.
pub(super) struct Variables<'a> {
    pub(super) encoding: Encoding<'a>,
    size: Size,
    /// For each square, the variables made so far of the tiles that start there, by their shape.
    tiles: Vec<[Option<Literal>; 16]>,
}

impl<'a> Variables<'a> {
    /// The squares around a tile's corner, among the 4x4 around its block, rank by rank.
    const RING: u64 = 0b0111_0101_0111;

    pub(super) fn new(encoding: Encoding<'a>, size: Size) -> Self {
        let tiles = vec![[None; 16]; size.area()];
        Self {
            encoding,
            size,
            tiles,
        }
    }

    pub(super) fn formula(&mut self) -> &mut Formula {
        &mut self.encoding.formula
    }

    fn star(&self, square: Square) -> Literal {
        self.encoding.occupied(square)
    }

    /// The variable that says that `tile` holds a star.
    fn tile(&mut self, tile: Tile) -> Literal {
        let corner = Square::new(tile.file, tile.rank);
        if tile.shape == 1 {
            return self.star(corner);
        }
        let (place, shape) = (self.size.index(corner), usize::from(tile.shape));
        if let Some(known) = self.tiles[place][shape] {
            return known;
        }
        let stars: SmallVec<[_; 4]> = tile.squares().map(|square| self.star(square)).collect();
        let holds_star = self.formula().any_of(stars);
        let board = Geometry::flat(self.size);
        // Wherever its star is, the squares that touch all of the tile have none.
        let ring = |own: Square| Self::RING << (own.file - tile.file + 4 * (own.rank - tile.rank));
        for bit in bits::of_word(tile.squares().map(ring).fold(u64::MAX, BitAnd::bitand)) {
            if let Some(other) = board.step(corner, (bit as i8 % 4 - 1, bit as i8 / 4 - 1)) {
                let is_empty = !self.star(other);
                self.formula().implies(holds_star, is_empty);
            }
        }
        *self.tiles[place][shape].insert(holds_star)
    }

    pub(super) fn tiles(&mut self, tiles: impl IntoIterator<Item = Tile>) -> Vec<Literal> {
        tiles
            .into_iter()
            .map(|tile| self.tile(tile.cornered()))
            .collect()
    }
}
