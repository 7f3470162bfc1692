//! The command line, tested by running the real binary.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const RECORDING: &str = "tests/samples/ecflow/messages.ndjson";

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

fn runlens(arguments: &str, input: &str) -> Finished {
    let mut command = Command::new(env!("CARGO_BIN_EXE_runlens"));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { code: output.status.code().unwrap(), stdout, stderr }
}

fn message(task: &str, day: u8, clock: &str, command: &str) -> String {
    let data = json!({"command": command, "ecf_name": task, "ecf_date": format!("202101{day:02}")});
    format!("{}\n", json!({"time": format!("2021-01-{day:02}T{clock}Z"), "data": data}))
}

#[test]
fn report_replaces_only_a_report_and_prints_the_note() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.html");
    let report = |options: &str| runlens(&format!("report {RECORDING} -o {} {options}", out.display()), "");
    assert_eq!(report("--from 2026-10-26").code, 0);
    assert!(fs::read_to_string(&out).unwrap().contains("<section id=slower>"));
    assert_eq!(report("--leave-out slower,failures --neutral-names").code, 0);
    let second = fs::read_to_string(&out).unwrap();
    assert!(!second.contains("<section id=slower>") && !second.contains("global_fc"));

    for (options, code) in [("--from 2030-01-01", 1), ("missing.log", 1), ("--leave-out x", 2), ("--format csv", 2)] {
        assert_eq!((report(options).code, fs::read_to_string(&out).unwrap() == second), (code, true), "{options}");
    }
    fs::write(&out, "<!doctype html>").unwrap();
    assert_eq!((report("").code, &*fs::read_to_string(&out).unwrap()), (1, "<!doctype html>"));

    let note = runlens(&format!("report {RECORDING} --hand-over --now 2026-10-17T09:00Z --with-reasons"), "");
    assert!(note.stdout.contains("BUFR table 39 not found"), "{}", note.stdout);
    assert_eq!(runlens(&format!("report {RECORDING} --hand-over --from 2026-10-17"), "").code, 2);
}

#[test]
fn runs_as_csv() {
    let log = [("04:00:00", "submit"), ("04:00:01.5", "init"), ("04:10:00", "complete")]
        .map(|(clock, command)| message("/s/t", 1, clock, command));
    let ran = runlens("runs - --format csv", &log.concat());
    let lines: Vec<&str> = ran.stdout.lines().collect();
    assert!(lines[0].starts_with("task,cycle,attempt,submitted,started,ended,outcome,wait_s,run_s,resources,"));
    assert!(lines[1].starts_with(
        "/s/t,2021-01-01,1,2021-01-01T04:00:00Z,2021-01-01T04:00:01.500Z,2021-01-01T04:10:00Z,complete,1.5,598.5,,"
    ));
    assert_eq!((ran.code, lines.len(), &*ran.stderr), (0, 2, ""));
}

#[test]
fn deadlines_come_from_options_tables_and_snapshots() {
    let ran = runlens(&format!("deadlines {RECORDING} --deadline */00/products=06:30 --format csv"), "");
    assert!(ran.stdout.starts_with(
        "target,cycle,cycle_time,due,ended,margin_s,state\n*/00/products,2026-10-12,,2026-10-12T06:30:00Z,"
    ));
    assert_eq!((ran.code, ran.stdout.matches(",met").count(), ran.stdout.matches(",missed").count()), (0, 26, 2));
    let table = "task,deadline\n*/00/products,06:30\n";
    assert_eq!(runlens(&format!("deadlines {RECORDING} - --format csv"), table).stdout, ran.stdout);

    let folder = tempfile::tempdir().unwrap();
    let snapshot = folder.path().join("month.runlens").display().to_string();
    runlens(&format!("pack {RECORDING} --deadline */00/products=06:30 -o {snapshot}"), "");
    assert_eq!(runlens(&format!("deadlines {snapshot} --format csv"), "").stdout, ran.stdout);
    let missed = |more: &str| {
        runlens(&format!("findings {snapshot} --format csv {more}"), "").stdout.matches("\ndeadline,").count()
    };
    assert_eq!([missed(""), missed("--deadline */00/products=off")], [2, 0]);
}

