//! Lists of work, the work-order rule, and plans as data. `docs/plan.md` has the rules.

use fastrand::Rng;
use runlens::plan::Comparison;
use runlens::present::plan::{Assignment, split};
use runlens::read::Doubt;
use runlens::{Engine, Filter, Output, ReadOptions, Report, Role, Strategy, Zone};
use serde_json::json;

use crate::support::*;

const ORDER: &str = "task,headers,components,sequences,resources,tools\nWO-1,3,8,12,2,1\n";

#[track_caller]
fn plan_refusal(engine: &Engine, keys: &str) -> String {
    object(engine, Report::Plan(view(keys).plan), &Filter::default()).unwrap_err()
}

/// What the command says beside the plan of a file.
fn plan_notes(file: &str, keys: &str) -> Vec<String> {
    let view = view(keys);
    load(file).report(Report::Plan(view.plan), &view.filter, Zone::UTC, Output::Csv, &mut Vec::new()).unwrap().notes
}

#[test]
fn the_number_of_instances_follows_the_table() {
    for (rows, instances) in [(1, 1), (7, 1), (8, 2), (11, 2), (12, 3), (15, 3), (16, 4), (19, 4), (20, 5), (300, 5)] {
        let engine = costs(&vec![1; rows]);
        assert_eq!(plan(&engine, "")["workers"], instances, "{rows} rows");
        assert_eq!(plan(&engine, "serial=yes")["workers"], 1, "{rows} rows");
    }
}

#[test]
fn a_cost_is_the_exact_weighted_sum() {
    assert_eq!(assigned(&plan(&load(ORDER), ""), "cost"), json!([18.5]));
    assert_eq!(assigned(&plan(&load(ORDER), "weights=0,0,0.1,10,100"), "cost"), json!([121.2]));
}

#[test]
fn a_row_goes_to_the_least_loaded_instance_and_the_lowest_on_a_tie() {
    let found = plan(&costs(&[18, 22, 16, 21, 17, 19, 1, 1]), "strategy=least-loaded&workers=5");
    assert_eq!(assigned(&found, "worker"), json!([1, 2, 3, 4, 5, 3, 5, 1]));
}

#[test]
fn the_fit_recovers_the_weights_that_made_the_durations() {
    let mut random = Rng::with_seed(7);
    let row = |number| {
        let [headers, components, sequences, resources, tools] = [(); 5].map(|()| f64::from(random.u8(..20)));
        let duration = 2.0 * headers + 0.25 * components + 3.0 * resources;
        format!("t{number},{headers},{components},{sequences},{resources},{tools},{duration}\n")
    };
    let rows = String::from_iter((0..40).map(row));
    let engine = load(format!("task,headers,components,sequences,resources,tools,duration\n{rows}"));
    assert_eq!(plan(&engine, "fit=yes")["weights"], json!([2.0, 0.25, 0.0, 3.0, 0.0]));
    assert_eq!(make::<Comparison>(&engine, "fit=yes").estimates.unwrap().mean_miss, 0.0);
}

#[test]
fn no_fitted_weight_is_negative() {
    // Unconstrained, the weights are 4 and −1. With headers alone, (4 + 3) / 2 is closest.
    let engine = load("task,headers,components,duration\na,1,0,4\nb,1,1,3\n");
    assert_eq!(plan(&engine, "fit=yes")["weights"], json!([3.5, 0.0, 0.0, 0.0, 0.0]));
    assert!(plan_refusal(&load(ORDER), "fit=yes").contains("cannot be fitted"));
}

#[test]
fn a_bad_row_refuses_its_list_and_is_named() {
    for (rows, expected) in [
        ("task,cost\na,1\nb,-2\n", "Line 3: for “b”, cost is “-2”, and must be 0 or more."),
        ("task,cost\na,\nb,2\n", "Line 2: for “a”, cost is missing."),
        ("task,cost\na,1\n,2\n", "Line 3: task is missing."),
        ("task,cost\na,inf\n", "Line 2: for “a”, cost is “inf”, not a number."),
        ("task,cost\na,1e300\n", "past the limit"),
        ("task,duration\na,5\nb,-00:01:00\n", "Line 3: for “b”, duration is “-00:01:00”, and must be 0 or more."),
        ("task,headers,tools\na,1,x\n", "Line 2: for “a”, tools is “x”, not a number."),
        ("task,cost\n", "but no rows"),
        ("machine,mips\nm1,100\nm2,0\n", "Line 3: for “m2”, mips is “0”, and must be above 0."),
        ("machine,mips,security\nm1,,2\n", "Line 2: for “m1”, mips is missing."),
        ("machine,mips\nm,1\nm,2\n", "Line 3: the machine is “m”, as in an earlier row."),
        ("task,size,priority\na,10,4\n", "Line 2: for “a”, priority is “4”, and must be 1, 2 or 3."),
    ] {
        assert!(refusal(rows).contains(expected), "{}", refusal(rows));
    }
}

