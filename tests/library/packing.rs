//! Snapshots, and links with data.

use std::io::{Read, Write};

use fastrand::Rng;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use runlens::analysis::detail::DetailQuery;
use runlens::analysis::findings::FindingsQuery;
use runlens::analysis::history::HistoryQuery;
use runlens::analysis::overview::OverviewQuery;
use runlens::analysis::timeline::RowsQuery;
use runlens::pack::SnapshotError;
use runlens::pack::link::bytes_in;
use runlens::present::chart::Scene;
use runlens::present::run_detail;
use runlens::view::View;
use runlens::{Engine, Filter, Output, PackOptions, ReadOptions, Report, Zone, present, words};

use crate::support::*;

const RECORDING: &str = "ecflow/messages.ndjson";
const TERMINAL: [&str; 3] = ["terminal/dispatch.csv", "terminal/servers.csv", "terminal/loads.csv"];

fn samples(names: &[&str]) -> Engine {
    Engine::new(names.iter().map(|name| source(sample_text(name).as_bytes())).collect())
}

pub fn packing(keys: &str, reasons: bool, neutral_names: bool) -> PackOptions {
    let mut options = PackOptions::default();
    (options.view, options.reasons, options.neutral_names) = (keys.to_owned(), reasons, neutral_names);
    options
}

fn written(engine: &Engine, report: Report, filter: &Filter) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    engine.report(report, filter, Zone::UTC, Output::Json, &mut bytes).map(|_| bytes).map_err(|error| error.to_string())
}

pub fn snapshot(engine: &Engine) -> Vec<u8> {
    written(engine, Report::Pack(packing("", true, false)), &Filter::default()).unwrap()
}

pub fn link(engine: &Engine, options: PackOptions) -> String {
    ask(engine, options).unwrap().fragment.unwrap()
}

pub fn follow(link: &str) -> (Engine, View) {
    let engine = load(bytes_in(link).unwrap().unwrap());
    let view = view(&engine.summary().snapshot().unwrap().view);
    (engine, view)
}

fn content(link: &str) -> String {
    let mut body = Vec::new();
    GzDecoder::new(&bytes_in(link).unwrap().unwrap()[6..]).read_to_end(&mut body).unwrap();
    String::from_utf8_lossy(&body).into_owned()
}

#[track_caller]
fn assert_same_answers(one: &Engine, other: &Engine) {
    assert!(rows(one, Report::Runs) == rows(other, Report::Runs), "the attempts differ");
    assert_same_analyses(one, other);
}

#[track_caller]
fn assert_same_analyses(one: &Engine, other: &Engine) {
    let plans = ["strategy=longest-first", "strategy=qos"].map(|keys| Report::Plan(view(keys).plan));
    let others = [Report::Dispatch(Default::default()), Report::Simulate(Default::default()), Report::Pilots];
    for report in [Report::Tasks, Report::Situations, Report::Balance, Report::Findings, Report::Dependencies]
        .into_iter()
        .chain(plans)
        .chain(others)
    {
        let [one, other] = [one, other].map(|engine| written(engine, report.clone(), &Filter::default()));
        assert!(one == other, "{report:?} differs");
    }
}

#[test]
fn a_snapshot_of_each_format_gives_the_answers_of_its_source() {
    for names in [
        &[RECORDING, "ecflow/server.ecf.log"][..],
        &["slurm/parsable2.txt", "tables/airflow.csv", "tables/nextflow.tsv", "tables/batsim.csv"],
        &["plans/work_orders.csv", "plans/needs.csv", "plans/machines.csv"],
        &TERMINAL,
        &["terminal/scenario-1.json", "pilots/pilots.log"],
    ] {
        let engine = samples(names);
        assert_same_answers(&engine, &load(snapshot(&engine)));
    }
}

#[test]
fn any_log_survives_a_snapshot_to_the_nanosecond() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..150 {
        let mut line = || {
            let step = 10_i64.pow(rng.u32(0..10));
            let at = time(MIDNIGHT) + runlens::model::Span(rng.i64(0..200_000_000_000_000) / step * step);
            let task = rng.choice(["/s/a", "/s/岸", "b", "=c\n"]).unwrap();
            let command = rng.choice(["submit", "init", "complete", "abort", "cancel", "meter", "label"]).unwrap();
            let (cycle, job) = (
                rng.choice(["20201121", "20201122", "19700101"]).unwrap(),
                rng.choice(["", "7", "999999999", "07.pbs"]).unwrap(),
            );
            format!("{}\n", message(task, cycle, &at.to_string(), command, job, &["step", "1"]))
        };
        let engine = load(String::from_iter((0..30).map(|_| line())));
        let (packed, opened) = (snapshot(&engine), load(snapshot(&engine)));
        for report in [Report::Runs, Report::Situations] {
            assert_eq!(rows(&engine, report.clone()), rows(&opened, report));
        }
        assert!(snapshot(&opened) == packed, "marks and all else survive too");
    }
}

