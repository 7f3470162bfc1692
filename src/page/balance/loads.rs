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
use crate::show::{FigurePanel, TableView};

#[component]
pub fn LoadsPanel(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = Memo::new(move |_| Some(present::loads_figure(&balance.get()?, &scope.read())));
    let show_lane = move |(chart, column): (LoadChart, usize)| {
        address.go(|view| view.lane_page = chart.balance.columns[column].lane_page());
    };
    view! { <FigurePanel<LoadChart> figure on_pick=Callback::new(show_lane) /> }
}

#[component]
pub fn ResourcesPanel(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let scope = expect_context::<Address>().part(View::scope);
    let table = Memo::new(move |_| Some(present::resources_table(&*balance.get()?, &scope.read())));
    view! {
        <section class="card figures">
            <PagedTitle title=text!(balance_table) balance />
            <TableView table />
        </section>
    }
}

#[component]
pub fn HeatPanel(balance: Memo<Option<Arc<Balance>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = Memo::new(move |_| Some(present::heat_figure(&balance.get()?, &scope.read())));
    let zoom_in = move |(chart, (_, column)): (HeatChart, (usize, usize))| {
        address.go(|view| view.zoom = Some(chart.balance.heat.zoom_around(column)));
    };
    view! { <FigurePanel<HeatChart> figure class="wide" on_pick=Callback::new(zoom_in) /> }
}
