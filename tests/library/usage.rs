//! Usage of a cluster, against sums on paper, the generator's own, and XDMoD's.

use runlens::analysis::coverage::CapacityBasis;
use runlens::analysis::usage::{LayerJobs, Metric, Usage};
use runlens::{Engine, Filter, Output, Report, UsageOptions, Zone};
use serde_json::{Value, json};

use crate::packing::{follow, link, packing};
use crate::public_samples::public_engine;
use crate::support::*;

/// Job 2 is held for an hour, and runs on two nodes from 23:00 to 01:00. Job 4 never starts.
const JOBS: &str = "\
JobID|User|Partition|State|Submit|Eligible|Start|End|Timelimit|NCPUS|ReqMem|AllocTRES|TotalCPU|MaxRSS|NTasks|NodeList|JobName
1|a|short|COMPLETED|2026-03-09T10:00:00|2026-03-09T10:00:00|2026-03-09T10:01:00|2026-03-09T11:01:00|04:00:00|4|8G|cpu=4,gres/gpu=2,mem=8G|02:00:00|||n1|x
1.batch|||COMPLETED|2026-03-09T10:01:00|2026-03-09T10:01:00|2026-03-09T10:01:00|2026-03-09T11:01:00||4|||02:00:00|2G|1|n1|batch
2|b|long|COMPLETED|2026-03-09T21:50:00|2026-03-09T22:50:00|2026-03-09T23:00:00|2026-03-10T01:00:00|04:00:00|16|32G|cpu=16,mem=32G|1-04:00:00|||n[1-2]|y
2.batch|||COMPLETED|2026-03-09T23:00:00|2026-03-09T23:00:00|2026-03-09T23:00:00|2026-03-10T01:00:00||8|||1-04:00:00|8G|1|n1|batch
3|a|short|FAILED|2026-03-10T08:00:00|2026-03-10T08:00:00|2026-03-10T08:05:00|2026-03-10T08:35:00|01:00:00|2|4G|cpu=2,mem=4G|00:01:00|||n2|x
4|b|long|CANCELLED|2026-03-10T08:00:00|2026-03-10T08:00:00|None|2026-03-10T08:30:00|01:00:00|2|4G||00:00:00|||None assigned|y
";

fn report(by: &str, requests: bool) -> Report {
    let mut options = UsageOptions::default();
    options.by = by.split_terminator(',').map(Into::into).collect();
    options.requests = requests;
    Report::Usage(options)
}

/// Some fields of each group. `keys` are those of an address.
fn groups(engine: &Engine, by: &str, keys: &str, fields: &str) -> Value {
    let rows = filtered_rows(engine, report(by, false), &view(keys).filter);
    let number = |value: &Value| {
        value
            .as_f64()
            .filter(|number| number.fract() != 0.0)
            .map_or(value.clone(), |number| json!((number * 1e6).round() / 1e6))
    };
    rows.iter()
        .map(|row| Value::from_iter(by.split_terminator(',').chain(fields.split(' ')).map(|field| number(&row[field]))))
        .collect()
}

fn usage(engine: &Engine, keys: &str) -> Usage {
    ask(engine, view(keys).usage_query(engine.summary())).unwrap().unwrap()
}

pub fn month() -> Engine {
    load_all(&[&sample_text("cluster/month.txt"), &sample_text("cluster/nodes.txt")])
}

#[test]
fn the_figures_are_those_worked_out_on_paper() {
    let engine = load(JOBS);
    assert_eq!(groups(&engine, "", "", "jobs failed core_hours gpu_hours run_hours"), json!([[3, 1, 37, 2, 3.5]]));
    // They waited 60, 4,200 and 300 s, and were queued for 60, 600 and 300 s.
    assert_eq!(
        groups(&engine, "", "", "mean_wait_s mean_queued_s median_queued_s p90_queued_s"),
        json!([[1520, 320, 300, 540]])
    );
    // Only jobs 1 and 2 completed: 30 of 36 core hours, 10 of 40 GiB, and 3 of 8 hours.
    assert_eq!(
        groups(&engine, "", "", "cpu_efficiency memory_efficiency time_efficiency cpu_jobs"),
        json!([[0.833333, 0.25, 0.375, 2]])
    );
    assert_eq!(
        groups(&engine, "user", "", "jobs core_hours cpu_efficiency"),
        json!([["b", 1, 32, 0.875], ["a", 2, 5, 0.5]])
    );
    assert_eq!(
        groups(&engine, "outcome", "where=user=a", "memory_efficiency"),
        json!([["complete", 0.25], ["failed", null]])
    );
}

