//! Messages, as Elasticsearch, elasticdump, Kibana and the listing give them.

use runlens::{Engine, ReadOptions};

use crate::support::*;

/// The attempts that every sample in `exports/` holds.
const ATTEMPTS: [&str; 2] =
    ["2025-03-05 04:10:00.250 04:10:05 04:20:00 failed", "2025-03-05 04:21:00 04:21:02.500 04:50:00 complete"];

#[test]
fn each_export_gives_the_same_attempts() {
    for name in ["search.json", "elasticdump.ndjson", "kibana.csv"] {
        let engine = load(sample_text(&format!("exports/{name}")));
        assert_eq!(fields(&engine, "cycle submitted started ended outcome"), ATTEMPTS, "{name}");
        let expected = ["/fc/forecast login:31071 27949969 trap", "/fc/forecast login:31071 27949970 -"];
        assert_eq!(fields(&engine, "task server job reason"), expected, "{name}");
        assert_eq!(problems(&engine), [], "{name}");
        assert_eq!(warnings(&engine), "", "{name}");
    }
}

#[test]
fn a_listings_task_is_named_after_its_file() {
    let listing = sample_text("exports/forecast.txt");
    let engine = Engine::new(vec![
        runlens::read("logs/forecast.txt", listing.as_bytes(), &ReadOptions::default()).remove(0).unwrap(),
    ]);
    assert_eq!(fields(&engine, "cycle submitted started ended outcome"), ATTEMPTS);
    assert_eq!(fields(&engine, "task"), ["forecast"; 2]);
}

#[test]
fn the_source_zone_moves_only_times_that_have_none() {
    let starts = |name| fields(&try_load(sample_text(name), &in_zone("Asia/Shanghai")).unwrap(), "started").remove(0);
    assert_eq!([starts("exports/kibana.csv"), starts("exports/search.json")], ["20:10:05", "04:10:05"]);
}

#[test]
fn an_export_that_was_cut_short_is_warned_of() {
    let search = sample_text("exports/search.json");
    let not_paged = load(search.replace(r#""value":6"#, r#""value":7000"#));
    assert!(warnings(&not_paged).contains("matched 7,000 messages, and the file holds only 6"));
    assert!(warnings(&load(search.replace(r#""timed_out":false"#, r#""timed_out":true"#))).contains("timed out"));
    let kibana = sample_text("exports/kibana.csv");
    let lines: Vec<&str> = kibana.split_inclusive('\n').collect();
    let is_warned = |rows| warnings(&load(lines[0].to_owned() + &lines[1].repeat(rows))).contains("exactly 10,000");
    assert_eq!([9_999, 10_000, 10_001].map(is_warned), [false, true, false]);
}

#[test]
fn a_reply_on_one_line_may_be_longer_than_a_record() {
    let hits = sample_text("exports/elasticdump.ndjson").trim().replace('\n', ",");
    let reply = format!(r#"{{"hits":{{"total":6000,"hits":[{}]}}}}"#, vec![hits; 1_000].join(","));
    assert!(reply.len() > 1 << 20);
    assert_eq!(fields(&load(reply), "cycle submitted started ended outcome"), ATTEMPTS);
}
