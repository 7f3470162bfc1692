//! The selected run, attempt by attempt.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::causes::{Part, Why};
use runlens::analysis::detail::{AttemptDetail, Detail, DetailQuery};
use runlens::analysis::keys::{RunKey, TaskKey};
use runlens::view::Page;
use runlens::{Day, Zone, words};

use super::Timeline;
use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::shell::parts::{outcome_badge, plain, situation_badge};

#[component]
pub fn DetailPanel(timeline: Timeline) -> impl IntoView {
    let Timeline { address, frame, .. } = timeline;
    let (detail, _) = split(use_answer(move || {
        let (view, cycle) = (address.view.read(), frame.get()?.cycle);
        let run = view.run.clone().filter(|run| cycle.is_none_or(|cycle| run.cycle == cycle));
        Some(DetailQuery { task: view.task.clone()?, run: run.or(cycle.map(RunKey::on)), zone: view.zone })
    }));
    let zone = address.part(|view| view.zone);
    let panel = move |detail: Arc<Detail>| {
        let (zone, extent) = (zone.get(), detail.extent);
        let place =
            [plain(if detail.group.is_empty() { &detail.task.path } else { &detail.group }), plain(&detail.server)]
                .into_iter()
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join(" on ");
        view! {
            <aside class="card detail" aria-label="Selected run" tabindex="0">
                <div class="detail-head">
                    <h2>{plain(detail.task.split().1)}</h2>
                    <button class="icon quiet" aria-label="Close" on:click=move |_| address.go(|view| (view.task, view.run) = (None, None))>"×"</button>
                </div>
                <p class="muted path">{place}</p>
                <p>{words::day(detail.cycle)}{detail.situation.map(|situation| (" · situation ", situation_badge(situation)))}</p>
                {detail.absence.clone().map(|absence| view! { <p><strong>{absence}</strong></p> })}
                <ul class="remarks">{detail.remarks.iter().map(|remark| view! { <li>{remark.clone()}</li> }).collect_view()}</ul>
                {detail.why.as_ref().map(|why| causes(why, address))}
                <div class="actions">
                    <a class="button" href=move || address.href_after(|view| view.page = Page::Task)>"Open its history"</a>
                    {extent.map(|extent| view! { <button on:click=move |_| timeline.move_camera(|camera| camera.fitted_to(extent))>"Zoom to it"</button> })}
                </div>
                {detail.attempts.iter().map(|attempt| attempt_section(attempt, detail.cycle, zone)).collect_view()}
                <p class="hint">{format!("Times are in {zone}.")}</p>
            </aside>
        }
    };
    move || detail.get().map(panel)
}

fn causes(why: &Why, address: Address) -> impl IntoView + use<> {
    let link = move |task: &TaskKey| {
        let target = task.clone();
        view! { <a href=move || address.href_after(|view| view.task = Some(target.clone())) title=plain(&task.path)>{plain(task.split().1)}</a>" " }
    };
    let part = |part: &Part| view! { <tr><td>{part.task.as_ref().map(link)}{part.what.clone()}</td><td class="number">{words::change(part.span)}</td></tr> };
    let path = (why.path.len() > 1).then(|| {
        view! {
            <p class="hint">"It waited for "{link(&why.path[why.path.len() - 2])}{why.about_path()}</p>
        }
    });
    let parts = (!why.parts.is_empty()).then(|| {
        view! {
            <table aria-label="Parts of the delay">
                <thead><tr><th>"Cause"</th><th class="number">"Delay"</th></tr></thead>
                <tbody>{why.parts.iter().map(part).collect_view()}</tbody>
                <tfoot><tr><td>"In all"</td><td class="number">{words::change(why.delay)}</td></tr></tfoot>
            </table>
        }
    });
    view! { <section class="causes"><h3>{why.sentence.clone()}</h3>{parts}{path}</section> }
}

fn attempt_section(detail: &AttemptDetail, cycle: Day, zone: Zone) -> impl IntoView + use<> {
    let (attempt, clock) = (&detail.attempt, |time| words::time_on(cycle, time, zone));
    let times = [
        ("Submitted", attempt.submitted.map(clock)),
        ("Started", attempt.started.map(clock)),
        ("Ended", attempt.ended.map(clock)),
        ("Waited", attempt.wait().map(words::span)),
        ("Ran", attempt.run_time().map(words::span)),
    ];
    let facts = times
        .into_iter()
        .filter_map(|(name, value)| Some((name.to_owned(), value?)))
        .chain(detail.facts.iter().cloned());
    let fact = |(name, value): (String, String)| view! { <dt>{name}</dt><dd>{plain(&value)}</dd> };
    let earlier =
        (detail.earlier_marks > 0).then(|| ("…".to_owned(), format!("{} earlier", words::count(detail.earlier_marks))));
    let marks = earlier.into_iter().chain(detail.marks.iter().map(|(time, text)| (clock(*time), text.clone())));
    view! {
        <section class="attempt">
            <h3>{format!("Attempt {} ", detail.number)}{outcome_badge(attempt.outcome)}</h3>
            <dl>{facts.map(fact).collect_view()}</dl>
            {(!detail.marks.is_empty()).then(|| view! { <dl class="marks">{marks.map(fact).collect_view()}</dl> })}
        </section>
    }
}
