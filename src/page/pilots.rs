//! Pilots: each pilot job's life, and what another timeout would cost.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::frame::Scope;
use runlens::analysis::pilots::{Pilots, PilotsQuery};
use runlens::present::chart::{LanesChart, Plot};
use runlens::present::lanes::LaneOrder;
use runlens::present::pilots as present;
use runlens::simulate::{Timeouts, TimeoutsQuery};
use runlens::view::View;
use runlens::words::text;
use runlens::{Filter, Length, PilotRules};

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::data::Data;
use crate::reactive::{Show, derived, memo};
use crate::shell::parts::{Missing, NothingToShow, apply};
use crate::shell::samples::NeedsFiles;
use crate::show::{FigurePanel, FigureView, Heading, LanePager, Notes, TablePanel, TableView, Tiles, definition};

#[component]
pub fn PilotsView() -> impl IntoView {
    let address = expect_context::<Address>();
    let summary = expect_context::<Data>().summary.get_untracked();
    if !summary.is_some_and(|summary| summary.has_pilots) {
        return view! { <NeedsFiles needs=text!(pilots_needs_log) /> }.into_any();
    }
    let (pilots, none_passes) = split(use_answer(move || {
        let view = address.view.read();
        Some(PilotsQuery { filter: view.filter.clone(), zone: view.zone, page: view.lane_page, chosen: view.pilot })
    }));
    let zone = address.part(|view| view.zone);
    let headline = move || {
        let pilots = pilots.get()?;
        Some(view! {
            <p class="verdict">{present::sentence(&pilots, zone.get())}</p>
            <Tiles tiles=present::tiles(&pilots) />
        })
    };
    view! {
        <Show when=move || !none_passes.get() fallback=|| view! { <NothingToShow missing=Missing::Pilots /> }>
            {headline}
            <div class="panels">
                <LivesPanel pilots />
                <PilotsPanel pilots />
                <ScriptsPanel pilots />
                <ReplayPanels />
            </div>
        </Show>
    }
    .into_any()
}

/// Only the dates hold for pilots, so no caption may name another filter.
fn scope_of_dates(view: &View) -> Scope {
    let mut filter = Filter::default();
    filter.from = view.filter.from;
    filter.to = view.filter.to;
    Scope { filter, ..view.scope() }
}

#[component]
fn LivesPanel(pilots: Memo<Option<Arc<Pilots>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(scope_of_dates);
    let figure = memo(move || Some(present::lives_figure(&*pilots.get()?, &scope.read())));
    let caption = derived(move || figure.read().as_ref().map(|figure| figure.caption.clone()));
    let part = memo(move || pilots.get().as_deref().map(present::part).unwrap_or_default());
    let choose_pilot = move |(_, (lane, _)): (LanesChart, (usize, usize))| {
        let number = pilots.get_untracked().and_then(|pilots| Some(pilots.rows.get(lane)?.number));
        address.go(|view| view.pilot = number);
    };
    view! {
        <section class="card chart">
            <div class="chart-head">
                <h3>{text!(pilots_lives)}</h3>
                <LanePager part order=LaneOrder::PilotsByStart />
            </div>
            <Notes caption />
            <FigureView<LanesChart> figure on_pick=Callback::new(choose_pilot) main=true />
        </section>
    }
}

#[component]
fn PilotsPanel(pilots: Memo<Option<Arc<Pilots>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(scope_of_dates);
    let table = memo(move || Some(present::table(&*pilots.get()?, &scope.read())));
    view! {
        <section class="card figures">
            <div class="chart-head">
                <h3>{text!(pilots_table)}</h3>
                <span class="muted">{move || text!(pilots_table_zone, zone = scope.read().zone)}</span>
            </div>
            {definition(text!(define_pilots))}
            <TableView table />
        </section>
    }
}

/// The scripts of the chosen pilot.
#[component]
fn ScriptsPanel(pilots: Memo<Option<Arc<Pilots>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(scope_of_dates);
    let figure = memo(move || Some(present::scripts_figure(&*pilots.get()?, &scope.read())));
    let caption = derived(move || figure.read().as_ref().map(|figure| figure.caption.clone()));
    view! {
        <section class="card chart wide" aria-label=text!(pilots_chosen_panel)>
            <Heading caption />
            <FigureView<LanesChart> figure />
        </section>
    }
}

/// The rules of the replay, and what comes of them.
#[component]
fn ReplayPanels() -> impl IntoView {
    let address = expect_context::<Address>();
    let (timeouts, none_ended) = split(use_answer(move || {
        let view = address.view.read();
        Some(TimeoutsQuery { filter: view.filter.clone(), zone: view.zone, rules: view.pilot_rules_with_timeout() })
    }));
    let sentence = move || match timeouts.get() {
        Some(timeouts) => Some(present::timeouts::sentence(&timeouts)),
        None => none_ended.get().then(|| text!(pilots_nothing_to_replay).to_owned()),
    };
    view! {
        <section class="card wide settings" aria-label=text!(pilots_replay_panel)>
            <div>
                <h3>{text!(pilots_replay)}</h3>
                <p class="verdict" role="status">{sentence}</p>
            </div>
            <div class="fields">
                <TimeoutField timeouts />
                <RuleField label=text!(pilots_field_look) rule=|rules| &mut rules.look />
                <RuleField label=text!(pilots_field_queue_wait) rule=|rules| &mut rules.queue_wait />
                <p class="hint wide">{text!(pilots_replay_hint)}</p>
            </div>
        </section>
        <Show when=move || timeouts.read().is_some()>
            <TimeoutsPanels timeouts />
        </Show>
    }
}

/// Shows the timeout that the replay is measured against. Emptying it goes back to the log's.
#[component]
fn TimeoutField(timeouts: Memo<Option<Arc<Timeouts>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let value = move || {
        let chosen = address.view.read().pilot_timeout;
        let shown = chosen.or_else(|| Some(timeouts.get()?.chosen.timeout_setting()));
        shown.map(|timeout| timeout.worded()).unwrap_or_default()
    };
    let change = move |event| {
        apply(&event, |typed| {
            let timeout = if typed.trim().is_empty() { None } else { Some(typed.parse()?) };
            address.go(|view| view.pilot_timeout = timeout);
            Ok(())
        })
    };
    view! { <label>{text!(pilots_field_timeout)}<input class="figure" prop:value=value on:change=change /></label> }
}

#[component]
fn RuleField(label: &'static str, rule: fn(&mut PilotRules) -> &mut Length) -> impl IntoView {
    let address = expect_context::<Address>();
    let value = address.part(move |view| rule(&mut view.pilot_rules.clone()).worded());
    let change = move |event| {
        apply(&event, |typed| {
            let length = typed.parse()?;
            address.go(|view| *rule(&mut view.pilot_rules) = length);
            Ok(())
        })
    };
    view! { <label>{label}<input class="figure" prop:value=value on:change=change /></label> }
}

#[component]
fn TimeoutsPanels(timeouts: Memo<Option<Arc<Timeouts>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(scope_of_dates);
    let figure = memo(move || Some(present::timeouts::figure(&*timeouts.get()?, &scope.read())));
    let table = memo(move || Some(present::timeouts::table(&*timeouts.get()?, &scope.read())));
    let choose_timeout = move |(_, (_, point)): (Plot, (usize, usize))| {
        if let Some(timeouts) = timeouts.get_untracked() {
            address.go(|view| view.pilot_timeout = Some(timeouts.replays[point].timeout_setting()));
        }
    };
    view! {
        <FigurePanel<Plot> figure on_pick=Callback::new(choose_timeout) />
        <TablePanel table class="figures" />
    }
}
