//! The widest vector instructions that the user lets the engines use.

use std::sync::OnceLock;

/// An instruction set, the narrowest first. No answer depends on which is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Simd {
    Portable,
    Avx2,
    Avx512,
}

impl Simd {
    /// What `CHESSPUZ_SIMD` allows. The processor may have less.
    pub(super) fn allowed() -> Self {
        static ALLOWED: OnceLock<Simd> = OnceLock::new();
        *ALLOWED.get_or_init(|| Self::named(&std::env::var("CHESSPUZ_SIMD").unwrap_or_default()))
    }

    /// Any other name rules nothing out.
    fn named(name: &str) -> Self {
        match name.trim().to_ascii_lowercase().as_str() {
            "portable" => Self::Portable,
            "avx2" => Self::Avx2,
            _ => Self::Avx512,
        }
    }
}

/// Runs `work`, compiled to count bits in one instruction if the processor can.
#[inline]
#[allow(unsafe_code)]
pub(super) fn with_bit_counts<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if Simd::allowed() > Simd::Portable
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2")]
        fn quickly<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has these features.
        return unsafe { quickly(work) };
    }
    work()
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
