//! Where each kind of man may still stand, and what follows at once from placing one.

use super::model::Model;
use super::{Bits, Kinds};

/// A state that holds no solution.
pub(super) struct Dead;

pub(super) fn dead_if(is_dead: bool) -> Result<(), Dead> {
    if is_dead { Err(Dead) } else { Ok(()) }
}

#[derive(Clone, Copy)]
pub(super) struct State<B> {
    /// For each kind, the squares where one stands or may yet.
    pub(super) may: [B; Kinds::WIDTH],
    /// The squares that have a man. Each is in `may` for his kind alone.
    pub(super) placed: B,
}

/// Some squares of which one probably needs a man of these kinds: a good place to branch.
#[derive(Clone, Copy)]
pub(super) struct Need<B> {
    /// About how many of the options can be refused before the state is dead.
    pub(super) spare: usize,
    pub(super) kinds: Kinds,
    pub(super) squares: B,
}

impl<B: Bits> Need<B> {
    pub(super) const NONE: Self = Self {
        spare: usize::MAX,
        kinds: 0,
        squares: B::NONE,
    };

    /// Keeps the more urgent.
    #[inline(always)]
    pub(super) fn offer(&mut self, spare: usize, kinds: Kinds, squares: B) {
        if spare < self.spare && squares.any() {
            *self = Self {
                spare,
                kinds,
                squares,
            };
        }
    }
}

impl<B: Bits> State<B> {
    /// Where one of `kinds` stands or may yet.
    #[inline(always)]
    pub(super) fn of(&self, kinds: Kinds) -> B {
        let mut squares = B::NONE;
        for kind in kinds.members() {
            squares |= self.may[kind];
        }
        squares
    }

    /// Where a man of `kind` may yet be placed.
    #[inline(always)]
    pub(super) fn open(&self, kind: usize) -> B {
        self.may[kind] & !self.placed
    }

    /// No further man of `kinds` may go on `squares`.
    #[inline(always)]
    pub(super) fn close(&mut self, kinds: Kinds, squares: B) {
        for kind in kinds.members() {
            self.may[kind] &= !squares | self.placed;
        }
    }

    /// No man of `kind` may be on `squares`, nor be there already.
    #[inline(always)]
    pub(super) fn forbid(&mut self, kind: usize, squares: B) -> Result<(), Dead> {
        dead_if((self.may[kind] & self.placed & squares).any())?;
        self.may[kind] &= !squares;
        Ok(())
    }

    /// A man of `kind` is on one of `squares`, so no man is where he would conflict with all of them.
    #[inline(always)]
    pub(super) fn reserve(
        &mut self,
        model: &Model<B>,
        kind: usize,
        squares: B,
    ) -> Result<(), Dead> {
        let options = self.may[kind] & squares;
        dead_if(!options.any())?;
        for other in 0..model.men.len() {
            let mut common = !B::NONE;
            for square in options.members() {
                common &= model.conflicts(kind, square, other);
            }
            self.forbid(other, common)?;
        }
        if !(options.without_first() | (options & self.placed)).any() {
            self.placed |= options;
            for limit in &model.limits {
                limit.note(self, kind, options.first());
            }
        }
        Ok(())
    }

    /// Each of `squares` has a man of one of `kinds`.
    #[inline(always)]
    pub(super) fn fill(&mut self, model: &Model<B>, kinds: Kinds, squares: B) -> Result<(), Dead> {
        dead_if((squares & !self.of(kinds)).any())?;
        for square in (squares & !self.placed).members().map(B::bit) {
            self.close(model.kinds & !kinds, square);
            let mut options = kinds
                .members()
                .filter(|&kind| (self.may[kind] & square).any());
            if let (first, None) = (options.next(), options.next()) {
                self.reserve(model, first.ok_or(Dead)?, square)?;
            }
        }
        Ok(())
    }
}
