//! Failures are never met with "Nothing stands out", and trial and error is no finding.

use runlens::analysis::findings::FindingsQuery;
use runlens::model::Span;
use runlens::present::findings::status;
use runlens::{Engine, Filter, Output, Report, Zone};

use crate::month::{End, month};
use crate::public_samples::public_engine;
use crate::support::{ask, filtered_rows, load, message, sample_text, time, view};

/// Each finding as "kind task: text", in the order of the list.
fn listed(engine: &Engine, keys: &str) -> Vec<String> {
    let brief = |row: &serde_json::Value| {
        let [kind, task, text] = ["kind", "task", "text"].map(|key| row[key].as_str().unwrap());
        format!("{kind} {task}: {text}")
    };
    filtered_rows(engine, Report::Findings, &view(keys).filter).iter().map(brief).collect()
}

/// So many minutes after midnight on 1 March 2026.
fn at(minute: i64) -> String {
    (time("2026-03-01T00:00:00Z") + Span::seconds(60 * minute)).to_rfc3339()[..19].to_owned()
}

const DAY: i64 = 1_440;

struct Job {
    name: String,
    user: String,
    state: &'static str,
    node: String,
    start: i64,
    minutes: i64,
}

/// A cluster on which a job of two minutes starts each hour, of five users and on seven nodes in turn. Ids count from 0.
fn cluster(jobs: i64, plant: impl Fn(i64, &mut Job)) -> Engine {
    let row = |id: i64| {
        let (name, user, node) = (format!("job{id}"), format!("u{}", id % 5), format!("n{}", id % 7));
        let mut job = Job { name, user, state: "COMPLETED", node, start: 60 * id, minutes: 2 };
        plant(id, &mut job);
        let Job { name, user, state, node, start, minutes } = job;
        format!("{id}|{name}|{user}|{state}|{node}|{}|{}\n", at(start), at(start + minutes))
    };
    load(format!("JobID|JobName|User|State|NodeList|Start|End\n{}", String::from_iter((0..jobs).map(row))))
}

/// Attempts of one minute, from their task, the minute of their start, and the reason if they failed.
fn workflow(attempts: impl IntoIterator<Item = (String, i64, Option<String>)>) -> Engine {
    let row = |(task, start, reason): (String, i64, Option<String>)| {
        let status = if reason.is_some() { "failed" } else { "complete" };
        format!("{task},{},{},{},{status},{}\n", &at(start)[..10], at(start), at(start + 1), reason.unwrap_or_default())
    };
    load(format!("task,cycle,start,end,status,reason\n{}", String::from_iter(attempts.into_iter().map(row))))
}

#[test]
fn a_failure_at_the_logs_end_comes_first() {
    let recording = sample_text("ecflow/messages.ndjson");
    let is_cut = |line: &&str| {
        let message: serde_json::Value = serde_json::from_str(line).unwrap();
        let data = &message["data"];
        data["ecf_date"] == "20261105" && data["ecf_name"] == "/global_fc/00/obs/fetch" && data["command"] == "complete"
    };
    let mut abort: serde_json::Value = serde_json::from_str(recording.lines().find(is_cut).unwrap()).unwrap();
    abort["data"]["command"] = "abort".into();
    abort["data"]["args"] = ["no data"].into();
    let before = Vec::from_iter(recording.lines().take_while(|line| !is_cut(line))).join("\n");
    assert_eq!(
        listed(&load(format!("{before}\n{abort}\n")), "")[0],
        "failed /global_fc/00/obs/fetch: Failed on 5 Nov, and is not retried so far. The reason was “no data”."
    );
}

