//! What the report says, against the samples' own answers.

use std::collections::BTreeSet;

use runlens::ReportSection;

use super::*;
use crate::public_samples::public_engine;

#[test]
fn a_workflow_leads_with_its_runs_against_the_period_before() {
    let truth = sample_text("ecflow/truth-messages.csv");
    let rows = Vec::from_iter(truth.lines().skip(1).map(|line| Vec::from_iter(line.split(','))));
    let runs = |is_late_half: bool| {
        let within = rows.iter().filter(|row| (row[1] >= "2026-10-26") == is_late_half);
        BTreeSet::from_iter(within.map(|row| (row[0], row[1]))).len()
    };
    let options = choices(|options| options.deadlines = vec!["*/00/products=06:30".parse().unwrap()]);
    let report = html(&samples(&[RECORDING]), "from=2026-10-26", &options);
    assert_eq!(sections(&report), ["deadlines", "findings", "overview", "failures", "slower"]);
    // The recording's notes name the miss in each half, and the task that takes twice as long from 28 October.
    assert_says(
        &text_of(&report),
        &[
            "Workflow report, 26 Oct – 8 Nov 2026",
            "The period before is 12 – 25 Oct 2026.",
            &format!("|Runs|{}|of 34 tasks|Before: {}|", runs(true), runs(false)),
            "*/00/products was on time on 13 of 14 cycles. In the period before, it was 13 of 14.",
            "|/global_fc/00/archive/tape typically ran ",
            "|/global_fc/00/archive/tape|28 Oct 2026|",
        ],
    );
}

#[test]
fn a_cluster_has_the_core_hours_that_its_generator_summed() {
    let truth = sample_text("cluster/truth.csv");
    let users = truth.lines().skip(1).map(|line| Vec::from_iter(line.split(',')));
    let users = Vec::from_iter(users.map(|row| (row[0], row[3].parse::<f64>().unwrap())));
    let thousands = |hours: f64| format!("{},{:03}", hours.round() as u32 / 1000, hours.round() as u32 % 1000);
    let (top, most) = users.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    let all = thousands(users.iter().map(|user| user.1).sum());

    let report = html(&samples(&CLUSTER), "", &ReportOptions::default());
    assert_eq!(sections(&report), ["findings", "usage", "occupancy", "queue", "waste", "failures"]);
    let lead = format!("{top} has the most, with {} of {all}", thousands(*most));
    assert_says(&text_of(&report), &[&format!("used {all} core hours."), &lead, "cn07 failed", "|TIMEOUT|"]);
}

#[test]
fn a_terminal_has_its_audit_and_mixed_files_have_every_part() {
    let terminal = html(&samples(&TERMINAL), "", &ReportOptions::default());
    assert_eq!(sections(&terminal), ["audit"]);
    let tasks = sample_text(TERMINAL[0]).lines().count() - 1;
    assert_says(&text_of(&terminal), &[&format!("received {},{:03} tasks", tasks / 1000, tasks % 1000)]);
    assert_eq!(sections(&html(&samples(&TERMINAL[2..]), "", &ReportOptions::default())), ["audit"]);

    let mixed = html(&samples(&[RECORDING, CLUSTER[0], TERMINAL[0]]), "", &ReportOptions::default());
    assert!(["findings", "usage", "audit"].iter().all(|section| sections(&mixed).contains(section)));
    assert_says(&text_of(&mixed), &["Operations report", "mix a terminal’s tasks with other work"]);
}

#[test]
fn what_cannot_be_reported_is_refused_with_its_cause() {
    let refusal = |engine: &Engine, keys| written(engine, Report::Html(ReportOptions::default()), keys).unwrap_err();
    for list in ["plans/machines.csv", "cluster/nodes.txt", "deadlines/products.csv"] {
        assert_says(&refusal(&samples(&[list]), ""), &["nothing to report"]);
    }
    let engine = samples(&[RECORDING]);
    assert_says(&refusal(&engine, "from=2027-01-01"), &["12 Oct – 8 Nov 2026"]);
    assert_says(&refusal(&engine, "filter=no-such-task"), &["Nothing passes"]);
}

