//! The rules of `docs/slurm.md`, one test each.

use runlens::model::ProblemKind::*;
use runlens::read::Doubt;
use runlens::{Engine, ReadOptions, Report};

use crate::support::*;

const HEADER: &str = "JobID|JobName|State|Submit|Start|End|Elapsed|NodeList";

/// The rows below [`HEADER`], with a date in place of each `@`.
fn sacct(rows: &[&str]) -> String {
    format!("{HEADER}\n{}\n", rows.join("\n").replace('@', "2026-03-17T"))
}

fn jobs(rows: &[&str]) -> Engine {
    load(sacct(rows))
}

#[test]
fn the_four_shapes_give_the_same_jobs() {
    for shape in ["parsable2.txt", "parsable.txt", "columns.txt", "jobs.json"] {
        let engine = load(sample_text(&format!("slurm/{shape}")));
        let expected = [
            "dock 500_3 1 09:00:00 09:01:00 09:31:00 failed [gpu7] 4 chem",
            "fold 510 1 09:10:00 - 09:15:00 killed [] - chem",
            "post 402 1 08:05:00 08:06:00 08:16:00 failed [r2-11] 8 ana",
            "post 402 2 08:16:05 08:20:00 08:45:00 complete [r2-14] 8 ana",
            "train 511 1 09:20:00 09:21:00 - running [gpu7] 16 chem",
            "wrf 401 1 08:00:00 08:00:30 09:00:30 complete [r2-09 r2-10] 128 ana",
        ];
        assert_eq!(
            fields(&engine, "task job attempt submitted started ended outcome resources cores group"),
            expected,
            "{shape}"
        );
        assert_eq!(problems(&engine), [], "{shape}");
    }
}

#[test]
fn columns_come_in_any_order_and_case() {
    let engine = load("END|state|start|JOBID\n2026-03-17T09:00:00|FAILED|2026-03-17T08:00:00|7\n");
    assert_eq!(fields(&engine, "task cycle run_s outcome"), ["7 2026-03-17 3600 failed"]);
}

#[test]
fn with_no_header_the_columns_are_asked_for() {
    let file = "7|wrf|COMPLETED|2026-03-17T08:00:00|2026-03-17T09:00:00\n";
    let asked = try_load(file, &ReadOptions::default()).err().unwrap();
    assert!(matches!(asked.doubt, Some(Doubt::NoHeader(_))), "{asked}");
    let named =
        |names: &str| try_load(file, &options(|options| options.columns = names.split(',').map(Into::into).collect()));
    assert_eq!(fields(&named("JobID,JobName,State,Start,End").unwrap(), "task run_s"), ["wrf 3600"]);
    assert!(named("JobID,State,End").err().unwrap().to_string().contains("5 fields, and 3 columns"));
}

#[test]
fn steps_are_not_jobs() {
    let rows = ["401", "401.batch", "401.extern", "401.0"]
        .map(|id| format!("{id}|a|COMPLETED|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1"));
    assert_eq!(fields(&jobs(&rows.each_ref().map(String::as_str)), "job"), ["401"]);
}

#[test]
fn array_elements_and_parts_are_jobs() {
    let engine = jobs(&[
        "500_3|a|COMPLETED|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1",
        "500_[4-6,9%2]|a|PENDING|@08:00:00|Unknown|Unknown|00:00:00|None assigned",
        "93+1|b|COMPLETED|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1",
    ]);
    let expected = [
        "500_3 1 complete",
        "500_4 1 submitted",
        "500_5 1 submitted",
        "500_6 1 submitted",
        "500_9 1 submitted",
        "93+1 1 complete",
    ];
    assert_eq!(fields(&engine, "job attempt outcome"), expected);
}

#[test]
fn an_id_twice_is_a_retry_unless_it_was_reused() {
    for state in ["REQUEUED", "PREEMPTED", "NODE_FAIL"] {
        let engine = jobs(&[
            &format!("7|a|{state}|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1"),
            "7|a|COMPLETED|@08:00:00|@08:05:00|@08:06:00|00:01:00|n2",
            "7|a|COMPLETED|2029-01-05T08:00:00|2029-01-05T08:00:00|2029-01-05T08:01:00|00:01:00|n1",
        ]);
        assert_eq!(
            fields(&engine, "cycle attempt outcome"),
            ["2026-03-17 1 failed", "2026-03-17 2 complete", "2029-01-05 1 complete"]
        );
    }
}

