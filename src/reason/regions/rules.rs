//! The arguments about a regions board, and the order in which a player would try them.

use std::cmp::Ordering;

use super::board::{Position, Sort, Units};
use crate::reason::logic::{Found, Outcome};
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};

/// The most men that a remainder may hold. Nobody tries out the arrangements of more.
const LARGEST_REMAINDER: usize = 3;

/// An argument, and what it is about. A *band* is some neighbouring ranks, or neighbouring files.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::reason) enum Rule<const WORDS: usize> {
    /// This unit has no more open squares than it lacks men.
    LastSquares(usize),
    /// The men of this unit must not touch.
    Crowding(usize),
    /// These units lie within those of that sort which they cross.
    Group(Units<WORDS>, Sort),
    /// The men of a band of two must not touch.
    Squeeze(Units<WORDS>),
    /// Counting whole regions against a band leaves so many men for what is over.
    Remainder(Units<WORDS>, Side),
    /// The other regions can do only so much for a band, so this one has men on that side of it.
    Share(Units<WORDS>, Side, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::reason) enum Side {
    Inside,
    Outside,
}

/// Open squares that hold at least so many `men`.
#[derive(Clone, Copy)]
pub(super) struct Quota<const WORDS: usize> {
    pub(super) area: BitSet<WORDS>,
    pub(super) men: usize,
}

/// How the regions can share out the men on one side of a band.
pub(super) struct Shares<const WORDS: usize> {
    /// All the open squares of that side, and exactly its men.
    pub(super) side: Quota<WORDS>,
    /// The most that each region has room for there.
    pub(super) most: Vec<usize>,
}

