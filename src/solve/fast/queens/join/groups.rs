//! Sets of diagonals, sorted into numbered groups.

/// Each bit is a diagonal that runs through more than one quadrant: see [`super::packing`].
pub(super) type Diagonals = u64;

#[derive(Default)]
pub(super) struct Groups {
    members: Vec<Diagonals>,
    /// Group `i` is `members[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<u32>,
}

impl Groups {
    /// Replaces the members by a counting sort. Each comes with its group, a number below `groups`.
    ///
    /// A group has so many `WAYS`, counters used in turn, so that a run of its members does not wait on one.
    #[inline(always)]
    pub(super) fn refill<const WAYS: usize>(
        &mut self,
        groups: usize,
        members: impl ExactSizeIterator<Item = (usize, Diagonals)> + Clone,
    ) {
        self.bounds.clear();
        self.bounds.resize(groups * WAYS + 1, 0);
        self.members.resize(members.len(), 0);
        let (bounds, sorted) = (&mut self.bounds[..], &mut self.members[..]);
        let members = members.enumerate();
        let members = members.map(|(index, (group, member))| (group * WAYS + index % WAYS, member));
        for (counter, _) in members.clone() {
            bounds[counter] += 1;
        }
        let mut end = 0;
        for bound in bounds.iter_mut() {
            end += *bound;
            *bound = end;
        }
        for (counter, member) in members {
            bounds[counter] -= 1;
            sorted[bounds[counter] as usize] = member;
        }
        for group in 0..=groups {
            bounds[group] = bounds[group * WAYS];
        }
        self.bounds.truncate(groups + 1);
    }

    /// Replaces the members with a single group.
    pub(super) fn refill_unsorted(&mut self, members: &[Diagonals]) {
        members.clone_into(&mut self.members);
        [0, members.len() as u32][..].clone_into(&mut self.bounds);
    }

    pub(super) fn members(&self) -> &[Diagonals] {
        &self.members
    }

    #[inline(always)]
    pub(super) fn group(&self, group: usize) -> &[Diagonals] {
        &self.members[self.bounds[group] as usize..self.bounds[group + 1] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        self.members.capacity() * size_of::<Diagonals>() + size_of_val(&self.bounds[..])
    }
}
