//! Keeps the view's source zone, start of day and zone of schedules the same as those that the files were read with.

use leptos::prelude::*;
use runlens::model::SourceInfo;
use runlens::view::View;
use runlens::{DayStart, Zone};

use super::Data;

/// The settings of a view that decide how the times in files are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SourceClock {
    zone: Zone,
    day_starts: DayStart,
    schedule_zone: Option<Zone>,
}

impl SourceClock {
    pub fn of(view: &View) -> SourceClock {
        SourceClock { zone: view.source_zone, day_starts: view.day_starts, schedule_zone: view.schedule_zone }
    }
}

impl Data {
    /// Whenever the view's clock changes, reads the files again that depend on it.
    pub(super) fn watch_clock(self) {
        let clock = self.address.part(SourceClock::of);
        Effect::watch(move || clock.get(), move |&clock, _, _| self.apply_clock(clock), false);
    }

    fn apply_clock(self, clock: SourceClock) {
        // A load that is under way began with another clock, even if this one is that of the loaded files.
        let loaded = self.loaded_clock.get_value();
        if clock.schedule_zone != loaded.schedule_zone {
            self.read_again(|source| source.snapshot.is_none(), |_| {});
        } else if self.is_loading() || clock != loaded {
            self.read_again(SourceInfo::depends_on_zone, |_| {});
        }
        // If that started no load, then no file depends on the clock.
        if !self.is_loading() {
            self.loaded_clock.set_value(clock);
        }
    }

    /// Undoes a change of the clock whose load did not finish. Otherwise the next file would be read in another zone
    /// than the loaded ones were.
    pub(super) fn put_clock_back(self) {
        let loaded = self.loaded_clock.get_value();
        if self.summary.read_untracked().is_some() && self.address.view.with_untracked(SourceClock::of) != loaded {
            self.address.go(|view| {
                view.source_zone = loaded.zone;
                view.day_starts = loaded.day_starts;
                view.schedule_zone = loaded.schedule_zone;
            });
        }
    }
}
