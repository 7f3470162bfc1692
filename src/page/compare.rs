//! Compare: one cycle or period against another, or against the usual.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::compare::Compared;
use runlens::model::Cycle;
use runlens::present::chart::OverlayChart;
use runlens::present::compare::{self, OneSided};
use runlens::words::text;
use runlens::{CompareOptions, Day, Period};

use crate::address::Address;
use crate::ask::use_answer;
use crate::data::Data;
use crate::shell::parts::{Refused, history_link};
use crate::show::{FigurePanel, Pager, TablePanel};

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
    let part = Memo::new(move |_| answer.get()?.as_ref().as_ref().ok().map(compare::part));
    view! {
        {loaded.map(|(first, last)| view! { <Sides loaded=Period { first: first.into(), last: last.into() } /> })}
        {content}
        <Show when=move || part.get().is_some_and(|part| part.is_partial())>
            <Pager part=Signal::derive(move || part.get().unwrap_or_default()) />
        </Show>
    }
}

#[component]
fn Comparison(compared: Arc<Compared>) -> impl IntoView {
    let address = expect_context::<Address>();
    let data = expect_context::<Data>();
    Effect::new(move || data.shown.set(true));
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
            <ul>{items}</ul>
            <p class="hint">{note}</p>
        </section>
    }
}

/// The controls that choose the two sides, within the `loaded` cycles.
#[component]
fn Sides(loaded: Period) -> impl IntoView {
    let address = expect_context::<Address>();
    let options = address.part(|view| view.compare_query().options);
    let own = Signal::derive(move || options.get().cycle.unwrap_or(loaded.last.into()));
    let against = Signal::derive(move || options.get().against.unwrap_or(loaded.first.into()));
    let is_against_cycles = move || options.get().against.is_some();

    let edit = move |change: &dyn Fn(&mut CompareOptions)| {
        address.go(|view| {
            change(&mut view.compare);
            view.table_page = 0;
        })
    };
    let set_own = Callback::new(move |period| edit(&|options| options.cycle = Some(period)));
    let set_against = Callback::new(move |period| edit(&|options| options.against = Some(period)));
    let choose_kind = move |event| {
        let wants_cycles = event_target_value(&event) == "dates";
        let before = period_before(own.get_untracked(), loaded.first.day());
        edit(&|options| options.against = wants_cycles.then_some(before));
    };
    view! {
        <section class="card settings" aria-label=text!(compare_settings)>
            <div class="fields">
                <PeriodFields labels=(text!(compare_cycle), text!(compare_up_to)) period=own loaded on_change=set_own />
                <label>
                    {text!(compare_against)}
                    <select on:change=choose_kind>
                        <option value="usual" prop:selected=move || !is_against_cycles()>
                            {text!(compare_against_usual)}
                        </option>
                        <option value="dates" prop:selected=is_against_cycles>{text!(compare_against_cycles)}</option>
                    </select>
                </label>
                <Show when=is_against_cycles>
                    <PeriodFields
                        labels=(text!(compare_from), text!(compare_to))
                        period=against
                        loaded
                        on_change=set_against
                    />
                </Show>
            </div>
        </section>
    }
}

/// As many days as `period` has, just before it, but none before `earliest`.
fn period_before(period: Period, earliest: Day) -> Period {
    let days = period.last.day().since(period.first.day()) + 1;
    Period {
        first: period.first.day().plus(-days).max(earliest).into(),
        last: period.first.day().plus(-1).max(earliest).into(),
    }
}

/// A date field for the first day of a period, and one for the last.
#[component]
fn PeriodFields(
    labels: (&'static str, &'static str),
    period: Signal<Period>,
    loaded: Period,
    on_change: Callback<Period>,
) -> impl IntoView {
    let set_first = move |first: Cycle| {
        let old = period.get_untracked();
        // One cycle stays one cycle when its day is changed.
        let last = if old.first == old.last { first } else { old.last.max(first) };
        on_change.run(Period { first, last });
    };
    let set_last = move |last: Cycle| on_change.run(Period { first: period.get_untracked().first.min(last), last });
    let field = move |label: &'static str, day: fn(Period) -> Cycle, set: Callback<Cycle>| {
        view! {
            <label>
                {label}
                <input
                    type="date"
                    min=loaded.first.to_string()
                    max=loaded.last.to_string()
                    prop:value=move || day(period.get()).day().to_string()
                    on:change=move |event| event_target_value(&event).parse().into_iter().for_each(|day| set.run(day))
                />
            </label>
        }
    };
    (
        field(labels.0, |period| period.first, Callback::new(set_first)),
        field(labels.1, |period| period.last, Callback::new(set_last)),
    )
}
