//! What operators do to an ecFlow suite, as its log and its messages show it. `docs/ecflow.md` has the rules.

use runlens::{Engine, Report};
use serde_json::json;

use crate::server_log::log;
use crate::support::*;

/// Like [`log`], with a bar for each semicolon within a line.
fn load_log(lines: &str) -> Engine {
    load(log(lines).replace('|', ";"))
}

/// One completed run of `/s/a`, which begins so many days after [`MIDNIGHT`].
fn run_on(day: i64) -> String {
    let at = day * 86_400 + 3_600;
    format!("{at} submitted: /s/a job_size:9; {} active: /s/a; {} complete: /s/a", at + 5, at + 60)
}

fn cycles(lines: &[&str]) -> Vec<String> {
    fields(&load_log(&lines.join("; ")), "cycle attempt")
}

#[test]
fn a_command_in_a_group_counts_as_it_does_alone() {
    let begun = "0 submitted: /s/t job_size:9; 4 active: /s/t";
    for (command, change, expected) in [
        ("--kill /s/t", "aborted", "0 4 9 killed"),
        ("--kill=/s", "aborted", "0 4 9 killed"),
        ("--force=complete recursive /s", "complete", "0 4 9 forced-complete"),
        ("--force=aborted /s/t", "aborted", "0 4 9 failed"),
        ("--force=queued /s/t", "queued", "0 4 - unknown"),
        ("--force=set /s/t:ready", "complete", "0 4 9 complete"),
        ("--zombie_kill=/s/t", "aborted", "0 4 9 failed"),
    ] {
        let alone = format!("{command} :op@h");
        let from_ui = format!("--group={command}| --sync=1 20 3 :op@h");
        let after_another = format!("--group=--suspend /s/u| {command}| --sync=1 20 3 :op@h");
        for request in [alone, from_ui, after_another] {
            assert_eq!(
                attempts(&load_log(&format!("{begun}; 9 {request}; 9 {change}: /s/t"))),
                [expected],
                "{request}"
            );
        }
    }
}

#[test]
fn a_force_explains_only_a_change_to_its_own_state() {
    let engine = load_log("0 --force=queued recursive /s :op@h; 1 submitted: /s/t job_size:9; 3 active: /s/t");
    assert_eq!(attempts(&engine), ["1 3 - running"]);
}

#[test]
fn a_task_that_is_deleted_does_not_run_for_ever() {
    let engine = load_log("0 submitted: /s/t job_size:9; 4 active: /s/t; 9 --delete force yes /s :op@h");
    assert_eq!(attempts(&engine), ["0 4 - unknown"]);
}

#[test]
fn an_altered_repeat_gives_the_next_cycle() {
    let step = "3700 Repeat at /s:YMD set to value: '20201123'";
    let alter = "9000 --group=--alter change repeat 20201201 /s| --sync=1 2 3 :op@h";
    assert_eq!(cycles(&[&run_on(0), step, alter, &run_on(1)]), ["2020-11-22 1", "2020-12-01 1"]);
}

#[test]
fn where_no_steps_are_logged_an_altered_date_holds_for_one_run() {
    let alter = "9000 --alter change repeat 20201110 /s :op@h";
    assert_eq!(cycles(&[&run_on(0), alter, &run_on(1), &run_on(2)]), ["2020-11-10 1", "2020-11-22 1", "2020-11-24 1"]);
}

#[test]
fn a_repeat_that_a_requeue_resets_says_nothing_of_the_cycle_before() {
    let reset = "9000 --requeue /s :op@h; 9000 queued: /s; 9000 Repeat at /s:YMD set to value: '20190101'";
    let alter = "9100 --alter change repeat 20201123 /s :op@h";
    assert_eq!(cycles(&[&run_on(0), reset, alter, &run_on(1)]), ["2020-11-22 1", "2020-11-23 1"]);
    assert_eq!(cycles(&[&run_on(0), reset, &run_on(1)]), ["2019-01-01 1", "2020-11-22 1"]);
}

#[test]
fn after_a_begin_or_a_replace_the_old_date_no_longer_holds() {
    let step = "3700 Repeat at /s:YMD set to value: '20201123'";
    let next_step = "435700 Repeat at /s:YMD set to value: '20201126'";
    for restart in ["9000 --begin=s --force :op@h", "9000 --replace=/s /home/op/s.def parent :op@h"] {
        assert_eq!(cycles(&[&run_on(0), step, restart, &run_on(5), next_step]), ["2020-11-22 1", "2020-11-25 1"]);
    }
}

fn with_operator(task_steps: &str, command: &str) -> Engine {
    load(day("/s/f/a", task_steps) + &day("/s/control", command))
}

#[test]
fn a_kill_message_makes_the_next_abort_a_kill() {
    for target in ["/s/f/a", "/s/f", "/s/other /s"] {
        let steps = "0 submit, 4 init #5, 22 abort #5 trap, 30 submit, 31 init #6, 40 abort #6";
        let engine = with_operator(steps, &format!("20 kill {target}"));
        assert_eq!(attempts(&engine), ["0 4 22 killed", "30 31 40 failed"], "{target}");
    }
    assert_eq!(attempts(&with_operator("0 submit, 4 init, 30 complete", "20 kill /s/f/a")), ["0 4 30 complete"]);
    assert_eq!(attempts(&with_operator("0 submit, 4 init, 30 abort", "20 kill /s/f/ab")), ["0 4 30 failed"]);
}

