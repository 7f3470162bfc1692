//! What every command does with its files, and with a wrong call.

use super::*;

#[test]
fn damage_is_a_warning_and_the_rest_is_the_result() {
    let ran = runlens("situations - Cargo.toml", &(message("/s/t", 1, "04:00:00", "submit") + "{\"time\":"));
    assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap()[0]["situation"], "submit");
    assert!(
        ["standard input: 1 record skipped", "line 2", "Cargo.toml: Found"]
            .iter()
            .all(|text| ran.stderr.contains(text)),
        "{}",
        ran.stderr
    );
    assert_eq!(ran.code, 0);
}

#[test]
fn unusable_input_exits_with_1_and_a_wrong_call_with_2() {
    for (arguments, code) in [
        ("runs no-such-file", 1),
        ("runs Cargo.toml", 1),
        ("runs -", 1),
        ("runs", 2),
        ("walks -", 2),
        ("tasks - --depth 0", 2),
        ("runs - --from tomorrow", 2),
        ("runs - --from 2021-01-02 --to 2021-01-01", 2),
        ("runs - --zone Mars/Olympus", 2),
    ] {
        let ran = runlens(arguments, "");
        assert_eq!((ran.code, &*ran.stdout, ran.stderr.is_empty()), (code, "", false), "{arguments}");
    }
}

#[test]
fn names_stay_text_in_a_terminal_and_a_spreadsheet() {
    let name = "=cmd|'x'!A1,\"\u{1b}[2J\n";
    let log = message(&format!("{name}."), 1, "04:00:00", "submit");
    assert!(runlens("runs - --format csv", &log).stdout.contains("\n\"'=cmd|'x'!A1,\"\"\\u{1b}[2J\\n.\","));
    assert!(!runlens("runs -", &log).stdout.contains('\u{1b}'));
    let rows: Value = serde_json::from_str(&runlens("runs - --format json", &log).stdout).unwrap();
    assert_eq!(rows[0]["task"], format!("{name}."));
}

#[test]
fn a_folder_of_several_formats_is_one_data_set() {
    let ran = runlens("runs tests/samples/tables tests/samples/slurm --format csv", "");
    assert_eq!((ran.code, ran.stdout.lines().count() - 1), (0, 4 + 3 + 2 + 3 + 6));
}

#[test]
fn a_question_names_the_option_that_answers_it() {
    for (table, option) in [
        ("Was,Von,Bis\na,2026-03-04 10:00,2026-03-04 11:00\n", "--map task=Was --map start=Von,end=Bis"),
        ("task,start,duration\na,03/04/2026 10:00,3600\n", "--dates month-first"),
        ("task;start;duration\na;2026-03-04 10:00;3,600\n", "--decimal point"),
        ("7|COMPLETED|2026-03-04T10:00:00|01:00:00\n", "--columns JobID,State,Start,Elapsed"),
    ] {
        let asked = runlens("runs -", table);
        assert!(asked.code == 1 && asked.stderr.contains(option.split(' ').next().unwrap()), "{}", asked.stderr);
        let answered = runlens(&format!("runs - --format csv --source-zone Asia/Tokyo {option}"), table);
        assert!(answered.stdout.contains("2026-03-04T01:00:00Z,2026-03-04T02:00:00Z,complete"), "{}", answered.stderr);
    }
}

#[test]
fn a_source_zone_of_utc_comes_before_an_abbreviation_in_a_header() {
    let table = "Task,Start (CET),End (CET)\na,2026-07-12 10:00,2026-07-12 11:00\n";
    assert!(runlens("runs - --format csv", table).stdout.contains("T08:00:00Z,2026-07-12T09:00:00Z"));
    assert!(runlens("runs - --format csv --source-zone UTC", table).stdout.contains("T10:00:00Z,2026-07-12T11:00:00Z"));
}

#[test]
fn an_unknown_status_names_the_option_that_explains_it() {
    let table = "task,start,end,status\na,0,9,WARN\n";
    assert!(runlens("runs -", table).stderr.contains("--status 'WARN=complete'"));
    let explained = runlens("runs - --format csv --status warn=failed", table);
    assert!(explained.stdout.contains(",failed,") && explained.stderr.is_empty());
}
