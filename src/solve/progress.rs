//! How far a search has come, for whoever is watching.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::platform;
use super::schedule::lock;

/// Often enough for a smooth progress bar.
const REPORT_EVERY: Duration = Duration::from_millis(50);

/// Is told the part of a search that is done, where there is an estimate.
#[derive(Clone, derive_more::Debug)]
pub(crate) struct Listener(#[debug(skip)] pub(crate) Arc<dyn Fn(Option<f64>) + Send + Sync>);

// `Options` holds one and is promised to be unwind safe. A search that a panic leaves is never resumed.
impl UnwindSafe for Listener {}
impl RefUnwindSafe for Listener {}

/// Steps done out of a total. Clones share them, and the default has no watcher.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Option<Arc<Steps>>);

#[derive(Debug, Default)]
struct Steps {
    done: AtomicU64,
    total: AtomicU64,
    name: Mutex<String>,
    listener: Option<Listener>,
    next_report: Mutex<Duration>,
}

impl Progress {
    pub(crate) fn watched() -> Self {
        Self(Some(Arc::default()))
    }

    pub(crate) fn reported_to(listener: Listener) -> Self {
        Self(Some(Arc::new(Steps {
            listener: Some(listener),
            ..Steps::default()
        })))
    }

    /// Tells the listener, if there is one and it is time to.
    pub(super) fn report(&self) {
        if let Some(steps) = &self.0
            && let Some(Listener(listener)) = &steps.listener
            && let Ok(mut next) = steps.next_report.try_lock()
            && platform::now() >= *next
        {
            listener(self.steps().map(|(done, total)| done as f64 / total as f64));
            *next = platform::now() + REPORT_EVERY;
        }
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

    /// For a search that knows only about what part of it is done.
    pub(crate) fn show(&self, part_done: f64) {
        const STEPS: u64 = 1000;
        if let Some(steps) = &self.0 {
            steps.total.store(STEPS, Relaxed);
            steps.done.store((part_done * STEPS as f64) as u64, Relaxed);
            self.report();
        }
    }

    pub(crate) fn advance(&self) {
        if let Some(steps) = &self.0 {
            steps.done.fetch_add(1, Relaxed);
            self.report();
        }
    }

    /// The steps done and their total, where there is one.
    pub(crate) fn steps(&self) -> Option<(u64, u64)> {
        let steps = self.0.as_ref()?;
        let total = steps.total.load(Relaxed);
        (total > 0).then(|| (steps.done.load(Relaxed).min(total), total))
    }
}