#[test]
fn the_recording_packs_fifty_times_smaller() {
    assert!(50 * snapshot(&samples(&[RECORDING])).len() <= sample_text(RECORDING).len());
}

#[test]
fn snapshots_that_overlap_join_each_other_and_their_files() {
    for (name, middle) in [(RECORDING, "2026-10-25"), ("slurm/parsable2.txt", "2100-01-01")] {
        let engine = samples(&[name]);
        let part = |keys: &str| written(&engine, Report::Pack(packing("", true, false)), &view(keys).filter).unwrap();
        let (early, late) = (part(&format!("to={middle}")), part("from=2001-10-20"));
        let file = sample_text(name).into_bytes();
        for files in [[&early, &late], [&early, &file]] {
            let joined = Engine::new(files.map(|file| source(&file[..])).into());
            assert_eq!(rows(&joined, Report::Runs), rows(&engine, Report::Runs));
        }
    }
}

#[test]
fn an_extract_of_a_terminal_survives_beside_another_table() {
    let extract = bytes_in(&link(&samples(&TERMINAL), packing("view=timeline", false, false))).unwrap().unwrap();
    let other = sample_text(TERMINAL[0]).replace("2026-", "2027-");
    let engine = Engine::new(vec![source(&extract[..]), source(other.as_bytes())]);
    assert_eq!(load(snapshot(&engine)).summary().attempts, 2 * samples(&TERMINAL).summary().attempts);
}

#[test]
fn a_tasks_month_fits_any_chat_and_shows_the_same() {
    let engine = samples(&[RECORDING]);
    for row in rows(&engine, Report::Tasks) {
        let link = link(
            &engine,
            packing(&format!("view=task&zone=Asia/Shanghai&task={}", row["task"].as_str().unwrap()), false, false),
        );
        assert!(link.len() < 1_900, "{}", link.len());
        let (opened, View { task, filter, zone, .. }) = follow(&link);
        let history = |engine| {
            let history = ask(engine, HistoryQuery { task: task.clone(), filter: filter.clone(), zone }).unwrap();
            let clocks = Vec::from_iter(
                history.columns.iter().map(|column| Vec::from_iter(column.attempts.iter().map(|shown| shown.clock))),
            );
            // A link leaves the reasons out.
            let sentence = present::task::sentence(&history);
            let pieces =
                sentence.split(" The reason was “").map(|piece| piece.split_once("”.").map_or(piece, |(_, rest)| rest));
            (String::from_iter(pieces), history.stats, history.histogram, clocks)
        };
        assert_eq!(history(&opened), history(&engine));
        assert_eq!(opened.summary().tasks, 1);
    }
}

fn timeline(engine: &Engine, view: &View) -> (String, Scene<()>) {
    let frame = ask(engine, view.scope()).unwrap();
    let rows = ask(engine, RowsQuery { row_count: 99, width: 700, ..view.rows_query() }).into();
    (present::timeline::sentence(&frame), present::timeline::rows_figure(&frame, rows, view).for_export(""))
}

#[test]
fn one_cycles_link_draws_the_usual_slots_of_the_month() {
    let engine = samples(&[RECORDING]);
    // The last cycle has tasks that still run, and tasks that did not.
    for keys in ["cycle=2026-10-25", "", "cycle=2026-10-31&filter=00/&zone=Europe/Berlin", "cycle=all&outcome=failed"] {
        let keys = format!("view=timeline&{keys}");
        let (opened, shared) = follow(&link(&engine, packing(&keys, false, false)));
        assert!(timeline(&opened, &shared) == timeline(&engine, &view(&keys)), "{keys}");
        assert!(opened.summary().attempts < 100);
    }
}

#[test]
pub fn links_of_the_other_views_give_the_same_figures() {
    let batch = samples(&["plans/work_orders.csv"]);
    let (opened, shared) = follow(&link(&batch, packing("view=balance", false, false)));
    let query = shared.balance_query();
    assert_eq!(ask(&opened, query.clone()), ask(&batch, query));
    let keys = "view=plan&strategy=least-loaded&workers=3";
    assert_eq!(plan(&follow(&link(&batch, packing(keys, false, false))).0, keys), plan(&batch, keys));
    for (names, keys) in [(&TERMINAL[..], "view=dispatch"), (&["pilots/pilots.log"], "view=pilots")] {
        assert_same_answers(&follow(&link(&samples(names), packing(keys, false, false))).0, &samples(names));
    }
}