#[test]
fn a_job_is_split_among_its_nodes_and_days_and_cut_to_the_dates() {
    let engine = load(JOBS);
    assert_eq!(groups(&engine, "node", "", "jobs core_hours"), json!([["n1", 2, 20], ["n2", 2, 17]]));
    assert_eq!(groups(&engine, "day", "", "jobs core_hours"), json!([["2026-03-09", 2, 20], ["2026-03-10", 2, 17]]));
    assert_eq!(
        groups(&engine, "week,size", "", "core_hours"),
        json!([["2026-W11", "9-16", 32], ["2026-W11", "3-4", 4], ["2026-W11", "2", 1]])
    );
    for keys in
        ["from=2026-03-10", "where=day=2026-03-10", "where=day=2026-03-10&where=day=2026-03-12&where=month=2026-03"]
    {
        assert_eq!(
            groups(&engine, "node,day", keys, "core_hours"),
            json!([["n2", "2026-03-10", 9], ["n1", "2026-03-10", 8]]),
            "{keys}"
        );
    }
    assert_eq!(groups(&engine, "", "from=2027-01-01", "jobs core_hours"), json!([[0, null]]));
}

#[test]
fn days_are_those_of_the_files_own_zone() {
    let engine = try_load(JOBS, &in_zone("Asia/Shanghai")).unwrap();
    assert_eq!(
        groups(&engine, "day", "zone=America/Denver", "core_hours"),
        json!([["2026-03-09", 20], ["2026-03-10", 17]])
    );
}

#[test]
fn a_key_that_the_files_lack_is_named() {
    let error = load(JOBS).report(report("usr", false), &Filter::default(), Zone::UTC, Output::Csv, &mut Vec::new());
    let error = error.unwrap_err().to_string();
    assert!(error.contains("“usr”") && error.contains("user, state, partition"), "{error}");
}

#[test]
fn the_month_gives_its_generators_own_sums() {
    let rows = rows(&month(), report("user", false));
    let truth = sample_text("cluster/truth.csv");
    let fields = Vec::from_iter(truth.lines().next().unwrap().split(','));
    assert_eq!(rows.len(), truth.lines().count() - 1);
    for expected in truth.lines().skip(1).map(|line| Vec::from_iter(line.split(','))) {
        let row = rows.iter().find(|row| row["user"] == expected[0]).unwrap();
        for (field, expected) in fields.iter().zip(&expected).skip(1) {
            assert_near(row[field].as_f64().unwrap_or(0.0), expected.parse().unwrap());
        }
    }
    assert!(rows.is_sorted_by(|a, b| a["core_hours"].as_f64() >= b["core_hours"].as_f64()));
}

#[test]
fn whatever_the_key_and_the_dates_the_groups_and_the_stack_add_up_to_the_total() {
    let engine = month();
    let mut random = fastrand::Rng::with_seed(18);
    for by in &engine.summary().dimensions {
        let from = random.u32(1..28);
        let keys =
            format!("by={by}&from=2026-03-{from:02}&to=2026-03-{:02}&zone=Asia/Kolkata", random.u32(from + 1..=31));
        let hours = |by: &str| {
            groups(&engine, by, &keys, "core_hours")
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row.as_array().unwrap().last().unwrap().as_f64().unwrap())
                .sum::<f64>()
        };
        let total = hours("");
        assert_near(hours(by.key()), total);
        assert_near(hours(&format!("node,{by}")), total);
        for (figure, metric) in [("core_hours", Metric::CoreHours), ("failed", Metric::Failed)] {
            let usage = usage(&engine, &format!("{keys}&figure={figure}"));
            let stacked: f64 = usage.over_time.layers.iter().flat_map(|layer| &layer.values).flatten().sum();
            assert_near(stacked, usage.totals.get(metric).unwrap());
        }
    }
}

#[test]
fn filtering_by_a_group_gives_that_groups_figures() {
    let engine = month();
    for by in &engine.summary().dimensions {
        for group in usage(&engine, &format!("by={by}")).ranked.iter().take(2) {
            let mut view = view(&format!("by={by}"));
            view.narrow_to(&runlens::present::usage::condition(by, &group.key));
            let narrowed = ask(&engine, view.usage_query(engine.summary())).unwrap().unwrap();
            assert_eq!(narrowed.totals.jobs, group.figures.jobs, "{by}={}", group.key);
            assert_near(narrowed.totals.get(Metric::CoreHours), group.figures.get(Metric::CoreHours).unwrap());
        }
    }
}

