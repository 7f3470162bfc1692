//! What real tools and spreadsheets put in a table of tasks. `docs/tables.md` has the rules.

use runlens::model::ProblemKind::*;
use runlens::{Engine, Filter, Outcome, Output, Report, Role, Zone};
use serde_json::json;

use crate::support::*;

fn remarks(engine: &Engine) -> String {
    worded(&engine.summary().sources[0].remarks).join(" ")
}

/// Rows of `task,try,state,queued,start,end` of one DAG's run, with a date in place of each `@`.
fn airflow(rows: &[&str]) -> String {
    let rows = rows.iter().map(|row| format!("etl,run,{}\n", row.replace('@', "2026-03-17 ")));
    format!("dag_id,run_id,task_id,try_number,state,queued_dttm,start_date,end_date\n{}", String::from_iter(rows))
}

#[test]
fn airflows_states_keep_only_the_times_of_their_own_try() {
    for (row, expected) in [
        ("a,1,skipped,@00:59,@01:00,@04:00", "00:59:00 01:00:00 04:00:00 complete skipped"),
        ("a,1,awaiting_input,@00:59,@01:00,", "00:59:00 01:00:00 - running -"),
        ("a,1,deferred,@01:30,@01:00,", "- 01:00:00 - running -"),
        ("a,1,queued,@01:15,@01:00,@01:10", "01:15:00 - - submitted -"),
        ("a,1,scheduled,@00:59,@01:00,@01:10", "01:10:00 - - submitted -"),
    ] {
        assert_eq!(fields(&load(airflow(&[row])), "submitted started ended outcome reason"), [expected], "{row}");
    }
    let never_ran = ["b,0,skipped,,@01:00,@01:00", "c,0,upstream_failed,,@01:00,@01:00", "d,2,up_for_retry,,,"];
    let engine = load(airflow(&[&["a,1,success,,@01:00,@01:10"], &never_ran[..]].concat()));
    assert_eq!(problems(&engine), [(NeverRan, 3, vec![3, 4, 5])]);
}

#[test]
fn airflows_earlier_tries_are_asked_for_and_count_once() {
    let current = "a,2,up_for_retry,,@02:00:00,@02:10:00";
    assert!(remarks(&load(airflow(&[current]))).contains("task_instance_history"));
    let engine = load(airflow(&[current, "a,1,failed,,@01:00:00,@01:10:00", "a,2,failed,,@02:00:00,@02:10:01"]));
    assert_eq!(fields(&engine, "attempt outcome"), ["1 failed", "2 failed"]);
    assert_eq!(remarks(&engine), "");
}

#[test]
fn airflows_rest_interface_names_the_run_otherwise() {
    let instance = |run: &str, hour: u8, state: &str| {
        let [start, end] = [0, 10].map(|minute| format!("2026-03-17T{hour:02}:{minute:02}:00Z"));
        json!({"dag_id": "etl", "task_id": "load", "dag_run_id": run, "map_index": -1, "logical_date": null, "state": state, "start_date": start, "end_date": end})
    };
    let reply = json!({"task_instances": [instance("manual__a", 1, "failed"), instance("manual__b", 3, "success")], "total_entries": 5});
    let table = "dag_id,task_id,dag_run_id,logical_date,state,start_date,end_date\n\
        etl,load,manual__a,,failed,2026-03-17T01:00:00Z,2026-03-17T01:10:00Z\n\
        etl,load,manual__b,,success,2026-03-17T03:00:00Z,2026-03-17T03:10:00Z\n";
    let expected = ["/etl/load manual__a 1 failed 600", "/etl/load manual__b 1 complete 600"];
    for file in [reply.to_string(), format!("{reply:#}"), table.to_owned()] {
        assert_eq!(fields(&load(file), "task job attempt outcome run_s"), expected);
    }
    assert!(warnings(&load(reply.to_string())).contains("matched 5 task instances, and the file holds only 2"));
}

#[test]
fn a_raw_trace_counts_milliseconds_whichever_fields_it_has() {
    for own_field in ["task_id", "exit", "hash", "peak_rss"] {
        let trace = format!("name\tstatus\t{own_field}\tstart\trealtime\nA\tCOMPLETED\t0\t1773741600000\t95000\n");
        assert_eq!(fields(&load(trace), "run_s"), ["95"], "{own_field}");
    }
}