#[test]
pub fn links_of_overview_compare_and_a_critical_path_give_the_same_figures() {
    for engine in [samples(&[RECORDING]), samples(&[RECORDING, "ecflow/suite.def"])] {
        // A finding names its reason, so the link must hold those.
        let opened = |keys: &str| follow(&link(&engine, packing(keys, true, false))).0;
        let View { filter, zone, .. } = view("filter=/00/");
        let (overview, findings) = (
            OverviewQuery { filter: filter.clone(), zone },
            FindingsQuery { filter, among: runlens::analysis::findings::Among::All, page: 0, deadlines: Vec::new() },
        );
        assert_eq!(ask(&opened("filter=/00/"), overview.clone()), ask(&engine, overview));
        assert_eq!(ask(&opened("filter=/00/"), findings.clone()), ask(&engine, findings));
        for keys in ["view=compare", "view=compare&period=2026-10-28..2026-10-30&against=2026-10-14"] {
            assert_eq!(ask(&opened(keys), view(keys).compare_query()), ask(&engine, view(keys).compare_query()));
        }
        let keys = "view=timeline&cycle=2026-10-20&filter=post&task=/global_fc/12/post/f096&run=2026-10-20";
        let why = |engine: &Engine| {
            ask(engine, DetailQuery { task: view(keys).task.unwrap(), run: view(keys).run }).unwrap().why.unwrap()
        };
        assert_eq!(why(&opened(keys)), why(&engine));
    }
}

#[test]
fn the_panel_names_a_lasting_change_and_a_link_does_not_deny_it() {
    let keys = |day: u8| format!("view=timeline&cycle=2026-10-{day}&task=/global_fc/00/archive/tape&run=2026-10-{day}");
    let says = |engine: &Engine, day| {
        let View { task, run, .. } = view(&keys(day));
        run_detail::remark(*ask(engine, DetailQuery { task: task.unwrap(), run }).unwrap().remarks.last().unwrap())
    };
    let engine = samples(&[RECORDING]);
    assert!(says(&engine, 28).contains("s. A lasting change began on 28 Oct,"), "{}", says(&engine, 28));
    assert!(!says(&engine, 27).contains("lasting"));
    let in_link = says(&follow(&link(&engine, packing(&keys(28), false, false))).0, 28);
    assert!(in_link.contains("s. This extract leaves out"), "{in_link}");
}

/// The days that Task marks as missed, for each task.
fn missed(engine: &Engine) -> Vec<(String, String)> {
    let of_task = |row: serde_json::Value| {
        let path = row["task"].as_str().unwrap().to_owned();
        let columns = ask(engine, view(&format!("task={path}")).history_query()).unwrap().columns;
        let missed = columns.into_iter().filter(|column| column.attempt_count == 0);
        missed.map(move |column| (path.clone(), words::cycle(column.run.cycle)))
    };
    rows(engine, Report::Tasks).into_iter().flat_map(of_task).collect()
}

#[test]
fn no_day_that_an_extract_leaves_out_passes_for_a_missed_one() {
    let is_kept = |line: &&str| !(line.contains("/00/archive/tape") && line.contains("20261022"));
    let log = Vec::from_iter(sample_text(RECORDING).lines().filter(is_kept).map(str::to_owned)).join("\n");
    let (engine, mut rng) = (load(log), Rng::with_seed(6));
    let really_missed = missed(&engine);
    assert_eq!(really_missed, [("/global_fc/00/archive/tape".to_owned(), "Thu 22 Oct 2026".to_owned())]);
    for _ in 0..8 {
        let [from, to] = [rng.u8(5..18), rng.u8(19..=31)].map(|day| format!("2026-10-{day:02}"));
        for keys in [
            format!("view=timeline&cycle={to}"),
            format!("view=timeline&cycle=all&from={from}&to={to}"),
            format!("view=compare&period={to}..2026-10-31&against=2026-10-04..{from}"),
            format!("view=task&from={from}&to={to}"),
        ] {
            let (opened, _) = follow(&link(&engine, packing(&keys, false, false)));
            let passed_on = follow(&link(&opened, packing("view=timeline&cycle=all", false, false))).0;
            for extract in [&opened, &load(snapshot(&opened)), &passed_on] {
                let tasks = rows(extract, Report::Tasks);
                let is_held = |(path, _): &&(String, _)| tasks.iter().any(|row| row["task"] == **path);
                assert_eq!(missed(extract), Vec::from_iter(really_missed.iter().filter(is_held).cloned()), "{keys}");
            }
            let lacks_days = rows(&opened, Report::Findings).iter().any(|finding| finding["kind"] == "missing");
            assert!(!lacks_days, "{keys}");
        }
    }
}

