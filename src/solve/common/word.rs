//! Sets that fit one machine word, or a few.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::chess::{Size, Square};

/// A set of small numbers. On a bit board, a square's bit is its [index](Size::index).
pub(crate) trait Bits:
    Copy
    + Ord
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    const WIDTH: usize;

    fn bit(index: usize) -> Self;
    fn len(self) -> usize;
    /// The lowest member of a set that has one.
    fn first(self) -> usize;
    fn without_first(self) -> Self;
    fn rotated(self, by: u32) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first())?;
            self = self.without_first();
            Some(first)
        })
    }

    fn of(indices: impl IntoIterator<Item = usize>) -> Self {
        (indices.into_iter()).fold(Self::NONE, |set, index| set | Self::bit(index))
    }

    fn of_squares(size: Size, squares: impl IntoIterator<Item = Square>) -> Self {
        Self::of(squares.into_iter().map(|square| size.index(square)))
    }
}

macro_rules! bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const NONE: Self = Self::MIN;
            const WIDTH: usize = Self::BITS as usize;

            #[inline(always)]
            fn bit(index: usize) -> Self { Self::from(1u8) << index }
            #[inline(always)]
            fn len(self) -> usize { self.count_ones() as usize }
            #[inline(always)]
            fn first(self) -> usize { self.trailing_zeros() as usize }
            #[inline(always)]
            fn without_first(self) -> Self { self & self.wrapping_sub(Self::from(1u8)) }
            #[inline(always)]
            fn rotated(self, by: u32) -> Self { self.rotate_left(by % Self::BITS) }
        }
    )*};
}

bits!(u8, u64, u128, ethnum::U256);
