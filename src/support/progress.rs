//! Lets long work say how far it has come, to whichever program has asked to hear that.

use std::cell::Cell;

/// It gets the steps that are done, and the most that there can be. The two are equal once the work has ended.
pub type Listener = fn(u64, u64);

thread_local! {
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

/// The listener hears of all work on this thread from now on.
pub fn listen(listener: Listener) {
    LISTENER.set(Some(listener));
}

pub(crate) fn report(done: usize, most: usize) {
    if let Some(listener) = LISTENER.get() {
        listener(done as u64, most as u64);
    }
}
