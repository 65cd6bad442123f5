//! What is known so far of how many of the open man a solution has.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use super::schedule::lock;
use crate::puzzle::{Open, Placed, Quantity};

/// The bounds on one open army, which its searches narrow from any thread.
#[derive(Debug)]
pub(crate) struct Bounds {
    open: Open,
    known: Mutex<Known>,
}

/// The bounds at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    /// If there is any solution, the number of the open man in it lies here.
    pub(crate) possible: RangeInclusive<usize>,
    /// All the placed men of the placement that is nearest the most, or the fewest.
    pub(crate) best: Option<Vec<Placed>>,
}

impl Bounds {
    pub(crate) fn new(open: Open, room: usize) -> Self {
        let known = Mutex::new(Known {
            possible: 0..=room,
            best: None,
        });
        Self { open, known }
    }

    pub(crate) fn open(&self) -> Open {
        self.open
    }

    pub(crate) fn known(&self) -> Known {
        lock(&self.known).clone()
    }

    pub(crate) fn possible(&self) -> RangeInclusive<usize> {
        lock(&self.known).possible.clone()
    }

    /// The number of the open man in the best placement.
    pub(crate) fn best(&self) -> Option<usize> {
        lock(&self.known)
            .best
            .as_deref()
            .map(|men| self.open.number_in(men))
    }

    /// The best placement, if it is a solution. A count can settle the bounds and leave a worse one behind.
    pub(crate) fn solution(&self) -> Option<Vec<Placed>> {
        let Known { possible, best } = self.known();
        best.filter(|men| possible == (self.open.number_in(men)..=self.open.number_in(men)))
    }

    /// Whether the number is proved, or it is proved that there is no solution.
    pub(crate) fn is_settled(&self) -> bool {
        let Known { possible, best } = &*lock(&self.known);
        possible.is_empty() || (best.is_some() && possible.start() == possible.end())
    }

    /// Records a proof that no placement has fewer.
    pub(crate) fn at_least(&self, number: usize) {
        let possible = &mut lock(&self.known).possible;
        *possible = number.max(*possible.start())..=*possible.end();
    }

    /// Records a proof that no placement has more.
    pub(crate) fn at_most(&self, number: usize) {
        let possible = &mut lock(&self.known).possible;
        *possible = *possible.start()..=number.min(*possible.end());
    }

    /// Records a proof that no placement has `number` or more.
    pub(crate) fn below(&self, number: usize) {
        match number.checked_sub(1) {
            Some(most) => self.at_most(most),
            None => self.at_least(usize::MAX),
        }
    }

    /// Records a placement that obeys the rules. The first with the best number is kept, and `solve`
    /// prints it, so they must come in an order that does not depend on the threads.
    pub(crate) fn found(&self, men: &[Placed]) {
        let placed = self.open.number_in(men);
        let known = &mut *lock(&self.known);
        let best = known.best.as_deref().map(|best| self.open.number_in(best));
        let (&low, &high) = (known.possible.start(), known.possible.end());
        known.possible = match self.open.quantity {
            Quantity::Most if best.is_none_or(|best| placed > best) => placed.max(low)..=high,
            Quantity::Fewest if best.is_none_or(|best| placed < best) => low..=placed.min(high),
            Quantity::Most | Quantity::Fewest | Quantity::Any => return,
        };
        known.best = Some(men.to_vec());
    }
}
