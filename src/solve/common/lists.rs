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

    pub(crate) fn clear(&mut self) {
        self.values.clear();
        self.bounds.truncate(1);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.values.capacity() * size_of::<T>() + size_of_val(&self.bounds[..])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| &self[index])
    }
}

impl<T: Copy> Lists<T> {
    /// So many `lists`, filled in order from pairs of a list's number and a value.
    pub(crate) fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut grouped = Self::default();
        grouped.regroup(lists, pairs);
        grouped
    }

    /// The same in place, by a counting sort.
    #[inline(always)]
    pub(crate) fn regroup(
        &mut self,
        lists: usize,
        pairs: impl Iterator<Item = (usize, T)> + Clone,
    ) {
        self.bounds.clear();
        self.bounds.resize(lists + 1, 0);
        let (next, mut total) = (&mut self.bounds[1..], 0);
        pairs.clone().for_each(|(list, _)| next[list] += 1);
        for start in next.iter_mut() {
            total += std::mem::replace(start, total);
        }
        match pairs.clone().next() {
            Some((_, any)) => self.values.resize(total, any),
            None => self.values.clear(),
        }
        let values = &mut self.values[..];
        pairs.for_each(|(list, value)| {
            values[next[list]] = value;
            next[list] += 1;
        });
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

    #[inline(always)]
    fn index(&self, index: usize) -> &[T] {
        &self.values[self.bounds[index]..self.bounds[index + 1]]
    }
}