#[test]
fn the_table_sorts_and_turns_its_pages() {
    let engine = month();
    let keys = |keys: &str| Vec::from_iter(usage(&engine, keys).rows.into_iter().map(|group| group.key));
    assert_eq!(keys("by=user&order=jobs")[..2], ["user06", "user10"]);
    assert_eq!(keys("by=user&order=-cpu_efficiency")[..2], ["user09", "user12"]);
    assert_eq!(keys("by=size&order=size"), ["3-4", "5-8", "9-16", "17-32", "33-64", "65-128"]);
    assert_eq!(keys("by=node&order=node&page=9"), ["gpu02"]);
    assert_eq!(usage(&engine, "by=user").over_time.layers.last().unwrap().jobs, LayerJobs::Others(6));
}

#[test]
fn occupancy_counts_from_the_first_end_against_the_capacity() {
    let engine = load(JOBS);
    let occupancy = |keys: &str| ask(&engine, view(keys).cluster_query()).unwrap().occupancy.unwrap();
    // 10 March has 17 core hours, up to 08:35.
    let typed = occupancy("from=2026-03-10&capacity=20");
    assert_near(typed.share, 17.0 / (20.0 * (8.0 + 35.0 / 60.0)));
    let core_seconds = |cores: &[f64]| cores.iter().sum::<f64>() * typed.time.length.secs_f64();
    assert_near(core_seconds(&typed.in_use), 17.0 * 3_600.0);
    let capacity = occupancy("").capacity;
    assert_eq!((capacity.cores, capacity.basis), (16, CapacityBasis::MostSeen));
    // Jobs 1 to 3 were queued with 4, 16 and 2 cores.
    let all = occupancy("where=outcome=complete&where=outcome=failed");
    assert_near(all.queued.iter().sum::<f64>() * all.time.length.secs_f64(), 4.0 * 60.0 + 16.0 * 600.0 + 2.0 * 300.0);

    let listed = ask(&month(), view("").cluster_query()).unwrap();
    let capacity = listed.occupancy.unwrap().capacity;
    assert_eq!((listed.users, listed.nodes, capacity.cores, capacity.basis), (12, 16, 512, CapacityBasis::Stated));
}

#[test]
fn the_suggested_request_fits_nineteen_of_twenty() {
    let header = "task_id\tname\tstatus\tsubmit\tduration\trealtime\tcpus\tmemory\ttime\t%cpu\tpeak_rss\n";
    let task = |n: u32| {
        format!("{n}\tP (s{n})\tCOMPLETED\t2026-03-17 10:00:00.000\t{n}m\t{n}m\t32\t64 GB\t2h\t{n}00%\t{n} GB\n")
    };
    let engine = load(String::from_iter([header.to_owned()].into_iter().chain((1..=20).map(task))));
    let [row] = &rows(&engine, report("process", true))[..] else { panic!("there is one process") };
    const GIB: f64 = (1 << 30) as f64;
    // Task n keeps n of its 32 cores busy for n minutes. The sum of n is 210, and that of n² is 2,870.
    for (field, expected) in [
        ("unused_core_hours", (32.0 * 210.0 - 2_870.0) / 60.0),
        ("requested_cores", 32.0),
        ("suggested_cores", 19.0),
        ("requested_memory_bytes", 64.0 * GIB),
        ("suggested_memory_bytes", 19.0 * GIB),
        ("suggested_time_limit_s", 19.0 * 60.0),
    ] {
        assert_near(row[field].clone(), expected);
    }
}

#[test]
fn a_link_has_only_its_own_jobs_and_gives_the_same_figures() {
    let engine = month();
    let keys = "view=usage&by=node&from=2026-03-10&to=2026-03-17&where=account=biology";
    let (opened, shared) = follow(&link(&engine, packing(keys, false, false)));
    assert_eq!(usage(&opened, keys), usage(&engine, keys));
    assert_eq!(ask(&opened, shared.cluster_query()), ask(&engine, shared.cluster_query()));
    assert_eq!(
        ask(&opened, shared.requests_query(opened.summary())),
        ask(&engine, shared.requests_query(engine.summary()))
    );
    assert_eq!(groups(&opened, "account", "", "jobs").as_array().unwrap().len(), 1);
    assert!(opened.summary().attempts < engine.summary().attempts / 10);

    let (neutral, shared) = follow(&link(&engine, packing(keys, false, true)));
    assert!(!shared.to_fragment().contains("biology"));
    assert_eq!(usage(&neutral, &shared.to_fragment()).totals.jobs, usage(&engine, keys).totals.jobs);
}

#[test]
#[ignore = "needs the public samples"]
fn xdmods_own_figures_come_out_to_their_last_digit() {
    let [row] = &rows(&public_engine("slurm/xdmod_phillips_noheader.log"), report("", false))[..] else {
        panic!("one row")
    };
    let number = |field: &str| row[field].as_f64().unwrap();
    assert_eq!(
        format!(
            "{} {:.4} {:.4} {:.8}",
            row["jobs"],
            number("core_hours"),
            number("gpu_hours"),
            number("mean_wait_s") / 3_600.0
        ),
        "4046 11767.9883 506.9128 4.65396173"
    );
}

