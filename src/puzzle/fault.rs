//! The reasons why a placement is no solution.

use std::fmt;

use super::{Kind, Mark, Placed, Puzzle};
use crate::chess::{Grid, Piece, Square};

/// One reason why a placement is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    NotOnTarget(Square),
    Attack {
        attacker: Placed,
        victim: Placed,
    },
    Dark(Square),
    Clash(Clash, [Square; 2]),
}

/// How two men of a regions puzzle get in each other's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clash {
    SameRank,
    SameFile,
    SameRegion,
    Touching,
}

/// The faults that every kind shares: the wrong men, or men where none may stand.
pub(super) fn misplacements(puzzle: &Puzzle, men: &[Placed]) -> Vec<Fault> {
    let pieces = puzzle.pieces();
    let miscounted = Piece::ALL.into_iter().filter_map(|piece| {
        let wanted = pieces.iter().filter(|&&other| other == piece).count();
        let found = men.iter().filter(|man| man.piece == piece).count();
        (wanted != found).then_some(Fault::WrongNumber {
            piece,
            wanted,
            found,
        })
    });
    let mut faults: Vec<_> = miscounted.collect();
    let mut marks: Grid<Mark> = puzzle.marks();
    for &Placed { piece, square } in men {
        if !marks.size().contains(square) {
            faults.push(Fault::OffBoard(square));
            continue;
        }
        faults.extend(match marks[square] {
            Mark::Man(_) => Some(Fault::Taken(square)),
            Mark::Hole => Some(Fault::OnHole(square)),
            Mark::Empty if puzzle.kind() == Kind::Light => Some(Fault::NotOnTarget(square)),
            _ => None,
        });
        marks[square] = Mark::Man(piece.white());
    }
    faults
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::WrongNumber {
                piece,
                wanted,
                found,
            } => {
                let plural = if wanted == 1 { "" } else { "s" };
                write!(f, "the puzzle places {wanted} {piece}{plural}, not {found}")
            }
            Self::OffBoard(square) => write!(f, "{square} is off the board"),
            Self::Taken(square) => write!(f, "{square} already has a man on it"),
            Self::OnHole(square) => write!(f, "{square} is a hole"),
            Self::NotOnTarget(square) => write!(f, "{square} is not a target"),
            Self::Attack { attacker, victim } => write!(
                f,
                "the {} on {} attacks the {} on {}",
                attacker.piece, attacker.square, victim.piece, victim.square
            ),
            Self::Dark(square) => write!(f, "the target {square} stays dark"),
            Self::Clash(clash, [one, other]) => {
                let how = match clash {
                    Clash::SameRank => "share a rank",
                    Clash::SameFile => "share a file",
                    Clash::SameRegion => "share a region",
                    Clash::Touching => "touch",
                };
                write!(f, "the men on {one} and {other} {how}")
            }
        }
    }
}
