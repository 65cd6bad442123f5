//! The clock and the threads. A browser's WebAssembly has neither, and nothing else needs to know.

use std::cell::{Cell, OnceCell};
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

/// Whether there is an operating system to give threads and the time.
pub(crate) const HAS_SYSTEM: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Room for one frame of 4 KiB for each of the most men a puzzle may have. Untouched pages are free.
const STACK_BYTES: usize = 72 << 20;

/// WebAssembly runs at about half the native speed, where a tick is ten nanoseconds.
const NANOSECONDS_PER_TICK: u64 = 20;

thread_local! {
    static HAS_DEEP_STACK: Cell<bool> = const { Cell::new(false) };
}

static TICKS_WORKED: AtomicU64 = AtomicU64::new(0);

/// The time since some fixed moment. Without a clock it is estimated from the work done.
pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    if HAS_SYSTEM {
        START.elapsed()
    } else {
        Duration::from_nanos(TICKS_WORKED.load(Relaxed) * NANOSECONDS_PER_TICK)
    }
}

/// Moves the estimated clock on.
pub(super) fn record_work(ticks: i64) {
    if !HAS_SYSTEM {
        TICKS_WORKED.fetch_add(ticks.unsigned_abs(), Relaxed);
    }
}

pub(super) fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// A thread with a deep stack, unless the system has none to give.
pub(crate) fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: Box<dyn FnOnce() + Send + 'scope>,
) -> Option<ScopedJoinHandle<'scope, ()>> {
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let work = || {
        HAS_DEEP_STACK.set(true);
        work();
    };
    builder.spawn_scoped(scope, work).ok()
}

pub(super) fn join(thread: ScopedJoinHandle<'_, ()>) {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic));
}

/// Runs `work` on a thread with a deep stack, which may be this one. `None` if the system has none to give.
pub(crate) fn on_a_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    fn on_a_new_thread(work: Box<dyn FnOnce() + Send + '_>) {
        thread::scope(|scope| spawn(scope, work).map(join));
    }
    let mut result = None;
    let work: Box<dyn FnOnce() + Send> = Box::new(|| result = Some(work()));
    match HAS_DEEP_STACK.get() || !HAS_SYSTEM {
        true => work(),
        false => on_a_new_thread(work),
    }
    result
}

/// Runs `lead` on this thread. When it first calls the function that it is given, up to so many `helpers`
/// start on `help`. This returns once all have ended.
///
/// It is not generic, since each copy of the standard library's threads takes long to compile.
pub(crate) fn with_helpers(
    helpers: usize,
    help: &(dyn Fn() + Sync),
    lead: &mut dyn FnMut(&dyn Fn()),
) {
    if helpers == 0 {
        return lead(&|| {});
    }
    thread::scope(|scope| {
        let started = OnceCell::new();
        let start = || Vec::from_iter((0..helpers).map_while(|_| spawn(scope, Box::new(help))));
        lead(&|| _ = started.get_or_init(start));
        started.into_inner().into_iter().flatten().for_each(join);
    });
}
