//! The selected run, attempt by attempt.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::causes::Why;
use runlens::analysis::detail::{Detail, DetailQuery};
use runlens::analysis::frame::Scope;
use runlens::analysis::keys::{RunKey, TaskKey};
use runlens::model::Window;
use runlens::present::run_detail::{self, Around, AttemptSection, Fact};
use runlens::present::table::Target;
use runlens::support::text::printable;
use runlens::view::Page;
use runlens::words::text;

use super::Timeline;
use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::show::{TableView, badge, definition};

#[component]
pub fn DetailPanel(timeline: Timeline) -> impl IntoView {
    let Timeline { address, frame, .. } = timeline;
    let (detail, _) = split(use_answer(move || {
        let view = address.view.read();
        let shown_cycle = frame.get()?.cycle;
        // When the timeline steps to another cycle, the panel follows it.
        let named_run = view.run.clone().filter(|run| shown_cycle.is_none_or(|cycle| cycle.includes(run.cycle)));
        Some(DetailQuery { task: view.task.clone()?, run: named_run.or(shown_cycle.map(RunKey::on)) })
    }));
    let zone = address.part(|view| view.zone);
    move || {
        let detail = detail.get()?;
        let scope = Scope { zone: zone.get(), ..address.view.read_untracked().scope() };
        Some(view! { <RunCard timeline detail scope /> })
    }
}

#[component]
fn RunCard(timeline: Timeline, detail: Arc<Detail>, scope: Scope) -> impl IntoView {
    let zone = scope.zone;
    let absence = detail.absence.map(|absence| {
        let sentence = if detail.expected.is_some() { text!(now_not_run_yet) } else { run_detail::absence(absence) };
        view! { <p><strong>{sentence}</strong></p> }
    });
    let remarks = detail.remarks.iter().map(|&remark| view! { <li>{run_detail::remark(remark)}</li> }).collect_view();
    let attempts = run_detail::attempt_sections(&detail, zone).into_iter().map(attempt_section).collect_view();
    view! {
        <aside class="card detail" aria-label=text!(run_panel) tabindex="0">
            {heading(&detail)}
            {definition(text!(define_run))}
            {absence}
            {run_detail::expected_end(&detail, zone).map(|expected| view! { <p>{expected}</p> })}
            <ul class="remarks">{remarks}</ul>
            {detail.why.as_ref().map(|why| causes(why, &scope))}
            <Actions timeline extent=detail.extent />
            {attempts}
            <p class="hint">{text!(run_times_in_zone, zone)}</p>
        </aside>
    }
}

fn heading(detail: &Detail) -> impl IntoView + use<> {
    let address = expect_context::<Address>();
    let close = move |_| {
        address.go(|view| {
            view.task = None;
            view.run = None;
        })
    };
    let Around { before, inner: situation, after } = run_detail::cycle(detail);
    view! {
        <div class="detail-head">
            <h2>{run_detail::short_name(&detail.task)}</h2>
            <button class="icon quiet" aria-label=text!(run_close) on:click=close>"×"</button>
        </div>
        <p class="muted path">{run_detail::place(detail)}</p>
        <p>{before}{situation.map(badge)}{after}</p>
    }
}

/// `extent` is the time to zoom to.
#[component]
fn Actions(timeline: Timeline, extent: Option<Window>) -> impl IntoView {
    let history = move || timeline.address.href_after(|view| view.page = Page::Task);
    let zoom_button = extent.map(|extent| {
        let zoom = move |_| timeline.move_camera(|camera| camera.fitted_to(extent));
        view! { <button on:click=zoom>{text!(run_zoom)}</button> }
    });
    view! {
        <div class="actions">
            <a class="button" href=history>{text!(run_open_history)}</a>
            {zoom_button}
        </div>
    }
}

fn causes(why: &Why, scope: &Scope) -> impl IntoView + use<> {
    let parts = run_detail::parts_table(why, scope).map(|table| view! { <TableView table label=text!(run_parts) /> });
    let path = run_detail::path_sentence(why)
        .map(|Around { before, inner: task, after }| view! { <p class="hint">{before}{select_link(task)}{after}</p> });
    view! {
        <section class="causes">
            <h3>{run_detail::delay_sentence(why)}</h3>
            {parts}
            {path}
        </section>
    }
}

/// A link that selects another task's run on the same cycle.
fn select_link(task: TaskKey) -> impl IntoView {
    let address = expect_context::<Address>();
    let name = run_detail::short_name(&task);
    let path = printable(&task.path).into_owned();
    let target = Target::Select(task);
    view! { <a href=move || address.href_after(|view| target.apply(view)) title=path>{name}</a> }
}

fn attempt_section(AttemptSection { title, outcome, facts, marks }: AttemptSection) -> impl IntoView {
    let entry = |Fact { name, value }| view! { <dt>{name}</dt><dd>{value}</dd> };
    let entries = |facts: Vec<Fact>| facts.into_iter().map(entry).collect_view();
    let marks = (!marks.is_empty()).then(|| view! { <dl class="marks">{entries(marks)}</dl> });
    view! {
        <section class="attempt">
            <h3>{title}" "{badge(outcome)}</h3>
            <dl>{entries(facts)}</dl>
            {marks}
        </section>
    }
}
