//! Published lower bounds on the men that dominate a plain board. A search must still find the placement.

use super::problem::Problem;
use crate::chess::Piece;

/// No fewer of the open man will do.
pub(super) fn fewest(problem: &Problem<'_>) -> usize {
    let size = problem.size();
    let (width, height) = (size.width(), size.height());
    let is_plain = problem.geometry().is_flat() && problem.is_bare();
    match problem
        .sole_kind()
        .filter(|_| is_plain && problem.lights_own_square())
    {
        // Finozhenok and Weakley, 2007.
        Some(Piece::Queen) if size.is_square() && ![3, 11].contains(&width) => width.div_ceil(2),
        // Gonçalves, Pinlou, Rao and Thomassé, 2011.
        Some(Piece::Wazir) if width.min(height) >= 16 => (width + 2) * (height + 2) / 5 - 4,
        _ => 0,
    }
}