#[test]
fn a_script_in_a_trace_may_have_line_breaks_tabs_and_quotes() {
    for script in ["x", "\n    align s1\n    ", "a\tb", "\n\tif x; then\n\t\t\t\t\t\techo \"a\n\n\"b c\"\n\t"] {
        let in_middle = |id| format!("{id}\tab/12\tt{id}\tCOMPLETED\t2026-03-17 10:00:00\t{script}\t2m\t1m 35s\n");
        let at_end = |id| format!("{id}\tab/12\tt{id}\tCOMPLETED\t2026-03-17 10:00:00\t2m\t1m 35s\t{script}\n");
        let start = "task_id\thash\tname\tstatus\tsubmit";
        for trace in [
            format!("{start}\tscript\tduration\trealtime\n{}{}", in_middle(1), in_middle(2)),
            format!("{start}\tduration\trealtime\tscript\n{}{}", at_end(1), at_end(2)),
        ] {
            let engine = load(&trace);
            assert_eq!(fields(&engine, "task ended run_s"), ["t1 10:02:00 95", "t2 10:02:00 95"], "{trace}");
            assert_eq!(problems(&engine), [], "{trace}");
        }
    }
}

#[test]
fn a_cylc_cycle_that_is_no_date_loses_no_job() {
    let table = "cycle,name,submit_num,time_run,time_run_exit,run_status\n\
        20260310T00Z,a,1,2026-03-17T01:00:00Z,2026-03-17T01:10:00Z,0\n\
        18500230T0000Z,b,1,2026-03-17T01:00:00Z,2026-03-17T01:10:00Z,1\n";
    assert_eq!(fields(&load(table), "task cycle outcome"), ["a 2026-03-10 complete", "b 2026-03-17 failed"]);
}

fn with_columns(table: &str, columns: &[(Role, &str)]) -> Engine {
    let map = columns.iter().map(|&(role, name)| (role, name.to_owned())).collect();
    try_load(table, &options(|options| options.map = map)).unwrap()
}

#[test]
fn a_header_gives_the_unit_in_its_own_language_or_the_assumption_is_said() {
    let read =
        |name: &str| with_columns(&format!("task;start;{name}\na;16.03.2026 08:00;90\n"), &[(Role::Duration, name)]);
    for name in ["Dauer in Minuten", "Dauer [Min.]", "Duración (minutos)", "时长（分钟）"] {
        assert_eq!(fields(&read(name), "run_s"), ["5400"], "{name}");
        assert!(!remarks(&read(name)).contains("read as seconds"));
    }
    assert!(remarks(&read("Dauer")).contains("read as seconds"));
}

#[test]
fn a_date_and_a_time_in_two_columns_are_paired_in_any_language() {
    for [start_date, start_time, end_date, end_time] in [
        ["Startdatum", "Startzeit", "Enddatum", "Endzeit"],
        ["Date de début", "Heure de début", "Date de fin", "Heure de fin"],
        ["开始日期", "开始时间", "结束日期", "结束时间"],
    ] {
        let table =
            format!("task;{start_date};{start_time};{end_date};{end_time}\nlong;16.03.2026;08:00;18.03.2026;09:00\n");
        for [start, end] in [[start_time, end_time], [start_date, end_date]] {
            let engine = with_columns(&table, &[(Role::Start, start), (Role::End, end)]);
            assert_eq!(fields(&engine, "started run_s"), [format!("08:00:00 {}", 49 * 3_600)], "{start}");
        }
    }
}

#[test]
fn a_start_at_midnight_is_no_bare_date() {
    let header = "task,start_time,end_time,run_time\n";
    let first = "a,2026-03-16 00:00:00,2026-03-16 00:10:00,00:10:00\n";
    let second = "b,2026-03-16 05:00:00,2026-03-16 05:20:00,00:20:00\n";
    assert_eq!(fields(&load([header, first].concat()), "started run_s"), ["00:00:00 600"]);
    assert_eq!(fields(&load([header, first, second].concat()), "started run_s"), ["00:00:00 600", "05:00:00 1200"]);
}

#[test]
fn a_date_of_something_else_is_not_paired_with_a_time() {
    for header in ["date,start_time,end_time,last_update_time", "start_date,start_time,end_time,end_of_contract"] {
        let engine = load(format!("task,{header}\na,2026-03-16,08:00,09:00,2026-06-30\n"));
        let run = &rows(&engine, Report::Runs)[0];
        assert_eq!([&run["started"], &run["ended"]], ["2026-03-16T08:00:00Z", "2026-03-16T09:00:00Z"], "{header}");
    }
}

