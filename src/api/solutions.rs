//! Lazy iterators over solutions.
//!
//! The engines push solutions and an iterator pulls them, so the search runs on a thread of its own,
//! a few solutions ahead of its reader.

use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use super::{Error, Options, Puzzle};
use crate::puzzle::Solution;
use crate::solve::{Order, Stop};

const READ_AHEAD: usize = 64;

/// The solutions of a puzzle. A limit reached is the last item.
///
/// The search, and its time, start with the first call of `next`. Dropping this ends it.
#[derive(Debug)]
#[must_use]
pub struct Solutions {
    state: State,
    cancel: Arc<AtomicBool>,
}

#[derive(Debug)]
enum State {
    Waiting(Puzzle, Options),
    Running(Receiver<Solution>, JoinHandle<Result<(), Stop>>),
    Ended,
}

impl Solutions {
    pub(super) fn new(puzzle: Puzzle, options: Options) -> Self {
        Self {
            state: State::Waiting(puzzle, options),
            cancel: Arc::default(),
        }
    }

    fn start(&self, puzzle: Puzzle, options: &Options) -> Result<State, Error> {
        let budget = puzzle.budget(options).with_cancel(Arc::clone(&self.cancel));
        let (sender, receiver) = sync_channel(READ_AHEAD);
        let search = thread::Builder::new().spawn(move || {
            puzzle
                .solver()
                .list(Order::Promised, &budget, &mut |men| match sender
                    .send(Solution::new(&puzzle.0.puzzle, men))
                {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                })
        });
        Ok(State::Running(
            receiver,
            search.map_err(|_| Error::MemoryLimit)?,
        ))
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match std::mem::replace(&mut self.state, State::Ended) {
            State::Waiting(puzzle, options) => match self.start(puzzle, &options) {
                Ok(running) => {
                    self.state = running;
                    self.next()
                }
                Err(error) => Some(Err(error)),
            },
            State::Running(receiver, search) => match receiver.recv() {
                Ok(solution) => {
                    self.state = State::Running(receiver, search);
                    Some(Ok(solution))
                }
                Err(_) => {
                    let ending = search.join().unwrap_or_else(|panic| resume_unwind(panic));
                    ending.err().map(|stop| Err(Error::stopped(stop)))
                }
            },
            State::Ended => None,
        }
    }
}

impl FusedIterator for Solutions {}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

/// The solutions for n queens, from [`queens`](crate::queens).
///
/// # Panics
///
/// If the system refuses the search a thread, since ending early would pass for "no more solutions".
#[derive(Debug)]
#[must_use]
pub struct Queens(pub(super) Solutions);

impl Iterator for Queens {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        let solution = self
            .0
            .next()?
            .unwrap_or_else(|error| panic!("cannot list queens: {error}"));
        Some(
            solution
                .men()
                .iter()
                .map(|man| usize::from(man.square.rank) + 1)
                .collect(),
        )
    }
}

impl FusedIterator for Queens {}
