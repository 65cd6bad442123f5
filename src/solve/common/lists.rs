//! Many short lists in two allocations.

use std::ops::Index;

/// Numbered lists, stored end to end.
#[derive(Clone, Debug, fieldwork::Fieldwork)]
#[fieldwork(get, vis = "pub(crate)")]
pub(crate) struct Lists<T> {
    values: Vec<T>,
    /// List `i` is `values[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            bounds: vec![0],
        }
    }
}

impl<T> Lists<T> {
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The length of all the lists together.
    pub(crate) fn total_len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.bounds.push(self.values.len());
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| &self[index])
    }
}

impl<T: Copy> Lists<T> {
    /// So many `lists`, filled in order from pairs of a list's number and a value.
    pub(crate) fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0; lists + 1];
        pairs.clone().for_each(|(list, _)| bounds[list + 1] += 1);
        for list in 0..lists {
            bounds[list + 1] += bounds[list];
        }
        let mut next = bounds.clone();
        let any = pairs.clone().next();
        let mut values = any.map_or(Vec::new(), |(_, any)| vec![any; bounds[lists]]);
        pairs.for_each(|(list, value)| {
            values[next[list]] = value;
            next[list] += 1;
        });
        Self { values, bounds }
    }
}

impl Lists<usize> {
    /// For each value below `limit`, the numbers of the lists that hold it, in rising order.
    pub(crate) fn transposed(&self, limit: usize) -> Self {
        let pairs = |list| self[list].iter().map(move |&value| (value, list));
        Self::grouped(limit, (0..self.len()).flat_map(pairs))
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, index: usize) -> &[T] {
        &self.values[self.bounds[index]..self.bounds[index + 1]]
    }
}
