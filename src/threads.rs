//! What goes on beside a piece of work: a second thread, or a signal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Runs `work`, and meanwhile `tick` on another thread, after each `pause`.
pub(crate) fn meanwhile<T>(
    pause: Duration,
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        let ticks = move || {
            while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        };
        // A thread that took an interrupt could end the process in the middle of a save.
        _ = uninterrupted(|| thread::Builder::new().spawn_scoped(scope, ticks));
        work()
    })
}

/// Runs `work`, and on Unix puts off signals until it ends. A thread that it spawns never takes one.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let before = {
        use nix::sys::signal::{SigSet, SigmaskHow};
        SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)
    };
    let result = work();
    #[cfg(unix)]
    let _ = before.and_then(|mask| mask.thread_set_mask());
    result
}
