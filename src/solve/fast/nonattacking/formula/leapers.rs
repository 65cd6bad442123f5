//! Few leapers on a large plain board, from the counts on small ones.
//!
//! Let Z be the polynomial whose coefficients count the placements of each part of the army. Up to the
//! army's degree, log Z is a sum over clusters: sets of men that are linked by attacks. A cluster of k
//! men fits in a box of bounded size, and adds the same term wherever that box fits on the board. So
//! log Z of any board is a sum of whole multiples of log Z of small boards (the finite lattice method),
//! and Z is a product of their powers.
//!
//! Among symmetric placements a cluster may also meet its own image, near an axis or the centre. Their
//! log Z is still a polynomial in the sides, of low degree, if these grow by two at a time.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use crate::chess::{Size, Symmetry};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::squad::Squad;
use crate::solve::fast::nonattacking::sweep;
use crate::solve::{Meter, Stop};

/// Boards by their sides, each with the power of its polynomial.
pub(super) type Powers = BTreeMap<(usize, usize), i64>;

/// `None` unless there are one or two kinds of leaper on a plain flat board, and all the boards needed
/// are narrower than this one.
pub(super) fn powers(board: &Board, fold: Symmetry) -> Option<Powers> {
    let suits = |squad: &Squad| !squad.is_rider() && squad.movement.is_kept_by(Symmetry::Transpose);
    let squads = &board.squads;
    if !(board.is_plain
        && board.geometry.is_flat()
        && squads.len() <= 2
        && squads.iter().all(suits))
    {
        return None;
    }
    // How far a chain of all the men can stretch.
    let chain = |measure: fn(usize, usize) -> usize| {
        let link = squads.iter().map(|squad| squad.reach(measure)).max();
        link.unwrap_or(0) * (board.men() - 1)
    };
    let (side, girth) = (
        chain(usize::max) + 1,
        chain(|files, ranks| files + ranks) + 2,
    );
    let narrow = board.size.width().min(board.size.height());
    let powers = match fold {
        Symmetry::Identity if girth / 2 + 1 < narrow => by_boxes(board.size, side, girth),
        Symmetry::Identity => return None,
        _ => by_growth(board.size, side, fold),
    };
    let are_narrower = powers
        .keys()
        .all(|&(width, height)| width.min(height) < narrow);
    are_narrower.then_some(powers)
}

/// The count, from the product of the small boards' polynomials. `None` if one of them has no sweep.
pub(super) fn count(
    board: &Board,
    fold: Symmetry,
    powers: &Powers,
    meter: &mut Meter<'_>,
) -> Result<Option<BigUint>, Stop> {
    let mut whole = Series::one(board);
    // The largest first: if it cannot be done, neither can this.
    for (&(width, height), &power) in powers.iter().rev().filter(|&(_, &power)| power != 0) {
        let Some(size) = Size::new(width, height) else {
            return Ok(None);
        };
        let Some(series) = Series::swept(&board.resized(size), fold, meter)? else {
            return Ok(None);
        };
        whole = whole.times(&series.power(power, board.men(), meter)?, meter)?;
    }
    Ok(whole.terms.pop().map(|count| count.into_parts().1))
}

/// Clusters fit in boxes with no side over `side`, and whose two sides sum to at most `girth`.
fn by_boxes(size: Size, side: usize, girth: usize) -> Powers {
    let mut powers = Powers::new();
    for width in 1..=side.min(size.width()) {
        for height in 1..=side.min(size.height()).min(girth - width) {
            let places = ((size.width() - width + 1) * (size.height() - height + 1)) as i64;
            // The clusters that span a box are the second difference, in each direction, of those within.
            let differences = |side: usize| (1..=side).rev().zip([1, -2, 1]);
            for (across, one) in differences(width) {
                for (up, other) in differences(height) {
                    *powers.entry((across.min(up), across.max(up))).or_default() +=
                        places * one * other;
                }
            }
        }
    }
    powers
}

/// log Z is quadratic in the side of a square that is turned over or by a quarter, and otherwise linear
/// in each side, once a box of `side` fits.
fn by_growth(size: Size, side: usize, fold: Symmetry) -> Powers {
    let start = |length: usize| length.min(side + (side + length) % 2);
    let steps = |length: usize| ((length - start(length)) / 2) as i64;
    let (width, height) = (size.width(), size.height());
    let mut powers = Powers::new();
    if matches!(fold, Symmetry::Mirror | Symmetry::Flip | Symmetry::HalfTurn) {
        let line = |length| {
            [
                (start(length), 1 - steps(length)),
                (start(length) + 2, steps(length)),
            ]
        };
        for (across, one) in line(width) {
            powers.extend(line(height).map(|(up, other)| ((across, up), one * other)));
        }
    } else {
        let t = steps(width);
        let parabola = [(t - 1) * (t - 2) / 2, t * (2 - t), t * (t - 1) / 2];
        let squares = (start(width)..).step_by(2).map(|side| (side, side));
        powers.extend(squares.zip(parabola));
    }
    powers.retain(|_, power| *power != 0);
    powers
}

/// A polynomial in one squad or two, without the terms that have more men than the army.
#[derive(Clone)]
struct Series {
    /// The term of `a` men of the first squad and `b` of the second is at `a * columns + b`.
    terms: Vec<BigInt>,
    columns: usize,
}

impl Series {
    fn one(board: &Board) -> Self {
        let columns = board.squads.get(1).map_or(1, |squad| squad.men + 1);
        let mut terms = vec![BigInt::ZERO; (board.squads[0].men + 1) * columns];
        terms[0] = BigInt::from(1);
        Self { terms, columns }
    }

    fn swept(board: &Board, fold: Symmetry, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let Some(leftovers) = sweep::every_part(board, fold, f64::INFINITY, meter)? else {
            return Ok(None);
        };
        let mut series = Self::one(board);
        series.terms[0] = BigInt::ZERO;
        let last = series.terms.len() - 1;
        for (left, count) in leftovers {
            series.terms[last - left[0] * series.columns - left[1]] += BigInt::from(count);
        }
        Ok(Some(series))
    }

    fn zero_like(&self) -> Self {
        Self {
            terms: vec![BigInt::ZERO; self.terms.len()],
            columns: self.columns,
        }
    }

    fn times(&self, other: &Self, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut product = self.zero_like();
        let factors = self.terms.iter().enumerate();
        for (place, factor) in factors.filter(|(_, term)| term.bits() > 0) {
            meter.tick(4 * self.terms.len())?;
            let pairs = product.terms[place..].iter_mut().zip(&other.terms);
            for (offset, (sum, term)) in pairs.enumerate() {
                if place % self.columns + offset % self.columns < self.columns {
                    *sum += factor * term;
                }
            }
        }
        Ok(product)
    }

    /// By the binomial series, which ends at `degree` because the constant term is 1.
    fn power(mut self, exponent: i64, degree: usize, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let mut total = self.zero_like();
        total.terms[0] = std::mem::take(&mut self.terms[0]);
        let mut term = total.clone();
        for order in 1..=degree as i64 {
            term = term.times(&self, meter)?;
            for (sum, part) in total.terms.iter_mut().zip(&mut term.terms) {
                *part = &*part * (exponent - order + 1) / order;
                *sum += &*part;
            }
        }
        Ok(total)
    }
}
