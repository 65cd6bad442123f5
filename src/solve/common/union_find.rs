//! Sorts things into the groups that chains of links make.

/// A union-find forest in which each group's root is its first member.
pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    pub(crate) fn new(members: usize) -> Self {
        let parents = (0..members).collect();
        Self { parents }
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(crate) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other);
    }

    /// Deals out one value for each member, and keeps their order within and among the groups.
    pub(crate) fn sort<T>(mut self, values: Vec<T>) -> Vec<Vec<T>> {
        let mut groups: Vec<_> = values.iter().map(|_| Vec::new()).collect();
        for (member, value) in values.into_iter().enumerate() {
            groups[self.root(member)].push(value);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
