//! Now: which moment the engine answers for, the controls that choose it, and the present at the top of Overview.

mod controls;
mod panel;

use gloo::timers::callback::Interval;
use leptos::prelude::*;
use runlens::model::Time;

use crate::address::Address;
use crate::data::{Data, clock_time};
use crate::reactive::memo;
pub use controls::{NowNotice, StepBack};
pub use panel::NowPanel;

/// While a source is followed, now moves on this often. Each step has the engine work out its answers anew.
const TICK_MS: u32 = 60_000;

/// The moment that every question is asked as of. It is `None` for the log's end.
#[derive(Clone, Copy)]
pub struct Moment(pub Memo<Option<Time>>);

impl Moment {
    /// It is the one that the user has chosen, or else the clock while a workflow is followed.
    pub fn follow(data: Data, address: Address) -> Moment {
        let chosen = address.part(|view| view.now);
        // A cluster's jobs have no schedule to fall behind, so the clock would only stretch those that were running.
        let is_clock =
            memo(move || data.is_following() && data.summary.read().as_ref().is_some_and(|summary| summary.cyclic));
        let ticks = RwSignal::new(0_u32);
        Interval::new(TICK_MS, move || *ticks.write() += 1).forget();
        Moment(memo(move || {
            if chosen.get().is_some() || !is_clock.get() {
                return chosen.get();
            }
            ticks.track();
            // This computer's clock may be behind the log's, and must not hide the latest records.
            Some(clock_time()).max(data.summary.read().as_ref()?.log_end)
        }))
    }
}
