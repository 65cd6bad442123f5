//! Counts that need no search.

mod leapers;
mod rooks;
mod symmetric;

use num_bigint::BigUint;

use super::board::Board;
use crate::chess::{Piece, Symmetry};
use crate::solve::{Budget, Meter, Stop};

/// The solutions that `fold` leaves as they are, if a formula gives their number.
pub(super) fn count(
    board: &Board,
    fold: Symmetry,
    budget: &Budget,
    meter: &mut Meter<'_>,
) -> Result<Option<BigUint>, Stop> {
    match &board.squads[..] {
        [squad] if matches!(squad.piece, Piece::Rook | Piece::Bishop) => match fold {
            Symmetry::Identity => rooks::count(squad, meter),
            _ if board.is_plain => Ok(symmetric::count(squad, fold)),
            _ => Ok(None),
        },
        squads if board.is_plain && squads.iter().all(|squad| !squad.piece.slides()) => {
            match leapers::powers(board, fold) {
                Some(powers) => leapers::count(board, fold, &powers, budget, meter),
                None => Ok(None),
            }
        }
        _ => Ok(None),
    }
}

/// The product of two polynomials, up to the power `degree`.
fn product(one: &[BigUint], other: &[BigUint], degree: usize) -> Vec<BigUint> {
    let mut product = vec![BigUint::ZERO; (one.len() + other.len() - 1).min(degree + 1)];
    for (power, factor) in one.iter().enumerate() {
        for (sum, term) in product.iter_mut().skip(power).zip(other) {
            *sum += factor * term;
        }
    }
    product
}

/// The rook polynomial, up to the power `degree`, of rows of rising `lengths`, each of which holds all
/// the columns of those before. A rook in one has its length, less the rooks so far, to choose from.
fn on_staircase(lengths: impl Iterator<Item = usize>, degree: usize) -> Vec<BigUint> {
    let mut ways = vec![BigUint::ZERO; degree + 1];
    ways[0] = BigUint::from(1u8);
    for length in lengths {
        for before in (0..degree.min(length)).rev() {
            let more = &ways[before] * (length - before);
            ways[before + 1] += more;
        }
    }
    ways
}
