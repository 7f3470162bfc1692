//! Loads and draws made-up messages while the user is still picking a file.
//!
//! A browser optimises a function only after it has run for a while, and shares the result among all workers. Without
//! this, much of the first load would run on slow code, and would share its cores with the compiler.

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

use super::blob::{from_blobs, to_blob};
use super::{Reply, decode, encode};

/// With this many tasks and days, the browser counts the code that runs once for each attempt as hot.
const TASKS: usize = 1_500;
const DAYS: usize = 20;
/// All tasks run an hour late on this day, so that the code that judges runs gets its turn too.
const LATE_DAY: usize = 12;
const FAMILIES: usize = 50;
const PIECES: u64 = 4;
/// Each task sends these, ten minutes apart.
const COMMANDS: [&str; 4] = ["submit", "init", "event", "complete"];
/// It stands for the day of the month in a message.
const DAY_SLOT: &str = "DD";

/// Goes the way of a real load, from the file to the saved snapshot. It returns `None` if any step fails.
pub fn rehearse() -> Option<()> {
    let engine = Engine::new(vec![read_in_pieces(&messages())?]);
    for task_filter in ["", "task"] {
        for cycles in [Cycles::Usual, Cycles::All] {
            let mut view = View { cycles, ..View::default() };
            view.filter.task = task_filter.to_owned();
            draw_timeline(&engine, &view)?;
        }
    }
    visit_other_pages(&engine, &View::default())?;
    save_and_open(&engine)
}

fn read_in_pieces(file: &[u8]) -> Option<Source> {
    let options = ReadOptions::default();
    let size = file.len() as u64;
    let boundaries = Vec::from_iter((0..=PIECES).map(|piece| size * piece / PIECES));
    let cuts = pieces::cuts_at(file, &boundaries, &options);
    let read = cuts.iter().map(|cut| cut.read("", &file[cut.needed().start as usize..], &options));
    let (pieces, sources): (Vec<_>, Vec<_>) = read.collect::<Option<_>>()?;
    let blobs = sources.iter().filter_map(|source| to_blob(source).ok()).collect();
    Some(Source::of_pieces(pieces::join(&pieces, size, &options)?, from_blobs(blobs)))
}

fn draw_timeline(engine: &Engine, view: &View) -> Option<()> {
    let frame = Arc::new(ask(engine, view.scope())??);
    let rows = ask(engine, RowsQuery { row_count: 100, width: 1_000, ..view.rows_query() })?;
    draw(&timeline::rows_figure(&frame, Arc::new(rows), view).chart);
    draw(&timeline::strip_figure(frame, &view.scope()).chart);
    Some(())
}

fn visit_other_pages(engine: &Engine, view: &View) -> Option<()> {
    ask(engine, view.overview_query())?;

    let compared = Arc::new(ask(engine, view.compare_query())?.ok()?);
    draw(&OverlayChart { compared, zone: view.zone });

    let history = Arc::new(ask(engine, view.history_query())??);
    draw(&DurationChart { history: history.clone(), zone: view.zone });
    draw(&ClockChart { history: history.clone(), zone: view.zone });
    draw(&HistogramChart { history });
    ask(engine, view.tasks_query())?;

    ask(engine, view.balance_query())?;
    Some(())
}

fn save_and_open(engine: &Engine) -> Option<()> {
    let mut snapshot = Vec::new();
    engine.pack_all(&PackOptions::default(), Purpose::Saved, &mut snapshot).ok()?;
    runlens::engine::read_plain("", &snapshot[..], &ReadOptions::default())?.pop()?.ok().map(drop)
}

/// The answer is encoded and decoded as on its way to the page, whose thread then need not stop to compile that code.
fn ask<Q: Question>(engine: &Engine, question: Q) -> Option<Q::Answer> {
    let reply = encode(&Reply::Answer(engine.answer(&question.into_query())), &[]);
    let (Reply::Answer(answer), _) = decode(reply.into()) else { return None };
    Q::answer_in(answer)
}

fn draw(chart: &impl Chart) {
    black_box(chart.scene(Size { width: 600.0, height: 300.0 }));
}

/// One day is written out and then copied for the others, which is much faster than formatting each.
fn messages() -> Vec<u8> {
    let messages_of = |task| (0..COMMANDS.len()).map(move |step| message(task, step));
    let any_day = String::from_iter((0..TASKS).flat_map(messages_of));
    let between_slots = Vec::from_iter(any_day.split(DAY_SLOT));
    let messages_on = |day: usize| {
        let text = between_slots.join(&format!("{day:02}"));
        if day == LATE_DAY { text.replace("Z\"", "-01:00\"") } else { text }
    };
    String::from_iter((1..=DAYS).map(messages_on)).into_bytes()
}

/// The tasks are spread evenly over the hours of the day.
fn message(task: usize, step: usize) -> String {
    let hour = task * 24 / TASKS;
    let minute = 10 * step + task % 10;
    let time = format!("2026-01-{DAY_SLOT}T{hour:02}:{minute:02}:00.{task:09}Z");
    let command = format!(r#""args":["a"],"command":"{}","ecf_date":"202601{DAY_SLOT}""#, COMMANDS[step]);
    let node = format!(r#""ecf_host":"h","ecf_name":"/suite/family_{}/task_{task}","ecf_port":"1""#, task % FAMILIES);
    let job = format!(r#""ecf_rid":"1{task}{DAY_SLOT}","ecf_tryno":"1""#);
    format!(r#"{{"type":"ecflow-client","time":"{time}","data":{{{command},{node},{job}}}}}"#) + "\n"
}