#[test]
fn a_flaky_tasks_last_failure_is_listed_too_until_it_is_retried() {
    let engine = month(1, |run, _| match (run.task, run.day) {
        ("tidy", 27) => (run.failures, run.end) = (2, End::GivesUp),
        ("tidy", day) if day % 3 == 0 => run.failures = 1,
        _ => {}
    });
    let found = listed(&engine, "");
    assert_eq!(found[0], "failed /fc/tidy: Failed twice on 1 Nov, and is not retried so far.");
    assert!(found.len() == 2 && found[1].starts_with("flaky /fc/tidy"), "{found:?}");

    let step =
        |(clock, command)| format!("{}\n", message("/s/t", "20260301", &format!("{}Z", at(clock)), command, "", &[]));
    assert_eq!(listed(&load([(0, "init"), (1, "abort"), (2, "submit")].map(step).concat()), ""), [""; 0]);
}

#[test]
fn on_a_cluster_only_a_routine_job_waits_for_a_retry() {
    let engine = cluster(100, |id, job| {
        if id % 5 == 4 {
            job.name = "sync".to_owned();
        }
        if id >= 98 {
            job.state = "TIMEOUT";
        }
    });
    let expected =
        "failed sync: Failed on 5 Mar, and is not retried so far. The reason was “TIMEOUT”. It is job 99 of u4.";
    assert_eq!(listed(&engine, ""), [expected]);
}

#[test]
fn a_jobs_finding_has_the_date_of_its_failure_and_like_ones_are_merged() {
    // Jobs 1 and 2 end five minutes apart on 4 March. So does job 3, for another reason.
    let engine = cluster(200, |id, job| match id {
        1 => (job.state, job.minutes) = ("NODE_FAIL", 3 * DAY),
        2 => (job.state, job.minutes) = ("NODE_FAIL", 3 * DAY - 55),
        3 => (job.state, job.minutes) = ("TIMEOUT", 3 * DAY - 120),
        _ => {}
    });
    let expected = [
        "failed job1: Failed on 4 Mar, which cost 3 d, and has not completed since. The same goes for 1 other task. \
            The reason was “NODE_FAIL”. The first was job 1 of u1.",
        "failed job3: Failed on 4 Mar, which cost 2 d 22 h, and has not completed since. \
            The reason was “TIMEOUT”. It is job 3 of u3.",
    ];
    assert_eq!(listed(&engine, ""), expected);
}

#[test]
fn a_bad_node_is_one_finding() {
    // Of the ids below 140, 20 are on n3.
    let engine = cluster(140, |id, job| job.state = if id % 7 == 3 { "FAILED" } else { job.state });
    let expected = "failures job3: n3 failed 20 of its 20 jobs, of 5 users, from 1 Mar on, while other nodes fail far less. \
        They had run for 40 min. The first was job 3 of u3.";
    assert_eq!(listed(&engine, ""), [expected]);
}

#[test]
fn a_nodes_count_owns_up_to_the_failures_that_another_finding_has() {
    // Of the 20 jobs on n3, those with the ids 31, 66, 101 and 136 are u1's, all of whose 28 jobs time out.
    let engine = cluster(140, |id, job| {
        job.state = if id % 5 == 1 {
            "TIMEOUT"
        } else if id % 7 == 3 {
            "FAILED"
        } else {
            job.state
        }
    });
    let found = listed(&engine, "").join(" ");
    assert!(found.contains("28 jobs were ended at their time limit. All were jobs of u1."), "{found}");
    assert!(found.contains("n3 failed 16 of its 20 jobs") && found.contains("4 more failed"), "{found}");
}

#[test]
fn a_nodes_bad_spell_is_found_unless_all_nodes_had_it() {
    // Each node has 400 jobs, and one job in twenty fails anyway. The spell has 10 of n3's jobs.
    let with_spell = |is_hit: fn(i64) -> bool| {
        let fails = move |id: i64| id % 20 == 0 || ((1_001..1_071).contains(&id) && is_hit(id));
        listed(&cluster(2_800, |id, job| job.state = if fails(id) { "FAILED" } else { job.state }), "").join(" ")
    };
    let found = with_spell(|id| id % 7 == 3);
    assert!(found.contains("n3 failed 10 of 10 jobs, of 5 users, "), "{found}");
    assert!(!with_spell(|_| true).contains("other nodes"));
}

