//! The positions that a walk has proved to lead nowhere.

use rustc_hash::FxHashSet;

use crate::solve::{Budget, Reservation, Stop};

/// The most that is kept while no solution turns up.
const HUNTING_BYTES: usize = 256 << 20;
/// The most that is kept while solutions flow.
const STREAMING_BYTES: usize = 12 << 20;
/// What a key costs beyond its words: a slot in the set, and the allocator's share.
const BYTES_PER_KEY: usize = 56;

pub(super) struct DeadEnds {
    keys: FxHashSet<Box<[u64]>>,
    bytes: usize,
    /// The solutions that the walk had found when `keys` was last emptied.
    solutions: u64,
    room: Reservation,
}

impl DeadEnds {
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            keys: FxHashSet::default(),
            bytes: 0,
            solutions: 0,
            room: budget.reserve(0)?,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub(super) fn contains(&self, key: &[u64]) -> bool {
        self.keys.contains(key)
    }

    /// Adds `key`, or forgets everything if there is no room for it.
    ///
    /// Until the first solution, how long a walk takes decides the order of a listing. The memory
    /// limit must have no say in that, so it then ends the walk instead.
    pub(super) fn insert(&mut self, key: &[u64], solutions: u64) -> Result<(), Stop> {
        let is_streaming = solutions > self.solutions;
        let most = if is_streaming {
            STREAMING_BYTES
        } else {
            HUNTING_BYTES
        };
        self.bytes += size_of_val(key) + BYTES_PER_KEY;
        match self.room.resize(self.bytes.min(most)) {
            Ok(()) if self.bytes <= most => drop(self.keys.insert(key.into())),
            Err(stop) if solutions == 0 => return Err(stop),
            _ => (self.keys, self.bytes, self.solutions) = (FxHashSet::default(), 0, solutions),
        }
        Ok(())
    }
}
