//! Attempts' labels and measures while the sources are put together.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::model::{AttributeRow, AttributeTable, Attributes};

/// The rows that the sources brought, and those that merging makes of them.
///
/// Tasks are merged on several threads. Few merges need a new row, so only those rows lie behind a lock.
pub struct AttributeMerger {
    read: AttributeTable,
    merged: Mutex<AttributeTable>,
}

impl AttributeMerger {
    pub fn new(read: AttributeTable) -> AttributeMerger {
        AttributeMerger { read, merged: Mutex::default() }
    }

    pub fn get(&self, row: AttributeRow) -> Attributes {
        match row.beyond(self.read.rows()) {
            Some(row) => self.merged().get(row),
            None => self.read.get(row),
        }
    }

    /// The row with what both say of one attempt. See [`Attributes::merged`].
    pub fn merge(&self, known: AttributeRow, other: AttributeRow, takes_other_outcome: bool) -> AttributeRow {
        if other == AttributeRow::NONE {
            return known;
        }
        let known_values = self.get(known);
        let other_values = self.get(other);
        match known_values.merged(&other_values, takes_other_outcome) {
            merged if merged == known_values => known,
            merged if merged == other_values => other,
            merged => self.merged().push(&merged).after(self.read.rows()),
        }
    }

    pub fn finish(mut self) -> AttributeTable {
        let merged = std::mem::take(&mut *self.merged());
        self.read.append(merged, &|name| name);
        self.read
    }

    fn merged(&self) -> MutexGuard<'_, AttributeTable> {
        self.merged.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
