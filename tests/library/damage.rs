//! Bad records are skipped and shown, and bad files are refused with their cause.

use runlens::Report;
use runlens::model::ProblemKind::*;
use serde_json::Value;

use crate::support::*;

fn submit(task: &str) -> String {
    day(task, "0 submit")
}

#[test]
fn each_bad_record_is_counted_by_kind_with_its_line() {
    let lines = [
        submit("/s/a"),
        "Connection reset\n".into(),
        submit("/s/x").replace("2020-11-22T", "2020-13-22T"),
        submit("/s/x").replace("20201122", "yesterday"),
        submit(""),
        submit("/s/x").replace("ecflow-client", "production"),
        submit("/s/x").replace("null", "nil"),
        submit("/s/b"),
    ];
    let engine = load(lines.concat());
    assert_eq!(attempts(&engine).len(), 2);
    let expected = [
        (BrokenJson, 1, vec![7]),
        (NotARecord, 1, vec![2]),
        (MissingField, 1, vec![5]),
        (BadTime, 2, vec![3, 4]),
        (OtherMessage, 1, vec![6]),
    ];
    assert_eq!(problems(&engine), expected);
}

#[test]
fn a_record_cut_anywhere_takes_no_neighbour_with_it() {
    let [a, cut, b] = ["/s/a", "/s/x", "/s/b"].map(|task| serde_json::from_str::<Value>(&submit(task)).unwrap());
    let compact = cut.to_string();
    let pretty = format!("{cut:#}");
    let in_lines = (1..compact.len()).map(|length| format!("{a}\n{}\n{b}\n", &compact[..length]));
    let in_a_row = (1..pretty.len()).map(|length| format!("{a:#}\n{}\n{b:#}\n", &pretty[..length]));
    let at_the_end = (1..compact.len()).map(|length| format!("[{a},{b},{}", &compact[..length]));
    let after_a_crash = (10..compact.len())
        .filter(|&length| !compact[..length].ends_with([':', '[']))
        .map(|length| format!("{a}\n{}{b}\n", &compact[..length]));
    for log in in_lines.chain(in_a_row).chain(at_the_end).chain(after_a_crash) {
        let engine = load(&log);
        let tasks: Vec<_> = rows(&engine, Report::Runs).into_iter().map(|row| row["task"].clone()).collect();
        assert_eq!(tasks, ["/s/a", "/s/b"], "{log}");
        assert_eq!(engine.summary().damaged(), 1, "{log}");
    }
}

#[test]
fn an_array_that_is_never_closed_is_reported() {
    assert_eq!(problems(&load(format!("[{},", submit("/s/a")))), [(BrokenJson, 1, vec![2])]);
}

#[test]
fn lines_are_counted_through_pretty_records() {
    let message: Value = serde_json::from_str(&submit("/s/a")).unwrap();
    let pretty = format!("{message:#}\n");
    assert_eq!(problems(&load(format!("{pretty}oops"))), [(NotARecord, 1, vec![pretty.lines().count() as u64 + 1])]);
}

#[test]
fn a_file_with_nothing_usable_says_what_was_found_and_what_was_expected() {
    for (text, found) in [
        ("", "an empty file"),
        ("\u{0}\u{1}", "binary data"),
        ("Dear all, the suite is late", "“Dear all, the suite is late”"),
        (r#"{"name": "package"}"#, "JSON of another kind"),
        (&submit("/s/a").replace("20201122", ""), "line 1: data.ecf_date is missing"),
    ] {
        let refusal = refusal(text);
        assert!(refusal.contains(found) && refusal.contains("Expected"), "{refusal}");
    }
}

#[test]
fn limits_are_on_records_and_not_on_lines() {
    let padded = |bytes: usize| submit("/s/a").replace("null", &format!("\"{}\"", "x".repeat(bytes)));
    assert_eq!(attempts(&load(padded(1_000_000).repeat(3).replace('\n', ""))).len(), 1);
    assert!(refusal(padded(1 << 20)).contains("limit of 1 MiB"));

    let nested = |depth: usize| submit("/s/a").replace("null", &("[".repeat(depth - 2) + &"]".repeat(depth - 2)));
    assert_eq!(attempts(&load(nested(64))).len(), 1);
    assert!(refusal(nested(65)).contains("limit of 64"));
}
