//! The men still to be placed, and where each kind may go.

use super::board::{Board, Choice, KINDS, MenByKind, SitesByKind};
use crate::solve::common::BitSet;
use crate::solve::tuning::cover_search::CROWD;

#[derive(Clone, Copy)]
pub(super) struct Reserve<const W: usize> {
    /// Empty for a kind with no men left.
    pub(super) allowed: SitesByKind<W>,
    pub(super) left: MenByKind,
    pub(super) men: u32,
    /// A bit for each kind that has men left.
    kinds: u32,
}

impl<const W: usize> Reserve<W> {
    pub(super) fn whole_army(board: &Board<'_, W>) -> Self {
        let (allowed, left) = (&board.allowed, board.army);
        let kinds = (0..KINDS).filter(|&kind| left[kind] > 0);
        Self {
            allowed: std::array::from_fn(|kind| match left[kind] {
                0 => BitSet::EMPTY,
                _ => allowed[kind],
            }),
            left,
            men: left.iter().sum(),
            kinds: kinds.map(|kind| 1 << kind).sum(),
        }
    }

    #[inline]
    pub(super) fn ban(&mut self, choice: Choice) {
        self.allowed[choice.kind()].remove(choice.site());
    }

    /// Becomes what `parent` is after `choice`. Only the kinds in use are copied, which saves 5% of a search.
    #[inline]
    pub(super) fn follow(&mut self, parent: &Self, choice: Choice, board: &Board<'_, W>) {
        let taken = BitSet::from_iter([choice.site()]);
        for (sites, parents) in self.allowed[..board.kinds].iter_mut().zip(&parent.allowed) {
            *sites = parents.without(&taken);
        }
        (self.left, self.men, self.kinds) = (parent.left, parent.men, parent.kinds);
        self.use_up(choice, board);
    }

    pub(super) fn take(&mut self, choice: Choice, board: &Board<'_, W>) {
        for sites in &mut self.allowed[..board.kinds] {
            sites.remove(choice.site());
        }
        self.use_up(choice, board);
    }

    /// All that `choice` changes but for its own site.
    #[inline]
    fn use_up(&mut self, choice: Choice, board: &Board<'_, W>) {
        if board.is_independent {
            for (kind, sites) in self.allowed[..board.kinds].iter_mut().enumerate() {
                *sites =
                    sites.without(&(board.reach(choice) | board.attackers(kind, choice.site())));
            }
        }
        self.men -= 1;
        self.left[choice.kind()] -= 1;
        if self.left[choice.kind()] == 0 {
            self.allowed[choice.kind()] = BitSet::EMPTY;
            self.kinds &= !(1 << choice.kind());
        }
    }

    /// The kinds that have men left.
    #[inline]
    pub(super) fn kinds(&self) -> impl Iterator<Item = usize> + use<W> {
        BitSet([self.kinds.into()]).iter()
    }

    /// The sites that some kind may take.
    pub(super) fn open(&self) -> BitSet<W> {
        let sets = self.kinds().map(|kind| self.allowed[kind]);
        sets.fold(BitSet::EMPTY, |all, sites| all | sites)
    }

    /// Whether the men are many, and have too few sites.
    #[inline]
    pub(super) fn is_overcrowded(&self) -> bool {
        let lacks_room = |kind: usize| self.allowed[kind].len() < self.left[kind];
        self.men >= CROWD && (self.kinds().any(lacks_room) || self.open().len() < self.men)
    }
}
