//! Keeps the view's source zone and start of day the same as those that the files were read with.

use leptos::prelude::*;
use runlens::model::SourceInfo;
use runlens::view::View;
use runlens::{DayStart, Zone};

use super::Data;

#[derive(Clone, Copy, PartialEq)]
pub struct Clock(Zone, DayStart);

impl Clock {
    pub fn of(view: &View) -> Clock {
        Clock(view.source_zone, view.day_starts)
    }
}

impl Data {
    pub(super) fn follow_clock(self) {
        let (wanted, is_loading) = (self.address.part(Clock::of), move || self.loading.with_value(Option::is_some));
        let read_with = move |clock: Clock| {
            if is_loading() || clock != self.read_with.get_value() {
                self.read_again(SourceInfo::depends_on_zone, |_| {});
            }
            if !is_loading() {
                self.read_with.set_value(clock);
            }
        };
        Effect::watch(move || wanted.get(), move |&clock, _, _| read_with(clock), false);
    }

    /// After a load that did not end. The next file would otherwise be read in another zone than those loaded.
    pub(super) fn put_clock_back(self) {
        let before @ Clock(zone, day_starts) = self.read_with.get_value();
        if self.summary.read_untracked().is_some() && self.address.view.with_untracked(Clock::of) != before {
            self.address.go(|view| (view.source_zone, view.day_starts) = (zone, day_starts));
        }
    }
}
