//! What a man can do, as data.

use std::fmt;
use std::ops::Add;
use std::sync::LazyLock;

use super::{Colour, Man, Piece, Symmetry};

/// A jump of so many files to the right and ranks up.
pub(crate) type Step = (i8, i8);

/// How many times in a row a man may take one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Range {
    UpTo(u16),
    Unlimited,
}

impl Range {
    pub(crate) const LEAP: Self = Self::UpTo(1);

    pub(crate) fn steps(self) -> usize {
        match self {
            Self::UpTo(steps) => steps.into(),
            Self::Unlimited => usize::MAX,
        }
    }
}

/// One step, repeated within a range until something stops it. A leap is a ride of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ride {
    pub(crate) step: Step,
    pub(crate) range: Range,
}

impl Ride {
    pub(crate) fn is_leap(self) -> bool {
        self.range == Range::LEAP
    }
}

/// The rides of a man: one for each step, shortest first and then anticlockwise.
///
/// Every man but the pawn can ride back the way he came.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Movement(Vec<Ride>);

/// Each step that leads right or up, and how often it may be taken: `(1,0)x2 (1,1)*`.
impl fmt::Display for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = |ride: &Ride| match (ride.step, ride.range) {
            ((files, ranks), Range::LEAP) => format!("({files},{ranks})"),
            ((files, ranks), Range::UpTo(most)) => format!("({files},{ranks})x{most}"),
            ((files, ranks), Range::Unlimited) => format!("({files},{ranks})*"),
        };
        let onward = self.0.iter().filter(|ride| ride.step > (0, 0));
        f.write_str(&Vec::from_iter(onward.map(spelt)).join(" "))
    }
}

impl Movement {
    /// The steps (±a,±b) and (±b,±a). Neither number may be negative, and (0,0) is no move at all.
    pub(crate) fn all_round((a, b): Step, range: Range) -> Self {
        let steps = Symmetry::ALL.map(|symmetry| symmetry.turn((a, b)));
        Self::along(&steps, range)
    }

    fn along(steps: &[Step], range: Range) -> Self {
        Self::of_rides(steps.iter().map(|&step| Ride { step, range }).collect())
    }

    fn of_rides(mut rides: Vec<Ride>) -> Self {
        rides.retain(|ride| ride.step != (0, 0) && ride.range.steps() > 0);
        rides.sort_by_key(|ride| (step_order(ride.step), std::cmp::Reverse(ride.range)));
        rides.dedup_by_key(|ride| ride.step);
        Self(rides)
    }

    /// How a man with a name moves. One that a legend defines has no move outside his `Roster`.
    pub(crate) fn of(man: Man) -> &'static Self {
        static WHITE: LazyLock<[Movement; Piece::COUNT]> =
            LazyLock::new(|| Piece::EVERY.map(Movement::of_white));
        static BLACK_PAWN: LazyLock<Movement> =
            LazyLock::new(|| Movement::of_white(Piece::Pawn).turned(Symmetry::Flip));
        match (man.piece, man.colour) {
            (Piece::Pawn, Colour::Black) => &BLACK_PAWN,
            (piece, _) => &WHITE[piece as usize],
        }
    }

    fn of_white(piece: Piece) -> Self {
        let leaper = |a, b| Self::all_round((a, b), Range::LEAP);
        let rider = |a, b| Self::all_round((a, b), Range::Unlimited);
        match piece {
            Piece::King => leaper(0, 1) + leaper(1, 1),
            Piece::Queen => rider(0, 1) + rider(1, 1),
            Piece::Rook => rider(0, 1),
            Piece::Bishop => rider(1, 1),
            Piece::Knight => leaper(1, 2),
            Piece::Pawn => Self::along(&[(-1, 1), (1, 1)], Range::LEAP),
            Piece::Wazir => leaper(0, 1),
            Piece::Fers => leaper(1, 1),
            Piece::Dabbaba => leaper(0, 2),
            Piece::Alfil => leaper(2, 2),
            Piece::Camel => leaper(1, 3),
            Piece::Zebra => leaper(2, 3),
            Piece::Giraffe => leaper(1, 4),
            Piece::Antelope => leaper(3, 4),
            Piece::Nightrider => rider(1, 2),
            Piece::Amazon => rider(0, 1) + rider(1, 1) + leaper(1, 2),
            Piece::Empress => rider(0, 1) + leaper(1, 2),
            Piece::Princess => rider(1, 1) + leaper(1, 2),
            Piece::Semiqueen => rider(0, 1) + Self::along(&[(1, 1), (-1, -1)], Range::Unlimited),
            super::custom!() => Self::default(),
        }
    }

    pub(crate) fn rides(&self) -> &[Ride] {
        &self.0
    }

    /// Whether he attacks wherever a man with `ride` does.
    pub(crate) fn has_ride(&self, ride: Ride) -> bool {
        (self.0.iter()).any(|own| own.step == ride.step && own.range >= ride.range)
    }

    /// Whether he only leaps, so that no man ever blocks him.
    pub(crate) fn is_leaper(&self) -> bool {
        self.0.iter().all(|ride| ride.is_leap())
    }

    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let turn = |ride: &Ride| Ride {
            step: symmetry.turn(ride.step),
            ..*ride
        };
        Self::of_rides(self.0.iter().map(turn).collect())
    }

    pub(crate) fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        self.0.iter().all(|&Ride { step, range }| {
            let step = symmetry.turn(step);
            self.0.contains(&Ride { step, range })
        })
    }
}

impl Add for Movement {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        Self::of_rides(self.0)
    }
}

/// Sorts by length, and then anticlockwise from the east.
fn step_order((files, ranks): Step) -> (i32, bool, i32) {
    let (x, y) = (i32::from(files), i32::from(ranks));
    let is_below = y < 0 || (y == 0 && x < 0);
    (x * x + y * y, is_below, if is_below { x } else { -x })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(piece: Piece) -> Vec<Step> {
        let rides = Movement::of(piece.white()).rides();
        rides.iter().map(|ride| ride.step).collect()
    }

    #[test]
    fn a_step_goes_all_round_once() {
        assert_eq!(steps(Piece::Rook), [(1, 0), (0, 1), (-1, 0), (0, -1)]);
        assert_eq!(steps(Piece::Alfil), [(2, 2), (-2, 2), (-2, -2), (2, -2)]);
        assert_eq!(steps(Piece::Camel).len(), 8);
    }

    #[test]
    fn a_sum_keeps_the_longer_range() {
        let [king, queen, rook, bishop] = [Piece::King, Piece::Queen, Piece::Rook, Piece::Bishop]
            .map(|piece| Movement::of(piece.white()).clone());
        assert_eq!(king + bishop + rook, queen);
    }

    #[test]
    fn only_pawns_and_semiqueens_lose_a_symmetry() {
        let kept = |piece: &Piece| {
            let movement = Movement::of(piece.white());
            let keeps = |symmetry: &&Symmetry| movement.is_kept_by(**symmetry);
            (*piece, Symmetry::ALL.iter().filter(keeps).count())
        };
        let lopsided: Vec<_> = (Piece::NAMED.iter().map(kept))
            .filter(|&(_, kept)| kept < 8)
            .collect();
        assert_eq!(lopsided, [(Piece::Pawn, 2), (Piece::Semiqueen, 4)]);
    }
}
