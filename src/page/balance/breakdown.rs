//! For a log that names no resource: where the run time goes, and which file would add the nodes.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::balance::Breakdown;
use runlens::present::balance::{breakdown as present, coverage_note, tiles_caption};
use runlens::present::chart::{HoursChart, LanesChart};
use runlens::view::{Page, View};
use runlens::words::text;

use crate::address::Address;
use crate::reactive::memo;
use crate::shell::files::open_picker;
use crate::show::{FigurePanel, Tiles};

#[component]
pub fn BreakdownPanels(breakdown: Arc<Breakdown>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let stored = StoredValue::new(breakdown.clone());
    let suites = memo(move || Some(present::suites_figure(&stored.read_value(), &scope.read())));
    let families = memo(move || Some(present::families_figure(&stored.read_value(), &scope.read())));
    let hours = memo(move || Some(present::hours_figure(&stored.read_value(), &scope.read())));
    let period = breakdown.period;
    let plan_href = move || address.href_after(|view| view.page = Page::Plan);
    view! {
        <div class="notice">
            <p>{present::advice(&breakdown)}</p>
            <div class="actions">
                <button on:click=|_| open_picker()>{text!(balance_add_files)}</button>
                <a class="button" href=plan_href>{text!(balance_open_plan)}</a>
            </div>
        </div>
        <p class="verdict">
            {present::sentence(&breakdown)}" "
            <span class="muted">{present::left_out(&breakdown)}</span>
        </p>
        {move || view! { <Tiles tiles=present::tiles(&stored.read_value()) caption=tiles_caption(&period, &scope.read()) /> }}
        {move || super::note(coverage_note(&period, scope.read().zone))}
        <div class="panels">
            <FigurePanel<LanesChart> figure=suites main=true />
            <FigurePanel<LanesChart> figure=families main=true />
            <FigurePanel<HoursChart> figure=hours class="wide" />
        </div>
    }
}
