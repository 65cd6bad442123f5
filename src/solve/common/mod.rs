//! What several engines need, written once.

pub(crate) mod bits;
mod bitset;
pub(crate) mod burnside;
pub(crate) mod crossings;
mod lists;
mod matching;
mod numbers;
pub(crate) mod orbit;
mod word;

pub(crate) use bitset::{BitSet, with_words};
pub(crate) use lists::Lists;
pub(crate) use matching::Matching;
pub(crate) use numbers::{Binomials, Tally, binomial, factorial, random_below, scramble};
pub(crate) use word::Bits;
