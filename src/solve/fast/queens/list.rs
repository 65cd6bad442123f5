//! Lists the solutions of a plain board in lexicographic order, by filling the files from the left.

use super::partial::Partial;
use crate::chess::{Piece, Square};
use crate::puzzle::Placed;
use crate::solve::{Budget, Meter, Sink, Stop, stream};

pub(super) fn list(side: usize, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let mut starts: Box<dyn Iterator<Item = (Partial, Vec<Placed>)> + Send> =
        Box::new(std::iter::once((Partial::empty_board(side), Vec::new())));
    // Tasks this deep are worth a thread's time, and their solutions mostly fit its outbox.
    for _ in 0..side.div_ceil(2).saturating_sub(3) {
        starts = Box::new(starts.flat_map(|(board, queens)| {
            let with = move |rank| [&queens[..], &[next_queen(&queens, rank)]].concat();
            (board.extensions(u32::MAX)).map(move |(rank, board)| (board, with(rank)))
        }));
    }
    stream(starts, budget, sink, |(board, mut queens), meter, sink| {
        complete(board, &mut queens, meter, sink)
    })
}

fn complete(
    board: Partial,
    queens: &mut Vec<Placed>,
    meter: &mut Meter<'_>,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    if board.empty == 0 {
        return sink(queens);
    }
    meter.tick(1)?;
    for (rank, extended) in board.extensions(u32::MAX) {
        if extended.empty != 0 && extended.safe_ranks() == 0 {
            continue;
        }
        queens.push(next_queen(queens, rank));
        complete(extended, queens, meter, sink)?;
        queens.pop();
    }
    Ok(())
}

fn next_queen(queens: &[Placed], rank: u8) -> Placed {
    Placed::new(Piece::Queen, Square::new(queens.len() as u8, rank))
}
