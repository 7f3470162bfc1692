//! What the task filter matches, and the order of jobs that were submitted together.

use runlens::analysis::history::HistoryQuery;
use runlens::{Engine, Filter, Output, Report, Zone};

use crate::support::*;

/// Jobs from rows of `id|user|name|state`, each of which ran for ten minutes.
fn jobs(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Engine {
    let row = |row: &str| format!("{row}|2026-03-17T10:00:00|2026-03-17T10:01:00|2026-03-17T10:11:00\n");
    load(format!(
        "JobID|User|JobName|State|Submit|Start|End\n{}",
        String::from_iter(rows.into_iter().map(|own| row(own.as_ref())))
    ))
}

fn passing(engine: &Engine, report: Report, text: &str, field: &str) -> String {
    let rows = filtered_rows(engine, report, &view(&format!("filter={text}")).filter);
    Vec::from_iter(rows.iter().map(|row| row[field].to_string().replace('"', ""))).join(" ")
}

#[test]
fn a_user_brings_their_own_runs_of_a_name_that_others_use_too() {
    let engine = jobs(["1|u1|bash|COMPLETED", "2|u10|bash|FAILED", "3|u1|fit|COMPLETED", "4|weather|plot|COMPLETED"]);
    for (text, expected) in
        [("u1", "1 3"), ("U10", "2"), ("eath", "4"), ("u*", "1 2 3"), ("bash", "1 2"), ("several", "1 2"), ("sev", "")]
    {
        assert_eq!(passing(&engine, Report::Runs, text, "job"), expected, "{text}");
    }
    assert_eq!(passing(&engine, Report::Tasks, "u1", "failed_attempts"), "0 0");
}

#[test]
fn failures_are_put_down_to_the_user_of_each_job() {
    // Two users share 20 names. Every job of the first fails, and 400 other jobs do not.
    let shared = (0..40).map(|id| format!("{}|u{}|step{}|{}", id + 1, id % 2, id / 2, ["FAILED", "COMPLETED"][id % 2]));
    let engine = jobs(shared.chain((100..500).map(|id| format!("{id}|u2|other{id}|COMPLETED"))));
    let about_users = |text| passing(&engine, Report::Findings, text, "text");
    assert!(
        about_users("").contains("20 of the 20 jobs that u0 submitted failed") && !about_users("").contains("several"),
        "{}",
        about_users("")
    );
    assert_eq!(about_users("u1"), "");
}

#[test]
fn a_whole_path_in_any_letter_case_means_that_task_alone() {
    let engine = load(["/s/t", "/s/t2", "/s/U", "/s/u"].map(|task| day(task, "0 init")).concat());
    for (text, expected) in [("/S/T", "/s/t"), ("s/t", "/s/t /s/t2"), ("/s/U", "/s/U"), ("/S/U", "/s/U /s/u")] {
        assert_eq!(passing(&engine, Report::Runs, text, "task"), expected, "{text}");
    }
}

#[test]
fn an_arrays_elements_are_in_the_order_of_their_numbers_and_began_when_they_started() {
    let engine = jobs([10, 9_999, 2, 50_000].map(|element| format!("77_{element}|u1|sweep|COMPLETED")));
    assert_eq!(fields(&engine, "job"), ["77_2", "77_10", "77_9999", "77_50000"]);
    let history = ask(&engine, HistoryQuery { task: None, filter: Filter::default(), zone: Zone::UTC }).unwrap();
    assert_eq!(history.columns[0].began, Some(time("2026-03-17T10:01:00Z")));
}

#[test]
fn the_filters_are_blamed_only_if_there_are_any() {
    let engine = jobs(["1|u1|fit|COMPLETED"]);
    let note = |keys: &str| {
        let reported = engine.report(Report::Dependencies, &view(keys).filter, Zone::UTC, Output::Csv, &mut Vec::new());
        reported.unwrap().notes.concat()
    };
    assert!(note("").starts_with("No dependency is known"));
    assert_eq!(note("filter=other"), "Nothing passes the filters.");
}
