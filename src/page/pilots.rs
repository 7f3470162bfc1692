//! Pilots: each pilot job's life, and what another timeout would cost.

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::lane::Lane;
use runlens::analysis::pilots::{PilotRow, Pilots, PilotsQuery};
use runlens::model::{Span, Unit};
use runlens::present::chart::{LanesChart, Plot};
use runlens::present::lanes::{self, LaneOrder};
use runlens::simulate::{Replayed, Timeouts, TimeoutsQuery};
use runlens::{Length, PilotRules, words};

use crate::address::Address;
use crate::ask::{split, use_answer};
use crate::canvas::{LanesCanvas, PlotCanvas};
use crate::data::Data;
use crate::shell::parts::{NothingToShow, apply, tile};
use crate::shell::samples::NeedsFiles;
use crate::shell::tables::{figures_table, table};
use crate::show::LanePager;

#[component]
pub fn PilotsView() -> impl IntoView {
    let (address, data) = (expect_context::<Address>(), expect_context::<Data>());
    if !data.summary.get_untracked().is_some_and(|summary| summary.has_pilots) {
        let needs =
            "These files hold no pilot log. One begins with a line such as “DAEMON START: 2022-01-11 09:00:00”.";
        return view! { <NeedsFiles needs /> }.into_any();
    }
    let (pilots, nothing) = split(use_answer(move || {
        let view = address.view.read();
        Some(PilotsQuery { filter: view.filter.clone(), zone: view.zone, page: view.lane_page, chosen: view.pilot })
    }));
    let head = move || {
        let pilots = pilots.get()?;
        let share = |part: Span| {
            format!("{} of the allocation", words::percent(part.secs_f64() / (pilots.busy + pilots.idle).secs_f64()))
        };
        Some(view! {
            <p class="verdict">{pilots.sentence.clone()}</p>
            <dl class="tiles">
                {tile("Pilots", words::count(pilots.count), words::counted(pilots.scripts, "script"))}
                {tile("Busy", words::span(pilots.busy), share(pilots.busy))}
                {tile("Idle", words::span(pilots.idle), share(pilots.idle))}
                {tile("Never ended", words::count(pilots.unfinished), "scripts with no END".to_owned())}
            </dl>
        })
    };
    view! {
        <Show when=move || !nothing.get() fallback=|| view! { <NothingToShow needs="pilot" /> }>
            {head}
            <div class="panels"><Lives pilots /><TradeOff /></div>
        </Show>
    }
    .into_any()
}

fn chart(lanes: impl IntoIterator<Item = Lane>) -> LanesChart {
    LanesChart { flag_means: "never ended", ..LanesChart::new(lanes, Unit::Seconds) }
}

#[component]
fn Lives(pilots: Memo<Option<Arc<Pilots>>>) -> impl IntoView {
    let address = expect_context::<Address>();
    let zone = address.part(|view| view.zone);
    let choose = move |(_, (lane, _)): (LanesChart, (usize, usize))| {
        address.go(|view| view.pilot = pilots.get_untracked().and_then(|pilots| Some(pilots.rows.get(lane)?.number)));
    };
    let row = move |row: &PilotRow, chosen: usize| {
        let (number, zone, life) = (row.number, zone.get(), row.life.length());
        let ended = if row.has_ended { words::moment(row.life.to, zone) } else { "running, or killed".to_owned() };
        let busy = Span::from_secs_f64(row.lane.load);
        let cells = [words::moment(row.life.from, zone), ended, words::span(busy), words::span(life - busy)];
        let unfinished = (row.unfinished > 0).then(|| view! { " "<span class="badge warning">{format!("{} never ended", words::count(row.unfinished))}</span> });
        view! {
            <tr class:selected=number == chosen>
                <th scope="row"><a href=move || address.href_after(|view| view.pilot = Some(number))>{row.lane.name.clone()}</a></th>
                {cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}
                <td>{words::count(row.lane.tasks)}{unfinished}</td>
            </tr>
        }
    };
    let rows = move || {
        pilots.get().map(|pilots| pilots.rows.iter().map(|this| row(this, pilots.chosen.number)).collect_view())
    };
    let part =
        Memo::new(move |_| pilots.get().map(|pilots| lanes::part(pilots.page, pilots.count)).unwrap_or_default());
    let chosen = move || {
        let (PilotRow { lane, life, has_ended, .. }, zone) = (pilots.get()?.chosen.clone(), zone.get());
        let open = if has_ended { "" } else { " It has no DAEMON END, so it is drawn to the last line of its log." };
        Some(view! {
            <h3>{format!("{}: {}", lane.name, words::counted(lane.tasks, "script"))}</h3>
            <p class="muted">{format!("From its start on {} {zone}. Scripts that ran at once are in different lanes.{open}", words::moment(life.from, zone))}</p>
        })
    };
    view! {
        <section class="card chart">
            <div class="chart-head"><h3>"Each pilot’s life"</h3><LanePager part order=LaneOrder::PilotsByStart /></div>
            <p class="muted">"From its own start. Each lane’s figure is its busy time."</p>
            <LanesCanvas
                chart=Signal::derive(move || Some(chart(pilots.get()?.rows.iter().map(|row| row.lane.clone()))))
                label="When each pilot was busy and idle. The table has the same figures."
                on_pick=Callback::new(choose)
                main=true
            />
        </section>
        <section class="card figures whole">
            <div class="chart-head"><h3>"Pilots"</h3><span class="muted">{move || format!("Times in {}", zone.get())}</span></div>
            {table("Pilots", &["Pilot", "Started", "Ended", "Busy", "Idle", "Scripts"], rows)}
        </section>
        <section class="card chart wide" aria-label="Chosen pilot">
            {chosen}
            <LanesCanvas chart=Signal::derive(move || Some(chart(pilots.get()?.slots.clone()))) label="The scripts of this pilot" />
        </section>
    }
}

