//! The puzzle as a row of steps, each of which may put a man on one square.
//!
//! Squares whose men have nothing to do with each other are independent, as the two colours are for
//! knights in Chess Light. Each such *stage* is swept by itself, one after another.
//!
//! All that a man leaves behind for later steps is *flags*: a target is lit, or, if the men must be
//! independent, a kind is banned from a square.

use std::ops::Range;

use disjoint::DisjointSet;

use crate::chess::{Colour, Grid, Piece, Square, Symmetry};

use crate::solve::fast::covering::problem::Problem;
use crate::solve::{Budget, Stop};

/// The states multiply with each kind, so that more are never within reach.
pub(super) const MOST_KINDS: usize = 3;

/// For each kind of the army, a number of men.
pub(super) type Army = [u16; MOST_KINDS];

pub(super) struct Step {
    pub(super) square: Square,
    /// The men that it takes: one for each image of the square.
    pub(super) men: u16,
    /// For each kind, the flags that it raises from here, or `None` if it can never stand here.
    pub(super) raises: Vec<Option<Vec<usize>>>,
    /// For each kind, the flag that bans it from here.
    pub(super) bans: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Flag {
    /// How far across its stage it lies.
    pub(super) lane: usize,
    /// The last step to which it matters.
    pub(super) last_step: usize,
    /// Whether it is a target's, and so must be raised by then.
    pub(super) is_needed: bool,
}

pub(super) struct ChoiceOrder {
    pub(super) pieces: Vec<Piece>,
    /// Zero for the open kind.
    pub(super) army: Army,
    pub(super) open: Option<usize>,
    pub(super) steps: Vec<Step>,
    pub(super) stages: Vec<Range<usize>>,
    /// `None` for one that no step raises.
    pub(super) flags: Vec<Option<Flag>>,
    /// The width of the widest stage.
    pub(super) lanes: usize,
}

/// What the drawn men do to a square.
#[derive(Clone, Copy, Default)]
struct Attacked {
    by_black: bool,
    /// By a white man who gives light.
    by_white: bool,
}

impl ChoiceOrder {
    /// The steps of the placements that `symmetry` keeps as they are, in which a square stands for all
    /// its images. `None` if there is plainly no solution.
    pub(super) fn new(
        problem: &Problem<'_>,
        symmetry: Symmetry,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut meter = budget.meter();
        meter.tick(problem.size().area() + 16 * problem.free.len())?;
        let place = along_and_across(&problem.free);
        let mut squares = problem.sites();
        squares.sort_by_key(|&square| place(square));
        // The flag of a target has the number of its orbit, and the bans come after all those.
        let (mut numbers, mut orbits) = (Grid::filled(problem.size(), None), Vec::new());
        for square in squares {
            let (mut image, mut men) = (square, 0);
            while numbers[image].is_none() {
                numbers[image] = Some(orbits.len());
                (image, men) = (problem.image(image, symmetry), men + 1);
            }
            orbits.extend((men > 0).then_some((square, men)));
        }
        let pieces: Vec<_> = problem.kinds().collect();
        let bans = |orbit: usize| {
            let first = orbits.len() + orbit * pieces.len();
            first..first + pieces.len()
        };

        let (occupied, is_independent) = (problem.occupied(), problem.is_independent());
        let attacked = attacks_of_drawn_men(problem, &occupied);
        if is_independent && problem.drawn.iter().any(|&(at, _)| attacked[at].by_white) {
            return Ok(None);
        }
        let mut is_dark = Grid::filled(problem.size(), false);
        for &target in &problem.targets {
            is_dark[target] =
                !(attacked[target].by_white || occupied[target] && problem.lights_own_square());
        }

        let mut steps = Vec::new();
        let mut stages = DisjointSet::with_len(orbits.len());
        let mut lighters = vec![None; orbits.len()];
        for (number, &(square, men)) in orbits.iter().enumerate() {
            let attacks = |piece: &Piece| {
                let (geometry, movement) = (problem.geometry(), problem.movement(piece.white()));
                Vec::from_iter(geometry.attacks(movement, square, |at| occupied[at]))
            };
            let attacks: Vec<_> = pieces.iter().map(attacks).collect();
            let mut raises = Vec::new();
            for own in &attacks {
                meter.tick(4 + own.len())?;
                let clashes = |&at: &Square| occupied[at] || numbers[at] == Some(number);
                if occupied[square]
                    || is_independent && (attacked[square].by_white || own.iter().any(clashes))
                {
                    raises.push(None);
                    continue;
                }
                let own_square = problem.lights_own_square().then_some(square);
                let lit = own.iter().copied().chain(own_square);
                let lit = lit.filter(|&at| is_dark[at] && !attacked[square].by_black);
                let mut flags: Vec<_> = lit.filter_map(|at| numbers[at]).collect();
                for &target in &flags {
                    stages.join(number, *lighters[target].get_or_insert(number));
                }
                // A man attacks the squares from which his like would attack him.
                for (kind, theirs) in attacks.iter().enumerate().filter(|_| is_independent) {
                    let others = own.iter().chain(theirs).filter_map(|&at| numbers[at]);
                    for later in others.filter(|&other| other > number) {
                        stages.join(number, later);
                        flags.push(bans(later).start + kind);
                    }
                }
                raises.push(Some(flags));
            }
            steps.push(Some(Step {
                square,
                men,
                raises,
                bans: bans(number),
            }));
        }
        let mut targets = orbits.iter().zip(&lighters);
        if targets.any(|(&(square, _), lighter)| is_dark[square] && lighter.is_none()) {
            return Ok(None);
        }

        let across = |flag: usize| {
            let orbit = flag
                .checked_sub(orbits.len())
                .map_or(flag, |ban| ban / pieces.len());
            (place(orbits[orbit].0).1, flag < orbits.len())
        };
        let mut choices = Self {
            pieces: pieces.clone(),
            army: std::array::from_fn(|kind| {
                problem.army.get(kind).map_or(0, |&(_, men)| men as u16)
            }),
            open: problem.open.map(|_| problem.army.len()),
            steps: Vec::new(),
            stages: Vec::new(),
            flags: vec![None; bans(orbits.len()).start],
            lanes: 1,
        };
        for stage in stages.sets() {
            let stage = stage.into_iter().filter_map(|step| steps[step].take());
            choices.add_stage(stage.collect(), &across);
        }
        Ok(Some(choices))
    }

