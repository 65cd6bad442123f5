//! Sixteen lanes, with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m512i, _mm512_and_si512, _mm512_andnot_si512, _mm512_loadu_si512, _mm512_mask_and_epi32,
    _mm512_maskz_compress_epi32, _mm512_or_si512, _mm512_set1_epi32, _mm512_slli_epi32,
    _mm512_srli_epi32, _mm512_storeu_si512, _mm512_sub_epi32, _mm512_test_epi32_mask,
    _mm512_testn_epi32_mask,
};

use super::{Kernel, Lanes, Pile, Step, step_with};

pub(super) fn detect() -> Option<Kernel> {
    let supported = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt");
    supported.then_some(Kernel {
        name: "avx512",
        // SAFETY: this kernel is handed out only if the CPU has the features.
        step: |step, parents, children| unsafe { enter(step, parents, children) },
    })
}

#[target_feature(enable = "avx512f,popcnt")]
fn enter(step: &Step<'_>, parents: &mut Pile, children: &mut Pile) {
    step_with::<Sixteen>(step, parents, children);
}

/// Private to this file, where only [`enter`] uses it: its methods never run on a CPU without the features.
#[derive(Clone, Copy)]
struct Sixteen(__m512i);

impl Lanes for Sixteen {
    const COUNT: usize = 16;
    type Mask = u16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_set1_epi32(value.cast_signed()) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        let from = &from[..Self::COUNT];
        // SAFETY: see the type; `from` is one vector long.
        Self(unsafe { _mm512_loadu_si512(from.as_ptr().cast()) })
    }

    #[inline(always)]
    fn compress(self, mask: u16, to: &mut [u32]) {
        let to = &mut to[..Self::COUNT];
        // Compressing straight to memory is many times slower on some CPUs.
        // SAFETY: see the type; `to` is one vector long.
        unsafe {
            let packed = _mm512_maskz_compress_epi32(mask, self.0);
            _mm512_storeu_si512(to.as_mut_ptr().cast(), packed);
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn less_one(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_sub_epi32(self.0, Self::splat(1).0) })
    }

    #[inline(always)]
    fn up(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_slli_epi32::<1>(self.0) })
    }

    #[inline(always)]
    fn down(self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_srli_epi32::<1>(self.0) })
    }

    #[inline(always)]
    fn narrowed_to(self, required: Self) -> Self {
        // SAFETY: see the type.
        Self(unsafe { _mm512_mask_and_epi32(self.0, required.nonzero(), self.0, required.0) })
    }

    #[inline(always)]
    fn nonzero(self) -> u16 {
        // SAFETY: see the type.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn zero(self) -> u16 {
        // SAFETY: see the type.
        unsafe { _mm512_testn_epi32_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn both(one: u16, other: u16) -> u16 {
        one & other
    }

    #[inline(always)]
    fn count(mask: u16) -> usize {
        mask.count_ones() as usize
    }
}
