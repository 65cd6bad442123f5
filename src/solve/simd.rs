//! The widest vector instructions that the processor has and the user allows. No answer depends on them.

use std::sync::LazyLock;

/// An instruction set, the narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Simd {
    Portable,
    /// With POPCNT, BMI1 and BMI2.
    Avx2,
    /// With all those, and F, BW, DQ, VL and VPOPCNTDQ.
    Avx512,
}

impl Simd {
    /// Any other name rules nothing out.
    fn named(name: &str) -> Self {
        match name.trim().to_ascii_lowercase().as_str() {
            "portable" => Self::Portable,
            "avx2" => Self::Avx2,
            _ => Self::Avx512,
        }
    }

    fn of_the_processor() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("popcnt") && has!("bmi1") && has!("bmi2") {
                let has_avx512 = has!("avx512f")
                    && has!("avx512bw")
                    && has!("avx512dq")
                    && has!("avx512vl")
                    && has!("avx512vpopcntdq");
                return if has_avx512 { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Portable
    }
}

/// Proof that the processor has an instruction set, which makes it sound to call the loops compiled for that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Simd);

impl Kernel {
    /// The widest that `CHESSPUZ_SIMD` allows.
    pub(super) fn chosen() -> Self {
        static CHOSEN: LazyLock<Simd> = LazyLock::new(|| {
            Simd::named(&std::env::var("CHESSPUZ_SIMD").unwrap_or_default())
                .min(Simd::of_the_processor())
        });
        Self(*CHOSEN)
    }

    #[cfg(test)]
    pub(super) fn supported() -> impl Iterator<Item = Self> {
        let all = [Simd::Portable, Simd::Avx2, Simd::Avx512].into_iter();
        all.filter(|&simd| simd <= Simd::of_the_processor())
            .map(Self)
    }

    pub(super) fn simd(self) -> Simd {
        self.0
    }

    /// Runs `work`. As far as it is inlined, it counts and finds bits in one instruction.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.0 > Simd::Portable {
            #[target_feature(enable = "popcnt,bmi1,bmi2")]
            fn quickly<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the processor has these features.
            return unsafe { quickly(work) };
        }
        /// Out of line like the other, so that it is not compiled again in each caller.
        #[inline(never)]
        fn portably<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        portably(work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_name_rules_instructions_out() {
        let allowed = ["Portable", " avx2", "avx512", "", "neon"].map(Simd::named);
        assert_eq!(allowed[..2], [Simd::Portable, Simd::Avx2]);
        assert_eq!(allowed[2..], [Simd::Avx512; 3]);
    }
}
