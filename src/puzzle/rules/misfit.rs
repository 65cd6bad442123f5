//! Why a rule does not fit its puzzle. It would be true or false of nothing, which no author means.

use super::{Among, Lines, Men, Relation, Rule, Side, Subject, Things};
use crate::chess::{Size, Square, Surface};
use crate::puzzle::{Army, Board, Kind, Mark};

/// A board has about a quarter as many straight lines as pairs of squares.
const MOST_SQUARES_FOR_STRAIGHT_LINES: usize = 64 * 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Misfit {
    /// With his noun.
    #[error("this puzzle has no {0}")]
    NoSuchMan(String),
    #[error("colour means nothing in a {0} puzzle")]
    Colourless(Kind),
    #[error("the men all have one colour, so none has an enemy")]
    NoEnemy,
    #[error("this board has no target")]
    NoTarget,
    #[error("this board has no regions")]
    NoRegion,
    #[error("{0} is off the {1} board")]
    OffBoard(Square, Size),
    #[error("{0} is a hole, a wall or in no region, so no rule can speak of it")]
    NoSquare(Square),
    #[error("diagonals and lines need a plane, and this board is a {0}")]
    Curved(Surface),
    #[error("a rule on every line is for boards of up to 4,096 squares, and this one is {0}")]
    TooManyLines(Size),
    #[error("on a regions board a rule can only say what a square or a line holds")]
    AttackAmongRegions,
}

impl Rule {
    pub(in crate::puzzle) fn misfit(
        self,
        kind: Kind,
        board: &Board,
        army: &Army,
    ) -> Option<Misfit> {
        let (size, surface) = (board.size(), board.geometry().surface());
        let of_things = |things| match things {
            Things::Men(men) => men.misfit(kind, army),
            Things::Squares(squares) => match squares.among {
                Among::Targets if board.targets().is_empty() => Some(Misfit::NoTarget),
                Among::Only(square) if !size.contains(square) => {
                    Some(Misfit::OffBoard(square, size))
                }
                Among::Only(square) if matches!(board.marks()[square], Mark::Hole | Mark::Wall) => {
                    Some(Misfit::NoSquare(square))
                }
                _ => None,
            },
        };
        match self.subject {
            _ if board.has_regions() && self.relation != Relation::Holds => {
                Some(Misfit::AttackAmongRegions)
            }
            Subject::Lines(Lines::Regions) if !board.has_regions() => Some(Misfit::NoRegion),
            Subject::Lines(Lines::Diagonals | Lines::Straight) if surface != Surface::Plane => {
                Some(Misfit::Curved(surface))
            }
            Subject::Lines(Lines::Straight) if size.area() > MOST_SQUARES_FOR_STRAIGHT_LINES => {
                Some(Misfit::TooManyLines(size))
            }
            _ => self.things().find_map(of_things),
        }
    }
}

impl Men {
    fn misfit(self, kind: Kind, army: &Army) -> Option<Misfit> {
        let men = army.men_in_use();
        let is_there = |&man| men.iter().any(|&subject| self.includes(man, Some(subject)));
        match self.side {
            Some(_) if !kind.has_colours() => Some(Misfit::Colourless(kind)),
            _ if self == Self::ALL || men.iter().any(is_there) => None,
            Some(Side::Enemy) if self.piece.is_none() => Some(Misfit::NoEnemy),
            _ => Some(Misfit::NoSuchMan(self.noun(army.roster(), 1))),
        }
    }
}
