//! PBS, Torque, LSF, Grid Engine and the Standard Workload Format. The samples' answers were worked out on paper.

use std::io::Write;

use fastrand::Rng;
use flate2::write::GzEncoder;
use runlens::model::{Format, ProblemKind};
use runlens::{Engine, Report};

use crate::public_samples::public_engine;
use crate::support::*;

const TIMES: &str = "job task submitted started ended outcome state exit resources";
const OWNERS: &str = "job user account partition server";
const SIZES: &str = "job cores nodes gpus held_s time_limit_s memory_requested_bytes memory_peak_bytes cpu_s";
const GIB: u64 = 1 << 30;
const FILES: [(&str, Format); 7] = [
    ("pbs-20260317", Format::Pbs),
    ("torque.log", Format::Pbs),
    ("lsb.acct", Format::Lsf),
    ("grid-engine.txt", Format::GridEngine),
    ("grid-engine.jsonl", Format::GridEngine),
    ("univa.txt", Format::GridEngine),
    ("trace.swf", Format::Swf),
];

fn file(name: &str) -> String {
    sample_text(&format!("schedulers/{name}"))
}

fn pbs_days() -> [String; 2] {
    ["pbs-20260317", "pbs-20260318"].map(file)
}

fn sorted(engine: &Engine, names: &str) -> Vec<String> {
    let mut rows = fields(engine, names);
    rows.sort();
    rows
}

fn everything(engine: &Engine) -> Vec<String> {
    sorted(engine, &format!("{TIMES} {OWNERS} {SIZES} cycle attempt reason run_s"))
}

fn remarks(engine: &Engine) -> String {
    worded(&engine.summary().sources[0].remarks).join(" ")
}

#[test]
fn pbs_gives_each_try_once() {
    let engine = load(pbs_days().concat());
    assert_eq!(
        sorted(&engine, TIMES),
        [
            "401 model 08:00:00 08:30:00 09:30:00 complete COMPLETED 0 [n1 n2]",
            "402 post 09:00:00 09:01:00 09:11:00 failed NODE_FAIL -20 [n3]",
            "402 post 09:11:00 23:30:00 00:30:00 complete COMPLETED 0 [n1]",
            "403 relax 10:00:00 10:05:00 10:20:00 killed CANCELLED 271 [n2]",
            "404 relax 11:00:00 - 06:00:00 killed CANCELLED - []",
            "405[1] scan 12:00:00 12:01:00 12:11:00 complete COMPLETED 0 [n2]",
            "405[2] scan 12:00:00 12:02:00 12:32:00 failed TIMEOUT -29 [n2]",
            "406 model 22:00:00 22:30:00 02:30:00 failed OUT_OF_MEMORY -27 [n2]",
            "407 model 07:00:00 07:05:00 - running RUNNING - [n1]",
            "408 post 07:10:00 - - submitted PENDING - []",
            "409 plot 07:20:00 - 07:30:00 killed CANCELLED - []",
        ]
    );
    assert_eq!(sorted(&engine, OWNERS)[..2], ["401 ana sea ice work pbs1", "402 ana staff work pbs1"]);
    assert_eq!(sorted(&engine, SIZES)[0], format!("401 16 2 2 600 7200 {} {} 43200", 32 * GIB, 8 * GIB));
    assert_eq!(sorted(&engine, "job attempt reason")[1..3], ["402 1 JOB_EXEC_RERUN_MS_FAIL", "402 2 -"]);
    assert!(remarks(&engine).starts_with("3 lines tell of an array"));
    assert_eq!(engine.summary().sources[0].problems.damaged(), 0);
}

#[test]
fn torque_has_its_own_hosts_and_exit_statuses() {
    let engine = load(file("torque.log"));
    assert_eq!(
        sorted(&engine, TIMES),
        [
            "71 mesh 08:00:00 08:10:00 09:10:00 failed TIMEOUT -11 [n1 n2]",
            "72[3] fit 08:20:00 08:30:00 08:40:00 failed REQUEUED - [n3]",
            "72[3] fit 08:40:00 08:50:00 09:00:00 failed OUT_OF_MEMORY -10 [n4]",
            "73 73 09:30:00 - - submitted PENDING - []",
        ]
    );
    let sizes = sorted(&engine, SIZES);
    assert_eq!(sizes[0], format!("71 4 2 2 0 3600 {} {GIB} 7200", 4 * GIB));
    assert_eq!(sizes[1], format!("72[3] 5 1 - 0 3600 {GIB} - -"));
    // In PBS Professional, -11 is a rerun and no timeout.
    assert_eq!(sorted(&load(file("torque.log").replace("owner=", "x=")), "job state")[0], "71 FAILED");
}

