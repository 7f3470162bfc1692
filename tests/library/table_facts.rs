//! Labels, measures and tags from tables, and how the panel of a run shows them.

use runlens::analysis::detail::DetailQuery;
use runlens::present::run_detail::attempt_sections;
use runlens::{Engine, Filter, Output, Report, Zone};

use crate::support::*;

const ATTRIBUTES: &str = "user account partition qos state exit process cores nodes gpus held_s time_limit_s \
    memory_requested_bytes memory_peak_bytes cpu_s";

/// A table with these further columns, and a task for each row.
fn table(columns: &str, rows: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let row = |(index, values): (usize, &str)| format!("t{index:05},2026-03-17 08:00,2026-03-17 09:00,{values}\n");
    let rows = rows.into_iter().enumerate().map(|(index, values)| row((index, values.as_ref())));
    format!("task,start,end,{columns}\n{}", String::from_iter(rows))
}

fn remarks(engine: &Engine) -> String {
    worded(&engine.summary().sources[0].remarks).join(" ")
}

fn tag_keys(engine: &Engine) -> Vec<&str> {
    engine.summary().tag_keys().collect()
}

fn as_csv(engine: &Engine) -> Vec<u8> {
    let mut csv = Vec::new();
    engine.report(Report::Runs, &Filter::default(), Zone::UTC, Output::Csv, &mut csv).unwrap();
    csv
}

const FULL_TABLE: &str = "\
    Name,Owner,Project,Queue,QoS,Exit code,CPUs,Nodes,GPUs,Submitted,Eligible,Start,End,Time limit (h),Memory,Peak memory (MB),CPU time,Region,Size\n\
    fit,ada,stars,long,high,3,4,2,1,2026-03-17 07:00,2026-03-17 07:45,2026-03-17 08:00,2026-03-17 09:00,2,4 GB,1024,01:00:00,north,-big\n";

#[test]
fn a_table_gives_each_attribute_by_its_usual_names() {
    let engine = load(FULL_TABLE);
    assert_eq!(fields(&engine, ATTRIBUTES), ["ada stars long high - 3 - 4 2 1 2700 7200 4294967296 1073741824 3600"]);
    assert_eq!(fields(&engine, "group resources queued_s region table_size"), ["ada [] 900 north -big"]);
    assert!(
        remarks(&engine).contains("2 further columns are kept as labels to filter and group by: region, table_size.")
    );
    assert_eq!(
        fields(&load(table("cpu_s,mem_gb,nodes", ["90,0.5,n1"])), "cores cpu_s memory_requested_bytes nodes resources"),
        ["- 90 536870912 - [n1]"]
    );
}

#[test]
fn memory_with_no_unit_is_not_guessed_and_a_bad_value_loses_no_row() {
    let engine = load(table("memory,gpus", ["4096,1", "2G,some", "512Mi,0"]));
    assert_eq!(fields(&engine, "memory_requested_bytes gpus"), ["- 1", "2147483648 -", "536870912 0"]);
    assert!(remarks(&engine).contains("The numbers in memory have no unit"), "{}", remarks(&engine));
    assert!(warnings(&engine).contains("of gpus cannot be read"), "{}", warnings(&engine));
}

#[test]
fn nextflow_gives_the_same_raw_and_written_for_people() {
    let header =
        "hash\tname\tstatus\texit\tsubmit\trealtime\tduration\tcpus\ttime\tmemory\tpeak_rss\t%cpu\t%mem\tqueue\n";
    let raw = "ab/1\tALIGN (a)\tFAILED\t137\t1773734400000\t80000\t90000\t2\t5400000\t6442450944\t1610612736\t150.5\t1.0\tshort\n";
    let written = "ab/1\tALIGN (a)\tFAILED\t137\t2026-03-17 08:00:00.000\t1m 20s\t1m 30s\t2\t1h 30m\t6 GB\t1.5 GB\t150.5%\t1.0%\tshort\n";
    for row in [raw, written] {
        let engine = load(format!("{header}{row}"));
        assert_eq!(
            fields(&engine, ATTRIBUTES),
            ["- - short - FAILED 137 ALIGN 2 - - - 5400 6442450944 1610612736 120.4"]
        );
    }
}

#[test]
fn batsim_counts_its_resources_as_cores_and_airflow_has_queues_and_pools() {
    let batsim = "job_id,submission_time,requested_time,success,starting_time,finish_time,allocated_resources\n\
        1,0,149.5,1,0,88,0-3 7\n2,0,-1.000000,1,0,88,4\n";
    let engine = load(batsim);
    assert_eq!(
        (fields(&engine, "cores time_limit_s"), warnings(&engine)),
        (vec!["5 149.5".into(), "1 -".into()], "".into())
    );
    let airflow = "dag_id,task_id,state,start_date,end_date,unixname,queue,pool,priority_weight\n\
        etl,load,success,2026-03-17 08:00,2026-03-17 09:00,flow,celery,database,1\n";
    let engine = load(airflow);
    assert_eq!(fields(&engine, "user partition pool"), ["flow celery database"]);
    assert_eq!(tag_keys(&engine), ["pool"]);
}

