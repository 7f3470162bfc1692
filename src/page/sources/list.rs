//! Each file: how it was read, and what was wrong with it.

use leptos::prelude::*;
use runlens::model::{Example, Format, Problem, Problems, SourceInfo};
use runlens::words;

use super::Dialogs;
use super::question::EncodingSelect;
use crate::address::Address;
use crate::data::Data;
use crate::shell::parts::{ZoneSelect, plain};

#[component]
pub fn SourceList() -> impl IntoView {
    let (data, address) = (expect_context::<Data>(), expect_context::<Address>());
    let zone_matters =
        move || data.summary.get().is_some_and(|summary| summary.sources.iter().any(SourceInfo::depends_on_zone));
    let set_day_start =
        move |event| address.go(|view| view.day_starts = event_target_value(&event).parse().unwrap_or_default());
    let sources = move || {
        let summary = data.summary.get()?;
        let together = summary
            .problems
            .iter()
            .next()
            .map(|_| view! { <article class="source"><h3>"In all"</h3>{problems(&summary.problems)}</article> });
        let each =
            summary.sources.iter().enumerate().map(|(place, info)| view! { <SourceCard place info=info.clone() /> });
        Some((each.collect_view(), together))
    };
    view! {
        <Show when=zone_matters>
            <div class="fields">
                <label>
                    "Times with no zone are in"
                    <ZoneSelect
                        label="Source time zone"
                        zone=address.part(|view| view.source_zone)
                        on_change=Callback::new(move |zone| address.go(|view| view.source_zone = zone))
                    />
                </label>
                <label>
                    "With no cycle given, a day starts at"
                    <input type="time" prop:value=move || address.view.read().day_starts.to_string() on:change=set_day_start />
                </label>
            </div>
        </Show>
        {sources}
    }
}

#[component]
fn SourceCard(place: usize, info: SourceInfo) -> impl IntoView {
    let (data, dialogs) = (expect_context::<Data>(), expect_context::<Dialogs>());
    let zone = match info.zone {
        Some(zone) if info.snapshot.is_some() => {
            format!(" · times were read as {zone}, which only the files themselves can change")
        }
        None if info.snapshot.is_some() => String::new(),
        Some(zone) => format!(" · times read as {zone}"),
        None if info.format.is_list() || info.format == Format::Plan => String::new(),
        None => " · its times name their zone".to_owned(),
    };
    let columns = info.preview.clone().map(|preview| {
        let open = move |_| {
            dialogs.table.set(preview.clone());
            dialogs.columns.set(true);
        };
        view! { <button on:click=open>"Columns"</button> }
    });
    let encoding = info.encoding.clone().map(|chosen| {
        let name = info.name.clone();
        let choose = move |encoding| {
            data.read_again(|source| source.name == name, |answers| answers.encoding.clone_from(&encoding))
        };
        view! { <EncodingSelect chosen on_change=Callback::new(choose) /> }
    });
    view! {
        <article class="source" aria-label=plain(&info.name)>
            <div class="source-head">
                <h3>{plain(&info.name)}</h3>
                <div class="actions">{encoding}{columns}<button on:click=move |_| data.remove(place)>"Remove"</button></div>
            </div>
            <p class="muted">{format!("{} · {} read{zone}", info.format.name(), words::counted(info.records, info.format.record()))}</p>
            <p class="muted">{info.remarks.join(" ")}</p>
            {info.warnings.iter().map(|warning| view! { <div class="problem damage"><h4>{warning.clone()}</h4></div> }).collect_view()}
            {problems(&info.problems)}
        </article>
    }
}

fn problems(problems: &Problems) -> impl IntoView + use<> {
    let example = |example: &Example| view! { <li>{format!("Line {}: {}", words::count(example.line), example.cause)}<code>{example.text.clone()}</code></li> };
    let problem = |problem: &Problem| {
        let more = Some(problem.count - problem.examples.len() as u64)
            .filter(|&more| more > 0 && !problem.examples.is_empty());
        view! {
            <div class="problem" class:damage=problem.kind.is_damage()>
                <h4>{words::problem(problem)}</h4>
                <ul>
                    {problem.examples.iter().map(example).collect_view()}
                    {more.map(|more| view! { <li class="muted">{format!("and {} more", words::count(more))}</li> })}
                </ul>
            </div>
        }
    };
    problems.iter().map(problem).collect_view()
}
