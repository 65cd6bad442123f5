//! Eight lanes, with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_castsi256_ps, _mm256_cmpeq_epi32,
    _mm256_loadu_si256, _mm256_movemask_ps, _mm256_or_si256, _mm256_permutevar8x32_epi32,
    _mm256_set1_epi32, _mm256_slli_epi32, _mm256_srli_epi32, _mm256_storeu_si256, _mm256_sub_epi32,
};

use super::{Kernel, Lanes, Pile, Step, step_with};

pub(super) fn detect() -> Option<Kernel> {
    let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    supported.then_some(Kernel {
        name: "avx2",
        // SAFETY: this kernel is handed out only if the CPU has the features.
        step: |step, parents, children| unsafe { enter(step, parents, children) },
    })
}

#[target_feature(enable = "avx2,popcnt")]
fn enter(step: &Step<'_>, parents: &mut Pile, children: &mut Pile) {
    step_with::<Eight>(step, parents, children);
}

/// Private to this file, where only [`enter`] uses it: its methods never run on a CPU without the features.
#[derive(Clone, Copy)]
struct Eight(__m256i);

/// For each set of lanes, their numbers in order: AVX2 compresses by permuting.
static LANES_OF: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut set = 0;
    while set < 256 {
        let (mut rest, mut index) = (set as u32, 0);
        while rest != 0 {
            table[set][index] = rest.trailing_zeros();
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        set += 1;
    }
    table
};

impl Eight {
    /// One bit for each lane of a mask.
    #[inline(always)]
    fn bits(self) -> u8 {
        // SAFETY: see the type.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u8 }
    }
}

impl Lanes for Eight {
    const COUNT: usize = 8;
    type Mask = Self;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        let from = &from[..Self::COUNT];
        // SAFETY: see the type; `from` is one vector long.
        Self(unsafe { _mm256_loadu_si256(from.as_ptr().cast()) })
    }

    #[inline(always)]
    fn compress(self, mask: Self, to: &mut [u32]) {
        let to = &mut to[..Self::COUNT];
        let order = Self::load(&LANES_OF[usize::from(mask.bits())]);
        // SAFETY: see the type; `to` is one vector long.
        unsafe {
            let packed = _mm256_permutevar8x32_epi32(self.0, order.0);
            _mm256_storeu_si256(to.as_mut_ptr().cast(), packed);
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_sub_epi32(self.0, Self::splat(1).0) })
    }

    #[inline(always)]
    fn up(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_slli_epi32::<1>(self.0) })
    }

    #[inline(always)]
    fn down(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_srli_epi32::<1>(self.0) })
    }

    #[inline(always)]
    fn narrowed_to(self, required: Self) -> Self {
        self.and(required.or(required.zero()))
    }

    #[inline(always)]
    fn nonzero(self) -> Self {
        Self::splat(u32::MAX).without(self.zero())
    }

    #[inline(always)]
    fn zero(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm256_cmpeq_epi32(self.0, Self::splat(0).0) })
    }

    #[inline(always)]
    fn both(one: Self, other: Self) -> Self {
        one.and(other)
    }

    #[inline(always)]
    fn count(mask: Self) -> usize {
        mask.bits().count_ones() as usize
    }
}
