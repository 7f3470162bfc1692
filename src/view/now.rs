//! Choosing the moment that counts as now.

use chrono::NaiveDateTime;

use super::View;
use crate::model::{Span, Time};

/// How a browser's field for a date and a time spells its value.
const FIELD_FORMAT: &str = "%Y-%m-%dT%H:%M";

impl View {
    /// Moves now by a step, from the log's end if none is chosen. A step that reaches that end returns to the present.
    pub fn step_now(&mut self, by: Span, log_end: Time) {
        let from = self.now.unwrap_or(log_end).min(log_end);
        let moved = from + by - Span(from.nanos() % Span::MINUTE.0);
        self.set_now((moved < log_end).then_some(moved));
    }

    pub fn set_now(&mut self, now: Option<Time>) {
        self.now = now;
        self.table_page = 0;
        self.lane_page = 0;
    }

    /// The chosen now on the display zone's clock, as a field holds it.
    pub fn now_in_field(&self) -> String {
        self.now.map(|now| self.zone.wall(now).format(FIELD_FORMAT).to_string()).unwrap_or_default()
    }

    /// Reads a field's value. A time that the clock shows twice stands for the first.
    pub fn time_in_field(&self, value: &str) -> Option<Time> {
        let [first, _] = self.zone.instants(NaiveDateTime::parse_from_str(value, FIELD_FORMAT).ok()?)?;
        Some(first)
    }
}
