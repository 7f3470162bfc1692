//! Counts the messages that have been read, and shows that to the user.

use std::cell::Cell;

use super::transport::Transport;

pub struct Progress<'a, T> {
    transport: &'a T,
    pub total: u64,
    done: Cell<u64>,
}

impl<'a, T: Transport> Progress<'a, T> {
    pub fn new(transport: &'a T, total: u64) -> Self {
        Progress { transport, total, done: Cell::new(0) }
    }

    /// It can pass the total, since messages keep arriving and a summary reads some of them twice.
    pub fn done(&self) -> u64 {
        self.done.get()
    }

    pub fn add(&self, messages: u64) {
        self.done.update(|done| done + messages);
        self.transport.show_progress(self.done().min(self.total), self.total);
    }
}
