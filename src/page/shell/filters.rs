//! The filters, and the display zone.

use leptos::prelude::*;
use leptos::{ev, html};
use runlens::{Day, Filter, Outcome, words};

use super::parts::{ZoneSelect, on_shortcut};
use crate::address::Address;
use crate::data::Data;

#[component]
pub fn Filters() -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    let filter = address.part(|view| view.filter.clone());
    let edit = move |event: ev::Event, set: fn(&mut Filter, String)| {
        address.go(|view| view.edit_filter(|filter| set(filter, event_target_value(&event))))
    };
    let search = NodeRef::<html::Input>::new();
    on_shortcut(move |key| key == "/" && search.get_untracked().is_some_and(|input| input.focus().is_ok()));

    let loaded = Memo::new(move |_| data.summary.get().and_then(|summary| summary.first_and_last_cycle));
    let text = |day: Option<Day>| day.map(|day| day.to_string()).unwrap_or_default();
    let (first, last) = (move || loaded.get().map(|(first, _)| first), move || loaded.get().map(|(_, last)| last));
    // A year that is still being typed is no date, and must not reset the field.
    let edit_date = move |event: ev::Event, set: fn(&mut Filter, String)| {
        let value = event_target_value(&event);
        if value.is_empty() || value.parse::<Day>().is_ok() {
            edit(event, set);
        }
    };
    let (from, through) = (
        Memo::new(move |_| filter.read().from.or(first())),
        Memo::new(move |_| filter.read().to.map(|to| to.plus(-1)).or(last())),
    );
    let servers = Memo::new(move |_| data.summary.get().map(|summary| summary.servers.clone()).unwrap_or_default());
    let server_option = move |server: String| {
        let name = server.clone();
        view! { <option value=server.clone() prop:selected=move || filter.read().server == name>{server.clone()}</option> }
    };
    let outcome_option = move |outcome: Outcome| {
        view! { <option value=outcome.name() prop:selected=move || filter.read().outcome == Some(outcome)>{words::outcome(outcome)}</option> }
    };
    let unfolded = RwSignal::new(false);
    let active = move || *filter.read() != Filter::default();

    view! {
        <div class="filters" class:unfolded=unfolded class:names-only=move || loaded.get().is_none() role="search">
            <input
                type="search"
                node_ref=search
                aria-label="Filter tasks"
                placeholder="Filter tasks: text or */glob"
                spellcheck="false"
                prop:value=move || filter.read().task.clone()
                on:input=move |event| edit(event, |filter, text| filter.task = text)
            />
            <button class="more" class:active=active aria-expanded=move || unfolded.get().to_string() on:click=move |_| unfolded.update(|is| *is = !*is)>
                "Filters"
            </button>
            <div class="rest">
                <span class="range" class:relative=move || last().is_some_and(Day::is_relative)>
                    <input
                        type="date"
                        aria-label="First cycle"
                        prop:value=move || text(from.get())
                        on:change=move |event| edit_date(event, |filter, text| filter.from = text.parse().ok())
                    />
                    "–"
                    <input
                        type="date"
                        aria-label="Last cycle"
                        prop:value=move || text(through.get())
                        on:change=move |event| edit_date(event, |filter, text| filter.to = text.parse().ok().map(|last: Day| last.plus(1)))
                    />
                </span>
                <select aria-label="Outcome" on:change=move |event| edit(event, |filter, text| filter.outcome = text.parse().ok())>
                    <option value="" prop:selected=move || filter.read().outcome.is_none()>"Any outcome"</option>
                    {Outcome::ALL.map(outcome_option).collect_view()}
                </select>
                <Show when=move || { servers.read().len() > 1 || !filter.read().server.is_empty() }>
                    <select aria-label="Server" on:change=move |event| edit(event, |filter, text| filter.server = text)>
                        <option value="" prop:selected=move || filter.read().server.is_empty()>"Any server"</option>
                        {move || servers.get().into_iter().map(server_option).collect_view()}
                    </select>
                </Show>
                <ZoneSelect
                    label="Display time zone"
                    zone=address.part(|view| view.zone)
                    on_change=Callback::new(move |zone| address.go(|view| view.zone = zone))
                />
                <Show when=active>
                    <button class="quiet" on:click=move |_| address.go(|view| view.edit_filter(|filter| *filter = Filter::default()))>"Reset"</button>
                </Show>
            </div>
        </div>
    }
}