#[test]
fn unused_core_hours_are_cut_and_split_like_the_rest() {
    // Job 1 leaves 2 core hours unused on n1, and job 2 leaves 4, evenly on two nodes and two days.
    let unused = |by: &str, keys: &str| {
        let rows = filtered_rows(&load(JOBS), report(by, true), &view(keys).filter);
        Value::from_iter(rows.iter().map(|row| row["unused_core_hours"].clone()))
    };
    assert_eq!(
        [unused("", ""), unused("node", ""), unused("", "from=2026-03-10")],
        [json!([6]), json!([4, 2]), json!([2])]
    );
    assert_eq!(groups(&load(JOBS), "", "from=2026-03-10&to=2026-03-10", "jobs"), json!([[0]]));
}

#[test]
fn usage_and_balance_agree_on_a_suspended_job_and_on_a_node_that_is_named_twice() {
    let engine = load(
        "JobID|State|Start|End|Elapsed|NCPUS|NodeList\n\
         1|COMPLETED|2026-03-09T10:00:00|2026-03-09T14:00:00|01:00:00|4|n1,n1,n2\n\
         2|COMPLETED|2026-03-09T10:30:00|2026-03-09T13:30:00|03:00:00|2|n1\n",
    );
    assert_eq!(groups(&engine, "node", "", "jobs core_hours"), json!([["n1", 2, 8], ["n2", 1, 2]]));
    assert_eq!(groups(&engine, "", "where=node=n1", "core_hours"), json!([[8]]));
    let balance = object(&engine, Report::Balance, &Filter::default()).unwrap();
    assert_near(balance["resources"][0]["core_s"].clone(), 8.0 * 3_600.0);
}

#[test]
fn no_column_of_a_table_can_take_the_name_of_a_field() {
    let engine = load(JOBS);
    for report in [report("", false), report("", true), Report::Runs] {
        for field in rows(&engine, report)[0].as_object().unwrap().keys() {
            let table = try_load(
                format!(
                    "name,start,end,{field}\na,2026-03-09 10:00,2026-03-09 11:00,x\nb,2026-03-09 10:00,2026-03-09 11:00,x\n"
                ),
                &Default::default(),
            );
            assert!(table.iter().all(|table| table.summary().tag_keys().all(|key| key != field)), "{field}");
        }
    }
}

#[test]
fn neutral_names_hide_a_status_that_is_free_text() {
    let engine = load(sample_text("tables/nextflow.tsv").replace("FAILED", "LOST on host7"));
    let (opened, _) = follow(&link(&engine, packing("view=usage&order=secret", false, true)));
    assert_eq!(fields(&opened, "state"), ["COMPLETED", "state001", "state002"]);
    assert!(!opened.summary().snapshot().unwrap().view.contains("secret"));
}

#[test]
fn a_partition_is_held_against_its_own_listed_nodes() {
    // Job 2 waits an hour for the only node of its partition, while the other partition's node is free.
    let jobs = "JobID|Partition|State|Submit|Start|End|NCPUS|NodeList\n\
        1|a|COMPLETED|2026-03-09T10:00:00|2026-03-09T10:00:00|2026-03-09T11:00:00|4|n1\n\
        2|a|COMPLETED|2026-03-09T10:00:00|2026-03-09T11:00:00|2026-03-09T12:00:00|4|n1\n\
        3|b|COMPLETED|2026-03-09T10:00:00|2026-03-09T10:00:00|2026-03-09T10:30:00|4|n2\n";
    let nodes = "NODELIST PARTITION CPUS\nn1 a 4\nn2 b 12\n";
    let without_room =
        |engine: &Engine, keys| ask(engine, view(keys).queue_times_query()).unwrap().overall.without_room;
    let share = |engine: &Engine, keys| ask(engine, view(keys).cluster_query()).unwrap().occupancy.unwrap().share;
    let listed = load_all(&[jobs, nodes]);
    assert_eq!([without_room(&listed, ""), without_room(&listed, "capacity=16")], [Some(1.0), Some(0.0)]);
    assert_eq!([share(&listed, "where=partition=a"), share(&listed, "")], [Some(1.0), Some(10.0 / 32.0)]);
    assert_eq!(without_room(&load(jobs), "where=partition=a&capacity=4"), Some(1.0));
    // Partitions that share a node have no size of their own.
    assert_eq!(without_room(&load_all(&[&jobs.replace("n2", "n1"), nodes]), ""), Some(0.0));
}
