//! The rules of `docs/qos.md`, on examples that are worked out in the comments.

use fastrand::Rng;
use runlens::plan::{Experiment, ListKind, Metric, Need, QosComparison};
use runlens::present::plan::{editor, experiment, qos};
use runlens::{Engine, Filter, Report};
use serde_json::json;

use crate::support::*;

const MACHINES: &str = "machine,mips,reliability,security\nsafe,100,0.99,4\nfast,200,90%,1\n";
const TASKS: &str = "task,size,expected,reliability,security,priority
low,400,11,0.95,1,1
mid,2000,12,0.9,1,2
top,1000,20,0.95,3,3
";

fn pool() -> Engine {
    load_all(&[MACHINES, TASKS])
}

#[test]
fn multi_qos_serves_priority_first_and_takes_the_greatest_utility() {
    // The task "top" gets all it needs on "safe", from 0 to 10. "mid" is in time only on "fast", from 0 to 10.
    // "low" is late on either machine, and only "safe" is reliable enough for it.
    let found = plan(&pool(), "");
    assert_eq!(assigned(&found, "worker"), json!(["safe", "fast", "safe"]));
    assert_eq!(assigned(&found, "end"), json!([14, 10, 10]));
    assert_eq!(assigned(&found, "unmet"), json!([["time"], [], []]));
    assert_near(found["utility"].clone(), 3.0 + 2.0 * (0.8 + 0.4 / 3.0) + (0.5 + 0.2 / 3.0));
    for (field, expected) in
        [("makespan", 14.0), ("mean_completion", 34.0 / 3.0), ("deviation", 2.0), ("lower_bound", 3_400.0 / 300.0)]
    {
        assert_near(found[field].clone(), expected);
    }
}

#[test]
fn plain_greedy_takes_the_soonest_end() {
    // The task "mid" ends at 10 on "fast", "top" at 10 on "safe", and "low" at 12 on "fast".
    let found = plan(&pool(), "strategy=greedy");
    assert_eq!(assigned(&found, "worker"), json!(["fast", "fast", "safe"]));
    assert_eq!(found["makespan"], json!(12));
    let QosComparison { greedy, .. } = make(&pool(), "");
    let unmet = Need::ALL.map(|need| [1, 2, 3].map(|priority| greedy.lacking(need, priority)));
    assert_eq!(unmet, [[1, 0, 0], [1, 0, 0], [0, 0, 0]]);
    assert_eq!(qos::shortfall_sentences(&greedy.shortfalls[0]), "Ends 1 s late. Needs reliability 0.95 and gets 0.9.");
}

#[test]
fn the_capacity_is_set_by_the_tightest_deadline() {
    // The three deadlines need 400 / 11, 2,400 / 12 and 3,400 / 20 MIPS.
    let found = plan(&pool(), "");
    assert_eq!(found["needed_mips"], json!(200.0));
    assert_eq!(found["pool_mips"], json!(300.0));
    assert_eq!(found["fewest_machines"], json!(1));
    let late = plan(&load_all(&[MACHINES, "task,size,submit,expected\na,100,50,10\nb,4000,55,5\n"]), "");
    assert_eq!(late["needed_mips"], json!(410.0));
    assert_eq!(late["fewest_machines"], json!(null));
    assert_eq!(assigned(&late, "start"), json!([50, 55]));
}

#[test]
fn a_tie_goes_to_the_least_load_and_then_to_the_fastest() {
    let engine = load_all(&[MACHINES, "task,size\na,400\nb,300\nc,100\n"]);
    assert_eq!(assigned(&plan(&engine, ""), "worker"), json!(["fast", "safe", "fast"]));
}

#[test]
fn a_tasks_own_weights_outrank_the_plans() {
    // The task is in time only on "fast", and secure only on "safe".
    let worker = |weights: &str, keys| {
        let tasks = format!("task,size,expected,security,time_weight,security_weight\na,1000,5,4,{weights}\n");
        assigned(&plan(&load_all(&[MACHINES, &tasks]), keys), "worker")[0].clone()
    };
    let security_first = "utility-weights=0.1,0,0.9,0";
    assert_eq!(
        [worker(",", ""), worker(",", security_first), worker(",0.9", ""), worker("1,", security_first)],
        ["fast", "safe", "safe", "fast"]
    );
}

#[test]
fn what_is_missing_is_named() {
    let cause = |file| object(&load(file), Report::Plan(Default::default()), &Filter::default()).unwrap_err();
    assert!(cause(TASKS).starts_with("There are no machines."));
    assert!(cause(MACHINES).starts_with("There are no tasks"));
}

#[test]
fn an_edited_table_plans_like_its_file_and_is_checked_like_one() {
    let [machines, mut tasks] = [ListKind::Machines, ListKind::Tasks].map(|kind| ask(&pool(), kind).unwrap());
    let files = [&machines, &tasks].map(|list| String::from_utf8(list.to_csv().unwrap()).unwrap());
    assert_eq!(plan(&load_all(&[&files[0], &files[1]]), ""), plan(&pool(), ""));
    tasks.rows[1][1] = "-5".into();
    assert!(tasks.to_csv().unwrap_err().to_string().contains("Line 3: for “mid”, size is “-5”"));
}