#[test]
fn a_list_reads_alike_as_a_spreadsheet_saves_it() {
    let saved = "Night batch;\r\n\r\nTASK;Duration (min)\r\na;1,5\r\n;\r\nb;2\r\nTotal;3,5\r\n";
    assert_eq!(plan(&load(saved), ""), plan(&load("task,duration\na,90\nb,2m\n"), ""));
    assert!(warnings(&load(saved)).contains("called Total"));
}

#[test]
fn a_log_whose_start_has_another_name_is_not_taken_for_a_list() {
    let refused = try_load("task,Von,duration\na,2026-03-17 22:00,60\n", &ReadOptions::default()).err().unwrap();
    assert!(matches!(refused.doubt, Some(Doubt::WhichColumns(_))));
}

#[test]
fn a_log_is_planned_in_order_of_start_on_as_many_workers_as_it_names() {
    let engine = load("task,start,end,host\nb,0,30,x\na,5,15,y\nc,20,,y\n");
    let found = plan(&engine, "strategy=least-loaded");
    assert_eq!(found["workers"], json!(2));
    assert_eq!(assigned(&found, "task"), json!(["b", "a", "c"]));
    assert_eq!(assigned(&found, "cost"), json!([30, 10, 10]));
}

#[test]
fn a_log_with_estimates_can_be_planned_either_way_and_survives_a_bad_one() {
    let table = "task,cost,start,end\na,5,0,30\nb,7,0,20\n";
    assert_eq!(plan(&load(table), "")["makespan"], 12);
    assert_eq!(plan(&load(table), "from-log=yes")["makespan"], 50);
    assert_eq!(make::<Comparison>(&load(table), "").best().measured_makespan, Some(50.0));
    let spoilt = load(table.replace("b,7", "b,-7"));
    assert_eq!(fields(&spoilt, "run_s"), ["30", "20"]);
    assert!(plan_refusal(&spoilt, "").contains("Line 3: for “b”"));
}

#[test]
fn lists_in_different_units_are_not_mixed() {
    let engine = load_all(&["task,cost\na,1\n", "task,duration\nb,1\n"]);
    assert!(plan_refusal(&engine, "").contains("cannot be mixed"));
    assert_eq!(assigned(&plan(&engine, "filter=b"), "task"), json!(["b"]));
}

#[test]
fn a_plans_csv_is_safe_in_a_spreadsheet_and_opens_as_data() {
    let Assignment { csv, .. } = make(&load("task,cost\n=1+1,4\nb,2.5\nb,1\n"), "strategy=least-loaded&workers=2");
    assert_eq!(str::from_utf8(&csv), Ok("task,worker,cost,start,end\n'=1+1,1,4,0,4\nb,2,2.5,0,2.5\nb,2,1,2.5,3.5\n"));
    let expected = ["=1+1 [Worker 1] 00:00:00 4", "b [Worker 2] 00:00:00 2.5", "b [Worker 2] 00:00:02.500 1"];
    assert_eq!(fields(&load(csv), "task resources started run_s"), expected);
}

#[test]
fn a_list_is_known_by_its_columns_whatever_else_it_has() {
    for (list, cost) in [
        ("task,duration_min\na,2\n", 120.0),
        ("task,minutes,due\na,2,2026-03-17\n", 120.0),
        ("task,size,priority,cost\na,9,1,7\n", 7.0),
        ("task,headers,component,sequence\na,3,8,12\nSubtotal,3,8,12\n", 18.5),
    ] {
        assert_near(plan(&load(list), "strategy=best")["makespan"].clone(), cost);
    }
    let named = options(|options| options.columns = vec!["task".into(), "cost".into()]);
    assert_eq!(plan(&try_load("a,3\nb,4\n", &named).unwrap(), "")["makespan"], 7);
    assert_eq!(plan(&load_all(&[ORDER, ORDER]), "")["makespan"], 18.5);
}