#[test]
fn a_section_that_is_left_out_is_named_and_says_nothing_elsewhere() {
    let options = choices(|options| {
        options.deadlines = vec!["*/00/products=06:30".parse().unwrap()];
        options.leave_out = vec![ReportSection::Deadlines, "Slower".parse().unwrap(), ReportSection::Audit];
    });
    let report = html(&samples(&[RECORDING]), "", &options);
    assert_eq!(sections(&report), ["findings", "overview", "failures"]);
    let text = text_of(&report);
    assert_says(&text, &["left out: Deadlines, What got slower."]);
    assert!(!text.contains("deadline") && !text.contains("become slower"));
}

#[test]
fn a_list_that_is_cut_says_so() {
    let first: runlens::Day = "2026-10-01".parse().unwrap();
    let mut table = "task,cycle,start,end\n".to_owned();
    for (task, nth) in (0..15).flat_map(|task| (0..28).map(move |nth| (task, nth))) {
        let day = first.plus(nth);
        let minutes = if nth < 14 { 10 } else { 30 + task };
        table += &format!("/s{task}/t,{day},{day}T{task:02}:00:00Z,{day}T{task:02}:{minutes}:00Z\n");
    }
    let text = report_text(&load(table), "from=2026-10-15");
    assert_says(&text, &["15 tasks typically ran longer", "most of all /s14/t, by 34 min", "the first 10 of 15."]);
}

#[test]
#[ignore = "needs the public samples"]
fn each_public_sample_gives_a_report_and_a_note() {
    for name in [
        "slurm/slurm2sql_data1.csv",
        "slurm/xdmod_phillips_noheader.log",
        "slurm/aws_hpccost_v2.txt",
        "nextflow/co2footprint_regular.tsv",
        "batsim/evalys_medium_late_easy_out_jobs.csv",
        "pbs/qhist_testdata.log",
        "lsf/xdmod_lsf.log",
        "grid-engine/xdmod_uge.log",
    ] {
        let engine = public_engine(name);
        let neutral = choices(|options| options.neutral_names = true);
        let report = html(&engine, "", &ReportOptions::default());
        assert!(report.len() < 1_000_000 && sections(&report).contains(&"findings"), "{name}");
        assert_eq!(report.contains("so the totals are too low"), report.contains("the hatched time"), "{name}");
        assert_eq!(headline_values(&html(&engine, "", &neutral)), headline_values(&report), "{name}");
        assert_says(&written(&engine, Report::HandOver(neutral), "").unwrap(), &[" ended: "]);
    }
}

#[test]
fn nine_in_ten_is_said_only_of_ten_jobs_or_more_and_a_number_is_named_for_what_it_is() {
    let report_on = |jobs: usize| {
        let job = |id| {
            format!(
                "{id}|sim|{}|2026-03-02T01:00:00|2026-03-02T01:10:00|2026-03-02T02:10:00|COMPLETED|4\n",
                201 + id % 3 / 2
            )
        };
        let header = "JobID|JobName|User|Submit|Start|End|State|NCPUS\n";
        report_text(&load(format!("{header}{}", String::from_iter((1..=jobs).map(job)))), "")
    };
    assert_says(&report_on(10), &["Nine in ten jobs queued for at most 10 min.", "the user “201” has the most"]);
    let few = report_on(9);
    assert_says(&few, &["is the median of only 9 jobs"]);
    assert!(!few.contains("Nine in ten") && !few.contains("9 in 10 started"), "{few}");
}

#[test]
fn rounding_does_not_suggest_more_than_a_request_that_was_enough() {
    let report_on = |peak: &str| {
        let header = "JobID|JobName|User|Start|End|State|NCPUS|NNodes|ReqMem|MaxRSS|NTasks";
        let times = "2026-03-02T01:00:00|2026-03-02T02:00:00|COMPLETED|1|1";
        report_text(&load(format!("{header}\n1|sim|ada|{times}|32M||\n1.batch|batch||{times}||{peak}|1\n")), "")
    };
    assert_says(&report_on("16M"), &["32 MiB → 32 MiB"]);
    assert_says(&report_on("40M"), &["32 MiB → 100 MiB"]);
}
