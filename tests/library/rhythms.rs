//! Work of any period: planted incidents are found at their root and on their cycle, and little else is.

use std::collections::BTreeSet;

use chrono_tz::Europe::Berlin;
use chrono_tz::UTC;
use fastrand::Rng;
use runlens::analysis::detail::{DetailQuery, Remark};
use runlens::analysis::judge::Verdict;
use runlens::analysis::overview::Glance;
use runlens::{Engine, Filter, Output, Report};
use serde_json::Value;

use crate::month::normal;
use crate::support::{ask, load, rows, view};
use crate::workflow::{Form, Run, TASKS, Workflow};

const PERIODS: [i64; 5] = [15, 60, 360, 1_440, 10_080];
const FORMS: [Form; 3] = [Form::TableWithCycles, Form::PlainTable, Form::Messages];

/// Each finding as "kind task cycle". A drift has no one cycle on which it must be found.
fn found(engine: &Engine) -> BTreeSet<String> {
    let brief = |row: &Value| {
        let cycle =
            if row["kind"] == "drift" { "" } else { row["cycle_time"].as_str().or(row["cycle"].as_str()).unwrap() };
        format!("{} {} {cycle}", row["kind"].as_str().unwrap(), row["task"].as_str().unwrap())
    };
    rows(engine, Report::Findings).iter().map(brief).collect()
}

/// Waits that are now and then ten times the usual, and run times with a long tail.
fn add_heavy_tails(run: &mut Run, rng: &mut Rng) {
    run.wait = 4.0 * normal(rng).exp();
    run.run_time *= (0.05 * (0.5 * normal(rng)).exp()).exp();
}

/// The cycles of one incident of each kind, in different fifths of the history.
struct Incidents {
    late: usize,
    slow: usize,
    missing: usize,
    failed: usize,
}

impl Incidents {
    fn draw(workflow: Workflow, rng: &mut Rng) -> Incidents {
        let fifth = workflow.cycles / 5;
        let [late, slow, missing, failed] = [0, 1, 2, 3].map(|nth| nth * fifth + 3 + rng.usize(..fifth - 1));
        Incidents { late, slow, missing, failed }
    }

    fn plant(&self, workflow: Workflow, run: &mut Run) {
        match run.task {
            "fetch" if run.cycle == self.late => run.submit_delay += 1.3 * workflow.length(),
            "model" if run.cycle == self.slow => run.run_time *= 3.0,
            "fetch" if run.cycle == self.missing => run.is_skipped = true,
            "check" if run.cycle == self.failed => run.fails = true,
            "tidy" => run.run_time *= 1.0 + 0.9 * run.cycle as f64 / workflow.cycles as f64,
            _ => {}
        }
    }

    fn findings(&self, workflow: Workflow) -> BTreeSet<String> {
        let each = [
            ("late", "fetch", self.late),
            ("slow", "model", self.slow),
            ("missing", "fetch", self.missing),
            ("failed", "check", self.failed),
        ];
        let dated = each.map(|(kind, task, cycle)| format!("{kind} /fc/{task} {}", workflow.name(cycle)));
        dated.into_iter().chain(["drift /fc/tidy ".to_owned()]).collect()
    }
}

#[test]
fn each_incident_is_found_at_its_root_and_on_its_cycle_with_few_false_alarms() {
    let mut rng = Rng::with_seed(17);
    let mut runs = 0;
    let mut false_alarms = Vec::new();
    for period in PERIODS {
        // Long periods give few runs, so they get more months.
        let months = if period < 360 { 1 } else { 4 };
        for (form, clock) in FORMS.into_iter().flat_map(|form| [(form, UTC), (form, Berlin)]).cycle().take(6 * months) {
            let workflow = Workflow::new(period, clock, form);
            let incidents = Incidents::draw(workflow, &mut rng);
            let seed = rng.u64(..);
            let found = found(&load(workflow.log(seed, |run, rng| {
                add_heavy_tails(run, rng);
                incidents.plant(workflow, run);
            })));
            let expected = incidents.findings(workflow);
            assert!(found.is_superset(&expected), "{workflow:?} {seed}\n{found:#?}\n{expected:#?}");
            false_alarms.extend(found.difference(&expected).map(|finding| format!("{workflow:?} {finding}")));
            runs += workflow.cycles * TASKS.len();
        }
    }
    assert!(false_alarms.len() <= runs / 10_000, "in {runs} runs: {false_alarms:#?}");
}

#[test]
fn each_hour_is_held_against_its_own() {
    // The first of each day's four cycles starts half an hour later, and its model runs three times as long.
    let workflow = Workflow::new(360, UTC, Form::TableWithCycles);
    let engine = load(workflow.log(1, |run, _| match (run.task, run.cycle) {
        ("fetch", cycle) if cycle % 4 == 0 => run.submit_delay += 1_800.0,
        ("model", cycle) if cycle % 4 == 0 || cycle == 50 => run.run_time *= 3.0,
        _ => {}
    }));
    assert_eq!(found(&engine), BTreeSet::from([format!("slow /fc/model {}", workflow.name(50))]));
}

