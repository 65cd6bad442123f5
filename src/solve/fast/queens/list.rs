//! Lists the solutions of an open board in lexicographic order, by filling the files from the left.

use std::ops::ControlFlow;

use super::partial::Partial;
use crate::chess::{Piece, Square};
use crate::puzzle::Placed;
use crate::solve::{Budget, Meter, Sink, Stop, stream};

/// `files` are the free ranks of each file.
pub(super) fn list(files: &[u32], budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let empty = Start {
        board: Partial::empty_board(files.len()),
        queens: Vec::new(),
    };
    // Tasks this deep are worth a thread's time, and their solutions mostly fit its outbox.
    let (early, late) = files.split_at(files.len().div_ceil(2).saturating_sub(3));
    let starts = empty.extended_over(early);
    stream(starts, budget, sink, |mut start, meter, sink| {
        complete(start.board, late, &mut start.queens, meter, sink).map(drop)
    })
}

struct Start {
    board: Partial,
    queens: Vec<Placed>,
}

impl Start {
    fn extended_over(self, files: &[u32]) -> Box<dyn Iterator<Item = Self> + Send + '_> {
        let Some((&free, later)) = files.split_first() else {
            return Box::new(std::iter::once(self));
        };
        Box::new(self.board.extensions(free).flat_map(move |(rank, board)| {
            let queens = [&self.queens[..], &[next_queen(&self.queens, rank)]].concat();
            Self { board, queens }.extended_over(later)
        }))
    }
}

fn complete(
    board: Partial,
    files: &[u32],
    queens: &mut Vec<Placed>,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_>,
) -> Result<ControlFlow<()>, Stop> {
    let Some((&free, later)) = files.split_first() else {
        return Ok(sink(queens));
    };
    meter.tick(1)?;
    for (rank, extended) in board.extensions(free) {
        if later
            .first()
            .is_some_and(|free| extended.safe_ranks() & free == 0)
        {
            continue;
        }
        queens.push(next_queen(queens, rank));
        if complete(extended, later, queens, meter, sink)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        queens.pop();
    }
    Ok(ControlFlow::Continue(()))
}

fn next_queen(queens: &[Placed], rank: u8) -> Placed {
    Placed::new(Piece::Queen, Square::new(queens.len() as u8, rank))
}
