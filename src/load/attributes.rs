//! Attempts' labels and measures while the sources are put together.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::model::attribute::{Measure, STILL_HELD};
use crate::model::{Attempt, AttributeRow, AttributeTable, Attributes, Runs, Span};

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

    /// A row like this one, but for one measure.
    pub fn with(&self, row: AttributeRow, measure: Measure, value: f64) -> AttributeRow {
        let mut values = self.get(row);
        if values[measure].replace(value) == Some(value) {
            row
        } else {
            self.merged().push(&values).after(self.read.rows())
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

/// A job that is not yet eligible has been held up to the end of the log.
pub fn settle_held_times(runs: &mut Runs) {
    if !runs.attributes.measures(Measure::Held).contains(&STILL_HELD) {
        return;
    }
    let is_held = |attempt: &&Attempt| runs.measure(attempt, Measure::Held) == Some(STILL_HELD);
    let held_so_far = |attempt: &Attempt| {
        let until = attempt.started.or(attempt.ended).or(runs.log_end);
        let held = until.zip(attempt.submitted).map(|(until, submitted)| (until - submitted).max(Span::ZERO));
        (attempt.attributes, held.map_or(f64::NAN, Span::secs_f64))
    };
    for (row, seconds) in Vec::from_iter(runs.all_attempts().iter().filter(is_held).map(held_so_far)) {
        runs.attributes.set(row, Measure::Held, seconds);
    }
}
