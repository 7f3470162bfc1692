//! The present as the page words it, on a small chain whose times are known, and on the recording.

use runlens::analysis::deadlines::DeadlineState;
use runlens::analysis::now::Now;
use runlens::analysis::timeline::{Row, RowsQuery};
use runlens::model::{Span, Time};
use runlens::present::now::{statements, table};
use runlens::view::{LinkError, View};
use runlens::{Engine, Report};

use crate::forecast;
use crate::packing::{follow, link};
use crate::support::{ask, load, load_all, message, sample_text, time, view};

const SUITE: &str = "suite s\nfamily in\ntask fetch\nendfamily\nfamily out\ntrigger in == complete\ntask plot\n\
    task send\ntrigger plot == complete\nendfamily\nendsuite\n";
/// Each task with its usual start and end.
const USUAL: [(&str, &str, &str); 3] =
    [("/s/in/fetch", "04:00", "04:20"), ("/s/out/plot", "04:20", "04:50"), ("/s/out/send", "04:50", "05:00")];

/// So many usual days up to 19 March, and then these steps of `fetch` on the 20th, such as `04:00 init`.
fn chain(days: u8, steps: &[&str]) -> Engine {
    let line = |task: &str, day: u8, clock: &str, command: &str| {
        let (cycle, time) = (format!("202603{day:02}"), format!("2026-03-{day:02}T{clock}:00Z"));
        format!("{}\n", message(task, &cycle, &time, command, "", &[]))
    };
    let mut log = String::new();
    for day in 20 - days..20 {
        for (task, start, end) in USUAL {
            log.extend(
                [(start, "submit"), (start, "init"), (end, "complete")].map(|(at, step)| line(task, day, at, step)),
            );
        }
    }
    log.extend(steps.iter().map(|step| line("/s/in/fetch", 20, &step[..5], &step[6..])));
    load_all(&[&log, SUITE])
}

fn recording() -> Engine {
    load(sample_text("ecflow/messages.ndjson"))
}

fn present(engine: &Engine, view: &View) -> Option<Now> {
    ask(&engine.as_of(view.now), view.now_query())
}

fn said(engine: &Engine, keys: &str) -> Vec<String> {
    let view = view(keys);
    let all = present(engine, &view).map(|now| statements(&now, view.zone)).unwrap_or_default();
    all.into_iter().map(|statement| statement.text).collect()
}

fn rows(engine: &Engine, view: &View) -> Vec<Row> {
    ask(&engine.as_of(view.now), RowsQuery { row_count: 100, width: 1_000, ..view.rows_query() }).rows
}

#[test]
fn a_late_start_carries_through_to_each_family_and_deadline() {
    // Every run takes exactly its usual time, so an hour's delay moves each end by an hour.
    let engine = chain(14, &["05:00 submit", "05:00 init"]);
    let said = said(&engine, "deadline=send=05:45&deadline=plot=06:00");
    assert_eq!(
        said,
        [
            "3 tasks are unfinished: 1 running, 2 waiting.",
            "send is expected to end at about 06:00 (06:00 to 06:00). That is 15 min after its deadline of 05:45.",
            "plot is expected to end at about 05:50 (05:50 to 05:50). That is 10 min before its deadline of 06:00.",
            "/s/in is expected to end at about 05:20 (05:20 to 05:20). That is 1 h later than usual.",
            "/s/out is expected to end at about 06:00 (06:00 to 06:00). That is 1 h later than usual.",
        ]
    );
}

