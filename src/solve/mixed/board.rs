//! A puzzle as these engines see it: squads of like men, and the squares open to each.
//!
//! When no man attacks another, no line is ever blocked, so a placement is a solution just when every
//! pair of men is at peace. Holes and drawn men only close squares.

use std::iter::successors;

use crate::chess::{Grid, Piece, Size, Square, Symmetry};
use crate::puzzle::NonAttacking;
use crate::solve::{Meter, Stop};

/// Far-reaching kinds first: they leave the fewest squares to the others.
const BY_REACH: [Piece; 5] = [
    Piece::Queen,
    Piece::Rook,
    Piece::Bishop,
    Piece::King,
    Piece::Knight,
];
pub(super) const MOST_SQUADS: usize = BY_REACH.len();

/// The men of one kind that are to be placed: at least one.
#[derive(Clone)]
pub(super) struct Squad {
    pub(super) piece: Piece,
    pub(super) men: usize,
    pub(super) open: Grid<bool>,
}

#[derive(Clone)]
pub(super) struct Board {
    pub(super) size: Size,
    pub(super) squads: Vec<Squad>,
    /// The identity comes first.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) is_plain: bool,
}

impl Board {
    /// `None` if the drawn men attack each other.
    pub(super) fn new(puzzle: &NonAttacking, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let size = puzzle.size();
        let mut open = Grid::filled(size, true);
        puzzle.holes().iter().for_each(|&hole| open[hole] = false);
        let squad = |piece| {
            let men = puzzle.pieces().iter().filter(|&&man| man == piece).count();
            (men > 0).then(|| Squad {
                piece,
                men,
                open: open.clone(),
            })
        };
        let mut squads: Vec<_> = BY_REACH.into_iter().filter_map(squad).collect();
        let mut attacked = Grid::filled(size, false);
        for man in puzzle.drawn() {
            meter.tick(size.width() + size.height())?;
            for_each_attacked(man.piece, man.square, size, |square| {
                attacked[square] = true;
            });
            for Squad { piece, open, .. } in &mut squads {
                for_each_rival([man.piece, *piece], man.square, size, |square| {
                    open[square] = false;
                });
            }
        }
        let at_peace = puzzle.drawn().iter().all(|man| !attacked[man.square]);
        Ok(at_peace.then(|| Self {
            size,
            squads,
            symmetries: puzzle.symmetries(),
            is_plain: puzzle.is_plain(),
        }))
    }

    /// The same men on a plain board of another size, whose symmetries go unused.
    pub(super) fn resized(&self, size: Size) -> Self {
        let squads = self.squads.iter().map(|squad| Squad {
            open: Grid::filled(size, true),
            ..*squad
        });
        Self {
            size,
            squads: squads.collect(),
            symmetries: vec![Symmetry::Identity],
            is_plain: true,
        }
    }

    /// The squares open to any of the `wanted` kinds.
    pub(super) fn open_to(&self, wanted: impl Fn(Piece) -> bool) -> Grid<bool> {
        let squads = || self.squads.iter().filter(|squad| wanted(squad.piece));
        Grid::from_fn(self.size, |square| squads().any(|squad| squad.open[square]))
    }

    pub(super) fn men(&self) -> usize {
        self.squads.iter().map(|squad| squad.men).sum()
    }
}

/// The place of the most numerous squad, and of the last such if several tie.
pub(super) fn largest(squads: &[Squad]) -> usize {
    (0..squads.len())
        .max_by_key(|&index| squads[index].men)
        .unwrap_or(0)
}

#[inline]
fn for_each_attacked(piece: Piece, from: Square, size: Size, mut visit: impl FnMut(Square)) {
    for &step in piece.white().steps() {
        let mut next = size.step(from, step);
        while let Some(square) = next {
            visit(square);
            next = size.step(square, step).filter(|_| piece.slides());
        }
    }
}

/// Visits the squares where one of `pieces` may not stand while the other is on `from`, some twice.
#[inline]
pub(super) fn for_each_rival(
    pieces: [Piece; 2],
    from: Square,
    size: Size,
    mut visit: impl FnMut(Square),
) {
    visit(from);
    let attackers = match pieces {
        [one, other] if one == other => &pieces[..1],
        [Piece::Queen, other] if other != Piece::Knight => &pieces[..1],
        _ => &pieces[..],
    };
    for &piece in attackers {
        for_each_attacked(piece, from, size, &mut visit);
    }
}

/// The squares that `symmetry` takes `start` to, again and again, beginning with `start`.
pub(super) fn orbit(symmetry: Symmetry, start: Square, size: Size) -> impl Iterator<Item = Square> {
    successors(Some(start), move |&square| {
        Some(symmetry.apply(square, size)).filter(|&image| image != start)
    })
}
