//! Looks at one position, and decides which choices to try from it.
//!
//! A dark target must be lit in the end, either by a new man who attacks it or by a man on the board
//! whom a new man shields. The choices that could do so for one target therefore make a complete set of
//! branches, and the target with the fewest is taken.
//!
//! The targets that no man on the board can ever light are *owed* by the men left. A choice's *gain* is
//! the number of owed targets that it attacks. If the best gains of the men left sum to less than is
//! owed, the position is dead. Otherwise the surplus is all that the men together may fall short of
//! their best, which rules out weak choices for good. It also shows that of `n` like men, one falls
//! short by at most an `n`th of the surplus: another complete set of branches, taken when it is smaller.

use std::cmp::Reverse;

use super::board::{Board, Choice, KINDS};
use super::gains::Gains;
use super::position::{Position, Revival};
use super::reserve::Reserve;
use crate::solve::common::BitSet;
use crate::solve::tuning::{Shortcut, cover_search::*};
use crate::solve::{Meter, Stop};

/// Whether the men placed so far light every target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Light {
    Complete,
    Lacking,
}

pub(super) struct Brancher<'a, const W: usize> {
    pub(super) board: &'a Board<'a, W>,
    /// The branches of every position on the way down, each after those of its parent.
    pub(super) branches: Vec<Choice>,
    /// How many times the branches of one kind are halved when symmetric ones count as one.
    pub(super) kind_discount: u32,
    revivals: Vec<Revival<W>>,
    /// Where not every target is compared, the last that had no helper, which is compared first.
    culprit: Option<usize>,
    owed: Vec<u16>,
    gains: Vec<Gains<W>>,
    /// Whether no man lights more sites than the bit planes can count.
    can_count_gains: bool,
    /// Whether [`Self::pack`] is worth its cost. The helpers of riders nearly always overlap.
    packs: bool,
    ranked: Vec<(Reverse<u32>, Choice)>,
}

/// Sites of which one must take a man of `kind`.
struct KindBranch<const W: usize> {
    kind: usize,
    sites: BitSet<W>,
    cost: u32,
}

enum Bound<const W: usize> {
    Dead,
    Unknown,
    Alive(KindBranch<W>),
}

impl<'a, const W: usize> Brancher<'a, W> {
    pub(super) fn new(board: &'a Board<'a, W>) -> Self {
        Self {
            board,
            branches: Vec::new(),
            kind_discount: 0,
            revivals: Vec::new(),
            culprit: None,
            owed: Vec::new(),
            gains: vec![Gains::NONE; board.kinds],
            can_count_gains: (board.longest_reach.iter()).all(|&reach| reach <= Gains::<W>::MOST),
            packs: board.sites.problem.is_tangled()
                && board.sites.movers[..board.kinds]
                    .iter()
                    .any(|it| it.movement.is_leaper())
                && Shortcut::Packing.is_on(),
            ranked: Vec::new(),
        }
    }

