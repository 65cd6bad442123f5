//! The reasons why a placement is no solution.

use super::rules::Breach;
use super::{Mark, Placed, Position, Puzzle};
use crate::chess::{Grid, Man, Piece, Square};

/// One reason why a placement is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The placement has `found` of a man, and the puzzle has `wanted`.
    WrongNumber {
        man: Man,
        wanted: usize,
        found: usize,
    },
    OffBoard(Square),
    /// Another man, drawn or placed, is on the square.
    Taken(Square),
    OnHole(Square),
    OnWall(Square),
    OnNumber(Square),
    NotOnTarget(Square),
    Broken(Breach),
}

/// The faults that come before any rule: the wrong men, or men where none may stand.
pub(super) fn misplacements(puzzle: &Puzzle, men: &[Placed]) -> Vec<Fault> {
    let (mut wanted, mut found) = ([[0; 2]; Piece::COUNT], [[0; 2]; Piece::COUNT]);
    let slot = |man: Man| (man.piece as usize, man.colour as usize);
    (puzzle.army().men().iter().copied().map(slot))
        .for_each(|(piece, colour)| wanted[piece][colour] += 1);
    (men.iter().map(|man| slot(man.man()))).for_each(|(piece, colour)| found[piece][colour] += 1);
    if let Some(open) = puzzle.open() {
        (open.men().map(slot))
            .for_each(|(piece, colour)| wanted[piece][colour] = open.number_in(men));
    }
    let kinds = Piece::EVERY
        .into_iter()
        .filter(|&piece| wanted[piece as usize] != found[piece as usize]);
    let miscounted = kinds
        .flat_map(|piece| [piece.white(), piece.black()])
        .filter_map(|man| {
            let (piece, colour) = slot(man);
            let (wanted, found) = (wanted[piece][colour], found[piece][colour]);
            (wanted != found).then_some(Fault::WrongNumber { man, wanted, found })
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
            Mark::Number(_) => Some(Fault::OnNumber(square)),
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
            | Self::OnNumber(square)
            | Self::NotOnTarget(square) => vec![square],
            Self::Broken(ref breach) => breach.squares(),
        }
    }

    /// A sentence on this fault of `men`.
    pub(crate) fn describe(&self, puzzle: &Puzzle, men: &[Placed]) -> String {
        match *self {
            Self::WrongNumber { man, wanted, found } => {
                format!(
                    "the puzzle places {}, not {found}",
                    puzzle.counted(wanted, man)
                )
            }
            Self::OffBoard(square) => format!("{square} is off the board"),
            Self::Taken(square) => format!("{square} already has a man on it"),
            Self::OnHole(square) => format!("{square} is a hole"),
            Self::OnWall(square) if puzzle.has_regions() => format!("{square} is in no region"),
            Self::OnWall(square) => format!("{square} is a wall"),
            Self::OnNumber(square) => format!("{square} has a number, and takes no man"),
            Self::NotOnTarget(square) => format!("{square} is not a target"),
            Self::Broken(ref breach) => breach.describe(puzzle, &Position::new(puzzle, men)),
        }
    }
}
