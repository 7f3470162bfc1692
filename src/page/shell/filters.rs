//! The filters, and the display zone.

use leptos::prelude::*;
use leptos::{ev, html};
use runlens::view::Page;
use runlens::words::{self, text};
use runlens::{Condition, Day, Filter, Outcome};

use super::parts::{ZoneSelect, on_shortcut};
use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, memo};

#[component]
pub fn Filters() -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let filter = address.part(|view| view.filter.clone());
    let is_active = move || *filter.read() != Filter::default();
    let loaded_cycles = memo(move || data.summary.get().and_then(|summary| summary.first_and_last_cycle));
    let has_no_cycles = move || loaded_cycles.get().is_none();
    let is_pilots = address.part(|view| view.page == Page::Pilots);

    // On a narrow screen, the rest is hidden until the user unfolds it.
    let is_unfolded = RwSignal::new(false);
    let toggle = move |_| is_unfolded.set(!is_unfolded.get_untracked());
    let is_expanded = move || is_unfolded.get().to_string();
    view! {
        <div class="filters" class:unfolded=is_unfolded class:names-only=has_no_cycles class:dates-only=is_pilots role="search">
            <TaskSearch filter />
            <button class="more" class:active=is_active aria-expanded=is_expanded on:click=toggle>
                {text!(filter_unfold)}
            </button>
            <Conditions />
            <div class="rest">
                <CycleRange filter loaded_cycles />
                <OutcomeSelect filter />
                <ServerSelect filter />
                <ZoneSelect
                    label=text!(filter_display_zone)
                    zone=address.part(|view| view.zone)
                    on_change=Callback::new(move |zone| address.go(|view| view.zone = zone))
                />
                <Show when=is_active>
                    <button class="quiet" on:click=move |_| address.go(|view| view.reset_filter())>
                        {text!(filter_reset)}
                    </button>
                </Show>
            </div>
        </div>
    }
}

/// An event handler that puts a field's value into the filter.
fn on_edit(set: fn(&mut Filter, String)) -> impl Fn(ev::Event) + Copy {
    let address = expect_context::<Address>();
    move |event| address.go(|view| view.edit_filter(|filter| set(filter, event_target_value(&event))))
}

#[component]
fn TaskSearch(filter: Memo<Filter>) -> impl IntoView {
    let field = NodeRef::<html::Input>::new();
    on_shortcut(move |key| key == "/" && field.get_untracked().is_some_and(|field| field.focus().is_ok()));
    let edit = on_edit(|filter, text| filter.task = text);
    view! {
        <input
            type="search"
            node_ref=field
            aria-label=text!(filter_tasks)
            placeholder=text!(filter_tasks_placeholder)
            spellcheck="false"
            prop:value=move || filter.read().task.clone()
            on:input=edit
        />
    }
}

/// A chip for each condition on a label or a measure. They are never folded away, since no other control shows them.
#[component]
fn Conditions() -> impl IntoView {
    let address = expect_context::<Address>();
    let conditions = address.part(|view| view.filter.conditions.clone());
    let chips = move || conditions.get().into_iter().map(|condition| view! { <Chip condition /> }).collect_view();
    view! {
        <Show when=move || !conditions.read().is_empty()>
            <ul class="conditions" aria-label=text!(filter_conditions)>{chips}</ul>
        </Show>
    }
}

#[component]
fn Chip(condition: Condition) -> impl IntoView {
    let address = expect_context::<Address>();
    let value = words::dimension_value(&condition.dimension, &condition.value);
    let label = text!(filter_condition, key = words::dimension(&condition.dimension), value);
    let remove_label = text!(filter_remove_condition, condition = label);
    let remove = move |_| {
        address.go(|view| view.edit_filter(|filter| filter.conditions.retain(|other| *other != condition)));
    };
    view! {
        <li>
            // A long value is cut short, so the pointer shows it in full.
            <span title=label.clone()>{label.clone()}</span>
            <button aria-label=remove_label.clone() title=remove_label.clone() on:click=remove>"×"</button>
        </li>
    }
}

/// The first and the last cycle to show. Where the filter has no limit, the fields show that of the loaded cycles.
#[component]
fn CycleRange(filter: Memo<Filter>, loaded_cycles: Memo<Option<(Day, Day)>>) -> impl IntoView {
    let first_loaded = move || loaded_cycles.get().map(|(first, _)| first);
    let last_loaded = move || loaded_cycles.get().map(|(_, last)| last);
    let first = memo(move || filter.read().from.or(first_loaded()));
    // A filter ends before its `to`, while the field names the last day to include.
    let last = memo(move || filter.read().to.map(|to| to.plus(-1)).or(last_loaded()));
    let set_first = |filter: &mut Filter, day: Option<Day>| filter.from = day;
    let set_last = |filter: &mut Filter, day: Option<Day>| filter.to = day.map(|last| last.plus(1));
    view! {
        <span class="range" class:relative=move || last_loaded().is_some_and(Day::is_relative)>
            <DateField label=text!(filter_first_cycle) day=first set=set_first />
            "–"
            <DateField label=text!(filter_last_cycle) day=last set=set_last />
        </span>
    }
}

#[component]
fn DateField(label: &'static str, day: Memo<Option<Day>>, set: fn(&mut Filter, Option<Day>)) -> impl IntoView {
    let address = expect_context::<Address>();
    let edit = move |event| {
        let text = event_target_value(&event);
        let day = text.parse().ok();
        // A year that is still being typed makes no date, and must not reset the field.
        if day.is_some() || text.is_empty() {
            address.go(|view| view.edit_filter(|filter| set(filter, day)));
        }
    };
    let value = move || day.get().map(|day| day.to_string()).unwrap_or_default();
    view! { <input type="date" aria-label=label prop:value=value on:change=edit /> }
}

#[component]
fn OutcomeSelect(filter: Memo<Filter>) -> impl IntoView {
    let option = move |outcome: Outcome| {
        let is_selected = move || filter.read().outcome == Some(outcome);
        view! { <option value=outcome.name() prop:selected=is_selected>{words::outcome(outcome)}</option> }
    };
    let choose = on_edit(|filter, key| filter.outcome = key.parse().ok());
    view! {
        <select aria-label=text!(filter_outcome) on:change=choose>
            <option value="" prop:selected=move || filter.read().outcome.is_none()>{text!(filter_any_outcome)}</option>
            {Outcome::ALL.map(option).collect_view()}
        </select>
    }
}

/// It is shown only if there is a choice, or the filter has a server already.
#[component]
fn ServerSelect(filter: Memo<Filter>) -> impl IntoView {
    let data = expect_context::<Data>();
    let servers = memo(move || data.summary.get().map(|summary| summary.servers.clone()).unwrap_or_default());
    let is_any = move || filter.read().server.is_empty();
    let is_needed = move || servers.read().len() > 1 || !is_any();
    let option = move |server: String| {
        let own = server.clone();
        let is_selected = move || filter.read().server == own;
        view! { <option value=server.clone() prop:selected=is_selected>{server.clone()}</option> }
    };
    let choose = on_edit(|filter, server| filter.server = server);
    view! {
        <Show when=is_needed>
            <select aria-label=text!(filter_server) on:change=choose>
                <option value="" prop:selected=is_any>{text!(filter_any_server)}</option>
                {move || servers.get().into_iter().map(option).collect_view()}
            </select>
        </Show>
    }
}