#[test]
fn a_burst_over_several_users_is_a_finding_and_one_users_array_is_none() {
    let burst = |user: Option<&'static str>| {
        cluster(500, move |id, job| {
            if (100..112).contains(&id) {
                (job.state, job.start) = ("FAILED", 5 * DAY + id - 100);
                job.user = user.map_or(job.user.clone(), str::to_owned);
            }
        })
    };
    let expected = "failures job100: 12 jobs of 5 users failed within 11 min on 6 Mar. They had run for 24 min. \
        The first was job 100 of u0.";
    assert_eq!(listed(&burst(None), ""), [expected]);
    assert!(listed(&burst(Some("u0")), "").iter().all(|finding| !finding.starts_with("failures")));
}

#[test]
fn a_few_days_with_many_failures_for_one_reason_are_one_finding() {
    // On each of three days, each of ten tasks fails twice and then completes.
    let attempts = (0..90).map(|nth| {
        let reason = (nth % 3 < 2).then(|| format!("no space in /scratch/{nth}"));
        (format!("/s/t{}", nth % 30 / 3), nth / 30 * DAY + nth % 30 * 10, reason)
    });
    let engine = workflow(attempts);
    let whole = "60 attempts of 10 tasks failed alike, from this one on 1 Mar, and lost 1 h. \
        The reason was “no space in <path>”.";
    assert_eq!(listed(&engine, ""), [format!("failures /s/t0: {whole}")]);
    let part = "Within the filters, 2 attempts failed and lost 2 min. In all that is loaded:";
    assert_eq!(listed(&engine, "filter=/s/t4&from=2026-03-03"), [format!("failures /s/t0: {part} {whole}")]);
}

#[test]
fn many_failures_with_nothing_in_common_still_stand_out() {
    let attempts = (0..20).map(|nth| (format!("/s/t{}", nth / 2), nth * 10, (nth % 2 == 0).then(String::new)));
    let expected = "failures /s/t0: 10 of all 20 attempts failed, from this one on 1 Mar, and lost 10 min.";
    assert_eq!(listed(&workflow(attempts), ""), [expected]);
}

#[test]
fn a_nextflow_process_that_always_failed_is_one_finding_and_a_single_failure_is_one_too() {
    let trace = |exit_code: fn(i64) -> u8| {
        let row = |id: i64| {
            let process = ["ALIGN", "SORT", "INDEX"][id as usize / 6];
            let (exit, submit) = (exit_code(id), at(id).replace('T', " "));
            let status = if exit == 0 { "COMPLETED" } else { "FAILED" };
            format!("{id}\tab/{id}\t{process} (s{id})\t{status}\t{exit}\t{submit}\t1m\t1m\n")
        };
        let rows = String::from_iter((0..18).map(row));
        listed(&load(format!("task_id\thash\tname\tstatus\texit\tsubmit\tduration\trealtime\n{rows}")), "")
    };
    let expected = [("INDEX", 12), ("SORT", 6)].map(|(process, first)| {
        format!(
            "failures {process} (s{first}): 6 of the 6 attempts of {process} failed, from this one on 1 Mar, \
                and lost 6 min. The reason was “exit 1”."
        )
    });
    assert_eq!(trace(|id| u8::from(id >= 6)), expected);
    assert_eq!(
        trace(|id| if id == 17 { 137 } else { 0 }),
        ["failed INDEX (s17): Failed on 1 Mar, and is not retried so far. The reason was “exit 137”."]
    );
}

#[test]
fn a_delay_from_outside_the_filter_is_listed_with_its_cause() {
    let found = listed(&load(sample_text("ecflow/messages.ndjson")), "filter=00/post");
    let causes = Vec::from_iter(found.iter().map(|finding| finding.split(':').next().unwrap()));
    assert_eq!(causes, ["late /global_fc/00/obs/fetch", "slow /global_fc/00/model/forecast"]);
    assert!(found.iter().all(|finding| finding.contains("It is outside the filters")), "{found:?}");
}