#[test]
fn a_failure_comes_before_its_echoes_even_if_the_filter_hides_it() {
    let engine = chain(14, &["04:00 submit", "04:00 init", "04:05 abort"]);
    let keys = "now=2026-03-20T05:30Z&filter=/out/&deadline=send=05:15";
    let said = said(&engine, keys);
    assert_eq!(said[0], "/s/in/fetch failed at 04:05, and has not been retried. It holds up 2 tasks.");
    assert_eq!(said[1], "2 tasks are unfinished: 2 held up.");
    assert!(said[2].starts_with("send is expected to end at about 06:30 ("), "{}", said[2]);
    assert!(said[2].ends_with("), if what failed is retried now. It has missed its deadline of 05:15."), "{}", said[2]);

    let table = table(&present(&engine, &view(keys)).unwrap(), &view(keys).scope());
    let cells = Vec::from_iter(table.rows[0].cells.iter().map(|cell| cell.as_shown(view(keys).zone)));
    assert_eq!(cells[..3], ["/s/out/plot", "held up", "06:20"]);
    assert_eq!(cells[6], "Held up by fetch, and expected if that is retried now.");
}

#[test]
fn silence_is_news_only_once_a_record_is_overdue() {
    let engine = chain(14, &[]);
    assert_eq!(said(&engine, ""), [""; 0], "the log is finished");
    assert_eq!(
        said(&engine, "now=2026-03-20T03:00Z"),
        ["No task is under way or has failed, and none is known to be due."]
    );
    let said = said(&engine, "now=2026-03-20T06:00Z&zone=Asia/Tokyo");
    assert!(
        said[0].starts_with("The log has gone quiet: its last record was at 14:00 on 19 Mar, 1 d 1 h ago."),
        "{}",
        said[0]
    );
    assert_eq!(said[1], "/s/in/fetch is overdue: it would usually have been submitted at 13:00. It holds up 2 tasks.");
}

#[test]
fn too_short_a_history_gives_no_time() {
    let engine = chain(3, &["04:00 submit", "04:00 init"]);
    let said = said(&engine, "");
    assert!(said[1].starts_with("/s/in has no forecast, which needs 5 completed cycles"), "{said:?}");
    assert!(rows(&engine, &view("")).iter().all(|row| row.expected.is_empty()));
}

#[test]
fn a_deadline_is_not_called_safe_while_one_of_its_suites_has_not_begun() {
    let engine = load(forecast::table(forecast::days(10), &[("/s/morning", 60, 70), ("/t/evening", 1_140, 1_150)]));
    let said_of = |due: &str| said(&engine, &format!("now=2026-03-11T01:05Z&deadline=morning|evening={due}")).remove(1);
    let (early, late) = (said_of("20:00"), said_of("01:08"));
    assert!(early.contains("has no forecast, since not all its tasks are expected"), "{early}");
    assert!(late.ends_with("2 min after its deadline of 01:08."), "{late}");
}

#[test]
fn a_cluster_has_no_present_even_with_jobs_running() {
    let engine = load(sample_text("cluster/month.txt"));
    let now = engine.summary().log_end.map(|end| end - Span::DAY);
    assert_eq!(present(&engine, &View { now, ..View::default() }), None);
}

#[test]
fn the_timeline_expects_tasks_with_no_run_on_a_date_with_none_and_in_folded_families() {
    let engine = chain(14, &["05:00 submit", "05:00 init"]);
    let bars = |keys: &str| {
        let clock = |time: Time| time.to_string()[8..16].to_owned();
        let of_row = |row: Row| {
            let bars = row
                .expected
                .iter()
                .map(|bar| format!("{} {} {}", row.label, clock(bar.drawn.from), clock(bar.drawn.to)));
            Vec::from_iter(bars)
        };
        Vec::from_iter(rows(&engine, &view(keys)).into_iter().flat_map(of_row))
    };
    assert_eq!(
        bars("now=2026-03-20T05:10Z"),
        ["fetch 20T05:10 20T05:20", "plot 20T05:20 20T05:50", "send 20T05:50 20T06:00"]
    );
    assert_eq!(bars("now=2026-03-20T05:10Z&shut=s/out")[1..], ["out 20T05:20 20T06:00"]);
    assert_eq!(bars("now=2026-03-20T04:45Z").len(), 3, "nothing has run on the 20th by then");
    assert_eq!(bars("cycle=2026-03-19").len() + bars("outcome=running").len(), 0);
}

