//! Which period the report is of, and what it says of the one before.

use super::*;

#[test]
fn whole_months_are_held_against_the_months_before() {
    let engine = daily("2026-02-01", 0..59, |_| 10);
    let text = report_text(&engine, "from=2026-03-01&to=2026-04-01");
    assert_says(&text, &["1 – 28 Feb 2026, which has 28 days against 31", "|Runs|31|of 1 task|Before: 28|"]);
}

#[test]
fn dates_beyond_the_files_are_cut_and_held_against_as_many_days() {
    let text = report_text(&daily("2026-02-01", 0..38, |_| 10), "from=2026-03-01&to=2026-04-01");
    assert_says(&text, &["report, 1 – 10 Mar 2026", "is 19 – 28 Feb 2026.", "are cut to them", "|Before: 10|"]);
}

#[test]
fn a_period_before_that_is_covered_in_part_is_marked_on_every_figure() {
    let text = report_text(&daily("2026-03-04", 0..17, |_| 10), "from=2026-03-11");
    assert_says(&text, &["1 – 10 Mar 2026, but the files cover it only from 4 Mar", "|Before (in part): 7|"]);
    let text = report_text(&daily("2026-03-01", (0..6).chain(10..20), |_| 10), "from=2026-03-11");
    assert_says(&text, &["runs on only 6 of its 10 days", "|Before (in part): 6|"]);
    assert!(!text.contains("Before:") && !text.contains(" in the period before"), "{text}");
    let text = report_text(&daily("2026-03-01", (0..9).chain(10..20), |_| 10), "from=2026-03-11");
    assert_says(&text, &["runs on only 9 of its 10 days"]);
}

#[test]
fn a_run_that_is_still_open_is_not_told_as_a_fall_in_reliability() {
    let engine = samples(&[RECORDING]).cut_at(time("2026-10-25T05:55:00Z"));
    let text = report_text(&engine, "from=2026-10-25");
    assert_says(&text, &["still open", "The period before is 24 Oct 2026"]);
    assert!(!text.contains("first time, against"), "{text}");
}

#[test]
fn with_too_little_of_the_period_before_nothing_is_compared() {
    let engine = daily("2026-03-08", 0..13, |nth| if nth < 3 { 10 } else { 50 });
    for (keys, why) in [
        ("from=2026-03-11", "less than half of the period before"),
        ("", "do not cover the period before"),
        ("where=day%3D2026-03-12&where=day%3D2026-03-15", "several periods"),
    ] {
        let text = report_text(&engine, keys);
        assert_says(&text, &[why]);
        assert!(!text.contains("|Before") && !text.contains(" in the period before"), "{text}");
    }
}

#[test]
fn the_figures_before_are_those_of_a_report_on_that_period() {
    let mut random = fastrand::Rng::with_seed(21);
    for (names, first) in [(&[RECORDING][..], "2026-10-12"), (&CLUSTER, "2026-03-02")] {
        let engine = samples(names);
        let first: runlens::Day = first.parse().unwrap();
        for _ in 0..3 {
            let days = random.i32(1..9);
            let from = first.plus(days + random.i32(0..9));
            let [own, earlier] = [from, from.plus(-days)]
                .map(|from| html(&engine, &format!("from={from}&to={}", from.plus(days)), &ReportOptions::default()));
            let before = Vec::from_iter(headline_values(&own).into_iter().filter_map(|v| v.strip_prefix("Before: ")));
            assert!(before.len() >= 5 && headline_values(&earlier).starts_with(&before), "{from}, {days} days");
        }
    }
}

#[test]
fn a_first_day_that_lacks_its_early_cycles_is_not_whole() {
    let report_from = |first_hour: u32| {
        let hours = (first_hour..72).map(|hour| format!("2026-03-0{}T{:02}", 1 + hour / 24, hour % 24));
        let rows = String::from_iter(hours.map(|hour| format!("post,{hour}:00:00Z,{hour}:10:00Z,60\n")));
        report_text(&load(format!("task,cycle,start,duration\n{rows}")), "from=2026-03-02&to=2026-03-03")
    };
    assert_says(&report_from(0), &["|Before: 24|"]);
    assert_says(&report_from(6), &["cover it only from 1 Mar", "|Before (in part): 18|"]);
    assert_says(&report_from(18), &["less than half of the period before"]);
}

#[test]
fn a_first_day_is_whole_although_the_clocks_go_forward_after_it() {
    let cycles = (28..31).flat_map(|day| ["06", "12", "18"].map(|hour| format!("2026-03-{day} {hour}")));
    let rows = String::from_iter(cycles.map(|hour| format!("post,{hour}:00,{hour}:10,60\n")));
    let engine = try_load(format!("task,cycle,start,duration\n{rows}"), &in_zone("Europe/Berlin")).unwrap();
    assert_says(&report_text(&engine, "from=2026-03-29&to=2026-03-30"), &["|Before: 3|"]);
}

#[test]
fn a_clusters_dates_are_those_on_which_its_jobs_ran() {
    let job = "1|sim|2026-03-02T01:00:00|2026-03-05T20:00:00|2026-03-06T02:00:00|COMPLETED|4";
    let engine = load(format!("JobID|JobName|Submit|Start|End|State|NCPUS\n{job}\n"));
    assert_says(&report_text(&engine, ""), &["report, 5 – 6 Mar 2026", "The data covers 5 – 6 Mar 2026."]);
    let refusal = written(&engine, Report::Html(ReportOptions::default()), "from=2026-03-02&to=2026-03-03");
    assert_says(&refusal.unwrap_err(), &["No job ran on these dates", "5 – 6 Mar 2026"]);
}