#[test]
fn a_pbs_log_gives_the_same_wherever_it_is_cut_into_files_and_in_whatever_order() {
    let mut rng = Rng::with_seed(18);
    for (log, zone) in [(pbs_days().concat(), "Europe/Berlin"), (file("torque.log"), "America/Bogota")] {
        let expected = everything(&load(&log));
        let lines = Vec::from_iter(log.split_inclusive('\n'));
        for _ in 0..60 {
            let mut files = Vec::from_iter(lines.chunk_by(|_, _| rng.u8(..4) > 0).map(<[&str]>::concat));
            files.push(rng.choice(&files).unwrap().clone());
            rng.shuffle(&mut files);
            let sources = files.iter().flat_map(|file| runlens::read("log", file.as_bytes(), &in_zone(zone)));
            assert_eq!(everything(&Engine::new(sources.flatten().collect())), expected, "{files:?}");
        }
    }
}

#[test]
fn a_requeued_job_waits_until_a_later_file_says_more() {
    let [first, second] = pbs_days();
    assert_eq!(sorted(&load(&first), "job submitted outcome")[1..3], ["402 09:00:00 failed", "402 09:11:00 submitted"]);
    let mut snapshot = Vec::new();
    let pack = Report::Pack(Default::default());
    load(&first).report(pack, &Default::default(), runlens::Zone::UTC, runlens::Output::Table, &mut snapshot).unwrap();
    let without_restart = second.lines().filter(|line| !line.contains(";S;402")).map(|line| format!("{line}\n"));
    let both = Engine::new(vec![source(&snapshot[..]), source(String::from_iter(without_restart).as_bytes())]);
    let brief = "job submitted started ended state";
    assert_eq!(sorted(&both, brief), sorted(&load(first + &second), brief));
}

#[test]
fn a_pbs_job_joins_the_ecflow_attempt_that_has_its_id() {
    let log = "11/22/2020 00:30:04;E;7.pbs1.example.org;user=ana jobname=t ctime=1606003200 start=1606003204 \
        exec_host=n1/0*8 end=1606005004 Exit_status=-29\n";
    let joined = |id| fields(&load_all(&[&day("/s/t", &format!("0 submit, 4 init #{id}")), log]), "task state run_s");
    for id in ["7", "7.pbs1", "7.pbs1.example.org"] {
        assert_eq!(joined(id), ["/s/t TIMEOUT 1800"], "{id}");
    }
    assert_eq!(joined("7.other").len(), 2);
}

#[test]
fn lsf_is_read_in_each_version() {
    let engine = load(file("lsb.acct"));
    assert_eq!(
        sorted(&engine, TIMES),
        [
            "801 the \"big\" run 08:00:00 08:30:00 09:30:00 complete COMPLETED 0:0 [n1 n2]",
            "802[1] scan 09:00:00 09:20:00 09:50:00 failed TIMEOUT 140:0 [n3]",
            "802[2] scan 09:00:00 09:25:00 09:55:00 failed OUT_OF_MEMORY 0:9 [n3 n4]",
            "803 relax 10:00:00 - 10:10:00 killed CANCELLED 0:2 []",
            "804 post 11:00:00 11:01:00 11:11:00 failed REQUEUED 130:0 [n1]",
            "804 post 11:11:00 11:20:00 11:30:00 complete COMPLETED 0:0 [n2]",
            "805 old 12:00:00 12:01:00 12:02:00 failed FAILED 1:0 [n1]",
        ]
    );
    let sizes = sorted(&engine, SIZES);
    assert_eq!(sizes[0], format!("801 16 2 2 600 7200 {} {} 43200", 32 * GIB, 8 * GIB));
    assert_eq!(sizes[1], format!("802[1] 2 1 - 900 1800 {} 1048576 3000", 2 * GIB));
    assert_eq!(sizes[6], "805 1 1 - - - - 2097152 51");
    assert_eq!(sorted(&engine, OWNERS)[0], "801 ana ocean normal -");
    assert_eq!(problems(&engine), [(ProblemKind::OtherMessage, 1, vec![5])]);
}

