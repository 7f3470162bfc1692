//! Speed up: which tasks hold a target up, and what a change to them would have done.

mod changes;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::keys::RunKey;
use runlens::analysis::speed_up::{Advice, SpeedUp};
use runlens::model::Deadline;
use runlens::present::chart::WhatIfChart;
use runlens::present::deadlines;
use runlens::present::speed_up::{self, what_if};
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;
use crate::ask::use_answer;
use crate::reactive::{Show, derived, memo};
use crate::shell::parts::Refused;
use crate::show::{FigurePanel, Pager, TablePanel};
use changes::Changes;

/// The id of the list that suggests targets and tasks.
const SUGGESTIONS: &str = "speed-up-paths";

type Advised = Memo<Option<Arc<Advice>>>;

#[component]
pub fn SpeedUpView() -> impl IntoView {
    let address = expect_context::<Address>();
    let answer = use_answer(move || Some(address.view.read().speed_up_query()));
    let advice = memo(move || answer.get()?.advice.clone().ok().map(Arc::new));
    let refusal = move || Some(view! { <Refused cause=answer.get()?.advice.as_ref().err()?.to_string() /> });
    let headline = move || {
        let advice = advice.get()?;
        let caveats = speed_up::caveats(&advice.basis);
        let is_warning = advice.basis.is_inferred || !advice.basis.has_dependencies;
        let class = if is_warning { "notice warning" } else { "muted" };
        Some(view! {
            <p class="verdict">{speed_up::sentence(&advice)}</p>
            {(!caveats.is_empty()).then(|| view! { <p class=class>{caveats}</p> })}
        })
    };
    view! {
        {headline}
        <TargetField answer />
        {refusal}
        <Show when=move || advice.read().is_some()>
            <Panels advice />
        </Show>
    }
}

#[component]
fn TargetField(answer: Memo<Option<Arc<SpeedUp>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let chosen = address.part(|view| view.target.clone());
    let default = move || answer.get().filter(|_| chosen.read().is_empty()).map(|answer| answer.target.clone());
    let suggestions = memo(move || answer.get().map(|answer| answer.suggestions.clone()).unwrap_or_default());
    let choose = move |event| address.go(|view| view.speed_up(&event_target_value(&event)));
    let deadlines = memo(move || answer.get().map(|answer| answer.deadlines.clone()).unwrap_or_default());
    let button = move |deadline: Deadline| {
        let title = deadlines::title(&deadline);
        let target = deadline.target.clone();
        let is_chosen = move || answer.get().is_some_and(|answer| answer.target == target).to_string();
        let choose = move |_| address.go(|view| view.speed_up(&deadline.target));
        view! { <button aria-pressed=is_chosen on:click=choose>{title}</button> }
    };
    let option = |path: String| view! { <option value=path></option> };
    // The default is only a placeholder, since a browser suggests nothing but what fits the field's text.
    view! {
        <section class="card fields target">
            <label class="wide">
                {text!(speed_up_target)}
                <input type="search" list=SUGGESTIONS spellcheck="false" placeholder=default prop:value=chosen on:change=choose />
            </label>
            <div class="actions" role="group" aria-label=text!(view_deadlines)>
                {move || deadlines.get().into_iter().map(button).collect_view()}
            </div>
            <datalist id=SUGGESTIONS>{move || suggestions.get().into_iter().map(option).collect_view()}</datalist>
        </section>
    }
}

#[component]
fn Panels(advice: Advised) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let ranking = memo(move || Some(speed_up::ranking_table(&*advice.get()?, &scope.read())));
    let cycles = memo(move || Some(what_if::cycles_table(&*advice.get()?, &scope.read())));
    let figure = memo(move || Some(what_if::figure(&*advice.get()?, &scope.read())));
    let part = derived(move || advice.get().as_deref().map(speed_up::part).unwrap_or_default());
    let open_cycle = move |(chart, index): (WhatIfChart, usize)| {
        let replayed = &chart.cycles[index];
        address.go(|view| view.open_run(replayed.last_task.clone(), RunKey::on(replayed.cycle), None, true));
    };
    view! {
        <div class="panels speed-up">
            <TablePanel table=ranking class="wide figures ranking">
                <Show when=move || part.get().is_partial()>
                    <Pager part />
                </Show>
            </TablePanel>
            <Changes advice />
            <FigurePanel<WhatIfChart> figure on_pick=Callback::new(open_cycle) main=true />
            <TablePanel table=cycles class="figures cycles" />
        </div>
    }
}
