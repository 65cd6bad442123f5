//! N queens against the textbook search and published counts, and each kernel against the others.

mod counting;
mod listing;

use fastrand::Rng;
use num_bigint::BigUint;

use super::{FreeSquares, Join, Kernel, cover_board, join_for};
use crate::chess::{Geometry, Grid, Movement, Piece, Size, Square, Symmetry};
use crate::puzzle::{Kind, Mark, Puzzle, Setup, Solution, picture};
use crate::solve::testing::{
    self, assert_agrees, assert_obey_the_rules, budget, collected, cramped, listed,
};
use crate::solve::{Budget, Engine, Order, Part, Progress, Stop};

/// OEIS A000170 and A002562, from n = 0.
const COUNTS: [u32; 15] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596,
];
const FUNDAMENTAL: [u32; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

const QUEEN: Mark = Mark::Man(Piece::Queen.white());

fn free(puzzle: &Puzzle) -> FreeSquares {
    FreeSquares::new(puzzle.as_n_queens().unwrap())
}

fn join(puzzle: &Puzzle) -> Join {
    Join::new(&free(puzzle), &mut budget(1).meter())
        .unwrap()
        .unwrap()
}

fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    super::engine(puzzle.as_n_queens().unwrap())
}

fn plain(side: usize) -> Puzzle {
    picture::plain(Kind::NonAttacking, side, side, &"Q".repeat(side))
}

fn marked(side: usize, mark: impl FnMut(Square) -> Mark) -> Puzzle {
    let marks = Grid::from_fn(Size::new(side, side).unwrap(), mark);
    let drawn = marks.iter().filter(|&(_, &mark)| mark == QUEEN).count();
    Setup::new(Kind::NonAttacking, marks, vec![Piece::Queen; side - drawn]).valid()
}

/// So many queens at peace, and holes on about that percentage of the other squares.
fn scattered(side: usize, queens: usize, percent_holes: u8, rng: &mut Rng) -> Puzzle {
    let board = Geometry::flat(Size::new(side, side).unwrap());
    let queen = Movement::of(Piece::Queen.white());
    let mut drawn: Vec<Square> = Vec::new();
    while drawn.len() < queens {
        let new = Square::new(rng.u8(..side as u8), rng.u8(..side as u8));
        if drawn
            .iter()
            .all(|&old| old != new && !board.reaches(queen.rides(), old, new))
        {
            drawn.push(new);
        }
    }
    marked(side, |square| match drawn.contains(&square) {
        true => QUEEN,
        false => Mark::hole_if(rng.u8(..100) < percent_holes),
    })
}

/// Holes that two random symmetries preserve, and at times a queen in the centre.
fn symmetric(side: usize, rng: &mut Rng) -> Puzzle {
    let size = Size::new(side, side).unwrap();
    let generators = [(); 2].map(|()| Symmetry::ALL[rng.usize(..8)]);
    let mut holes: Vec<_> = (0..rng.usize(1..=side / 2))
        .map(|_| size.square(rng.usize(..size.area())))
        .collect();
    for symmetry in generators.into_iter().cycle().take(8) {
        let images = holes.iter().map(|&hole| symmetry.apply(hole, size));
        holes.extend(images.collect::<Vec<_>>());
    }
    let centre = (side % 2 == 1 && rng.bool()).then(|| size.square(size.area() / 2));
    marked(side, |square| match Some(square) == centre {
        true => QUEEN,
        false => Mark::hole_if(holes.contains(&square)),
    })
}

fn first(puzzle: &Puzzle, order: Order, wanted: usize, budget: &Budget) -> Vec<Solution> {
    let found = collected(puzzle, wanted, |sink| {
        engine(puzzle).list(order, budget, sink)
    });
    assert_obey_the_rules(&found, puzzle);
    found
}

fn shares(puzzle: &Puzzle, parts: u64) -> Vec<u64> {
    let shares = testing::shares(parts, |part| engine(puzzle).count(part, &budget(1)));
    shares.iter().map(|it| it.try_into().unwrap()).collect()
}

/// Holds every kernel to exact cover, which shares no code with them, and returns the count.
#[track_caller]
fn assert_kernels_agree(puzzle: &Puzzle) -> BigUint {
    let expected = cover_board(&free(puzzle))
        .count(Part::WHOLE, &budget(1))
        .unwrap();
    let join = join(puzzle);
    for kernel in Kernel::supported() {
        let counted = join.count(kernel, Part::WHOLE, &budget(1));
        assert_eq!(counted.unwrap(), expected, "{puzzle:?}");
    }
    assert_eq!(
        engine(puzzle).count(Part::WHOLE, &budget(2)).unwrap(),
        expected
    );
    expected
}