#[test]
fn what_a_plan_does_not_use_is_named() {
    assert!(
        warnings(&load("task,size,deadline\na,3000,1\n"))
            .contains("not used: deadline. These are absent, and take their default: submit, expected")
    );
    let log_notes = plan_notes("task,submit,start,end,status\na,0,0,9,ok\nb,0,,5,failed\n", "");
    assert!(log_notes.concat().contains("Left out: 1 attempt"));
    let list_notes = plan_notes("task,cost\na,1\n", "weights=1,1,1,1,1&from=2026-03-17");
    assert!(list_notes.concat().contains("only that on names holds for a list.The weights have no effect"));
    assert!(plan_notes("task,cost\na,1\n", "").is_empty());
}

#[test]
fn a_plan_that_no_timeline_can_hold_is_refused_as_data() {
    assert!(refusal("task,worker,cost,start,end\na,1,4e11,0,400000000000\n").contains("too long for a timeline"));
    assert_eq!(
        fields(&load("task,worker,cost,start,end\na,\"vm[1-3], east\",4,0,4\n"), "resources"),
        ["[vm(1-3); east]"]
    );
}

#[test]
fn a_suspended_job_is_planned_at_the_time_that_it_ran() {
    let log = "JobID|JobName|State|Start|End|Elapsed|NodeList
7|long|COMPLETED|2026-03-17T08:00:00|2026-03-17T18:00:00|02:00:00|n1
";
    assert_eq!(assigned(&plan(&load(log), ""), "cost"), json!([7_200]));
}

#[test]
fn a_workflow_and_the_work_of_several_cycles_are_said_to_be_no_batch() {
    let verdict = |log: &str, keys| split::sentence(&make(&load(log), keys), Strategy::Best);
    let workflow = verdict(&day("/s/t", "0 submit, 4 init, 9 complete"), "");
    assert!(workflow.starts_with("This is no batch: a workflow") && !workflow.contains("do better"), "{workflow}");
    let night = |day: u8| format!("a,2026-03-{day},2026-03-{day} 01:00,2026-03-{day} 02:00\n");
    let nights = format!("task,cycle,start,end\n{}", String::from_iter((10..20).map(night)));
    assert!(verdict(&nights, "").starts_with("This is no batch: the same tasks come again"));
    assert!(verdict(&nights, "cycle=2026-03-12").starts_with("Best split gives 1 task"));
}

#[test]
fn a_count_may_be_empty_only_if_it_usually_costs_nothing() {
    let engine = load(ORDER.replace("2,1\n", ",\n"));
    assert_eq!(assigned(&plan(&engine, ""), "cost"), json!([18.5]));
    assert!(worded(&engine.summary().sources[0].remarks).concat().contains("taken as 0"));
    assert!(refusal(ORDER.replace("3,8", ",8")).contains("headers is missing"));
}

#[test]
fn a_list_whose_names_have_an_unknown_heading_loads_or_asks_for_that_column() {
    for list in ["OF;Cost\nA1;3,5\nA2;4\n", "Night batch\nCost,Référence\n3.5,A1\n4,A2\n"] {
        let found = plan(&load(list), "");
        assert_eq!([assigned(&found, "task"), assigned(&found, "cost")], [json!(["A1", "A2"]), json!([3.5, 4])]);
    }
    let wider = "OF;Article;Cost\nA1;bolt;3\n";
    let doubt = try_load(wider, &ReadOptions::default()).err().unwrap().doubt;
    let Some(Doubt::WhichColumns(mut preview)) = doubt else { panic!("{doubt:?}") };
    assert_eq!(preview.choice.lacks().unwrap().to_string(), "the task");
    preview.choice.set(Role::Task, Some(0));
    assert_eq!(preview.choice.lacks(), None);
    let picked = try_load(wider, &options(|options| options.choices = vec![preview.choice])).unwrap();
    assert_eq!(assigned(&plan(&picked, ""), "task"), json!(["A1"]));
}