    /// Targets of which no man lights two, picked greedily.
    pub(super) fn packing(&self) -> Vec<Flag> {
        let mut lighters = vec![Vec::new(); self.flags.len()];
        for (number, step) in self.steps.iter().enumerate() {
            step.raised().for_each(|flag| lighters[flag].push(number));
        }
        let (mut packing, mut is_taken) = (Vec::new(), vec![false; self.steps.len()]);
        for (&flag, steps) in self.flags.iter().zip(lighters) {
            if let Some(target) = flag.filter(|flag| flag.is_needed)
                && !steps.iter().any(|&step| is_taken[step])
            {
                steps.iter().for_each(|&step| is_taken[step] = true);
                packing.push(target);
            }
        }
        packing
    }

    /// `describe` says how far across the board a flag lies, and whether it is a target's.
    fn add_stage(&mut self, stage: Vec<Step>, describe: &dyn Fn(usize) -> (u8, bool)) {
        let raised = stage.iter().flat_map(Step::raised);
        let edge = raised.map(|flag| describe(flag).0).min().unwrap_or(0);
        self.stages
            .push(self.steps.len()..self.steps.len() + stage.len());
        for step in stage {
            let last_step = self.steps.len();
            for flag in step.raised() {
                let (across, is_needed) = describe(flag);
                let lane = usize::from(across - edge);
                self.lanes = self.lanes.max(lane + 1);
                self.flags[flag] = Some(Flag {
                    lane,
                    last_step,
                    is_needed,
                });
            }
            for ban in self.flags[step.bans.clone()].iter_mut().flatten() {
                ban.last_step = last_step;
            }
            self.steps.push(step);
        }
    }
}

impl Step {
    fn raised(&self) -> impl Iterator<Item = usize> {
        self.raises.iter().flatten().flatten().copied()
    }
}

/// The problem has fixed light, so no black man gives any.
fn attacks_of_drawn_men(problem: &Problem<'_>, occupied: &Grid<bool>) -> Grid<Attacked> {
    let mut attacked = Grid::filled(problem.size(), Attacked::default());
    for colour in [Colour::Black, Colour::White] {
        for &(from, man) in problem.drawn.iter().filter(|(_, man)| man.colour == colour) {
            let is_on = !attacked[from].by_black;
            for square in
                (problem.geometry()).attacks(problem.movement(man), from, |at| occupied[at])
            {
                match colour {
                    Colour::Black => attacked[square].by_black = true,
                    Colour::White => attacked[square].by_white |= is_on,
                }
            }
        }
    }
    attacked
}

/// A square's coordinates, the one along the longer side first, so that the frontier is short.
fn along_and_across(squares: &[Square]) -> impl Fn(Square) -> (u8, u8) + use<> {
    let spread = |coordinate: fn(Square) -> u8| {
        let values = squares.iter().copied().map(coordinate);
        values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
    };
    let is_wide = spread(Square::file) > spread(Square::rank);
    move |square| match is_wide {
        true => (square.file, square.rank),
        false => (square.rank, square.file),
    }
}
