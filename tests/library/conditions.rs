//! Conditions on each dimension, and what neutral names make of them and of the labels.

use std::io::Read;

use flate2::read::GzDecoder;
use runlens::{Engine, Filter, Output, PackOptions, Report, Zone};

use crate::support::*;

const JOBS: &str = "\
    task,job,user,account,partition,qos,process,status,start,end,cores,node,Continent\n\
    /ocean/waves,1,ingrid,marine,bigmem,urgent,swell,ok,2026-03-29 23:00,2026-03-30 01:00,8,\"cray[08-11]\",arctic\n\
    /ocean/tides,2,ingrid,marine,serial,modest,swell,failed,2026-03-31 08:00,2026-03-31 08:00:30,1,cray1,pacific\n\
    /land/rivers,3,joseph,inland,serial,modest,runoff,ok,2026-04-01 08:00,2026-04-01 08:00:40,5,cray11,\n";

/// Each condition, and the jobs that meet it.
const CASES: [(&str, &str); 20] = [
    ("user=ingrid", "1 2"),
    ("account=inland", "3"),
    ("partition=bigmem", "1"),
    ("queue=serial", "2 3"),
    ("qos=urgent", "1"),
    ("process=runoff", "3"),
    ("node=cray11", "1 3"),
    ("node=cray1", "2"),
    ("size=5-8", "1 3"),
    ("size=1", "2"),
    ("length=0-1m", "2 3"),
    ("day=2026-03-30", "1"),
    ("week=2026-W13", "1"),
    ("month=2026-03", "1 2"),
    ("task=/ocean/tides", "2"),
    ("suite=ocean", "1 2"),
    ("outcome=failed", "2"),
    ("Continent=arctic", "1"),
    ("continent=", "3"),
    ("cores=5", "3"),
];

fn only(condition: &str) -> Filter {
    let mut filter = Filter::default();
    filter.conditions = vec![condition.parse().unwrap()];
    filter
}

fn jobs(engine: &Engine, filter: &Filter) -> String {
    let rows = filtered_rows(engine, Report::Runs, filter);
    let mut jobs = Vec::from_iter(rows.iter().map(|row| row["job"].as_str().unwrap()));
    jobs.sort_unstable();
    jobs.join(" ")
}

fn snapshot(engine: &Engine, options: PackOptions) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.report(Report::Pack(options), &Filter::default(), Zone::UTC, Output::Table, &mut bytes).unwrap();
    bytes
}

#[test]
fn each_dimension_can_be_asked_for_also_in_a_snapshot() {
    let engine = load(JOBS);
    let opened = load(snapshot(&engine, PackOptions::default()));
    for (condition, expected) in CASES {
        assert_eq!([&engine, &opened].map(|data| jobs(data, &only(condition))), [expected; 2], "{condition}");
    }
}

#[test]
fn an_unknown_key_is_refused_with_those_that_there_are() {
    let error = object(&load(JOBS), Report::Runs, &only("contnent=arctic")).unwrap_err();
    assert!(error.contains("no “contnent”") && error.contains("continent") && error.contains("account"), "{error}");
}

#[test]
fn neutral_names_hide_every_label_and_keep_what_each_condition_selects() {
    const HEADER_BYTES: usize = 6;
    let names = "ocean waves tides land rivers ingrid joseph marine bigmem serial urgent modest swell runoff cray \
        continent arctic pacific";
    let engine = load(JOBS);
    for (condition, expected) in CASES {
        let mut options = PackOptions::default();
        options.neutral_names = true;
        options.view = format!("where={}", condition.replace('=', "%3D"));
        let packed = snapshot(&engine, options);
        let mut content = Vec::new();
        GzDecoder::new(&packed[HEADER_BYTES..]).read_to_end(&mut content).unwrap();
        let content = String::from_utf8_lossy(&content).to_lowercase();
        assert_eq!(names.split(' ').find(|name| content.contains(name)), None, "{condition}");

        let opened = load(packed);
        assert_eq!(jobs(&opened, &view(&opened.summary().snapshot().unwrap().view).filter), expected, "{condition}");
    }
}
