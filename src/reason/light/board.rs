//! A Chess Light board as sets of *spots*: its targets, and after them the squares of its drawn men.

use crate::chess::{Colour, Grid, Man, Piece, Square};
use crate::puzzle::{Light, Placed};
use crate::solve::common::BitSet;

pub(in crate::reason) struct Board<'a, const WORDS: usize> {
    pub(super) puzzle: &'a Light,
    pub(super) squares: Vec<Square>,
    pub(super) targets: BitSet<WORDS>,
    /// The sorts of piece to be placed.
    pub(super) kinds: Vec<Piece>,
    /// For each kind, the lines from each target.
    lines: Vec<Vec<Lines<WORDS>>>,
    drawn_lines: Vec<Lines<WORDS>>,
}

/// The spots that a man attacks from one square of an empty board.
pub(super) struct Lines<const WORDS: usize> {
    rays: Vec<Vec<usize>>,
    all: BitSet<WORDS>,
    /// The spots that have another behind them.
    inner: BitSet<WORDS>,
}

/// A kind of piece on a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::reason) struct Choice {
    pub(super) kind: usize,
    pub(super) spot: usize,
}

#[derive(Clone)]
pub(in crate::reason) struct Position<const WORDS: usize> {
    placed: Vec<Choice>,
    /// For each kind, how many are still to be placed, and where one may stand.
    pub(super) left: Vec<usize>,
    pub(super) open: Vec<BitSet<WORDS>>,
}

/// What can still be lit in a position, and by whom.
pub(super) struct Survey<'a, const WORDS: usize> {
    pub(super) board: &'a Board<'a, WORDS>,
    pub(super) position: &'a Position<WORDS>,
    pub(super) occupied: BitSet<WORDS>,
    /// The spots that have a man or may get one.
    pub(super) shields: BitSet<WORDS>,
    /// The men on the board that may still give light.
    pub(super) lamps: Vec<Lamp<'a, WORDS>>,
    pub(super) candidates: Vec<Candidate<WORDS>>,
    pub(super) dark: BitSet<WORDS>,
    /// The spots that black attacks, whatever is placed.
    pub(super) dim: BitSet<WORDS>,
}

pub(super) struct Lamp<'a, const WORDS: usize> {
    pub(super) man: Man,
    pub(super) spot: usize,
    pub(super) lines: &'a Lines<WORDS>,
    pub(super) lights: BitSet<WORDS>,
}

/// An open choice, and the most that it could light.
#[derive(Clone, Copy)]
pub(super) struct Candidate<const WORDS: usize> {
    pub(super) choice: Choice,
    pub(super) lights: BitSet<WORDS>,
}

impl<'a, const WORDS: usize> Board<'a, WORDS> {
    pub(in crate::reason) fn new(puzzle: &'a Light) -> Self {
        let (targets, drawn) = (puzzle.targets(), puzzle.drawn());
        let mut squares = targets.to_vec();
        squares.extend(drawn.iter().map(|&(square, _)| square));
        let mut spots = Grid::filled(puzzle.size(), None);
        for (spot, &square) in squares.iter().enumerate() {
            spots[square] = Some(spot);
        }
        let lines = |from: Square, man: Man| {
            let rides = puzzle.army().movement(man).rides().iter();
            let rays = rides.map(|&ride| puzzle.geometry().ray(from, ride));
            Lines::new(rays.map(|ray| ray.filter_map(|square| spots[square]).collect()))
        };
        let mut kinds = puzzle.pieces().to_vec();
        kinds.sort_unstable();
        kinds.dedup();
        let from_targets =
            |piece: &Piece| Vec::from_iter(targets.iter().map(|&from| lines(from, piece.white())));
        Self {
            puzzle,
            targets: (0..targets.len()).collect(),
            lines: kinds.iter().map(from_targets).collect(),
            drawn_lines: drawn.iter().map(|&(from, man)| lines(from, man)).collect(),
            squares,
            kinds,
        }
    }

    pub(super) fn choice(&self, man: Placed) -> Option<Choice> {
        Some(Choice {
            kind: self.kinds.binary_search(&man.piece).ok()?,
            spot: self.puzzle.targets().binary_search(&man.square).ok()?,
        })
    }

    pub(super) fn man(&self, choice: Choice) -> Placed {
        Placed::new(self.kinds[choice.kind], self.squares[choice.spot])
    }

    pub(super) fn lines(&self, choice: Choice) -> &Lines<WORDS> {
        &self.lines[choice.kind][choice.spot]
    }

