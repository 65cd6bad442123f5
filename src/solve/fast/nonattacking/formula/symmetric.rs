//! The placements of rooks alone, or bishops alone, that a symmetry of a plain board leaves as they are.
//!
//! Number the lines by their distance from the centre. A symmetric group of men then takes one line of
//! each direction, or, if the symmetry swaps the directions, two lines of one list; so what is counted
//! is again rooks, or matchings of that list with itself.

use num_bigint::BigUint;

use super::{on_staircase, product};
use crate::chess::{Piece, Size, Symmetry};
use crate::solve::common::{binomial, factorial};
use crate::solve::fast::nonattacking::board::Board;

/// `None` for the identity, for bishops on an oblong, and for any other board or army.
pub(super) fn count(board: &Board, fold: Symmetry) -> Option<BigUint> {
    match &board.squads[..] {
        _ if !(board.is_plain && board.geometry.is_flat()) => None,
        [squad] if squad.piece == Piece::Rook => rooks(board.size, squad.men, fold),
        [squad] if squad.piece == Piece::Bishop && board.size.is_square() => {
            bishops(board.size.width(), squad.men, fold)
        }
        _ => None,
    }
}

/// The men in whole groups of `group`, if the rest is none, or one man who can take the centre.
fn groups(men: usize, group: usize, has_centre: bool) -> Option<usize> {
    (men % group <= usize::from(has_centre)).then_some(men / group)
}

/// A man and his image in a line along which he attacks cannot both stay, so he stands on it alone.
fn on_axis(men: usize, squares: usize) -> BigUint {
    BigUint::from(if men == 1 { squares } else { 0 })
}

/// The ways to put `men` rooks on an oblong.
fn on_oblong(rows: usize, columns: usize, men: usize) -> BigUint {
    binomial(rows, men) * binomial(columns, men) * factorial(men)
}

fn rooks(size: Size, men: usize, fold: Symmetry) -> Option<BigUint> {
    let (width, height) = (size.width(), size.height());
    let has_centre = size.area() % 2 == 1;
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

/// Two diagonals, at distances `u` and `v` from the long ones, cross on a square if `u + v` is below
/// `side` and differs from it by an odd number.
fn bishops(side: usize, men: usize, fold: Symmetry) -> Option<BigUint> {
    let has_centre = side % 2 == 1;
    let distances = |parity: usize| (1..side).filter(move |distance| distance % 2 == parity);
    let both_sides = |parity: usize| {
        let centre = (parity == 0).then_some(0);
        let lines = distances(parity).flat_map(|distance| [distance; 2]);
        centre.into_iter().chain(lines).collect::<Vec<_>>()
    };
    let one_side = |parity: usize| distances(parity).collect::<Vec<_>>();
    let coefficient = |colours: [Vec<BigUint>; 2], power: usize| {
        let mut both = product(&colours[0], &colours[1], power);
        both.resize(power + 1, BigUint::ZERO);
        both.swap_remove(power)
    };
    let crossing = |parity: usize| (parity + side + 1) % 2;
    // A turn by a quarter and a mirror both swap the two directions. On an even board they also swap
    // the colours, and then the men of one colour fix all.
    let one_colour = |lines: &dyn Fn(usize) -> Vec<usize>, men: usize| {
        let ways = rook_numbers(&lines(0), &lines(1), side);
        ways.into_iter().nth(men).unwrap_or_default()
    };
    let ways = match fold {
        Symmetry::Identity => return None,
        Symmetry::Transpose | Symmetry::AntiTranspose => Some(on_axis(men, side)),
        Symmetry::HalfTurn => groups(men, 2, has_centre).map(|pairs| {
            let colour =
                |parity| rook_numbers(&one_side(parity), &one_side(crossing(parity)), side);
            coefficient([0, 1].map(colour), pairs) << pairs
        }),
        Symmetry::Clockwise | Symmetry::Anticlockwise => groups(men, 4, has_centre).map(|fours| {
            let colour = |parity| pair_up(&one_side(parity), side, pairings);
            let ways = if has_centre {
                coefficient([0, 1].map(colour), 2 * fours)
            } else {
                one_colour(&one_side, fours)
            };
            ways << fours
        }),
        Symmetry::Mirror | Symmetry::Flip if has_centre => {
            let colour = |parity| pair_up(&both_sides(parity), side, involutions);
            Some(coefficient([0, 1].map(colour), men))
        }
        Symmetry::Mirror | Symmetry::Flip => {
            groups(men, 2, false).map(|pairs| one_colour(&both_sides, pairs))
        }
    };
    Some(ways.unwrap_or_default())
}

/// The rook polynomial of lines at rising distances, which cross where those sum to less than `side`.
fn rook_numbers(rows: &[usize], columns: &[usize], side: usize) -> Vec<BigUint> {
    let length = |row: &usize| columns.partition_point(|column| row + column < side);
    on_staircase(rows.iter().rev().map(length), rows.len())
}

/// By the number of lines used, the ways to pair up lines that cross.
///
/// The near lines all cross each other and the far ones never do. So the far ones take near partners as
/// rooks would, and `among_near` gives the ways to use exactly so many of the near ones that are left.
fn pair_up(lines: &[usize], side: usize, among_near: fn(usize) -> BigUint) -> Vec<BigUint> {
    let (near, far) = lines.split_at(lines.partition_point(|distance| 2 * distance < side));
    let among_near: Vec<_> = (0..=near.len()).map(among_near).collect();
    let mut ways = vec![BigUint::ZERO; 2 * near.len() + 1];
    let across = rook_numbers(far, near, side);
    for (pairs, across) in across.iter().enumerate().take(near.len() + 1) {
        let free = near.len() - pairs;
        for used in 0..=free {
            ways[2 * pairs + used] += across * binomial(free, used) * &among_near[used];
        }
    }
    ways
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
