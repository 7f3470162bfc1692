//! Dependencies, critical paths, and what the panel of one run says.

use std::collections::BTreeSet;
use std::fmt::Display;

use runlens::analysis::causes::{Part, PathSource, Why};
use runlens::analysis::detail::{Detail, DetailQuery};
use runlens::analysis::frame::Scope;
use runlens::analysis::timeline::RowsQuery;
use runlens::model::Span;
use runlens::model::attribute::{Label, Measure};
use runlens::present::run_detail::{self, Around};
use runlens::present::table::{Cell, Row};
use runlens::{Engine, Report, Zone};
use serde_json::Value;

use crate::month::{MINUTE, SUITE, day, month};
use crate::support::{self, ask, load, load_all, problems, rows, sample_text, time, view, warnings};

fn detail(engine: &Engine, task: &str, cycle: impl Display) -> Detail {
    let view = view(&format!("task={task}&run={cycle}"));
    ask(engine, DetailQuery { task: view.task.unwrap(), run: view.run }).unwrap()
}

fn why(engine: &Engine, task: &str, cycle: impl Display) -> Why {
    detail(engine, task, cycle).why.unwrap()
}

fn path_sentence(why: &Why) -> String {
    let Around { before, inner: task, after } = run_detail::path_sentence(why).unwrap();
    format!("{before}{}{after}", task.path)
}

/// Each as "task other", where the task waits for the other.
fn dependencies(engine: &Engine) -> BTreeSet<String> {
    let brief = |row: &Value| format!("{} {}", row["task"].as_str().unwrap(), row["waits_for"].as_str().unwrap());
    rows(engine, Report::Dependencies).iter().map(brief).collect()
}

fn recording_with_definition(log: &str) -> Engine {
    load_all(&[&sample_text(log), &sample_text("ecflow/suite.def")])
}

#[test]
fn a_delay_is_split_into_the_parts_that_were_planted() {
    let engine = month(1, |run, _| {
        // Without noise, the parts are exact.
        run.run_time = MINUTE * SUITE.iter().find(|task| task.name == run.task).unwrap().usual_minutes;
        run.submit_delay = 0.0;
        run.wait = 0.0;
        match (run.task, run.day) {
            ("fetch", 9) => run.submit_delay = 2_400.0,
            ("sea", 9) => run.run_time += 900.0,
            ("merge", 9) => run.failures = 1,
            ("plot", 9) => run.wait = 300.0,
            _ => {}
        }
    });
    let why = why(&engine, "/fc/plot", day(9));
    let brief = |part: &Part| format!("{} {}", run_detail::cause(part, &part.task.path), part.span.secs_f64());
    assert_eq!(
        Vec::from_iter(why.parts.iter().map(brief)),
        [
            "/fc/fetch was submitted late 2400",
            "/fc/sea ran longer 900",
            "/fc/merge lost time to failed attempts 450",
            "/fc/plot queued longer 300"
        ]
    );
    assert_eq!(why.delay, Span::seconds(4_050));
    assert_eq!(why.remainder(), Span::ZERO);
    assert_eq!(why.path.len(), 4);
    assert_eq!(why.path_source, PathSource::InferredInSuite);
    assert!(path_sentence(&why).ends_with("Add suite.def to use its triggers."));
}

#[test]
fn a_long_chain_of_jobs_is_not_given_a_false_length_or_advice_on_ecflow() {
    const JOBS_PER_DAY: i64 = 1_010;
    let job = |index: i64| {
        let day = index / JOBS_PER_DAY;
        let place = index % JOBS_PER_DAY;
        let start = time("2026-03-01T00:00:00Z") + Span::seconds(86_400 * day + 80 * place);
        let end = start + Span::MINUTE;
        format!("{}|COMPLETED|{start}|{start}|{end}|job{place}\n", index + 1)
    };
    let jobs = String::from_iter((0..8 * JOBS_PER_DAY).map(job));
    let engine = load(format!("JobID|State|Submit|Start|End|JobName\n{jobs}"));
    let sentence = |task| path_sentence(&why(&engine, task, "2026-03-08"));
    assert_eq!(sentence("job9"), "It waited for job8 on a critical path of 10 tasks, inferred from the times.");
    assert_eq!(
        sentence("job1009"),
        "It waited for job1008 on a critical path of at least 1,000 tasks, inferred from the times."
    );
}

