//! A puzzle as these engines see it: squads of like men, and the squares open to each.
//!
//! When no man attacks another, no man ever blocks a line, so a placement is a solution just when every
//! pair of men is at peace. Holes and drawn men only close squares. Every ride can be ridden back, so
//! two like men attack each other or neither does.

use super::squad::Squad;
use crate::chess::{Geometry, Grid, Piece, Range, Size, Square, Surface, Symmetry};
use crate::puzzle::NonAttacking;
use crate::solve::{Meter, Stop};

#[derive(Clone)]
pub(super) struct Board {
    pub(super) geometry: Geometry,
    pub(super) size: Size,
    pub(super) squads: Vec<Squad>,
    /// The identity comes first.
    pub(super) symmetries: Vec<Symmetry>,
    /// Whether every square is open to every squad.
    pub(super) is_plain: bool,
    pivot: Pivot,
}

/// The point that the symmetries leave in place.
#[derive(Clone, Copy)]
enum Pivot {
    Centre,
    /// The square a1 of a torus.
    Corner,
}

impl Board {
    /// `None` if the drawn men attack each other. The man of an open term gets a squad of one.
    pub(super) fn new(puzzle: &NonAttacking, meter: &mut Meter<'_>) -> Result<Option<Self>, Stop> {
        let (geometry, army, size) = (&simplest_geometry(puzzle), puzzle.army(), puzzle.size());
        let mut open = Grid::filled(size, false);
        for square in puzzle.free_squares() {
            open[square] = true;
        }
        let mut attacked = Grid::filled(size, false);
        for &(at, man) in puzzle.drawn() {
            meter.tick(size.width() + size.height())?;
            for square in geometry.attacks(army.movement(man), at, |_| false) {
                (attacked[square], open[square]) = (true, false);
            }
        }
        if puzzle.drawn().iter().any(|&(at, _)| attacked[at]) {
            return Ok(None);
        }
        let mut squads = Vec::new();
        for &piece in army.in_use() {
            let listed = army.pieces().iter().filter(|&&man| man == piece).count();
            let men = listed + usize::from(army.open().is_some_and(|open| open.piece == piece));
            if men == 0 {
                continue;
            }
            let movement = army.movement(piece.white());
            let mut squad = Squad::new(piece, movement, men, open.clone(), geometry);
            meter.tick(size.area() * squad.lines.len() / 2)?;
            for &(at, _) in puzzle.drawn() {
                meter.tick(size.width() + size.height())?;
                let attackers = geometry.attacks(movement, at, |_| false);
                attackers.for_each(|square| squad.open[square] = false);
            }
            squads.push(squad);
        }
        squads.sort_by_key(Squad::precedence);
        Ok(Some(Self {
            geometry: geometry.clone(),
            size,
            squads,
            symmetries: puzzle.symmetries(),
            is_plain: puzzle.is_plain(),
            pivot: Pivot::Centre,
        }))
    }

    /// The same men on a plain board of another size, whose symmetries go unused.
    pub(super) fn resized(&self, size: Size) -> Self {
        let geometry = Geometry::new(size, self.geometry.surface(), &[]);
        let moved = |squad: &Squad| {
            let open = Grid::filled(size, true);
            Squad::new(squad.piece, &squad.movement, squad.men, open, &geometry)
        };
        Self {
            squads: self.squads.iter().map(moved).collect(),
            geometry,
            size,
            symmetries: vec![Symmetry::Identity],
            is_plain: true,
            pivot: Pivot::Centre,
        }
    }

    /// The same board with so many `men` in one squad, which goes if there are none.
    pub(super) fn with_men(&self, squad: usize, men: usize) -> Self {
        let mut board = self.clone();
        board.squads[squad].men = men;
        board.squads.retain(|squad| squad.men > 0);
        board
    }

    /// What is left to do once men of the given squads stand on the given squares.
    pub(super) fn after(&self, men: &[(usize, Square)]) -> Self {
        let mut board = self.clone();
        for &(squad, square) in men {
            board.squads[squad].men -= 1;
            for (other, Squad { open, .. }) in board.squads.iter_mut().enumerate() {
                self.for_each_rival([squad, other], square, |rival| open[rival] = false);
            }
        }
        board.squads.retain(|squad| squad.men > 0);
        if !men.is_empty() {
            (board.symmetries, board.is_plain) = (vec![Symmetry::Identity], false);
        }
        board
    }