#[test]
fn a_deadline_that_cannot_be_used_is_named() {
    for (option, code, words) in
        [("--deadline tape=6.30", 2, "“6.30”"), ("--deadline tap=06:30", 1, "“tap”"), ("", 1, "--deadline")]
    {
        let ran = runlens(&format!("deadlines {RECORDING} {option}"), "");
        assert!(ran.code == code && ran.stdout.is_empty() && ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn queue_gives_one_object_or_one_row_and_says_how_far_to_trust_it() {
    // The second job really waited a minute beside a free core. On one core it waits for the first job's ten.
    let jobs =
        "JobID|NCPUS|Submit|Start|End|State\n1|1|@00:00|@00:00|@10:00|COMPLETED\n2|1|@00:00|@01:00|@02:00|COMPLETED\n"
            .replace('@', "2026-03-02T00:");
    let json = r#"{"cores":2,"policy":"as-ran","jobs":2,"mean_queued_s":0,"p90_queued_s":0,"real_mean_queued_s":30,"#;
    assert!(runlens("queue -", &jobs).stdout.starts_with(json));
    let ran = runlens("queue - --cores 1 --policy FCFS --format csv", &jobs);
    assert_eq!(ran.stdout.lines().nth(1), Some("1,fcfs,2,300,540,30,54,0"));
    assert!(ran.stderr.contains("a mean of 0 s, against a real 30 s") && ran.stderr.contains("do not trust"));
    for wrong in ["--cores 0", "--cores -4", "--policy easy"] {
        assert_eq!(runlens(&format!("queue - {wrong}"), "").code, 2, "{wrong}");
    }
}

#[test]
fn a_depth_gives_families_from_their_first_start_to_their_last_end() {
    let log = [("/s/f/a", "04:00:00", "04:10:00"), ("/s/g/b", "04:20:00", "04:50:00")]
        .map(|(task, start, end)| message(task, 1, start, "init") + &message(task, 1, end, "complete"));
    assert_eq!(
        Vec::from_iter(runlens("tasks - --depth 1 --format csv", &log.concat()).stdout.lines()),
        [
            "task,runs,failed_attempts,median_s,p90_s,usual_start,usual_end,server",
            "/s,1,0,3000,3000,04:00:00,04:50:00,"
        ]
    );
    assert!(runlens("tasks - --depth 3", &log.concat()).stderr.contains("No task lies in a family of depth 3."));
}

#[test]
fn tasks_count_only_completed_attempts_in_their_times() {
    let days = [("04:00:00", "04:10:00"), ("04:02:00", "04:22:00"), ("04:04:00", "04:34:00"), ("06:00:00", "07:40:00")];
    let mut log: String = (1..)
        .zip(days)
        .map(|(day, (start, end))| message("/s/t", day, start, "init") + &message("/s/t", day, end, "complete"))
        .collect();
    log += &(message("/s/t", 5, "01:00:00", "init") + &message("/s/t", 5, "09:00:00", "abort"));
    let rows: Value = serde_json::from_str(&runlens("tasks - --format json", &log).stdout).unwrap();
    // The run times are 10, 20, 30 and 100 minutes. The usual times drop the first day and the fourth.
    let expected = json!({
        "runs": 5,
        "failed_attempts": 1,
        "median_s": 1500.0,
        "p90_s": 4740.0,
        "usual_start": "04:03:00",
        "usual_end": "04:28:00",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&rows[0][field], value, "{field}");
    }
    let table = runlens("tasks - --zone asia/shanghai", &log).stdout;
    assert!(["(Asia/Shanghai)", "12:03", "1 h 19 min"].iter().all(|text| table.contains(text)), "{table}");
}

#[test]
fn filters_narrow_the_rows() {
    for (filters, rows) in [
        ("", 962),
        ("--outcome killed", 1),
        ("--task /global_fc/00/products/bufr --from 2026-10-17 --to 2026-10-18", 3),
        ("--task */00/obs/* --to 2026-10-14", 8),
        ("--server ecf01", 962),
        ("--server backup", 0),
    ] {
        let ran = runlens(&format!("runs {RECORDING} --format csv {filters}"), "");
        assert_eq!((ran.code, ran.stdout.lines().count() - 1), (0, rows), "{filters}");
    }
}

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
fn balance_is_json_and_says_which_file_would_add_nodes() {
    let found: Value =
        serde_json::from_str(&runlens("balance tests/samples/plans/work_orders.csv", "").stdout).unwrap();
    assert_eq!((&found["imbalance"], &found["resources"][2]["busy_s"]), (&json!(1.44), &json!(183)));
    let table = runlens("balance tests/samples/plans/work_orders.csv --format table", "").stdout;
    assert!(table.contains("the imbalance 144%") && table.contains("3 min 3 s"), "{table}");
    let ran = runlens(&format!("balance {RECORDING}"), "");
    assert!(ran.code == 0 && ran.stderr.contains("sacct"), "{}", ran.stderr);
}

#[test]
fn plan_takes_a_list_or_machines() {
    let ran = runlens("plan - --strategy round-robin --workers 2 --format csv", "task,cost\na,3\nb,1\nc,2\n");
    assert_eq!(ran.stdout, "task,worker,cost,start,end\na,1,3,0,3\nb,2,1,0,1\nc,1,2,3,5\n");
    let ran = runlens("plan - --strategy greedy --machines tests/samples/plans/machines.csv", "task,size\na,4800\n");
    let found: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        (&found["workers"], &found["makespan"], &found["assignments"][0]["worker"]),
        (&json!(6), &json!(2), &json!("core-1"))
    );
}

#[test]
fn a_plan_is_refused_whole() {
    for (call, input, code, cause) in [
        ("plan tests/samples/plans/work_orders.csv -", "task,cost\na,-1\n", 1, "Line 2"),
        ("plan tests/samples/plans/needs.csv --machines -", "machine,mips\nm,0\n", 1, "Line 2"),
        ("plan tests/samples/plans/needs.csv --strategy qos", "", 1, "no machines"),
        ("plan tests/samples/plans/work_orders.csv --workers 0", "", 2, "from 1 to"),
        ("runs -", "task,cost\na,1\n", 1, "lists to plan with"),
    ] {
        let ran = runlens(call, input);
        assert!(
            (ran.code, &*ran.stdout) == (code, "") && ran.stderr.contains(cause),
            "{call}: {} {}",
            ran.code,
            ran.stderr
        );
    }
}

#[test]
fn dispatch_reads_what_simulate_prints() {
    let simulated = runlens("simulate tests/samples/terminal/scenario-1.json", "");
    let audit: Value = serde_json::from_str(&runlens("dispatch -", &simulated.stdout).stdout).unwrap();
    assert_eq!(
        (simulated.code, &audit["by_module"]["GOS"]["tasks"]),
        (0, &json!(simulated.stdout.lines().count() - 1))
    );
    assert!(runlens("dispatch - --format csv", &simulated.stdout).stdout.starts_with("by,name,tasks,assignment_rate,"));
    assert!(runlens("dispatch - --format table", &simulated.stdout).stdout.contains("Priority order kept: yes."));

    let down = runlens("simulate tests/samples/terminal/scenario-1.json --down 10.0.0.1 --print samples", "");
    assert!(down.stdout.contains("10.0.0.1:7000,disabled") && down.stderr.contains("assign-failed"), "{}", down.stderr);
    let impossible = runlens("simulate -", r#"{"runlens_scenario": 1, "servers": [{"address": "a", "cores": 0}]}"#);
    assert!(impossible.code == 1 && impossible.stderr.contains("servers[0].cores"), "{}", impossible.stderr);
}

#[test]
fn pilots_flags_a_script_with_no_end_and_suggests_a_timeout() {
    let ran = runlens("pilots tests/samples/pilots/pilots.log --format csv", "");
    assert!(
        ran.stdout.starts_with("started,ended,scripts,unfinished,busy_s,idle_s\n")
            && ran.stderr.contains("never ended"),
        "{}",
        ran.stderr
    );
    assert!(
        runlens("pilots tests/samples/pilots/pilots.log --replay --queue-wait 1h", "")
            .stdout
            .starts_with("A timeout of ")
    );
    assert_eq!(
        [runlens(&format!("pilots {RECORDING}"), "").code, runlens(&format!("dispatch {RECORDING}"), "").code],
        [1, 1]
    );
}

#[test]
fn pack_writes_a_snapshot_that_stands_in_for_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("month.runlens").display().to_string();
    let packed = runlens(&format!("pack {RECORDING} -o {out} --with-reasons"), "");
    assert_eq!((packed.code, &*packed.stdout), (0, ""));
    assert!(packed.stderr.contains("962 attempts of 34 tasks"), "{}", packed.stderr);
    let runs = |file: &str| runlens(&format!("runs {file} --format csv"), "").stdout;
    assert_eq!(runs(&out), runs(RECORDING));

    // A nightly run that fails leaves the last good one, and nothing else.
    assert_eq!(runlens(&format!("pack {RECORDING} -o {out} --task no-such"), "").code, 1);
    assert_eq!(runlens(&format!("pack {RECORDING} no-such-file -o {out}"), "").code, 1);
    assert_eq!((runs(&out), folder.path().read_dir().unwrap().count()), (runs(RECORDING), 1));
    assert_eq!(runlens(&format!("pack {RECORDING}"), "").code, 2);
}

/// Packs the recording into `output`.
fn pack_into(output: &Path) -> Finished {
    runlens(&format!("pack {RECORDING} -o {}", output.display()), "")
}

fn is_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89RLN")
}

#[test]
fn pack_replaces_only_a_snapshot_or_an_empty_file() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("first.log");
    fs::write(&log, "LOG:[04:00:00 1.1.2021]  active: /s/t\n").unwrap();
    for refused in [pack_into(&log), runlens(&format!("pack -o {0} {0}", log.display()), "")] {
        assert!(refused.code == 1 && refused.stderr.contains("first.log exists and is no snapshot"));
        assert!(fs::read_to_string(&log).unwrap().starts_with("LOG:"));
    }
    assert_eq!(pack_into(folder.path()).code, 1);

    fs::write(&log, "").unwrap();
    assert_eq!([pack_into(&log).code, pack_into(&log).code], [0, 0]);
    assert!(is_snapshot(&fs::read(&log).unwrap()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn pack_does_not_replace_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("own.runlens");
    assert_eq!(pack_into(&own).code, 0);
    let before = fs::read(&own).unwrap();
    for input in [&own, &folder.path().join("./own.runlens"), folder.path()] {
        let refused = runlens(&format!("pack {} --task forecast -o {}", input.display(), own.display()), "");
        assert!(refused.code == 1 && refused.stderr.contains("own.runlens is one of the files to read"));
        assert_eq!(fs::read(&own).unwrap(), before);
    }
}

#[test]
fn a_source_zone_of_utc_comes_before_an_abbreviation_in_a_header() {
    let table = "Task,Start (CET),End (CET)\na,2026-07-12 10:00,2026-07-12 11:00\n";
    assert!(runlens("runs - --format csv", table).stdout.contains("T08:00:00Z,2026-07-12T09:00:00Z"));
    assert!(runlens("runs - --format csv --source-zone UTC", table).stdout.contains("T10:00:00Z,2026-07-12T11:00:00Z"));
}

#[cfg(unix)]
#[test]
fn pack_keeps_a_files_mode_and_writes_through_links_and_pipes() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    assert_eq!(pack_into(&link).code, 0);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(pack_into(&link).code, 0);
    assert!(link.is_symlink() && is_snapshot(&fs::read(&file).unwrap()));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let piped = std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        assert_eq!(pack_into(&pipe).code, 0);
        reader.join().unwrap()
    });
    assert!(is_snapshot(&piped) && fs::metadata(&pipe).unwrap().file_type().is_fifo());
}

