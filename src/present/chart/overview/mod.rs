//! Overview's charts.

mod calendar;
mod traffic;

pub use calendar::{CalendarChart, CalendarMark};
pub use traffic::{TrafficChart, TrafficMeasure};
