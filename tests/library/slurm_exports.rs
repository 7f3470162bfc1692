//! What real versions of `sacct` write, in JSON and with other delimiters. `docs/slurm.md` has the rules.

use runlens::Engine;
use runlens::model::ProblemKind::*;
use serde_json::{Value, json};

use crate::support::*;

/// 10:00 on 17 March 2026.
const TEN: i64 = 1_773_741_600;
const NO_VALUE: i64 = 4_294_967_294;

/// A job that was submitted at ten. Its start and end are seconds after that.
fn job(id: u32, state: Value, start: i64, end: i64) -> Value {
    let time = json!({"submission": TEN, "eligible": TEN, "start": TEN + start, "end": TEN + end, "elapsed": end - start, "suspended": 0});
    json!({"job_id": id, "name": "fit", "nodes": "n1", "state": {"current": state}, "time": time, "steps": []})
}

fn with(mut job: Value, pointer: &str, value: Value) -> Value {
    *job.pointer_mut(pointer).unwrap() = value;
    job
}

fn reply(jobs: &[Value]) -> Engine {
    load(format!("{:#}", json!({"jobs": jobs, "meta": {}})))
}

#[test]
fn a_flag_takes_the_place_of_a_base_state_that_does_not_say_how_it_ended() {
    for (state, expected) in [
        (json!(["PENDING", "REQUEUED"]), "failed REQUEUED 3600"),
        (json!(["PENDING", "RESIZING"]), "unknown RESIZING 3600"),
        (json!(["PENDING", "REVOKED"]), "killed REVOKED 3600"),
        (json!(["PENDING", "LAUNCH_FAILED", "SPECIAL_EXIT"]), "failed SPECIAL_EXIT 3600"),
        (json!(["PENDING", "RESV_DEL_HOLD"]), "submitted - -"),
        (json!(["RUNNING", "SIGNALING"]), "running - -"),
        (json!(["NODE_FAIL", "REQUEUED"]), "failed NODE_FAIL 3600"),
        (json!(["COMPLETED", "COMPLETING"]), "complete - 3600"),
    ] {
        assert_eq!(fields(&reply(&[job(7, state.clone(), 60, 3_660)]), "outcome reason run_s"), [expected], "{state}");
    }
}

#[test]
fn the_number_for_no_value_is_no_time() {
    let cancelled = with(
        with(job(2, json!(["CANCELLED"]), 300, 300), "/time/start", NO_VALUE.into()),
        "/nodes",
        "None assigned".into(),
    );
    let as_text =
        "JobID|State|Submit|Start|End\n2|CANCELLED|2026-03-17T10:00:00|2106-02-07T06:28:14|2026-03-17T10:05:00\n";
    for engine in [reply(&[cancelled]), load(as_text)] {
        assert_eq!(fields(&engine, "started wait_s outcome"), ["- 300 killed"]);
        assert_eq!(problems(&engine), []);
    }
}

#[test]
fn a_start_that_is_only_the_eligible_time_is_worked_out() {
    let old = |job| with(job, "/time/start", TEN.into());
    let ended = old(job(1, "COMPLETED".into(), 7_200, 7_800));
    let suspended = with(
        with(old(job(2, "COMPLETED".into(), 7_200, 7_800)), "/time/elapsed", 500.into()),
        "/time/suspended",
        100.into(),
    );
    let batch_step = json!([{"step": {"name": "batch"}, "time": {"start": TEN + 7_200}}]);
    let running = with(with(old(job(3, "RUNNING".into(), 7_200, 7_800)), "/time/end", 0.into()), "/steps", batch_step);
    let at_once = job(4, "COMPLETED".into(), 0, 600);
    assert_eq!(
        fields(&reply(&[ended, suspended, running, at_once]), "wait_s run_s"),
        ["7200 600", "7200 500", "7200 -", "0 600"]
    );
}

#[test]
fn a_job_may_have_any_number_of_steps() {
    let step = json!({"step": {"name": "work"}, "tres": {"note": "x".repeat(4_000)}});
    for steps in [261, 300, 2_000] {
        let long = with(job(1, "COMPLETED".into(), 60, 660), "/steps", vec![step.clone(); steps].into());
        let jobs = [long, job(2, "FAILED".into(), 60, 90)];
        for engine in [reply(&jobs), load(json!({"jobs": jobs, "meta": {}}).to_string())] {
            assert_eq!(fields(&engine, "job run_s outcome"), ["1 600 complete", "2 30 failed"]);
            assert_eq!(problems(&engine), []);
        }
    }
}