#[test]
fn links_show_the_same_present_and_hold_nothing_later() {
    let engine = recording();
    let mut random = fastrand::Rng::with_seed(19);
    for _ in 0..6 {
        let now = time("2026-10-25T03:30:00Z") + Span::seconds(60 * random.i64(0..200));
        for keys in ["view=timeline", "view=timeline&filter=products", "view=timeline&families=shut", "filter=products"]
        {
            let sent = View { now: Some(now), ..view(keys) };
            let mut options = runlens::PackOptions::default();
            options.view = sent.to_fragment();
            let (opened, shared) = follow(&link(&engine, options));
            assert_eq!((shared.now, opened.summary().log_end), (Some(now), Some(now)));
            if keys.starts_with("view") {
                let expected = |rows: Vec<Row>| Vec::from_iter(rows.into_iter().flat_map(|row| row.expected));
                let original = expected(rows(&engine, &sent));
                assert!(!original.is_empty() && expected(rows(&opened, &shared)) == original, "{keys} {now}");
                // One cycle is no ground for a forecast from any other moment.
                assert!(expected(rows(&opened, &View { now: Some(now - Span::MINUTE), ..shared.clone() })).is_empty());
                assert_eq!(present(&opened, &shared), None);
            } else {
                assert_eq!(present(&opened, &shared).unwrap(), present(&engine, &sent).unwrap(), "{now}");
            }
        }
    }
}

#[test]
fn now_is_kept_in_an_address_and_steps_up_to_the_logs_end() {
    let mut chosen = view("zone=Europe/Berlin&now=2026-10-24T07:55:00%2B02:00");
    assert!(chosen.to_fragment().ends_with("&now=2026-10-24T05:55:00Z"));
    assert_eq!(chosen.now_in_field(), "2026-10-24T07:55");
    // The clocks go back in between.
    assert_eq!(chosen.time_in_field("2026-10-25T07:55"), Some(time("2026-10-25T06:55:00Z")));
    assert_eq!(["", "0002-10-25T07:55"].map(|value| chosen.time_in_field(value)), [None, None]);
    assert_eq!(View::from_fragment("now=soon"), Err(LinkError::Damaged("now=soon".into())));

    let log_end = time("2026-10-24T06:30:20Z");
    chosen.step_now(Span::HOUR, log_end);
    assert_eq!(chosen.now, None);
    chosen.step_now(Span::seconds(-3_600), log_end);
    assert_eq!(chosen.now, Some(time("2026-10-24T05:30:00Z")));
}

#[test]
fn each_view_of_a_deadline_knows_only_what_was_known_then() {
    let engine = recording();
    let at = |clock: &str| view(&format!("now=2026-10-25T{clock}Z&deadline=*/00/products=06:30"));
    // No earlier cycle was missed, and on this one the products end at 07:01.
    for (clock, state, badge, misses, replayed) in [
        ("03:12", DeadlineState::Pending, None, 0, 13),
        ("05:55", DeadlineState::AtRisk, Some("at risk"), 0, 13),
        ("06:45", DeadlineState::Missed, Some("missed"), 1, 13),
        ("07:05", DeadlineState::Missed, None, 1, 14),
    ] {
        let view = at(clock);
        let then = engine.as_of(view.now);
        let tally = ask(&then, view.deadlines_query()).chosen.unwrap().tally.unwrap();
        assert_eq!((tally.met, tally.missed, tally.latest.unwrap().1), (13, misses, state), "{clock}");

        let statements = statements(&present(&engine, &view).unwrap(), view.zone);
        let of_deadline = statements.iter().find(|statement| statement.text.starts_with("*/00/products"));
        assert_eq!(of_deadline.and_then(|statement| Some(statement.badge.as_ref()?.text)), badge, "{clock}");

        let findings = crate::support::rows(&then, Report::FindingsWithDeadlines(view.deadlines.clone()));
        assert_eq!(findings.iter().filter(|row| row["kind"] == "deadline").count(), misses, "{clock}");
        assert_eq!(ask(&then, view.speed_up_query()).advice.unwrap().basis.cycles, replayed, "{clock}");
    }
}
