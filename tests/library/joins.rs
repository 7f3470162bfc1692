//! What two kinds of file both tell counts once.

use runlens::{Filter, Output, Report, Zone, words};

use crate::server_log::log;
use crate::support::*;

#[test]
fn the_recordings_log_and_messages_make_the_same_attempts() {
    let [log, messages] = ["server.ecf.log", "messages.ndjson"].map(|name| sample_text(&format!("ecflow/{name}")));
    let both = load_all(&[&log, &messages]);
    assert_eq!((both.summary().tasks, both.summary().attempts), (34, 962));
    assert_eq!(rows(&both, Report::Runs), rows(&load_all(&[&messages, &log]), Report::Runs));
    // Each alone has one attempt whose end only the other shows.
    let unknown = |engine: &_| fields(engine, "outcome").iter().filter(|outcome| *outcome == "unknown").count();
    assert_eq!([unknown(&load(log)), unknown(&load(messages)), unknown(&both)], [1, 1, 0]);
}

fn sacct(rows: &str) -> String {
    format!("JobID|JobName|State|Start|End|NCPUS|NodeList\n{}\n", rows.replace('@', "2020-11-22T00:"))
}

#[test]
fn an_attempt_gains_the_nodes_and_cores_of_its_job() {
    let jobs = sacct("7|t.job1|COMPLETED|@00:03|@00:10|256|n[1-2]\n8|other|COMPLETED|@00:03|@00:10|1|n3");
    let engine = load_all(&[&day("/s/t", "0 submit, 4 init #7, 9 complete #7"), &jobs]);
    assert_eq!(fields(&engine, "task started resources cores"), ["/s/t 00:00:04 [n1 n2] 256", "other 00:00:03 [n3] 1"]);
}

#[test]
fn a_job_that_died_without_a_word_ends_its_attempt() {
    let engine = load_all(&[&day("/s/t", "0 submit, 4 init #7"), &sacct("7|t|TIMEOUT|@00:04|@30:04|1|n1")]);
    assert_eq!(fields(&engine, "task outcome run_s reason"), ["/s/t failed 1800 TIMEOUT"]);
}

#[test]
fn an_id_from_another_year_is_another_job() {
    let old = sacct("7|old|COMPLETED|@00:03|@00:10|1|n1").replace("2020", "2017");
    assert_eq!(
        fields(&load_all(&[&day("/s/t", "4 init #7, 9 complete #7"), &old]), "task resources"),
        ["/s/t []", "old [n1]"]
    );
}

#[test]
fn the_output_of_runs_reads_back_and_adds_nothing_to_its_source() {
    for name in ["ecflow/messages.ndjson", "slurm/parsable2.txt", "tables/airflow.csv", "tables/batsim.csv"] {
        let (original, mut csv) = (sample_text(name), Vec::new());
        load(&original).report(Report::Runs, &Filter::default(), Zone::UTC, Output::Csv, &mut csv).unwrap();
        let expected = rows(&load(&original), Report::Runs);
        assert_eq!(rows(&load(&csv), Report::Runs), expected, "{name}");
        assert_eq!(rows(&load_all(&[&original, str::from_utf8(&csv).unwrap()]), Report::Runs), expected, "{name}");
    }
}

#[test]
fn a_message_whose_time_was_cut_to_milliseconds_is_a_repeat() {
    let [fine, cut] =
        ["0.250482 submit, 4.100333 init #7, 9.9001 complete #7", "0.25 submit, 4.1 init #7, 9.9 complete"]
            .map(|steps| day("/s/t", steps));
    assert_eq!(rows(&load_all(&[&cut, &fine]), Report::Runs), rows(&load(fine), Report::Runs));
}

#[test]
fn a_quick_failure_does_not_take_its_retrys_twin() {
    let logged = log(
        "0 submitted: /s/t job_size:9; 1 aborted: /s/t try-no: 1 reason: no; 2 submitted: /s/t job_size:9; 20 active: /s/t; 90 complete: /s/t",
    );
    assert_eq!(
        attempts(&load_all(&[&logged, &day("/s/t", "2 submit, 20 init, 90 complete")])),
        ["0 - 1 failed", "2 20 90 complete"]
    );
}

#[test]
fn a_nameless_log_that_tells_another_story_is_another_servers() {
    let run = |at: u32| {
        log(&format!("{at} submitted: /s/t job_size:9; {} active: /s/t; {} complete: /s/t", at + 9, at + 600))
    };
    let servers = |other: String| {
        let named = runlens::read("h.1.ecf.log", run(0).as_bytes(), &Default::default()).remove(0).unwrap();
        fields(&runlens::Engine::new(vec![named, source(other.as_bytes())]), "server run_s")
    };
    assert_eq!(servers(run(100)), ["- 591", "h:1 591"]);
    assert_eq!(servers(run(900)), ["h:1 591", "h:1 591"]);
    assert_eq!(servers(run(0)), ["h:1 591"]);
}

#[test]
fn a_log_in_the_wrong_zone_is_noticed_beside_its_messages() {
    let read = |name: &str| {
        runlens::read(name, sample_text(&format!("ecflow/{name}")).as_bytes(), &in_zone("Asia/Kolkata"))
            .remove(0)
            .unwrap()
    };
    let engine = runlens::Engine::new(vec![read("server.ecf.log"), read("messages.ndjson")]);
    assert!(
        engine
            .summary()
            .problems
            .iter()
            .any(|problem| words::problem(problem).to_string().contains("set the source zone"))
    );
}

#[test]
fn sacct_as_text_and_as_json_hold_the_same_jobs() {
    let [text, json] = ["slurm/parsable2.txt", "slurm/jobs.json"].map(sample_text);
    assert_eq!(load_all(&[&text, &json]).summary().attempts, load(json).summary().attempts);
}