#[test]
fn the_output_of_runs_loads_again_with_every_attribute() {
    let files = ["slurm-recording/24.11/by-id.txt", "tables/nextflow.tsv"].map(sample_text);
    for file in files.iter().map(String::as_str).chain([FULL_TABLE]) {
        let engine = load(file);
        let again = load(as_csv(&engine));
        let names = [&["job", ATTRIBUTES], &tag_keys(&engine)[..]].concat().join(" ");
        assert_eq!(fields(&again, &names), fields(&engine, &names));
        assert_eq!((tag_keys(&again), warnings(&again)), (tag_keys(&engine), String::new()));
    }
}

#[test]
fn times_free_text_and_secrets_are_no_tags() {
    let columns = "Cost centre,due,API key,db_password,notes,story,link,ticket,settings,empty";
    let row = "K 7,2026-03-18,abc,hunter,fine,it ran well but a little late,pg://a:b@c/d,a1b2c3d4e5f6a7b8c9,pw=x,";
    let engine = load(table(columns, [row, row]));
    assert_eq!(tag_keys(&engine), ["cost centre"]);
    let expected = "8 columns are not read: due, API key, db_password, notes, story, link, ticket, settings.";
    assert!(remarks(&engine).contains(expected), "{}", remarks(&engine));
}

#[test]
fn the_whole_file_decides_whether_a_column_has_few_values() {
    let row = |index: usize| {
        let late = if index == 999 { "token=abc" } else { "x" };
        format!(
            "a{},b{},{late},{}",
            index % 200,
            index % 201,
            if index < 20 { index.to_string() } else { String::new() }
        )
    };
    let engine = load(table("most,too many,late,unique", (0..1_000).map(row)));
    assert_eq!(tag_keys(&engine), ["most"]);
    assert_eq!(fields(&engine, "most"), Vec::from_iter((0..1_000).map(|index| format!("a{}", index % 200))));

    let columns = Vec::from_iter((0..40).map(|index| format!("c{index}"))).join(",");
    assert_eq!(tag_keys(&load(table(&columns, [["x"; 40].join(",")]))).len(), 32);
}

#[test]
fn no_tag_takes_the_name_of_a_field_of_runs_or_of_another_tag() {
    let csv = String::from_utf8(as_csv(&load(table("a", [""])))).unwrap();
    let own_fields = Vec::from_iter(csv.lines().next().unwrap().split(','));
    for name in own_fields.iter().copied().chain(["queue", "month", "a=b"]) {
        // The first of the columns may get a role, and the others cannot.
        let engine = load(table(&[name; 3].join(","), [",x,y"]));
        let keys = tag_keys(&engine);
        assert!(
            keys.len() == 2 && keys.iter().all(|key| !own_fields.contains(key) && *key != name),
            "{name}: {keys:?}"
        );
    }
}

/// The facts of the first attempt of the task's latest run, after its times.
fn panel(file: &str, task: &str) -> Vec<String> {
    let task = view(&format!("task={task}")).task.unwrap();
    let detail = ask(&load(file), DetailQuery { task, run: None }).unwrap();
    let facts = attempt_sections(&detail, Zone::UTC).remove(0).facts.into_iter();
    let others = facts.filter(|fact| !["Submitted", "Started", "Ended"].contains(&fact.name.as_str()));
    others.map(|fact| format!("{}: {}", fact.name, fact.value).replace('\u{a0}', " ")).collect()
}

#[test]
fn the_panel_sets_what_was_used_against_what_was_requested_and_says_nothing_twice() {
    let expected = [
        "Held: 45 min",
        "Queued: 15 min",
        "Ran: 1 h of the 2 h allowed",
        "Ran on: 2 nodes",
        "Cores: 4",
        "GPUs: 1",
        "CPU time: 1 h, 25% of its core time",
        "Peak memory: 1 GiB, 25% of the 4 GiB requested",
        "Account: stars",
        "Partition: long",
        "QOS: high",
        "region: north",
        "table_size: -big",
        "Reason: exit 3",
    ];
    assert_eq!(panel(FULL_TABLE, "fit"), expected);
    let cancelled_while_held = "JobID|Account|State|Submit|Eligible|Start|End|Timelimit|ReqMem|JobName\n\
        3|stars|CANCELLED|2026-03-17T08:00:00|Unknown|None|2026-03-17T08:10:00|01:00:00|2G|fit\n";
    let expected = ["Held: 10 min", "Time limit: 1 h", "Job: 3", "Memory requested: 2 GiB", "Reason: CANCELLED"];
    assert_eq!(panel(cancelled_while_held, "fit"), expected);
}