#[test]
fn cancelled_is_killed_and_slurms_word_is_the_reason() {
    for (state, outcome) in
        [("CANCELLED by 123", "killed"), ("CANCELLED+", "killed"), ("OUT_OF_ME+", "failed"), ("TIMEOUT", "failed")]
    {
        let engine = jobs(&[&format!("7|a|{state}|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1")]);
        assert_eq!(fields(&engine, "outcome reason"), [format!("{outcome} {state}")]);
    }
}

#[test]
fn a_job_cancelled_while_pending_has_only_a_wait() {
    for start in ["None", "Unknown", "@08:05:00"] {
        let engine = jobs(&[&format!("7|a|CANCELLED by 0|@08:00:00|{start}|@08:05:00|00:00:00|None assigned")]);
        assert_eq!(fields(&engine, "wait_s run_s resources"), ["300 - []"], "{start}");
    }
}

#[test]
fn node_ranges_are_spelled_out_up_to_the_limit() {
    let on = |nodes: &str| sacct(&[&format!("7|a|COMPLETED|@08:00:00|@08:00:00|@08:01:00|00:01:00|{nodes}")]);
    assert_eq!(fields(&load(on("r2-[09-11,14],gpu7")), "resources"), ["[r2-09 r2-10 r2-11 r2-14 gpu7]"]);
    assert_eq!(rows(&load(on("n[1-100000]")), Report::Runs)[0]["resources"].as_array().unwrap().len(), 100_000);
    assert!(refusal(on("n[0-100000]")).contains("Line 2 lists more nodes than the limit of 100,000"));
}

#[test]
fn elapsed_has_days_or_only_minutes() {
    for (elapsed, seconds) in [("1-02:03:04", "93784"), ("12:30", "750"), ("11:45.500", "705.5")] {
        let engine = load(format!("JobID|State|Start|Elapsed\n7|COMPLETED|2026-03-17T08:00:00|{elapsed}\n"));
        assert_eq!(fields(&engine, "run_s"), [seconds]);
    }
}

#[test]
fn a_name_takes_its_bars_and_line_breaks() {
    let rest = "COMPLETED|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1";
    let engine = jobs(&[&format!("7|a|b||c|{rest}"), &format!("8|two\nlines|{rest}"), &format!("9|z|{rest}")]);
    assert_eq!(fields(&engine, "task job"), ["a|b||c 7", "two\nlines 8", "z 9"]);
    let name_last =
        "JobID|State|Start|End|JobName\n7|FAILED|@08:00:00|@08:01:00|a|b\nc\n8|FAILED|@08:00:00|@08:01:00|z\n";
    assert_eq!(fields(&load(name_last.replace('@', "2026-03-17T")), "task"), ["a|b\nc", "z"]);
}

#[test]
fn a_bar_that_two_columns_could_take_is_reported() {
    let file =
        "JobID|State|Start|End|JobName|Comment\n7|FAILED|@08:00:00|@08:01:00|a|b|c\n8|FAILED|@08:00:00|@08:01:00|z|\n";
    let engine = load(file.replace('@', "2026-03-17T"));
    assert_eq!(fields(&engine, "job"), ["8"]);
    assert_eq!(problems(&engine), [(BadRow, 1, vec![2])]);
}

#[test]
fn elapsed_is_the_run_time_across_a_suspension_or_a_clock_change() {
    assert_eq!(
        fields(&jobs(&["7|a|COMPLETED|@08:00:00|@08:00:00|@10:00:00|00:45:00|n1"]), "ended run_s"),
        ["10:00:00 2700"]
    );
    // Berlin's clocks went back from 03:00 to 02:00.
    let autumn = sacct(&["7|a|COMPLETED|2026-10-25T02:40:00|2026-10-25T02:50:00|2026-10-25T02:10:00|00:20:00|n1"]);
    assert_eq!(
        fields(&try_load(&autumn, &in_zone("Europe/Berlin")).unwrap(), "started ended run_s"),
        ["00:50:00 01:10:00 1200"]
    );
    assert_eq!(fields(&load(autumn), "run_s"), ["1200"]);
}

