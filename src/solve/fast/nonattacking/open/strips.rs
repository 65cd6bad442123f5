//! Bounds the leapers on a plain board by those that fit on a narrow strip of it.
//!
//! The board can be cut into strips that are all alike, and one narrower. Where the strips go round a
//! ring, their shifts cover every square equally often, so the board is no denser than a strip can be.

use crate::chess::{Grid, Size, Symmetry};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::sweep;
use crate::solve::{Meter, Stop};

/// Wider strips are costly to set up, and seldom give a better bound.
const WIDEST: usize = 6;

/// An upper bound on the only squad, from the strips that can be swept in about `ticks` each.
pub(super) fn bound(board: &Board, ticks: u64, meter: &mut Meter<'_>) -> Result<usize, Stop> {
    let (size, surface) = (board.size, board.geometry.surface());
    let mut bound = size.area();
    if !board.is_plain || board.squads[0].is_rider() {
        return Ok(bound);
    }
    let of_ranks: &dyn Fn(usize) -> _ = &|ranks| Size::new(size.width(), ranks);
    let of_files: &dyn Fn(usize) -> _ = &|files| Size::new(files, size.height());
    for (part, side, wraps) in [
        (of_ranks, size.height(), surface.wraps_ranks()),
        (of_files, size.width(), surface.wraps_files()),
    ] {
        let mut by_width = vec![0];
        for (width, part) in (1..side.min(WIDEST + 1)).map_while(|it| Some((it, part(it)?))) {
            let strip = strip(board, part, wraps).with_men(0, size.area());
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

/// The `part` of the board that begins at a1. It makes a board of its own unless that would join its edges.
fn strip(board: &Board, part: Size, wraps: bool) -> Board {
    if !wraps {
        return board.resized(part);
    }
    let mut strip = board.clone();
    strip.squads[0].open = Grid::from_fn(board.size, |square| part.contains(square));
    strip
}