#[test]
fn grid_engine_adds_a_parallel_jobs_tasks_to_it() {
    let engine = load(file("grid-engine.txt"));
    assert_eq!(
        sorted(&engine, TIMES),
        [
            "901 model 08:00:00 08:30:00 09:30:00 complete COMPLETED 0 [n1 n2]",
            "902.1 scan 09:00:00 09:05:00 09:35:00 failed TIMEOUT 137 [n3]",
            "902.2 scan 09:00:00 09:05:00 09:10:00 failed FAILED 137 [n3]",
            "903 relax 10:00:00 - - failed FAILED 0 []",
            "904 post 11:00:00 11:01:00 11:11:00 failed REQUEUED 99 [n1]",
            "904 post 11:11:00 11:20:00 11:30:00 complete COMPLETED 0 [n2]",
        ]
    );
    let sizes = sorted(&engine, SIZES);
    assert_eq!(sizes[0], format!("901 8 2 1 - 7200 {} {} 21000", 16 * GIB, 4 * GIB));
    assert_eq!(sizes[1], "902.1 1 1 - - 1800 500000000 1000 1800");
    assert_eq!(sorted(&engine, OWNERS)[..2], ["901 ana ocean all.q -", "902.1 ana staff all.q -"]);
    assert_eq!(everything(&load(file("grid-engine.jsonl"))), everything(&engine));

    let univa = load(file("univa.txt"));
    assert_eq!(fields(&univa, "started run_s state memory_peak_bytes"), ["11:20:00 600.25 CANCELLED 2048"]);
}

#[test]
fn a_trace_counts_from_its_header() {
    let trace = file("trace.swf");
    let engine = load(&trace);
    assert_eq!(
        sorted(&engine, "job task cycle submitted started ended run_s state user account partition"),
        [
            "1 app7 2026-03-16 06:00:00 06:10:00 07:10:00 3600 COMPLETED 3 1 2",
            "2 2 2026-03-17 07:00:00 07:01:00 07:03:00 120 FAILED 4 - 1",
            "3 app7 2026-03-17 08:00:00 - 08:05:00 - CANCELLED 3 1 2",
            "4 app9 2026-03-17 09:00:00 09:01:00 09:36:00 900 COMPLETED 4 1 2",
        ]
    );
    assert_eq!(
        sorted(&engine, SIZES),
        [
            "1 16 - - - 7200 33554432 16777216 43208",
            "2 4 - - - - - - -",
            "3 - - - - 600 - - -",
            "4 2 - - - 1800 - 40960 1600"
        ]
    );
    assert_eq!(engine.summary().sources[0].records, 4);

    let jobs_alone = String::from_iter(trace.split_inclusive('\n').filter(|line| !line.starts_with(';')));
    assert_eq!(sorted(&load(jobs_alone), "job cycle started")[0], "1 1970-01-01 00:10:00");
    let model = load("1 50 -1 10 4 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1\n");
    assert_eq!(fields(&model, "submitted started ended outcome state"), ["- 00:00:50 00:01:00 complete -"]);
}

