//! Depth-first search of an exact cover problem.
//!
//! The search takes every choice that is the last one left for some item, and then forks on a choice:
//! first it takes it, then it strikes it out. It forks within the item that has the fewest choices for
//! its *weight*, the number of times it has been a dead end, so it is drawn to the hard part of a
//! board. The forks are kept in a list, not on the call stack, so that a search can stop at any leaf and
//! hand on what is left of its tree.

use super::branch::{Branch, Decision};
use super::likelihoods::Likelihoods;
use super::matrix::Matrix;
use crate::solve::common::bits;
use crate::solve::tuning::exact_cover::COSTLY_SUBTREE;
use crate::solve::{Meter, Stop};

/// Where a descent ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leaf {
    Solution,
    DeadEnd,
    /// A subtree too small to enter: see [`Search::stop_at_share`].
    Unexplored,
}

/// A choice that is being tried, and what to go back to when it has been.
struct Fork {
    choice: usize,
    decisions: usize,
    taken: usize,
    leaves: u64,
    share_left: f64,
}

#[derive(fieldwork::Fieldwork)]
#[fieldwork(opt_in, get, vis = "pub(super)")]
pub(super) struct Search<'a> {
    matrix: &'a Matrix,
    #[field]
    weights: Vec<u64>,
    likelihoods: Option<Likelihoods>,
    least_share: f64,
    state: Vec<u64>,
    #[field]
    branch: Branch,
    /// The choices made so far: at a [`Leaf::Solution`], the solution.
    #[field]
    taken: Vec<u16>,
    forks: Vec<Fork>,
    /// The state before each fork, end to end.
    saved_states: Vec<u64>,
    #[field]
    leaves: u64,
    weigh_every_item: bool,
    /// Scratch space for [`Matrix::find_scarce`].
    scarce: Vec<u64>,
}

impl<'a> Search<'a> {
    /// A search at the root, which knows of no dead ends.
    pub(super) fn new(matrix: &'a Matrix) -> Self {
        Self::with_weights(matrix, vec![1; matrix.required_items()])
    }

    pub(super) fn with_weights(matrix: &'a Matrix, weights: Vec<u64>) -> Self {
        Self {
            matrix,
            weights,
            likelihoods: None,
            least_share: -1.0,
            state: matrix.start.clone(),
            branch: Branch::ROOT,
            taken: Vec::with_capacity(matrix.required_items()),
            forks: Vec::new(),
            saved_states: Vec::new(),
            leaves: 0,
            weigh_every_item: true,
            scarce: vec![0; matrix.guards.len()],
        }
    }

    /// Leaves the present subtree for another. The weights stay.
    pub(super) fn enter(&mut self, branch: &Branch) {
        self.state.copy_from_slice(&self.matrix.start);
        self.branch.path.clone_from(&branch.path);
        self.branch.share = branch.share;
        self.taken.clear();
        self.forks.clear();
        self.saved_states.clear();
        self.weigh_every_item = true;
        for &decision in &branch.path {
            match decision {
                Decision::Take(choice) => self.take(choice.into()),
                Decision::Strike(choice) => self.matrix.strike(choice.into(), &mut self.state),
            }
        }
    }

    /// Makes descents end at subtrees whose share is no more than this.
    pub(super) fn stop_at_share(&mut self, share: f64) {
        self.least_share = share;
    }

    /// With likelihoods, forks try the likeliest choice first, which costs far more than the lowest.
    pub(super) fn set_likelihoods(&mut self, likelihoods: Option<Likelihoods>) {
        self.likelihoods = likelihoods;
    }

    /// A measure of how much of the problem is still open.
    pub(super) fn live_bits(&self) -> usize {
        bits::len(&self.state)
    }

    /// The choices left for the first open item, before any are forced.
    pub(super) fn first_open_candidates(&self) -> Vec<usize> {
        let is_open = |&item: &usize| self.matrix.is_open(item, &self.state);
        let first = (0..self.weights.len()).find(is_open).into_iter();
        first
            .flat_map(|item| self.matrix.candidates(item, &self.state))
            .collect()
    }

    /// Everything after the present leaf, as branches that do not overlap.
    pub(super) fn remainder(&self) -> impl Iterator<Item = Branch> {
        self.forks.iter().map(|fork| {
            let before = &self.branch.path[..fork.decisions];
            let path = [before, &[Decision::Strike(fork.choice as u16)]].concat();
            Branch {
                path,
                share: fork.share_left,
            }
        })
    }

    /// Goes down to the next leaf.
    pub(super) fn descend(&mut self, meter: &mut Meter<'_>) -> Result<Leaf, Stop> {
        self.leaves += 1;
        loop {
            meter.tick(4 + self.state.len())?;
            if self.take_forced_choices().is_none() {
                return Ok(Leaf::DeadEnd);
            }
            let Some((item, size)) = self.hardest_item() else {
                return Ok(Leaf::Solution);
            };
            if self.branch.share <= self.least_share {
                return Ok(Leaf::Unexplored);
            }
            let choice = match &mut self.likelihoods {
                Some(likelihoods) => {
                    likelihoods.likeliest(item, self.matrix, &self.state, meter)?
                }
                None => self.matrix.first_candidate(item, &self.state),
            };
            match choice {
                Some(choice) => self.fork(choice, size),
                None => return Ok(Leaf::DeadEnd),
            }
        }
    }

