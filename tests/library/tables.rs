//! The rules of `docs/tables.md`.

use runlens::analysis::history::Series;
use runlens::analysis::tree::Folds;
use runlens::model::ProblemKind::*;
use runlens::read::Doubt;
use runlens::{DateOrder, DecimalMark, ReadOptions, Role};

use crate::support::*;
use crate::views::{history, timeline};

fn doubt(table: &str) -> Option<Doubt> {
    try_load(table, &ReadOptions::default()).err().unwrap().doubt
}

#[test]
fn airflows_mapped_copies_are_not_retries_and_a_deferred_task_has_no_wait() {
    let engine = load(sample_text("tables/airflow.csv"));
    let expected = [
        "/sales/extract 1 complete 4 300 [w1]",
        "/sales/load[0] 1 failed 10 60 [w1]",
        "/sales/load[1] 2 complete 10 120 [w2]",
        "/sales/wait 1 complete - 1800 [w2]",
    ];
    assert_eq!(fields(&engine, "task attempt outcome wait_s run_s resources"), expected);
    assert_eq!(problems(&engine), [(NeverRan, 1, vec![6])]);
}

#[test]
fn nextflows_start_follows_from_its_two_lengths_and_cached_work_counts_once() {
    let expected = [
        "ALIGN (s1) ALIGN 10:00:10 10:01:30 complete",
        "ALIGN (s2) ALIGN 10:00:06.259 10:00:06.500 failed",
        "MERGE MERGE - - killed",
    ];
    assert_eq!(fields(&load(sample_text("tables/nextflow.tsv")), "task group started ended outcome"), expected);
}

#[test]
fn batsim_counts_from_zero_and_lists_ranges() {
    let expected = ["0 0 120.5 complete [0 1 2 3 7]", "1 110.5 60 failed [2]"];
    assert_eq!(fields(&load(sample_text("tables/batsim.csv")), "task wait_s run_s outcome resources"), expected);
}

#[test]
fn unknown_columns_are_asked_for_and_can_be_mapped() {
    let table = "Vorgang;Von;Bis\nLohn;17.03.2026 22:00;17.03.2026 22:30\n";
    let Some(Doubt::WhichColumns(preview)) = doubt(table) else { panic!() };
    assert_eq!((preview.choice.header.len(), &*preview.rows[0][0]), (3, "Lohn"));
    let map = |end: &str| {
        options(|options| {
            options.map = vec![(Role::Task, "vorgang".into()), (Role::Start, "Von".into()), (Role::End, end.into())]
        })
    };
    assert_eq!(fields(&try_load(table, &map("Bis")).unwrap(), "task cycle run_s"), ["Lohn 2026-03-17 1800"]);
    assert!(try_load(table, &map("Ende")).err().unwrap().to_string().contains("no column “Ende” for the end"));
}

#[test]
fn the_order_of_a_date_is_settled_by_any_row_or_else_asked() {
    let table = format!("task,start,duration\n{}", "a,03/04/2026 10:00,60\n".repeat(2_000));
    assert_eq!(doubt(&table), Some(Doubt::DateOrder));
    assert_eq!(fields(&load(format!("{table}b,13/04/2026 10:00,60\n")), "cycle"), ["2026-04-03", "2026-04-13"]);
    let month_first = options(|options| options.date_order = Some(DateOrder::MonthFirst));
    assert_eq!(fields(&try_load(table, &month_first).unwrap(), "cycle"), ["2026-03-04"]);
}

#[test]
fn a_comma_in_a_number_is_settled_by_any_row_or_else_asked() {
    let table = "task;start;duration\na;2026-03-17 10:00;1,250\n";
    assert_eq!(doubt(table), Some(Doubt::DecimalMark));
    assert_eq!(fields(&load(format!("{table}b;2026-03-17 10:00;7,5\n")), "run_s"), ["1.25", "7.5"]);
    let point = options(|options| options.decimal_mark = Some(DecimalMark::Point));
    assert_eq!(fields(&try_load(table, &point).unwrap(), "run_s"), ["1250"]);
}

#[test]
fn a_durations_unit_can_stand_in_its_header() {
    for (name, seconds) in
        [("duration", "90"), ("duration_ms", "0.09"), ("Duration (min)", "5400"), ("durationMs", "0.09")]
    {
        assert_eq!(
            fields(&load(format!("task,start,{name}\na,1773734400,90\n")), "started run_s"),
            [format!("08:00:00 {seconds}")]
        );
    }
}

