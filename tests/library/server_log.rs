//! The rules of `docs/ecflow.md` for the server's log.

use runlens::model::ProblemKind::*;

use crate::support::*;

/// Writes a log from lines such as `"4 active: /s/t"`, with semicolons between them.
///
/// Each begins with its second after [`MIDNIGHT`], and gets the level that ecFlow would give it.
pub fn log(lines: &str) -> String {
    let line = |line: &str| {
        let (second, text) = line.trim().split_once(' ').unwrap();
        let at = time(MIDNIGHT) + runlens::model::Span::seconds(second.parse().unwrap());
        let level = match text.split(' ').next().unwrap() {
            "zombie" => "ERR",
            state if state.ends_with(':') => "LOG",
            _ => "MSG",
        };
        format!("{level}:[{}] {text}\n", at.utc().format("%H:%M:%S %d.%m.%Y"))
    };
    lines.split(';').map(line).collect()
}

const BEGUN: &str = "0 submitted: /s/t job_size:9; 4 active: /s/t";

/// Asserts the attempts of a log in which these lines follow [`BEGUN`].
#[track_caller]
fn after_a_start(lines: &str, expected: &[&str]) {
    assert_eq!(attempts(&load(log(&format!("{BEGUN}; {lines}")))), expected);
}

#[test]
fn only_log_lines_change_a_state() {
    after_a_start("9 chd:complete /s/t; 10 chd:abort /s/t trap; 11 --requeue /s/t", &["0 4 - running"]);
}

#[test]
fn dates_need_no_padding() {
    let engine = load("LOG:[9:05:00 3.1.2025]  submitted: /s/t\nLOG:[09:05:07 03.01.2025]  active: /s/t\n");
    assert_eq!(fields(&engine, "cycle submitted wait_s"), ["2025-01-03 09:05:00 7"]);
}

#[test]
fn families_mirror_their_tasks_and_are_no_attempts() {
    let engine = load(log(
        "0 active: /s/f; 0 active: /s; 0 active: /; 1 active: /s/f/t.1; 9 complete: /s/f/t.1; 9 complete: /s/f",
    ));
    assert_eq!(fields(&engine, "task outcome"), ["/s/f/t.1 complete"]);
}

#[test]
fn an_abort_after_a_kill_is_killed_once() {
    after_a_start(
        "8 --kill /s :ops@h; 9 aborted: /s/t try-no: 1 reason: trap; \
         20 submitted: /s/t; 21 active: /s/t; 30 aborted: /s/t",
        &["0 4 9 killed", "20 21 30 failed"],
    );
}

#[test]
fn a_force_can_be_recursive_and_name_several_paths() {
    after_a_start("9 --force=complete /s/t :ops@h; 9 complete: /s/t", &["0 4 9 forced-complete"]);
    let engine = load(log("9 --force=complete recursive /s/f /s/c :ops@h; \
         9 complete: /s/f/a; 9 complete: /s/f/b; 9 complete: /s/f; 9 complete: /s/c"));
    assert_eq!(
        fields(&engine, "task outcome"),
        ["/s/c forced-complete", "/s/f/a forced-complete", "/s/f/b forced-complete"]
    );
}

#[test]
fn a_complete_that_no_job_earned_is_no_attempt() {
    after_a_start(
        "5 complete: /s/skipped; 6 chd:complete /s/u; 6 complete: /s/u",
        &["0 4 - running", "- - 6 complete"],
    );
}

#[test]
fn a_requeue_or_rerun_leaves_the_open_attempt_unknown() {
    after_a_start("9 queued: /s/t", &["0 4 - unknown"]);
    after_a_start("9 submitted: /s/t", &["0 4 - unknown", "9 - - submitted"]);
}

#[test]
fn a_job_can_fail_before_it_starts_or_is_made() {
    assert_eq!(
        attempts(&load(log("0 submitted: /s/a; 2 aborted: /s/a; 5 aborted: /s/b try-no: 1"))),
        ["0 - 2 failed", "- - 5 failed"]
    );
}

#[test]
fn a_zombie_changes_nothing_and_its_password_is_not_kept() {
    let engine =
        load(log(&format!("{BEGUN}; 9 chd:complete /s/t; 9 zombie chd:complete /s/t(active) password: hunter2")));
    assert_eq!(attempts(&engine), ["0 4 - running"]);
    assert!(!format!("{:?}", engine.summary()).contains("hunter2"));
}

#[test]
fn try_numbers_do_not_number_the_attempts() {
    let lines = "9 aborted: /s/t try-no: 1; 10 queued: /s/t; 11 submitted: /s/t; 12 aborted: /s/t try-no: 1";
    assert_eq!(fields(&load(log(&format!("{BEGUN}; {lines}"))), "attempt"), ["1", "2"]);
}

