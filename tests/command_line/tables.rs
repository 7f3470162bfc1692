//! The commands that describe a log.

use super::*;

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
