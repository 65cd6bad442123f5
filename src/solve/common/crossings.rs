//! Squares as the crossings of *rows* and *columns*: the lines of a man who rides in two directions.
//!
//! Those are ranks and files for a rook, and diagonals for a bishop.

use disjoint::DisjointSet;
use itertools::Itertools;

use crate::chess::{Geometry, Square, Step};

/// The columns that a row crosses.
pub(crate) type Row = u128;

pub(crate) struct Crossings {
    /// They share no column, as the two colours do not for bishops.
    pub(crate) parts: Vec<Vec<Row>>,
    /// On how many squares a row crosses a column. That may be several where edges are joined.
    pub(crate) squares: usize,
}

impl Crossings {
    /// `None` if the columns of a part do not fit a [`Row`], or some lines cross more often than others.
    pub(crate) fn new(
        geometry: &Geometry,
        steps: [Step; 2],
        squares: impl Iterator<Item = Square>,
    ) -> Option<Self> {
        let [(row_of, rows), (column_of, columns)] = steps.map(|step| geometry.line_numbers(step));
        let places = squares.map(|at| (usize::from(row_of[at]), rows + usize::from(column_of[at])));
        let (repeats, places): (Vec<_>, Vec<_>) =
            places.sorted_unstable().dedup_with_count().unzip();
        let (mut lines, mut crossed) = (
            DisjointSet::with_len(rows + columns),
            vec![Vec::new(); rows],
        );
        for &(row, column) in &places {
            lines.join(row, column);
            crossed[row].push(column);
        }
        let mut found = Vec::new();
        for part in lines.sets() {
            let (own_rows, own_columns) = part.split_at(part.partition_point(|&line| line < rows));
            let bit = |column| Row::checked_shl(1, own_columns.binary_search(column).ok()? as u32);
            let masks = own_rows
                .iter()
                .map(|&row| crossed[row].iter().map(bit).sum::<Option<Row>>());
            found.extend(parts(masks.collect::<Option<_>>()?));
        }
        repeats.iter().all_equal().then(|| Self {
            parts: found,
            squares: repeats.first().copied().unwrap_or(1),
        })
    }
}

/// The parts that share no column. Within one, each row touches an earlier row.
pub(crate) fn parts(mut rows: Vec<Row>) -> Vec<Vec<Row>> {
    rows.retain(|&row| row != 0);
    let mut parts = Vec::new();
    while let Some(&(mut columns)) = rows.first() {
        let mut part = Vec::new();
        while let Some(index) = rows.iter().position(|row| row & columns != 0) {
            columns |= rows[index];
            part.push(rows.remove(index));
        }
        parts.push(part);
    }
    parts
}

pub(crate) fn union(rows: &[Row]) -> Row {
    rows.iter().fold(0, |columns, row| columns | row)
}

/// The lengths of the `rows`, rising, if they make a *staircase*, or Ferrers board: each crosses every column that a
/// shorter one does. Rectangles are so for rooks, and squares for bishops.
pub(crate) fn staircase(rows: &[Row]) -> Option<Vec<usize>> {
    let rows = rows.iter().sorted_by_key(|row| row.count_ones());
    let nest = rows
        .clone()
        .tuple_windows()
        .all(|(shorter, longer)| shorter & !longer == 0);
    nest.then(|| rows.map(|row| row.count_ones() as usize).collect())
}