#[test]
fn an_abbreviation_in_the_header_is_local_time_and_yields_to_the_source_zone() {
    let table = |header: &str| {
        format!("Task,{header}\na,2026-01-12 10:00,2026-01-12 11:00\nb,2026-07-12 10:00,2026-07-12 11:00\n")
    };
    for (header, zone, expected) in [
        ("Start (CET),End (CET)", "Europe/Berlin", ["09:00:00 3600", "08:00:00 3600"]),
        ("Start (CET),End", "Europe/Berlin", ["09:00:00 3600", "08:00:00 3600"]),
        ("Start (EST),End (EST)", "America/New_York", ["15:00:00 3600", "14:00:00 3600"]),
    ] {
        let assumed = load(table(header));
        assert_eq!(fields(&assumed, "started run_s"), expected, "{header}");
        assert!(remarks(&assumed).contains(&format!("local time of {zone}")), "{header}");

        let told = try_load(table(header), &in_zone("Asia/Shanghai")).unwrap();
        assert_eq!(fields(&told, "started"), ["02:00:00", "02:00:00"], "{header}");
        assert!(!remarks(&told).contains("local time"), "{header}");
    }
}

#[test]
fn whole_day_numbers_are_seconds_and_a_remark_says_so() {
    let engine = load("task,start,end\na,46100,46102\n");
    assert_eq!(fields(&engine, "cycle run_s"), ["1970-01-01 2"]);
    assert!(remarks(&engine).contains("format the cells as dates"));
    assert!(!remarks(&load("task,start,end\na,0,46102\n")).contains("day numbers"));
}

#[test]
fn an_offset_in_the_header_comes_before_the_source_zone() {
    for (header, start) in [
        ("Start time (UTC),End time (UTC)", "03:10:00"),
        ("start_utc,end_utc", "03:10:00"),
        ("Start [UTC+2],End [UTC+2]", "01:10:00"),
        ("Start,End", "19:10:00"),
    ] {
        let table = format!("Task,{header}\na,2026-10-12 03:10:00,2026-10-12 03:20:00\n");
        assert_eq!(fields(&try_load(table, &in_zone("Asia/Shanghai")).unwrap(), "started"), [start], "{header}");
    }
}

#[test]
fn a_spreadsheets_day_numbers_are_dates() {
    // 46023 is 1 January 2026, so 46100 is 19 March.
    for table in [
        "task,start,end\na,46100.33333,46100.375\n",
        "JobID|NCPUS|Start|End\n1|4|46100.33333|46100.375\n",
        "task;start;end\na;46100,3333333333;46100,375\n",
    ] {
        let engine = load(table);
        assert_eq!(fields(&engine, "cycle started ended"), ["2026-03-19 08:00:00 09:00:00"]);
        assert!(remarks(&engine).contains("day numbers"));
    }
    assert_eq!(fields(&load("task,start,end\na,12.5,46100.5\n"), "cycle run_s"), ["1970-01-01 46088"]);
}

#[test]
fn a_name_may_look_like_a_placeholder() {
    let group = |user: &str| fields(&load(format!("task,user,start,end\na,{user},0,9\n")), "group").remove(0);
    assert_eq!(["nan", "Nat", "NaN", "NULL", "-"].map(group), ["nan", "Nat", "-", "-", "-"]);
}

#[test]
fn a_node_with_a_space_survives_an_export() {
    let engine = load("task,node,start,end\na,rack 1,0,9\nb,\"rack 1,5\"\" disk,n2\",0,9\n");
    let mut csv = Vec::new();
    engine.report(Report::Runs, &Filter::default(), Zone::UTC, Output::Csv, &mut csv).unwrap();
    let resources =
        |engine: &Engine| Vec::from_iter(rows(engine, Report::Runs).iter().map(|row| row["resources"].clone()));
    assert_eq!(resources(&load(csv)), [json!(["rack 1"]), json!(["rack 1", "5\" disk", "n2"])]);
}

#[test]
fn the_user_says_what_a_status_means() {
    let table = "task,start,end,status\na,0,9,Warnung\nb,0,9,WARNUNG\nc,0,9,stopped\nd,0,9,ok\n";
    let words = |engine: &Engine| {
        Vec::from_iter(engine.summary().sources[0].status_words.iter().map(|own| (own.word.clone(), own.meaning)))
    };
    assert_eq!(words(&load(table)), [("Warnung".to_owned(), None)]);

    let statuses = vec![("warnung".to_owned(), Outcome::Complete), ("Stopped".to_owned(), Outcome::Failed)];
    let engine = try_load(table, &options(|options| options.statuses = statuses)).unwrap();
    assert_eq!(fields(&engine, "outcome"), ["complete", "complete", "failed", "complete"]);
    assert_eq!((problems(&engine), words(&engine)[0].1), (vec![], Some(Outcome::Complete)));
}
