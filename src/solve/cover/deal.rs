//! Deals the subtrees of a search among the shares of a count.

use crate::solve::Part;

/// Enough to keep every core busy and the progress bar smooth.
const FEWEST_SUBTREES: u64 = 2048;
/// Every share walks past all the subtrees, so there must be an end to them.
const MOST_SUBTREES: u64 = 1 << 26;

/// How many subtrees to cut a long search into, at least. They differ in size, and the more
/// there are `per_share`, the better the differences cancel.
pub(in crate::solve) fn subtrees_wanted(part: Part, per_share: u64) -> u64 {
    part.parts()
        .saturating_mul(per_share)
        .clamp(FEWEST_SUBTREES, MOST_SUBTREES)
}

/// Goes round the shares, one subtree each, starting every round at a different share. A fixed
/// start would fall into step with the branching of the tree, and give one share all the corners.
pub(in crate::solve) struct Deal {
    part: Part,
    dealt: u64,
    next_own: u64,
}

impl Deal {
    pub(in crate::solve) fn new(part: Part) -> Self {
        let next_own = own_turn(part, 0);
        Self {
            part,
            dealt: 0,
            next_own,
        }
    }

    /// Deals one subtree, and says whether it goes to this share.
    pub(in crate::solve) fn next_is_own(&mut self) -> bool {
        let is_own = self.dealt == self.next_own;
        if is_own {
            self.next_own = own_turn(self.part, self.dealt / self.part.parts() + 1);
        }
        self.dealt += 1;
        is_own
    }

    pub(in crate::solve) fn dealt(&self) -> u64 {
        self.dealt
    }
}

fn own_turn(part: Part, round: u64) -> u64 {
    let parts = u128::from(part.parts());
    let seat = (u128::from(part.number() - 1) + u128::from(scramble(round))) % parts;
    u64::try_from(u128::from(round) * parts + seat).unwrap_or(u64::MAX)
}

/// A fixed shuffle of the numbers, with no pattern that a board could follow. It leaves 0 in place.
pub(in crate::solve) fn scramble(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (0..3)
        .fold(number, |bits, _| {
            (bits ^ bits >> 32).wrapping_mul(GOLDEN_RATIO)
        })
        .rotate_left(32)
}
