//! One lane, for any CPU. It still gains from having no branch that depends on a board.

use super::{Kernel, Lanes, step_with};

pub(super) const KERNEL: Kernel = Kernel {
    name: "portable",
    step: step_with::<u32>,
};

impl Lanes for u32 {
    const COUNT: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        from[0]
    }

    #[inline(always)]
    fn compress(self, _: bool, to: &mut [u32]) {
        to[0] = self;
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        self.wrapping_sub(1)
    }

    #[inline(always)]
    fn up(self) -> Self {
        self << 1
    }

    #[inline(always)]
    fn down(self) -> Self {
        self >> 1
    }

    #[inline(always)]
    fn narrowed_to(self, required: Self) -> Self {
        std::hint::select_unpredictable(required == 0, self, self & required)
    }

    #[inline(always)]
    fn nonzero(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn zero(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn both(one: bool, other: bool) -> bool {
        one & other
    }

    #[inline(always)]
    fn count(mask: bool) -> usize {
        mask.into()
    }
}
