//! Finds some units of one sort that lie within units of another, and need all the men that those take.
//!
//! Each missing man of the one sort is matched with a vacancy in the other. A unit's group is then all that
//! can be reached from it: the units that it crosses, those that fill their vacancies, and so on.

use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

use super::board::{Position, Sort, Units};
use crate::chess::MAX_SIDE;
use crate::solve::common::{BitSet, Matching};
use crate::solve::{Meter, Stop};

/// Some units of one sort, each by its place among them.
type Members = BitSet<{ MAX_SIDE / 64 }>;

impl<const WORDS: usize> Position<'_, WORDS> {
    /// Units that need as many men as those of the sort round them take, or more. The fewest come first.
    pub(super) fn groups(&self, meter: &mut Meter<'_>) -> Result<Vec<(Units<WORDS>, Sort)>, Stop> {
        let mut groups = Vec::new();
        for (inner, outer) in iproduct!(Sort::ALL, Sort::ALL).filter(|(one, other)| one != other) {
            let first = self.board.units_of_sort(inner).start;
            let units = |set: Members| Units::from_iter(set.iter().map(|member| first + member));
            let sets = self.tight_sets(inner, outer, meter)?.into_iter();
            groups.extend(sets.map(|set| (units(set), outer)));
        }
        groups.sort_by_cached_key(|(units, _)| units.len());
        Ok(groups)
    }

    fn tight_sets(
        &self,
        inner: Sort,
        outer: Sort,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Members>, Stop> {
        let (board, side, stars) = (self.board, self.board.side, self.board.puzzle.stars());
        // The missing men of unit `n` are numbered from `n * stars`.
        let missing = |unit: usize| unit * stars..unit * stars + self.tallies[unit].need;
        let vacancies_of = |unit| -> SmallVec<[usize; 16]> {
            let crossed = board.crossed(self.open_in(unit), outer);
            crossed.iter().flat_map(missing).collect()
        };
        let vacancies = Vec::from_iter(board.units_of_sort(inner).map(vacancies_of));
        let men = board.units_of_sort(inner).flat_map(missing);
        let men: Vec<_> = men.map(|man| man / stars % side).collect();
        let places = |man: usize| vacancies[men[man]].iter().copied();
        let matching = Matching::largest(men.len(), board.units.len() * stars, places, meter)?;
        let rivals = |member: usize| {
            let holders = (vacancies[member].iter()).filter_map(|&it| matching.left_of(it));
            holders.map(|man| men[man]).collect()
        };
        let mut reached: Vec<Members> = (0..side).map(rivals).collect();
        for via in 0..side {
            reached[via].insert(via);
            let onward = reached[via];
            let through = reached.iter_mut().filter(|reached| reached.contains(via));
            through.for_each(|reached| *reached |= onward);
        }
        let lacking: Members = men.iter().copied().collect();
        let sets = lacking.iter().map(|member| reached[member]);
        let sets = sets.filter(|&set| set != lacking);
        Ok(sets.sorted_unstable().dedup().collect())
    }
}
