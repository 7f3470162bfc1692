//! A load of made-up messages, while the user is still picking a file.
//!
//! A browser optimises a function only once it has run for a while, and shares the result among all workers.
//! Without this, a good part of the first load runs on slow code, and beside the compiler.

use std::hint::black_box;
use std::sync::Arc;

use runlens::analysis::frame::Cycles;
use runlens::analysis::timeline::RowsQuery;
use runlens::engine::query::Question;
use runlens::pack::Purpose;
use runlens::present::chart::{Chart, ClockChart, DurationChart, HistogramChart, OverlayChart, Size};
use runlens::present::timeline;
use runlens::read::pieces;
use runlens::view::View;
use runlens::{Engine, PackOptions, ReadOptions, Source};

use super::Reply;
use super::blob::{from_blobs, to_blob};

/// Enough for what runs once an attempt to count as hot.
const TASKS: usize = 1_500;
const DAYS: usize = 20;

pub fn rehearse() -> Option<()> {
    let (file, options, view) = (messages(), ReadOptions::default(), View::default());
    let places = [0, 1, 2, 3, 4].map(|quarters| file.len() as u64 * quarters / 4);
    let cuts = pieces::cuts_at(&file, &places, &options);
    let read = cuts.iter().map(|cut| cut.read("", &file[cut.needed().start as usize..], &options));
    let (pieces, sources): (Vec<_>, Vec<_>) = read.collect::<Option<_>>()?;
    let handed_over = from_blobs(sources.iter().filter_map(|source| to_blob(source).ok()).collect());
    let whole = Source::of_pieces(pieces::join(&pieces, file.len() as u64, &options)?, handed_over);

    let engine = Engine::new(vec![whole]);
    for (cycles, task) in [(Cycles::Usual, ""), (Cycles::All, ""), (Cycles::Usual, "task"), (Cycles::All, "task")] {
        let mut view = View { cycles, ..view.clone() };
        view.filter.task = task.to_owned();
        draw_timeline(&engine, &view)?;
    }
    ask(&engine, view.overview_query())?;
    let compared = Arc::new(ask(&engine, view.compare_query())?.ok()?);
    draw(&OverlayChart { compared, zone: view.zone });
    let history = Arc::new(ask(&engine, view.history_query())??);
    draw(&DurationChart { history: history.clone(), zone: view.zone });
    draw(&ClockChart { history: history.clone(), zone: view.zone });
    draw(&HistogramChart { history });
    ask(&engine, view.tasks_query())?;
    ask(&engine, view.balance_query())?;
    let mut snapshot = Vec::new();
    engine.pack_all(&PackOptions::default(), Purpose::Saved, &mut snapshot).ok()?;
    runlens::engine::read_plain("", &snapshot[..], &options)?.pop()?.ok().map(drop)
}

/// The answer travels as it will to the page, whose thread then need not stop to compile its decoding.
fn ask<Q: Question>(engine: &Engine, question: Q) -> Option<Q::Answer> {
    let reply = super::pack(&Reply::Answer(engine.answer(&question.into_query())), &[]);
    let (Reply::Answer(answer), _) = super::unpack(reply.into()) else { return None };
    Q::answer_in(answer)
}

fn draw(chart: &impl Chart) {
    black_box(chart.scene(Size { width: 600.0, height: 300.0 }));
}

fn draw_timeline(engine: &Engine, view: &View) -> Option<()> {
    let frame = Arc::new(ask(engine, view.scope())??);
    let rows = ask(engine, RowsQuery { row_count: 100, width: 1_000, ..view.rows_query() })?;
    draw(&timeline::rows_figure(&frame, Arc::new(rows), view).chart);
    draw(&timeline::strip_figure(frame, &view.scope()).chart);
    Some(())
}

fn messages() -> Vec<u8> {
    let message = |task: usize, (minute, command): (usize, &str)| {
        let time = format!("2026-01-DDT{:02}:{:02}:00.{task:09}Z", task * 24 / TASKS, 10 * minute + task % 10);
        let place = format!(r#""ecf_host":"h","ecf_name":"/suite/family_{}/task_{task}","ecf_port":"1""#, task % 50);
        let job = format!(r#""ecf_rid":"1{task}DD","ecf_tryno":"1""#);
        let data = format!(r#"{{"args":["a"],"command":"{command}","ecf_date":"202601DD",{place},{job}}}"#);
        format!("{{\"type\":\"ecflow-client\",\"time\":\"{time}\",\"data\":{data}}}\n")
    };
    let commands = ["submit", "init", "event", "complete"].into_iter().enumerate();
    let day = String::from_iter((0..TASKS).flat_map(|task| commands.clone().map(move |step| message(task, step))));
    let around_dates = Vec::from_iter(day.split("DD"));
    String::from_iter((1..=DAYS).map(|day| around_dates.join(&format!("{day:02}")))).into_bytes()
}
