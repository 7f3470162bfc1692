//! How far a load has come.

use leptos::prelude::*;
use runlens::words::{self, text};

use super::Data;
use super::load::LoadKind;

#[derive(Clone, PartialEq)]
pub struct Progress {
    /// What is being done, such as "Reading log.txt…".
    pub status: String,
    /// Set if it is known how much there is to do.
    pub amount: Option<Amount>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Amount {
    done: f64,
    total: f64,
    unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Bytes,
    Messages,
}

impl Progress {
    pub(super) fn new(status: impl Into<String>) -> Progress {
        Progress { status: status.into(), amount: None }
    }

    pub(super) fn with_bytes(self, done: f64, total: f64) -> Progress {
        Progress { amount: Some(Amount { done, total, unit: Unit::Bytes }), ..self }
    }

    pub(super) fn with_messages(self, done: f64, total: f64) -> Progress {
        Progress { amount: Some(Amount { done, total, unit: Unit::Messages }), ..self }
    }
}

impl Amount {
    /// How much is done, where 1 is all of it.
    pub fn fraction(self) -> f64 {
        self.done / self.total.max(1.0)
    }

    /// "12 MB of 323 MB"
    pub fn text(self) -> String {
        let Amount { done, total, unit } = self;
        match unit {
            Unit::Bytes => text!(load_bytes_done, done = words::bytes(done), total = words::bytes(total)),
            Unit::Messages => text!(load_messages_done, done = done as u64, total = total as u64),
        }
    }
}

impl Data {
    /// A load by Follow stays silent.
    pub(super) fn report(self, progress: Progress) {
        if self.load.read_value().as_ref().is_none_or(|load| load.kind == LoadKind::Change) {
            self.progress.set(Some(progress));
        }
    }
}
