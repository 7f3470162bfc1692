//! The present, at the top of Overview.

use leptos::prelude::*;
use runlens::present::now::{self, Statement};
use runlens::words::text;

use crate::address::Address;
use crate::ask::{split, use_first_answer};
use crate::reactive::{Show, derived, memo};
use crate::show::{Pager, TableView, badge, definition};

#[component]
pub fn NowPanel() -> impl IntoView {
    let address = expect_context::<Address>();
    let (answer, _) = split(use_first_answer(move || Some(address.view.read().now_query())));
    let title = move || Some(now::title(&*answer.get()?, address.view.read().zone));
    let statement = |Statement { badge: own, text }| view! { <li>{own.map(badge)}" "{text}</li> };
    let statements = move || {
        Some(now::statements(&*answer.get()?, address.view.read().zone).into_iter().map(statement).collect_view())
    };
    let table = derived(move || Some(now::table(&*answer.get()?, &address.view.read().scope())));
    let part = memo(move || answer.get().map(|answer| now::part(&answer)).unwrap_or_default());
    view! {
        <Show when=move || answer.read().is_some()>
            <section class="card now" aria-label=text!(now_panel)>
                <h3>{title}</h3>
                {definition(text!(define_now))}
                <ul>{statements}</ul>
                <Show when=move || part.get().total_rows != 0>
                    <TableView table />
                    <div class="foot">
                        <p class="hint">{text!(now_table_note)}</p>
                        <Show when=move || part.get().is_partial()>
                            <Pager part page_in=|view| &mut view.lane_page />
                        </Show>
                    </div>
                </Show>
            </section>
        </Show>
    }
}