#[test]
fn a_force_on_a_family_is_no_task_and_reaches_its_tasks_if_it_is_recursive() {
    let force = "20 force complete recursive /s/f";
    assert_eq!(attempts(&with_operator("0 submit, 4 init", force)), ["0 4 20 forced-complete"]);
    assert_eq!(attempts(&with_operator("0 submit, 4 init, 90 complete", force)), ["0 4 20 forced-complete"]);
    assert_eq!(attempts(&with_operator("0 submit, 4 init, 9 complete", force)), ["0 4 9 complete"]);
    assert_eq!(
        attempts(&with_operator("0 submit, 4 init, 9 abort", force)),
        ["0 4 9 failed", "- - 20 forced-complete"]
    );
    assert_eq!(attempts(&with_operator("0 submit, 4 init", "20 force complete /s/f")), ["0 4 - running"]);
}

#[test]
fn a_familys_forced_complete_counts_after_an_earlier_force() {
    for (steps, state, first) in [
        ("0 submit, 4 init", "aborted", "0 4 20 failed"),
        ("0 submit, 4 init, 9 abort", "queued", "0 4 9 failed"),
        ("0 submit, 4 init, 9 abort", "aborted", "0 4 9 failed"),
    ] {
        for target in ["/s/f/a", "recursive /s/f"] {
            let engine = with_operator(steps, &format!("20 force {state} {target}, 25 force complete {target}"));
            assert_eq!(attempts(&engine), [first, "- - 25 forced-complete"], "{steps}, {state} {target}");
        }
    }
}

#[test]
fn a_familys_force_from_another_cycle_ends_only_the_attempt_that_is_open() {
    let next_day = |task: &str, steps: &str| day(task, steps).replace("20201122", "20201123");
    let force = next_day("/s/control", "20 force complete recursive /s/f");
    let forced = |log: String| attempts(&load(log + &force));
    assert_eq!(forced(day("/s/f/a", "0 submit, 4 init")), ["0 4 20 forced-complete"]);
    assert_eq!(forced(day("/s/f/a", "0 submit, 4 init, 9 abort")), ["0 4 9 failed"]);
    assert_eq!(
        forced(day("/s/f/a", "0 submit, 4 init") + &next_day("/s/f/a", "12 submit, 14 init")),
        ["0 4 - unknown", "12 14 20 forced-complete"]
    );
}

#[test]
fn a_recursive_force_makes_no_task_of_its_path() {
    for (target, expected) in [("/s/g", "running"), ("/s/f/", "forced-complete"), ("/s/f/a/", "forced-complete")] {
        let engine = with_operator("0 submit, 4 init", &format!("20 force complete recursive {target}"));
        assert_eq!(fields(&engine, "task outcome"), [format!("/s/f/a {expected}")], "{target}");
    }
}

#[test]
fn a_search_may_give_the_fields_apart_from_the_source() {
    let flat = json!({"time": MIDNIGHT, "data.command": "abort", "data.args": "trap", "data.ecf_name": "/s/a", "data.ecf_date": 20201122});
    let listed = serde_json::Map::from_iter(
        flat.as_object().unwrap().iter().map(|(name, value)| (name.clone(), json!([value]))),
    );
    for hit in [json!({"_id": "1", "fields": listed}), json!({"_id": "1", "_source": flat})] {
        let engine = load(json!({"hits": {"total": {"value": 1}, "hits": [hit]}}).to_string());
        assert_eq!(fields(&engine, "task cycle outcome reason"), ["/s/a 2020-11-22 failed trap"]);
    }
}

/// Each dependency of a definition that is loaded alone, as `"b a end"`.
fn dependencies(definition: &str) -> Vec<String> {
    let brief = |row: &serde_json::Value| {
        ["task", "waits_for", "on"].map(|field| row[field].as_str().unwrap().trim_start_matches("/s/")).join(" ")
    };
    rows(&load(definition), Report::Dependencies).iter().map(brief).collect()
}

#[test]
fn a_semicolon_ends_a_statement_outside_quotes_and_comments() {
    let definition = "suite s; task a; task b\n trigger a == complete\n edit X 'y; task z'; task c; trigger b == complete # ; task d\nendsuite\n";
    assert_eq!(dependencies(definition), ["b a end", "c b end"]);
    assert_eq!(load(definition).summary().sources[0].records, 4);
}

#[test]
fn a_task_may_be_named_like_a_word_of_the_expression() {
    for (name, expression, on) in [
        ("NE", "NE == complete", "end"),
        ("set", "(set eq complete)", "end"),
        ("00", "00==complete AND 1 < 2", "end"),
        ("cal", "cal:step ge 4", "progress"),
        ("a", "a<flag>late", "progress"),
        ("a", "a == active", "progress"),
        ("a", "cal::date_to_julian(a:YMD) > 3 or :DT >= 20260318T000000", "progress"),
    ] {
        let others = ["late", "flag", "20260318T000000", "1"].map(|other| format!("task {other}\n")).concat();
        let definition = format!("suite s\n{others}task {name}\ntask z\ntrigger {expression}\nendsuite\n");
        assert_eq!(dependencies(&definition), [format!("z {name} {on}")], "{expression}");
    }
}

#[test]
fn a_large_family_is_listed_once_for_each_task_that_waits() {
    let tasks = String::from_iter((0..150).map(|nth| format!("task t{nth}\n")));
    let definition =
        format!("suite s\nfamily a\n{tasks}endfamily\nfamily b\ntrigger a == complete\n{tasks}endfamily\nendsuite\n");
    let listed = rows(&load(definition), Report::Dependencies);
    assert_eq!(listed.len(), 150);
    assert!(listed.iter().all(|row| row["waits_for"] == "/s/a" && row["waits_for_tasks"] == 150));
}
