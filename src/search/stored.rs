//! Counting the states that pathfinding holds, although its tables are private.

use std::cell::Cell;

thread_local! {
    // Kept per thread rather than behind a pointer in each state, which would double a word key.
    static ALIVE: Cell<u64> = const { Cell::new(0) };
}

/// A state that is counted for as long as it lives.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Stored<T>(T);

impl<T> Stored<T> {
    #[inline]
    pub fn new(state: T) -> Self {
        ALIVE.set(ALIVE.get() + 1);
        Self(state)
    }

    #[inline]
    pub fn get(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> Clone for Stored<T> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<T> Drop for Stored<T> {
    #[inline]
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
    }
}

/// How many stored states live on this thread.
#[inline]
pub(super) fn alive() -> u64 {
    ALIVE.get()
}
