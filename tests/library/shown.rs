//! What is exported or linked is what is shown.

use fastrand::Rng;
use runlens::engine::full_tables::{Exports, ExportsQuery};
use runlens::engine::share::Link;
use runlens::model::{Phrase, Span};
use runlens::present::table::{Cell, Column, Row, Style};
use runlens::present::{Caption, Part, Table, task};
use runlens::simulate::queue::QueueReplays;
use runlens::words::phrase;
use runlens::{Engine, NoticeKind, Report};

use crate::packing::{follow, link, packing, snapshot};
use crate::support::*;

const FORECAST: &str = "/global_fc/00/model/forecast";

fn recording() -> Engine {
    load(sample_text("ecflow/messages.ndjson"))
}

fn cluster() -> Engine {
    load_all(&[&sample_text("cluster/month.txt"), &sample_text("cluster/nodes.txt")])
}

fn exports(engine: &Engine, keys: &str) -> Exports {
    ask(engine, ExportsQuery { view: keys.to_owned() })
}

fn shared(engine: &Engine, keys: &str) -> Link {
    ask(engine, packing(keys, false, false)).unwrap()
}

fn records(csv: &[u8]) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv);
    reader.into_deserialize().map(Result::unwrap).collect()
}

/// The header and the rows of the full table whose title ends so.
fn full_table(engine: &Engine, keys: &str, title: &str) -> Vec<Vec<String>> {
    let index = exports(engine, keys).full_tables.iter().position(|own| own.ends_with(title)).unwrap();
    let mut csv = Vec::new();
    engine.write_full_table(&view(keys), index, &mut csv).unwrap();
    records(&csv)
}

/// The task, cycle, attempt, submission, start, end and outcome that the recording's script wrote down.
fn true_attempts() -> Vec<Vec<String>> {
    records(sample_text("ecflow/truth-messages.csv").as_bytes()).split_off(1)
}

fn sorted_keys<'a>(attempts: impl IntoIterator<Item = &'a Vec<String>>) -> Vec<String> {
    let mut keys = Vec::from_iter(attempts.into_iter().map(|attempt| attempt[..3].join(" ")));
    keys.sort();
    keys
}

#[test]
fn an_export_names_only_the_filters_that_its_view_applies() {
    let engine = recording();
    let keys = "filter=00/&outcome=failed&from=2026-10-20&to=2026-10-27&cycle=2026-10-25&zone=Asia/Tokyo";
    let zoom = "zoom=2026-10-25T04:00:00Z/2026-10-25T05:00:00Z";
    let says = |keys: String| {
        let text = exports(&engine, &keys).provenance.text;
        text.strip_prefix(&format!("{}. ", engine.summary().title())).unwrap().to_owned()
    };
    assert_eq!(
        says(format!("view=speed-up&{keys}&{zoom}")),
        "Filtered by “00/”. Only 20 – 26 Oct 2026. The dates are those of the cycles. Times in Asia/Tokyo."
    );
    assert_eq!(
        says(format!("view=balance&cycle=2026-10-25&where=suite=global_fc&zone=Asia/Tokyo&{zoom}")),
        "Filtered by Suite: global_fc. Only Sun 25 Oct 2026. The dates are those of the cycles. \
         Zoomed to the time from 25 Oct 13:00:00 to 25 Oct 14:00:00. Times in Asia/Tokyo."
    );
    assert!(says(format!("view=compare&{keys}")).starts_with("Filtered by “00/”, Outcome: failed. The filters pick"));
    // The timeline shows the last cycle, and the zoom lies outside that.
    assert_eq!(says(format!("view=timeline&{zoom}")), "Only Sun 8 Nov 2026. Times in UTC.");
    assert_eq!(says("view=task&from=2027-01-01".to_owned()), "Only from 1 Jan 2027 on. Times in UTC.");
    assert_eq!(says("view=task&to=2026-01-02".to_owned()), "Only up to 1 Jan 2026. Times in UTC.");
    assert_eq!(says("view=task".to_owned()), "The data covers 12 Oct – 8 Nov 2026. Times in UTC.");
}

