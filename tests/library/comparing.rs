//! Compare, and the figures of Overview.

use runlens::analysis::overview::{Glance, OverviewQuery};
use runlens::present::{compare, lanes};
use runlens::{Engine, Filter, Period, Report, Zone};
use serde_json::{Value, json};

use crate::support::{ask, load, object, sample_text, view};

/// `a` starts at 01:00, 01:10, 01:20 and 02:00, and runs for 10, 10, 20 and 40 minutes.
const TABLE: &str = "task,cycle,start,duration
/s/a,2026-10-01,2026-10-01T01:00:00Z,600
/s/a,2026-10-02,2026-10-02T01:10:00Z,600
/s/a,2026-10-03,2026-10-03T01:20:00Z,1200
/s/a,2026-10-04,2026-10-04T02:00:00Z,2400
/s/old,2026-10-01,2026-10-01T05:00:00Z,60
/s/old,2026-10-02,2026-10-02T05:00:00Z,60
/s/new,2026-10-04,2026-10-04T09:00:00Z,60
";

/// The rows of the `compare` command, for the options in the keys of a link.
fn changes(engine: &Engine, keys: &str) -> Result<Value, String> {
    let rows = object(engine, Report::Compare(view(keys).compare), &Filter::default())?;
    let fields = |row: &Value| json!([row["task"], row["start_change_s"], row["run_change_s"], row["presence"]]);
    Ok(rows.as_array().unwrap().iter().map(fields).collect())
}

#[test]
fn cycles_and_periods_are_compared_with_each_other_and_with_the_usual() {
    let engine = load(TABLE);
    let came = json!(["/s/new", null, null, "came"]);
    let went = json!(["/s/old", null, null, "went"]);
    // The usual start is 01:15, between the middle two, and the median is 15 minutes.
    for (keys, start_change, run_change) in [
        ("", 2_700.0, 1_500.0),
        ("period=2026-10-04&against=2026-10-01", 3_600.0, 1_800.0),
        ("period=2026-10-03..2026-10-04&against=2026-10-01..2026-10-02", 2_100.0, 1_200.0),
    ] {
        let both = json!(["/s/a", start_change, run_change, "both"]);
        assert_eq!(changes(&engine, keys), Ok(json!([both, came, went])), "{keys}");
    }
    assert_eq!(
        changes(&engine, "against=2026-11-01"),
        Err("Nothing ran on 1 Nov 2026. The cycles are 1 – 4 Oct 2026.".to_owned())
    );
}

#[test]
fn compare_says_so_where_too_little_is_known() {
    let says = |log: &str, keys: &str| compare::sentence(&ask(&load(log), view(keys).compare_query()).unwrap());
    assert!(says(TABLE, "filter=nothing").ends_with("so there is nothing to compare."));
    assert!(says(TABLE, "filter=/s/a").ends_with("1 task has too few runs to tell what is late or slow."));
    assert!(says(&sample_text("slurm/parsable2.txt"), "").contains("too little is known"));
    let failed_once = "task,cycle,start,duration,status
/s/t,2026-10-01,2026-10-01T04:00:00Z,600,complete
/s/t,2026-10-02,2026-10-02T04:00:00Z,600,failed
";
    assert!(says(failed_once, "against=2026-10-01").ends_with("1 did not run to completion."));
    assert!(says(failed_once, "period=2026-10-01&against=2026-10-02").ends_with("on the other side."));
    let running = failed_once.replace("600,failed", ",running");
    assert!(says(&running, "against=2026-10-01").ends_with("in both, 1 is still running when the log ends."));
    assert!(
        says(&running, "period=2026-10-01&against=2026-10-02").ends_with("1 is still under way on the other side.")
    );
    let recording = says(&sample_text("ecflow/messages.ndjson"), "");
    assert!(recording.contains("2 are still running") && !recording.contains("completion"), "{recording}");
}

#[test]
fn the_display_zone_alters_no_change() {
    let engine = load(sample_text("ecflow/messages.ndjson"));
    let starts = |zone: &str| {
        let query = view(&format!("period=2026-10-27&against=2026-10-13&zone={zone}")).compare_query();
        Vec::from_iter(ask(&engine, query).unwrap().rows.iter().map(|change| change.start()))
    };
    assert_eq!(starts("Europe/Berlin"), starts("UTC"));
}

#[test]
fn the_other_cycles_begin_outside_the_period_and_an_overlap_is_named() {
    let period = |text: &str| text.parse::<Period>().unwrap();
    for (own, other) in [
        ("2026-10-20..2026-10-22", "2026-10-17..2026-10-19"),
        ("2026-10-14..2026-10-20", "2026-10-12..2026-10-13"),
        ("2026-10-12", "2026-10-13"),
        ("2026-10-12..2026-11-01", "2026-11-02..2026-11-08"),
        ("2026-10-13T06:00Z", "2026-10-12T06:00Z"),
    ] {
        assert_eq!(period(own).neighbour(period("2026-10-12..2026-11-08")), period(other));
        assert_eq!(compare::caveats(period(own), Some(period(other)), &Filter::default()), "");
    }
    let caveats =
        compare::caveats(period("2026-10-01..2026-10-09"), Some(period("2026-10-08..2026-10-20")), &Filter::default());
    assert!(caveats.starts_with("Both sides hold 8 – 9 Oct 2026"), "{caveats}");
}

#[test]
fn the_calendar_shows_the_recordings_late_days_and_no_others() {
    let engine = load(sample_text("ecflow/messages.ndjson"));
    let overview = ask(&engine, view("filter=/analysis/").overview_query()).unwrap();
    let Glance::Cycles(calendar) = overview.glance else { panic!("it has cycles") };
    let mut late = Vec::new();
    for family in &calendar.families {
        for (day, cell) in calendar.days.iter().zip(&family.days) {
            if cell.as_ref().unwrap().verdict.by().is_some_and(|by| by.secs_f64() > 1_800.0) {
                late.push(format!("{} {day}", family.name));
            }
        }
    }
    assert_eq!(late, ["global_fc/00/analysis 2026-10-25", "global_fc/12/analysis 2026-10-20"]);
    assert_eq!(overview.totals.runs, 4 * 28);
    assert_eq!(overview.totals.completed_first_time, 4 * 28);
}

#[test]
fn jobs_get_outcomes_waits_load_and_the_cost_of_failures() {
    let jobs = "JobID|JobName|State|Submit|Start|End|NCPUS
1|a|COMPLETED|2026-10-01T00:00:00|2026-10-01T00:10:00|2026-10-01T02:10:00|4
2|b|FAILED|2026-10-01T00:00:00|2026-10-01T00:30:00|2026-10-01T01:00:00|16
";
    let overview = ask(&load(jobs), OverviewQuery { filter: Filter::default(), zone: Zone::UTC }).unwrap();
    let Glance::Jobs(traffic) = overview.glance else { panic!("it has no cycles") };
    let core_hours = traffic.bins.iter().map(|bin| bin.load).sum::<f64>() * traffic.time.length.secs_f64() / 3_600.0;
    assert_eq!(core_hours.round(), 16.0);
    assert_eq!(traffic.bins[0].waits.unwrap().median.secs_f64(), 1_200.0);
    assert_eq!(lanes::name(&traffic.costly_tasks[0]), "b");
    assert_eq!(traffic.costly_tasks[0].load, 8.0);
    assert_eq!(overview.totals.never_completed, 1);
}
