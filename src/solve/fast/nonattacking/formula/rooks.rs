//! Men of one kind who ride in two directions, such as rooks or bishops, by rook polynomials.
//!
//! They are all rooks on a board whose rows and columns are their lines. The polynomial of a board
//! has the number of ways to place k rooks as its k-th coefficient, and is the product of those of the
//! parts that share no line. A part is solved in one of three ways:
//!
//! - If each row holds all the columns of the shorter ones, as a staircase. That is so on any oblong, and
//!   for bishops on each colour of a square board.
//! - If few columns are in play at a time, row by row with a table of the columns taken.
//! - If it lacks few squares, by inclusion and exclusion over rooks on those.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::{on_staircase, product};
use crate::solve::common::Bits;
use crate::solve::common::crossings::{Crossings, Row, parts, staircase, union};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::crossings;
use crate::solve::{Meter, Stop};

/// The most sets of taken columns that are worth a table here. Past that a sweep does better.
const MOST_SETS: usize = 256;

type Polynomial = Vec<BigUint>;

/// The ways to place each number of men up to `degree`. `None` unless the board has one squad, whose
/// only moves are rides in two directions, and its parts can be solved.
pub(in crate::solve::fast::nonattacking) fn polynomial(
    board: &Board,
    degree: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Polynomial>, Stop> {
    let [squad] = &board.squads[..] else {
        return Ok(None);
    };
    let pair = <&[_; 2]>::try_from(&squad.lines[..])
        .ok()
        .filter(|_| squad.short_rides.is_empty());
    let Some(Crossings { parts, squares }) = pair.and_then(|pair| crossings::of(board, pair))
    else {
        return Ok(None);
    };
    meter.tick(4 * board.size.area())?;
    let ways = Solver { degree, meter }.of_parts(parts, true)?;
    let weighted = |(men, ways): (u32, BigUint)| ways * BigUint::from(squares).pow(men);
    Ok(ways.map(|ways| (0..).zip(ways).map(weighted).collect()))
}

struct Solver<'a, 'b> {
    degree: usize,
    meter: &'a mut Meter<'b>,
}

impl Solver<'_, '_> {
    fn of_parts(
        &mut self,
        parts: Vec<Vec<Row>>,
        may_invert: bool,
    ) -> Result<Option<Polynomial>, Stop> {
        let mut whole = vec![BigUint::from(1u8)];
        for rows in parts {
            let mut ways = self.of_nested(&rows)?;
            if ways.is_none() {
                ways = self.row_by_row(&rows)?;
            }
            if ways.is_none() && may_invert {
                ways = self.by_exclusion(&rows)?;
            }
            let Some(ways) = ways else { return Ok(None) };
            self.meter.tick(8 * whole.len() * ways.len())?;
            whole = product(&whole, &ways, self.degree);
        }
        Ok(Some(whole))
    }

    fn of_nested(&mut self, rows: &[Row]) -> Result<Option<Polynomial>, Stop> {
        let degree = rows.len().min(self.degree);
        self.meter.tick(4 * rows.len() * degree)?;
        Ok(staircase(rows).map(|lengths| on_staircase(lengths.into_iter(), degree)))
    }

    fn row_by_row(&mut self, rows: &[Row]) -> Result<Option<Polynomial>, Stop> {
        let mut by_taken = BTreeMap::from([(0, vec![BigUint::from(1u8)])]);
        for (index, row) in rows.iter().enumerate() {
            let in_play = union(&rows[index + 1..]);
            for (taken, ways) in std::mem::take(&mut by_taken) {
                let rooks = Bits::members(row & !taken).map(|column| (1 << column, 1));
                for (column, rooks) in rooks.chain([(0, 0)]) {
                    self.meter.tick(8 + ways.len())?;
                    let sums: &mut Polynomial =
                        by_taken.entry((taken | column) & in_play).or_default();
                    let len = (ways.len() + rooks).min(self.degree + 1);
                    sums.resize(len.max(sums.len()), BigUint::ZERO);
                    for (sum, term) in sums[rooks..].iter_mut().zip(&ways) {
                        *sum += term;
                    }
                }
                if by_taken.len() > MOST_SETS {
                    return Ok(None);
                }
            }
        }
        Ok(by_taken.into_values().next())
    }

    fn by_exclusion(&mut self, rows: &[Row]) -> Result<Option<Polynomial>, Stop> {
        let columns = union(rows);
        let missing = rows.iter().map(|row| columns & !row).collect();
        let Some(on_missing) = self.of_parts(parts(missing), false)? else {
            return Ok(None);
        };
        let (rows, columns) = (rows.len(), columns.count_ones() as usize);
        let most = self.degree.min(rows).min(columns);
        let mut ways = vec![BigInt::ZERO; most + 1];
        for (wrong, on_missing) in on_missing.into_iter().enumerate().take(most + 1) {
            let sign = if wrong % 2 == 0 { 1 } else { -1 };
            let mut term = BigInt::from(on_missing) * sign;
            self.meter.tick(16 * most)?;
            // Each further rook may stand anywhere on the oblong that the others leave.
            for (men, sum) in ways.iter_mut().enumerate().skip(wrong) {
                *sum += &term;
                term = term * ((rows - men) * (columns - men)) / (men - wrong + 1);
            }
        }
        let unsigned = ways.into_iter().map(|ways| ways.into_parts().1);
        Ok(Some(unsigned.collect()))
    }
}
