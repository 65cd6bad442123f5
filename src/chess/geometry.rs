//! What a board does to a move. The one ray walker is here.

use itertools::Itertools;
use num_integer::gcd;
use strum::{Display, IntoStaticStr};

use super::{Grid, Movement, Ride, Size, Square, Step, Symmetry};

/// Which edges of a board are joined, shown as the `surface` key spells it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
pub enum Surface {
    /// None.
    #[default]
    Plane,
    /// The first file touches the last.
    Cylinder,
    /// The first file touches the last, and the first rank the last.
    Torus,
}

impl Surface {
    pub(crate) const ALL: [Self; 3] = [Self::Plane, Self::Cylinder, Self::Torus];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the first file touches the last.
    pub(crate) const fn wraps_files(self) -> bool {
        match self {
            Self::Plane => false,
            Self::Cylinder | Self::Torus => true,
        }
    }

    /// Whether the first rank touches the last.
    pub(crate) const fn wraps_ranks(self) -> bool {
        match self {
            Self::Plane | Self::Cylinder => false,
            Self::Torus => true,
        }
    }

    /// Whether `symmetry` takes joined edges to joined edges.
    pub(crate) fn is_kept_by(self, symmetry: Symmetry) -> bool {
        self.wraps_files() == self.wraps_ranks() || !symmetry.swaps_files_and_ranks()
    }
}

/// A size, a surface and walls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Geometry {
    size: Size,
    surface: Surface,
    /// `None` if there is no wall, so that a large bare board costs nothing.
    walls: Option<Grid<bool>>,
}

impl Geometry {
    /// A plane with no walls.
    pub(crate) fn flat(size: Size) -> Self {
        Self::new(size, Surface::Plane, &[])
    }

    pub(crate) fn new(size: Size, surface: Surface, walls: &[Square]) -> Self {
        let mut grid = None;
        for &wall in walls {
            grid.get_or_insert_with(|| Grid::filled(size, false))[wall] = true;
        }
        Self {
            size,
            surface,
            walls: grid,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn surface(&self) -> Surface {
        self.surface
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.walls.is_some()
    }

    /// Whether it is a plane with no walls.
    pub(crate) fn is_flat(&self) -> bool {
        self.surface == Surface::Plane && !self.has_walls()
    }

    #[inline]
    pub(crate) fn is_wall(&self, square: Square) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls[square])
    }

    /// Sorted.
    pub(crate) fn walls(&self) -> impl Iterator<Item = Square> {
        let squares = self.walls.iter().flat_map(Grid::iter);
        squares.filter_map(|(square, &is_wall)| is_wall.then_some(square))
    }

    /// Where one `step` from `from` lands, unless that is off the board or a wall.
    #[inline]
    pub(crate) fn step(&self, from: Square, (files, ranks): Step) -> Option<Square> {
        let along = |start: u8, by: i8, length: usize, wraps: bool| {
            let (end, length) = (i32::from(start) + i32::from(by), length as i32);
            if (0..length).contains(&end) {
                Some(end as u8)
            } else {
                wraps.then(|| end.rem_euclid(length) as u8)
            }
        };
        let (size, surface) = (self.size, self.surface);
        let to = Square::new(
            along(from.file, files, size.width(), surface.wraps_files())?,
            along(from.rank, ranks, size.height(), surface.wraps_ranks())?,
        );
        (!self.is_wall(to)).then_some(to)
    }

    /// The squares of one ride, nearest first, when no man is in the way. It never returns to `from`.
    #[inline]
    pub(crate) fn ray(&self, from: Square, ride: Ride) -> impl Iterator<Item = Square> + Clone {
        let mut last = from;
        let onward = move || {
            last = self.step(last, ride.step).filter(|&next| next != from)?;
            Some(last)
        };
        std::iter::from_fn(onward).take(ride.range.steps())
    }

    /// The squares that a man attacks. A ride ends on the first square that is `occupied`.
    ///
    /// A square comes once for each ride that reaches it.
    pub(crate) fn attacks(
        &self,
        movement: &Movement,
        from: Square,
        occupied: impl Fn(Square) -> bool + Copy,
    ) -> impl Iterator<Item = Square> {
        movement.rides().iter().flat_map(move |&ride| {
            let mut is_open = true;
            self.ray(from, ride)
                .take_while(move |&square| std::mem::replace(&mut is_open, !occupied(square)))
        })
    }

    /// The squares that a man attacks on an empty board, each once and sorted.
    pub(crate) fn reach(&self, movement: &Movement, from: Square) -> Vec<Square> {
        let squares = self.attacks(movement, from, |_| false);
        squares.sorted_unstable().dedup().collect()
    }

    /// Whether one of the `rides` leads from `from` to `to` when no man is in the way.
    #[inline]
    pub(crate) fn reaches(&self, rides: &[Ride], from: Square, to: Square) -> bool {
        let files = i32::from(to.file) - i32::from(from.file);
        let ranks = i32::from(to.rank) - i32::from(from.rank);
        // On a plane most rides point elsewhere, and need not be walked.
        let may_arrive = |&&Ride { step: (x, y), .. }: &&Ride| {
            let (x, y) = (i32::from(x), i32::from(y));
            self.surface.wraps_files() || (files * y == ranks * x && files * x + ranks * y > 0)
        };
        let mut rides = rides.iter().filter(may_arrive);
        rides.any(|&ride| self.ray(from, ride).any(|square| square == to))
    }

