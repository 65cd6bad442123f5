//! Binomials, random numbers, and counters that cannot overflow.

use std::collections::BTreeMap;

use fastrand::Rng;
use num_bigint::BigUint;

use crate::solve::{Meter, Stop};

/// The same number whatever the width of `usize`.
#[inline]
pub(crate) fn random_below(random: &mut Rng, end: usize) -> usize {
    random.u32(..end as u32) as usize
}

/// A fixed shuffle of the numbers, with no pattern that a board could follow. It leaves 0 in place.
pub(crate) fn scramble(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (0..3)
        .fold(number, |bits, _| {
            (bits ^ bits >> 32).wrapping_mul(GOLDEN_RATIO)
        })
        .rotate_left(32)
}

pub(crate) fn factorial(of: usize) -> BigUint {
    (1..=of).map(BigUint::from).product()
}

/// The ways to choose `chosen` of `things`, which is zero if there are too few.
pub(crate) fn binomial(things: usize, chosen: usize) -> BigUint {
    (0..chosen).fold(1u8.into(), |ways, taken| {
        choose_one_more(ways, things, taken)
    })
}

fn choose_one_more(ways: BigUint, things: usize, taken: usize) -> BigUint {
    ways * things.saturating_sub(taken) / (taken + 1)
}

/// Binomials for a sum that needs many large ones. Each starts from the nearest that is known.
#[derive(Default)]
pub(crate) struct Binomials(BTreeMap<(usize, usize), BigUint>);

impl Binomials {
    /// How many numbers are kept.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn get(
        &mut self,
        things: usize,
        chosen: usize,
        meter: &mut Meter<'_>,
    ) -> Result<BigUint, Stop> {
        meter.tick(8 + chosen / 16)?;
        if chosen > things {
            return Ok(BigUint::ZERO);
        }
        let known = self.0.range((things, 0)..=(things, chosen)).next_back();
        let (from, mut ways) = known.map_or((0, 1u8.into()), |(key, ways)| (key.1, ways.clone()));
        if from < chosen {
            for taken in from..chosen {
                meter.tick(2 + ways.bits() as usize / 128)?;
                ways = choose_one_more(ways, things, taken);
            }
            self.0.insert((things, chosen), ways.clone());
        }
        Ok(ways)
    }
}

/// The count that a sweep keeps for each state. A sweep runs on `u128`, and again on [`BigUint`] if
/// its result is `u128::MAX`.
pub(crate) trait Tally: Clone + Send + Sync + From<u8> {
    fn add(&mut self, other: &Self);
    fn heap_bytes(&self) -> usize;
}

/// A sum that overflows stays at the maximum, and so does every sum that it is part of.
impl Tally for u128 {
    #[inline]
    fn add(&mut self, other: &Self) {
        *self = self.saturating_add(*other);
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Tally for BigUint {
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    /// The digits, and about what the allocator adds to them.
    fn heap_bytes(&self) -> usize {
        32 + self.bits() as usize / 8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::testing::budget;

    #[test]
    fn binomials_are_quotients_of_factorials_in_any_order_of_asking() {
        let (mut binomials, budget) = (Binomials::default(), budget(1));
        for chosen in [40, 7, 0, 90, 41] {
            let expected = factorial(90) / factorial(chosen) / factorial(90 - chosen);
            assert_eq!(binomial(90, chosen), expected);
            assert_eq!(binomials.get(90, chosen, &mut budget.meter()), Ok(expected));
        }
        assert_eq!(binomial(3, 5), BigUint::ZERO);
    }
}
