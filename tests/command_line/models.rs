//! `plan`, `queue`, `dispatch`, `simulate` and `pilots`.

use super::*;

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
