//! What the generator is asked for, and the requests that need no search to refuse.

use std::num::{NonZeroU8, NonZeroUsize};

use super::{Refusal, Rejection};
use crate::chess::{Grid, Movement, Piece, Size, Symmetry, file_name};
use crate::diagnostic::counted;
use crate::puzzle::{Kind, Mark, Puzzle, Setup};
use crate::reason::Grade;
use crate::solve::Budget;

/// Whatever is `None` is drawn afresh for each puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) family: Family,
    pub(crate) size: Size,
    pub(crate) stars: NonZeroU8,
    pub(crate) pieces: Option<Vec<Piece>>,
    pub(crate) black: Option<Vec<Piece>>,
    pub(crate) outline: Option<Outline>,
    pub(crate) difficulty: Option<Grade>,
    pub(crate) number: NonZeroUsize,
    pub(crate) seed: u64,
}

/// The kinds that have a generator.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Family {
    /// Chess Light
    Light,
    /// One queen in each rank, file and region, or with --stars, Star Battle
    Regions,
    /// Holes and drawn men that leave the pieces one way to stand at peace
    Nonattacking,
    /// Numbers that say how many men attack a square
    Custom,
}

/// The shape of a light puzzle's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Outline {
    /// Like itself in a mirror, or after half a turn
    Symmetric,
    /// One patch, joined edge to edge
    Connected,
    /// Scattered, if need be
    Any,
}

impl Family {
    pub(crate) const fn kind(self) -> Kind {
        match self {
            Self::Light => Kind::Light,
            Self::Regions => Kind::Regions,
            Self::Nonattacking => Kind::NonAttacking,
            Self::Custom => Kind::Custom,
        }
    }
}

impl Request {
    /// A board of the kind and the stars that are asked for.
    pub(super) fn puzzle(
        &self,
        marks: &Grid<Mark>,
        pieces: &[Piece],
        budget: &Budget,
    ) -> Result<Puzzle, Rejection> {
        budget.meter().tick(10 * marks.size().area())?;
        let mut setup = Setup::new(self.family.kind(), marks.clone(), pieces.to_vec());
        setup.stars = self.stars;
        let letters = (0..self.size.width() as u8).map(|index| file_name(index).to_uppercase());
        setup.region_names = letters.filter(|_| !setup.kind.takes_pieces()).collect();
        setup.validate().or(Err(Rejection::NotUnique))
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        let (kind, size, pieces) = (self.family.kind(), self.size, self.pieces.as_deref());
        let obstacle = match self.family {
            Family::Light => {
                light_obstacle(size, pieces, self.black.as_deref().unwrap_or_default())
            }
            Family::Regions => regions_obstacle(size, self.stars.get().into()),
            Family::Nonattacking | Family::Custom if self.difficulty.is_some() => Some(format!(
                "a {kind} puzzle has no grade, so it takes no --difficulty"
            )),
            Family::Nonattacking | Family::Custom => army_obstacle(kind, size, pieces),
        };
        obstacle.map_or(Ok(()), |reason| Err(Refusal::Impossible(reason)))
    }
}

fn crowding(men: usize, size: Size) -> Option<String> {
    let squares = counted(size.area(), "square");
    (men > size.area())
        .then(|| format!("{men} men do not fit on a {size} board, which has {squares}"))
}

fn army_obstacle(kind: Kind, size: Size, pieces: Option<&[Piece]>) -> Option<String> {
    match pieces {
        Some([]) => Some(format!("a {kind} puzzle needs a piece to place")),
        Some(pieces) if pieces.contains(&Piece::Pawn) && !kind.has_colours() => {
            Some(format!("a {kind} puzzle cannot have pawns"))
        }
        _ => crowding(pieces.map_or(1, <[_]>::len), size),
    }
}

fn light_obstacle(size: Size, pieces: Option<&[Piece]>, black: &[Piece]) -> Option<String> {
    let white = pieces.map_or(2, <[_]>::len);
    let men = white + black.len();
    let only_pawns = pieces.is_some_and(|pieces| pieces.iter().all(|&piece| piece == Piece::Pawn));
    if white < 2 {
        Some(
            "a light puzzle needs two white pieces or more, as no man lights its own square".into(),
        )
    } else if let crowded @ Some(_) = crowding(men, size) {
        crowded
    } else if only_pawns {
        Some("pawns alone make no light puzzle, as none of them can light the lowest".into())
    } else if let Some(&[one, other]) = pieces
        && !can_light_each_other(one, other)
    {
        Some(format!(
            "a {one} and a {other} alone make no light puzzle, as they cannot light each other"
        ))
    } else {
        None
    }
}

fn can_light_each_other(one: Piece, other: Piece) -> bool {
    let [one, other] = [one, other].map(|piece| Movement::of(piece.white()).rides());
    let back = |step| Symmetry::HalfTurn.turn(step);
    (one.iter()).any(|there| other.iter().any(|ride| ride.step == back(there.step)))
}

fn regions_obstacle(size: Size, stars: usize) -> Option<String> {
    if !size.is_square() {
        Some(format!("a regions board must be square, and {size} is not"))
    } else if stars > 1 && size.width() < 4 * stars {
        Some(format!(
            "no {size} puzzle with {stars} stars has a solution, as two stars would touch; try {0}x{0} or more",
            4 * stars
        ))
    } else if matches!(size.width(), 0 | 2 | 3) {
        Some(format!(
            "no {size} regions puzzle has a solution, as two of its queens would touch; try 4x4 or more"
        ))
    } else {
        None
    }
}
