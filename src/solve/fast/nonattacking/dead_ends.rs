//! The positions that a walk has proved to lead nowhere.

use rustc_hash::FxHashSet;

use crate::solve::{Budget, Reservation, Stop};

/// The most that one walk keeps. Old dead ends are seldom met again, and several walks run at once.
const MOST_BYTES: usize = 8 << 20;
/// What a key costs beyond its words: a slot in the set, and the allocator's share.
const BYTES_PER_KEY: usize = 56;

pub(super) struct DeadEnds {
    keys: FxHashSet<Box<[u64]>>,
    bytes: usize,
    room: Reservation,
}

impl DeadEnds {
    pub(super) fn new(budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            keys: FxHashSet::default(),
            bytes: 0,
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
        self.bytes += size_of_val(key) + BYTES_PER_KEY;
        match self.room.resize(self.bytes.min(MOST_BYTES)) {
            Ok(()) if self.bytes <= MOST_BYTES => drop(self.keys.insert(key.into())),
            Err(stop) if solutions == 0 => return Err(stop),
            _ => (self.keys, self.bytes) = (FxHashSet::default(), 0),
        }
        Ok(())
    }
}