    /// Whether every shift of a solution is a solution.
    pub(super) fn is_plain_torus(&self) -> bool {
        self.is_plain && self.geometry.surface() == Surface::Torus
    }

    /// Whether there are n men who ride ranks, files and one diagonal, on a plain flat n x n board.
    pub(super) fn is_n_semiqueens(&self) -> bool {
        let is_semiqueen = |it: &Squad| {
            let lines = [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|step| it.rides_along(step));
            it.movement.rides().len() == 6 && lines[0] && lines[1] && lines[2] != lines[3]
        };
        let is_bare = self.is_plain && self.geometry.is_flat() && self.size.is_square();
        is_bare
            && matches!(&self.squads[..], [it] if it.men == self.size.width() && is_semiqueen(it))
    }

    /// A plain torus with a man of its first squad on a1. Only a search can use the symmetries of this.
    pub(super) fn pinned(&self) -> Self {
        Self {
            symmetries: self.symmetries.clone(),
            pivot: Pivot::Corner,
            ..self.after(&[(0, Square::new(0, 0))])
        }
    }

    /// Where one of the board's symmetries takes `square`.
    pub(super) fn image(&self, symmetry: Symmetry, square: Square) -> Square {
        match self.pivot {
            Pivot::Centre => symmetry.apply(square, self.size),
            Pivot::Corner => self.geometry.turned_about_a1(square, symmetry),
        }
    }

    /// The squares open to any of the `wanted` squads.
    pub(super) fn open_to(&self, wanted: &dyn Fn(&Squad) -> bool) -> Grid<bool> {
        let squads: Vec<_> = self.squads.iter().filter(|squad| wanted(squad)).collect();
        Grid::from_fn(self.size, |square| {
            squads.iter().any(|squad| squad.open[square])
        })
    }

    /// The place of the squad of `piece`.
    pub(super) fn squad_of(&self, piece: Piece) -> Option<usize> {
        self.squads.iter().position(|squad| squad.piece == piece)
    }

    pub(super) fn men(&self) -> usize {
        self.squads.iter().map(|squad| squad.men).sum()
    }

    /// The place of the most numerous squad, and of the last such if several tie.
    pub(super) fn largest(&self) -> usize {
        (0..self.squads.len())
            .max_by_key(|&index| self.squads[index].men)
            .unwrap_or(0)
    }

    /// Whether a man of `squad` on `from` attacks `to`. Neither may be a wall.
    #[inline]
    pub(super) fn attacks(&self, squad: usize, from: Square, to: Square) -> bool {
        let Squad {
            lines, short_rides, ..
        } = &self.squads[squad];
        from != to
            && (lines
                .iter()
                .any(|lines| lines.through(from) == lines.through(to))
                || self.geometry.reaches(short_rides, from, to))
    }

    /// Visits the squares where a man of one of `squads` may not stand while one of the other is on
    /// `from`, some more than once. `from` is visited once, first.
    #[inline]
    pub(super) fn for_each_rival(
        &self,
        squads: [usize; 2],
        from: Square,
        mut visit: impl FnMut(Square),
    ) {
        visit(from);
        let [one, other] = squads.map(|squad| &self.squads[squad]);
        let others = if squads[0] == squads[1] {
            &[]
        } else {
            other.movement.rides()
        };
        let further = others.iter().filter(|&&ride| !one.movement.has_ride(ride));
        for &ride in one.movement.rides().iter().chain(further) {
            for square in self.geometry.ray(from, ride) {
                visit(square);
            }
        }
    }
}

/// A square cylinder is a torus to men whose every ride runs along a rank or through all the ranks, and
/// a torus has shifts both ways.
fn simplest_geometry(puzzle: &NonAttacking) -> Geometry {
    let (geometry, army) = (puzzle.geometry(), puzzle.army());
    let pieces = army.in_use().iter();
    let mut rides = pieces.flat_map(|piece| army.movement(piece.white()).rides());
    let is_torus = geometry.surface() == Surface::Cylinder
        && geometry.size().is_square()
        && !geometry.has_walls()
        && rides.all(|ride| {
            ride.step.1 == 0 || (ride.step.1.abs() == 1 && ride.range == Range::Unlimited)
        });
    if is_torus {
        Geometry::new(geometry.size(), Surface::Torus, &[])
    } else {
        geometry.clone()
    }
}