    /// Appends branches of which every solution takes one, if it places more men. Strikes from `reserve`
    /// choices that no solution takes.
    #[inline(never)]
    pub(super) fn examine(
        &mut self,
        position: &Position<'_, W>,
        reserve: &mut Reserve<W>,
        meter: &mut Meter<'_>,
    ) -> Result<Light, Stop> {
        meter.tick(6 + 2 * W + position.lamps() * W / 8)?;
        if self.board.is_spoilt || reserve.is_overcrowded() {
            return Ok(Light::Lacking);
        }
        let dark = position.dark();
        if dark.is_empty() {
            if let Some(kind) = reserve.kinds().next() {
                meter.tick(reserve.allowed[kind].len() as usize * W / 32)?;
                self.branch_on(kind, reserve.allowed[kind]);
            }
            return Ok(Light::Complete);
        }
        if reserve.men == 0 {
            return Ok(Light::Lacking);
        }
        position.revivals(&dark, &reserve.allowed, &mut self.revivals, meter)?;
        let revivals = self.revivals.iter();
        let owed = revivals.fold(dark, |owed, revival| owed.without(&revival.targets));
        if reserve.men == 1 && !owed.is_empty() {
            self.branch_on_last_man(reserve, &owed);
            return Ok(Light::Lacking);
        }
        if self.packs && reserve.men >= FEWEST_PACKED_MEN && !self.pack(reserve, &dark, meter)? {
            return Ok(Light::Lacking);
        }
        match self.bound(reserve, &owed, meter)? {
            Bound::Dead => {}
            Bound::Unknown => {
                let (target, _) = self.scarcest_target(reserve, &dark, meter)?;
                let start = self.branch_on_target(reserve, target);
                meter.tick((self.branches.len() - start) * W / 2)?;
                let board = self.board;
                self.rank(start, |_, choice| (board.reach(choice) & dark).len());
            }
            Bound::Alive(by_kind) => {
                let scarcest = match by_kind.cost <= FEW_BRANCHES {
                    true => None,
                    false => Some(self.scarcest_target(reserve, &dark, meter)?),
                };
                let start = match scarcest.filter(|&(_, cost)| cost <= by_kind.cost) {
                    Some((target, _)) => self.branch_on_target(reserve, target),
                    None => self.branch_on(by_kind.kind, by_kind.sites),
                };
                if reserve.men > 2 {
                    self.rank(start, |gains, choice| {
                        gains[choice.kind()].of(choice.site())
                    });
                }
            }
        }
        Ok(Light::Lacking)
    }

    /// Appends branches, and says where they start.
    #[inline]
    fn branch_on(&mut self, kind: usize, sites: BitSet<W>) -> usize {
        let start = self.branches.len();
        let choices = sites.iter().map(|site| Choice::new(kind, site));
        self.branches.extend(choices);
        start
    }

    /// He must attack all that is owed.
    fn branch_on_last_man(&mut self, reserve: &Reserve<W>, owed: &BitSet<W>) {
        let kind = reserve.kinds().next().unwrap_or_default();
        let mut sites = reserve.allowed[kind] & self.board.shelterable;
        for target in owed.iter() {
            sites &= self.board.attackers(kind, target);
            if sites.is_empty() {
                return;
            }
        }
        self.branch_on(kind, sites);
    }

    #[inline]
    fn bound(
        &mut self,
        reserve: &mut Reserve<W>,
        owed: &BitSet<W>,
        meter: &mut Meter<'_>,
    ) -> Result<Bound<W>, Stop> {
        let board = self.board;
        if !Board::<W>::TABULATED {
            let reach = |kind: usize| reserve.left[kind] * board.longest_reach[kind];
            if reserve.kinds().map(reach).sum::<u32>() < owed.len() {
                return Ok(Bound::Dead);
            } else if reserve.men > UNTABULATED_MEN {
                return Ok(Bound::Unknown);
            }
        }
        if !self.can_count_gains {
            return Ok(Bound::Unknown);
        }
        self.owed.clear();
        for (index, mut word) in owed.0.into_iter().enumerate() {
            // With its length known, the list is filled with no check on each target.
            self.owed.extend((0..word.count_ones()).map(|_| {
                let target = 64 * index as u32 + word.trailing_zeros();
                word &= word - 1;
                target as u16
            }));
        }
        let mut best = [0; KINDS];
        let mut total = 0;
        for kind in reserve.kinds() {
            meter.tick(1 + self.owed.len() * W / 8)?;
            let mut gains = Gains::count(&self.owed, |target| board.attackers(kind, target));
            gains.keep(board.shelterable);
            best[kind] = gains.best(reserve.allowed[kind]);
            total += best[kind] * reserve.left[kind];
            self.gains[kind] = gains;
        }
        let Some(surplus) = total.checked_sub(self.owed.len() as u32) else {
            return Ok(Bound::Dead);
        };
        let by_kind = reserve.kinds().map(|kind| {
            let within = |loss| self.gains[kind].at_least(best[kind].saturating_sub(loss));
            reserve.allowed[kind] &= within(surplus);
            let mut sites = reserve.allowed[kind];
            if reserve.left[kind] > 1 {
                sites &= within(surplus / reserve.left[kind]);
            }
            let cost = sites.len() >> self.kind_discount;
            KindBranch { kind, sites, cost }
        });
        let fewest = by_kind.min_by_key(|branch| branch.cost);
        Ok(fewest.map_or(Bound::Dead, Bound::Alive))
    }

