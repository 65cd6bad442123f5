//! A puzzle as someone described it, and the validation that turns it into a [`Puzzle`].

use super::{BlackMen, Kind, Light, NonAttacking, Puzzle, Region, Regions};
use crate::chess::{Grid, Man, Piece, Size, Square};

/// The most men that a puzzle may have, drawn ones included.
pub(crate) const MAX_MEN: usize = 16_384;

/// What is drawn on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    Empty,
    Target,
    /// A star of a lighting diagram. It is a claim, so the puzzle keeps an empty square.
    Lit,
    Hole,
    Man(Man),
    Region(Region),
}

impl Mark {
    fn suits(self, kind: Kind) -> bool {
        match self {
            Self::Empty | Self::Man(_) => kind != Kind::Regions,
            Self::Target | Self::Lit => kind == Kind::Light,
            Self::Hole => kind == Kind::NonAttacking,
            Self::Region(_) => kind == Kind::Regions,
        }
    }
}

/// A description of a puzzle, which may be wrong.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) kind: Kind,
    pub(crate) marks: Grid<Mark>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) black_men: BlackMen,
    /// The name of each [`Region`] that the marks use, by its number.
    pub(crate) region_names: Vec<String>,
}

/// Why a [`Setup`] is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("a {kind} board cannot have the mark on {square}")]
    ForeignMark {
        kind: Kind,
        square: Square,
        mark: Mark,
    },
    #[error("a nonattacking puzzle cannot have a pawn, as on {0}")]
    DrawnPawn(Square),
    #[error("a nonattacking puzzle cannot have pawns among its pieces")]
    PawnInPieces,
    #[error("{0} men are past the limit of 16,384")]
    TooManyMen(usize),
    #[error("a regions puzzle takes no pieces")]
    PiecesWithRegions,
    #[error("a regions board must be square, and this one is {0}")]
    OblongRegions(Size),
    #[error("a {side}x{side} board needs {side} regions, and this one has {found}")]
    RegionCount { side: usize, found: usize },
}

impl Setup {
    pub(crate) fn new(kind: Kind, marks: Grid<Mark>, pieces: Vec<Piece>) -> Self {
        Self {
            kind,
            marks,
            pieces,
            black_men: BlackMen::Light,
            region_names: Vec::new(),
        }
    }

    /// A puzzle with only a size: in Chess Light every square is a target.
    pub(crate) fn plain(kind: Kind, size: Size, pieces: Vec<Piece>) -> Self {
        let mark = if kind == Kind::Light {
            Mark::Target
        } else {
            Mark::Empty
        };
        Self::new(kind, Grid::filled(size, mark), pieces)
    }

    pub(crate) fn validate(self) -> Result<Puzzle, Vec<Flaw>> {
        let flaws = self.flaws();
        if !flaws.is_empty() {
            return Err(flaws);
        }
        Ok(match self.kind {
            Kind::NonAttacking => Puzzle::NonAttacking(NonAttacking::new(self)),
            Kind::Light => Puzzle::Light(Light::new(self)),
            Kind::Regions => Puzzle::Regions(Regions::new(self)),
        })
    }

    pub(super) fn squares_marked(&self, wanted: Mark) -> Vec<Square> {
        let marked = self.marks.iter().filter(|&(_, &mark)| mark == wanted);
        marked.map(|(square, _)| square).collect()
    }

    pub(super) fn drawn(&self) -> impl Iterator<Item = (Square, Man)> {
        self.marks.iter().filter_map(|(square, mark)| match mark {
            Mark::Man(man) => Some((square, *man)),
            _ => None,
        })
    }

    fn flaws(&self) -> Vec<Flaw> {
        let kind = self.kind;
        let foreign = self.marks.iter().filter(|(_, mark)| !mark.suits(kind));
        let mut flaws: Vec<_> = foreign
            .map(|(square, &mark)| Flaw::ForeignMark { kind, square, mark })
            .collect();
        let men = self.pieces.len() + self.drawn().count();
        if men > MAX_MEN {
            flaws.push(Flaw::TooManyMen(men));
        }
        match kind {
            Kind::NonAttacking => {
                let pawns = self.drawn().filter(|(_, man)| man.piece == Piece::Pawn);
                flaws.extend(pawns.map(|(square, _)| Flaw::DrawnPawn(square)));
                flaws.extend(
                    self.pieces
                        .contains(&Piece::Pawn)
                        .then_some(Flaw::PawnInPieces),
                );
            }
            Kind::Light => {}
            Kind::Regions => {
                flaws.extend((!self.pieces.is_empty()).then_some(Flaw::PiecesWithRegions));
                flaws.extend(self.region_flaw());
            }
        }
        flaws
    }

    fn region_flaw(&self) -> Option<Flaw> {
        let size = self.marks.size();
        if !size.is_square() {
            return Some(Flaw::OblongRegions(size));
        }
        let mut regions: Vec<_> = self.marks.iter().map(|(_, &mark)| mark).collect();
        regions.retain(|mark| matches!(mark, Mark::Region(_)));
        regions.sort_unstable();
        regions.dedup();
        let (side, found) = (size.width(), regions.len());
        (side != found).then_some(Flaw::RegionCount { side, found })
    }
}