#[test]
fn a_day_is_that_of_the_source_zone_in_every_view_and_link_and_an_export_says_so() {
    // In Tokyo, the first job runs on 18 March and the second on the 17th.
    let jobs = "task,start,duration,cores\na,2026-03-17T20:00:00Z,3600,1\nb,2026-03-17T02:00:00Z,7200,1\n";
    let engine = try_load(jobs, &in_zone("Asia/Tokyo")).unwrap();
    let keys = "view=usage&from=2026-03-18&to=2026-03-19";
    // Users keep such snapshots, so the file must never change, and must open in every later release.
    let kept = load(std::fs::read(sample("packed/dates-3.runlens")).unwrap());
    for engine in [&engine, &follow(&link(&engine, packing(keys, false, false))).0, &kept] {
        assert!(engine.notices().iter().all(|notice| notice.kind != NoticeKind::AssumedZone));
        let filter = &view(keys).filter;
        assert_eq!(filtered_rows(engine, Report::Runs, filter).len(), 1);
        assert_eq!(filtered_rows(engine, Report::Usage(Default::default()), filter)[0]["core_hours"], 1);
        let says = |zone| exports(engine, &format!("{keys}&zone={zone}")).provenance.text;
        assert!(says("UTC").ends_with("Only 18 Mar 2026. The dates are those of Asia/Tokyo. Times in UTC."));
        assert!(says("Asia/Tokyo").ends_with("Only 18 Mar 2026. Times in Asia/Tokyo."));
    }
}

#[test]
fn a_snapshot_of_files_with_different_zones_has_the_days_of_its_data() {
    let file = |task: &str, zone: &str, jobs: usize| {
        let rows = String::from_iter((0..jobs).map(|job| format!("{task}{job},2026-03-17 0{job}:00,3600,1\n")));
        runlens::read(task, format!("task,start,duration,cores\n{rows}").as_bytes(), &in_zone(zone)).remove(0).unwrap()
    };
    for (first, second) in [(2, 5), (5, 2)] {
        let engine = Engine::new(vec![file("a", "Asia/Tokyo", first), file("b", "US/Pacific", second)]);
        let filter = &view("from=2026-03-17&to=2026-03-18").filter;
        let usage = |engine: &Engine| filtered_rows(engine, Report::Usage(Default::default()), filter);
        assert_eq!(usage(&load(snapshot(&engine))), usage(&engine));
    }
}

#[test]
fn an_export_of_a_plan_names_the_settings_that_its_mode_uses() {
    let lists = ["work_orders", "needs", "machines"].map(|name| sample_text(&format!("plans/{name}.csv")));
    let engine = load_all(&[&lists[0], &lists[1], &lists[2]]);
    let changed = "workers=3&weights=7,2,3,4,5&fill-gaps=yes";
    let says = |keys: String| exports(&engine, &format!("view=plan&{keys}")).provenance.text;
    assert!(says(format!("strategy=qos&{changed}")).contains("Planned with idle gaps filled. "));
    assert!(says(format!("strategy=best&{changed}")).contains("Planned with 3 workers, a weight of 7 for headers"));
    assert!(!says("strategy=best".to_owned()).contains("Planned"));
}

#[test]
fn an_export_of_several_files_names_the_first_three() {
    let tables = [1, 2, 3, 4, 5].map(|task| format!("task,start,duration\nt{task},2026-03-17 22:00,60\n"));
    for (count, end) in [(2, "."), (5, " and 2 more.")] {
        let engine = load_all(&tables.each_ref().map(String::as_str)[..count]);
        let names = Vec::from_iter(engine.summary().sources.iter().take(3).map(|source| source.name.clone()));
        let text = exports(&engine, "view=task").provenance.text;
        assert!(text.contains(&format!("The files are {}{end}", names.join(", "))), "{text}");
    }
}

#[test]
fn files_have_their_scope_in_their_names_and_no_two_have_the_same() {
    let provenance = exports(&recording(), "view=task&filter=*/post&from=2026-10-20&to=2026-10-27").provenance;
    assert_eq!(
        provenance.file_stems(["/s/t: Start and end", "Alarms", "Alarms"]),
        ["s-t-start-and-end", "alarms", "alarms-2"].map(|title| format!("{title}_post_2026-10-20_2026-10-26"))
    );
    for stem in provenance.file_stems([&*format!("{}: Duration", "/岸桥".repeat(500))]) {
        assert!(stem.len() < 200 && stem.contains("-duration_"), "{stem}");
    }
}

