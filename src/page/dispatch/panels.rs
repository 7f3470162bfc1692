//! The panels that the audit of a real table and that of a simulation both have.

use leptos::prelude::*;
use runlens::analysis::audit::{Audit, Health};
use runlens::analysis::frame::Scope;
use runlens::present::Table;
use runlens::present::chart::{Chart, HealthChart};
use runlens::present::dispatch::figures::{self, SmallMultiple, SmallMultiples};
use runlens::present::dispatch::health;
use runlens::words::{self, text};

use crate::show::{FigureView, Heading, TableView};

pub fn responses_panel(audit: &Audit, scope: &Scope) -> impl IntoView + use<> {
    figures::responses(audit, scope).map(|multiples| multiples_panel(multiples, "multiples"))
}

pub fn loads_panel(audit: &Audit, scope: &Scope) -> impl IntoView + use<> {
    figures::loads(audit, scope).map(|multiples| multiples_panel(multiples, "multiples broad"))
}

fn multiples_panel<C: Chart + Clone + Send + Sync + 'static>(
    SmallMultiples { caption, parts }: SmallMultiples<C>,
    grid_class: &'static str,
) -> impl IntoView {
    let part = |SmallMultiple { remark, figure }: SmallMultiple<C>| {
        let title = figure.caption.title.clone();
        view! {
            <div>
                <p><strong>{title}</strong>" "<span class="muted">{remark}</span></p>
                <FigureView<C> figure=Some(figure) />
            </div>
        }
    };
    view! {
        <section class="card wide">
            <Heading caption />
            <div class=grid_class>{parts.into_iter().map(part).collect_view()}</div>
        </section>
    }
}

pub fn health_panel(health: &Health, scope: &Scope) -> impl IntoView + use<> {
    let caption = health::caption(health, scope);
    let states = health::states_figure(health, scope);
    let alarms = health::alarms_table(health, scope);
    view! {
        <section class="card wide" aria-label=text!(dispatch_health)>
            <Heading caption />
            {states.map(|figure| view! { <FigureView<HealthChart> figure /> })}
            {alarms.map(|table| footnoted_table(table, text!(dispatch_alarms)))}
        </section>
    }
}

pub fn statistics_panel(table: Table) -> impl IntoView {
    let caption = table.caption.clone();
    view! {
        <section class="card wide">
            <Heading caption />
            <TableView table class="statistics" />
        </section>
    }
}

/// A long table with its notes under it. `label` is what a screen reader calls it.
pub fn footnoted_table(table: Table, label: &'static str) -> impl IntoView {
    let notes = words::paragraph(&table.caption.notes);
    view! {
        <TableView table class="long" label />
        <p class="hint">{(!notes.is_empty()).then_some(notes)}</p>
    }
}