#[test]
fn a_value_wider_than_the_ruler_shifts_its_row() {
    let file = sample_text("slurm/columns.txt")
        .replace("500_3        ", "500000000_123456 ")
        .replace("  CANCELLED ", " CANCELLED by 1234 ");
    assert_eq!(
        fields(&load(file), "job outcome ended")[..2],
        ["500000000_123456 failed 09:31:00", "510 killed 09:15:00"]
    );
}

#[test]
fn a_state_in_json_is_a_string_or_an_array_and_an_end_of_0_is_none() {
    for state in [r#""RUNNING""#, r#"["RUNNING"]"#] {
        let time = r#"{"submission":1773734400,"start":1773734460,"end":0}"#;
        let job = format!(r#"{{"job_id":7,"state":{{"current":{state}}},"time":{time}}}"#);
        assert_eq!(
            fields(&load(format!(r#"{{"meta":{{}},"jobs":[{job}]}}"#)), "started ended outcome"),
            ["08:01:00 - running"]
        );
    }
}

#[test]
fn overlapping_exports_count_a_job_once_as_it_was_last_seen() {
    let earlier = sacct(&[
        "7|a|RUNNING|@08:00:00|@08:00:00|Unknown|00:00:30|n1",
        "8|b|PENDING|@08:00:00|Unknown|Unknown|00:00:00|None assigned",
    ]);
    let later = sacct(&[
        "7|a|COMPLETED|@08:00:00|@08:00:00|@08:01:00|00:01:00|n1",
        "8|b|FAILED|@08:00:00|@08:01:00|@08:02:00|00:01:00|n1",
    ]);
    assert_eq!(fields(&load_all(&[&later, &earlier, &later]), "job outcome run_s"), ["7 complete 60", "8 failed 60"]);
}

#[test]
fn a_step_whose_id_is_cut_off_is_still_no_job() {
    let row = |id: &str, name: &str| format!("{id:12} {name:7} COMPLETED 2026-03-05T10:00:00\n");
    let ruled = "JobID        JobName State     End\n------------ ------- --------- -------------------\n".to_owned();
    let engine =
        load(ruled + &row("12345678_12", "fit") + &row("12345678_12+", "solve") + &row("12345678_12+", "extern"));
    assert_eq!(fields(&engine, "task"), ["fit"]);
}

#[test]
fn an_error_from_sacct_is_no_part_of_a_name() {
    let engine = load("JobID|State|End|JobName\n1|COMPLETED|2026-03-05T10:00:00|wrf\nsacct: error: timed out\n");
    assert_eq!(fields(&engine, "task"), ["wrf"]);
    assert_eq!(engine.summary().damaged(), 1);
}

#[test]
fn a_markdown_fence_is_no_part_of_a_name() {
    for fence in ["```", "~~~"] {
        let engine = load(format!("{fence}\nJobID|State|End|JobName\n1|COMPLETED|2026-03-05T10:00:00|wrf\n{fence}\n"));
        assert_eq!(fields(&engine, "task"), ["wrf"]);
    }
}

#[test]
fn a_job_that_was_pending_in_an_earlier_export_gains_no_attempt() {
    let earlier = sacct(&["7|fit|PENDING|@10:00:00|Unknown|Unknown|00:00:00|None assigned"]);
    let later = sacct(&[
        "7|fit|REQUEUED|@10:00:00|@11:00:00|@11:10:00|00:10:00|n1",
        "7|fit|COMPLETED|@11:10:00|@12:00:00|@12:10:00|00:10:00|n1",
    ]);
    assert_eq!(fields(&load_all(&[&earlier, &later]), "outcome"), ["failed", "complete"]);
}

#[test]
fn a_count_that_cannot_be_read_is_left_empty_with_a_warning() {
    let times = "2026-03-17T08:00:00|2026-03-17T09:00:00";
    for header in ["JobID|State|Start|End|NCPUS", "task|status|start|end|cores"] {
        for (text, cores, warns) in [("8.0", "8", false), ("", "-", false), ("8 or so", "-", true), ("-8", "-", true)] {
            let engine = load(format!("{header}\n1|COMPLETED|{times}|4\n2|COMPLETED|{times}|{text}\n"));
            assert_eq!(fields(&engine, "cores"), ["4", cores], "{header} {text}");
            assert_eq!(warnings(&engine).contains("as a count"), warns, "{header} {text}");
        }
    }
}