    /// Goes from a leaf to the other side of the last fork, and says whether there was one.
    pub(super) fn backtrack(&mut self) -> bool {
        let Some(fork) = self.forks.pop() else {
            return false;
        };
        let saved_at = self.saved_states.len() - self.state.len();
        self.state.copy_from_slice(&self.saved_states[saved_at..]);
        self.saved_states.truncate(saved_at);
        self.taken.truncate(fork.taken);
        self.branch.path.truncate(fork.decisions);
        self.branch.path.push(Decision::Strike(fork.choice as u16));
        self.branch.share = fork.share_left;
        self.matrix.strike(fork.choice, &mut self.state);
        self.weigh_every_item = self.leaves - fork.leaves >= COSTLY_SUBTREE;
        true
    }

    fn fork(&mut self, choice: usize, among: u32) {
        let share = self.branch.share / f64::from(among);
        self.forks.push(Fork {
            choice,
            decisions: self.branch.path.len(),
            taken: self.taken.len(),
            leaves: self.leaves,
            share_left: self.branch.share - share,
        });
        self.saved_states.extend_from_slice(&self.state);
        self.branch.path.push(Decision::Take(choice as u16));
        self.branch.share = share;
        self.weigh_every_item = false;
        self.take(choice);
    }

    #[inline]
    fn take(&mut self, choice: usize) {
        self.matrix.take(choice, &mut self.state);
        self.taken.push(choice as u16);
    }

    /// Leaves every open item with two choices or more, or gives `None` at a dead end.
    fn take_forced_choices(&mut self) -> Option<()> {
        let matrix = self.matrix;
        loop {
            while matrix.find_scarce::<1>(&self.state, &mut self.scarce) {
                for first in (0..self.scarce.len()).step_by(64) {
                    for word in nonzero_words(&self.scarce, first) {
                        let guard = self.scarce[word].trailing_zeros() as usize;
                        self.take_last_choice(matrix.owner(word, guard))?;
                    }
                }
            }
            let taken = self.taken.len();
            for &item in &matrix.wide_items {
                if matrix.is_open(item, &self.state) && matrix.size(item, &self.state) <= 1 {
                    self.take_last_choice(item)?;
                }
            }
            if self.taken.len() == taken {
                return Some(());
            }
        }
    }

    #[inline]
    fn take_last_choice(&mut self, item: usize) -> Option<()> {
        if self.matrix.is_open(item, &self.state) {
            let Some(choice) = self.matrix.first_candidate(item, &self.state) else {
                self.weights[item] += 1;
                return None;
            };
            self.take(choice);
        }
        Some(())
    }

    /// The item to fork in and its number of choices, unless all are covered.
    fn hardest_item(&mut self) -> Option<(usize, u32)> {
        if !self.weigh_every_item && self.matrix.find_scarce::<2>(&self.state, &mut self.scarce) {
            return Some((self.heaviest_scarce_item(), 2));
        }
        let (matrix, state) = (self.matrix, &self.state);
        let mut hardest = None;
        let (mut best_weight, mut best_size) = (0, 1);
        let mut weigh = |item: usize| {
            let (weight, size) = (self.weights[item], matrix.size(item, state));
            if weight * u64::from(best_size) > best_weight * u64::from(size) {
                (hardest, best_weight, best_size) = (Some(item), weight, size);
            }
        };
        for (word, (fields, guards)) in state.iter().zip(&matrix.guards).enumerate() {
            bits::of_word(fields & guards).for_each(|guard| weigh(matrix.owner(word, guard)));
        }
        let wide_items = matrix.wide_items.iter().copied();
        wide_items
            .filter(|&item| matrix.is_open(item, state))
            .for_each(weigh);
        hardest.map(|item| (item, best_size))
    }

    fn heaviest_scarce_item(&self) -> usize {
        // The weight and the item share one word, so that taking the maximum needs no branch.
        let mut heaviest = 0;
        for first in (0..self.scarce.len()).step_by(64) {
            for word in nonzero_words(&self.scarce, first) {
                for guard in bits::of_word(self.scarce[word]) {
                    let item = self.matrix.owner(word, guard);
                    heaviest = heaviest.max(self.weights[item] << 16 | item as u64);
                }
            }
        }
        (heaviest & 0xffff) as usize
    }
}

/// The indices of the nonzero words among the 64 from `first` on, found without a branch on each.
#[inline]
fn nonzero_words(words: &[u64], first: usize) -> impl Iterator<Item = usize> + use<> {
    let window = words[first..].iter().take(64).rev();
    let nonzero = window.fold(0, |found, &word| found << 1 | u64::from(word != 0));
    bits::of_word(nonzero).map(move |offset| first + offset)
}