#[component]
fn TradeOff() -> impl IntoView {
    let address = expect_context::<Address>();
    let (timeouts, nothing) = split(use_answer(move || {
        let view = address.view.read();
        Some(TimeoutsQuery { filter: view.filter.clone(), zone: view.zone, rules: view.pilot_rules })
    }));
    let field = move |label: &'static str, rule: fn(&mut PilotRules) -> &mut Length| {
        let text = address.part(move |view| rule(&mut view.pilot_rules.clone()).to_string());
        let change = move |event| {
            apply(&event, |text| {
                Ok(text.parse().map(|length| address.go(|view| *rule(&mut view.pilot_rules) = length))?)
            })
        };
        view! { <label>{label}<input class="figure" prop:value=text on:change=change /></label> }
    };
    let choose = move |(_, (_, point)): (Plot, (usize, usize))| {
        timeouts
            .get_untracked()
            .inspect(|timeouts| address.go(|view| view.pilot_rules.timeout = timeouts.tried[point].length()));
    };
    let sentence = move || {
        timeouts
            .get()
            .map(|timeouts| timeouts.sentence())
            .or(nothing.get().then(|| "No script has ended, so there is nothing to replay.".to_owned()))
    };
    view! {
        <section class="card wide settings" aria-label="Replay">
            <div><h3>"With another timeout"</h3><p class="verdict" role="status">{sentence}</p></div>
            <div class="fields">
                {field("Timeout", |rules| &mut rules.timeout)}
                {field("Looks every", |rules| &mut rules.look)}
                {field("Queue wait", |rules| &mut rules.queue_wait)}
                <p class="hint wide">
                    "The log does not say how long a pilot waits in the cluster’s queue, so enter what is usual for you. "
                    "A script is taken to be ready when it really started, and those that never ended are left out."
                </p>
            </div>
        </section>
        <Show when=move || timeouts.read().is_some()>
            <section class="card chart">
                <h3>"Idle allocation against queueing"</h3>
                <p class="muted">"A point for each timeout. A longer one idles more, and queues less."</p>
                <PlotCanvas plot=Signal::derive(move || timeouts.get().map(|timeouts| Plot::of_timeouts(&timeouts))) label="Idle allocation against time spent queueing" on_pick=Callback::new(choose) />
            </section>
            <section class="card figures"><h3>"Timeouts"</h3>{move || timeouts.get().map(|timeouts| tried(&timeouts))}</section>
        </Show>
    }
}

/// Of the timeouts that need as many pilots, only the shortest is worth a row.
fn tried(timeouts: &Timeouts) -> impl IntoView + use<> {
    let mut rows = timeouts.tried.clone();
    rows.dedup_by(|later, kept| later.pilots == kept.pilots && ![timeouts.chosen, timeouts.suggested].contains(later));
    let row = |replayed: Replayed| {
        let name = format!("{}{}", replayed.length(), if replayed == timeouts.suggested { ", suggested" } else { "" });
        let spans = [replayed.idle, replayed.queued, replayed.mean_delay].map(words::span);
        (name, replayed == timeouts.chosen, [words::count(replayed.pilots)].into_iter().chain(spans).collect())
    };
    figures_table(
        "Timeouts",
        &["Timeout", "Pilots", "Idle", "Queueing", "A script’s mean wait"],
        rows.into_iter().map(row).collect(),
    )
}