#[test]
fn nights_and_weekends_off_are_not_missed_and_an_outage_is_one_finding() {
    // Cycle 0 is Monday 04:00. The work runs from 08:00 to 17:00 on weekdays, except from 10:00 to 12:00 on day 9.
    let is_due = |cycle: usize| (8..=17).contains(&((cycle + 4) % 24)) && (cycle + 4) / 24 % 7 < 5;
    let outage = 9 * 24 + 6..=9 * 24 + 8;
    for form in FORMS {
        let workflow = Workflow::new(60, UTC, form);
        let engine = load(workflow.log(2, |run, _| {
            run.is_skipped = !is_due(run.cycle) || (run.task == "tidy" && outage.contains(&run.cycle));
        }));
        let texts = Vec::from_iter(rows(&engine, Report::Findings).iter().map(|row| row["text"].clone()));
        assert_eq!(texts, ["Did not run on 3 cycles from 14 Oct 10:00 UTC."], "{form:?}");
    }
}

#[test]
fn hours_of_lateness_at_the_end_of_the_log_are_no_new_schedule() {
    let workflow = Workflow::new(60, UTC, Form::TableWithCycles);
    let first_late = workflow.cycles - 18;
    let engine = load(workflow.log(3, |run, _| {
        run.submit_delay += if run.task == "tidy" && run.cycle >= first_late { 1_500.0 } else { 0.0 };
    }));
    assert_eq!(found(&engine), BTreeSet::from([format!("late /fc/tidy {}", workflow.name(first_late))]));
}

#[test]
fn a_step_is_a_shift_on_its_very_cycle_and_a_drift_has_its_rate() {
    let workflow = Workflow::new(60, UTC, Form::TableWithCycles);
    let engine = load(workflow.log(4, |run, _| match run.task {
        "check" if run.cycle >= 301 => run.run_time *= 1.4,
        // It takes 432 s at first, and 8.64 s more each day, so it will have doubled after 50 days.
        "tidy" => run.run_time *= 1.0 + 0.02 * run.cycle as f64 / 24.0,
        _ => {}
    }));
    let expected = [format!("shift /fc/check {}", workflow.name(301)), "drift /fc/tidy ".to_owned()];
    assert_eq!(found(&engine), BTreeSet::from(expected));
    let findings = rows(&engine, Report::Findings);
    let text = findings.iter().find(|row| row["kind"] == "drift").unwrap()["text"].as_str().unwrap();
    let figure_after =
        |words: &str| text.split(words).nth(1).unwrap().split(' ').next().unwrap().parse::<f64>().unwrap();
    assert!((figure_after(", by ") / 8.64 - 1.0).abs() < 0.05, "{text}");
    assert!((figure_after("will have doubled by ") - 24.0).abs() <= 3.0 && text.ends_with("Nov 2026."), "{text}");
}

#[test]
fn no_display_zone_changes_a_finding_and_every_view_gives_its_delay() {
    for (period, late) in [(360, 90), (1_440, 23)] {
        let workflow = Workflow::new(period, Berlin, Form::TableWithCycles);
        let engine = load(workflow.log(5, |run, _| {
            run.submit_delay += if run.task == "tidy" && run.cycle == late { 4_200.0 } else { 0.0 };
        }));
        let [finding] = &rows(&engine, Report::Findings)[..] else { panic!("one incident was planted") };
        let is_the_delay =
            |by: runlens::model::Span| (by.secs_f64() - finding["effect_s"].as_f64().unwrap()).abs() < 1e-3;

        for zone in ["UTC", "Europe/Berlin", "America/New_York", "Asia/Kolkata", "Pacific/Auckland"] {
            let mut json = Vec::new();
            engine
                .report(Report::Findings, &Filter::default(), zone.parse().unwrap(), Output::Json, &mut json)
                .unwrap();
            assert_eq!(serde_json::from_slice::<Value>(&json).unwrap()[0], *finding, "{zone}");

            let cycle = workflow.name(late).replace(":00:00Z", ":00Z");
            let view = view(&format!("zone={zone}&task=/fc/tidy&run={cycle}&cycle={cycle}"));
            let history = ask(&engine, view.history_query()).unwrap();
            let in_task = Vec::from_iter(history.columns.iter().filter_map(|column| column.late_by));
            assert!(matches!(in_task[..], [by] if is_the_delay(by)), "{zone} {in_task:?}");

            let detail = ask(&engine, DetailQuery { task: view.task.clone().unwrap(), run: view.run.clone() }).unwrap();
            assert!(
                matches!(detail.remarks[0], Remark::Start { delay, verdict: Verdict::StandsOut(_) } if is_the_delay(delay))
            );

            let compared = ask(&engine, view.compare_query()).unwrap();
            assert!(is_the_delay(compared.rows[0].start().unwrap()), "{zone}");

            let Glance::Cycles(calendar) = ask(&engine, view.overview_query()).unwrap().glance else {
                panic!("it has cycles")
            };
            let late_cells = calendar.families[0].days.iter().flatten().filter(|cell| cell.verdict.by().is_some());
            assert_eq!(Vec::from_iter(late_cells.map(|cell| cell.worst_cycle.to_string())), [cycle], "{zone}");
        }
    }
}

#[test]
fn findings_give_the_year_once_several_are_loaded() {
    // Forty weeks from October reach into the next year. Week 20 begins on 22 February.
    let workflow = Workflow::new(10_080, UTC, Form::TableWithCycles);
    let engine = load(workflow.log(6, |run, _| run.is_skipped = run.task == "tidy" && run.cycle == 20));
    assert_eq!(rows(&engine, Report::Findings)[0]["text"], "Did not run on 22 Feb 2027.");
}
