//! Stable sorting that is quick to compile.
//!
//! Each call of `sort_by_key` compiles the standard library's whole sort again, and all those copies
//! would be a tenth of the program. This has one, which sorts positions. Inner loops use the library's.

use std::cmp::Ordering;

pub(crate) trait Ordered<T> {
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
}

impl<T> Ordered<T> for [T] {
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let sources = positions(self.len(), &|one, other| compare(&self[one], &self[other]));
            arrange(sources, &mut |one, other| self.swap(one, other));
        }
    }
}

fn positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions = Vec::from_iter(0..length);
    positions.sort_by(|&one, &other| compare(one, other));
    positions
}

/// Brings to each position the item from its source, one cycle at a time.
fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start || source == position {
                break;
            }
            swap(position, source);
            position = source;
        }
    }
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let mut items = Vec::from_iter((0..length).map(|index| (rng.u8(..9), index)));
        let mut expected = items.clone();
        items.order_by_key(|&(key, _)| key);
        expected.sort_by_key(|&(key, _)| key);
        assert_eq!(items, expected);
    }
}
