//! How far a search has come, for whoever is watching.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Steps done out of a total. Clones share them, and the default has no watcher.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Option<Arc<Steps>>);

#[derive(Debug, Default)]
struct Steps {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    pub(crate) fn watched() -> Self {
        Self(Some(Arc::default()))
    }

    /// Begins again. A `total` of 0 means that there is no estimate.
    pub(crate) fn start(&self, total: usize) {
        if let Some(steps) = &self.0 {
            steps.done.store(0, Relaxed);
            steps.total.store(total as u64, Relaxed);
        }
    }

    pub(crate) fn advance(&self) {
        if let Some(steps) = &self.0 {
            steps.done.fetch_add(1, Relaxed);
        }
    }

    /// The steps done and their total, where there is one.
    pub(crate) fn steps(&self) -> Option<(u64, u64)> {
        let steps = self.0.as_ref()?;
        let total = steps.total.load(Relaxed);
        (total > 0).then(|| (steps.done.load(Relaxed).min(total), total))
    }
}