#[test]
fn a_mask_of_bits_names_the_pending_elements() {
    let mut pending = job(50, json!(["PENDING"]), 0, 0);
    pending["array"] = json!({"job_id": 50, "task_id": {"set": false}, "task": "0xA31"});
    assert_eq!(fields(&reply(&[pending]), "job"), ["50_0", "50_4", "50_5", "50_9", "50_11"]);
}

#[test]
fn a_cut_list_gives_its_whole_items_and_a_warning() {
    for id in ["60_[1,3-4,4...]", "60_[1,3-4,...]", "60_[1,3-4,1+"] {
        let engine = load(format!("JobID|State|Submit|Start\n{id}|PENDING|2026-03-17T10:00:00|Unknown\n"));
        assert_eq!(fields(&engine, "job"), ["60_1", "60_3", "60_4"], "{id}");
        assert!(warnings(&engine).contains("SLURM_BITSTR_LEN=0"));
    }
}

fn with_delimiter(delimiter: &str, rows: &[&str]) -> String {
    rows.join("\n").replace('@', "2026-03-17T10:00:00").replace('~', delimiter) + "\n"
}

#[test]
fn any_delimiter_gives_the_same_jobs() {
    let rows = [
        "JobID~AllocTRES~ReqTRES~Partition~State~Start~End~NodeList~JobName",
        "1~cpu=8,mem=4G~cpu=8,mem=4G~a~COMPLETED~@~@~n[1,3]~fit",
        "1.batch~cpu=8~~~COMPLETED~@~@~n1~batch",
        "2~cpu=2~cpu=2~a~COMPLETED~@~@~cpu1,gpu[1,2]~mixed",
        "3~~cpu=1,mem=1G~a,b~CANCELLED~None~@~None assigned~queued",
        "4~cpu=1~cpu=1~a~FAILED~@~@~n1~rain, snow~hail",
        "5_[1,4]~~cpu=1~a~CANCELLED~None~@~None assigned~sweep",
    ];
    for delimiter in ["|", ",", ";", "\t", "^|^", "#", "<>", "SEP", "§"] {
        let engine = load(with_delimiter(delimiter, &rows));
        let expected = [
            "1 fit [n1 n3]",
            "2 mixed [cpu1 gpu1 gpu2]",
            "3 queued []",
            "4 rain, snow~hail [n1]",
            "5_1 sweep []",
            "5_4 sweep []",
        ];
        assert_eq!(
            fields(&engine, "job task resources"),
            expected.map(|job| job.replace('~', delimiter)),
            "{delimiter}"
        );
        assert_eq!(problems(&engine), [], "{delimiter}");
    }
}

#[test]
fn a_spreadsheets_padding_is_no_part_of_a_name() {
    let rows = [
        "JobID~State~Start~End~NodeList~JobName",
        "1~FAILED~@~@~n1~a~~~",
        "2~FAILED~@~@~n[1,3]~b~",
        "3~FAILED~@~@~n[1,3]~",
    ];
    assert_eq!(fields(&load(with_delimiter(",", &rows)), "task resources"), ["3 [n1 n3]", "a [n1]", "b [n1 n3]"]);
}

#[test]
fn a_comma_that_could_belong_to_two_columns_is_reported() {
    let rows = ["JobID~State~Start~End~JobName~NodeList", "1~FAILED~@~@~a~n1", "2~FAILED~@~@~run~cpu1,gpu1"];
    assert_eq!(problems(&load(with_delimiter(",", &rows))), [(BadRow, 1, vec![3])]);
}

#[test]
fn a_workflows_job_is_the_first_part_of_a_heterogeneous_one() {
    let part = |id| format!("{id}|model|TIMEOUT|2020-11-22T00:00:00|2020-11-22T00:01:00|2020-11-22T01:01:00\n");
    let jobs = format!("JobID|JobName|State|Submit|Start|End\n{}{}", part("93+0"), part("93+1"));
    let engine = load_all(&[&day("/s/model", "0 submit, 60 init #93"), &jobs]);
    assert_eq!(fields(&engine, "task job outcome reason"), ["/s/model 93 failed TIMEOUT", "model 93+1 failed TIMEOUT"]);
}

#[test]
fn two_exports_of_a_job_merge_whether_or_not_they_name_its_user() {
    let earlier = with_delimiter("|", &["JobID~User~State~Submit~Start~End", "1~u1~RUNNING~@~@~Unknown"]);
    let later = with_delimiter("|", &["JobID~State~Submit~Start~End", "1~COMPLETED~@~@~2026-03-17T10:09:00"]);
    assert_eq!(fields(&load_all(&[&earlier, &later]), "group outcome run_s"), ["u1 complete 540"]);
}
