//! Compare: one cycle or period against another, or against the usual.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::compare::{Change, Compared, PAGE_CHANGES};
use runlens::analysis::keys::TaskKey;
use runlens::chart::OverlayChart;
use runlens::model::Span;
use runlens::{CompareOptions, Day, Period, Zone, words};

use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::{Canvas, Legend};
use crate::data::Data;
use crate::shell::parts::{Refused, history_link};
use crate::shell::tables::pager;

#[component]
pub fn CompareView() -> impl IntoView {
    let (address, data) = (expect_context::<Address>(), expect_context::<Data>());
    let answer = use_answer(move || Some(address.view.read().compare_query()));
    let compared = Memo::new(move |_| (*answer.get()?).clone().ok().map(Arc::new));
    let place = Memo::new(move |_| compared.get().map_or((0, 0), |compared| (compared.page, compared.total)));
    let zone = address.part(|view| view.zone);
    let loaded = data.summary.get_untracked().and_then(|summary| summary.first_and_last_cycle);
    let content = move || match (answer.get().as_deref(), compared.get()) {
        (Some(Err(cause)), _) => view! { <Refused cause=cause.to_string() /> }.into_any(),
        (_, Some(compared)) => {
            Effect::new(move || data.shown.set(true));
            panels(compared, zone.get()).into_any()
        }
        _ => ().into_any(),
    };
    view! {
        {loaded.map(|(first, last)| view! { <Sides first last /> })}
        {content}
        <Show when=move || { place.get().1 > PAGE_CHANGES }>{pager(place, PAGE_CHANGES)}</Show>
    }
}

#[component]
fn Sides(first: Day, last: Day) -> impl IntoView {
    let address = expect_context::<Address>();
    let options = address.part(|view| view.compare_query().options);
    let (own, other) =
        (Memo::new(move |_| options.get().cycle.unwrap_or(last.into())), Memo::new(move |_| options.get().against));
    let edit = move |change: &dyn Fn(&mut CompareOptions)| {
        address.go(|view| {
            change(&mut view.compare);
            view.table_page = 0;
        })
    };
    let dates = move |[from, to]: [&'static str; 2], period: Signal<Period>, store: fn(&mut CompareOptions, Period)| {
        let field = move |label: &'static str, day: fn(Period) -> Day, with: fn(Period, Day) -> Period| {
            let change = move |event| {
                event_target_value(&event)
                    .parse()
                    .into_iter()
                    .for_each(|day| edit(&|options| store(options, with(period.get_untracked(), day))))
            };
            view! { <label>{label}<input type="date" min=first.to_string() max=last.to_string() prop:value=move || day(period.get()).to_string() on:change=change /></label> }
        };
        // One cycle stays one when its day is changed.
        let begin = |period: Period, first: Day| Period {
            first,
            last: if period.first == period.last { first } else { period.last.max(first) },
        };
        (
            field(from, |period| period.first, begin),
            field(to, |period| period.last, |period, last| Period { first: period.first.min(last), last }),
        )
    };
    let choose = move |event| {
        let Period { first: from, last: to } = own.get_untracked();
        let before = Period { first: from.plus(from.since(to) - 1).max(first), last: from.plus(-1).max(first) };
        edit(&|options| options.against = (event_target_value(&event) == "dates").then_some(before));
    };
    view! {
        <section class="card settings" aria-label="What to compare">
            <div class="fields">
                {dates(["Cycle", "Up to"], own.into(), |options, period| options.cycle = Some(period))}
                <label>
                    "Against"
                    <select on:change=choose>
                        <option value="usual" prop:selected=move || other.get().is_none()>"The usual"</option>
                        <option value="dates" prop:selected=move || other.get().is_some()>"Other cycles"</option>
                    </select>
                </label>
                <Show when=move || other.get().is_some()>
                    {dates(["From", "To"], Signal::derive(move || other.get().unwrap_or(first.into())), |options, period| options.against = Some(period))}
                </Show>
            </div>
        </section>
    }
}

fn panels(compared: Arc<Compared>, zone: Zone) -> impl IntoView {
    let (address, chart, [own, other]) =
        (expect_context::<Address>(), OverlayChart(compared.clone(), zone), &compared.titles);
    let has_clock = chart.has_clock();
    let row = |change: &Change| {
        let figure = |by: Option<Span>| view! { <td class="number">{by.map_or("–".to_owned(), words::change)}</td> };
        let runs = change
            .sides
            .map(|side| view! { <td class="number muted">{words::span_or_dash(side.and_then(|side| side.run))}</td> });
        view! { <tr><th scope="row" class="path">{history_link(&change.task)}</th>{has_clock.then(|| figure(change.start()))}{figure(change.run())}{runs.collect_view()}</tr> }
    };
    let only = |(count, tasks): &(usize, Vec<TaskKey>), title: String| {
        let more = (*count > tasks.len())
            .then(|| format!("And {} more, which Export lists.", words::count(count - tasks.len())));
        let tasks = tasks.iter().map(|task| view! { <li class="path">{history_link(task)}</li> }).collect_view();
        (*count > 0).then(|| view! { <section class="card"><h3>{format!("{title}: {}", words::counted(*count, "task"))}</h3><ul>{tasks}</ul><p class="hint">{more}</p></section> })
    };
    let scale = if has_clock {
        format!("Clock time in {zone}, from each cycle’s midnight.")
    } else {
        "Run times, since this work has no time of day.".to_owned()
    };
    let open =
        move |(chart, row): (OverlayChart, usize)| address.go(|view| view.open_task(chart.0.rows[row].task.clone()));
    let both = (compared.total > 0).then(|| view! {
        <section class="card figures changes">
            <h3>"Changes"</h3>
            <p class="muted">"The largest first. A period counts with its usual start and its median run time."</p>
            <div class="scroll" tabindex="0" role="region" aria-label="Changes">
                <table>
                    <thead><tr>
                        <th>"Task"</th>{has_clock.then(|| view! { <th class="number">"Start"</th> })}
                        <th class="number">"Run time"</th><th class="number">"Ran"</th><th class="number">"Against"</th>
                    </tr></thead>
                    <tbody>{compared.rows.iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        </section>
        <section class="card chart">
            <h3>{format!("{own} over {other}")}</h3>
            <p class="muted">"The tasks of the table. "{scale}</p>
            <Legend keys=OverlayChart::KEYS.to_vec() />
            <Canvas<OverlayChart> chart=Signal::stored(Some(chart.clone())) label="The two timelines overlaid. The table has the figures.".to_owned() on_pick=Callback::new(open) />
        </section>
    });
    view! {
        <p class="verdict" role="status">{compared.sentence.clone()}</p>
        <div class="panels">
            {both}
            {only(&compared.came_and_went[0], format!("Came on {own}"))}
            {only(&compared.came_and_went[1], format!("Did not run on {own}"))}
        </div>
    }
}
