//! The list of sources: how each was read, and what was wrong with it.

use leptos::prelude::*;
use runlens::Encoding;
use runlens::model::{Example, Preview, Problem, Problems, SourceInfo};
use runlens::present::sources;
use runlens::words::{self, text};

use super::Dialogs;
use super::question::EncodingSelect;
use super::statuses::StatusWords;
use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, derived};
use crate::shell::parts::{ZoneSelect, plain};

#[component]
pub fn SourceList() -> impl IntoView {
    let data = expect_context::<Data>();
    let depends_on_zone =
        move || data.summary.get().is_some_and(|summary| summary.sources.iter().any(SourceInfo::depends_on_zone));
    let cards = move || {
        let summary = data.summary.get()?;
        let card = |(index, info): (usize, &SourceInfo)| view! { <SourceCard index info=info.clone() /> };
        let has_shared_problems = summary.problems.iter().next().is_some();
        let shared_problems = has_shared_problems.then(|| {
            view! {
                <article class="source">
                    <h3>{text!(sources_in_all)}</h3>
                    {problem_list(&summary.problems)}
                </article>
            }
        });
        Some((summary.sources.iter().enumerate().map(card).collect_view(), shared_problems))
    };
    let has_schedules =
        move || data.summary.get().is_some_and(|summary| summary.cyclic && summary.snapshot().is_none());
    view! {
        <Show when=depends_on_zone>
            <ClockFields />
        </Show>
        <Show when=has_schedules>
            <ScheduleZoneField />
        </Show>
        {cards}
    }
}

/// The source zone and the start of the day. A change to either reads the files again.
#[component]
fn ClockFields() -> impl IntoView {
    let address = expect_context::<Address>();
    let day_start = move || address.view.read().day_starts.to_string();
    let set_day_start =
        move |event| address.go(|view| view.day_starts = event_target_value(&event).parse().unwrap_or_default());
    view! {
        <div class="fields">
            <label>
                {text!(sources_zone_label)}
                <ZoneSelect
                    label=text!(sources_zone)
                    zone=address.part(|view| view.source_zone)
                    on_change=Callback::new(move |zone| address.go(|view| view.source_zone = zone))
                />
            </label>
            <label>
                {text!(sources_day_start_label)}
                <input type="time" prop:value=day_start on:change=set_day_start />
            </label>
        </div>
    }
}

/// The zone whose clock the schedules follow, for a log too short to show it. A change reads the files again.
#[component]
fn ScheduleZoneField() -> impl IntoView {
    let address = expect_context::<Address>();
    let zone = address.part(|view| view.schedule_zone);
    let choose_kind = move |event| {
        let is_named = event_target_value(&event) == "named";
        address.go(|view| view.schedule_zone = is_named.then_some(view.zone));
    };
    view! {
        <div class="fields">
            <label>
                {text!(sources_schedule_label)}
                <select on:change=choose_kind>
                    <option value="found" prop:selected=move || zone.get().is_none()>{text!(sources_schedule_found)}</option>
                    <option value="named" prop:selected=move || zone.get().is_some()>{text!(sources_schedule_named)}</option>
                </select>
            </label>
            <Show when=move || zone.get().is_some()>
                <label>
                    {text!(sources_schedule_zone)}
                    <ZoneSelect
                        label=text!(sources_schedule_zone)
                        zone=derived(move || zone.get().unwrap_or_default())
                        on_change=Callback::new(move |zone| address.go(|view| view.schedule_zone = Some(zone)))
                    />
                </label>
            </Show>
        </div>
    }
}

#[component]
fn SourceCard(
    /// The source's index in the summary.
    index: usize,
    info: SourceInfo,
) -> impl IntoView {
    let data = expect_context::<Data>();
    let encoding_select = info.encoding.clone().map(|chosen| {
        let name = info.name.clone();
        let read_again = move |encoding: Option<Encoding>| {
            data.read_again(|source| source.name == name, |answers| answers.encoding.clone_from(&encoding))
        };
        view! { <EncodingSelect chosen on_change=Callback::new(read_again) /> }
    });
    let columns_button = info.preview.clone().map(|preview| view! { <ColumnsButton preview /> });
    let warning = |warning: &String| view! { <div class="problem damage"><h4>{warning.clone()}</h4></div> };
    view! {
        <article class="source" aria-label=plain(&info.name)>
            <div class="source-head">
                <h3>{plain(&info.name)}</h3>
                <div class="actions">
                    {encoding_select}
                    {columns_button}
                    <button on:click=move |_| data.remove(index)>{text!(sources_remove)}</button>
                </div>
            </div>
            <p class="muted">{sources::how_read(&info)}</p>
            <p class="muted">{words::paragraph(&info.remarks)}</p>
            {info.warnings.iter().map(warning).collect_view()}
            {problem_list(&info.problems)}
            <StatusWords file=info.name.clone() words=info.status_words.clone() />
        </article>
    }
}

#[component]
fn ColumnsButton(preview: Preview) -> impl IntoView {
    let dialogs = expect_context::<Dialogs>();
    let open = move |_| {
        dialogs.table.set(preview.clone());
        dialogs.columns.set(true);
    };
    view! { <button on:click=open>{text!(picker_title)}</button> }
}

fn problem_list(problems: &Problems) -> impl IntoView + use<> {
    problems.iter().map(problem_with_examples).collect_view()
}

fn problem_with_examples(problem: &Problem) -> impl IntoView + use<> {
    let example = |Example { line, cause, text, .. }: &Example| {
        let cause = if *line == 0 { cause.clone() } else { text!(sources_example, line, cause) };
        view! { <li>{cause}<code>{text.clone()}</code></li> }
    };
    let unlisted = problem.count - problem.examples.len() as u64;
    let more = (unlisted > 0 && !problem.examples.is_empty())
        .then(|| view! { <li class="muted">{text!(sources_more_examples, count = unlisted)}</li> });
    view! {
        <div class="problem" class:damage=problem.kind.is_damage()>
            <h4>{words::problem(problem)}</h4>
            <ul>{problem.examples.iter().map(example).collect_view()}{more}</ul>
        </div>
    }
}
