//! The parts of the tree that are still to be searched, on every core.
//!
//! Work goes in rounds. In each, the first subtrees get equal slices of it, and then those that are left
//! are split. Nothing depends on the threads, so solutions come in the same order everywhere.

use num_bigint::BigUint;

use super::Bits;
use super::model::Model;
use super::search::Subtree;
use super::state::State;
use crate::puzzle::Placed;
use crate::solve::simd::Kernel;
use crate::solve::tuning::rules::{MOST_SUBTREES, SLICE, SUBTREES};
use crate::solve::{Budget, Part, Sink, Stop, schedule};

pub(super) struct Forest<'a, B> {
    model: &'a Model<B>,
    subtrees: Vec<Subtree<B>>,
    pub(super) solutions: u128,
    /// Their classes under symmetry.
    pub(super) classes: u128,
}

/// Takes the placed men of a solution.
pub(super) type Keep<'a> = Option<&'a mut dyn FnMut(&[Placed])>;

impl<'a, B: Bits> Forest<'a, B> {
    pub(super) fn new(model: &'a Model<B>) -> Self {
        Self {
            model,
            subtrees: vec![Subtree::whole(model)],
            solutions: 0,
            classes: 0,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.subtrees.is_empty()
    }

    /// Searches for so many `ticks`, or until `sink` wants no more. It still gets the rest of that round.
    pub(super) fn run(
        &mut self,
        mut ticks: u64,
        budget: &Budget,
        mut sink: Option<&mut Sink<'_>>,
    ) -> Result<(), Stop> {
        let mut wants_more = true;
        while ticks > 0 && wants_more && !self.is_done() {
            let width = (ticks / SLICE).clamp(1, SUBTREES) as usize;
            let states = (ticks.min(SLICE) as usize / self.model.cost()).max(1);
            let spent = match &mut sink {
                Some(sink) => self.advance(
                    width,
                    states,
                    budget,
                    Some(&mut |men| wants_more = sink(men).is_continue()),
                ),
                None => self.advance(width, states, budget, None),
            };
            ticks = ticks.saturating_sub(spent?);
        }
        Ok(())
    }

    /// Counts one share. The first has what was found so far.
    pub(super) fn count_share(mut self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let wanted = part.tasks_wanted().min(MOST_SUBTREES);
        while !self.is_done() && (self.subtrees.len() as u64) < wanted {
            self.advance(usize::MAX, 2, budget, None)?;
        }
        self.subtrees = part.select(std::mem::take(&mut self.subtrees)).collect();
        self.solutions = if part.number() == 1 {
            self.solutions
        } else {
            0
        };
        self.run(u64::MAX, budget, None)?;
        Ok(self.solutions.into())
    }

    /// Examines so many `states` in each of the first subtrees, and splits them up to that `width`.
    pub(super) fn advance(
        &mut self,
        width: usize,
        states: usize,
        budget: &Budget,
        mut keep: Keep<'_>,
    ) -> Result<u64, Stop> {
        let (model, cost, is_listing) = (self.model, self.model.cost(), keep.is_some());
        let reports = schedule::map(
            self.subtrees.iter_mut().take(width),
            budget,
            |subtree, meter| {
                let (mut solutions, mut classes, mut found) = (0, 0, Vec::new());
                let mut visit = |state: &State<B>, class: usize| {
                    (solutions, classes) = (solutions + class as u128, classes + 1);
                    found.extend(is_listing.then_some(*state));
                };
                let examined = Kernel::chosen().run(
                    #[inline(always)]
                    || subtree.search(model, states, &mut visit),
                );
                meter.tick(examined * cost)?;
                Ok((examined * cost, solutions, classes, found))
            },
        )?;
        let mut spent = 1;
        for (ticks, solutions, classes, found) in reports {
            spent += ticks as u64;
            (self.solutions, self.classes) = (self.solutions + solutions, self.classes + classes);
            for men in found.iter().flat_map(|state| class_of(model, state)) {
                keep.iter_mut().for_each(|keep| keep(&men));
            }
        }
        self.subtrees.retain(|subtree| !subtree.is_done());
        let mut missing = width.saturating_sub(self.subtrees.len());
        for mut subtree in std::mem::take(&mut self.subtrees) {
            let later = (missing > 0).then(|| subtree.split()).flatten();
            missing -= usize::from(later.is_some());
            self.subtrees.extend([subtree].into_iter().chain(later));
        }
        Ok(spent)
    }
}

/// The placed men of a solution, and of each of its other images.
fn class_of<B: Bits>(model: &Model<B>, state: &State<B>) -> Vec<Vec<Placed>> {
    let image = |turn: &dyn Fn(usize) -> usize| {
        let squads = model.men.iter().zip(state.may).map(|(&man, squares)| {
            let squares = B::of((squares & !model.drawn).members().map(turn)).members();
            squares.map(move |square| Placed::of(man, model.size.square(square)))
        });
        Vec::from_iter(squads.flatten())
    };
    let mut class = vec![image(&|square| square)];
    class.extend(
        model
            .symmetries
            .iter()
            .map(|images| image(&|square| images[square])),
    );
    class.sort_unstable();
    class.dedup();
    class
}
