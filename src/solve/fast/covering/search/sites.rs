//! The squares that matter to the search, numbered in their order.
//!
//! A site is a free square or that of a drawn man, so a few targets on a large board still fit one word.
//! Sets are slices of words here, so that this is compiled once for all widths.

use crate::chess::{Grid, Man, Movement, Range, Ride, Square, Step};
use crate::solve::common::bits;
use crate::solve::fast::covering::problem::Problem;

/// What the search needs to know of a man's moves.
pub(super) struct Mover<'a> {
    pub(super) man: Man,
    pub(super) movement: &'a Movement,
    pub(super) shines: bool,
    /// The directions of his lines, as indices into [`Sites::steps`], if blocking them matters.
    pub(super) lines: Vec<usize>,
}

pub(super) struct Sites<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) squares: Vec<Square>,
    numbers: Grid<Option<u16>>,
    is_drawn: Grid<bool>,
    /// The steps of the men who can be blocked. Opposite ones differ in the last bit of their index.
    pub(super) steps: Vec<Step>,
    /// The kinds of the army in their order, and then the other drawn men.
    pub(super) movers: Vec<Mover<'a>>,
    /// The site and the mover of each drawn man.
    pub(super) drawn: Vec<(usize, usize)>,
    pub(super) has_black: bool,
}

impl<'a> Sites<'a> {
    pub(super) fn new(problem: &'a Problem<'a>) -> Self {
        let mut sites = Self {
            problem,
            squares: problem.sites(),
            numbers: Grid::filled(problem.size(), None),
            is_drawn: problem.occupied(),
            steps: Vec::new(),
            movers: Vec::new(),
            drawn: Vec::new(),
            has_black: problem.has_black(),
        };
        for (site, &square) in sites.squares.iter().enumerate() {
            sites.numbers[square] = Some(site as u16);
        }
        for piece in problem.kinds() {
            sites.mover(piece.white());
        }
        for &(square, man) in &problem.drawn {
            let drawn = (sites.number(square), sites.mover(man));
            sites.drawn.push(drawn);
        }
        sites
    }

    fn mover(&mut self, man: Man) -> usize {
        if let Some(known) = self.movers.iter().position(|mover| mover.man == man) {
            return known;
        }
        let (problem, mut lines) = (self.problem, Vec::new());
        let movement = problem.movement(man);
        if problem.blocking_matters(man, self.has_black) {
            for &ride in movement.rides() {
                let direction = self.direction(ride.step);
                lines.extend((!ride.is_leap()).then_some(direction));
            }
        }
        let shines = problem.lets_shine(man);
        self.movers.push(Mover {
            man,
            movement,
            shines,
            lines,
        });
        self.movers.len() - 1
    }

    fn direction(&mut self, step: Step) -> usize {
        let known = self.steps.iter().position(|&known| known == step);
        known.unwrap_or_else(|| {
            self.steps.extend([step, (-step.0, -step.1)]);
            self.steps.len() - 2
        })
    }

    /// `square` must be a site.
    pub(super) fn number(&self, square: Square) -> usize {
        self.numbers[square].unwrap_or_default().into()
    }

    /// Adds `squares`, which must be sites, to `set`.
    pub(super) fn gather(&self, squares: &[Square], set: &mut [u64]) {
        squares
            .iter()
            .for_each(|&square| bits::insert(set, self.number(square)));
    }

    /// The sites of one ride, nearest first, up to the first drawn man.
    pub(super) fn along(&self, site: usize, ride: Ride) -> impl Iterator<Item = usize> {
        let mut is_open = true;
        let squares = self.problem.geometry().ray(self.squares[site], ride);
        squares
            .take_while(move |&square| std::mem::replace(&mut is_open, !self.is_drawn[square]))
            .filter_map(|square| self.numbers[square].map(usize::from))
    }

    /// Adds to `set` the sites in one direction, however far.
    pub(super) fn trace_ray(&self, site: usize, direction: usize, set: &mut [u64]) {
        let (step, range) = (self.steps[direction], Range::Unlimited);
        self.along(site, Ride { step, range })
            .for_each(|site| bits::insert(set, site));
    }

    /// Adds to `set` the sites that a man lights, when others are placed on `occupied`.
    pub(super) fn trace(
        &self,
        movement: &Movement,
        site: usize,
        occupied: &[u64],
        set: &mut [u64],
    ) {
        if self.problem.lights_own_square() {
            bits::insert(set, site);
        }
        for &ride in movement.rides() {
            for site in self.along(site, ride) {
                bits::insert(set, site);
                if bits::contains(occupied, site) {
                    break;
                }
            }
        }
    }

    /// No man with `movement` lights more squares than this.
    pub(super) fn longest_reach(&self, movement: &Movement) -> u32 {
        // A ride and its opposite share a line, so each is charged half of it.
        let halves = movement.rides().iter().map(|ride| {
            if ride.is_leap() {
                return 2;
            }
            let lines = self.problem.geometry().lines(ride.step);
            let longest = lines.iter().map(Vec::len).max().unwrap_or(1);
            (longest - 1).min(ride.range.steps().saturating_mul(2))
        });
        halves.sum::<usize>().div_ceil(2) as u32 + u32::from(self.problem.lights_own_square())
    }
}