impl<const WORDS: usize> Position<'_, WORDS> {
    pub(super) fn find_in_one_unit(&mut self) -> Found<Rule<WORDS>> {
        let units = self.tallies.iter().enumerate();
        let fresh = units.filter(|(_, tally)| tally.need > 0 && !tally.is_exhausted);
        let spare = |unit| self.open_in(unit).len() as isize - self.tallies[unit].need as isize;
        let mut fresh = Vec::from_iter(fresh.map(|(unit, _)| (spare(unit), unit)));
        fresh.sort_unstable();
        for (spare, unit) in fresh {
            let found = match spare {
                ..=0 => self.first([Rule::LastSquares(unit)]),
                _ => self.first(self.confinements(unit).chain([Rule::Crowding(unit)])),
            };
            if found.is_some() {
                return found;
            }
            self.tallies[unit].is_exhausted = true;
        }
        None
    }

    pub(super) fn find_across_units(
        &self,
        meter: &mut Meter<'_>,
    ) -> Result<Found<Rule<WORDS>>, Stop> {
        let groups =
            (self.groups(meter)?.into_iter()).map(|(units, sort)| Rule::Group(units, sort));
        let squeezes = self.bands(2).map(Rule::Squeeze);
        if let found @ Some(_) = self.first(groups.chain(squeezes)) {
            return Ok(found);
        }
        // A band of more than half the board is as hard to take in as the rest of the board.
        for band in (1..=self.board.side / 2).flat_map(|width| self.bands(width)) {
            meter.tick(10 * self.board.side * WORDS)?;
            for side in [Side::Inside, Side::Outside] {
                let remainder = self.first([Rule::Remainder(band, side)]);
                if let found @ Some(_) = remainder.or_else(|| self.find_share(band, side)) {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    fn first(&self, rules: impl IntoIterator<Item = Rule<WORDS>>) -> Found<Rule<WORDS>> {
        (rules.into_iter()).find_map(|rule| Some((rule, self.examine(rule)?)))
    }

    pub(super) fn examine(&self, rule: Rule<WORDS>) -> Option<Outcome> {
        match rule {
            Rule::LastSquares(unit) => {
                let quota = self.quota([unit]);
                (quota.area.len() as usize <= quota.men).then(|| self.crowding(quota))?
            }
            Rule::Crowding(unit) => self.crowding(self.quota([unit])),
            Rule::Group(units, sort) => {
                let inner = self.quota(units.iter());
                let outer = self.quota(self.board.crossed(inner.area, sort).iter());
                match inner.men.cmp(&outer.men) {
                    Ordering::Less => None,
                    Ordering::Equal => {
                        Outcome::excluding(self.board.men(outer.area.without(&inner.area)))
                    }
                    Ordering::Greater => Some(Outcome::DeadEnd),
                }
            }
            Rule::Squeeze(band) => self.crowding(self.quota(band.iter())),
            Rule::Remainder(band, side) => {
                let (_, rest) = self.remainder(band, side)?;
                (rest.men <= LARGEST_REMAINDER).then(|| self.crowding(rest))?
            }
            Rule::Share(band, side, region) => self.share_outcome(&self.shares(band, side), region),
        }
    }

    /// The open squares of some units, and the men that those units lack.
    pub(super) fn quota(&self, units: impl IntoIterator<Item = usize>) -> Quota<WORDS> {
        let (mut area, mut men) = (BitSet::EMPTY, 0);
        for unit in units {
            area |= self.board.units[unit];
            men += self.tallies[unit].need;
        }
        area &= self.open;
        Quota { area, men }
    }

    /// The regions that lie within `band` and what they leave of it, or those that cover it and what
    /// they have outside.
    pub(super) fn remainder(
        &self,
        band: Units<WORDS>,
        side: Side,
    ) -> Option<(Units<WORDS>, Quota<WORDS>)> {
        let lines = self.quota(band.iter());
        let beyond = self.open.without(&lines.area);
        let counts = |&region: &usize| {
            let meets = |squares| !(self.board.units[region] & squares).is_empty();
            meets(lines.area) && (matches!(side, Side::Outside) || !meets(beyond))
        };
        let members = Units::from_iter(self.board.units_of_sort(Sort::Region).filter(counts));
        let regions = self.quota(members.iter());
        let (whole, part) = match side {
            Side::Inside => (lines, regions),
            Side::Outside => (regions, lines),
        };
        let rest = Quota {
            area: whole.area.without(&part.area),
            men: whole.men.checked_sub(part.men)?,
        };
        (part.men > 0).then_some((members, rest))
    }

    pub(super) fn shares(&self, band: Units<WORDS>, side: Side) -> Shares<WORDS> {
        let regions = self.board.units_of_sort(Sort::Region);
        let lines = self.quota(band.iter());
        let side = match side {
            Side::Inside => lines,
            Side::Outside => Quota {
                area: self.open.without(&lines.area),
                men: self.quota(regions.clone()).men - lines.men,
            },
        };
        let most = |region: usize| {
            let area = self.board.units[region] & side.area;
            self.board.room(area, self.tallies[region].need).0
        };
        Shares {
            side,
            most: regions.map(most).collect(),
        }
    }

    /// What `region` must hold on the side of `shares`, if the other regions hold all that they can.
    pub(super) fn share(&self, shares: &Shares<WORDS>, region: usize) -> Quota<WORDS> {
        let others = shares.most.iter().sum::<usize>() - shares.most[region];
        Quota {
            area: self.board.units[region] & shares.side.area,
            men: shares.side.men.saturating_sub(others),
        }
    }

    fn share_outcome(&self, shares: &Shares<WORDS>, region: usize) -> Option<Outcome> {
        let (share, whole) = (self.share(shares, region), self.quota([region]));
        if share.men > shares.most[region] {
            Some(Outcome::DeadEnd)
        } else if share.men == whole.men {
            Outcome::excluding(self.board.men(whole.area.without(&share.area)))
        } else {
            self.crowding(share)
        }
    }

    fn find_share(&self, band: Units<WORDS>, side: Side) -> Found<Rule<WORDS>> {
        let shares = self.shares(band, side);
        let room: usize = shares.most.iter().sum();
        let spare = room.saturating_sub(shares.side.men);
        let mut pressed = (0..self.board.side).filter(|&region| shares.most[region] > spare);
        pressed.find_map(|region| {
            let outcome = self.share_outcome(&shares, region)?;
            Some((Rule::Share(band, side, region), outcome))
        })
    }

    /// The groups of one in which `unit` lies within a unit of another sort.
    fn confinements(&self, unit: usize) -> impl Iterator<Item = Rule<WORDS>> {
        let (board, area) = (self.board, self.open_in(unit));
        let crossing = area.iter().take(1).flat_map(|bit| board.units_of[bit]);
        let holds = move |&other: &usize| area.without(&board.units[other]).is_empty();
        let round = crossing.filter(move |&other| other != unit).filter(holds);
        round.map(move |other| Rule::Group(Units::from_iter([unit]), Sort::of(other, board.side)))
    }

    /// The bands of `width` lines, but for those that end in a finished line and so repeat a narrower one.
    fn bands(&self, width: usize) -> impl Iterator<Item = Units<WORDS>> {
        let number = (self.board.side + 1).saturating_sub(width);
        let firsts = move |sort| self.board.units_of_sort(sort).take(number);
        let lacks = |line: usize| self.tallies[line].need > 0;
        let firsts = [Sort::Rank, Sort::File].into_iter().flat_map(firsts);
        firsts
            .filter(move |&first| lacks(first) && lacks(first + width - 1))
            .map(move |first| (first..first + width).collect())
    }

    /// The squares that `quota` cannot do without, or else those where a man would leave it no room.
    fn crowding(&self, Quota { area, men }: Quota<WORDS>) -> Option<Outcome> {
        let (room, example) = self.board.room(area, men);
        if room < men {
            return Some(Outcome::DeadEnd);
        }
        // Only a square of the example can be needed, and only one that clashes with it can be in the way.
        let mut needed = BitSet::EMPTY;
        let shadow_of = |men: BitSet<WORDS>| {
            men.iter()
                .fold(BitSet::EMPTY, |all, bit| all | self.shadow(bit))
        };
        for bit in example.iter() {
            let mut others = area;
            others.remove(bit);
            if self.board.room(others, men).0 < men {
                needed.insert(bit);
            }
        }
        if !needed.is_empty() {
            return Some(Outcome::Place(self.board.men(needed)));
        }
        let mut suspects = shadow_of(example).without(&example) & self.open;
        let mut in_the_way = BitSet::EMPTY;
        while let Some(bit) = suspects.pop() {
            let wanted = men - usize::from(area.contains(bit));
            match self.board.room(area.without(&self.shadow(bit)), wanted) {
                (room, _) if room < wanted => in_the_way.insert(bit),
                (room, example) if room == men => suspects &= shadow_of(example),
                _ => {}
            }
        }
        Outcome::excluding(self.board.men(in_the_way))
    }
}
