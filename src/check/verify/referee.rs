//! Tells a solution from other placements, and one solution from another, millions of times a second.

use crate::check::{explain, extreme};
use crate::chess::{Colour, Piece, Size, Square};
use crate::puzzle::{Placed, Puzzle, Solution};
use crate::render::solution_men;

/// Stands for a set of men, in whatever order they come.
///
/// It has 96 bits, so among a billion placements two share one less than once in 10^11 runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint([u32; 3]);

impl Fingerprint {
    pub(super) fn of(men: &[Placed]) -> Self {
        let (mut high, mut low) = (0_u64, 0_u64);
        for man in men {
            let key = mix(u64::from(man.code()) << 8 | 1);
            high = high.wrapping_add(key);
            low = low.wrapping_add((u128::from(key).pow(2) >> 64) as u64);
        }
        Self([(high >> 32) as u32, high as u32, low as u32])
    }

    pub(super) fn hash(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }
}

/// The output function of SplitMix64 (Steele, Lea and Flood).
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

pub(super) struct Referee<'a> {
    puzzle: &'a Puzzle,
    placed: Option<usize>,
    peace: Option<Peace>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, placed: Option<usize>) -> Self {
        Self {
            puzzle,
            placed,
            peace: Peace::new(puzzle),
        }
    }

    /// Whether `men`, which are on the board, are a solution.
    pub(super) fn accepts(&self, men: &[Placed]) -> bool {
        let obeys_the_rules = match &self.peace {
            Some(peace) => peace.holds(men),
            None => self.puzzle.is_solved_by(men),
        };
        let best = self.puzzle.open().zip(self.placed);
        obeys_the_rules && best.is_none_or(|(open, placed)| open.number_in(men) == placed)
    }

    /// Why it does not accept `men`.
    pub(super) fn reasons(&self, men: &[Placed]) -> Vec<String> {
        let mut reasons = explain::reasons(self.puzzle, men);
        if reasons.is_empty() {
            let placed = self.placed;
            reasons.extend(placed.and_then(|placed| extreme::shortfall(self.puzzle, men, placed)));
        }
        reasons
    }

    /// `Ka1 Rc2`
    pub(super) fn written(&self, men: &[Placed]) -> String {
        solution_men(self.puzzle, &Solution::new(self.puzzle, men))
    }
}

/// The rules of a small non-attacking puzzle, as sets of squares. Those have the longest listings.
struct Peace {
    size: Size,
    /// What each piece attacks from each square. A man in the way changes nothing: he is attacked.
    attacks: Vec<u128>,
    /// What each piece adds to a census, which has a byte for each kind whose number is given.
    weights: [u64; Piece::COUNT],
    census: u64,
    free: u128,
    /// The squares of the drawn men, and those that they attack.
    drawn: (u128, u128),
}

impl Peace {
    fn new(puzzle: &Puzzle) -> Option<Self> {
        let (size, army) = (puzzle.size(), puzzle.army());
        puzzle.as_non_attacking()?;
        // The top byte of a census counts the men who do not belong.
        let strangers = size_of::<u64>() - 1;
        if size.area() > u128::BITS as usize
            || army.pieces().len() > size.area()
            || army.in_use().len() > strangers
        {
            return None;
        }
        let set = |squares: Vec<Square>| squares.iter().map(|&at| 1 << size.index(at)).sum();
        let mut peace = Self {
            size,
            attacks: vec![0; Piece::COUNT * size.area()],
            weights: [1 << (8 * strangers); Piece::COUNT],
            census: 0,
            free: set(puzzle.free_squares()),
            drawn: (0, 0),
        };
        for (byte, &piece) in army.in_use().iter().enumerate() {
            let is_open = army.open().is_some_and(|open| open.piece == piece);
            peace.weights[piece as usize] = u64::from(!is_open) << (8 * byte);
            for square in size.squares() {
                let reach = (puzzle.geometry()).reach(army.movement(piece.white()), square);
                peace.attacks[piece as usize * size.area() + size.index(square)] = set(reach);
            }
        }
        peace.census = (army.pieces().iter())
            .map(|&piece| peace.weights[piece as usize])
            .sum();
        for &(square, man) in puzzle.drawn() {
            let (square, attacks) = peace.sets(Placed::new(man.piece, square));
            peace.drawn = (peace.drawn.0 | square, peace.drawn.1 | attacks);
        }
        Some(peace)
    }

    /// His own square, and those that he attacks.
    fn sets(&self, man: Placed) -> (u128, u128) {
        let index = self.size.index(man.square);
        (
            1 << index,
            self.attacks[man.piece as usize * self.size.area() + index],
        )
    }

    fn holds(&self, men: &[Placed]) -> bool {
        let ((drawn, mut attacked), mut free, mut census) = (self.drawn, self.free, 0);
        for &man in men {
            let (square, attacks) = self.sets(man);
            if free & square == 0 || man.colour == Colour::Black {
                return false;
            }
            free ^= square;
            attacked |= attacks;
            census += self.weights[man.piece as usize];
        }
        census == self.census && (drawn | (self.free ^ free)) & attacked == 0
    }
}
