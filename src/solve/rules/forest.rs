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

    /// Searches for so many `ticks`. `None` if it is not at the end.
    pub(super) fn run(
        &mut self,
        mut ticks: u64,
        budget: &Budget,
        mut sink: Option<&mut Sink<'_>>,
    ) -> Result<Option<()>, Stop> {
        while ticks > 0 && !self.is_done() {
            let width = (ticks / SLICE).clamp(1, SUBTREES) as usize;
            let states = (ticks.min(SLICE) as usize / self.model.cost()).max(1);
            ticks =
                ticks.saturating_sub(self.advance(width, states, budget, sink.as_deref_mut())?);
        }
        Ok(self.is_done().then_some(()))
    }

    /// Counts one share. The first has what was found so far.
    pub(super) fn count_share(mut self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let wanted = part.tasks_wanted().min(MOST_SUBTREES);
        while !self.is_done() && (self.subtrees.len() as u64) < wanted {
            self.advance(usize::MAX, 2, budget, None)?;
        }
        self.subtrees = part.select(std::mem::take(&mut self.subtrees)).collect();
        if part.number() > 1 {
            self.solutions = 0;
        }
        self.run(u64::MAX, budget, None)?;
        Ok(self.solutions.into())
    }

    /// Examines so many `states` in each of the first subtrees, and splits them up to that `width`.
    /// A sink that stops it still gets the rest of the round, so that a later run misses nothing.
    pub(super) fn advance(
        &mut self,
        width: usize,
        states: usize,
        budget: &Budget,
        mut sink: Option<&mut Sink<'_>>,
    ) -> Result<u64, Stop> {
        let (model, cost, is_listing) = (self.model, self.model.cost(), sink.is_some());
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
        let (mut spent, mut answer) = (1, Ok(()));
        for (ticks, solutions, classes, found) in reports {
            spent += ticks as u64;
            (self.solutions, self.classes) = (self.solutions + solutions, self.classes + classes);
            for men in found.iter().flat_map(|state| class_of(model, state)) {
                answer = answer.and(sink.as_mut().map_or(Ok(()), |sink| sink(&men)));
            }
        }
        self.subtrees.retain(|subtree| !subtree.is_done());
        let mut missing = width.saturating_sub(self.subtrees.len());
        for mut subtree in std::mem::take(&mut self.subtrees) {
            let later = (missing > 0).then(|| subtree.split()).flatten();
            missing -= usize::from(later.is_some());
            self.subtrees.extend([subtree].into_iter().chain(later));
        }
        answer.map(|()| spent)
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
