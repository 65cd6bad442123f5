//! Seeks the fewest leapers on a large board among the placements whose middle is a lattice.
//!
//! Where what one man lights can tile the plane, no light is wasted on such a middle, and only the rim is left
//! to solve. A sweep of the whole board seldom keeps to one lattice from end to end.

use super::problem::Problem;
use super::sweep::Sweep;
use crate::chess::Square;
use crate::puzzle::Placed;
use crate::solve::tuning::Shortcut;
use crate::solve::tuning::cover::{RIM, RIM_TICKS_PER_SQUARE, SMALLEST_LATTICE};
use crate::solve::{Bounds, Budget, Stop};

/// Gives `bounds` the placements that it finds, and proves nothing.
pub(super) fn seek(problem: &Problem<'_>, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
    let size = problem.size();
    let is_large = size.width().min(size.height()) >= SMALLEST_LATTICE && problem.is_bare();
    let Some(piece) = problem
        .sole_kind()
        .filter(|_| is_large && problem.geometry().is_flat() && Shortcut::Lattice.is_on())
    else {
        return Ok(());
    };
    let centre = Square::new(size.width() as u8 / 2, size.height() as u8 / 2);
    let mut lit = problem
        .geometry()
        .reach(problem.movement(piece.white()), centre);
    lit.extend(problem.lights_own_square().then_some(centre));
    let class =
        |at: Square, slope| (usize::from(at.file) + slope * usize::from(at.rank)) % lit.len();
    let tiles =
        |&slope: &usize| (0..lit.len()).all(|own| lit.iter().any(|&at| class(at, slope) == own));
    let is_inner = |at: u8, side: usize| (RIM..side - RIM).contains(&at.into());
    let middle = size
        .squares()
        .filter(|at| is_inner(at.file, size.width()) && is_inner(at.rank, size.height()));
    let Some(slope) = (0..lit.len()).find(tiles) else {
        return Ok(());
    };
    for own in (0..lit.len()).take_while(|_| !bounds.is_settled()) {
        let lattice = middle.clone().filter(|&at| class(at, slope) == own);
        let men = Vec::from_iter(lattice.map(|square| Placed::new(piece, square)));
        let (rim, of_rim) = (problem.after(&men), Bounds::new(bounds.open(), size.area()));
        of_rim.at_least(*bounds.possible().start());
        let ticks = RIM_TICKS_PER_SQUARE * size.area() as u64;
        budget.attempt(ticks, |trial| Sweep(&rim).run_beams(&men, &of_rim, trial))?;
        of_rim.known().best.inspect(|men| bounds.found(men));
    }
    Ok(())
}
