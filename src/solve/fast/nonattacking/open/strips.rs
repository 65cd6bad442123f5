//! Bounds the leapers on a plain board by those that fit on a narrow strip of it.
//!
//! The board can be cut into strips that are all alike, and one narrower. Where the strips go round a
//! ring, their shifts cover every square equally often, so the board is no denser than a strip can be.

use crate::chess::{Grid, Size, Square, Symmetry};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::sweep;
use crate::solve::{Meter, Stop};

/// Wider strips are costly to set up, and seldom give a better bound.
const WIDEST: usize = 6;

#[derive(Clone, Copy)]
enum Lines {
    Ranks,
    Files,
}

/// An upper bound on the only squad, from the strips that can be swept in about `ticks` each.
pub(super) fn bound(board: &Board, ticks: u64, meter: &mut Meter<'_>) -> Result<usize, Stop> {
    let (size, surface) = (board.size, board.geometry.surface());
    let mut bound = size.area();
    if !board.is_plain || board.squads[0].is_rider() {
        return Ok(bound);
    }
    for (lines, side, wraps) in [
        (Lines::Ranks, size.height(), surface.wraps_ranks()),
        (Lines::Files, size.width(), surface.wraps_files()),
    ] {
        let mut by_width = vec![0];
        for width in 1..side.min(WIDEST + 1) {
            let strip = strip(board, lines, width, wraps).with_men(0, size.area());
            let leftovers = sweep::every_part(&strip, Symmetry::Identity, ticks as f64, meter)?;
            let possible = leftovers
                .iter()
                .flatten()
                .filter(|(_, ways)| ways.bits() > 0);
            let Some(left) = possible.map(|([left, _], _)| left).min() else {
                break;
            };
            let men = size.area() - left;
            by_width.push(men);
            bound = bound.min(if wraps {
                men * side / width
            } else {
                men * (side / width) + by_width[side % width]
            });
        }
    }
    Ok(bound)
}

/// The first few `lines`. They make a board of their own unless it would join their edges.
fn strip(board: &Board, lines: Lines, width: usize, wraps: bool) -> Board {
    let (own, line): (_, fn(Square) -> u8) = match lines {
        Lines::Ranks => (Size::new(board.size.width(), width), |square| square.rank),
        Lines::Files => (Size::new(width, board.size.height()), |square| square.file),
    };
    if let Some(size) = own.filter(|_| !wraps) {
        return board.resized(size);
    }
    let mut strip = board.clone();
    strip.squads[0].open = Grid::from_fn(board.size, |square| usize::from(line(square)) < width);
    strip
}