#[test]
fn a_long_path_does_not_push_a_charts_own_title_out_of_its_picture() {
    let path = "/family".repeat(40);
    let history = ask(&load(day(&path, "0 init, 600 complete")), view("").history_query()).unwrap();
    let drawing = format!("{:?}", task::duration_figure(&history.into(), &view("").scope()).for_export(""));
    assert!(drawing.contains("Duration\""), "{drawing}");
}

#[test]
fn a_table_as_shown_has_its_durations_as_numbers_and_its_caption_under_the_rows() {
    let caption = Caption::new("Changes", &view("").scope())
        .under("=a")
        .with_note(["Later is more.", "Times in UTC."])
        .with_part(Part { page: 0, rows_per_page: 2, total_rows: 5 });
    let columns = [
        Column::new("task", phrase!(task_column_task), Style::Path),
        Column::new("start", Phrase::text("Start"), Style::Number),
    ];
    let row = |name: &'static str, seconds| Row::new([Cell::text(name), Cell::Change(Some(Span::seconds(seconds)))]);
    let table = Table::new(caption, columns, vec![row("+1 d", 840), row("b", -3)]);
    assert_eq!(
        String::from_utf8(table.to_csv_as_shown("log. Times in UTC.").unwrap()).unwrap(),
        "\u{feff}Task,Start,Start (s)\n'+1 d,14 min,840\nb,−3 s,-3\n,,\n'=a: Changes,,\nLater is more.,,\n\
         Rows 1 to 2 of 5 are shown.,,\nlog. Times in UTC.,,\n"
    );
}

#[test]
fn the_timelines_attempts_are_those_of_its_cycle_and_zoom() {
    let engine = recording();
    let truth = true_attempts();
    let exported = |keys: &str| sorted_keys(&full_table(&engine, keys, "Attempts")[1..]);
    assert_eq!(exported("view=timeline"), sorted_keys(truth.iter().filter(|attempt| attempt[1] == "2026-11-08")));
    let in_zoom = |attempt: &&Vec<String>| {
        attempt[1] == "2026-10-20" && *attempt[3] < *"2026-10-20T05:00:30" && *attempt[5] > *"2026-10-20T04:00:30"
    };
    let expected = sorted_keys(truth.iter().filter(in_zoom));
    assert!(!expected.is_empty());
    assert_eq!(exported("view=timeline&cycle=2026-10-20&zoom=2026-10-20T04:00:30Z/2026-10-20T05:00:30Z"), expected);
}

#[test]
fn tasks_tables_are_of_its_own_subject_and_in_its_own_order() {
    let engine = recording();
    let truth = true_attempts();
    for path in [FORECAST, "/global_fc/12/post"] {
        let is_its = |attempt: &&Vec<String>| attempt[0].starts_with(path) && *attempt[1] >= *"2026-10-20";
        let exported = full_table(&engine, &format!("view=task&task={path}&from=2026-10-20"), "Attempts");
        assert_eq!(sorted_keys(&exported[1..]), sorted_keys(truth.iter().filter(is_its)), "{path}");
    }
    let reasons = full_table(&engine, &format!("view=task&task={FORECAST}"), "Every reason");
    let failures = truth.iter().filter(|attempt| attempt[0] == FORECAST && attempt[6] == "failed").count();
    assert_eq!(reasons[1..].iter().map(|row| row[1].parse::<usize>().unwrap()).sum::<usize>(), failures);

    for keys in ["view=task", "view=task&sort=-median"] {
        let every = full_table(&engine, keys, "Every task");
        assert_eq!((every.len(), every[0].last().unwrap().as_str()), (1 + 34, "lost_s"));
        for (shown, row) in ask(&engine, view(keys).tasks_query()).rows.iter().zip(&every[1..]) {
            assert_eq!((&row[0], row.last().unwrap().parse().unwrap()), (&shown.task.path, shown.lost.secs_f64()));
        }
    }
}

