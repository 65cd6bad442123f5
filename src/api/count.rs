//! A count of any size.

use num_bigint::BigUint;

use crate::check::Outcome;

/// A number of solutions, exact at any size. It is shown in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
pub struct Count(pub(super) BigUint);

impl Count {
    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl PartialEq<u128> for Count {
    fn eq(&self, other: &u128) -> bool {
        self.to_u128() == Some(*other)
    }
}

impl Outcome {
    /// The number of solutions, if the claims led to counting them.
    pub fn count(&self) -> Option<Count> {
        self.count.clone().map(Count)
    }
}
