//! Subtrees of a search that can be put aside, and taken up by any thread.

#[derive(Clone, Copy, Debug)]
pub(super) enum Decision {
    Take(u16),
    Strike(u16),
}

/// A subtree, named by the decisions that lead to it.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) path: Vec<Decision>,
    /// Its part of the whole tree, if the choices of each item were equally fruitful.
    pub(super) share: f64,
}

impl Branch {
    pub(super) const ROOT: Self = Self {
        path: Vec::new(),
        share: 1.0,
    };

    /// The one of `among` equal parts of this branch in which `choice` is taken.
    pub(super) fn taking(&self, choice: usize, among: usize) -> Self {
        let path = [&self.path[..], &[Decision::Take(choice as u16)]].concat();
        Self {
            path,
            share: self.share / among as f64,
        }
    }

    /// How many choices it has taken without being forced to.
    pub(super) fn guesses(&self) -> usize {
        self.path
            .iter()
            .filter(|decision| matches!(decision, Decision::Take(_)))
            .count()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.path[..])
    }
}