#[test]
fn an_unknown_status_names_the_option_that_explains_it() {
    let table = "task,start,end,status\na,0,9,WARN\n";
    assert!(runlens("runs -", table).stderr.contains("--status 'WARN=complete'"));
    let explained = runlens("runs - --format csv --status warn=failed", table);
    assert!(explained.stdout.contains(",failed,") && explained.stderr.is_empty());
}

#[test]
fn status_takes_its_now_in_the_zone_and_names_a_time_that_it_cannot_read() {
    let in_utc = runlens(&format!("status {RECORDING} --format csv --now 2026-10-25T05:55Z"), "").stdout;
    assert!(in_utc.starts_with("task,cycle,cycle_time,state,expected_end,earliest_end,latest_end,"));
    assert!(in_utc.contains("\n/global_fc/00/model/forecast,2026-10-25,,running,2026-10-25T06:4"));
    let in_tokyo = runlens(&format!("status {RECORDING} --format csv --now 2026-10-25T14:55 --zone Asia/Tokyo"), "");
    assert_eq!(in_tokyo.stdout, in_utc);
    let call = format!("deadlines {RECORDING} --deadline */00/products=06:30 --format csv --now 2026-10-25T05:55Z");
    assert!(runlens(&call, "").stdout.ends_with("2026-10-25T06:30:00Z,,,at-risk\n"));
    for wrong in ["05:55", "0555", "yesterday", "2026-13-01T00:00Z"] {
        let ran = runlens(&format!("status {RECORDING} --now {wrong}"), "");
        assert!(ran.code == 2 && ran.stderr.contains(wrong), "{wrong}");
    }
}

