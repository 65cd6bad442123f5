//! Counts that need no search.

mod clusters;
mod leapers;
pub(super) mod rooks;
mod symmetric;

use num_bigint::BigUint;

use super::board::Board;
use crate::chess::Symmetry;
use crate::solve::{Meter, Stop};
pub(super) use clusters::Clusters;

/// The solutions that `fold` leaves as they are, if a formula gives their number.
pub(super) fn count(
    board: &Board,
    fold: Symmetry,
    meter: &mut Meter<'_>,
) -> Result<Option<BigUint>, Stop> {
    if let Some(powers) = leapers::powers(board, fold) {
        return leapers::count(board, fold, &powers, meter);
    }
    if fold != Symmetry::Identity {
        return Ok(symmetric::count(board, fold));
    }
    let polynomial = rooks::polynomial(board, board.men(), meter)?;
    Ok(polynomial.map(|ways| ways.into_iter().nth(board.men()).unwrap_or_default()))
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
