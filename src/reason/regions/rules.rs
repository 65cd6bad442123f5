//! The arguments about a regions board, and the order in which a player would try them.

use std::cmp::Ordering;
use std::ops::Range;

use super::board::{Board, Position, Sort, Tally};
use super::groups::{Group, Members};
use crate::reason::logic::{Finding, Outcome};
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};

/// The most men that a remainder may hold. Nobody tries out the arrangements of more.
const LARGEST_REMAINDER: usize = 3;

/// An argument, and what it is about.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::reason) enum Rule {
    /// A man is given, and closes his shadow.
    Man,
    /// This unit has no more open squares than it lacks men.
    LastSquares(usize),
    /// The men of this unit must not touch.
    Crowding(usize),
    Group(Group),
    /// Nor must those of two neighbouring lines.
    Squeeze(Band),
    /// Counting whole regions against a band leaves so many men for what is over.
    Remainder(Band, Side),
    /// The other regions can do only so much for a band, so this one has men on that side of it.
    Share(Band, Side, usize),
}

/// Neighbouring ranks, or neighbouring files.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::reason) struct Band {
    first: usize,
    width: usize,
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

impl Band {
    pub(super) fn lines(self) -> Range<usize> {
        self.first..self.first + self.width
    }
}

impl<const WORDS: usize> Board<'_, WORDS> {
    pub(super) fn find_in_one_unit(&self, position: &mut Position<WORDS>) -> Option<Finding<Rule>> {
        let units = position.units.iter().enumerate();
        let fresh = units.filter(|(_, tally)| tally.need > 0 && !tally.is_exhausted);
        let spare =
            |(unit, tally): (usize, &Tally)| (tally.open as isize - tally.need as isize, unit);
        let mut fresh: Vec<_> = fresh.map(spare).collect();
        fresh.sort_unstable();
        for (spare, unit) in fresh {
            let found = match spare {
                ..=0 => self.examine(position, Rule::LastSquares(unit)),
                _ => self
                    .confined(position, unit)
                    .or_else(|| self.examine(position, Rule::Crowding(unit))),
            };
            if found.is_some() {
                return found;
            }
            position.units[unit].is_exhausted = true;
        }
        None
    }

    pub(super) fn find_across_units(
        &self,
        position: &Position<WORDS>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding<Rule>>, Stop> {
        let examine = |rule| self.examine(position, rule);
        let groups = self.groups(position, meter)?.into_iter().map(Rule::Group);
        let squeezes = self.bands(position, 2).map(Rule::Squeeze);
        if let found @ Some(_) = groups.chain(squeezes).find_map(examine) {
            return Ok(found);
        }
        // A band of more than half the board is as hard to take in as the rest of the board.
        for band in (1..=self.side / 2).flat_map(|width| self.bands(position, width)) {
            meter.tick(10 * self.side * WORDS)?;
            for side in [Side::Inside, Side::Outside] {
                let remainder = examine(Rule::Remainder(band, side));
                if let found @ Some(_) = remainder.or_else(|| self.find_share(position, band, side))
                {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    pub(super) fn examine(&self, position: &Position<WORDS>, rule: Rule) -> Option<Finding<Rule>> {
        let outcome = match rule {
            Rule::Man => None,
            Rule::LastSquares(unit) => {
                let quota = self.quota(position, [unit]);
                (quota.area.len() as usize <= quota.men).then(|| self.crowding(position, quota))?
            }
            Rule::Crowding(unit) => self.crowding(position, self.quota(position, [unit])),
            Rule::Group(group) => {
                let inner = self.quota(position, self.numbered(group.inner, group.members));
                let around = self.crossed(inner.area, group.outer);
                let outer = self.quota(position, self.numbered(group.outer, around));
                match inner.men.cmp(&outer.men) {
                    Ordering::Less => None,
                    Ordering::Equal => {
                        Outcome::excluding(self.men(outer.area.without(&inner.area)))
                    }
                    Ordering::Greater => Some(Outcome::DeadEnd),
                }
            }
            Rule::Squeeze(band) => self.crowding(position, self.quota(position, band.lines())),
            Rule::Remainder(band, side) => {
                let (_, rest) = self.remainder(position, band, side)?;
                (rest.men <= LARGEST_REMAINDER).then(|| self.crowding(position, rest))?
            }
            Rule::Share(band, side, region) => {
                self.share_outcome(position, &self.shares(position, band, side), region)
            }
        };
        outcome.map(|outcome| Finding { rule, outcome })
    }

    /// The open squares of some units, and the men that those units lack.
    pub(super) fn quota(
        &self,
        position: &Position<WORDS>,
        units: impl IntoIterator<Item = usize>,
    ) -> Quota<WORDS> {
        let (mut area, mut men) = (BitSet::EMPTY, 0);
        for unit in units {
            area |= self.units[unit];
            men += position.units[unit].need;
        }
        area &= position.open;
        Quota { area, men }
    }

    /// The regions that lie within `band` and what they leave of it, or those that cover it and what
    /// they have outside.
    pub(super) fn remainder(
        &self,
        position: &Position<WORDS>,
        band: Band,
        side: Side,
    ) -> Option<(Members, Quota<WORDS>)> {
        let lines = self.quota(position, band.lines());
        let beyond = position.open.without(&lines.area);
        let counts = |&region: &usize| {
            let meets = |squares| !(self.units[region] & squares).is_empty();
            meets(lines.area) && (matches!(side, Side::Outside) || !meets(beyond))
        };
        let members: Members = self.units_of_sort(Sort::Region).filter(counts).collect();
        let regions = self.quota(position, members.iter());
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

    pub(super) fn shares(
        &self,
        position: &Position<WORDS>,
        band: Band,
        side: Side,
    ) -> Shares<WORDS> {
        let regions = self.units_of_sort(Sort::Region);
        let lines = self.quota(position, band.lines());
        let side = match side {
            Side::Inside => lines,
            Side::Outside => Quota {
                area: position.open.without(&lines.area),
                men: self.quota(position, regions.clone()).men - lines.men,
            },
        };
        let most = |region: usize| {
            let area = self.units[region] & side.area;
            self.room(area, position.units[region].need).0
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
            area: self.units[region] & shares.side.area,
            men: shares.side.men.saturating_sub(others),
        }
    }

    fn share_outcome(
        &self,
        position: &Position<WORDS>,
        shares: &Shares<WORDS>,
        region: usize,
    ) -> Option<Outcome> {
        let (share, whole) = (self.share(shares, region), self.quota(position, [region]));
        if share.men > shares.most[region] {
            Some(Outcome::DeadEnd)
        } else if share.men == whole.men {
            Outcome::excluding(self.men(whole.area.without(&share.area)))
        } else {
            self.crowding(position, share)
        }
    }

    fn find_share(
        &self,
        position: &Position<WORDS>,
        band: Band,
        side: Side,
    ) -> Option<Finding<Rule>> {
        let shares = self.shares(position, band, side);
        let room: usize = shares.most.iter().sum();
        let spare = room.saturating_sub(shares.side.men);
        let mut pressed = (0..self.side).filter(|&region| shares.most[region] > spare);
        pressed.find_map(|region| {
            let outcome = self.share_outcome(position, &shares, region)?;
            let rule = Rule::Share(band, side, region);
            Some(Finding { rule, outcome })
        })
    }

    /// The finding of a group of one: `unit` lies within a unit of another sort.
    fn confined(&self, position: &Position<WORDS>, unit: usize) -> Option<Finding<Rule>> {
        let area = self.units[unit] & position.open;
        let crossing = self.units_of[area.iter().next()?].into_iter();
        let mut round =
            crossing.filter(|&other| other != unit && area.without(&self.units[other]).is_empty());
        round.find_map(|other| {
            let group = Group {
                inner: Sort::of(unit, self.side),
                outer: Sort::of(other, self.side),
                members: Members::from_iter([unit % self.side]),
            };
            self.examine(position, Rule::Group(group))
        })
    }

    /// The bands of `width` lines, but for those that end in a finished line and so repeat a narrower one.
    fn bands(&self, position: &Position<WORDS>, width: usize) -> impl Iterator<Item = Band> {
        let number = (self.side + 1).saturating_sub(width);
        let firsts = move |sort| self.units_of_sort(sort).take(number);
        let lacks = |line: usize| position.units[line].need > 0;
        let firsts = [Sort::Rank, Sort::File].into_iter().flat_map(firsts);
        firsts
            .filter(move |&first| lacks(first) && lacks(first + width - 1))
            .map(move |first| Band { first, width })
    }

    /// The squares that `quota` cannot do without, or else those where a man would leave it no room.
    fn crowding(
        &self,
        position: &Position<WORDS>,
        Quota { area, men }: Quota<WORDS>,
    ) -> Option<Outcome> {
        let (room, example) = self.room(area, men);
        if room < men {
            return Some(Outcome::DeadEnd);
        }
        // Only a square of the example can be needed, and only one that clashes with it can be in the way.
        let mut needed = BitSet::EMPTY;
        let shadow_of = |men: BitSet<WORDS>| {
            men.iter()
                .fold(BitSet::EMPTY, |all, bit| all | position.shadow(self, bit))
        };
        for bit in example.iter() {
            let mut others = area;
            others.remove(bit);
            if !self.has_room(others, men) {
                needed.insert(bit);
            }
        }
        if !needed.is_empty() {
            return Some(Outcome::Place(self.men(needed)));
        }
        let mut suspects = shadow_of(example).without(&example) & position.open;
        let mut in_the_way = BitSet::EMPTY;
        while let Some(bit) = suspects.pop() {
            let wanted = men - usize::from(area.contains(bit));
            match self.room(area.without(&position.shadow(self, bit)), wanted) {
                (room, _) if room < wanted => in_the_way.insert(bit),
                (room, example) if room == men => suspects &= shadow_of(example),
                _ => {}
            }
        }
        Outcome::excluding(self.men(in_the_way))
    }
}