#[test]
fn each_is_the_same_however_it_was_saved() {
    for (name, format) in FILES {
        let text = file(name);
        assert_eq!(load(&text).summary().sources[0].format, format);
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(text.as_bytes()).unwrap();
        let saved = [
            format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")).into_bytes(),
            format!("An export\n{text}").into_bytes(),
            text.trim_end().into(),
            format!("{text}\u{feff}{text}").into_bytes(),
            gzip.finish().unwrap(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(everything(&load(bytes)), everything(&load(&text)), "{name} {index}");
        }
    }
}

#[test]
fn a_record_that_is_cut_off_is_reported_or_gives_what_it_would_have() {
    for (name, _) in FILES {
        let text = file(name);
        let last_end = text
            .lines()
            .rfind(|line| !name.starts_with(['p', 't']) || !line.contains(';') || line.contains(";E;"))
            .unwrap();
        let line_start = text.rfind(last_end).unwrap();
        let whole = everything(&load(&text[..line_start + last_end.len() + 1]));
        // Univa's further fields are optional, so only a cut before them can be told.
        let known_part = if name == "univa.txt" { last_end.find(":4096").unwrap() } else { last_end.len() };
        for length in 1..known_part {
            let Ok(engine) = try_load(&text[..line_start + length], &Default::default()) else { continue };
            let is_blank = last_end[..length].trim().is_empty();
            let is_reported = engine.summary().sources[0].problems.damaged() == 1;
            assert!(is_blank || is_reported || everything(&engine) == whole, "{name}: {}", &last_end[..length]);
        }
    }
}

#[test]
fn a_damaged_record_is_named_and_spoils_no_other() {
    for (name, sound, damaged, kind, line, cause) in [
        ("torque.log", "end=1773738600", "end=soon", ProblemKind::BadTime, 8, "end is “soon”"),
        ("torque.log", ";Q;73.", ";Q;x73.", ProblemKind::BadValue, 9, "not an id"),
        ("lsb.acct", " 803 1001 ", " 803 ", ProblemKind::BadTime, 4, "startTime is “ana”"),
        ("grid-engine.txt", ":903:", ":9o3:", ProblemKind::BadValue, 8, "job_number is “9o3”"),
        ("grid-engine.jsonl", "\"job_number\":903,", "", ProblemKind::BrokenJson, 6, "job_number"),
        ("trace.swf", "7200   300", "7200   3oo", ProblemKind::BadValue, 11, "Wait Time is “3oo”"),
    ] {
        let engine = load(file(name).replace(sound, damaged));
        let problems = &engine.summary().sources[0].problems;
        let example = &problems.iter().find(|problem| problem.kind == kind).expect(damaged).examples[0];
        assert_eq!((problems.damaged(), example.line), (1, line), "{damaged}");
        assert!(example.cause.to_string().contains(cause), "{}", example.cause);
        let before = everything(&load(file(name)));
        assert_eq!(before.iter().filter(|row| !everything(&engine).contains(row)).count(), 1, "{damaged}");
    }
}

#[test]
fn a_stray_time_is_left_out_and_a_vast_list_of_hosts_is_refused() {
    let engine = load(file("lsb.acct").replace(" 0 0 1773748860 ", " 0 0 5 "));
    assert_eq!(sorted(&engine, "job started ended")[6], "805 - 12:02:00");
    let hosts = Vec::from_iter((0..=100_000).map(|number| format!("n{number}/0"))).join("+");
    assert!(refusal(file("torque.log").replace("n4/0-4", &hosts)).contains("more nodes than the limit"));
}

#[test]
fn a_file_with_no_job_says_how_to_export_one() {
    let refused = refusal("03/17/2026 14:00:00;L;license;floating license hour:0 day:0 month:0 max:0\n");
    assert!(refused.contains("server_priv/accounting"), "{refused}");
}

#[test]
fn lookalikes_are_not_taken_for_them() {
    let numbers = format!("task\tstart\tend{}\n1\t10\t20{}\n", "\tx".repeat(15), "\t1".repeat(15));
    let table = "start;kind;task;duration\n03/17/2026 08:00:00;E;7;60\n";
    let with_nodes = "TASK START END NODELIST\na 1 2 n1\n".replace(' ', ",");
    for text in [&numbers, table, &with_nodes] {
        assert_eq!(load(text).summary().sources[0].format, Format::Table, "{text}");
    }
    let server_log = "03/17/2026 08:00:00;0008;Server@pbs1;Job;401.pbs1;Job Queued, owner = ana\n";
    for text in [server_log, "NodeName=n[1-4] CPUs=32\n", "root:x:0:0:root:/root:/bin/sh\n"] {
        assert!(!refusal(text).contains("read as"), "{text}");
    }
}

#[test]
#[ignore = "needs the public samples"]
fn the_public_files_give_their_published_counts() {
    let pbs = public_engine("pbs/qhist_testdata.log");
    let outcomes = ["4215033 failed", "4215033 failed", "4215034 complete", "4215065 complete", "4215265 complete"];
    assert_eq!(sorted(&pbs, "job outcome"), outcomes);
    assert_eq!(problems(&pbs), []);
    let brief = "cores run_s time_limit_s outcome";
    assert_eq!(fields(&public_engine("lsf/xdmod_lsf.log"), brief), ["128 40368 43200 complete"]);
    assert_eq!(fields(&public_engine("grid-engine/xdmod_sge.log"), brief), ["1 60 36000 complete"]);
    let univa = public_engine("grid-engine/xdmod_uge.log");
    assert_eq!(sorted(&univa, "cores run_s gpus"), ["1 60 -", "16 12837.318 1"]);
}
