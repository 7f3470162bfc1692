//! The choice of cycle, a sentence about that cycle, and buttons that fold and zoom.

use leptos::prelude::*;
use runlens::analysis::frame::Cycles;
use runlens::analysis::tree::Folds;
use runlens::model::Cycle;
use runlens::words::{self, text};
use runlens::{Day, present};

use super::Timeline;
use crate::reactive::memo;
use crate::shell::parts::InstantSelect;

/// A click makes the time in view this many times as long, or as short.
const BUTTON_ZOOM: f64 = 2.0;

#[component]
pub fn Toolbar(timeline: Timeline) -> impl IntoView {
    let frame = timeline.frame;
    let cannot_step = move |steps| frame.get().and_then(|frame| frame.step(frame.cycle, steps)).is_none();
    view! {
        <div class="toolbar">
            <div class="cycle">
                <button
                    class="icon"
                    aria-label=text!(timeline_previous_cycle)
                    title=text!(timeline_previous_cycle_hint)
                    disabled=move || cannot_step(-1)
                    on:click=move |_| timeline.step_cycles(-1)
                >
                    "‹"
                </button>
                <CycleSelect timeline />
                <button
                    class="icon"
                    aria-label=text!(timeline_next_cycle)
                    title=text!(timeline_next_cycle_hint)
                    disabled=move || cannot_step(1)
                    on:click=move |_| timeline.step_cycles(1)
                >
                    "›"
                </button>
            </div>
            <p class="sentence">{move || frame.get().map(|frame| present::timeline::sentence(&frame))}</p>
            <Actions timeline />
        </div>
    }
}

#[component]
fn CycleSelect(timeline: Timeline) -> impl IntoView {
    let Timeline { address, frame, .. } = timeline;
    let days = memo(move || frame.get().map(|frame| frame.days.clone()).unwrap_or_default());
    let instants = memo(move || frame.get().map(|frame| frame.instants.clone()).unwrap_or_default());
    let shown = memo(move || frame.get().and_then(|frame| frame.cycle));
    let shown_day = memo(move || shown.get().map(Cycle::day));
    let is_cyclic = memo(move || frame.get().is_some_and(|frame| frame.cyclic));
    let has_instants = memo(move || !instants.read().is_empty());

    let all_label = move || {
        let days = days.read();
        Some(text!(timeline_all_cycles, days = words::days(*days.first()?, *days.last()?)))
    };
    let option = move |choice: Day| {
        let day = words::day(choice);
        let label = match (is_cyclic.get(), has_instants.get()) {
            (_, true) => day,
            (true, false) => text!(timeline_cycle_of, day),
            (false, false) => text!(timeline_begun_on, day),
        };
        view! { <option value=choice.to_string() prop:selected=move || shown_day.get() == Some(choice)>{label}</option> }
    };
    let go_to = Callback::new(move |cycle| address.go(|view| view.step_to(cycle, shown.get_untracked())));
    let choose_day = move |event| match event_target_value(&event).parse::<Day>() {
        // An instant keeps its time of day.
        Ok(day) => go_to.run(shown.get_untracked().map_or(day.into(), |shown| shown.plus_days(day.since(shown.day())))),
        Err(_) => address.go(|view| {
            view.cycles = Cycles::All;
            view.zoom = None;
        }),
    };
    view! {
        <select aria-label=text!(timeline_cycle) on:change=choose_day>
            <option value="all" prop:selected=move || shown.get().is_none()>{all_label}</option>
            {move || days.get().into_iter().map(option).collect_view()}
        </select>
        <InstantSelect label=text!(timeline_time) instants cycle=shown on_change=go_to />
    }
}

#[component]
fn Actions(timeline: Timeline) -> impl IntoView {
    let set_all_open = move |open| {
        timeline.address.go(|view| {
            view.folds = Folds::all(open);
            view.top_row = None;
        })
    };
    let shows_all = move || timeline.camera.get().is_none_or(|camera| camera.window == camera.extent);
    view! {
        <div class="actions">
            <button class="quiet" on:click=move |_| set_all_open(false)>{text!(timeline_fold_all)}</button>
            <button class="quiet" on:click=move |_| set_all_open(true)>{text!(timeline_unfold_all)}</button>
            <button
                class="icon"
                aria-label=text!(timeline_zoom_out)
                title=text!(timeline_zoom_out_hint)
                disabled=shows_all
                on:click=move |_| timeline.zoom_by(BUTTON_ZOOM)
            >
                "−"
            </button>
            <button
                class="icon"
                aria-label=text!(timeline_zoom_in)
                title=text!(timeline_zoom_in_hint)
                on:click=move |_| timeline.zoom_by(1.0 / BUTTON_ZOOM)
            >
                "+"
            </button>
            <button title=text!(timeline_fit_hint) disabled=shows_all on:click=move |_| timeline.zoom_to_all()>
                {text!(timeline_fit)}
            </button>
        </div>
    }
}
