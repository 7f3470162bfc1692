//! All tasks, sortable, a page at a time.

use leptos::prelude::*;
use runlens::analysis::keys::TaskKey;
use runlens::analysis::tasks::{PAGE_ROWS, Sort, SortBy, TaskRow};
use runlens::model::Span;
use runlens::present::chart::Sparkline;
use runlens::words;

use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::{Legend, icon};
use crate::data::Data;
use crate::shell::parts::history_link;
use crate::shell::tables::pager;

const COLUMNS: [(SortBy, &str); 8] = [
    (SortBy::Task, "Task"),
    (SortBy::Runs, "Runs"),
    (SortBy::Failed, "Failed attempts"),
    (SortBy::Median, "Median"),
    (SortBy::P90, "90th percentile"),
    (SortBy::Start, "Usual start"),
    (SortBy::End, "Usual end"),
    (SortBy::Lost, "Time lost"),
];

/// Work with no daily cycle has no usual time of day.
fn is_shown(column: SortBy, daily: bool) -> bool {
    daily || !matches!(column, SortBy::Start | SortBy::End)
}

#[component]
pub fn TaskTable(shown: Signal<Option<TaskKey>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let page = use_answer(move || Some(address.view.read().tasks_query()));
    let daily = expect_context::<Data>().summary.get_untracked().is_some_and(|summary| summary.daily);
    let (sort, zone) = (address.part(|view| view.sort), address.part(|view| view.zone));
    let place = Memo::new(move |_| page.get().map_or((0, 0), |page| (page.page, page.total)));
    let heading = move |(by, title): (SortBy, &'static str)| {
        let order = move || {
            Some(sort.get())
                .filter(|sort| sort.by == by)
                .map(|sort| if sort.is_ascending() { "ascending" } else { "descending" })
        };
        let resort = move |_| {
            address.go(|view| {
                (view.sort, view.table_page) = (Sort { by, reversed: view.sort.by == by && !view.sort.reversed }, 0)
            })
        };
        view! { <th class:number={by != SortBy::Task} aria-sort=order><button on:click=resort>{title}</button></th> }
    };
    view! {
        <Show when=move || { place.get().1 > 0 }>
            <section class="card all-tasks">
                <h3>"All tasks"</h3>
                <p class="muted">{move || format!("Time lost is that of failed and killed attempts, and the excess of slow ones. Clock times in {}.", zone.get())}</p>
                <div class="scroll" tabindex="0" role="region" aria-label="All tasks">
                    <table>
                        <thead><tr>{COLUMNS.into_iter().filter(|&(by, _)| is_shown(by, daily)).map(heading).collect_view()}<th>"Latest run times"</th></tr></thead>
                        <tbody>{move || page.get().map(|page| page.rows.iter().map(|task| row(shown, daily, task)).collect_view())}</tbody>
                    </table>
                </div>
                <Legend keys=Sparkline::KEYS.to_vec() />
                {pager(place, PAGE_ROWS)}
            </section>
        </Show>
    }
}

fn row(shown: Signal<Option<TaskKey>>, daily: bool, TaskRow { task, stats, spark }: &TaskRow) -> impl IntoView + use<> {
    let clock = |value: Option<Span>| value.filter(|_| stats.daily).map_or_else(|| "–".to_owned(), words::clock);
    let figures = [
        words::count(stats.runs),
        words::count(stats.failed_attempts),
        words::span_or_dash(stats.median),
        words::span_or_dash(stats.p90),
        clock(stats.usual_start),
        clock(stats.usual_end),
        words::span_or_dash(Some(stats.lost).filter(|&lost| lost > Span::ZERO)),
    ];
    let this = Some(task.clone());
    view! {
        <tr class:selected=move || shown.get() == this>
            <th scope="row" class="path">
                {history_link(task)}
            </th>
            {COLUMNS[1..].iter().zip(figures).filter(|((by, _), _)| is_shown(*by, daily)).map(|(_, figure)| view! { <td class="number">{figure}</td> }).collect_view()}
            <td class="spark">{icon(&Sparkline(spark.clone()), 124.0, 22.0)}</td>
        </tr>
    }
}