#[test]
fn a_flaky_task_is_listed_only_with_its_failures_on_the_chosen_dates() {
    // By the recording's own account, it did not fail on 13 October, and on the 14th once, after 133 s.
    let engine = load(sample_text("ecflow/messages.ndjson"));
    assert_eq!(listed(&engine, "from=2026-10-13&to=2026-10-14"), [""; 0]);
    let rows = filtered_rows(&engine, Report::Findings, &view("from=2026-10-14&to=2026-10-15").filter);
    let [row] = &rows[..] else { panic!("{rows:?}") };
    assert!(row["text"].as_str().unwrap().starts_with("Within the filters, 1 attempt failed"), "{row}");
    assert!((row["effect_s"].as_f64().unwrap() - 133.0).abs() < 2.0, "{row}");
}

#[test]
fn unrelated_jobs_that_are_slow_on_one_day_stay_apart() {
    let engine = cluster(500, |id, job| {
        job.name = format!("work{}", id % 5);
        job.minutes = if (240..245).contains(&id) { 50 } else { 2 };
    });
    let expected = (0..5).map(|user| {
        format!("slow work{user}: Ran 50 min on 11 Mar, and usually takes 2 min. It is job 24{user} of u{user}.")
    });
    assert_eq!(listed(&engine, ""), Vec::from_iter(expected));
}

#[test]
fn with_no_history_an_empty_list_says_that_too_little_is_known() {
    for (days, expected) in [(6, "Too little is known"), (7, "Nothing stands out in 1 task.")] {
        let engine = workflow((0..days).map(|day| ("/s/t".to_owned(), day * DAY, None)));
        let filter = Filter::default();
        let reported = engine.report(Report::Findings, &filter, Zone::UTC, Output::Csv, &mut Vec::new()).unwrap();
        assert!(reported.notes[0].starts_with(expected), "{:?}", reported.notes);
        assert_eq!(
            status(&ask(
                &engine,
                FindingsQuery {
                    filter,
                    among: runlens::analysis::findings::Among::All,
                    page: 0,
                    deadlines: Vec::new()
                }
            )),
            reported.notes[0]
        );
    }
}

#[test]
#[ignore = "needs the public samples"]
fn the_public_clusters_say_why_and_whose_jobs_failed() {
    let found = listed(&public_engine("slurm/aws_hpccost_v2.txt"), "");
    assert!(
        found.len() == 2 && found[0].contains("261 jobs ran out of memory") && found[1].contains("Another 129"),
        "{found:?}"
    );

    let found = listed(&public_engine("slurm/xdmod_phillips_noheader.log"), "");
    assert!(
        found.len() <= 3
            && found[0].contains("time limit. It had used 7,680 core hours")
            && found[1].contains("honbu submitted failed"),
        "{found:?}"
    );
}

#[test]
fn a_process_that_never_completed_is_not_flaky() {
    let kinds = |completed: i64| {
        let row = |nth: i64| {
            let process = ["ALIGN", "CALL", "SORT"][nth as usize % 3];
            let status = if process == "SORT" && nth / 3 >= completed { "FAILED" } else { "COMPLETED" };
            let [start, end] = [7 * nth, 7 * nth + 5].map(|minute| at(minute).replace('T', " "));
            format!("{nth}\tab/{nth}\t{process}\t{process} ({nth})\t{status}\t{start}\t{start}\t{end}\n")
        };
        let header = "task_id\thash\tprocess\tname\tstatus\tsubmit\tstart\tcomplete\n";
        let found = listed(&load(format!("{header}{}", String::from_iter((0..120).map(row)))), "");
        Vec::from_iter(found.iter().map(|finding| finding.split(" (").next().unwrap().to_owned()))
    };
    assert_eq!(kinds(0), ["failures SORT"]);
    assert_eq!(kinds(10), ["flaky SORT"]);
}
