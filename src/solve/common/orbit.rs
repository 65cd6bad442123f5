//! Branching on a choice together with its images, so that a search meets one position of each symmetry class.
//!
//! Where the plain search would try one choice and then ban it, a symmetric one tries each subset of that choice's
//! orbit and then bans the whole orbit. Of the subsets that are images of each other only the least is tried, and it
//! stands for them all. So weights are whole numbers. The symmetries that keep the subset carry on.

use smallvec::SmallVec;

use super::bits;
use crate::chess::Symmetry;

/// No more than a board has symmetries.
pub(crate) type Few<T> = SmallVec<[T; 8]>;

/// Some choices of an orbit, taken together.
pub(crate) struct Subset<T> {
    pub(crate) members: Few<T>,
    /// Those that leave it as it is.
    pub(crate) symmetries: Few<Symmetry>,
    /// One that leads to each of its images, itself included.
    pub(crate) images: Few<Symmetry>,
}

/// The orbit of `choice`, and the least of each class of its subsets with 1 to `most` members, the smallest first.
pub(crate) fn subsets<T: Copy + Ord>(
    choice: T,
    symmetries: &[Symmetry],
    most: usize,
    image: impl Fn(T, Symmetry) -> T,
) -> (Few<T>, Vec<Subset<T>>) {
    let mut orbit = Few::from_iter(symmetries.iter().map(|&it| image(choice, it)));
    orbit.sort_unstable();
    orbit.dedup();
    let place = |choice| orbit.partition_point(|&other| other < choice);
    let permutation =
        |&symmetry: &Symmetry| Few::from_iter(orbit.iter().map(|&it| place(image(it, symmetry))));
    let permutations = Few::from_iter(symmetries.iter().map(permutation));
    let if_least = |subset: u64| {
        let moved = |to: &Few<usize>| bits::of_word(subset).map(|member| 1 << to[member]).sum();
        let images = Few::<u64>::from_iter(permutations.iter().map(moved));
        let those = |is_meant: &dyn Fn(&usize) -> bool| {
            (0..images.len())
                .filter(is_meant)
                .map(|index| symmetries[index])
                .collect()
        };
        images.iter().all(|&image| image >= subset).then(|| Subset {
            members: bits::of_word(subset).map(|member| orbit[member]).collect(),
            symmetries: those(&|&index| images[index] == subset),
            images: those(&|&index| !images[..index].contains(&images[index])),
        })
    };
    let small = (1..1 << orbit.len()).filter(|subset: &u64| subset.count_ones() as usize <= most);
    let mut subsets = Vec::from_iter(small.filter_map(if_least));
    subsets.sort_by_key(|subset| subset.members.len());
    (orbit, subsets)
}
