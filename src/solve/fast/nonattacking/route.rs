//! Orders in which to visit the squares.
//!
//! A route serves a sweep well if squares that clash are close together on it. It serves a crowded
//! board well if it goes through one cell after another, because the cells ahead then bound the men
//! that still fit.

use disjoint::DisjointSet;

use super::board::Board;
use super::cells;
use crate::chess::Square;
use crate::solve::{Meter, Stop};

/// The board as a stack of files, or of ranks.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    are_files: bool,
    pub(super) length: usize,
    pub(super) count: usize,
    /// Whether the last row touches the first.
    wrap: bool,
}

impl Rows {
    /// The rows that leave the shortest border between the squares behind and those ahead.
    pub(super) fn shortest(board: &Board) -> Self {
        let (surface, size) = (board.geometry.surface(), board.size);
        let files = Self {
            are_files: true,
            length: size.height(),
            count: size.width(),
            wrap: surface.wraps_files(),
        };
        let ranks = Self {
            are_files: false,
            length: size.width(),
            count: size.height(),
            wrap: surface.wraps_ranks(),
        };
        std::cmp::min_by_key(files, ranks, |rows| rows.length << u8::from(rows.wrap))
    }

    pub(super) fn square(self, row: usize, along: usize) -> Square {
        let (file, rank) = if self.are_files {
            (row, along)
        } else {
            (along, row)
        };
        Square::new(file as u8, rank as u8)
    }

    fn squares(self, rows: impl Iterator<Item = usize>) -> Vec<Square> {
        let row = |row| (0..self.length).map(move |along| self.square(row, along));
        rows.flat_map(row).collect()
    }

    /// From the first row to the last.
    pub(super) fn in_order(self) -> Vec<Square> {
        self.squares(0..self.count)
    }
}

/// Row by row. A ring of rows is walked both ways at once, so that no row is far from its neighbours.
pub(super) fn across(board: &Board) -> Vec<Square> {
    let rows = Rows::shortest(board);
    let from_both_ends = |turn: usize| [turn / 2, rows.count - 1 - turn / 2][turn % 2];
    if rows.wrap {
        rows.squares((0..rows.count).map(from_both_ends))
    } else {
        rows.in_order()
    }
}

/// The same route through one component after another, so that a sweep forgets each before the next. No man can
/// move between components, such as the two colours for bishops.
pub(super) fn by_components(mut route: Vec<Square>, board: &Board) -> Vec<Square> {
    let (size, mut components) = (board.size, DisjointSet::with_len(board.size.area()));
    for ride in board.squads.iter().flat_map(|squad| squad.movement.rides()) {
        for from in size.squares().filter(|&at| !board.geometry.is_wall(at)) {
            if let Some(to) = board.geometry.step(from, ride.step) {
                components.join(size.index(from), size.index(to));
            }
        }
    }
    route.sort_by_cached_key(|&square| components.root_of(size.index(square)));
    route
}

/// A route through the cells of `squad` on which a sweep remembers little.
pub(super) fn for_sweep(
    squad: usize,
    board: &Board,
    meter: &mut Meter<'_>,
) -> Result<Vec<Square>, Stop> {
    let directions = board.squads[squad].lines.iter();
    let route = match directions.min_by_key(|lines| lines.count) {
        Some(lines) => {
            let mut route = across(board);
            route.sort_by_key(|&square| lines.through(square));
            route
        }
        None => cells::of(board, squad, &board.open_to(&|_| true), meter)?.concat(),
    };
    Ok(by_components(route, board))
}
