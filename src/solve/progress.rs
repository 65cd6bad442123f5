//! How far a search has come, for whoever is watching.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::schedule::lock;

/// Steps done out of a total. Clones share them, and the default has no watcher.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Option<Arc<Steps>>);

#[derive(Debug, Default)]
struct Steps {
    done: AtomicU64,
    total: AtomicU64,
    name: Mutex<String>,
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

    /// Turns to another puzzle.
    pub(crate) fn rename(&self, name: &str) {
        if let Some(steps) = &self.0 {
            name.clone_into(&mut lock(&steps.name));
            self.start(0);
        }
    }

    pub(crate) fn name(&self) -> String {
        self.0
            .as_ref()
            .map(|steps| lock(&steps.name).clone())
            .unwrap_or_default()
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
