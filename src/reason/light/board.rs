//! A Chess Light board as sets of *spots*: its targets, and after them the squares of its drawn men.

use crate::chess::{Colour, Grid, Piece, Square};
use crate::puzzle::{Light, Placed, tally};
use crate::solve::common::BitSet;

pub(in crate::reason) struct Board<'a, const WORDS: usize> {
    pub(super) puzzle: &'a Light,
    pub(super) squares: Vec<Square>,
    pub(super) targets: BitSet<WORDS>,
    /// The sorts of piece to be placed, each with its number.
    pub(super) kinds: Vec<(Piece, usize)>,
    /// For each spot, those of each man who can stand there.
    lines: Vec<Vec<Lines<WORDS>>>,
}

/// A man, and the spots that he attacks on an empty board.
pub(super) struct Lines<const WORDS: usize> {
    man: Placed,
    rays: Vec<Vec<usize>>,
    all: BitSet<WORDS>,
    /// The spots that have another behind them.
    inner: BitSet<WORDS>,
}

/// A kind of piece on a target. A drawn man is the only kind on his spot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) kind: usize,
    pub(super) spot: usize,
}

#[derive(Clone)]
pub(in crate::reason) struct Position<'a, const WORDS: usize> {
    pub(super) board: &'a Board<'a, WORDS>,
    /// The drawn men, and then the placed ones.
    pub(super) men: Vec<Choice>,
    /// For each kind, how many are still to be placed, and where one may stand.
    pub(super) left: Vec<usize>,
    pub(super) open: Vec<BitSet<WORDS>>,
}

/// What can still be lit in a position, and by whom.
pub(super) struct Survey<'a, const WORDS: usize> {
    pub(super) board: &'a Board<'a, WORDS>,
    pub(super) position: &'a Position<'a, WORDS>,
    pub(super) occupied: BitSet<WORDS>,
    /// The spots that have a man or may get one.
    pub(super) shields: BitSet<WORDS>,
    /// The men on the board, and the open choices.
    pub(super) lamps: Vec<Lamp<WORDS>>,
    pub(super) candidates: Vec<Lamp<WORDS>>,
    pub(super) dark: BitSet<WORDS>,
    /// The spots that black attacks, whatever is placed.
    pub(super) dim: BitSet<WORDS>,
}

/// A man, and the most that he could light.
#[derive(Clone, Copy)]
pub(super) struct Lamp<const WORDS: usize> {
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
        let lines = |man: Placed| {
            let rides = puzzle.army().movement(man.man()).rides().iter();
            let rays = rides.map(|&ride| puzzle.geometry().ray(man.square, ride));
            Lines::new(man, rays.map(|ray| ray.flat_map(|at| spots[at]).collect()))
        };
        let mut kinds = tally(puzzle.pieces());
        kinds.sort_unstable();
        let on_target = |&at| Vec::from_iter(kinds.iter().map(|it| lines(Placed::new(it.0, at))));
        let drawn = (drawn.iter()).map(|&(at, man)| vec![lines(Placed::of(man, at))]);
        Self {
            puzzle,
            targets: (0..targets.len()).collect(),
            lines: targets.iter().map(on_target).chain(drawn).collect(),
            squares,
            kinds,
        }
    }

    pub(in crate::reason) fn start(&self) -> Position<'_, WORDS> {
        let drawn = self.puzzle.targets().len()..self.squares.len();
        Position {
            board: self,
            men: drawn.map(|spot| Choice { kind: 0, spot }).collect(),
            left: self.kinds.iter().map(|&(_, number)| number).collect(),
            open: vec![self.targets; self.kinds.len()],
        }
    }

    pub(super) fn choice(&self, man: Placed) -> Option<Choice> {
        Some(Choice {
            kind: self.kinds.iter().position(|kind| kind.0 == man.piece)?,
            spot: self.puzzle.targets().binary_search(&man.square).ok()?,
        })
    }

    pub(super) fn man(&self, choice: Choice) -> Placed {
        self.lines(choice).man
    }

    pub(super) fn is_black(&self, choice: Choice) -> bool {
        self.man(choice).colour == Colour::Black
    }

    pub(super) fn lines(&self, choice: Choice) -> &Lines<WORDS> {
        &self.lines[choice.spot][choice.kind]
    }
}

impl<const WORDS: usize> Position<'_, WORDS> {
    pub(super) fn men_left(&self) -> usize {
        self.left.iter().sum()
    }

    pub(super) fn make(&mut self, choice: Choice) {
        self.men.push(choice);
        for open in &mut self.open {
            open.remove(choice.spot);
        }
        self.left[choice.kind] -= 1;
        if self.left[choice.kind] == 0 {
            self.open[choice.kind] = BitSet::EMPTY;
        }
    }

    pub(super) fn survey(&self) -> Survey<'_, WORDS> {
        let board = self.board;
        let occupied: BitSet<WORDS> = self.men.iter().map(|man| man.spot).collect();
        let shields = self.open.iter().fold(occupied, |all, &open| all | open);
        // By the colour of a man, the spots on which an enemy switches him off.
        let mut off = [BitSet::EMPTY; 2];
        for &man in &self.men {
            off[usize::from(!board.is_black(man))] |= board.lines(man).reach(shields);
        }
        let lamp = |choice: Choice| {
            let man = board.man(choice).man();
            let is_off = off[man.colour as usize].contains(choice.spot);
            let lights = match board.puzzle.black_men().lets_shine(man) && !is_off {
                true => board.lines(choice).reach(occupied) & board.targets,
                false => BitSet::EMPTY,
            };
            Lamp { choice, lights }
        };
        let lamps = Vec::from_iter(self.men.iter().copied().map(lamp));
        let mut candidates = Vec::with_capacity(board.kinds.len() * board.squares.len());
        for (kind, open) in self.open.iter().enumerate() {
            candidates.extend(open.iter().map(|spot| lamp(Choice { kind, spot })));
        }
        Survey {
            board,
            position: self,
            occupied,
            shields,
            dark: (lamps.iter()).fold(board.targets, |dark, lamp| dark.without(&lamp.lights)),
            dim: off[Colour::White as usize],
            lamps,
            candidates,
        }
    }
}

impl<const WORDS: usize> Lines<WORDS> {
    fn new(man: Placed, rays: impl Iterator<Item = Vec<usize>>) -> Self {
        let rays: Vec<_> = rays.filter(|ray| !ray.is_empty()).collect();
        let inner = rays.iter().flat_map(|ray| &ray[..ray.len() - 1]);
        Self {
            man,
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
