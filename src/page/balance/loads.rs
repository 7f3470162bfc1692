//! Every resource at once: its load, and its utilisation over time.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::balance::Balance;
use runlens::analysis::lane::{LANES, Lane};
use runlens::model::Unit;
use runlens::present::chart::{Chart, HeatChart, LoadChart};
use runlens::present::lanes::{self, LaneOrder};
use runlens::words;

use crate::address::Address;
use crate::canvas::{Canvas, Legend};
use crate::shell::tables::figures_table;
use crate::show::LanePager;

/// A click on the heat map zooms to so many of its columns on each side.
const ZOOM_COLUMNS: usize = 10;

#[component]
pub fn Pager(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let part = Memo::new(move |_| {
        balance.get().map(|balance| lanes::part(balance.page, balance.resources)).unwrap_or_default()
    });
    view! { <LanePager part order=LaneOrder::ResourcesByLoad /> }
}

#[component]
pub fn Loads(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let chart = Signal::derive(move || balance.get().map(LoadChart));
    let show_lane = move |(chart, column): (LoadChart, usize)| {
        address.go(|view| view.lane_page = chart.0.columns[column].rank / LANES)
    };
    let row = |(lane, utilisation): &(Lane, f64)| {
        let figures = [words::count(lane.tasks), Unit::Seconds.text(lane.load), words::percent(*utilisation)];
        (lane.name.clone(), false, figures.to_vec())
    };
    view! {
        <section class="card chart">
            <h3>"Load per resource"</h3>
            <p class="muted">"Busy time, with the resources ranked from the busiest down."</p>
            <Canvas<LoadChart> chart label="Busy time of each resource, against a perfect split".to_owned() on_pick=Callback::new(show_lane) />
            <Legend keys=Signal::derive(move || chart.get().map(|chart| chart.keys()).unwrap_or_default()) />
        </section>
        <section class="card figures">
            <div class="chart-head"><h3>"Resources"</h3><Pager balance /></div>
            {move || balance.get().map(|balance| figures_table("Resources", &["Resource", "Attempts", "Busy", "Utilisation"], balance.lanes.iter().map(row).collect()))}
        </section>
    }
}

#[component]
pub fn HeatMap(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let zone = address.part(|view| view.zone);
    let chart = Signal::derive(move || Some(HeatChart(balance.get()?, zone.get())));
    let zoom = move |(chart, (_, column)): (HeatChart, (usize, usize))| {
        address.go(|view| {
            view.zoom = Some(chart.0.heat.time_of(column.saturating_sub(ZOOM_COLUMNS)..column + ZOOM_COLUMNS))
        });
    };
    let about = move || {
        let per_row = balance.get()?.heat.rows.first()?.resources;
        let rows =
            if per_row > 1 { format!(", and a row is the mean of {}", words::count(per_row)) } else { String::new() };
        Some(format!("Resources stand by name{rows}. Times in {}.", zone.get()))
    };
    view! {
        <section class="card chart wide">
            <h3>"Utilisation over time"</h3>
            <p class="muted">{about}</p>
            <Canvas<HeatChart> chart label="Heat map of when each resource was busy".to_owned() on_pick=Callback::new(zoom) />
            <Legend keys=HeatChart::KEYS.to_vec() />
        </section>
    }
}
