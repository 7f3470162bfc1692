//! The cycle, a sentence about it, and buttons for what gestures also do.

use leptos::prelude::*;
use runlens::analysis::frame::Cycles;
use runlens::analysis::tree::Folds;
use runlens::{Day, words};

use super::Timeline;

#[component]
pub fn Toolbar(timeline: Timeline) -> impl IntoView {
    let Timeline { address, frame, camera } = timeline;
    let cycles = Memo::new(move |_| frame.get().map(|frame| frame.cycles.clone()).unwrap_or_default());
    let shown = Memo::new(move |_| frame.get().and_then(|frame| frame.cycle));
    let daily = Memo::new(move |_| frame.get().is_some_and(|frame| frame.daily));
    let option = move |day: Day| {
        view! { <option value=day.to_string() prop:selected=move || shown.get() == Some(day)>{format!("{} {}", if daily.get() { "Cycle of" } else { "Begun on" }, words::day(day))}</option> }
    };
    let all = move || {
        let cycles = cycles.read();
        cycles.first().zip(cycles.last()).map(|(&first, &last)| format!("All of {}", words::days(first, last)))
    };
    let choose = move |event| {
        let (cycle, shown) = (event_target_value(&event).parse().ok(), shown.get_untracked());
        address.go(|view| match cycle {
            Some(cycle) => view.step_to(cycle, shown),
            None => (view.cycles, view.zoom) = (Cycles::All, None),
        });
    };
    let at_end = move |steps| frame.get().and_then(|frame| frame.step(frame.cycle, steps)).is_none();
    let whole = move || camera.get().is_none_or(|camera| camera.window == camera.extent);
    let fold_all = move |open| address.go(|view| view.folds = Folds::all(open));
    view! {
        <div class="toolbar">
            <div class="cycle">
                <button class="icon" aria-label="Previous cycle" title="Previous cycle: [" disabled=move || at_end(-1) on:click=move |_| timeline.step(-1)>"‹"</button>
                <select aria-label="Cycle" on:change=choose>
                    <option value="all" prop:selected=move || shown.get().is_none()>{all}</option>
                    {move || cycles.get().into_iter().map(option).collect_view()}
                </select>
                <button class="icon" aria-label="Next cycle" title="Next cycle: ]" disabled=move || at_end(1) on:click=move |_| timeline.step(1)>"›"</button>
            </div>
            <p class="sentence">{move || frame.get().map(|frame| frame.sentence())}</p>
            <div class="actions">
                <button class="quiet" on:click=move |_| fold_all(false)>"Fold all"</button>
                <button class="quiet" on:click=move |_| fold_all(true)>"Unfold all"</button>
                <button class="icon" aria-label="Zoom out" title="Zoom out: S" disabled=whole on:click=move |_| timeline.move_camera(|camera| camera.zoomed(2.0, 0.5))>"−"</button>
                <button class="icon" aria-label="Zoom in" title="Zoom in: W" on:click=move |_| timeline.move_camera(|camera| camera.zoomed(0.5, 0.5))>"+"</button>
                <button title="Show all: 0" disabled=whole on:click=move |_| timeline.move_camera(|_| None)>"Fit"</button>
            </div>
        </div>
    }
}
