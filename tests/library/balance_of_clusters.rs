//! Balance for a cluster's jobs: core time, the table, and links.

use fastrand::Rng;
use runlens::Engine;
use runlens::analysis::balance::Arrival;
use runlens::present::balance as present;
use runlens::present::chart::{Chart, Key};
use serde_json::json;

use crate::balance::{answer, balance, report};
use crate::coverage::cut_export;
use crate::packing::{follow, link, packing};
use crate::support::*;

pub const HOUR: i64 = 3_600;

/// Its times are seconds from 1 March 2025.
#[derive(Clone)]
pub struct Job {
    pub submit: i64,
    pub start: i64,
    pub end: i64,
    pub cores: u32,
    pub nodes: String,
    pub state: &'static str,
}

impl Job {
    /// It starts as soon as it is submitted.
    pub fn new(start: i64, end: i64, cores: u32, nodes: &str) -> Job {
        Job { submit: start, start, end, cores, nodes: nodes.to_owned(), state: "COMPLETED" }
    }

    pub fn in_units_of(self, seconds: i64) -> Job {
        Job { submit: self.submit * seconds, start: self.start * seconds, end: self.end * seconds, ..self }
    }
}

pub fn at(seconds: i64) -> String {
    chrono::DateTime::from_timestamp(1_740_787_200 + seconds, 0).unwrap().format("%Y-%m-%dT%H:%M:%S").to_string()
}

/// The users `u0` and `u1` take turns.
pub fn export(jobs: &[Job]) -> String {
    let row = |(Job { submit, start, end, cores, nodes, state }, id): (&Job, usize)| {
        format!("{id}|u{}|{state}|{}|{}|{}|{cores}|{nodes}|job{id}\n", id % 2, at(*submit), at(*start), at(*end))
    };
    format!(
        "JobID|User|State|Submit|Start|End|NCPUS|NodeList|JobName\n{}",
        String::from_iter(jobs.iter().zip(1..).map(row))
    )
}

fn names(engine: &Engine, keys: &str) -> Vec<String> {
    balance(engine, keys).rows.into_iter().map(|row| row.figures.name).collect()
}

#[test]
fn one_job_on_128_cores_outweighs_three_on_one() {
    let mut jobs = vec![Job::new(0, 10 * HOUR, 1, "n2"); 3];
    jobs.push(Job::new(0, 10 * HOUR, 128, "n1"));
    let engine = load(export(&jobs));
    let printed = report(&engine, "");
    let both = |field: &str| json!([printed["resources"][0][field], printed["resources"][1][field]]);
    assert_eq!((both("core_s"), both("busy_s")), (json!([4_608_000, 108_000]), json!([36_000, 108_000])));
    assert_eq!((&printed["imbalance"], &printed["idle"]), (&json!(0.5), &json!(0.0)));
    assert_near(printed["core_imbalance"].clone(), 1_280.0 / 655.0 - 1.0);

    let measures = balance(&engine, "").measures;
    assert_eq!(
        present::verdict(&measures),
        "n1 had the most to do: 1,280 core h, against a mean of 655 core h. n2 had the least: 30 core h."
    );
    assert!(present::basis_note(&measures).contains("may differ in size"));
    assert!(!measures.is_batch() && present::no_replay_note(&measures).contains("several jobs at once"));
}

#[test]
fn only_work_that_was_ready_at_once_could_have_ended_sooner() {
    let measures = |last_submit| {
        let jobs =
            [Job::new(0, 1, 4, "n1"), Job::new(0, 5, 4, "n2"), Job { submit: last_submit, ..Job::new(5, 9, 4, "n2") }];
        balance(&load(export(&jobs.map(|job| job.in_units_of(HOUR)))), "").measures
    };
    assert!(present::sentence(&measures(0)).starts_with("n2 kept the batch waiting: it had 36 core h"));
    assert!(measures(0).is_batch() && !measures(4).is_batch() && !measures(4).has_straggler());
    assert!(present::no_replay_note(&measures(4)).starts_with("The work arrived over 4 h."));
    assert!(present::sentence(&measures(4)).starts_with("n2 had the most to do"));
    for without_submit in [
        "task,start,end,node\na,0,9,x\nb,50,60,y\n",
        "JobID|State|Start|End|NodeList\n1|COMPLETED|2025-03-01T00:00:00|2025-03-01T02:00:00|n1\n\
         2|COMPLETED|2025-03-01T01:00:00|2025-03-01T02:00:00|n2\n",
    ] {
        assert_eq!(balance(&load(without_submit), "").measures.arrival, Arrival::Unknown);
    }
}

