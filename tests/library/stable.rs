//! A program that uses all that `docs/stability.md` promises of the library. It must compile in every later release.
//!
//! Add to this file, and never change what it already says.

use std::io::{Cursor, Write};

use runlens::{
    CompareOptions, Condition, DateOrder, Day, DayStart, DecimalMark, DispatchOptions, Encoding, Engine, Filter,
    Length, Notice, NoticeExample, NoticeKind, Outcome, Output, PackOptions, Period, PilotRules, PlanOptions,
    ReadOptions, Refusal, Report, ReportError, Reported, Role, SimulateOptions, SimulatedTable, Source, Strategy,
    Weights, Workers, Zone,
};

const TABLE: &str = "job;from;until\n\
    a;03/04/2026 22:00;03/04/2026 23:00\n\
    a;03/04/2026 22:00;03/04/2026 23:00\n\
    b;soon;03/04/2026 23:00\n";

fn engine() -> Engine {
    let mut options = ReadOptions::default();
    options.source_zone = "Europe/Berlin".parse::<Zone>().unwrap();
    options.day_starts = "02:00".parse::<DayStart>().unwrap();
    options.columns = Vec::<String>::new();
    options.map = vec![(Role::Start, "from".to_owned()), ("end".parse().unwrap(), "until".to_owned())];
    options.date_order = Some(DateOrder::DayFirst);
    options.decimal_mark = Some(DecimalMark::Comma);
    options.encoding = Some("windows-1252".parse::<Encoding>().unwrap());
    let streamed: Vec<Result<Source, Refusal>> = runlens::read("night.csv", TABLE.as_bytes(), &options);
    assert_eq!(streamed.len(), runlens::read_file("night.csv", Cursor::new(TABLE), &options).len());
    Engine::new(streamed.into_iter().collect::<Result<_, _>>().unwrap())
}

#[test]
fn a_report_is_written_through_a_filter() {
    let mut filter = Filter::default();
    filter.task = "a".to_owned();
    filter.from = Some("2026-04-03".parse::<Day>().unwrap());
    filter.to = filter.from.map(|day| day.plus(1));
    filter.outcome = Some(Outcome::Complete);
    filter.server = String::new();
    filter.conditions = vec!["user=".parse::<Condition>().unwrap()];

    let mut csv = Vec::new();
    let to: &mut dyn Write = &mut csv;
    let Reported { rows, notes, .. } = engine().report(Report::Runs, &filter, Zone::UTC, Output::Csv, to).unwrap();
    assert_eq!((rows, notes), (1, Vec::<String>::new()));
    assert!(
        String::from_utf8(csv).unwrap().contains("a,2026-04-03,1,,2026-04-03T20:00:00Z,2026-04-03T21:00:00Z,complete")
    );
}

#[test]
fn what_was_skipped_or_assumed_is_reported() {
    let notices: Vec<Notice> = engine().notices();
    let of_kind = |kind: NoticeKind| Vec::from_iter(notices.iter().filter(move |notice| notice.kind == kind));

    let [Notice { file: Some(file), records: Some(1), examples, .. }] = of_kind(NoticeKind::Damage)[..] else {
        panic!("{notices:?}")
    };
    let [NoticeExample { line: 4, cause, .. }] = &examples[..] else { panic!("{examples:?}") };
    assert!(file == "night.csv" && cause.contains("soon"));
    assert!(matches!(of_kind(NoticeKind::Unused)[..], [Notice { file: None, records: Some(1), .. }]));
    assert!(of_kind(NoticeKind::AssumedZone)[0].text.contains("Europe/Berlin"));
    assert!(
        of_kind(NoticeKind::Assumption).iter().any(|notice| notice.to_string().contains("no column for the status"))
    );
    assert!(of_kind(NoticeKind::Warning).is_empty());
}

