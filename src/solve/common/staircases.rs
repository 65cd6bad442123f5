//! Squares as the crossings of *rows* and *columns*: the lines of a man who only rides, in two directions.
//!
//! Those are ranks and files for a rook, and diagonals for a bishop. Squares that share no line fall into
//! groups, as the colours do for bishops. A group is a *staircase*, or Ferrers board, if each row crosses
//! every column that a shorter one does. Rectangles are so for rooks, and squares for bishops.

use super::UnionFind;
use crate::chess::{Geometry, Grid, Movement, Range, Square};

/// Rows of one length.
#[derive(Clone, Copy)]
pub(crate) struct Stair {
    pub(crate) rows: usize,
    /// The columns that they cross and no shorter row does.
    pub(crate) new_columns: usize,
}

pub(crate) struct Staircases {
    /// Each with its shortest rows first.
    pub(crate) groups: Vec<Vec<Stair>>,
    /// On how many squares a row crosses a column. That may be several where edges are joined.
    pub(crate) crossings: usize,
}

impl Staircases {
    /// `None` unless the man has just two lines, each group is a staircase, and all lines that cross do so
    /// equally often.
    pub(crate) fn new(
        geometry: &Geometry,
        movement: &Movement,
        squares: &[Square],
    ) -> Option<Self> {
        let rides = movement.rides();
        let forwards = rides.iter().filter(|ride| ride.step > (0, 0));
        let [across, down] = forwards.collect::<Vec<_>>()[..] else {
            return None;
        };
        if rides.iter().any(|ride| ride.range != Range::Unlimited) {
            return None;
        }
        let numbers = |step| {
            let mut numbers = Grid::filled(geometry.size(), 0);
            let lines = geometry.lines(step);
            for (number, line) in lines.iter().enumerate() {
                line.iter().for_each(|&square| numbers[square] = number);
            }
            (numbers, lines.len())
        };
        let ((row_of, rows), (column_of, columns)) = (numbers(across.step), numbers(down.step));
        let (mut groups, mut rows) = (UnionFind::new(rows), vec![Vec::new(); rows]);
        let mut first_rows = vec![None; columns];
        for &square in squares {
            let (row, column) = (row_of[square], column_of[square]);
            rows[row].push(column);
            groups.join(row, *first_rows[column].get_or_insert(row));
        }
        rows.iter_mut().for_each(|row| row.sort_unstable());
        let repeats = rows.iter().flat_map(|row| row.chunk_by(PartialEq::eq));
        let mut repeats = repeats.map(<[_]>::len);
        let crossings = repeats.next().unwrap_or(1);
        if repeats.any(|times| times != crossings) {
            return None;
        }
        rows.iter_mut().for_each(Vec::dedup);
        let groups = groups.sort(rows).into_iter();
        let groups = groups.filter(|rows| !rows[0].is_empty()).map(staircase);
        let groups = groups.collect::<Option<_>>()?;
        Some(Self { groups, crossings })
    }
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
