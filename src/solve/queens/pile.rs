//! Partial boards of one depth, laid out for vector lanes.

use super::partial::Partial;

/// The most lanes that any kernel has. A kernel reads and writes whole vectors, past the last board.
pub(super) const MOST_LANES: usize = 16;

/// A stack of boards, with a column for each field.
pub(super) struct Pile {
    cells: Vec<u32>,
    pub(super) len: usize,
}

/// The fields of [`Partial`], and the ranks of the next file that are still to be tried.
pub(super) struct Columns<'a> {
    pub(super) empty: &'a mut [u32],
    pub(super) rising: &'a mut [u32],
    pub(super) falling: &'a mut [u32],
    pub(super) untried: &'a mut [u32],
}

impl Pile {
    pub(super) fn with_room_for(boards: usize) -> Self {
        Self {
            cells: vec![0; 4 * (boards + MOST_LANES)],
            len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn columns(&mut self) -> Columns<'_> {
        let height = self.cells.len() / 4;
        let (empty, rest) = self.cells.split_at_mut(height);
        let (rising, rest) = rest.split_at_mut(height);
        let (falling, rest) = rest.split_at_mut(height);
        Columns {
            empty,
            rising,
            falling,
            untried: &mut rest[..height],
        }
    }

    pub(super) fn push(&mut self, board: Partial, untried: u32) {
        let top = self.len;
        let columns = self.columns();
        columns.empty[top] = board.empty;
        columns.rising[top] = board.rising;
        columns.falling[top] = board.falling;
        columns.untried[top] = untried;
        self.len += 1;
    }
}