    /// The drawn and the placed men, each with his spot.
    pub(super) fn men(
        &self,
        position: &Position<WORDS>,
    ) -> impl Iterator<Item = (Man, usize, &Lines<WORDS>)> + Clone {
        let drawn = self.puzzle.drawn().iter().zip(&self.drawn_lines);
        let drawn = (self.puzzle.targets().len()..).zip(drawn);
        let drawn = drawn.map(|(spot, (&(_, man), lines))| (man, spot, lines));
        let placed = position.placed.iter();
        let placed = placed.map(|&at| (self.kinds[at.kind].white(), at.spot, self.lines(at)));
        drawn.chain(placed)
    }

    pub(super) fn survey(&'a self, position: &'a Position<WORDS>) -> Survey<'a, WORDS> {
        let men = self.men(position);
        let occupied: BitSet<WORDS> = men.clone().map(|(_, spot, _)| spot).collect();
        let shields = position.open.iter().fold(occupied, |all, &open| all | open);
        let attacked_by = |colour, blockers| {
            let attackers = men.clone().filter(|(man, ..)| man.colour == colour);
            attackers.fold(BitSet::EMPTY, |all, (.., lines)| {
                all | lines.reach(blockers)
            })
        };
        let by_black = attacked_by(Colour::Black, shields);
        let by_white = attacked_by(Colour::White, shields);
        let shines = |&(man, spot, _): &(Man, usize, _)| match man.colour {
            Colour::White => !by_black.contains(spot),
            Colour::Black => self.puzzle.black_men().lets_shine(man) && !by_white.contains(spot),
        };
        let lamp = |(man, spot, lines): (_, _, &'a Lines<WORDS>)| Lamp {
            man,
            spot,
            lines,
            lights: lines.reach(occupied) & self.targets,
        };
        let lamps: Vec<_> = men.clone().filter(shines).map(lamp).collect();
        let mut candidates = Vec::with_capacity(self.kinds.len() * self.squares.len());
        for (kind, open) in position.open.iter().enumerate() {
            candidates.extend(open.iter().map(|spot| {
                let choice = Choice { kind, spot };
                let lights = match by_black.contains(spot) {
                    true => BitSet::EMPTY,
                    false => self.lines(choice).reach(occupied) & self.targets,
                };
                Candidate { choice, lights }
            }));
        }
        Survey {
            board: self,
            position,
            occupied,
            shields,
            dark: lamps
                .iter()
                .fold(self.targets, |dark, lamp| dark.without(&lamp.lights)),
            dim: by_black,
            lamps,
            candidates,
        }
    }
}

impl<const WORDS: usize> Lines<WORDS> {
    fn new(rays: impl Iterator<Item = Vec<usize>>) -> Self {
        let rays: Vec<_> = rays.filter(|ray| !ray.is_empty()).collect();
        let inner = rays.iter().flat_map(|ray| &ray[..ray.len() - 1]);
        Self {
            all: rays.iter().flatten().copied().collect(),
            inner: inner.copied().collect(),
            rays,
        }
    }

    /// Each line up to its first blocker.
    pub(super) fn reach(&self, blockers: BitSet<WORDS>) -> BitSet<WORDS> {
        if (self.inner & blockers).is_empty() {
            return self.all;
        }
        let mut reach = BitSet::EMPTY;
        for ray in &self.rays {
            for &spot in ray {
                reach.insert(spot);
                if blockers.contains(spot) {
                    break;
                }
            }
        }
        reach
    }

    /// The spots on which one more man would cut off `target`. Round a torus, several lines may lead there.
    pub(super) fn before(&self, target: usize, occupied: BitSet<WORDS>) -> BitSet<WORDS> {
        let way = |ray: &Vec<usize>| {
            let length = ray.iter().position(|&spot| spot == target)?;
            let way: BitSet<WORDS> = ray[..length].iter().copied().collect();
            (way & occupied).is_empty().then_some(way)
        };
        let ways = self.rays.iter().filter_map(way);
        ways.reduce(|one, other| one & other)
            .unwrap_or(BitSet::EMPTY)
    }
}

impl<const WORDS: usize> Position<WORDS> {
    pub(super) fn new(board: &Board<'_, WORDS>) -> Self {
        let pieces = board.puzzle.pieces();
        let number = |kind| pieces.iter().filter(|&piece| piece == kind).count();
        Self {
            placed: Vec::new(),
            left: board.kinds.iter().map(number).collect(),
            open: vec![board.targets; board.kinds.len()],
        }
    }

    pub(super) fn men_left(&self) -> usize {
        self.left.iter().sum()
    }

    pub(super) fn place(&mut self, choice: Choice) {
        self.placed.push(choice);
        self.open
            .iter_mut()
            .for_each(|open| open.remove(choice.spot));
        self.left[choice.kind] -= 1;
        if self.left[choice.kind] == 0 {
            self.open[choice.kind] = BitSet::EMPTY;
        }
    }
}