    /// The sites on which a man could help to light `target`, for each kind with men left.
    #[inline]
    fn helpers(
        &self,
        reserve: &Reserve<W>,
        target: usize,
    ) -> impl Iterator<Item = (usize, BitSet<W>)> {
        let revivals = self.revivals.iter();
        let shields = revivals
            .filter(|revival| revival.targets.contains(target))
            .fold(BitSet::EMPTY, |all, revival| all | revival.shields);
        reserve.kinds().map(move |kind| {
            let lighters = self.board.attackers(kind, target) & self.board.shelterable;
            (kind, (lighters | shields) & reserve.allowed[kind])
        })
    }

    /// Dark targets that share no helper need a man each, and are picked greedily, the scarcest first. Says
    /// whether the men suffice. If they just do, none may stand elsewhere.
    #[inline(never)]
    fn pack(
        &self,
        reserve: &mut Reserve<W>,
        dark: &BitSet<W>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        meter.tick(2 * dark.len() as usize)?;
        let sites = |target| {
            (self.helpers(reserve, target)).fold(BitSet::EMPTY, |all, (_, sites)| all | sites)
        };
        let mut helpers = Vec::from_iter(dark.iter().map(sites));
        helpers.sort_by_cached_key(BitSet::len);
        let (mut taken, mut needed) = (BitSet::EMPTY, 0);
        for sites in helpers {
            if (sites & taken).is_empty() {
                (taken, needed) = (taken | sites, needed + 1);
            }
        }
        if needed == reserve.men {
            reserve.allowed.iter_mut().for_each(|sites| *sites &= taken);
        }
        Ok(needed <= reserve.men)
    }

    /// The dark target with the fewest helpers, and their number.
    #[inline]
    fn scarcest_target(
        &mut self,
        reserve: &Reserve<W>,
        dark: &BitSet<W>,
        meter: &mut Meter<'_>,
    ) -> Result<(usize, u32), Stop> {
        let compared = if Board::<W>::TABULATED {
            usize::MAX
        } else {
            UNTABULATED_TARGETS
        };
        let mut scarcest = (0, u32::MAX);
        let culprit = self.culprit.filter(|&target| dark.contains(target));
        for target in culprit.into_iter().chain(dark.iter().take(compared)) {
            meter.tick(W)?;
            // A `sum` is not inlined here, which costs 5% of a search.
            let mut helpers = 0;
            for (_, sites) in self.helpers(reserve, target) {
                helpers += sites.len();
            }
            if helpers < scarcest.1 {
                scarcest = (target, helpers);
                if helpers <= 1 {
                    break;
                }
            }
        }
        if scarcest.1 == 0 && !Board::<W>::TABULATED {
            self.culprit = Some(scarcest.0);
        }
        Ok(scarcest)
    }

    fn branch_on_target(&mut self, reserve: &Reserve<W>, target: usize) -> usize {
        let mut branches = std::mem::take(&mut self.branches);
        let start = branches.len();
        for (kind, sites) in self.helpers(reserve, target) {
            branches.extend(sites.iter().map(|site| Choice::new(kind, site)));
        }
        self.branches = branches;
        start
    }

    /// Puts the strongest branches first. They find solutions soonest, and once they are banned the
    /// weaker ones fail sooner.
    fn rank(&mut self, start: usize, gain: impl Fn(&[Gains<W>], Choice) -> u32) {
        let branches = &mut self.branches[start..];
        let rank = |&choice: &Choice| (Reverse(gain(&self.gains, choice)), choice);
        self.ranked.clear();
        self.ranked.extend(branches.iter().map(rank));
        self.ranked.sort_unstable();
        for (branch, &(_, choice)) in branches.iter_mut().zip(&self.ranked) {
            *branch = choice;
        }
    }
}
