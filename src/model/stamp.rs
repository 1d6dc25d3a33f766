//! Telling in O(1) that a value has not changed since it was last looked at.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Values whose stamps give the same number are equal. A change gives its value a new, default stamp.
#[derive(Default)]
pub(crate) struct Stamp(AtomicU64);

impl Stamp {
    /// Never 0. It is drawn when first asked for, so that a change costs nothing.
    #[inline]
    pub fn number(&self) -> u64 {
        static DRAWN: AtomicU64 = AtomicU64::new(0);
        if self.0.load(Relaxed) == 0 {
            self.0.store(DRAWN.fetch_add(1, Relaxed) + 1, Relaxed);
        }
        self.0.load(Relaxed)
    }
}

impl Clone for Stamp {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}
