use std::collections::BTreeSet;

use runlens::analysis::causes::Why;
use runlens::analysis::detail::DetailQuery;
use runlens::analysis::timeline::RowsQuery;
use runlens::model::Span;
use runlens::{Engine, Report};

use crate::month::{SUITE, day, month};
use crate::support::{ask, load, load_all, problems, rows, sample_text, time, view, warnings};

fn why(engine: &Engine, task: &str, cycle: impl std::fmt::Display) -> Why {
    let view = view(&format!("task={task}&run={cycle}"));
    ask(engine, DetailQuery { task: view.task.unwrap(), run: view.run, zone: view.zone }).unwrap().why.unwrap()
}

/// Each as "task on".
fn dependencies(engine: &Engine) -> BTreeSet<String> {
    rows(engine, Report::Dependencies)
        .iter()
        .map(|row| format!("{} {}", row["task"].as_str().unwrap(), row["waits_for"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_delay_is_split_into_the_parts_that_were_planted() {
    let engine = month(1, |turn, _| {
        turn.length = 60.0 * SUITE.iter().find(|task| task.0 == turn.task).unwrap().2;
        (turn.held, turn.queued) = (0.0, 0.0);
        match (turn.task, turn.day) {
            ("fetch", 9) => turn.held = 2_400.0,
            ("sea", 9) => turn.length += 900.0,
            ("merge", 9) => turn.failures = 1,
            ("plot", 9) => turn.queued = 300.0,
            _ => {}
        }
    });
    let why = why(&engine, "/fc/plot", day(9));
    let parts = why
        .parts
        .iter()
        .map(|part| format!("{} {} {}", part.task.as_ref().unwrap().path, part.what, part.span.secs_f64()));
    assert_eq!(
        Vec::from_iter(parts),
        [
            "/fc/fetch was submitted late 2400",
            "/fc/sea ran longer 900",
            "/fc/merge lost time to failed attempts 450",
            "/fc/plot queued longer 300"
        ]
    );
    assert_eq!((why.delay, why.path.len(), why.is_inferred), (Span::seconds(4_050), 4, true));
    assert!(why.about_path().ends_with("Add suite.def to use its triggers."));
}

#[test]
fn a_long_chain_of_jobs_is_not_given_a_false_length_or_advice_on_ecflow() {
    let job = |id: i64| {
        let (day, nth) = (id / 1_010, id % 1_010);
        let start = time("2026-03-01T00:00:00Z") + Span::seconds(86_400 * day + 80 * nth);
        let [start, end] = [start, start + Span::seconds(60)];
        format!("{}|COMPLETED|{start}|{start}|{end}|job{nth}\n", id + 1)
    };
    let engine = load(format!("JobID|State|Submit|Start|End|JobName\n{}", String::from_iter((0..8 * 1_010).map(job))));
    let about = |task| why(&engine, task, "2026-03-08").about_path();
    assert_eq!(about("job9"), "on a critical path of 10 tasks, inferred from the times.");
    assert_eq!(about("job1009"), "on a critical path of at least 1,000 tasks, inferred from the times.");
}

#[test]
fn the_parts_of_every_run_add_up_to_its_delay() {
    let engine = load_all(&[&sample_text("ecflow/server.ecf.log"), &sample_text("ecflow/suite.def")]);
    for row in rows(&engine, Report::Situations) {
        let why = why(&engine, row["task"].as_str().unwrap(), row["cycle"].as_str().unwrap());
        assert!(why.parts.is_empty() || why.parts.iter().map(|part| part.span).sum::<Span>() == why.delay);
        assert!(why.path[0].path.ends_with("/obs/fetch") && !why.is_inferred, "{row}: {:?}", why.path);
    }
}

#[test]
fn the_path_goes_through_a_meter_and_is_marked_on_the_timeline() {
    let engine = load_all(&[&sample_text("ecflow/messages.ndjson"), &sample_text("ecflow/suite.def")]);
    let why = why(&engine, "/global_fc/12/post/f048", "2026-10-20");
    assert_eq!((why.parts[0].task.as_ref().unwrap().split().1, &*why.parts[0].what), ("var4d", "ran longer"));
    let rows = ask(
        &engine,
        RowsQuery { row_count: 99, width: 500, ..view("cycle=2026-10-20&task=/global_fc/12/post/f048").rows_query() },
    );
    let marked = rows.rows.iter().filter(|row| row.on_path.is_some()).map(|row| &row.label);
    assert_eq!(Vec::from_iter(marked), ["fetch", "decode_sat", "qc", "first_guess", "var4d", "forecast", "f048"]);
}

#[test]
fn inference_agrees_with_the_recordings_definition() {
    for log in ["ecflow/messages.ndjson", "ecflow/server.ecf.log"].map(sample_text) {
        let (inferred, defined) =
            (dependencies(&load(&log)), dependencies(&load_all(&[&log, &sample_text("ecflow/suite.def")])));
        let waiting = |all: &BTreeSet<String>| {
            BTreeSet::from_iter(all.iter().map(|edge| edge.split(' ').next().unwrap().to_owned()))
        };
        assert_eq!(waiting(&inferred), waiting(&defined));
        assert_eq!(Vec::from_iter(inferred.difference(&defined)), [""; 0]);
    }
}

#[test]
fn a_definition_is_read_as_ecflow_reads_it() {
    let definition = "#5.15.2\r\nextern /other/x\nsuite s # state:active\n family 00\n  task a\n   meter step 0 9\n  task b\n  endtask\n endfamily\n\
        family 12\n trigger 00 == complete\n task c\n task d\n trigger (./c:step + 1) >= 12 and \\\n !/s/e == aborted\n trigger -o :YMD > 5\n endfamily\n\
        task e\n trigger ../../../x eq complete\n";
    let log =
        ["/s/00/a", "/s/00/b", "/s/12/c", "/s/12/d", "/s/e"].map(|task| crate::support::day(task, "0 submit")).concat();
    let engine = load_all(&[definition, &log]);
    let expected =
        ["/s/12/c /s/00/a", "/s/12/c /s/00/b", "/s/12/d /s/00/a", "/s/12/d /s/00/b", "/s/12/d /s/12/c", "/s/12/d /s/e"];
    assert_eq!(Vec::from_iter(dependencies(&engine)), expected);
    assert_eq!(problems(&engine)[0].2, [19]);
    assert!(warnings(&engine).contains("endsuite"));
}