#[test]
fn check_exits_with_3_once_for_each_thing_and_keeps_to_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let check =
        |now: &str| runlens(&format!("check {RECORDING} --now 2026-10-25T{now}Z --state {}", state.display()), "");
    let first = check("03:30");
    assert_eq!((first.code, first.stdout.lines().count()), (3, 1));
    assert!(first.stdout.starts_with("overdue: /global_fc/00/obs/fetch "));
    let again = check("03:35");
    assert_eq!((again.code, &*again.stdout, &*again.stderr), (0, "", ""));

    fs::write(&state, "my notes\n").unwrap();
    assert_eq!((check("03:40").code, &*fs::read_to_string(&state).unwrap()), (1, "my notes\n"));
}

#[test]
fn check_goes_by_the_clock_and_is_never_silent_about_what_it_cannot_watch() {
    let days = (1..=9)
        .flat_map(|day| [message("/s/t", day, "04:00:00", "init"), message("/s/t", day, "04:10:00", "complete")]);
    let log = String::from_iter(days);
    let stopped = runlens("check -", &log);
    assert!(stopped.code == 3 && stopped.stdout.starts_with("overdue: /s/t of 10 Jan"), "{}", stopped.stdout);
    for wrong in ["no-such.log", "--task nothing", "--deadline /nothing=06:00", "--now 2020-01-01"] {
        let ran = runlens(&format!("check - {wrong}"), &log);
        assert!(ran.code == 1 && !ran.stderr.is_empty(), "{wrong}");
    }
    // A log that is being written ends in the middle of a line.
    let quiet = runlens("check - --now 2021-01-09T12:00Z", &(log + r#"{"time":"2021-01-"#));
    assert_eq!((quiet.code, &*quiet.stdout, &*quiet.stderr), (0, "", ""));
}

#[test]
fn slack_ranks_the_tasks_and_what_if_replays_them() {
    let ran = runlens(&format!("slack {RECORDING} --target */00/products --format csv"), "");
    assert!(ran.stdout.starts_with("task,critical_share,slack_s,gain_s,"));
    assert!(ran.stdout.lines().nth(1).unwrap().starts_with("/global_fc/00/model/forecast,1,0,"));
    assert!(ran.stderr.contains("gains are upper bounds"));

    let what_if = format!("what-if {RECORDING} tests/samples/ecflow/suite.def --deadline */00/products=23:00");
    let ran = runlens(&format!("{what_if} --change fetch=+1h --format json"), "");
    assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap()[0]["change_s"], 3_600.0);
    assert!(ran.stderr.contains("*/00/products would have ended 1 h later") && !ran.stderr.contains("upper bounds"));
    for (wrong, code, named) in
        [("--change fetch=20", 2, "fetch=20"), ("--change x=-5%", 1, "“x”"), ("--target y", 1, "“y”")]
    {
        let ran = runlens(&format!("{what_if} {wrong}"), "");
        assert!(ran.code == code && ran.stderr.contains(named), "{wrong}: {}", ran.stderr);
    }
}

#[test]
fn a_report_and_a_note_can_be_in_chinese() {
    let report = runlens(&format!("report {RECORDING} --language zh -o -"), "").stdout;
    assert!(report.contains("zh-CN") && report.contains("工作流报告") && !report.contains("completed"));
    assert!(runlens(&format!("report {RECORDING} --language zh --hand-over"), "").stdout.starts_with("交班记录"));
    assert_eq!(runlens(&format!("report {RECORDING} --language fr -o -"), "").code, 2);
}
