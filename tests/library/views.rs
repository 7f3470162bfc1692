//! What Timeline and Task show, for the recording whose incidents are known and for small logs.

use runlens::analysis::detail::DetailQuery;
use runlens::analysis::frame::{Cycles, Scope};
use runlens::analysis::history::{History, HistoryQuery};
use runlens::analysis::keys::{RunKey, TaskKey};
use runlens::analysis::overview::Glance;
use runlens::analysis::stats::ClockRange;
use runlens::analysis::tasks::{Sort, SortBy, TasksQuery};
use runlens::analysis::timeline::{Rows, RowsQuery};
use runlens::analysis::tree::Folds;
use runlens::model::Span;
use runlens::present::{self, run_detail};
use runlens::view::Camera;
use runlens::{Engine, Filter, Outcome, Report, Zone};

use crate::support::*;

fn recording() -> Engine {
    load(sample_text("ecflow/messages.ndjson"))
}

fn key(path: &str) -> TaskKey {
    TaskKey { path: path.into(), server: String::new() }
}

pub fn history(engine: &Engine, path: &str) -> History {
    ask(engine, HistoryQuery { task: Some(key(path)), filter: Filter::default(), zone: Zone::UTC }).unwrap()
}

/// All rows of the default view, folded so.
pub fn timeline(engine: &Engine, folds: Folds) -> Rows {
    ask(engine, RowsQuery { folds, row_count: 500, width: 800, ..view("").rows_query() })
}

/// Each row's label, after a space for each family above it.
fn indented_labels(rows: &Rows) -> Vec<String> {
    rows.rows.iter().map(|row| format!("{}{}", " ".repeat(row.depth), row.label)).collect()
}

#[test]
fn the_late_day_and_the_slow_day_stand_out_and_no_other() {
    let engine = recording();
    let fetch = history(&engine, "/global_fc/00/obs/fetch");
    assert_eq!(present::task::sentence(&fetch), "Late on 25 Oct, by 1 h 14 min.");
    let var4d = history(&engine, "/global_fc/12/analysis/var4d");
    let slow = var4d.columns.iter().filter(|column| column.attempts.iter().any(|shown| shown.slow_by.is_some()));
    assert_eq!(slow.map(|column| column.run.cycle.to_string()).collect::<Vec<_>>(), ["2026-10-20"]);
}

#[test]
fn a_daily_task_names_a_single_bad_day_and_counts_several() {
    let engine = load(
        "task,cycle,start,duration,status
/s/t,2026-10-05,2026-10-05T04:00:00Z,600,complete
/s/t,2026-10-06,2026-10-06T04:00:00Z,600,failed
/s/t,2026-10-09,2026-10-09T04:00:00Z,600,complete
",
    );
    assert_eq!(
        present::task::sentence(&history(&engine, "/s/t")),
        "Ended badly on 6 Oct. Did not run on 2 days. There are too few runs to tell whether any was late or slow."
    );
}

#[test]
fn the_timelines_sentence_counts_each_outcome_but_complete() {
    let sentence = |log: String| present::timeline::sentence(&ask(&load(log), Scope::default()).unwrap());
    let complete = day("/s/a", "0 init, 9 complete");
    assert_eq!(sentence(complete.clone()), "1 task made 1 attempt, all complete.");
    let others = day("/s/b", "0 init, 5 abort") + &day("/s/c", "0 init");
    assert_eq!(sentence(complete + &others), "3 tasks made 3 attempts: 1 failed, 1 still running.");
}

