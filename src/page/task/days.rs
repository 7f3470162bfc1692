//! Each day's or run's attempts, the latest first.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::history::{Column, History, Series};
use runlens::{Zone, words};

use crate::address::Address;
use crate::shell::parts::{outcome_badge, plain, situation_badge};

#[component]
pub fn Days(history: Arc<History>, zone: Zone) -> impl IntoView {
    let address = expect_context::<Address>();
    let (daily, from_ecflow, of_peers) =
        (history.stats.daily, history.from_ecflow, matches!(history.series, Series::Peers(_)));
    let row = |column: &Column| {
        let target = column.clone();
        let clock =
            |time: Option<_>| time.map_or_else(|| "–".to_owned(), |time| words::time_on(column.run.cycle, time, zone));
        let last = column.tries.last();
        let stands_out = |what: &'static str, by: Option<_>| {
            by.map(|by| view! { " "<span class="badge warning" title=format!("By {}", words::rough_span(by))>{what}</span> })
        };
        view! {
            <tr class:selected=of_peers && column.task == history.task>
                <th scope="row">
                    <a href=move || address.href_after(|view| view.open_column(&target, daily))>{column.label.clone()}</a>
                </th>
                {of_peers.then(|| view! { <td class="name" title=plain(&column.task.path)>{plain(&column.task.path)}</td> })}
                {from_ecflow.then(|| view! { <td>{situation_badge(column.situation)}</td> })}
                <td class="number">{words::count(column.attempts)}</td>
                <td>{clock(column.tries.iter().find_map(|attempt| attempt.attempt.started))}</td>
                <td>{clock(last.and_then(|last| last.attempt.ended))}</td>
                <td class="number">{words::span_or_dash(last.and_then(|last| last.attempt.run_time()))}</td>
                <td>
                    {last.map_or_else(|| "did not run".into_any(), |last| outcome_badge(last.attempt.outcome).into_any())}
                    {stands_out("late", column.late)}
                    {stands_out("slow", last.and_then(|last| last.slow))}
                </td>
            </tr>
        }
    };
    view! {
        <section class="card days">
            <h3>{if daily { "Day by day" } else { "Run by run" }}</h3>
            <p class="muted">{from_ecflow.then_some("The situation stops at the first failure. ")}{format!("The outcome is the last attempt’s. Times in {zone}.")}</p>
            <div class="scroll" tabindex="0" role="region" aria-label="Days">
                <table>
                    <thead>
                        <tr>
                            <th>{if daily { "Cycle" } else { "Began" }}</th>
                            {of_peers.then(|| view! { <th>"Task"</th> })}
                            {from_ecflow.then(|| view! { <th>"Situation"</th> })}
                            <th class="number">"Tries"</th><th>"First start"</th><th>"Last end"</th>
                            <th class="number">"Last ran"</th><th>"Outcome"</th>
                        </tr>
                    </thead>
                    <tbody>{history.columns.iter().rev().map(row).collect_view()}</tbody>
                </table>
            </div>
        </section>
    }
}
