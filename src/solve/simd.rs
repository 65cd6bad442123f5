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