#[test]
fn an_end_before_its_start_is_reported_and_has_no_run_time() {
    let engine = load("task,start,end\na,2026-03-17 23:50,2026-03-17 00:10\n");
    assert_eq!(fields(&engine, "run_s"), ["-"]);
    assert_eq!(problems(&engine), [(EndBeforeStart, 1, vec![2])]);
}

#[test]
fn run_times_are_right_across_both_clock_changes() {
    let table = "task,start,end\n\
        a,2026-03-29 01:30,2026-03-29 03:30\n\
        b,2026-10-25 01:30,2026-10-25 03:30\n\
        c,2026-10-25 02:50,2026-10-25 02:10\n";
    assert_eq!(fields(&try_load(table, &in_zone("Europe/Berlin")).unwrap(), "run_s"), ["3600", "10800", "1200"]);
}

#[test]
fn work_with_no_cycle_is_grouped_and_shown_whole() {
    let engine = load(
        sample_text("slurm/parsable2.txt")
            + "600|ana|COMPLETED|2026-03-25T08:00:00|2026-03-25T08:00:00|2026-03-25T09:00:00|01:00:00|1|n1|wrf\n",
    );
    let labels: Vec<String> = timeline(&engine, Folds::default()).rows.into_iter().map(|row| row.label).collect();
    assert_eq!(labels, ["ana", "wrf", "post", "chem", "dock", "fold", "train"]);
    let (twice, once) = (history(&engine, "wrf"), history(&engine, "dock"));
    assert_eq!((twice.series, twice.columns.len()), (Series::Runs, 2));
    assert_eq!((once.series, once.columns.len()), (Series::Peers("chem".into()), 3));
}

/// These fields of each attempt in a table, which has a date in place of each `@`.
fn fields_of(table: &str, names: &str) -> Vec<String> {
    fields(&load(table.replace('@', "2026-03-17")), names)
}

#[test]
fn times_as_other_systems_export_them() {
    for (table, run) in [
        ("task,start,Duration (hh:mm)\na,@ 22:00,01:30\n", "5400"),
        ("Job,Start Date,Start Time,End Date,End Time\na,@,22:00:00,2026-03-19,23:00:00\n", "176400"),
        ("Date,Job,Start,End\n@,a,23:50,00:20\n", "1800"),
        ("task,start,end\na,202603172200,202603172210\n", "600"),
        ("task,start,end\na,@ 22:00,0001-01-01 00:00:00\n", "-"),
    ] {
        assert_eq!(fields_of(table, "cycle run_s"), [format!("2026-03-17 {run}")], "{table}");
    }
}

#[test]
fn a_usual_name_counts_only_if_its_values_bear_it_out() {
    let table = "task,run,day,queue_time,start,duration,Last Result\na,1,Tue,35,@ 10:00,600,FAILED\n";
    assert_eq!(fields_of(table, "cycle submitted run_s outcome"), ["2026-03-17 - 600 failed"]);
}

#[test]
fn a_map_leaves_other_tables_alone_and_can_unset_a_role() {
    let table = "task,start,end,status\na,0,60,failed\n";
    let outcome = |role, name: &str| {
        fields(&try_load(table, &options(|options| options.map = vec![(role, name.into())])).unwrap(), "outcome")
    };
    assert_eq!([outcome(Role::Start, "Von"), outcome(Role::Status, "")], [["failed"], ["complete"]]);
}

#[test]
fn rows_of_one_name_keep_their_own_users() {
    let table = "task,user,start,end,status\nbackup,u1,0,60,failed\nbackup,u2,0,60,failed\nbackup,u3,70,90,ok\n";
    assert_eq!(fields_of(table, "group attempt"), ["u1 1", "u2 1", "u3 1"]);
}

#[test]
fn a_row_of_data_is_taken_for_neither_a_title_nor_a_header() {
    let joined = load("task,start,end\na,2026-03-05 10:00,2026-03-05 10:10\ntask,start,end,status\nb,0,1,ok\n");
    assert_eq!(problems(&joined), [(NotARecord, 1, vec![2])]);
    let named =
        options(|options| options.columns = ["task", "start", "end", "kind", "status"].map(String::from).into());
    let without_header = "a,2026-03-05 10:00,,x,running\nb,2026-03-05 10:00,2026-03-05 10:10,job,completed\n";
    assert_eq!(fields(&try_load(without_header, &named).unwrap(), "task"), ["a", "b"]);
}