#[test]
fn every_report_can_be_asked_for_with_all_of_its_options() {
    let length = "90s".parse::<Length>().unwrap();
    let mut compare = CompareOptions::default();
    compare.cycle = Some("2026-04-01..2026-04-03".parse::<Period>().unwrap());
    compare.against = Some(Period::from("2026-04-03".parse::<Day>().unwrap()));
    let mut plan = PlanOptions::default();
    plan.strategy = Some(Strategy::LongestFirst);
    plan.workers = Some("2".parse::<Workers>().unwrap());
    (plan.serial, plan.from_log, plan.fit) = (false, true, false);
    plan.weights = "1,1,1,1,1".parse::<Weights<5>>().unwrap();
    plan.utility_weights = "1,1,1,1".parse::<Weights<4>>().unwrap();
    let mut dispatch = DispatchOptions::default();
    (dispatch.unit, dispatch.breaches) = (length, true);
    let mut simulate = SimulateOptions::default();
    (simulate.table, simulate.seed, simulate.down) = (SimulatedTable::Servers, Some(1), vec!["a".to_owned()]);
    let mut rules = PilotRules::default();
    (rules.timeout, rules.look, rules.queue_wait) = (length, length, length);
    rules.timeout_from_log = true;
    plan.fill_gaps = true;
    let mut pack = PackOptions::default();
    (pack.reasons, pack.neutral_names, pack.view) = (true, true, "view=task".to_owned());

    let engine = engine();
    let write = |report, output| engine.report(report, &Filter::default(), Zone::UTC, output, &mut Vec::new());
    let of_any_log = [
        Report::Runs,
        Report::Tasks,
        Report::Families(1),
        Report::Usage(runlens::UsageOptions::default()),
        Report::Situations,
        Report::Findings,
        Report::Compare(compare),
        Report::Dependencies,
        Report::Balance,
        Report::Plan(plan),
        Report::Pack(pack),
    ];
    for report in of_any_log {
        assert!(write(report.clone(), Output::Json).is_ok(), "{report:?}");
    }
    for report in [Report::Dispatch(dispatch), Report::Simulate(simulate), Report::Pilots, Report::Timeouts(rules)] {
        assert!(matches!(write(report, Output::Table), Err(ReportError::Data(_))));
    }
    let mut speed_up = runlens::SpeedUpOptions::default();
    speed_up.target = "/no/such/task".to_owned();
    speed_up.changes = vec!["/s=-20%".parse::<runlens::TaskChange>().unwrap()];
    speed_up.deadlines = Vec::new();
    for report in [Report::Slack(speed_up.clone()), Report::WhatIf(speed_up)] {
        assert!(matches!(write(report, Output::Json), Err(ReportError::Data(_))));
    }
    let mut queue = runlens::QueueOptions::default();
    queue.cores = std::num::NonZeroU32::new(8);
    queue.policy = runlens::QueuePolicy::Backfill;
    assert_eq!(queue.policy.to_string().parse(), Ok(queue.policy));
    assert!(matches!(write(Report::Queue(queue), Output::Json), Err(ReportError::Data(_))));
    let full = engine.report(Report::Runs, &Filter::default(), Zone::UTC, Output::Csv, &mut &mut [0_u8; 4][..]);
    assert!(matches!(full, Err(ReportError::Write(_))));
}

#[test]
fn days_zones_and_names_keep_their_methods() {
    let day: Day = "2026-10-25".parse().unwrap();
    assert_eq!(Day::from_date(day.date()), Some(day));
    assert_eq!((day.plus(2).since(day), day.until(day.plus(2)).count(), day.is_relative()), (2, 2, false));

    let midnight = Zone::UTC.time_at(day, Default::default()).unwrap();
    assert_eq!((Zone::UTC.wall(midnight), Zone::UTC.day_of(midnight)), (day.midnight(), day));
    assert_eq!(Zone::UTC.clock(day, midnight), Default::default());
    assert!(Zone::names().any(|name| name == "Asia/Shanghai"));

    let outcomes = ["complete", "failed", "killed", "forced-complete", "running", "submitted", "unknown"];
    assert_eq!(Outcome::ALL.map(Outcome::name), outcomes);
    assert!(Outcome::Killed.is_bad() && Outcome::Submitted.is_open());
    assert_eq!(Role::Cores.name(), "cores");
    for name in ["round-robin", "least-loaded", "longest-first", "best", "qos", "greedy"] {
        assert_eq!(name.parse::<Strategy>().unwrap().to_string(), name);
    }
}

#[test]
fn a_filter_that_was_stored_before_it_had_conditions_still_loads() {
    let stored = r#"{"task":"a","from":null,"to":null,"outcome":"Failed","server":""}"#;
    let filter: Filter = serde_json::from_str(stored).unwrap();
    assert_eq!((filter.task.as_str(), filter.outcome, filter.conditions.len()), ("a", Some(Outcome::Failed), 0));
}

#[test]
fn failures_can_be_grouped_by_reason() {
    let reported = engine().report(Report::Reasons, &Filter::default(), Zone::UTC, Output::Csv, &mut Vec::new());
    assert_eq!(reported.unwrap().rows, 0);
}

#[test]
fn a_report_and_a_hand_over_note_can_be_written() {
    let mut options = runlens::ReportOptions::default();
    options.leave_out = vec![runlens::ReportSection::Findings, "slower".parse().unwrap()];
    options.reasons = true;
    options.neutral_names = true;
    options.deadlines = Vec::<runlens::OwnDeadline>::new();
    options.cores = std::num::NonZeroU32::new(64);
    options.unit = "1m".parse::<Length>().unwrap();
    assert_eq!(options.leave_out[0].to_string(), "findings");
    for report in [Report::Html(options.clone()), Report::HandOver(options)] {
        let mut bytes = Vec::new();
        engine().report(report, &Filter::default(), Zone::UTC, Output::Table, &mut bytes).unwrap();
        assert!(!bytes.is_empty());
    }
}
