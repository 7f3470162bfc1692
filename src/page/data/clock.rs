//! Keeps the view's source zone, start of day and zone of schedules the same as those that the files were read with.

use leptos::prelude::*;
use runlens::sources::Clock;
use runlens::view::View;

use super::Data;

pub(super) fn clock_of(view: &View) -> Clock {
    Clock { zone: view.source_zone, day_starts: view.day_starts, schedule_zone: view.schedule_zone }
}

pub(super) fn set_clock(view: &mut View, clock: Clock) {
    view.source_zone = clock.zone;
    view.day_starts = clock.day_starts;
    view.schedule_zone = clock.schedule_zone;
}

impl Data {
    pub(super) fn watch_clock(self) {
        let clock = self.address.part(clock_of);
        Effect::watch(move || clock.get(), move |_, _, _| self.follow_clock(), false);
    }

    /// Reads the files again that depend on the view's clock, if they were read with another.
    pub(super) fn follow_clock(self) {
        let clock = self.address.view.with_untracked(clock_of);
        let wanted = self.wanted_sources();
        if wanted.clock() != clock && !wanted.inputs().is_empty() {
            self.step(|list| list.set_clock(clock));
        }
    }

    /// Undoes a change of the clock whose load did not finish.
    pub(super) fn put_clock_back(self) {
        let loaded = self.sources.with_untracked(|list| (!list.inputs().is_empty()).then(|| list.clock()));
        if let Some(loaded) = loaded.filter(|&loaded| loaded != self.address.view.with_untracked(clock_of)) {
            self.address.go(|view| set_clock(view, loaded));
        }
    }
}