#[test]
fn balance_without_nodes_exports_the_run_time_within_its_zoom() {
    let log = [day("/s/f/a", "0 init, 2400 complete"), day("/s/g/b", "1500 init, 3600 complete")].concat();
    let date = &MIDNIGHT[..10];
    let keys = format!("view=balance&zoom={date}T00:30:00Z/{date}T00:50:00Z");
    assert_eq!(
        full_table(&load(log), &keys, "every family or task"),
        [["name", "attempts", "run_s"], ["/s/g", "1", "1200"], ["/s/f", "1", "600"]]
    );
}

#[test]
fn a_link_of_queue_holds_the_jobs_around_its_own_and_gives_the_same_figures() {
    let engine = cluster();
    let mut random = Rng::with_seed(20);
    for others in ["", "where=partition=gpu", "where=user=user06", "where=partition=compute&capacity=300"] {
        let from = random.u8(1..25);
        let keys = format!("view=queue&from=2026-03-{from:02}&to=2026-03-{:02}&{others}", from + random.u8(2..5));
        let (opened, received) = follow(&link(&engine, packing(&keys, false, false)));
        assert!(3 * opened.summary().attempts < engine.summary().attempts, "{keys}");
        let times = ask(&engine, view(&keys).queue_times_query());
        assert!(times.is_some(), "{keys}");
        let passed_on = follow(&link(&opened, packing(&received.to_fragment(), false, false))).0;
        for extract in [&opened, &passed_on] {
            assert_eq!(ask(extract, received.queue_times_query()), times, "{keys}");
            let [own, whole] = [extract, &engine].map(|engine| product::<QueueReplays>(engine, received.queue_query()));
            assert_eq!(own, whole, "{keys}");
        }
        // Outside its dates, the extract lacks the jobs that took up the room.
        assert_eq!(ask(&opened, view("").queue_times_query()).unwrap().overall.without_room, None, "{keys}");
    }
}

/// Users keep such links, so the file must never change, and must open in every later release.
#[test]
fn a_kept_link_of_queue_still_knows_whether_the_cluster_had_room() {
    let keys = "view=queue&from=2026-03-10&to=2026-03-11&where=partition=gpu";
    let kept = load(std::fs::read(sample("packed/queue-3.runlens")).unwrap());
    let times = ask(&kept, view(keys).queue_times_query()).unwrap();
    assert!(times.overall.without_room.is_some());
    assert_eq!(Some(times), ask(&cluster(), view(keys).queue_times_query()));
}

#[test]
fn a_link_says_what_it_holds_beyond_its_filter() {
    let engine = cluster();
    let month = sample_text("cluster/month.txt");
    let users = month.lines().skip(1).filter_map(|line| line.split('|').nth(1));
    let of_others = users.filter(|user| !["", "user06"].contains(user)).count();
    let overview = shared(&engine, "view=overview&where=user=user06");
    let expected = format!("That is every job, with {} that do not pass", runlens::words::count(of_others));
    assert!(overview.differences.starts_with(&expected), "{}", overview.differences);
    let (_, usage) = &overview.narrower[0];
    assert_eq!(
        shared(&engine, usage).differences,
        "The receiver will not see the findings, or whether the cluster had room."
    );
    assert_eq!(shared(&engine, "view=overview").differences, "");
    assert!(shared(&engine, "view=queue&where=user=user06").differences.contains("whether the cluster had room"));
}

#[test]
fn a_link_names_nothing_that_was_chosen_in_another_view() {
    let keys = "view=compare&filter=/12/&task=/secret&target=/secret&change=secret=-5%25&nodes=secret&open=secret";
    let (_, received) = follow(&link(&recording(), packing(keys, false, false)));
    assert!(!received.to_fragment().contains("secret"), "{}", received.to_fragment());
}

#[test]
fn the_days_that_are_offered_end_on_the_selected_run() {
    let engine = recording();
    let offered = |run: &str| {
        let narrower = shared(&engine, &format!("view=timeline&cycle=all&task={FORECAST}&run={run}")).narrower;
        Vec::from_iter(narrower.into_iter().skip(2).map(|(label, _)| label))
    };
    assert_eq!(offered("2026-10-20"), ["Only 14 – 20 Oct 2026", "Only 20 Oct 2026"]);
    assert_eq!(offered("2026-10-12"), ["Only 12 Oct 2026"]);
}
