//! Which cycles and which stretch of time count, for the views that sum a log up.

use leptos::prelude::*;
use runlens::analysis::frame::{Cycles, Scope};
use runlens::{Day, words};

use crate::address::Address;
use crate::ask::{split, use_answer};

#[component]
pub fn WindowPicker() -> impl IntoView {
    let address = expect_context::<Address>();
    let (frame, _) = split(use_answer(move || Some(Scope { cycles: Cycles::All, ..address.view.read().scope() })));
    let chosen = address.part(|view| if let Cycles::One(day) = view.cycles { Some(day) } else { None });
    let options = move || {
        let frame = frame.get()?;
        let mut days = frame.cycles.clone();
        days.extend(chosen.get().filter(|day| !frame.cycles.contains(day)));
        let stem = if frame.daily { "Cycle of " } else { "" };
        let option = |day: Day| view! { <option value=day.to_string() selected=chosen.get() == Some(day)>{format!("{stem}{}", words::day(day))}</option> };
        let all = format!("All of {}", words::days(*frame.cycles.first()?, *frame.cycles.last()?));
        Some(
            view! { <option value="all" selected=chosen.get().is_none()>{all}</option>{days.into_iter().map(option).collect_view()} },
        )
    };
    let choose = move |event| {
        let cycles = event_target_value(&event).parse().map_or(Cycles::All, Cycles::One);
        address.go(|view| (view.cycles, view.zoom, view.lane_page) = (cycles, None, 0));
    };
    let zoomed = move || {
        let (zoom, zone) = address.view.with(|view| (view.zoom, view.zone));
        let zoom = zoom.filter(|zoom| frame.get().is_some_and(|frame| zoom.overlaps(frame.extent)))?;
        Some(view! {
            <span>{format!("Only {} from {} {zone}", words::span(zoom.length()), words::moment(zoom.from, zone))}</span>
            <button on:click=move |_| address.go(|view| view.zoom = None)>"Show all"</button>
        })
    };
    view! { <div class="window"><select aria-label="Cycle" on:change=choose>{options}</select>{zoomed}</div> }
}
