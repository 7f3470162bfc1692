//! Requested against used.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::summary::Summary;
use runlens::analysis::usage::Requests;
use runlens::model::Dimension;
use runlens::present::usage::requests;
use runlens::view::View;
use runlens::words::text;

use super::choices::DimensionSelect;
use crate::address::Address;
use crate::ask::use_answer;
use crate::reactive::{Show, derived, memo};
use crate::show::{Notes, TableView, definition};

#[component]
pub fn RequestsPanel(summary: StoredValue<Arc<Summary>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let query = address.part(move |view| view.requests_query(&summary.read_value()));
    let answer = use_answer(move || Some(query.get()));
    let table =
        memo(move || requests::table(answer.get()?.as_ref().as_ref().ok()?, &address.view.read_untracked().scope()));
    let caption = derived(move || table.read().as_ref().map(|table| table.caption.clone()));

    let mut among = Requests::DIMENSIONS.to_vec();
    among.retain(|dimension| summary.read_value().dimensions.contains(dimension));
    let chosen = memo(move || query.read().by.clone());
    let choose: fn(&mut View, Dimension) = |view, by| view.usage.requests_by = Some(by);
    let nothing = move || {
        let none = answer.read().is_some().then(|| view! { <p class="muted">{text!(requests_none)}</p> });
        (none, definition(text!(define_requests)))
    };
    view! {
        <section class="card wide requests">
            <div class="chart-head">
                <h3>{text!(requests_title)}</h3>
                <DimensionSelect among chosen choose label=text!(requests_field_key) />
            </div>
            <Show when=move || table.read().is_some() fallback=move || nothing>
                <Notes caption />
                <TableView table />
            </Show>
        </section>
    }
}
