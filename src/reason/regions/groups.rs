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

impl<const WORDS: usize> Position<'_, WORDS> {
    /// Groups that need as many men as the units round them take, or more. The smallest come first.
    pub(super) fn groups(&self, meter: &mut Meter<'_>) -> Result<Vec<Group>, Stop> {
        let mut groups = Vec::new();
        for inner in Sort::ALL {
            for outer in Sort::ALL.into_iter().filter(|&outer| outer != inner) {
                let sets = self.tight_sets(inner, outer, meter)?.into_iter();
                groups.extend(sets.map(|members| Group {
                    inner,
                    outer,
                    members,
                }));
            }
        }
        groups.sort_by_key(|group| group.members.len());
        Ok(groups)
    }

    fn tight_sets(
        &self,
        inner: Sort,
        outer: Sort,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Members>, Stop> {
        let stars = self.board.puzzle.stars();
        // The missing men of a sort's unit `n` are numbered from `n * stars`.
        let missing = |sort, member: usize| {
            let need = self.tallies[self.board.units_of_sort(sort).start + member].need;
            member * stars..member * stars + need
        };
        let crossed = |unit: usize| self.board.crossed(self.open_in(unit), outer);
        let crossed: Vec<_> = self.board.units_of_sort(inner).map(crossed).collect();
        let vacancies = |member: usize| {
            crossed[member]
                .iter()
                .flat_map(move |other| missing(outer, other))
        };
        let men = (0..self.board.side).flat_map(|member| missing(inner, member));
        let men: Vec<_> = men.map(|man| man / stars).collect();
        let places = |man: usize| vacancies(men[man]);
        let matching = Matching::largest(men.len(), self.board.side * stars, places, meter)?;
        let rivals = |member| {
            let holders = vacancies(member).filter_map(|vacancy| matching.left_of(vacancy));
            holders.map(|man| men[man]).collect()
        };
        let mut reached: Vec<Members> = (0..self.board.side).map(rivals).collect();
        for via in 0..self.board.side {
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

impl<const WORDS: usize> Board<'_, WORDS> {
    /// The units of the sort `outer` that have one of `squares`.
    pub(super) fn crossed(&self, squares: BitSet<WORDS>, outer: Sort) -> Members {
        let units = squares.iter().map(|bit| self.units_of[bit][outer as usize]);
        units
            .map(|unit| unit - outer as usize * self.side)
            .collect()
    }

    pub(super) fn numbered(&self, sort: Sort, members: Members) -> impl Iterator<Item = usize> {
        (members.iter()).map(move |member| sort as usize * self.side + member)
    }
}
