//! The list of sources, under the settings that they share.

use leptos::prelude::*;
use runlens::model::SourceInfo;
use runlens::sources::{Listed, State};
use runlens::words::text;

use super::card::{problem_list, source_card};
use super::notice::failures;
use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, derived};
use crate::shell::notices::ProgressBar;
use crate::shell::parts::ZoneSelect;

#[component]
pub fn SourceList() -> impl IntoView {
    let data = expect_context::<Data>();
    let depends_on_zone =
        move || data.summary.get().is_some_and(|summary| summary.sources.iter().any(SourceInfo::depends_on_zone));
    let cards = move || {
        // A correction that failed leaves its field showing what is not in force.
        data.failures.track();
        let summary = data.summary.get();
        let card = |source: &Listed| {
            let index = if let State::Loaded(index) = source.state { Some(index) } else { None };
            source_card(source, index.and_then(|index| summary.as_ref()?.sources.get(index)))
        };
        data.listed.read().iter().map(card).collect_view()
    };
    let shared_problems = move || {
        let summary = data.summary.get().filter(|summary| summary.problems.iter().next().is_some())?;
        Some(view! {
            <article class="source">
                <h3>{text!(sources_in_all)}</h3>
                {problem_list(&summary.problems)}
            </article>
        })
    };
    let has_schedules =
        move || data.summary.get().is_some_and(|summary| summary.cyclic && summary.snapshot().is_none());
    view! {
        <Show when=move || !data.failures.read().is_empty()>
            <div class="notice bad" role="status"><div class="refusals">{move || failures(data)}</div></div>
        </Show>
        <Show when=depends_on_zone>
            <ClockFields />
        </Show>
        <Show when=has_schedules>
            <ScheduleZoneField />
        </Show>
        {cards}
        {shared_problems}
        <ProgressBar />
    }
}

/// The source zone and the start of the day. A change to either reads the files again.
#[component]
fn ClockFields() -> impl IntoView {
    let address = expect_context::<Address>();
    let day_start = move || address.view.read().day_starts.to_string();
    let set_day_start =
        move |event| address.go(|view| view.day_starts = event_target_value(&event).parse().unwrap_or_default());
    view! {
        <div class="fields">
            <label>
                {text!(sources_zone_label)}
                <ZoneSelect
                    label=text!(sources_zone)
                    zone=address.part(|view| view.source_zone)
                    on_change=Callback::new(move |zone| address.go(|view| view.source_zone = zone))
                />
            </label>
            <label>
                {text!(sources_day_start_label)}
                <input type="time" prop:value=day_start on:change=set_day_start />
            </label>
        </div>
    }
}

/// The zone whose clock the schedules follow, for a log too short to show it. A change reads the files again.
#[component]
fn ScheduleZoneField() -> impl IntoView {
    let address = expect_context::<Address>();
    let zone = address.part(|view| view.schedule_zone);
    let choose_kind = move |event| {
        let is_named = event_target_value(&event) == "named";
        address.go(|view| view.schedule_zone = is_named.then_some(view.zone));
    };
    view! {
        <div class="fields">
            <label>
                {text!(sources_schedule_label)}
                <select on:change=choose_kind>
                    <option value="found" prop:selected=move || zone.get().is_none()>{text!(sources_schedule_found)}</option>
                    <option value="named" prop:selected=move || zone.get().is_some()>{text!(sources_schedule_named)}</option>
                </select>
            </label>
            <Show when=move || zone.get().is_some()>
                <label>
                    {text!(sources_schedule_zone)}
                    <ZoneSelect
                        label=text!(sources_schedule_zone)
                        zone=derived(move || zone.get().unwrap_or_default())
                        on_change=Callback::new(move |zone| address.go(|view| view.schedule_zone = Some(zone)))
                    />
                </label>
            </Show>
        </div>
    }
}