#[test]
fn the_parts_of_every_run_add_up_to_its_delay() {
    let engine = recording_with_definition("ecflow/server.ecf.log");
    let span_of = |row: &Row| match row.cells[1] {
        Cell::Change(Some(span)) => span,
        _ => panic!("{row:?} has no delay"),
    };
    for row in rows(&engine, Report::Situations) {
        let why = why(&engine, row["task"].as_str().unwrap(), row["cycle"].as_str().unwrap());
        if let Some(table) = run_detail::parts_table(&why, &Scope::default()) {
            let (total, parts) = table.rows.split_last().unwrap();
            assert_eq!(parts.iter().map(span_of).sum::<Span>(), why.delay);
            assert_eq!(span_of(total), why.delay);
        }
        assert!(why.path[0].path.ends_with("/obs/fetch"), "{row}: {:?}", why.path);
        assert_eq!(why.path_source, PathSource::Triggers, "{row}");
    }
}

#[test]
fn the_path_goes_through_a_meter_and_is_marked_on_the_timeline() {
    let engine = recording_with_definition("ecflow/messages.ndjson");
    let largest = &why(&engine, "/global_fc/12/post/f048", "2026-10-20").parts[0];
    assert_eq!(run_detail::cause(largest, &run_detail::short_name(&largest.task)), "var4d ran longer");

    let query = view("cycle=2026-10-20&task=/global_fc/12/post/f048").rows_query();
    let timeline = ask(&engine, RowsQuery { row_count: 99, width: 500, ..query });
    let marked = timeline.rows.iter().filter(|row| row.on_path.is_some()).map(|row| &row.label);
    assert_eq!(Vec::from_iter(marked), ["fetch", "decode_sat", "qc", "first_guess", "var4d", "forecast", "f048"]);
}

#[test]
fn the_panel_lists_an_attempts_attributes_except_those_that_it_says_elsewhere() {
    let engine = load(
        "JobID|JobName|User|State|Start|End|NCPUS|NodeList
7|fit|ana|TIMEOUT|2026-10-01T01:00:00|2026-10-01T02:00:00|2048|n[1-3]
",
    );
    let facts = |detail: &Detail| {
        let section = run_detail::attempt_sections(detail, Zone::UTC).remove(0);
        Vec::from_iter(section.facts.iter().map(|fact| format!("{}: {}", fact.name, fact.value))).join("; ")
    };
    let detail = detail(&engine, "fit", "2026-10-01");
    assert!(detail.attempts[0].labels.contains(&(Label::State, "TIMEOUT".to_owned())));
    assert!(detail.attempts[0].measures.contains(&(Measure::Cores, 2_048.0)));
    assert_eq!(run_detail::place(&detail), "ana");
    assert_eq!(
        facts(&detail),
        "Started: 01:00:00; Ended: 02:00:00; Ran: 1 h; Job: 7; Ran on: 3 in all: n[1-3]; Cores: 2,048; Reason: TIMEOUT"
    );
    let in_another_group = Detail { group: "physics".to_owned(), ..detail };
    assert!(facts(&in_another_group).contains("; User: ana; "));
}

#[test]
fn inference_agrees_with_the_recordings_definition() {
    let waiting_tasks = |edges: &BTreeSet<String>| {
        BTreeSet::from_iter(edges.iter().map(|edge| edge.split(' ').next().unwrap().to_owned()))
    };
    for log in ["ecflow/messages.ndjson", "ecflow/server.ecf.log"] {
        let inferred = dependencies(&load(sample_text(log)));
        let defined = dependencies(&recording_with_definition(log));
        assert_eq!(waiting_tasks(&inferred), waiting_tasks(&defined));
        assert_eq!(Vec::from_iter(inferred.difference(&defined)), [""; 0]);
    }
}

#[test]
fn a_definition_is_read_as_ecflow_reads_it() {
    let lines = [
        "#5.15.2\r",
        "extern /other/x",
        "suite s # state:active",
        " family 00",
        "  task a",
        "   meter step 0 9",
        "  task b",
        "  endtask",
        " endfamily",
        "family 12",
        " trigger 00 == complete",
        " task c",
        " task d",
        " trigger (./c:step + 1) >= 12 and \\",
        " !/s/e == aborted",
        " trigger -o :YMD > 5",
        " endfamily",
        "task e",
        " trigger ../../../x eq complete",
    ];
    let definition = lines.join("\n") + "\n";
    let log = ["/s/00/a", "/s/00/b", "/s/12/c", "/s/12/d", "/s/e"].map(|task| support::day(task, "0 submit")).concat();
    let engine = load_all(&[&definition, &log]);
    let expected =
        ["/s/12/c /s/00/a", "/s/12/c /s/00/b", "/s/12/d /s/00/a", "/s/12/d /s/00/b", "/s/12/d /s/12/c", "/s/12/d /s/e"];
    assert_eq!(Vec::from_iter(dependencies(&engine)), expected);
    let (_, _, lines_at_fault) = &problems(&engine)[0];
    assert_eq!(lines_at_fault, &[19]);
    assert!(warnings(&engine).contains("endsuite"));
}