#[track_caller]
fn assert_says_what_the_late_day_lacks(opened: &Engine) {
    let forecast = view("task=/global_fc/00/model/forecast&period=2026-10-24");
    let [own, whole] = [opened, &samples(&[RECORDING])].map(|engine| ask(engine, forecast.history_query()).unwrap());
    let sentence = present::task::sentence(&own);
    assert!(sentence.contains("This extract leaves out 27 days on which it ran."), "{sentence}");
    assert_eq!(own.stats.usual_start.map(words::clock), whole.stats.usual_start.map(words::clock));
    assert!(ask(opened, forecast.compare_query()).unwrap_err().to_string().contains("leaves out runs of"));
    let query = DetailQuery { task: forecast.task.unwrap(), run: view("run=2026-10-24").run };
    assert!(run_detail::absence(ask(opened, query).unwrap().absence.unwrap()).contains("extract leaves out"));
}

const LATE_DAY: &str = "view=timeline&cycle=2026-10-25&filter=00/";

#[test]
fn other_views_of_one_cycles_link_say_what_it_lacks() {
    assert_says_what_the_late_day_lacks(&follow(&link(&samples(&[RECORDING]), packing(LATE_DAY, false, false))).0);
}

#[test]
fn secrets_and_names_leave_only_as_the_sender_says() {
    let log = day("/ocean/wave/swell", "0 submit, 1 init #job.alice, 2 label info hunter1, 3 abort #job.alice hunter2")
        + "{hunter3\n";
    let jobs = "JobID|JobName|User|State|Start|End|NodeList\n9|swell2|bob|FAILED|2020-11-22T01:00:00|2020-11-22T02:00:00|gpu[7-8]\n";
    let (engine, keys) =
        (load_all(&[&log, jobs]), "view=timeline&cycle=all&filter=swell&task=/ocean/wave/swell&open=ocean/wave");
    let [secrets, names] =
        [&["hunter1", "hunter2", "hunter3"][..], &["ocean", "wave", "swell", "alice", "bob", "gpu", "login"]];
    let found = |options, words: &[&str]| {
        words.iter().filter(|word| content(&link(&engine, PackOptions::clone(options))).contains(*word)).count()
    };
    let (plain, all, neutral) = (packing(keys, false, false), packing(keys, true, false), packing(keys, false, true));
    assert_eq!([found(&plain, secrets), found(&all, secrets), found(&neutral, secrets)], [0, 3, 0]);
    assert_eq!([found(&plain, names), found(&neutral, names)], [7, 0]);

    let (opened, shared) = follow(&link(&engine, neutral));
    assert_eq!(timeline(&opened, &shared).0, timeline(&engine, &view(keys)).0);
    assert_eq!(fields(&opened, "task resources")[0], format!("{} []", shared.task.unwrap().path));
    assert_eq!(opened.summary().damaged(), 1, "the receiver learns of the skipped line");
}

#[test]
fn a_link_cut_anywhere_is_refused_and_one_that_is_wrapped_opens() {
    let link = link(&samples(&["slurm/parsable2.txt"]), packing("view=timeline", false, false));
    for length in 2..link.len() {
        let cause = bytes_in(&link[..length]).unwrap().map_or_else(|damage| damage.to_string(), refusal);
        assert!(cause.contains("cut short"), "{length}: {cause}");
    }
    assert_eq!(bytes_in(&format!("#{}%0D%0A {}).", &link[..70], &link[70..])), bytes_in(&link));
    assert_eq!(bytes_in("#v=1&day-starts=02:00"), None);
}

#[test]
fn a_damaged_or_newer_snapshot_is_never_shown() {
    let engine = samples(&["slurm/parsable2.txt"]);
    let packed = snapshot(&engine);
    // The gzip header before that holds nothing of the data.
    for at in 16..packed.len() {
        let mut damaged = packed.clone();
        damaged[at] ^= 0x10;
        match try_load(&damaged, &ReadOptions::default()) {
            Ok(opened) => assert_same_answers(&opened, &engine),
            Err(refusal) => {
                assert!(["checksum", "cut short"].iter().any(|cause| refusal.to_string().contains(cause)), "{refusal}")
            }
        }
    }
    assert!(refusal(packed.repeat(2)).contains("damaged"));
    assert!(refusal([b"\x89RLN\x04", &packed[5..]].concat()).contains("newer Runlens (format 4)"));
}

