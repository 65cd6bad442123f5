//! The reasons why a placement is no solution.

use super::rules::Breach;
use super::{Mark, Placed, Position, Puzzle};
use crate::chess::{Grid, Piece, Square};

/// One reason why a placement is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The placement has `found` of a piece, and the puzzle has `wanted`.
    WrongNumber {
        piece: Piece,
        wanted: usize,
        found: usize,
    },
    OffBoard(Square),
    /// Another man, drawn or placed, is on the square.
    Taken(Square),
    OnHole(Square),
    OnWall(Square),
    NotOnTarget(Square),
    Broken(Breach),
}

/// The faults that come before any rule: the wrong men, or men where none may stand.
pub(super) fn misplacements(puzzle: &Puzzle, men: &[Placed]) -> Vec<Fault> {
    let (mut wanted, mut found) = ([0; Piece::COUNT], [0; Piece::COUNT]);
    (puzzle.pieces().iter()).for_each(|&piece| wanted[piece as usize] += 1);
    men.iter().for_each(|man| found[man.piece as usize] += 1);
    let open = puzzle.open().map(|open| open.piece);
    let miscounted = Piece::EVERY.into_iter().filter_map(|piece| {
        let (wanted, found) = (wanted[piece as usize], found[piece as usize]);
        (wanted != found && open != Some(piece)).then_some(Fault::WrongNumber {
            piece,
            wanted,
            found,
        })
    });
    let mut faults: Vec<_> = miscounted.collect();
    let mut marks: Grid<Mark> = puzzle.marks().clone();
    for man in men {
        let square = man.square;
        if !marks.size().contains(square) {
            faults.push(Fault::OffBoard(square));
            continue;
        }
        faults.extend(match marks[square] {
            Mark::Man(_) => Some(Fault::Taken(square)),
            Mark::Hole => Some(Fault::OnHole(square)),
            Mark::Wall => Some(Fault::OnWall(square)),
            mark if !mark.takes_a_man(puzzle.kind()) => Some(Fault::NotOnTarget(square)),
            _ => None,
        });
        marks[square] = Mark::Man(man.man());
    }
    faults
}

impl Fault {
    /// The squares to look at.
    pub(crate) fn squares(&self) -> Vec<Square> {
        match *self {
            Self::WrongNumber { .. } => Vec::new(),
            Self::OffBoard(square)
            | Self::Taken(square)
            | Self::OnHole(square)
            | Self::OnWall(square)
            | Self::NotOnTarget(square) => vec![square],
            Self::Broken(ref breach) => breach.squares(),
        }
    }

    /// A sentence on this fault of `men`.
    pub(crate) fn describe(&self, puzzle: &Puzzle, men: &[Placed]) -> String {
        match *self {
            Self::WrongNumber {
                piece,
                wanted,
                found,
            } => format!(
                "the puzzle places {}, not {found}",
                puzzle.roster().counted(wanted, piece)
            ),
            Self::OffBoard(square) => format!("{square} is off the board"),
            Self::Taken(square) => format!("{square} already has a man on it"),
            Self::OnHole(square) => format!("{square} is a hole"),
            Self::OnWall(square) => format!("{square} is a wall"),
            Self::NotOnTarget(square) => format!("{square} is not a target"),
            Self::Broken(ref breach) => breach.describe(puzzle, &Position::new(puzzle, men)),
        }
    }
}
