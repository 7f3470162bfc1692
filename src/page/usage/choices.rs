//! The choice of a figure and a key, beside the answer in a sentence.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::summary::Summary;
use runlens::analysis::usage::{Metric, Usage};
use runlens::model::Dimension;
use runlens::present::usage as present;
use runlens::view::View;
use runlens::words::{self, text};

use crate::address::Address;
use crate::reactive::memo;

#[component]
pub fn Choices(summary: StoredValue<Arc<Summary>>, usage: Memo<Option<Arc<Usage>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let by = address.part(move |view| view.usage.by(&summary.read_value(), &view.filter));
    let choose_key: fn(&mut View, Dimension) = |view, by| {
        view.usage.by = Some(by);
        show_first_rows(view);
    };
    view! {
        <section class="card fields usage-choices">
            <label>{text!(usage_field_metric)}<MetricSelect summary usage /></label>
            <label>
                {text!(usage_field_key)}
                <DimensionSelect among=summary.read_value().dimensions.clone() chosen=by choose=choose_key />
            </label>
            <p class="verdict wide" role="status">{move || usage.get().as_deref().map(present::sentence)}</p>
        </section>
    }
}

fn show_first_rows(view: &mut View) {
    view.order = None;
    view.table_page = 0;
}

#[component]
fn MetricSelect(summary: StoredValue<Arc<Summary>>, usage: Memo<Option<Arc<Usage>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let chosen = address.part(move |view| view.usage.metric(&summary.read_value()));
    let metrics = memo(move || usage.get().as_deref().map_or_else(|| vec![chosen.get()], present::metrics));
    let option = move |metric: Metric| {
        view! { <option value=metric.key() prop:selected=move || chosen.get() == metric>{metric.title().to_string()}</option> }
    };
    let choose = move |event| {
        address.go(|view| {
            view.usage.metric = event_target_value(&event).parse().ok();
            show_first_rows(view);
        })
    };
    view! { <select aria-label=text!(usage_field_metric) on:change=choose>{move || metrics.get().into_iter().map(option).collect_view()}</select> }
}

/// An address may name a dimension that is not among those offered, which is then listed too.
#[component]
pub fn DimensionSelect(
    among: Vec<Dimension>,
    chosen: Memo<Dimension>,
    choose: fn(&mut View, Dimension),
    #[prop(default = text!(usage_field_key))] label: &'static str,
) -> impl IntoView {
    let address = expect_context::<Address>();
    let listed = memo(move || {
        let further = Some(chosen.get()).filter(|chosen| !among.contains(chosen));
        Vec::from_iter(among.iter().cloned().chain(further))
    });
    let option = move |dimension: Dimension| {
        let key = dimension.to_string();
        let title = words::dimension(&dimension).to_string();
        view! { <option value=key prop:selected=move || *chosen.read() == dimension>{title}</option> }
    };
    let change = move |event| {
        let Ok(dimension) = event_target_value(&event).parse();
        address.go(|view| choose(view, dimension));
    };
    view! { <select aria-label=label on:change=change>{move || listed.get().into_iter().map(option).collect_view()}</select> }
}