#[test]
fn a_link_that_unpacks_past_64_mb_is_refused() {
    let mut bomb = GzEncoder::new(b"\x89RLN\x01\x01".to_vec(), Compression::fast());
    bomb.write_all(&vec![0; 64_000_001]).unwrap();
    assert!(refusal(bomb.finish().unwrap()).contains("limit of 64 MB"));
    // The first six bytes of a snapshot, whose limit is higher.
    assert_eq!(bytes_in("data=iVJMTgEA"), Some(Err(SnapshotError::Content)));
}

/// Users keep these, so the files must never change, and must open in every later release.
#[test]
fn version_3_opens_whole() {
    let kept = load(std::fs::read(sample("packed/logs-3.runlens")).unwrap());
    let files = samples(&[RECORDING, "slurm/parsable2.txt", "tables/airflow.csv", "ecflow/suite.def"]);
    assert_same_answers(&kept, &files);
    let attributes = |engine: &Engine| {
        let rows = rows(engine, Report::Runs);
        Vec::from_iter(rows.iter().map(|row| ["user", "state", "cores"].map(|field| row[field].clone())))
    };
    assert_eq!(attributes(&kept), attributes(&files));

    let (opened, shared) = follow(sample_text("links/data-3.txt").trim());
    assert_eq!(shared, view(LATE_DAY));
    assert!(timeline(&opened, &shared) == timeline(&samples(&[RECORDING]), &shared));
    assert_says_what_the_late_day_lacks(&opened);
}

/// The same holds for these, which have the sections for cycles, measures and the cluster.
#[test]
fn the_further_sections_of_version_3_open_whole() {
    let kept = |name: &str| load(std::fs::read(sample(&format!("packed/{name}-3.runlens"))).unwrap());
    assert_same_answers(&kept("cycles"), &samples(&["cylc/six-hourly.csv"]));
    let files = samples(&["cluster/trace.tsv", "cluster/nodes.txt"]);
    assert_same_answers(&kept("cluster"), &files);
    assert_eq!(ask(&kept("cluster"), view("").cluster_query()), ask(&files, view("").cluster_query()));

    let (opened, shared) = follow(sample_text("links/usage-3.txt").trim());
    assert_eq!(ask(&opened, shared.cluster_query()), ask(&crate::usage::month(), shared.cluster_query()));
}

/// The same holds for these.
#[test]
fn version_2_opens_whole() {
    let (opened, shared) = follow(sample_text("links/data-2.txt").trim());
    assert_eq!(shared, view(LATE_DAY));
    for extract in [opened, load(std::fs::read(sample("packed/extract-2.runlens")).unwrap())] {
        assert!(timeline(&extract, &shared) == timeline(&samples(&[RECORDING]), &shared));
        assert_says_what_the_late_day_lacks(&extract);
    }
}

/// The same holds for these.
#[test]
fn version_1_opens_whole() {
    let kept = |name: &str| load(std::fs::read(sample(&format!("packed/{name}-1.runlens"))).unwrap());
    let files = samples(&[RECORDING, "slurm/parsable2.txt", "tables/airflow.csv", "ecflow/suite.def"]);
    // It has a job's state only as the reason of a bad end.
    let without_states = |engine: &Engine| {
        let mut rows = rows(engine, Report::Runs);
        rows.iter_mut().for_each(|row| drop(row["state"].take()));
        rows
    };
    assert!(without_states(&kept("logs")) == without_states(&files));
    assert_same_analyses(&kept("logs"), &files);
    assert_same_answers(&kept("lists"), &samples(&["plans/work_orders.csv", "plans/needs.csv", "plans/machines.csv"]));
    assert_same_answers(
        &kept("terminal"),
        &samples(&[&TERMINAL[..], &["terminal/scenario-1.json", "pilots/pilots.log"]].concat()),
    );
    let (opened, shared) = follow(sample_text("links/data-1.txt").trim());
    assert_eq!(shared, view("view=timeline&cycle=2026-10-25&filter=00/&task=/global_fc/00/model/forecast"));
    assert!(timeline(&opened, &shared) == timeline(&samples(&[RECORDING]), &shared));
}