    /// The longest runs of squares that `step` joins, each in the order of the step. Every square but
    /// the walls is in one. A run that closes on itself starts at its first square in sorted order.
    pub(crate) fn lines(&self, step: Step) -> Vec<Vec<Square>> {
        let (range, back) = (super::Range::Unlimited, Symmetry::HalfTurn.turn(step));
        let open = || self.size.squares().filter(|&square| !self.is_wall(square));
        let ends = open().filter(|&square| self.step(square, back).is_none());
        let mut seen = Grid::filled(self.size, false);
        let mut lines = Vec::new();
        for start in ends.chain(open()) {
            if !seen[start] {
                let mut line = Vec::with_capacity(16);
                line.push(start);
                line.extend(self.ray(start, Ride { step, range }));
                line.iter().for_each(|&square| seen[square] = true);
                lines.push(line);
            }
        }
        lines
    }

    /// A number for each square's [line](Self::lines) along `step`, and how many lines there are. Lines that lie
    /// side by side have near numbers.
    pub(crate) fn line_numbers(&self, step: Step) -> (Grid<u16>, usize) {
        let (mut lines, mut numbers) = (self.lines(step), Grid::filled(self.size, 0));
        lines.sort_by_key(|line| {
            i32::from(line[0].rank) * i32::from(step.0)
                - i32::from(line[0].file) * i32::from(step.1)
        });
        for (number, line) in (0..).zip(&lines) {
            line.iter().for_each(|&square| numbers[square] = number);
        }
        (numbers, lines.len())
    }

    /// Where `symmetry` takes `square` of a torus that turns about a1, and not about its centre.
    pub(crate) fn turned_about_a1(&self, square: Square, symmetry: Symmetry) -> Square {
        let step = symmetry.turn((square.file as i8, square.rank as i8));
        self.step(Square::new(0, 0), step).unwrap_or(square)
    }

    /// Whether no two rides of `movement` can lead to one square.
    pub(crate) fn meets_each_square_once(&self, movement: &Movement) -> bool {
        let steps = movement.rides().iter().map(|ride| ride.step);
        let mut directions = steps.map(|(x, y)| (x / gcd(x, y), y / gcd(x, y)));
        self.surface == Surface::Plane && directions.all_unique()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Piece, Range};

    fn geometry(width: usize, height: usize, surface: Surface, walls: &[(u8, u8)]) -> Geometry {
        let walls: Vec<_> = (walls.iter().map(|&(file, rank)| Square::new(file, rank))).collect();
        Geometry::new(Size::new(width, height).unwrap(), surface, &walls)
    }

    fn from_a1(geometry: &Geometry, piece: Piece) -> String {
        let reach = geometry.reach(Movement::of(piece.white()), Square::new(0, 0));
        format!("{reach:?}")
    }

    #[test]
    fn a_wall_stops_a_rider_and_a_leap_passes_over_it() {
        let walled = geometry(5, 1, Surface::Plane, &[(1, 0)]);
        assert_eq!(from_a1(&walled, Piece::Rook), "[]");
        assert_eq!(from_a1(&walled, Piece::Dabbaba), "[c1]");
        let ring = geometry(5, 1, Surface::Cylinder, &[(1, 0)]);
        assert_eq!(from_a1(&ring, Piece::Rook), "[c1, d1, e1]");
    }

    #[test]
    fn no_man_attacks_his_own_square() {
        let torus = geometry(2, 2, Surface::Torus, &[]);
        assert_eq!(from_a1(&torus, Piece::Dabbaba), "[]");
        assert_eq!(from_a1(&torus, Piece::Queen), "[a2, b1, b2]");
        let cylinder = geometry(3, 2, Surface::Cylinder, &[]);
        assert_eq!(from_a1(&cylinder, Piece::Fers), "[b2, c2]");
    }

    #[test]
    fn a_ride_ends_on_the_first_man_or_at_its_range() {
        let rank = geometry(6, 1, Surface::Plane, &[]);
        let last = |range, man: u8| {
            let rook = Movement::all_round((0, 1), range);
            let attacks = rank.attacks(&rook, Square::new(0, 0), |square| square.file == man);
            attacks.last().unwrap().to_string()
        };
        assert_eq!(last(Range::Unlimited, 2), "c1");
        assert_eq!(last(Range::UpTo(3), 5), "d1");
    }

    #[test]
    fn reaching_agrees_with_walking_and_lines_with_riding() {
        let boards = Surface::ALL.map(|surface| geometry(6, 4, surface, &[(2, 1)]));
        for board in boards
            .into_iter()
            .chain([geometry(7, 5, Surface::Plane, &[])])
        {
            let open = || board.size().squares().filter(|&at| !board.is_wall(at));
            let named = Piece::NAMED.map(|piece| Movement::of(piece.black()));
            let riders = [((0, 2), 2), ((2, 2), 9), ((1, 1), 3)]
                .map(|(step, most)| Movement::all_round(step, Range::UpTo(most)));
            for movement in named.into_iter().chain(&riders) {
                for from in open() {
                    let reached = open().filter(|&to| board.reaches(movement.rides(), from, to));
                    assert_eq!(reached.collect::<Vec<_>>(), board.reach(movement, from));
                }
            }
            let lines = [board.lines((1, 1)), board.lines((1, -1))].concat();
            assert_eq!(lines.concat().len(), 2 * open().count());
            for (from, to) in open().flat_map(|from| open().map(move |to| (from, to))) {
                let joined = |line: &Vec<_>| line.contains(&from) && line.contains(&to);
                assert_eq!(
                    board.reaches(Movement::of(Piece::Bishop.white()).rides(), from, to),
                    from != to && lines.iter().any(joined)
                );
            }
        }
    }
}
