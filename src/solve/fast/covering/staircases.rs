//! Squares as the crossings of *rows* and *columns*: the lines of a man who only rides, in two directions.
//!
//! Those are ranks and files for a rook, and diagonals for a bishop. Squares that share no line fall into
//! groups, as the colours do for bishops. A group is a *staircase*, or Ferrers board, if each row crosses
//! every column that a shorter one does. Rectangles are so for rooks, and squares for bishops.

use std::mem::take;

use disjoint::DisjointSet;

use crate::chess::{Geometry, Movement, Range, Square};

/// Rows of one length.
#[derive(Clone, Copy)]
pub(super) struct Stair {
    pub(super) rows: usize,
    /// The columns that they cross and no shorter row does.
    pub(super) new_columns: usize,
}

/// Each group with its shortest rows first. `None` unless the man has just two lines, each group is a
/// staircase, and no two lines cross twice, as they may on a torus.
pub(super) fn of(
    geometry: &Geometry,
    movement: &Movement,
    squares: &[Square],
) -> Option<Vec<Vec<Stair>>> {
    let rides = movement.rides();
    let forwards = rides.iter().filter(|ride| ride.step > (0, 0));
    let [across, down] = forwards.collect::<Vec<_>>()[..] else {
        return None;
    };
    if rides.iter().any(|ride| ride.range != Range::Unlimited) {
        return None;
    }
    let [(row_of, rows), (column_of, columns)] =
        [across, down].map(|ride| geometry.line_numbers(ride.step));
    let (mut groups, mut rows) = (DisjointSet::with_len(rows), vec![Vec::new(); rows]);
    let mut first_rows = vec![None; columns];
    for &square in squares {
        let (row, column) = (usize::from(row_of[square]), usize::from(column_of[square]));
        rows[row].push(column);
        groups.join(row, *first_rows[column].get_or_insert(row));
    }
    rows.iter_mut().for_each(|row| row.sort_unstable());
    if !rows
        .iter()
        .all(|row| row.is_sorted_by(|one, next| one < next))
    {
        return None;
    }
    let rows_of =
        |group: Vec<usize>| Vec::from_iter(group.into_iter().map(|row| take(&mut rows[row])));
    let groups = groups.sets().into_iter().map(rows_of);
    groups
        .filter(|rows| !rows[0].is_empty())
        .map(staircase)
        .collect()
}

/// `None` if the rows, each a sorted list of columns, do not nest.
fn staircase(mut rows: Vec<Vec<usize>>) -> Option<Vec<Stair>> {
    rows.sort_by_key(Vec::len);
    let mut shorter: &[usize] = &[];
    let stairs = rows.chunk_by(|one, other| one == other).map(|same| {
        let row = &same[0];
        let nests = shorter
            .iter()
            .all(|column| row.binary_search(column).is_ok());
        let new_columns = row.len() - std::mem::replace(&mut shorter, row).len();
        let rows = same.len();
        nests.then_some(Stair { rows, new_columns })
    });
    stairs.collect()
}