#[test]
fn a_node_has_the_same_figures_alone_as_among_the_others() {
    let jobs = [Job::new(0, 10, 4, "n1"), Job { state: "FAILED", ..Job::new(2, 6, 12, "n[1-3]") }];
    let engine = load(export(&jobs.map(|job| job.in_units_of(HOUR))));
    let alone = balance(&engine, "where=node=n2");
    assert_eq!(Vec::from_iter(alone.rows.iter().map(|row| &row.figures)), [&balance(&engine, "").rows[1].figures]);
    assert_eq!(present::verdict(&alone.measures), "n2 had a load of 16 core h, and ran something 40% of the time.");
    assert_eq!(report(&engine, "where=node=n2")["resources"][0]["failed"], 1);
    assert!(present::verdict(&balance(&engine, "where=user=u0").measures).starts_with("Only the work that passes"));
}

#[test]
fn the_table_sorts_searches_and_exports_what_it_lists() {
    let job = |node: i64| Job {
        state: if node == 7 { "FAILED" } else { "COMPLETED" },
        ..Job::new(0, node * 60, 2, &format!("n{node}"))
    };
    let engine = load(export(&Vec::from_iter((1..=105).map(job))));
    assert_eq!(names(&engine, "")[..2], ["n105", "n104"]);
    assert_eq!(names(&engine, "order=-core_s")[..2], ["n1", "n2"]);
    assert_eq!(names(&engine, "order=failed")[..2], ["n7", "n1"]);
    assert_eq!(names(&engine, "order=name&lanes=6"), ["n101", "n102", "n103", "n104", "n105"]);
    assert_eq!(names(&engine, "nodes=N10&order=-name"), ["n105", "n104", "n103", "n102", "n101", "n100", "n10"]);
    let none = balance(&engine, "nodes=gpu&lanes=3");
    assert_eq!((none.rows.len(), &none.measures), (0, &balance(&engine, "").measures));
    assert_eq!(present::listing_note(&none), "None of 105 fits the search.");

    let keys = "view=balance&nodes=05&zoom=2025-03-01T01:00:00Z/2025-03-01T01:10:00Z";
    let mut csv = Vec::new();
    engine.write_full_table(&view(keys), 0, &mut csv).unwrap();
    assert_eq!(Vec::from_iter(str::from_utf8(&csv).unwrap().lines().skip(1)), ["n105,1,600,1,1200,0,,"]);
}

#[test]
fn lanes_over_days_have_dates_and_show_where_the_export_is_incomplete() {
    let shown = balance(&load(export(&cut_export())), "");
    let figure = present::lanes_figure(&shown, None, &view("").scope());
    assert!(figure.chart.keys().contains(&Key::Incomplete));
    let drawing = format!("{:?}", figure.for_export("jobs"));
    assert!(drawing.contains("\"10 Mar\"") && drawing.contains("From 9 Mar 2025 00:00:00 to 11 Mar 2025"), "{drawing}");
}

/// Jobs on up to three of six nodes, with times in units of `step` seconds.
fn random_jobs(random: &mut Rng, steps: i64, step: i64) -> Vec<(Job, std::ops::Range<usize>)> {
    let job = |_| {
        let start = random.i64(0..steps - 1);
        let first = random.usize(..6);
        let nodes = first..6.min(first + random.usize(1..=3));
        let list = format!("n[{}-{}]", nodes.start, nodes.end - 1);
        let job = Job::new(start, random.i64(start + 1..=steps.min(start + steps / 4)), random.u32(1..50), &list);
        (Job { state: if random.bool() { "FAILED" } else { "COMPLETED" }, ..job.in_units_of(step) }, nodes)
    };
    (0..25).map(job).collect()
}

