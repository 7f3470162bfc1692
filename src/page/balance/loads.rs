//! Every resource at once: its load, and its utilisation over time.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::balance::Balance;
use runlens::present::balance as present;
use runlens::present::chart::{HeatChart, LoadChart};
use runlens::view::View;
use runlens::words::text;

use super::PagedTitle;
use crate::address::Address;
use crate::reactive::memo;
use crate::show::{FigurePanel, TableView, definition};

#[component]
pub fn LoadsPanel(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = memo(move || Some(present::loads_figure(&balance.get()?, &scope.read())));
    let show = move |(chart, column): (LoadChart, usize)| {
        let column = &chart.balance.columns[column];
        address.go(|view| {
            view.node_search.clear();
            if column.is_one_busy_resource() {
                present::only(&column.name).apply(view);
            } else {
                view.order = None;
                view.lane_page = column.lane_page();
            }
        });
    };
    view! { <FigurePanel<LoadChart> figure on_pick=Callback::new(show) /> }
}

#[component]
pub fn ResourcesPanel(balance: Memo<Option<Arc<Balance>>>, is_wide: Memo<bool>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let table = memo(move || Some(present::resources_table(&*balance.get()?, &scope.read())));
    let searched = address.part(|view| view.node_search.clone());
    let search = move |event| {
        address.go(|view| {
            view.node_search = event_target_value(&event);
            view.lane_page = 0;
        });
    };
    view! {
        <section class="card figures" class:wide=is_wide>
            <PagedTitle title=text!(balance_table) balance>
                <input
                    type="search"
                    class="find"
                    aria-label=text!(balance_search)
                    placeholder=text!(balance_search)
                    spellcheck="false"
                    prop:value=move || searched.get()
                    on:input=search
                />
            </PagedTitle>
            <p class="muted" role="status">{move || balance.get().as_deref().map(present::listing_note)}</p>
            {definition(text!(define_resources))}
            <TableView table />
        </section>
    }
}

#[component]
pub fn HeatPanel(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = memo(move || Some(present::heat_figure(&balance.get()?, &scope.read())));
    let zoom_in = move |(chart, (_, column)): (HeatChart, (usize, usize))| {
        address.go(|view| view.zoom = Some(chart.balance.heat.zoom_around(column)));
    };
    view! { <FigurePanel<HeatChart> figure class="wide" on_pick=Callback::new(zoom_in) /> }
}
