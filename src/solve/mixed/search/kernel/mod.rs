//! The innermost loops of the search, compiled for what the processor offers.
//!
//! Every kernel gives the same results. Only [`Kernel::available`] makes one, after asking the
//! processor, and that is what makes the calls here sound.

#![allow(unsafe_code)]

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

const MOST_WORDS: usize = super::TABLED_SITES / 64;

/// The last three men. Masks and planes all have the same number of words.
pub(super) struct Triples<'a> {
    pub(super) seconds: &'a [u64],
    pub(super) thirds: &'a [u64],
    pub(super) first_to_second: &'a [u64],
    pub(super) first_to_third: &'a [u64],
    pub(super) second_to_third: &'a [u64],
    /// Like men stand on rising sites.
    pub(super) first_is_like_second: bool,
    pub(super) second_is_like_third: bool,
}

/// The sites of the first man that lie in one word of his mask.
#[derive(Clone, Copy)]
pub(super) struct Firsts {
    pub(super) index: usize,
    pub(super) word: u64,
}

pub(super) struct Counted {
    pub(super) placements: u64,
    /// How many there were: a kernel counts bits faster than its caller can.
    pub(super) firsts: usize,
}

impl Firsts {
    #[inline(always)]
    fn counted(self, placements: u64) -> Counted {
        let firsts = self.word.count_ones() as usize;
        Counted { placements, firsts }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Features);

#[derive(Clone, Copy, Debug)]
enum Features {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Bmi2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// The kernels that this processor can run, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let kernels = [
            (Features::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Features::Bmi2, x86::has_bmi2()),
            #[cfg(target_arch = "x86_64")]
            (Features::Avx512, x86::has_avx512()),
        ];
        kernels
            .into_iter()
            .filter(|&(_, runs)| runs)
            .map(|(features, _)| Self(features))
    }

    pub(super) fn best() -> Self {
        Self::available().last().unwrap_or(Self(Features::Portable))
    }

    #[inline(always)]
    pub(super) fn triples(self, men: &Triples<'_>, firsts: Firsts) -> Counted {
        match men.seconds.len() {
            1 => self.triples_within::<1>(men, firsts),
            2 => self.triples_within::<2>(men, firsts),
            3 => self.triples_within::<3>(men, firsts),
            _ => self.triples_within::<MOST_WORDS>(men, firsts),
        }
    }

    #[inline]
    fn triples_within<const ROOM: usize>(self, men: &Triples<'_>, firsts: Firsts) -> Counted {
        match self.0 {
            Features::Portable => portable::triples::<ROOM>(men, firsts),
            // SAFETY: the processor has these features, or this kernel would not exist.
            #[cfg(target_arch = "x86_64")]
            Features::Bmi2 => unsafe { x86::triples_bmi2::<ROOM>(men, firsts) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Features::Avx512 => unsafe { x86::triples_avx512::<ROOM>(men, firsts) },
        }
    }

    /// Fills the plane `packed` with the sites `kept` of `plane`. `keep` holds the same sites.
    pub(super) fn gather(self, plane: &[u64], keep: &[u64], kept: &[u16], packed: &mut [u64]) {
        let stride = 64 * kept.len().div_ceil(64).max(1);
        self.squeeze((plane, 64 * keep.len()), keep, kept, (packed, stride));
    }

    /// Fills `packed` with the bits of `mask` that `keep` has, moved together.
    pub(super) fn pack(self, mask: &[u64], keep: &[u64], packed: &mut [u64]) {
        self.squeeze((mask, 1), keep, &[0], (packed, 1));
    }

    fn squeeze(self, from: (&[u64], usize), keep: &[u64], kept: &[u16], to: (&mut [u64], usize)) {
        match self.0 {
            Features::Portable => portable::squeeze(from, keep, kept, to, portable::extract),
            // SAFETY: the processor has these features, or this kernel would not exist.
            #[cfg(target_arch = "x86_64")]
            Features::Bmi2 | Features::Avx512 => unsafe { x86::squeeze(from, keep, kept, to) },
        }
    }
}
