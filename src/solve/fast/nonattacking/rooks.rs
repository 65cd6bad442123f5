//! Like men who only ride, in two directions, such as rooks or bishops, by rook polynomials.
//!
//! The k-th coefficient of a board's polynomial is the number of ways to place k rooks on it. That of a
//! staircase has a recurrence, and those of groups that share no line multiply.

use num_bigint::BigUint;

use super::board::Board;
use crate::chess::Symmetry;
use crate::solve::common::{Stair, Staircases, binomial, factorial};
use crate::solve::tuning::Shortcut;
use crate::solve::{Meter, Stop};

/// The ways to place each number of men up to `degree`. `None` unless the board has one squad, whose
/// squares are staircases.
pub(super) fn polynomial(
    board: &Board,
    degree: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<BigUint>>, Stop> {
    let [squad] = &board.squads[..] else {
        return Ok(None);
    };
    let open = Vec::from_iter(board.size.squares().filter(|&square| squad.open[square]));
    let Some(staircases) = Staircases::new(&board.geometry, &squad.movement, &open) else {
        return Ok(None);
    };
    meter.tick(4 * board.size.area())?;
    let mut whole = vec![BigUint::from(1u8)];
    for staircase in &staircases.groups {
        let ways = on_staircase(staircase, staircases.crossings, degree);
        meter.tick((8 * whole.len() + 4 * ways.len()) * ways.len())?;
        let mut product = vec![BigUint::ZERO; (whole.len() + ways.len() - 1).min(degree + 1)];
        for (power, factor) in whole.iter().enumerate() {
            for (sum, term) in product[power..].iter_mut().zip(&ways) {
                *sum += factor * term;
            }
        }
        whole = product;
    }
    Ok(Some(whole))
}

/// A rook may take any column of his row that no rook of a shorter row has, on any of its `crossings`.
fn on_staircase(staircase: &[Stair], crossings: usize, degree: usize) -> Vec<BigUint> {
    let degree = degree.min(staircase.iter().map(|stair| stair.rows).sum());
    let (mut ways, mut columns) = (vec![BigUint::ZERO; degree + 1], 0);
    ways[0] = BigUint::from(1u8);
    for stair in staircase {
        columns += stair.new_columns;
        for _ in 0..stair.rows {
            for before in (0..degree.min(columns)).rev() {
                let more = &ways[before] * ((columns - before) * crossings);
                ways[before + 1] += more;
            }
        }
    }
    ways
}

/// The men in whole groups of `group`, if the rest is none, or one man who can take the centre.
fn groups(men: usize, group: usize, has_centre: bool) -> Option<usize> {
    (men % group <= usize::from(has_centre)).then_some(men / group)
}

/// A rook attacks his own mirror image, so he must stand on the axis, which has room for one.
fn on_axis(men: usize, squares: usize) -> BigUint {
    BigUint::from(if men == 1 { squares } else { 0 })
}

/// The ways to put `men` rooks on an oblong.
fn on_oblong(rows: usize, columns: usize, men: usize) -> BigUint {
    binomial(rows, men) * binomial(columns, men) * factorial(men)
}

/// The solutions that `fold` leaves as they are. `None` unless there are only rooks, on a plain flat board.
pub(super) fn count_fixed(board: &Board, fold: Symmetry) -> Option<BigUint> {
    let [squad] = &board.squads[..] else {
        return None;
    };
    let is_rook =
        squad.movement.rides().len() == 4 && squad.rides_along((1, 0)) && squad.rides_along((0, 1));
    if !(is_rook && board.is_plain && board.geometry.is_flat() && Shortcut::SymmetricRooks.is_on())
    {
        return None;
    }
    let (width, height, men) = (board.size.width(), board.size.height(), squad.men);
    let has_centre = board.size.area() % 2 == 1;
    let ways = match fold {
        Symmetry::Identity => return None,
        Symmetry::Mirror => Some(on_axis(men, width % 2 * height)),
        Symmetry::Flip => Some(on_axis(men, height % 2 * width)),
        Symmetry::HalfTurn => {
            groups(men, 2, has_centre).map(|pairs| on_oblong(width / 2, height / 2, pairs) << pairs)
        }
        Symmetry::Clockwise | Symmetry::Anticlockwise => groups(men, 4, has_centre)
            .map(|fours| (binomial(width / 2, 2 * fours) * pairings(2 * fours)) << fours),
        Symmetry::Transpose | Symmetry::AntiTranspose => {
            Some(binomial(width, men) * involutions(men))
        }
    };
    Some(ways.unwrap_or_default())
}

/// The ways to divide `things` into pairs.
fn pairings(things: usize) -> BigUint {
    (0..things).rev().step_by(2).map(BigUint::from).product()
}

/// The ways to divide `things` into pairs and singles.
fn involutions(things: usize) -> BigUint {
    let (mut fewer, mut ways) = (BigUint::ZERO, BigUint::from(1u8));
    for others in 0..things {
        let more = &ways + fewer * others;
        fewer = std::mem::replace(&mut ways, more);
    }
    ways
}
