//! Lists the solutions of a plain board in lexicographic order, by filling the files from the left.

use std::ops::ControlFlow;

use super::partial::Partial;
use crate::chess::{Piece, Square};
use crate::puzzle::Placed;
use crate::solve::{Budget, Meter, Sink, Stop, stream};

/// `side` must be at most 32.
pub(super) fn list(side: usize, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let empty = Start {
        board: Partial::empty_board(side),
        queens: Vec::new(),
    };
    // Tasks this deep are worth a thread's time, and their solutions mostly fit its outbox.
    let starts = empty.extended_by(side.div_ceil(2).saturating_sub(3));
    stream(starts, budget, sink, |mut start, meter, sink| {
        complete(start.board, &mut start.queens, meter, sink).map(drop)
    })
}

struct Start {
    board: Partial,
    queens: Vec<Placed>,
}

impl Start {
    fn extended_by(self, files: usize) -> Box<dyn Iterator<Item = Self> + Send> {
        if files == 0 {
            return Box::new(std::iter::once(self));
        }
        Box::new(
            self.board
                .extensions(u32::MAX)
                .flat_map(move |(rank, board)| {
                    let queens = [&self.queens[..], &[next_queen(&self.queens, rank)]].concat();
                    Self { board, queens }.extended_by(files - 1)
                }),
        )
    }
}

fn complete(
    board: Partial,
    queens: &mut Vec<Placed>,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_>,
) -> Result<ControlFlow<()>, Stop> {
    if board.empty == 0 {
        return Ok(sink(queens));
    }
    meter.tick(1)?;
    for (rank, extended) in board.extensions(u32::MAX) {
        if extended.safe_ranks() == 0 && extended.empty != 0 {
            continue;
        }
        queens.push(next_queen(queens, rank));
        if complete(extended, queens, meter, sink)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        queens.pop();
    }
    Ok(ControlFlow::Continue(()))
}

fn next_queen(queens: &[Placed], rank: u8) -> Placed {
    Placed::new(Piece::Queen, Square::new(queens.len() as u8, rank))
}
