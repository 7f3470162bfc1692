//! Picks the cycles and the stretch of time that count, for the views that sum a log up.

use leptos::prelude::*;
use runlens::Day;
use runlens::analysis::frame::{Cycles, Frame, Scope};
use runlens::model::Cycle;
use runlens::view::View;
use runlens::words::{self, text};

use crate::address::Address;
use crate::ask::{split, use_answer};

#[component]
pub fn WindowPicker() -> impl IntoView {
    let address = expect_context::<Address>();
    let (frame, _) = split(use_answer(move || Some(Scope { cycles: Cycles::All, ..address.view.read().scope() })));
    let chosen = address.part(View::chosen_cycle);
    let options = move || cycle_options(&*frame.get()?, chosen.get().map(Cycle::day));
    let choose = move |event| {
        address.go(|view| {
            view.cycles = event_target_value(&event).parse().map_or(Cycles::All, Cycles::One);
            view.zoom = None;
            view.lane_page = 0;
        });
    };
    // The timeline's zoom narrows these views too, so they must say so.
    let zoom_note = move || {
        let View { zoom, zone, .. } = *address.view.read();
        let zoom = zoom.filter(|zoom| frame.get().is_some_and(|frame| zoom.overlaps(frame.extent)))?;
        Some(view! {
            <span>{text!(window_zoomed, length = zoom.length(), start = words::moment(zoom.from, zone), zone)}</span>
            <button on:click=move |_| address.go(|view| view.zoom = None)>{text!(window_show_all)}</button>
        })
    };
    view! {
        <div class="window">
            <select aria-label=text!(window_cycle) on:change=choose>{options}</select>
            {zoom_note}
        </div>
    }
}

fn cycle_options(frame: &Frame, chosen: Option<Day>) -> Option<impl IntoView + use<>> {
    let days = frame.days.clone();
    let all = text!(window_all_cycles, days = words::days(*days.first()?, *days.last()?));
    let option = |cycle: Day| {
        let day = words::day(cycle);
        let label = if frame.cyclic { text!(window_one_cycle, day) } else { day };
        view! { <option value=cycle.to_string() selected=chosen == Some(cycle)>{label}</option> }
    };
    // The chosen cycle is listed even if nothing on it passes the filters.
    let empty_chosen = chosen.filter(|cycle| !days.contains(cycle));
    Some(view! {
        <option value="all" selected=chosen.is_none()>{all}</option>
        {days.into_iter().chain(empty_chosen).map(option).collect_view()}
    })
}