#[test]
fn no_whole_record_is_lost_beside_a_crash_or_a_label() {
    let crash =
        [log("0 submitted: /s/t").as_bytes(), b"LOG:[00:00:02 22.11.2020]  acti", log("4 active: /s/t").as_bytes()]
            .concat();
    let label =
        [b"MSG:[00:00:05 22.11.2020] chd:label info 'one\ntwo \xff' /s/t\n", log("9 complete: /s/t").as_bytes()]
            .concat();
    let engine = load([crash, label].concat());
    assert_eq!(attempts(&engine), ["0 4 9 complete"]);
    assert_eq!(problems(&engine), [(BadRow, 1, vec![2])]);
}

#[test]
fn bytes_that_are_not_utf8_read_as_their_replacement_does() {
    // In the second run, the first run's task has become a family. The question mark stands for the bad byte.
    let text = log("0 submitted: /s/t? job_size:1; 1 active: /s/t?; 2 complete: /s/t?; \
         10 submitted: /s/t?/u job_size:1; 10 submitted: /s/t?; \
         11 active: /s/t?/u; 11 active: /s/t?; \
         12 complete: /s/t?/u; 12 complete: /s/t?");
    let latin = Vec::from_iter(text.bytes().map(|byte| if byte == b'?' { 0xf6 } else { byte }));
    for engine in [load(latin), load(text.replace('?', "\u{fffd}"))] {
        assert_eq!(attempts(&engine), ["0 1 2 complete", "10 11 12 complete"]);
    }
}

#[test]
fn a_reason_loses_spaces_of_any_kind_around_it() {
    let engine = load(log("0 active: /s/t; 1 aborted: /s/t try-no: 1 reason: \u{a0}boom\u{3000}"));
    assert_eq!(fields(&engine, "reason"), ["boom"]);
}

#[test]
fn the_cycle_is_the_repeats_or_else_the_day_of_the_first_submission() {
    let night = "82800 submitted: /s/t; 82900 aborted: /s/t; 90000 submitted: /s/t; 90001 submitted: /s/u";
    let cycles = |lines: &str, day_starts: &str| {
        let options = options(|options| options.day_starts = day_starts.parse().unwrap());
        fields(&try_load(log(lines), &options).unwrap(), "cycle")
    };
    assert_eq!(cycles(night, "00:00"), ["2020-11-22", "2020-11-22", "2020-11-23"]);
    assert_eq!(cycles(night, "02:00"), ["2020-11-22"; 3]);
    assert_eq!(cycles(&format!("0 Repeat at /s:YMD set to value: '20201101'; {night}"), "00:00"), ["2020-11-01"; 3]);
}

#[test]
fn the_hour_that_autumn_repeats_is_told_apart_by_the_order_of_lines() {
    let lines = "LOG:[02:40:00 25.10.2026]  active: /s/t\nLOG:[02:10:00 25.10.2026]  complete: /s/t\n";
    assert_eq!(fields(&try_load(lines, &in_zone("Europe/Berlin")).unwrap(), "started run_s"), ["00:40:00 1800"]);
    assert!(warnings(&load(lines)).contains("set the source zone"));
}

#[test]
fn rotated_logs_join_in_any_order_and_may_overlap() {
    let whole = sample_text("ecflow/server.ecf.log");
    let lines: Vec<&str> = whole.split_inclusive('\n').collect();
    let parts = [&lines[7_000..], &lines[..3_001], &lines[2_500..7_000]].map(<[&str]>::concat);
    crate::known_answers::assert_attempts_are(
        &load_all(&parts.each_ref().map(String::as_str)),
        &sample_text("ecflow/truth.csv"),
    );
}

#[test]
fn a_task_does_not_follow_its_alias_as_a_family_follows_its_task() {
    after_a_start(
        "60 --force=complete recursive /s/t; 60 complete: /s/t/alias0; 60 complete: /s/t",
        &["0 4 60 forced-complete", "- - 60 forced-complete"],
    );
}

#[test]
fn a_family_s_line_needs_no_line_break_at_the_end() {
    let engine = load(log(&format!("{BEGUN}; 60 complete: /s/t; 60 complete: /s")).trim_end());
    assert_eq!(attempts(&engine), ["0 4 60 complete"]);
    assert_eq!(problems(&engine), []);
}

#[test]
fn two_logs_may_meet_or_overlap_at_any_line() {
    let whole = log(&format!(
        "{BEGUN}; 60 chd:complete /s/t; 60 complete: /s/t; 60 queued: /s/t; 60 submitted: /s/t job_size:9"
    ));
    let lines = Vec::from_iter(whole.split_inclusive('\n'));
    for (end, start) in (1..=6).flat_map(|end| (1..=end.min(5)).map(move |start| (end, start))) {
        let both = load_all(&[&lines[..end].concat(), &lines[start..].concat()]);
        assert_eq!(attempts(&both), ["0 4 60 complete", "60 - - submitted"], "{end} {start}");
    }
}

#[test]
fn a_clock_that_is_set_back_a_little_keeps_the_order_of_the_lines() {
    assert_eq!(
        attempts(&load(log("5 submitted: /s/t job_size:9; 4 active: /s/t; 60 complete: /s/t"))),
        ["5 4 60 complete"]
    );
}
