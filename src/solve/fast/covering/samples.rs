//! Random puzzles for the tests, crowded so that men get in each other's way.

use fastrand::Rng;

use super::problem::Problem;
use crate::chess::{Colour, Grid, Man, Piece, Roster, Size, Square, Symmetry};
use crate::puzzle::{BlackMen, Kind, Light, Mark, Placed, Position, Puzzle, Setup, picture};
use crate::solve::Engine;

/// What to draw a puzzle from.
#[derive(Clone)]
pub(super) struct Recipe {
    pub(super) sides: std::ops::RangeInclusive<usize>,
    /// Letters from which each piece, and each drawn man, is picked.
    pub(super) pieces: &'static str,
    pub(super) drawn: &'static str,
    pub(super) drawn_men: std::ops::RangeInclusive<usize>,
    pub(super) most_men: usize,
    pub(super) most_targets: usize,
    /// There are no more placements than this, so that the textbook search is soon done.
    pub(super) most_placements: f64,
    pub(super) is_symmetric: bool,
}

pub(super) const CROWDED: Recipe = Recipe {
    sides: 1..=5,
    pieces: "KQQRRBBNP",
    drawn: "kqrrbbnpRBN",
    drawn_men: 0..=3,
    most_men: 5,
    most_targets: 10,
    most_placements: 2500.0,
    is_symmetric: false,
};

pub(super) fn light(puzzle: &Puzzle) -> &Light {
    puzzle.as_light().unwrap()
}

pub(super) fn problem(puzzle: &Puzzle) -> Problem<'_> {
    Problem::new(puzzle).unwrap()
}

pub(super) fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    super::engine(puzzle).unwrap()
}

fn placements(targets: usize, pieces: &[Piece]) -> f64 {
    let factor = |(index, piece)| {
        let alike = pieces[..=index].iter().filter(|&other| other == piece);
        targets.saturating_sub(index) as f64 / alike.count() as f64
    };
    pieces.iter().enumerate().map(factor).product()
}

impl Recipe {
    /// Most have a solution: the targets are the squares of a random placement and some that it lights.
    pub(super) fn draw(&self, random: &mut Rng) -> Puzzle {
        let must_be_solved = random.usize(..6) > 0;
        loop {
            let (puzzle, planted) = self.plant(random);
            if self.is_small(&puzzle) && (!must_be_solved || puzzle.faults(&planted).is_empty()) {
                return puzzle;
            }
        }
    }

    /// One with a solution in which a man of `colour` is shielded, which chance seldom gives.
    fn draw_shielding(&self, colour: Colour, random: &mut Rng) -> Puzzle {
        loop {
            let (puzzle, planted) = self.plant(random);
            if self.is_small(&puzzle) && puzzle.faults(&planted).is_empty() {
                let mut effects = Effects::default();
                effects.record(light(&puzzle), [&planted[..]].into_iter());
                let shields = match colour {
                    Colour::White => effects.shields_white,
                    Colour::Black => effects.shields_black,
                };
                if shields > 0 {
                    return puzzle;
                }
            }
        }
    }

    /// `rounds` puzzles, of which a tenth have a shielded white man and a twentieth a black one.
    pub(super) fn samples(self, seed: u64, rounds: usize) -> impl Iterator<Item = Puzzle> {
        let mut random = Rng::with_seed(seed);
        (0..rounds).map(move |round| match round % 20 {
            0 => self.draw_shielding(Colour::Black, &mut random),
            1 | 2 => self.draw_shielding(Colour::White, &mut random),
            _ => self.draw(&mut random),
        })
    }

    fn is_small(&self, puzzle: &Puzzle) -> bool {
        let board = light(puzzle);
        placements(board.targets().len(), board.pieces()) <= self.most_placements
    }

