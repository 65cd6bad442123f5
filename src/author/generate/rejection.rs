//! Why an attempt gave no puzzle, and why a whole request gave none.

use derive_more::{Display, From};

use super::Grade;
use crate::solve::Stop;

/// Where an attempt ended, shown as what that says of the request if every attempt ends there. The greater
/// came nearer to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, From)]
pub(crate) enum Rejection {
    #[display(
        "no way was found to stand every white piece on a lit square and give it a target of its \
         own; try other pieces or another size"
    )]
    NoPlacement,
    #[display("the pieces cannot all stand on the board at peace; try fewer, or a larger board")]
    NoRoom,
    #[display("the boards tried took too long to settle; try a smaller board or fewer pieces")]
    TooSlow,
    #[display("every board tried had a second solution; try another size or other pieces")]
    NotUnique,
    #[display(
        "every board tried could be lit with a piece to spare; try fewer pieces or a larger board"
    )]
    SparePiece,
    #[display("every board tried had a black man that made no difference; try fewer black pieces")]
    IdleBlackMan,
    #[display("no further board came out {_0}; try another difficulty, size or pieces")]
    OtherThan(Grade),
    #[display(
        "every further puzzle was a copy of an earlier one, turned or not; try a larger board"
    )]
    Duplicate,
    #[display("a limit was reached")]
    #[from]
    Stopped(Stop),
}

/// Why a request ends without its puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}")]
    Impossible(String),
    #[error("gave up with {0} of {1} puzzles found: {2}")]
    GaveUp(usize, usize, Rejection),
    #[error("undecided: the {} limit was reached", if *.0 == Stop::MemoryLimit { "memory" } else { "time" })]
    Stopped(Stop),
}
