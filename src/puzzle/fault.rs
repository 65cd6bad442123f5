//! The reasons why a placement is no solution.

use std::collections::BTreeMap;
use std::mem::replace;

use super::rules::Breach;
use super::{Mark, Placed, Position, Puzzle};
use crate::chess::{Man, Square};

/// One reason why a placement is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The placement has `found` of a man, and the puzzle has `wanted`.
    WrongNumber {
        man: Man,
        wanted: usize,
        found: usize,
    },
    /// The square takes no man, for what is there: a mark or another man. Off the board there is nothing.
    Misplaced(Square, Option<Mark>),
    Broken(Breach),
}

/// The faults that come before any rule: the wrong men, or men where none may stand.
pub(super) fn misplacements(puzzle: &Puzzle, men: &[Placed]) -> Vec<Fault> {
    let open = puzzle.open().map_or(0, |open| open.number_in(men));
    let squads = puzzle.army().squads().into_iter();
    let mut numbers = BTreeMap::from_iter(squads.map(|(man, n)| (man, (n.unwrap_or(open), 0))));
    let (mut marks, mut misplaced) = (puzzle.marks().clone(), Vec::new());
    for &man in men {
        numbers.entry(man.man()).or_default().1 += 1;
        let is_on_board = marks.size().contains(man.square);
        let mark = is_on_board.then(|| replace(&mut marks[man.square], Mark::Man(man.man())));
        if !mark.is_some_and(|mark| mark.takes_a_man(puzzle.kind())) {
            misplaced.push(Fault::Misplaced(man.square, mark));
        }
    }
    numbers.retain(|_, (wanted, found)| wanted != found);
    let miscounted = |(man, (wanted, found))| Fault::WrongNumber { man, wanted, found };
    numbers
        .into_iter()
        .map(miscounted)
        .chain(misplaced)
        .collect()
}

impl Fault {
    /// The squares to look at.
    pub(crate) fn squares(&self) -> Vec<Square> {
        match *self {
            Self::WrongNumber { .. } => Vec::new(),
            Self::Misplaced(square, _) => vec![square],
            Self::Broken(ref breach) => breach.squares(),
        }
    }

    /// A sentence on this fault of `men`.
    pub(crate) fn describe(&self, puzzle: &Puzzle, men: &[Placed]) -> String {
        match *self {
            Self::WrongNumber { man, wanted, found } => {
                let wanted = puzzle.counted(wanted, man);
                format!("the puzzle places {wanted}, not {found}")
            }
            Self::Misplaced(square, mark) => match mark {
                None => format!("{square} is off the board"),
                Some(Mark::Man(_)) => format!("{square} already has a man on it"),
                Some(Mark::Hole) => format!("{square} is a hole"),
                Some(Mark::Wall) if puzzle.has_regions() => format!("{square} is in no region"),
                Some(Mark::Wall) => format!("{square} is a wall"),
                Some(Mark::Number(_)) => format!("{square} has a number, and takes no man"),
                Some(_) => format!("{square} is not a target"),
            },
            Self::Broken(ref breach) => breach.describe(puzzle, &Position::new(puzzle, men)),
        }
    }
}