#[test]
fn a_first_row_of_either_table_can_be_planned_as_it_is() {
    let [machines, tasks] = [ListKind::Machines, ListKind::Tasks].map(|kind| {
        let mut list = ask(&costs(&[1]), kind).unwrap();
        editor::add_row(&mut list);
        String::from_utf8(list.to_csv().unwrap()).unwrap()
    });
    let found = plan(&load_all(&[&machines, &tasks]), "");
    assert_eq!(assigned(&found, "task"), json!(["Task 1"]));
    assert_eq!(assigned(&found, "worker"), json!(["Machine 1"]));
    assert_eq!(assigned(&found, "unmet"), json!([[]]));
}

/// A separate trial of the same rules gave a third more utility and a lower mean completion time than plain
/// greedy, with a longer makespan and a larger deviation.
#[test]
fn the_experiment_is_seeded_and_says_where_the_method_loses() {
    let [first, again, other]: [Experiment; 3] = ["seed=1", "seed=1", "seed=2"].map(|keys| make(&pool(), keys));
    assert!(first == again && first != other);
    assert_eq!((first.rounds[0].tasks, first.rounds[9].tasks), (1_000, 10_000));
    for (metric, verb) in Metric::ALL.into_iter().zip(["beats", "beats", "loses to", "loses to"]) {
        let verdict = experiment::verdict(&first, metric);
        assert!(verdict.starts_with(&format!("Multi-QoS {verb} plain greedy,")), "{verdict}");
    }
}

#[test]
fn the_makespan_counts_from_the_first_submit() {
    // The urgent task takes the machine from 110 to 111, and the early one must follow it.
    let engine = load_all(&[
        "name,mips,cost\nm,1000,5\n",
        "task,size,submit,priority,Security level\nearly,1000,10,1,1\nurgent,1000,110,3,1\n",
    ]);
    let found = plan(&engine, "");
    assert_eq!(found["makespan"], json!(102));
    assert_eq!(found["lower_bound"], json!(101));
}

#[test]
fn a_task_that_waits_beside_an_idle_machine_is_explained_and_can_fill_the_gap() {
    // "night" takes the machine from 500 to 510. "early" runs for 1 s, and is due at 30.
    let tasks = "task,size,submit,expected,priority\nnight,1000,500,60,3\nearly,100,0,30,1\n";
    let engine = load_all(&["machine,mips\nm,100\n", tasks]);
    let QosComparison { multi_qos, .. } = make(&engine, "");
    assert_eq!(
        qos::shortfall_sentences(&multi_qos.shortfalls[0]),
        "Ends 8 min 1 s late. Its machine had room earlier, but waits for “night”, \
         which was placed first and starts at 8 min 20 s."
    );
    assert!(qos::gaps_sentence(&multi_qos).unwrap().ends_with("meets every need of 1 more task."));
    assert_eq!(assigned(&plan(&engine, ""), "start"), json!([500, 510]));
    assert_eq!(assigned(&plan(&engine, "fill-gaps=yes"), "start"), json!([500, 0]));
    assert_eq!(qos::gaps_sentence(&make::<QosComparison>(&pool(), "").multi_qos), None);
}

#[test]
fn with_gaps_filled_each_task_starts_at_the_first_second_from_which_its_machine_is_free() {
    let mut random = Rng::with_seed(20);
    for _ in 0..200 {
        // Plain greedy takes the largest first, so the rows are in the order in which they are placed.
        let mut tasks = Vec::from_iter((0..12).map(|_| (random.usize(1..9), random.usize(..60))));
        tasks.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let mut is_busy = [false; 200];
        let starts = Vec::from_iter(tasks.iter().map(|&(size, submit)| {
            let start = (submit..).find(|&start| !is_busy[start..start + size].contains(&true)).unwrap();
            is_busy[start..start + size].fill(true);
            start
        }));
        let rows = String::from_iter(tasks.iter().map(|(size, submit)| format!("t,{size},{submit}\n")));
        let engine = load_all(&["machine,mips\nm,1\n", &format!("task,size,submit\n{rows}")]);
        assert_eq!(assigned(&plan(&engine, "strategy=greedy&fill-gaps=yes"), "start"), json!(starts), "{tasks:?}");
    }
}

#[test]
fn edited_tasks_keep_the_costs_of_their_own_file_and_take_no_others() {
    let edited = |files: &[&str]| ask(&load_all(files), ListKind::Tasks).unwrap().to_csv().unwrap();
    for (columns, cells, cost) in
        [("cost", "7", 7.0), ("duration", "90", 90.0), ("headers,components,duration", "2,1,9", 4.0)]
    {
        let own = format!("task,size,priority,{columns}\na,100,1,{cells}\n");
        let saved = load(edited(&["task,cost\nother,1\n", &own]));
        assert_near(plan(&saved, "strategy=best")["makespan"].clone(), cost);
    }
    assert!(!load(edited(&["task,size\na,100\n", "task,cost\na,1\n"])).summary().has_work);
}

#[test]
fn a_new_row_gets_a_name_that_no_other_has() {
    let mut list = ask(&costs(&[1]), ListKind::Tasks).unwrap();
    (0..3).for_each(|_| editor::add_row(&mut list));
    list.rows.remove(0);
    editor::add_row(&mut list);
    assert_eq!(Vec::from_iter(list.rows.iter().map(|row| &*row[0])), ["Task 2", "Task 3", "Task 4"]);
}
