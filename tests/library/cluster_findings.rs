//! Findings about a cluster: those planted in the made-up month, and none where nothing is wrong.

use runlens::analysis::findings::{Among, FindingsQuery};
use runlens::present::findings::description;
use runlens::view::{Page, View};
use runlens::{Engine, Report};

use crate::support::*;
use crate::usage::month;

fn of_cluster(engine: &Engine, keys: &str) -> Vec<String> {
    let found =
        ask(engine, FindingsQuery { filter: view(keys).filter, among: Among::Cluster, page: 0, deadlines: Vec::new() });
    found.rows.iter().map(|row| description(&row.account)).collect()
}

/// The sample's README lists them.
#[test]
fn each_planted_trouble_is_found_and_nothing_else() {
    let found = of_cluster(&month(), "");
    let expected = [
        "cn07 failed",
        "Mar, a typical user’s jobs in compute queue for",
        "of user09 used 4.5% of their cores",
        "of user09 used 4% of their memory",
        "31 jobs were ended at their time limit",
        "18 jobs ran out of memory. All were jobs of user11.",
    ];
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert!(expected.iter().all(|part| found.iter().any(|text| text.contains(part))), "{found:#?}");
    assert!(found[0].starts_with("cn07") && found[0].contains("from 12 Mar to 16 Mar"), "{found:#?}");
    assert!(found.iter().any(|text| text.contains("asked for up to 32 cores, and 2 cores would have fitted 95%")));
}

#[test]
fn a_finding_leads_to_its_jobs_and_a_filter_keeps_only_its_own_findings() {
    let engine = month();
    let found =
        ask(&engine, FindingsQuery { filter: view("").filter, among: Among::Cluster, page: 0, deadlines: Vec::new() });
    let mut opened = View::default();
    opened.open_finding(&found.rows[0]);
    assert_eq!(
        (opened.page, opened.filter),
        (Page::Usage, view("where=node=cn07&from=2026-03-12&to=2026-03-17").filter)
    );
    assert_eq!(of_cluster(&engine, "where=partition=gpu"), [""; 0]);
    assert!(of_cluster(&engine, "where=user=user03").iter().all(|text| !text.contains("user09")));
}

#[test]
fn a_nextflow_process_that_asks_for_too_much_is_named() {
    let rows = rows(&load(sample_text("cluster/trace.tsv")), Report::Findings);
    let wasteful =
        Vec::from_iter(rows.iter().filter(|row| row["kind"] == "waste").map(|row| row["text"].as_str().unwrap()));
    assert_eq!(wasteful.len(), 2, "{wasteful:#?}");
    assert!(wasteful.iter().all(|text| text.starts_with("40 completed jobs of ALIGN")));
}

/// A month in which five users each submit two jobs a day. `wait` gives the seconds from the day and the user.
fn queueing(mut wait: impl FnMut(i64, i64) -> i64) -> Vec<String> {
    let at = |second: i64| time(MIDNIGHT) + runlens::model::Span::seconds(second);
    let mut text = "JobID|User|State|Submit|Start|End|NCPUS|JobName\n".to_owned();
    for id in 0..300 {
        let (day, user) = (id / 10, id % 5);
        let submit = day * 86_400 + id * 7_919 % 80_000;
        let start = submit + wait(day, user);
        text += &format!("{id}|u{user}|COMPLETED|{}|{}|{}|4|job{id}\n", at(submit), at(start), at(start + 600));
    }
    of_cluster(&load(text), "")
}

#[test]
fn a_queue_has_grown_only_if_most_users_feel_it_and_it_lasts() {
    let mut random = fastrand::Rng::with_seed(18);
    let grown = queueing(|day, _| if day >= 22 { 7_200 } else { 120 });
    assert_eq!(grown, ["Since 14 Dec, a typical user’s jobs queue for 2 h, where it was 2 min."]);
    assert_eq!(queueing(|day, user| if day >= 22 && user == 0 { 70_000 } else { 120 }), [""; 0]);
    assert_eq!(queueing(|day, _| if (15..24).contains(&day) { 7_200 } else { 120 }), [""; 0]);
    for _ in 0..20 {
        // The waits have a heavy tail, and no trend.
        assert_eq!(queueing(|_, _| (600.0 / (random.f64() + 0.01)) as i64), [""; 0]);
    }
}
