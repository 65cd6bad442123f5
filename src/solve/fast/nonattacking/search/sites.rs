//! The numbering of the squares in a search's masks.

use crate::chess::{Geometry, Grid, Square};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::squad::Lines;

/// The open squares of a board, numbered row by row.
pub(super) struct Sites {
    pub(super) squares: Vec<Square>,
    /// The first site of the row that each is in.
    pub(super) row_starts: Vec<u16>,
    pub(super) numbers: Grid<Option<u16>>,
    pub(super) words: usize,
}

impl Sites {
    pub(super) fn new(board: &Board) -> Self {
        let open = board.open_to(&|_| true);
        let mut numbers = Grid::filled(board.size, None);
        let (mut squares, mut row_starts) = (Vec::new(), Vec::new());
        for line in rows(board) {
            let start = squares.len() as u16;
            for square in line.into_iter().filter(|&square| open[square]) {
                numbers[square] = Some(squares.len() as u16);
                squares.push(square);
                row_starts.push(start);
            }
        }
        Self {
            words: squares.len().div_ceil(64).max(1),
            squares,
            row_starts,
            numbers,
        }
    }

    /// Whether the sites of each row are all on one of `lines`.
    pub(super) fn rows_lie_on(&self, lines: &Lines) -> bool {
        let line = |site: usize| lines.through(self.squares[site]);
        (self.row_starts.iter().enumerate()).all(|(site, &start)| line(site) == line(start.into()))
    }
}

/// The lines of a lone squad that rides no rank or file, the shortest first, since few rows ahead then show
/// soonest that the men do not fit. Otherwise the ranks or the files, whichever are fewer.
fn rows(board: &Board) -> Vec<Vec<Square>> {
    let slanted = match &board.squads[..] {
        [squad] if !squad.rides_straight() => squad.lines.first(),
        _ => None,
    };
    let straight = if board.size.width() >= board.size.height() {
        (1, 0)
    } else {
        (0, 1)
    };
    let mut rows = match slanted {
        Some(lines) => board.geometry.lines(lines.step),
        None => Geometry::flat(board.size).lines(straight),
    };
    rows.sort_by_key(Vec::len);
    rows
}
