//! Chooses one of a date's instants, or the whole date.

use leptos::prelude::*;
use runlens::Zone;
use runlens::model::Cycle;
use runlens::words::{self, text};

use crate::reactive::{Show, memo};

/// A longer list is filled in only once the user reaches for it, since a browser is slow to lay it out.
const MAX_LISTED_AT_ONCE: usize = 100;

/// `instants` are those on the date of `cycle`. If there are none, nothing is shown.
#[component]
pub fn InstantSelect(
    label: &'static str,
    instants: Memo<Vec<Cycle>>,
    cycle: Memo<Option<Cycle>>,
    on_change: Callback<Cycle>,
) -> impl IntoView {
    let option = move |instant: Cycle| {
        let is_selected = move || cycle.get() == Some(instant);
        view! { <option value=instant.to_string() prop:selected=is_selected>{name(instant)}</option> }
    };
    let choose = move |event| {
        let value = event_target_value(&event).parse().ok();
        let instants = instants.get_untracked();
        let whole_day = instants.first().map(|first| first.day().into());
        // The list's own cycle knows its date, which the value does not say.
        if let Some(chosen) = instants.into_iter().find(|&instant| Some(instant) == value).or(whole_day) {
            on_change.run(chosen);
        }
    };
    let is_wanted = RwSignal::new(false);
    let listed = memo(move || {
        let all = instants.get();
        if all.len() <= MAX_LISTED_AT_ONCE || is_wanted.get() {
            return all;
        }
        Vec::from_iter(cycle.get().filter(|chosen| all.contains(chosen)))
    });
    let is_whole_day = move || !cycle.get().is_some_and(Cycle::is_instant);
    view! {
        <Show when=move || !instants.read().is_empty()>
            <select
                aria-label=label
                on:change=choose
                on:pointerdown=move |_| is_wanted.set(true)
                on:focus=move |_| is_wanted.set(true)
            >
                <option value="" prop:selected=is_whole_day>{text!(timeline_whole_day)}</option>
                <For each=move || listed.get() key=|&instant| instant children=option />
            </select>
        </Show>
    }
}

/// "06:00 UTC", after the date in UTC if that is not the cycle's own.
fn name(instant: Cycle) -> String {
    if instant.day_in(Zone::UTC) == instant.day() {
        text!(timeline_instant, clock = instant.start().utc().format("%H:%M").to_string())
    } else {
        words::short_cycle(instant)
    }
}
