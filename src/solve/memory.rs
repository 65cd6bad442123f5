//! The pool from which every search table takes its room.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Stop;

/// The bytes still free for tables. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Memory(Arc<AtomicUsize>);

/// Room that goes back to the pool when this is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    pool: Memory,
    bytes: usize,
}

impl Memory {
    pub(crate) const DEFAULT_LIMIT: u64 = 2 << 30;

    pub(crate) fn new(limit: u64) -> Self {
        Self(Arc::new(AtomicUsize::new(
            limit.try_into().unwrap_or(usize::MAX),
        )))
    }

    pub(super) fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = Reservation {
            pool: self.clone(),
            bytes: 0,
        };
        reservation.resize(bytes).map(|()| reservation)
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(Self::DEFAULT_LIMIT)
    }
}

impl Reservation {
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let exchange = |free: usize| (free + self.bytes).checked_sub(bytes);
        let exchanged = self.pool.0.fetch_update(Relaxed, Relaxed, exchange);
        exchanged.map_err(|_| Stop::MemoryLimit)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.pool.0.fetch_add(self.bytes, Relaxed);
    }
}
