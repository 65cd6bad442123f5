//! Standard output for a search: in large blocks when results pour in, and promptly when they are rare.

use std::io;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::output;
use super::progress::Bar;
use crate::solve::platform::spawn;
use crate::solve::schedule::lock;
use crate::solve::{Budget, Stop};

const BLOCK_BYTES: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub(super) struct LiveOutput<'a> {
    pending: Mutex<Vec<u8>>,
    error: Mutex<Option<io::Error>>,
    /// Cancels the search, which may not come back to print for a long time.
    broken: Arc<AtomicBool>,
    bar: &'a Bar,
}

/// Runs `search` and writes what it appends. Output that fails stops it, and is the inner error.
pub(super) fn with_live_output(
    bar: &Bar,
    budget: &Budget,
    search: impl FnOnce(&LiveOutput<'_>, &Budget) -> Result<(), Stop>,
) -> Result<io::Result<()>, Stop> {
    let out = &LiveOutput {
        pending: Mutex::default(),
        error: Mutex::default(),
        broken: Arc::default(),
        bar,
    };
    let searched = thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        let flush_often = move || {
            while ended.recv_timeout(LONGEST_WAIT) == Err(RecvTimeoutError::Timeout) {
                out.flush(&mut lock(&out.pending));
            }
        };
        spawn(scope, Box::new(flush_often));
        search(out, &budget.clone().with_cancel(Arc::clone(&out.broken)))
    });
    out.flush(&mut lock(&out.pending));
    match lock(&out.error).take() {
        Some(error) => Ok(Err(error)),
        None => searched.map(Ok),
    }
}

impl LiveOutput<'_> {
    /// `print` must add whole lines.
    pub(super) fn append(&self, print: impl FnOnce(&mut Vec<u8>)) -> ControlFlow<()> {
        let mut pending = lock(&self.pending);
        print(&mut pending);
        if pending.len() >= BLOCK_BYTES {
            self.flush(&mut pending);
        }
        if self.broken.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn flush(&self, pending: &mut Vec<u8>) {
        if !pending.is_empty()
            && let Err(error) = self.bar.suspend(|| output::print(&pending))
        {
            lock(&self.error).get_or_insert(error);
            self.broken.store(true, Relaxed);
        }
        pending.clear();
    }
}
