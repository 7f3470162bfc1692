//! The charts that several views show, each with its legend.

use leptos::prelude::*;
use runlens::present::chart::{Chart, LanesChart, Plot};

use super::{Canvas, Legend};

#[component]
pub fn LanesCanvas(
    #[prop(into)] chart: Signal<Option<LanesChart>>,
    label: &'static str,
    #[prop(optional)] on_pick: Option<Callback<(LanesChart, (usize, usize))>>,
    #[prop(optional)] main: bool,
) -> impl IntoView {
    let on_pick = on_pick.unwrap_or(Callback::new(drop));
    view! {
        <Canvas<LanesChart> chart label=label.to_owned() on_pick main />
        <Legend keys=Signal::derive(move || chart.read().as_ref().map(LanesChart::keys).unwrap_or_default()) />
    }
}

#[component]
pub fn PlotCanvas(
    plot: Signal<Option<Plot>>,
    label: &'static str,
    #[prop(optional)] on_pick: Option<Callback<(Plot, (usize, usize))>>,
) -> impl IntoView {
    view! {
        <Canvas<Plot> chart=plot label=label.to_owned() on_pick=on_pick.unwrap_or(Callback::new(drop)) />
        <Legend keys=Signal::derive(move || plot.read().as_ref().map(Plot::keys).unwrap_or_default()) />
    }
}
