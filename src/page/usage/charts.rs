//! The charts that Usage and a cluster's Overview share.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::usage::{ClusterUse, LayerJobs, Usage};
use runlens::present::chart::{OccupancyChart, RankingChart, UsageOverTimeChart};
use runlens::present::usage::{self as present, cluster};
use runlens::view::View;

use crate::address::Address;
use crate::reactive::{Show, derived, memo};
use crate::shell::parts::CapacityField;
use crate::show::{FigurePanel, FigureView, Notes};

/// Shows only one group's jobs.
fn pick_group(address: Address, usage: &Usage, key: &str, before_pick: fn(&mut View)) {
    address.go(|view| {
        before_pick(view);
        view.narrow_to(&present::condition(&usage.by, key));
    });
}

#[component]
pub fn RankingPanel(
    usage: Memo<Option<Arc<Usage>>>,
    #[prop(optional)] class: &'static str,
    /// What a click on a group does to the view, beside filtering by that group.
    #[prop(default = |_| {})]
    before_pick: fn(&mut View),
) -> impl IntoView {
    let address = expect_context::<Address>();
    let figure = memo(move || present::ranking_figure(&usage.get()?, &address.view.read_untracked().scope()));
    let on_pick = Callback::new(move |(RankingChart(usage), row): (RankingChart, usize)| {
        pick_group(address, &usage, &usage.ranked[row].key, before_pick);
    });
    view! {
        <Show when=move || figure.read().is_some()>
            <FigurePanel<RankingChart> figure class on_pick main=true />
        </Show>
    }
}

/// Its properties are those of [`RankingPanel`].
#[component]
pub fn OverTimePanel(
    usage: Memo<Option<Arc<Usage>>>,
    #[prop(optional)] class: &'static str,
    #[prop(default = |_| {})] before_pick: fn(&mut View),
) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = memo(move || present::over_time_figure(&usage.get()?, &scope.read()));
    let on_pick = Callback::new(move |(chart, (bin, layer)): (UsageOverTimeChart, (usize, usize))| {
        let over_time = &chart.usage.over_time;
        match &over_time.layers[layer].jobs {
            LayerJobs::Group(key) => pick_group(address, &chart.usage, key, before_pick),
            LayerJobs::Others(_) | LayerJobs::All => address.go(|view| view.open_window(over_time.time.window_of(bin))),
        }
    });
    view! {
        <Show when=move || figure.read().is_some()>
            <FigurePanel<UsageOverTimeChart> figure class on_pick />
        </Show>
    }
}

/// It shows nothing if no job has its cores.
#[component]
pub fn OccupancyPanel(
    #[prop(into)] cluster: Signal<Option<Arc<ClusterUse>>>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let figure = memo(move || Some(cluster::occupancy_figure(cluster.get()?.occupancy.as_ref()?, &scope.read())));
    let caption = derived(move || figure.read().as_ref().map(|figure| figure.caption.clone()));
    let on_pick = Callback::new(move |(chart, bin): (OccupancyChart, usize)| {
        address.go(|view| view.open_window(chart.occupancy.time.window_of(bin)));
    });
    view! {
        <Show when=move || figure.read().is_some()>
            <section class=format!("card chart {class}")>
                <div class="chart-head">
                    <h3>{move || caption.get().map(|caption| caption.title)}</h3>
                    <CapacityField />
                </div>
                <Notes caption />
                <FigureView<OccupancyChart> figure on_pick />
            </section>
        </Show>
    }
}
