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
    #[inline(always)]
    pub(super) fn refill(
        &mut self,
        groups: usize,
        members: impl ExactSizeIterator<Item = (usize, Diagonals)> + Clone,
    ) {
        self.bounds.clear();
        self.bounds.resize(groups + 1, 0);
        self.members.resize(members.len(), 0);
        let (bounds, sorted) = (&mut self.bounds[..], &mut self.members[..]);
        for (group, _) in members.clone() {
            bounds[group] += 1;
        }
        let mut end = 0;
        for bound in bounds.iter_mut() {
            end += *bound;
            *bound = end;
        }
        for (group, member) in members {
            bounds[group] -= 1;
            sorted[bounds[group] as usize] = member;
        }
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
