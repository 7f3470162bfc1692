//! A week or two of work under cron.

use runlens::analysis::findings::{Among, FindingsQuery};
use runlens::model::Span;
use runlens::{Engine, Filter, Output, Report, Zone};

use crate::support::{ask, load, rows, time};

/// The rows of a task that runs for a minute in some hours of so many days from Monday 2 March 2026.
fn hourly(task: &str, days: i64, runs_in: impl Fn(i64, i64) -> bool) -> String {
    let start = |hour| (time("2026-03-02T00:17:00Z") + Span::seconds(3_600 * hour)).to_rfc3339();
    let hours = (0..24 * days).filter(|hour| runs_in(hour / 24, hour % 24));
    hours.map(|hour| format!("{task},{},60\n", start(hour))).collect()
}

fn table(rows: &str) -> Engine {
    load(format!("task,start,duration_s\n{rows}"))
}

/// The findings on a task with office hours on some days, beside one that runs to the end of the log.
fn of_office(days: i64, runs_on: impl Fn(i64) -> bool) -> Vec<String> {
    let office = hourly("office", days, |day, hour| runs_on(day) && (8..=18).contains(&hour));
    let findings = rows(&table(&(office + &hourly("sync", days, |_, _| true))), Report::Findings);
    findings.iter().map(|row| row["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn days_off_are_not_missed() {
    for days in 8..=22 {
        assert_eq!(of_office(days, |day| day % 7 < 5), [""; 0], "{days} days");
    }
    assert_eq!(of_office(13, |day| day % 7 != 2), [""; 0]);
}

#[test]
fn an_outage_and_a_task_that_stopped_are_missed() {
    assert_eq!(of_office(8, |day| day != 2), ["Did not run on 11 cycles from 4 Mar 08:17 UTC."]);
    assert_eq!(of_office(14, |day| day < 4), ["Did not run from 6 Mar 08:17 UTC on."]);
    assert_eq!(of_office(14, |day| day % 7 < 5 && day < 9), ["Did not run from 11 Mar 08:17 UTC on."]);
}

#[test]
fn a_sparkline_holds_its_finding_in_the_middle_if_it_can() {
    for (start, place) in [("02T05", 5), ("06T12", 15), ("15T20", 27)] {
        let rows =
            hourly("sync", 14, |_, _| true).replace(&format!("{start}:17:00Z,60"), &format!("{start}:17:00Z,900"));
        let found = ask(
            &table(&rows),
            FindingsQuery { filter: Filter::default(), among: Among::All, page: 0, deadlines: Vec::new() },
        );
        let sparks = &found.rows[0].sparkline;
        let marked = sparks.iter().flatten().enumerate().filter(|(_, spark)| spark.is_marked);
        assert_eq!(sparks.len(), 31);
        assert_eq!(Vec::from_iter(marked.map(|(at, spark)| (at, spark.run_time))), [(place, Span::seconds(900))]);
    }
}

#[test]
fn a_time_after_the_cycle_is_no_clock_time_in_aligned_text() {
    let written = |rows: &str, output| {
        let mut text = Vec::new();
        table(rows).report(Report::Tasks, &Filter::default(), Zone::UTC, output, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let sync = hourly("sync", 7, |_, _| true);
    let text = written(&sync, Output::Table);
    assert!(text.contains("1 min after the cycle") && !text.contains("UTC"), "{text}");
    assert!(written(&sync, Output::Csv).contains(",00:00:00,00:01:00,"));
    let text = written(&(sync + &hourly("tidy", 7, |_, hour| hour == 4)), Output::Table);
    assert!(text.contains("usual_start (UTC)") && text.contains("04:17"), "{text}");
}