#[test]
fn each_nodes_figures_agree_with_a_count_of_seconds() {
    let mut random = Rng::with_seed(7);
    for _ in 0..60 {
        // The jobs lie on both sides of a midnight.
        let mut jobs = random_jobs(&mut random, 200, 1);
        for (job, _) in &mut jobs {
            [job.submit, job.start, job.end] = [job.submit, job.start, job.end].map(|time| time + 86_300);
        }
        let engine = load(export(&Vec::from_iter(jobs.iter().map(|(job, _)| job.clone()))));
        let first = jobs.iter().map(|(job, _)| job.start).min().unwrap();
        let last = jobs.iter().map(|(job, _)| job.end).max().unwrap();
        let zoom = random.i64(first..first + 40)..random.i64(last - 40..last);
        let cases = [
            (String::new(), first..last),
            (format!("zoom={}Z/{}Z", at(zoom.start), at(zoom.end)), zoom),
            ("where=day=2025-03-01&where=day=2025-03-02".to_owned(), first..last),
        ];
        for (keys, seconds) in cases {
            for found in balance(&engine, &keys).rows.into_iter().map(|row| row.figures) {
                let node: usize = found.name[1..].parse().unwrap();
                let own = || jobs.iter().filter(|(_, nodes)| nodes.contains(&node));
                let running = |second: i64| own().filter(move |(job, _)| (job.start..job.end).contains(&second));
                let cores =
                    seconds.clone().flat_map(running).map(|(job, nodes)| f64::from(job.cores) / nodes.len() as f64);
                assert_near(found.core_seconds, cores.sum());
                assert_near(found.busy_seconds, seconds.clone().flat_map(running).count() as f64);
                let occupied = seconds.clone().filter(|&second| running(second).next().is_some()).count();
                assert_near(found.utilisation, occupied as f64 / seconds.clone().count() as f64);
                let failed = own()
                    .filter(|(job, _)| job.state == "FAILED" && job.start < seconds.end && job.end > seconds.start);
                assert_eq!(found.failed, failed.count());
            }
        }
    }
}

#[test]
fn days_with_others_between_them_count_alone_and_are_those_of_the_source_zone() {
    let jobs = export(&[Job::new(0, 72 * HOUR, 2, "n1"), Job::new(12 * HOUR, 36 * HOUR, 2, "n2")]);
    let engine = try_load(jobs, &in_zone("Asia/Tokyo")).unwrap();
    let shown = balance(&engine, "where=day=2025-03-01&where=day=2025-03-03&zone=America/Lima");
    let figures = |row: usize| (shown.rows[row].figures.core_seconds, shown.rows[row].figures.utilisation);
    assert_eq!([figures(0), figures(1)], [(Some(96.0 * 3_600.0), 1.0), (Some(24.0 * 3_600.0), 0.25)]);
}

#[test]
fn a_link_gives_the_same_answer_with_only_the_jobs_that_it_needs() {
    let mut random = Rng::with_seed(3);
    for round in 0..20 {
        let mut jobs = Vec::from_iter(random_jobs(&mut random, 240, HOUR).into_iter().map(|(job, _)| job));
        jobs.extend((round % 2 == 0).then(|| Job::new(-500 * HOUR, 100 * HOUR, 1, "n9")));
        let engine = try_load(export(&jobs), &in_zone("Asia/Tokyo")).unwrap();
        assert_eq!(report(&engine, "")["complete_from"].is_string(), round % 2 == 0);
        let zoom = "zoom=2025-03-05T00:00:00Z/2025-03-05T09:00:00Z";
        let node_and_zoom = format!("where=node=n3&{zoom}");
        for keys in [
            "",
            "cycle=2025-03-06",
            "to=2025-03-05",
            zoom,
            "where=node=n3",
            &node_and_zoom,
            "where=user=u1&order=failed",
        ] {
            let keys = format!("view=balance&{keys}");
            let (opened, shared) = follow(&link(&engine, packing(&keys, false, false)));
            assert_eq!(ask(&opened, shared.balance_query()), answer(&engine, &keys), "{keys}");
            assert_eq!(report(&opened, "")["complete_from"], report(&engine, "")["complete_from"]);
            assert!(keys.ends_with('&') || opened.summary().attempts < jobs.len(), "{keys}");
        }
    }
}

#[test]
fn neutral_names_drop_the_search() {
    let engine = load(export(&[Job::new(0, 9, 1, "secret1")]));
    assert_eq!(follow(&link(&engine, packing("view=balance&nodes=secret", false, true))).1.node_search, "");
}
