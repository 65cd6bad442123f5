//! Guesses which choices are part of a solution.
//!
//! Each choice has a likelihood, and the likelihoods of each open item are scaled in turn to sum to one
//! (iterative proportional fitting). They approach a fractional solution, in which a choice is small
//! if others need its rank, file or region more. A search that follows them seldom starves a distant
//! part of a large board, a mistake that would take it exponentially long to see. Only the basic
//! floating-point operations are used, in a fixed order, so every machine guesses alike.

use super::matrix::Matrix;
use crate::solve::common::Lists;
use crate::solve::{Meter, Stop};

/// Few are enough, because each fork starts from the likelihoods of the one before.
const PASSES: usize = 4;

/// Keeps sums from vanishing, and lets a choice recover after a backtrack.
const LEAST_LIKELIHOOD: f32 = 1e-9;

pub(super) struct Likelihoods(Vec<f32>);

impl Likelihoods {
    pub(super) fn new(matrix: &Matrix) -> Self {
        Self(vec![1.0; matrix.choices()])
    }

    /// The choice of `item` to try first.
    pub(super) fn likeliest(
        &mut self,
        item: usize,
        matrix: &Matrix,
        state: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, Stop> {
        let likelihoods = &mut self.0;
        let mut open_items = Lists::default();
        for open in (0..matrix.required_items()).filter(|&item| matrix.is_open(item, state)) {
            open_items.push(matrix.candidates(open, state));
        }
        meter.tick(open_items.iter().map(<[_]>::len).sum())?;
        for _ in 0..PASSES {
            for choices in open_items.iter() {
                let total: f32 = choices.iter().map(|&choice| likelihoods[choice]).sum();
                for &choice in choices {
                    likelihoods[choice] = (likelihoods[choice] / total).max(LEAST_LIKELIHOOD);
                }
            }
        }
        let candidates = matrix.candidates(item, state);
        Ok(candidates.max_by(|&one, &other| likelihoods[one].total_cmp(&likelihoods[other])))
    }
}