#[test]
fn a_run_past_midnight_is_one_bar_and_a_missing_day_has_a_column() {
    let night_run = |cycle, day: u8| {
        let events =
            [("init", format!("2020-11-{day}T23:30:00Z")), ("complete", format!("2020-11-{}T00:15:00Z", day + 1))];
        events.map(|(command, time)| message("/s/t", cycle, &time, command, "", &[]).to_string()).concat()
    };
    let history = history(&load(night_run("20201122", 22) + &night_run("20201124", 24)), "/s/t");
    assert_eq!(history.columns.iter().map(|column| column.attempt_count).collect::<Vec<_>>(), [1, 0, 1]);
    let past_midnight = ClockRange { start: Span::HOUR.scaled(23.5), end: Span::HOUR.scaled(24.25) };
    assert_eq!(history.columns[0].attempts[0].clock, past_midnight);
    assert_eq!(history.stats.usual_end, Some(Span::HOUR.scaled(24.25)));
}

#[test]
fn a_selected_run_has_its_jobs_reasons_and_meters() {
    let run = Some(RunKey::on("2026-10-31".parse().unwrap()));
    let detail = ask(&recording(), DetailQuery { task: key("/global_fc/00/model/forecast"), run }).unwrap();
    let [killed, rerun] = &detail.attempts[..] else { panic!("{detail:?}") };
    let sections = run_detail::attempt_sections(&detail, Zone::UTC);
    let beyond_times = sections[0].facts.iter().skip_while(|fact| fact.name != "Job");
    let beyond_times = Vec::from_iter(beyond_times.map(|fact| format!("{} {}", fact.name, fact.value)));
    assert_eq!(beyond_times, ["Job 4109648", "Reason trap"]);
    assert_eq!((killed.marks.len(), rerun.marks.len()), (0, 6));
    assert_eq!(rerun.marks[2].time, time("2026-10-31T05:51:37.675215Z"));
    assert_eq!(sections[1].marks[2].value, "event restart_written");
}

#[test]
fn rows_follow_the_tree_in_the_order_of_starting_and_fold() {
    let engine = load(
        day("/s/f/g/b", "0 init, 9 complete")
            + &day("/s/f/g/a", "5 init, 6 abort")
            + &day("/s/z", "20 init, 30 complete"),
    );
    assert_eq!(indented_labels(&timeline(&engine, Folds::default())), ["s", " f/g", "  b", "  a", " z"]);
    let mut folds = Folds::default();
    folds.set("s/f/g", false);
    assert_eq!(indented_labels(&timeline(&engine, folds)), ["s", " f/g", " z"]);
}

#[test]
fn a_two_second_failure_shows_in_a_folded_day() {
    let engine = load(day("/s/long", "0 init, 80000 complete") + &day("/s/short", "40000 init, 40002 abort"));
    let worst: Vec<_> =
        timeline(&engine, Folds::all(false)).rows[0].buckets.iter().map(|bucket| bucket.worst).collect();
    assert_eq!(worst, [Outcome::Complete, Outcome::Failed, Outcome::Complete].map(Some));
}

#[test]
fn a_folded_family_tells_waiting_from_running() {
    let engine =
        load(day("/s/a", "0 submit, 600 init, 900 complete") + &day("/s/b", "800 submit, 1200 init, 1300 complete"));
    let rows = timeline(&engine, Folds::all(false));
    let worst = Vec::from_iter(rows.rows[0].buckets.iter().map(|bucket| bucket.worst));
    assert_eq!(worst, [None, Some(Outcome::Complete), None, Some(Outcome::Complete)]);
}

#[test]
fn the_idle_hours_between_00z_and_12z_take_little_room() {
    let engine = recording();
    let frame = ask(&engine, view("cycle=2026-10-13").scope()).unwrap();
    let scale = Camera::new(frame.extent, frame.breaks, None).scale();
    let width = |from: &str, to: &str| scale.share_of(time(to)) - scale.share_of(time(from));
    assert!(width("2026-10-13T08:00:00Z", "2026-10-13T15:00:00Z") < 0.04);
    assert!(width("2026-10-13T04:00:00Z", "2026-10-13T05:00:00Z") > 0.14);
    assert_eq!(ask(&engine, view("cycle=all").scope()).unwrap().breaks.iter().count(), 0);
}

