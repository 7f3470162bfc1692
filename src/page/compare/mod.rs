//! Compare: one cycle or period against another, or against the usual.

mod period_fields;
mod sides;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::Period;
use runlens::analysis::compare::Compared;
use runlens::present::chart::OverlayChart;
use runlens::present::compare::{self, OneSided};
use runlens::words::text;

use crate::address::Address;
use crate::ask::use_answer;
use crate::data::Data;
use crate::reactive::{Show, derived, effect, memo};
use crate::shell::parts::{Refused, history_link};
use crate::show::{FigurePanel, Pager, TablePanel, definition};
use sides::Sides;

#[component]
pub fn CompareView() -> impl IntoView {
    let address = expect_context::<Address>();
    let data = expect_context::<Data>();
    let loaded = data.summary.get_untracked().and_then(|summary| summary.first_and_last_cycle);
    let answer = use_answer(move || Some(address.view.read().compare_query()));
    let content = move || match answer.get().as_deref()? {
        Ok(compared) => Some(view! { <Comparison compared=Arc::new(compared.clone()) /> }.into_any()),
        Err(error) => Some(view! { <Refused cause=error.to_string() /> }.into_any()),
    };
    // The pager stands apart from the rows, so that its buttons keep the focus as the pages turn.
    let part = memo(move || answer.get()?.as_ref().as_ref().ok().map(compare::part));
    view! {
        {loaded.map(|(first, last)| view! { <Sides loaded=Period { first: first.into(), last: last.into() } /> })}
        {content}
        <Show when=move || part.get().is_some_and(|part| part.is_partial())>
            <Pager part=derived(move || part.get().unwrap_or_default()) />
        </Show>
    }
}

#[component]
fn Comparison(compared: Arc<Compared>) -> impl IntoView {
    let address = expect_context::<Address>();
    let data = expect_context::<Data>();
    effect(move || data.shown.set(true));
    let scope = address.view.read_untracked().scope();
    let open_task = move |(chart, row): (OverlayChart, usize)| {
        address.go(|view| view.open_task(chart.compared.rows[row].task.clone()));
    };
    let on_both_sides = (compared.total > 0).then(|| {
        let table = compare::changes_table(&compared, &scope);
        let figure = compare::overlay_figure(&compared, &scope);
        view! {
            <TablePanel table class="figures changes" />
            <FigurePanel<OverlayChart> figure on_pick=Callback::new(open_task) legend_first=true />
        }
    });
    view! {
        <p class="verdict" role="status">{compare::sentence(&compared)}</p>
        <div class="panels">
            {on_both_sides}
            {compare::one_sided(&compared).into_iter().map(one_sided_panel).collect_view()}
        </div>
    }
}

fn one_sided_panel(OneSided { title, tasks, note }: OneSided) -> impl IntoView {
    let items = tasks.iter().map(|task| view! { <li class="path">{history_link(task)}</li> }).collect_view();
    view! {
        <section class="card">
            <h3>{title}</h3>
            {definition(text!(define_one_sided))}
            <ul>{items}</ul>
            <p class="hint">{note}</p>
        </section>
    }
}