    fn plant(&self, random: &mut Rng) -> (Puzzle, Vec<Placed>) {
        let width = random.usize(self.sides.clone());
        let is_square = self.is_symmetric && random.bool();
        let height = if is_square {
            width
        } else {
            random.usize(self.sides.clone())
        };
        let size = Size::new(width, height).unwrap();
        let mut symmetries = Symmetry::ALL.to_vec();
        symmetries.retain(|it| self.is_symmetric && it.resize(size) == size && random.u8(..3) == 0);
        let mark = |marks: &mut Grid<Mark>, square: Square, mark: Mark| {
            let mut waiting = vec![square];
            while let Some(square) = waiting.pop() {
                if marks[square] == Mark::Empty {
                    marks[square] = mark;
                    waiting.extend(symmetries.iter().map(|it| it.apply(square, size)));
                }
            }
        };

        let mut squares: Vec<_> = size.squares().collect();
        random.shuffle(&mut squares);
        let mut marks = Grid::filled(size, Mark::Empty);
        for &square in squares.iter().take(random.usize(self.drawn_men.clone())) {
            if let Some(letter) = random.choice(self.drawn.bytes()) {
                let man = Roster::default().man(letter.into()).unwrap();
                mark(&mut marks, square, Mark::Man(man));
            }
        }
        squares.retain(|&square| marks[square] == Mark::Empty);
        let pieces = picture::pieces(self.pieces);
        let men = random
            .usize(1..=self.most_men)
            .max(random.usize(1..=self.most_men));
        let man = |&square| Placed::new(*random.choice(&pieces).unwrap(), square);
        let planted: Vec<_> = squares.iter().take(men).map(man).collect();
        let black_men = [BlackMen::Light, BlackMen::OnlyBlockAndAttack][random.usize(..3) / 2];
        let puzzle = |marks| {
            let pieces = planted.iter().map(|man| man.piece).collect();
            let mut setup = Setup::new(Kind::Light, marks, pieces);
            setup.black_men = black_men;
            setup.valid()
        };

        let lit = Position::new(&puzzle(marks.clone()), &planted).lit();
        let others = squares.iter().skip(men).filter(|&&square| lit[square]);
        let targets = squares.iter().take(men).chain(others);
        for &square in targets.take(self.most_targets) {
            mark(&mut marks, square, Mark::Target);
        }
        (puzzle(marks), planted)
    }
}

/// In how many puzzles some solution has each effect of one man on another.
#[derive(Debug, Default)]
pub(super) struct Effects {
    pub(super) shields_white: usize,
    pub(super) shields_black: usize,
    pub(super) blocks: usize,
    pub(super) darkens: usize,
    pub(super) is_spare: usize,
}

impl Effects {
    /// Compares each solution with itself less one man.
    pub(super) fn record<'a>(
        &mut self,
        board: &Light,
        solutions: impl Iterator<Item = &'a [Placed]>,
    ) {
        let mut seen = [false; 5];
        for men in solutions.take(20) {
            let with = Position::new(board, men);
            for index in 0..men.len() {
                let mut others = men.to_vec();
                let last = others.remove(index);
                let without = Position::new(board, &others);
                let lit_without = without.lit();
                let attacks = |from, man: Man, position: &Position<'_>| {
                    let attacked = position.attacks(from, man);
                    Vec::from_iter(attacked.filter(|at| board.targets().contains(at)))
                };
                for (square, man) in with.shining() {
                    let lights = attacks(square, man, &with);
                    let is_needed = lights.iter().any(|&target| {
                        let movement = board.army().movement(last.piece.white());
                        !lit_without[target]
                            && !board
                                .geometry()
                                .reaches(movement.rides(), last.square, target)
                    });
                    let is_shielded = without.switched_off_by(square).is_some() && is_needed;
                    seen[usize::from(man.colour == Colour::Black)] |= is_shielded;
                    seen[2] |= lights != attacks(square, man, &without);
                }
                seen[3] |= without
                    .shining()
                    .any(|(it, _)| with.switched_off_by(it).is_some());
                seen[4] |= board.dark_targets(&others).next().is_none();
            }
        }
        let [shields_white, shields_black, blocks, darkens, is_spare] = seen.map(usize::from);
        self.shields_white += shields_white;
        self.shields_black += shields_black;
        self.blocks += blocks;
        self.darkens += darkens;
        self.is_spare += is_spare;
    }

    #[track_caller]
    pub(super) fn assert_each_seen(&self, times: usize) {
        let shields = self.shields_white.min(self.shields_black);
        let rarest = shields
            .min(self.blocks)
            .min(self.darkens)
            .min(self.is_spare);
        assert!(rarest >= times, "the samples are too tame: {self:?}");
    }
}
