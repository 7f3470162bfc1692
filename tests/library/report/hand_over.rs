//! The hand-over note, against the recording's own record.

use super::*;

fn note_at(engine: &Engine, now: &str, keys: &str) -> String {
    let options = choices(|options| options.deadlines = vec!["*/00/products=06:30".parse().unwrap()]);
    written(&engine.cut_at(time(now)), Report::HandOver(options), keys).unwrap()
}

#[test]
fn it_counts_the_attempts_that_ended_in_its_24_hours_whatever_the_dates() {
    let engine = samples(&[RECORDING]);
    let truth = sample_text("ecflow/truth-messages.csv");
    for (from, to) in [("14T09", "15T09"), ("16T05", "17T05"), ("27T23", "28T23")] {
        let [from, to] = [from, to].map(|hour| format!("2026-10-{hour}:40:00Z"));
        let count = |outcome: &str| {
            let rows = truth.lines().map(|line| Vec::from_iter(line.split(',')));
            rows.filter(|row| row[5] > from.as_str() && row[5] <= to.as_str() && row[6] == outcome).count()
        };
        let note = note_at(&engine, &to, "to=2026-10-13");
        assert_says(&note, &[&format!("ended: {} complete, {} failed", count("complete"), count("failed"))]);
        assert!(note.len() < 2_000, "{note}");
    }
}

#[test]
fn it_tells_of_an_incident_for_one_day() {
    let engine = samples(&[RECORDING]);
    let late = note_at(&engine, "2026-10-25T09:00:00Z", "");
    assert_says(&late, &["up to 25 Oct 2026 09:00", "0 of 1 met", "/00/obs/fetch: Started 1 h 14 min late on 25 Oct"]);
    let next = note_at(&engine, "2026-10-26T09:00:00Z", "");
    assert!(next.contains("Deadlines: 1 of 1 met.") && !next.contains("obs/fetch"), "{next}");

    let forced = note_at(&engine, "2026-10-17T09:00:00Z", "");
    assert_says(&forced, &["/00/products/bufr failed 2 times", "It was forced complete."]);
    assert_says(&note_at(&engine, "2026-10-25T05:55:00Z", ""), &["Open now:", "is expected to end"]);
}

#[test]
fn a_log_that_has_gone_quiet_is_not_reported_as_a_good_day() {
    let note = note_at(&daily("2026-10-01", 0..14, |_| 10), "2026-10-16T09:00:00Z", "");
    assert_says(&note, &["Nothing ended in that time.", "/s/t"]);
}

#[test]
fn a_cluster_and_a_terminal_are_told_in_their_own_words() {
    let note = |names: &[&str]| written(&samples(names), Report::HandOver(ReportOptions::default()), "").unwrap();
    assert_says(&note(&CLUSTER), &["jobs ended: "]);
    assert_says(&note(&TERMINAL), &["The dispatcher received", "principles"]);
    assert!(!note(&TERMINAL).contains("attempts"));
}
