//! Upper bounds on the men that fit.

use super::board::Board;
use super::squad::Squad;
use super::{cells, crossings};
use crate::chess::Surface;
use crate::solve::tuning::Shortcut;
use crate::solve::{Meter, Stop};

/// Whether the bounds show that there is no solution. If not, every squad has an open square.
pub(super) fn is_overcrowded(board: &Board, meter: &mut Meter<'_>) -> Result<bool, Stop> {
    for (index, squad) in board.squads.iter().enumerate() {
        if !squad.open.values().contains(&true) || squad.men > for_squad(board, index, meter)? {
            return Ok(true);
        }
    }
    Ok(crossings::are_plainly_too_few(board))
}

/// No more men of one squad than this fit beside those of the others.
pub(super) fn for_squad(board: &Board, index: usize, meter: &mut Meter<'_>) -> Result<usize, Stop> {
    let squad = &board.squads[index];
    // The room for a `group` of squads, less the men that the others of the group take.
    let left_by = |group: &dyn Fn(&Squad) -> bool, room: usize| {
        let members = board.squads.iter().filter(|other| group(other));
        let others = members.filter(|other| other.piece != squad.piece);
        room.saturating_sub(others.map(|other| other.men).sum())
    };
    let includes = |other: &Squad| other.includes(squad);
    let cells = cells::of(board, index, &board.open_to(&includes), meter)?;
    let mut room = left_by(&includes, cells.len());
    for lines in &squad.lines {
        meter.tick(board.size.area() / 2)?;
        let rides = |other: &Squad| other.rides_along(lines.step);
        let open = board.open_to(&rides);
        let met = lines.meeting(board.size.squares().filter(|&square| open[square]));
        room = room.min(left_by(&rides, met));
    }
    Ok(room.min(on_square_torus(board, squad).unwrap_or(room)))
}

/// The bounds that arithmetic modulo n gives on an n x n torus, for men who ride ranks and files.
///
/// With n men, the files x, the ranks y and the diagonals x + y and x - y that they ride each take
/// every value once. The sum of x + y then needs n to be odd (Euler), and the sum of the squares of both
/// diagonals needs n to be no multiple of 3 (Pólya). With one man fewer the same sums, less the terms of
/// the empty lines, need n to be no multiple of 3 or 4 (Monsky).
fn on_square_torus(board: &Board, squad: &Squad) -> Option<usize> {
    let (geometry, side) = (&board.geometry, board.size.width());
    let applies = geometry.surface() == Surface::Torus
        && board.size.is_square()
        && !geometry.has_walls()
        && squad.rides_along((1, 0))
        && squad.rides_along((0, 1));
    let diagonals = [(1, 1), (-1, 1)]
        .into_iter()
        .filter(|&step| squad.rides_along(step));
    let empty_lines = match diagonals.count() {
        2 if side % 3 == 0 || side % 4 == 0 => 2,
        1 | 2 if side % 2 == 0 => 1,
        _ => 0,
    };
    (applies && Shortcut::TorusBound.is_on()).then(|| side - empty_lines)
}
