//! The linear relaxation of an independent set, and its dual:
//!
//! ```text
//! maximise the sum of the values   where the values of each clique add up to 1 at most
//! minimise the sum of the prices   where the prices of each vertex's cliques add up to 1 at least
//! ```
//!
//! Both are approached by primal-dual steps (Pock and Chambolle, 2011). Any prices give a true bound, so stopping
//! early can only cost time. Only operations that IEEE 754 defines exactly are used, so every machine takes the
//! same steps.

use crate::solve::common::Lists;
use crate::solve::tuning::most::{STEPS, STRIDE};

/// Far more than the rounding error of a sum of prices in double precision.
const MARGIN: f64 = 1e-6;

/// Single precision is close enough to steer by.
#[derive(Clone)]
pub(super) struct Relaxation {
    pub(super) values: Vec<f32>,
    pub(super) prices: Vec<f32>,
}

impl Relaxation {
    /// `cliques` has the allowed members of each clique, and `memberships` the reverse.
    pub(super) fn improve(&mut self, cliques: &Lists<usize>, memberships: &Lists<usize>) {
        let sum =
            |members: &[usize], of: &[f32]| members.iter().map(|&member| of[member]).sum::<f32>();
        let mut ahead = self.values.clone();

        for _ in 0..STEPS {
            for ((value, ahead), own) in self
                .values
                .iter_mut()
                .zip(&mut ahead)
                .zip(memberships.iter())
            {
                let next = match own.len() {
                    0 => 0.0,
                    len => (*value + STRIDE * (1.0 - sum(own, &self.prices)) / len as f32)
                        .clamp(0.0, 1.0),
                };
                (*ahead, *value) = (2.0 * next - *value, next);
            }
            for (price, members) in self.prices.iter_mut().zip(cliques.iter()) {
                *price = (*price + (sum(members, &ahead) - 1.0) / STRIDE / members.len() as f32)
                    .max(0.0);
            }
        }
    }

    /// No independent set is larger than the prices, and what each vertex lacks of being paid for. Bans the vertices
    /// that are so overpaid that a set with one of them has fewer than `least`.
    pub(super) fn bound(
        &self,
        memberships: &Lists<usize>,
        is_allowed: &mut [bool],
        least: usize,
    ) -> f64 {
        let paid = |own: &[usize]| {
            own.iter()
                .map(|&clique| f64::from(self.prices[clique]))
                .sum::<f64>()
        };
        let paid = Vec::from_iter(memberships.iter().map(paid));
        let lacking = paid
            .iter()
            .zip(&*is_allowed)
            .filter(|it| *it.1)
            .map(|(paid, _)| (1.0 - paid).max(0.0));
        let bound = MARGIN
            + lacking
                .chain(self.prices.iter().map(|&price| price.into()))
                .sum::<f64>();
        for (is_allowed, paid) in is_allowed.iter_mut().zip(paid) {
            *is_allowed &= bound - (paid - 1.0) >= least as f64;
        }
        bound
    }
}
