//! Lists the solutions of many tasks on every core, in the order of the tasks.
//!
//! The caller runs tasks itself until its meter first polls. Then workers take over: each task fills an
//! outbox of its own, and the caller empties the outboxes in turn. A full outbox stops its worker, and
//! only so many may wait, so memory stays small however slow the reader is.

use std::cell::{Cell, RefCell};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::common::Lists;
use super::platform::{join, spawn};
use super::schedule::lock;
use super::{Budget, Meter, Sink, Stop, go_on_if};
use crate::puzzle::Placed;

const OUTBOX_MEN: usize = 8192;
const WAITING_OUTBOXES: usize = 256;
/// A worker does not wake the reader for each solution, so the reader looks this often.
const LOOK_AGAIN: Duration = Duration::from_millis(1);

/// Runs `search` on each task, and passes the solutions to `sink` as one thread would have.
pub(crate) fn stream<T>(
    tasks: impl IntoIterator<Item = T, IntoIter: Send>,
    budget: &Budget,
    sink: &mut Sink<'_>,
    search: impl Fn(T, &mut Meter<'_>, &mut Sink<'_>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let tasks = tasks.into_iter().fuse();
    let expected = tasks.size_hint().1.unwrap_or(0);
    budget.progress().start(expected);
    let tasks = &Mutex::new(tasks);
    let abandoned = AtomicBool::new(false);
    let work = |queue: SyncSender<Arc<Outbox>>| {
        let still_wanted = || go_on_if(!abandoned.load(Relaxed));
        let mut meter = budget.meter().with_hook(&still_wanted);
        while let Some((task, outbox)) = claim(tasks, &queue) {
            let mut ending = Ending(&outbox, Err(Stop::Cancelled));
            let mut post = |men: &[Placed]| outbox.post(men, &abandoned);
            ending.1 = meter
                .tick(1)
                .and_then(|()| search(task, &mut meter, &mut post));
            if ending.1.is_err() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let unspawned = Cell::new(budget.jobs() > 1 && expected != 1);
        let workers = RefCell::new(Vec::new());
        let queue = RefCell::new(None);
        let spawn_workers = || {
            if unspawned.take() {
                let (sender, receiver) = sync_channel(WAITING_OUTBOXES);
                let senders = std::iter::repeat_n(sender, budget.jobs());
                let spawned = senders.map_while(|sender| spawn(scope, Box::new(|| work(sender))));
                workers.borrow_mut().extend(spawned);
                queue.replace(Some(receiver));
            }
            Ok(())
        };
        let outcome = (|| {
            let _abandon = Abandon(&abandoned, &queue);
            let mut meter = budget.meter().with_hook(&spawn_workers);
            while workers.borrow().is_empty() {
                let Some(task) = lock(tasks).next() else {
                    return Ok(());
                };
                meter.tick(1)?;
                search(task, &mut meter, sink)?;
                budget.progress().advance();
            }
            for outbox in queue.take().into_iter().flatten() {
                outbox.drain(sink)?;
                budget.progress().advance();
            }
            Ok(())
        })();
        workers.take().into_iter().for_each(join);
        outcome
    })
}

/// Takes the next task and queues its outbox under one lock, so that outboxes queue in order.
fn claim<T>(
    tasks: &Mutex<impl Iterator<Item = T>>,
    queue: &SyncSender<Arc<Outbox>>,
) -> Option<(T, Arc<Outbox>)> {
    let mut tasks = lock(tasks);
    let task = tasks.next()?;
    let outbox = Arc::new(Outbox::default());
    queue.send(Arc::clone(&outbox)).ok()?;
    Some((task, outbox))
}

/// Releases the workers when the reader is done, even if it panics.
struct Abandon<'a>(&'a AtomicBool, &'a RefCell<Option<Receiver<Arc<Outbox>>>>);

impl Drop for Abandon<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
        self.1.take();
    }
}

/// Closes an outbox when its task is done, even if it panics.
struct Ending<'a>(&'a Outbox, Result<(), Stop>);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        lock(&self.0.contents).ending = Some(self.1);
        self.0.changed.notify_all();
    }
}

#[derive(Default)]
struct Outbox {
    contents: Mutex<Contents>,
    changed: Condvar,
}

#[derive(Default)]
struct Contents {
    solutions: Lists<Placed>,
    ending: Option<Result<(), Stop>>,
}

impl Outbox {
    fn post(&self, men: &[Placed], abandoned: &AtomicBool) -> Result<(), Stop> {
        let mut contents = lock(&self.contents);
        while contents.solutions.total_len() >= OUTBOX_MEN && !abandoned.load(Relaxed) {
            self.changed.notify_all();
            contents = self.wait(contents);
        }
        contents.solutions.push(men.iter().copied());
        go_on_if(!abandoned.load(Relaxed))
    }

    /// Passes on solutions until the task ends.
    fn drain(&self, sink: &mut Sink<'_>) -> Result<(), Stop> {
        loop {
            let mut contents = lock(&self.contents);
            if contents.solutions.total_len() < OUTBOX_MEN && contents.ending.is_none() {
                contents = self.wait(contents);
            }
            let Contents { solutions, ending } = std::mem::take(&mut *contents);
            drop(contents);
            self.changed.notify_all();
            solutions.iter().try_for_each(&mut *sink)?;
            if let Some(outcome) = ending {
                return outcome;
            }
        }
    }

    fn wait<'a>(&self, contents: MutexGuard<'a, Contents>) -> MutexGuard<'a, Contents> {
        let woken = self.changed.wait_timeout(contents, LOOK_AGAIN);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }
}
