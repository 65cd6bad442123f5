//! Finds some units of one sort that lie within units of another, and need all the men that those take.
//!
//! Each missing man of the one sort is matched with a vacancy in the other. A unit's group is then all that
//! can be reached from it: the units that it crosses, those that fill their vacancies, and so on.

use super::board::{Board, Position, Sort};
use crate::chess::MAX_SIDE;
use crate::solve::common::{BitSet, Matching};
use crate::solve::{Meter, Stop};

/// Some units of one sort, each by its place among them.
pub(super) type Members = BitSet<{ MAX_SIDE / 64 }>;

/// Units of the sort `inner`, to be held against the units of the sort `outer` that they cross.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::reason) struct Group {
    pub(super) inner: Sort,
    pub(super) outer: Sort,
    pub(super) members: Members,
}

impl<const WORDS: usize> Board<'_, WORDS> {
    /// Groups that need as many men as the units round them take, or more. The smallest come first.
    pub(super) fn groups(
        &self,
        position: &Position<WORDS>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Group>, Stop> {
        let mut groups = Vec::new();
        for inner in Sort::ALL {
            for outer in Sort::ALL.into_iter().filter(|&outer| outer != inner) {
                for members in self.tight_sets(position, inner, outer, meter)? {
                    groups.push(Group {
                        inner,
                        outer,
                        members,
                    });
                }
            }
        }
        groups.sort_by_key(|group| group.members.len());
        Ok(groups)
    }

    /// The units of the sort `outer` that have one of `squares`.
    pub(super) fn crossed(&self, squares: BitSet<WORDS>, outer: Sort) -> Members {
        let first = self.units_of_sort(outer).start;
        let units = squares.iter().map(|bit| self.units_of[bit][outer as usize]);
        units.map(|unit| unit - first).collect()
    }

    pub(super) fn numbered(
        &self,
        sort: Sort,
        members: Members,
    ) -> impl Iterator<Item = usize> + use<WORDS> {
        let first = self.units_of_sort(sort).start;
        members.iter().map(move |member| first + member)
    }

    fn tight_sets(
        &self,
        position: &Position<WORDS>,
        inner: Sort,
        outer: Sort,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Members>, Stop> {
        let stars = self.puzzle.stars();
        // The missing men of a sort's unit `n` are numbered from `n * stars`.
        let missing = |sort, member: usize| {
            let need = position.units[self.units_of_sort(sort).start + member].need;
            member * stars..member * stars + need
        };
        let crossed = |unit: usize| self.crossed(self.units[unit] & position.open, outer);
        let crossed: Vec<_> = self.units_of_sort(inner).map(crossed).collect();
        let vacancies = |member: usize| {
            crossed[member]
                .iter()
                .flat_map(move |other| missing(outer, other))
        };
        let men = (0..self.side).flat_map(|member| missing(inner, member));
        let men: Vec<_> = men.map(|man| man / stars).collect();
        let places = |man: usize| vacancies(men[man]);
        let matching = Matching::largest(men.len(), self.side * stars, places, meter)?;
        let rivals = |member| {
            let holders = vacancies(member).filter_map(|vacancy| matching.left_of(vacancy));
            holders.map(|man| men[man]).collect()
        };
        let mut reached: Vec<Members> = (0..self.side).map(rivals).collect();
        for via in 0..self.side {
            reached[via].insert(via);
            let onward = reached[via];
            let through = reached.iter_mut().filter(|reached| reached.contains(via));
            through.for_each(|reached| *reached |= onward);
        }
        let lacking: Members = men.iter().copied().collect();
        let mut sets: Vec<_> = lacking.iter().map(|member| reached[member]).collect();
        sets.retain(|&set| set != lacking);
        sets.sort_unstable();
        sets.dedup();
        Ok(sets)
    }
}