#[test]
fn a_filter_keeps_the_zoom_and_lets_go_of_a_task_that_it_does_not_name() {
    let typed = |keys: &str, text: &str| {
        let mut view = view(&format!("{keys}&task=/s/fetch&zoom=2026-10-31T03:00:00Z/2026-10-31T08:00:00Z"));
        view.edit_filter(|filter| filter.task = text.into());
        (view.zoom.is_some(), view.task.is_some())
    };
    assert_eq!(typed("view=timeline", "fet"), (true, true));
    assert_eq!(typed("view=timeline", "tape"), (true, false));
    assert_eq!(typed("view=task", "/s/"), (true, false));
    assert_eq!(typed("view=task&filter=f", ""), (true, true));
}

#[test]
fn the_strip_counts_what_overlaps_and_not_what_follows() {
    let log = [("/s/a", "0 init, 10 complete"), ("/s/b", "10 init, 20 complete"), ("/s/c", "5 init, 15 complete")];
    let engine = load(log.map(|(task, steps)| day(task, steps)).concat());
    let frame = ask(&engine, Scope { cycles: Cycles::All, ..Scope::default() }).unwrap();
    let mut levels = frame.running.clone();
    levels.dedup();
    assert_eq!(levels, [0, 1, 2, 1, 0]);
}

#[test]
fn an_open_attempt_is_drawn_to_the_end_of_the_log() {
    let rows = timeline(&load(day("/a", "0 init") + &day("/b", "5 init, 90 complete")), Folds::default());
    assert_eq!(rows.rows[0].bars[0].drawn.length(), Span::seconds(90));
}

#[test]
fn the_task_table_sorts_all_rows_before_it_pages() {
    let query = |page| TasksQuery {
        filter: Filter::default(),
        zone: Zone::UTC,
        sort: Sort { by: SortBy::Failed, reversed: false },
        page,
    };
    let engine = recording();
    let first_page = ask(&engine, query(0));
    assert_eq!(first_page.rows[0].task.path, "/global_fc/12/products/disseminate");
    assert_eq!(first_page.rows[0].stats.failed_attempts, 12);
    let last_page = ask(&engine, query(99));
    assert_eq!((last_page.total, last_page.page, last_page.rows.len()), (34, 1, 9));
}

#[test]
fn a_task_filter_is_a_whole_path_a_part_or_a_glob() {
    let engine =
        load(["/s/post/f04", "/s/post/f048", "/s/obs/fetch", "/s/x[1]"].map(|task| day(task, "0 submit")).concat());
    for (text, count) in [
        ("/s/post/f04", 1),
        ("POST", 2),
        ("/s/*/f*", 3),
        ("f04?", 1),
        ("post/**", 2),
        ("x[1]", 1),
        ("[", 1),
        ("nothing", 0),
    ] {
        let mut filter = Filter::default();
        filter.task = text.into();
        assert_eq!(filtered_rows(&engine, Report::Tasks, &filter).len(), count, "{text}");
    }
}

#[test]
fn numbered_suites_stand_in_counting_order() {
    let week = |suite| (1..=7).map(move |day| format!("/{suite}/fetch,2026-10-0{day},2026-10-0{day}T04:00:00Z,600\n"));
    let rows = String::from_iter(["s10", "s9", "a", "s100"].into_iter().flat_map(week));
    let engine = load(format!("task,cycle,start,duration\n{rows}"));
    let expected = ["a", "s9", "s10", "s100"];
    assert_eq!(Vec::from_iter(timeline(&engine, Folds::all(false)).rows.iter().map(|row| &*row.label)), expected);
    let Glance::Cycles(calendar) = ask(&engine, view("").overview_query()).unwrap().glance else { panic!("no cycles") };
    assert_eq!(Vec::from_iter(calendar.families.iter().map(|family| &family.name)), expected);
}
