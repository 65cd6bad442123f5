//! A board with queens on its first few files.

/// The most ranks that a [`Partial`] has room for.
pub(super) const MOST_RANKS: usize = u32::BITS as usize;

/// Each field is a set of ranks of the next file to fill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Partial {
    /// Those with no queen yet.
    pub(super) empty: u32,
    /// Those attacked along a rising diagonal.
    pub(super) rising: u32,
    pub(super) falling: u32,
}

impl Partial {
    pub(super) fn empty_board(side: usize) -> Self {
        let empty = u32::MAX.unbounded_shr((MOST_RANKS - side) as u32);
        Self {
            empty,
            rising: 0,
            falling: 0,
        }
    }

    /// The ranks of the next file that no queen attacks.
    pub(super) fn safe_ranks(self) -> u32 {
        self.empty & !(self.rising | self.falling)
    }

    /// Each way to fill the next file on one of its `free` ranks, lowest first, with that rank.
    pub(super) fn extensions(self, free: u32) -> impl Iterator<Item = (u8, Self)> {
        let mut ranks = self.safe_ranks() & free;
        std::iter::from_fn(move || {
            let queen = (ranks != 0).then(|| ranks & ranks.wrapping_neg())?;
            ranks ^= queen;
            let extended = Self {
                empty: self.empty ^ queen,
                rising: (self.rising | queen) << 1,
                falling: (self.falling | queen) >> 1,
            };
            Some((queen.trailing_zeros() as u8, extended))
        })
    }
}
