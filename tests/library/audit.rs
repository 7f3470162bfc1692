//! The rules of `docs/dispatch.md`, on tables that are worked out in the comments.

use runlens::analysis::audit::{self, Audit, Principle, ServerCondition};
use runlens::model::ProblemKind::*;
use runlens::model::Span;
use runlens::present::Table;
use runlens::present::dispatch::{self, health, verdicts};
use runlens::read::Doubt;
use runlens::{Engine, ReadOptions, Report};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::support::*;

/// Fills in a table's times: `@250` stands for 250 ms after [`MIDNIGHT`].
fn with_times(table: &str) -> String {
    let mut parts = table.split('@');
    let mut filled = parts.next().unwrap().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        let millis: i64 = part[..part.len() - rest.len()].parse().unwrap();
        let instant = time(MIDNIGHT) + Span(millis * Span::MILLISECOND.0);
        filled += &format!("{}{rest}", instant.utc().format("%F %T%.3f"));
    }
    filled
}

const TABLE: &str = "id,class,content,priority,module,server,received,assigned,responded,ended,status,bytes
1,control,quay crane control,1,ECS,s1,@0,@10,@110,@510,complete,1000
2,,Quay Crane Control,,ECS,s1,@100,@130,@231,@1100,complete,3000
3,planning,yard plan,3,TOS,s2,@200,@220,@519,@900,failed,500
4,other,data query,4,TOS,,@300,,,@2300,assign-failed,700
5,other,data sharing,4,TOS,s2,@400,@440,,,assigned,900
";

/// The same as [`TABLE`].
const CHINESE: &str = "计算任务编号,计算任务分类,计算任务内容,优先程度,所属模块,服务器IP地址,\
接收时间,分配时间,响应时间,结束时间,状态,数据字节数
1,设备控制类,岸桥控制,1,ECS,s1,@0,@10,@110,@510,执行完成,1000
2,,岸桥控制,,ECS,s1,@100,@130,@231,@1100,执行完成,3000
3,作业计划类,堆场计划,3,TOS,s2,@200,@220,@519,@900,执行失败,500
4,其他类,数据查询,4,TOS,,@300,,,@2300,分配失败,700
5,其他类,数据共享,4,TOS,s2,@400,@440,,,分配成功,900
";

/// The JSON of `runlens dispatch`, with the options that these keys of an address set.
pub fn report(engine: &Engine, keys: &str) -> Value {
    object(engine, Report::Dispatch(view(keys).dispatch), &view(keys).filter).unwrap()
}

fn audit(files: &[&str]) -> Audit {
    let engine = Engine::new(files.iter().map(|file| source(with_times(file).as_bytes())).collect());
    ask(&engine, view("").audit_query()).unwrap()
}

fn kept(audit: &Audit, principle: Principle) -> Option<bool> {
    audit.verdict(principle).kept
}

/// The ids of the tasks that broke the principle, the worst first.
fn breaches(audit: &Audit, principle: Principle) -> Vec<&str> {
    audit.verdict(principle).breaches.iter().map(|breach| &*breach.task.id).collect()
}

#[track_caller]
fn assert_distribution(found: &Value, [min, max, mean, std]: [f64; 4]) {
    for (name, expected) in [("min", min), ("max", max), ("mean", mean), ("std", std)] {
        assert_near(found[name].clone(), expected);
    }
}

#[test]
fn the_eight_statistics() {
    let found = report(&load(with_times(TABLE)), "");
    let overall = &found["overall"];
    // Task 2 is over its limit, and so is task 5, which never gets its response.
    assert_eq!(
        ["tasks", "assignment_rate", "completion_rate", "over_limit"].map(|name| overall[name].as_f64().unwrap()),
        [5.0, 0.8, 0.4, 2.0]
    );
    // The responses took 100, 101 and 299 ms.
    assert_distribution(
        &overall["response_ms"],
        [100.0, 299.0, 500.0 / 3.0, (109_602.0 / 3.0 - 250_000.0 / 9.0_f64).sqrt()],
    );
    // The processing times are 510, 1,000, 700 and 2,000 ms.
    assert_distribution(
        &overall["processing_ms"],
        [510.0, 2_000.0, 1_052.5, (5_750_100.0 / 4.0 - 1_052.5_f64.powi(2)).sqrt()],
    );
    // The dwells are 10, 30, 20 and 40 ms.
    assert_distribution(&overall["dwell_ms"], [10.0, 40.0, 25.0, 125_f64.sqrt()]);
    // The complete tasks ran for 400 of 510 ms, and for 869 of 1,000.
    let low = 400.0 / 510.0;
    let high = 0.869;
    assert_distribution(&overall["efficiency"], [low, high, (low + high) / 2.0, (high - low) / 2.0]);
    // The first second completes 1,000 bytes, the second 3,000, and the third none.
    assert_distribution(&overall["throughput"], [0.0, 3_000.0, 4_000.0 / 3.0, (1e7 / 3.0 - 16e6 / 9.0_f64).sqrt()]);
    assert_distribution(
        &report(&load(with_times(TABLE)), "unit=1m")["overall"]["throughput"],
        [4_000.0 / 60.0, 4_000.0 / 60.0, 4_000.0 / 60.0, 0.0],
    );

    assert_eq!([&found["by_class"]["control"]["tasks"], &found["by_module"]["TOS"]["tasks"]], [2, 3]);
    assert_eq!(
        [&found["by_server"]["s1"]["completion_rate"], &found["by_server"]["s2"]["completion_rate"]],
        [1.0, 0.0]
    );
    assert_eq!(found["by_class"]["other"]["response_ms"], json!({"min": null, "max": null, "mean": null, "std": null}));
    assert_eq!(
        (&found["alarms"][0]["kind"], &found["alarms"][0]["task"], &found["alarms"][1]),
        (&json!("assign-failed"), &json!("4"), &Value::Null)
    );
}

#[test]
fn a_servers_completion_rate_leaves_out_what_could_not_be_assigned_to_it() {
    let table = "id,class,server,received,status\n1,other,s,@0,complete\n2,other,s,@1,assign-failed\n";
    let found = report(&load(with_times(table)), "");
    assert_eq!([&found["by_server"]["s"]["completion_rate"], &found["overall"]["completion_rate"]], [1.0, 0.5]);
}

#[test]
fn a_chinese_table_gives_the_same_in_utf8_and_once_gb18030_is_named() {
    let expected = report(&load(with_times(TABLE)), "");
    let chinese = with_times(CHINESE);
    assert_eq!(report(&load(&chinese), ""), expected);
    let english_header = format!("{}\n{}", TABLE.lines().next().unwrap(), chinese.split_once('\n').unwrap().1);
    for text in [&chinese, &english_header] {
        let saved = encoding_rs::GB18030.encode(text).0;
        assert_eq!(try_load(&saved, &ReadOptions::default()).err().unwrap().doubt, Some(Doubt::Encoding));
        assert_eq!(
            report(&try_load(&saved, &options(|options| options.encoding = "gb18030".parse().ok())).unwrap(), ""),
            expected
        );
    }
}

#[test]
fn a_table_reads_alike_from_a_workbook_and_as_a_spreadsheet_saves_it() {
    let expected = report(&load(with_times(TABLE)), "");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let format = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss.000");
    for (line, row) in with_times(CHINESE).lines().zip(2..) {
        for (cell, column) in line.split(',').zip(0..) {
            match ExcelDateTime::parse_from_str(cell).ok().filter(|_| cell.len() > 20) {
                Some(time) => sheet.write_datetime_with_format(row, column, time, &format).unwrap(),
                None => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    assert_eq!(report(&load(workbook.save_to_buffer().unwrap()), ""), expected);
    let saved = format!(
        "Dispatch log\r\n\r\n{}",
        with_times(TABLE).replace(',', ";").replace('\n', "\r\n").replace("status", "STATUS")
    );
    assert_eq!(report(&load(saved), ""), expected);
}

#[test]
fn a_bad_row_is_reported_with_its_line_and_the_rest_loads() {
    let bad = "6,control,,1,,s1,@50,@40,,,assigned,
7,urgent,,1,,s1,@50,,,,received,
1,control,,1,,s1,@50,,,,received,
8,,gate check,1,,,@50,,,,received,
";
    let engine = load(with_times(&format!("{TABLE}{bad}")));
    assert_eq!(
        problems(&engine),
        [(MissingField, 1, vec![10]), (BadValue, 1, vec![8]), (OutOfOrder, 1, vec![7]), (RepeatedId, 1, vec![9])]
    );
    assert_eq!(report(&engine, ""), report(&load(with_times(TABLE)), ""));
}

#[test]
fn a_task_in_two_exports_counts_once_as_far_as_it_came() {
    let earlier = with_times(&TABLE.replace("@231,@1100,complete", ",,assigned"));
    assert_eq!(report(&load_all(&[&earlier, &with_times(TABLE)]), ""), report(&load(with_times(TABLE)), ""));
}

#[test]
fn the_same_data_is_attempts_on_resources() {
    let engine = load(with_times(TABLE));
    let expected = [
        "data query other failed - []",
        "data sharing other submitted - [s2]",
        "quay crane control control complete 0.4 [s1]",
        "quay crane control control complete 0.869 [s1]",
        "yard plan planning failed 0.381 [s2]",
    ];
    assert_eq!(fields(&engine, "task group outcome run_s resources"), expected);
    assert_near(
        object(&engine, Report::Balance, &Default::default()).unwrap()["resources"][0]["busy_s"].clone(),
        1.269,
    );
    assert_eq!(report(&engine, "filter=control")["overall"]["tasks"], 2);
}

#[test]
fn a_response_at_the_limit_passes() {
    let found = audit(&[TABLE]);
    // Task 5 never gets its response.
    assert_eq!(kept(&found, Principle::Response), Some(false));
    assert_eq!(breaches(&found, Principle::Response), ["5", "2"]);
    // Task 1 is in the last bin within the limit, and task 2 in the first beyond it.
    let control = &found.responses[0];
    assert_eq!([control.counts[9], control.counts[10], control.over_limit()], [1, 1, 1]);
}

#[test]
fn a_task_breaks_the_order_if_it_passes_one_that_its_server_could_run() {
    // Each row names its content as `hi` or `lo`, for its priority.
    let order = |rows: &str, servers: &str| {
        let table = format!(
            "id,content,server,received,assigned,status\n{}\n",
            rows.replace(' ', "\n").replace("hi,", "slot-selection,").replace("lo,", "statistics,")
        );
        let found = audit(&[&table, &format!("server,type,contents\n{servers}\nspare,other,\n")]);
        breaches(&found, Principle::Order).join(" ")
    };
    assert_eq!(order("a,hi,s,@0,@20,assigned b,lo,s,@5,@10,assigned", ""), "b");
    assert_eq!(order("a,lo,s,@0,@20,assigned b,lo,s,@5,@10,assigned", ""), "b");
    assert_eq!(order("a,lo,s,@0,@20,assigned b,hi,s,@5,@10,assigned", ""), "");
    // At one instant, the order is not known.
    assert_eq!(order("a,hi,s,@0,@10,assigned b,lo,s,@5,@10,assigned c,hi,s,@10,@30,assigned", ""), "");
    // Only the table of servers shows that t could have run it.
    let elsewhere = "a,hi,s,@0,@20,assigned b,lo,t,@5,@10,assigned";
    assert_eq!([order(elsewhere, ""), order(elsewhere, "t,other,statistics;选位决策")], ["", "b"]);
}

#[test]
fn the_type_of_server_is_judged_only_with_a_table_of_servers() {
    assert_eq!(kept(&audit(&[TABLE]), Principle::ServerType), None);
    let wrong = audit(&[TABLE, "server,type\ns1,high-concurrency\ns2,High Concurrency\n"]);
    assert_eq!(kept(&wrong, Principle::ServerType), Some(false));
    assert_eq!(breaches(&wrong, Principle::ServerType), ["3"]);
    let right = audit(&[TABLE, "server,type\ns1,高并发型\ns2,计算密集型\n"]);
    assert_eq!(kept(&right, Principle::ServerType), Some(true));
}

#[test]
fn load_is_compared_within_a_type_and_per_core() {
    // s1 was busy for 1.269 s, and s2 for 0.381 s.
    let alike = audit(&[TABLE, "server,type\ns1,other\ns2,other\n"]);
    assert_near(alike.loads[0].spread.deviation, 0.444);
    assert_eq!(kept(&alike, Principle::EvenLoad), Some(false));
    assert_eq!(breaches(&alike, Principle::EvenLoad), ["2", "1"]);
    let with_cores = audit(&[TABLE, "server,type,cores\ns1,other,10\ns2,other,3\n"]);
    assert_eq!(kept(&with_cores, Principle::EvenLoad), Some(true));
    let one_of_each = audit(&[TABLE, "server,type\ns1,other\ns2,high-concurrency\n"]);
    assert_eq!(kept(&one_of_each, Principle::EvenLoad), None);
}

#[test]
fn the_flow_counts_waiting_tasks_and_completed_bytes() {
    let flow = audit(&[TABLE]).flow;
    // Columns are 20 ms. Task 4 waits from 300 ms on, and task 5 from 400 to 440.
    assert_eq!([0, 1, 15, 20, 21, 22, 114].map(|column| flow.waiting[column]), [1.0, 0.0, 1.0, 2.0, 2.0, 1.0, 1.0]);
    assert_near(flow.throughput[25] * 0.02, 1_000.0);
}

#[test]
fn a_warning_comes_at_nine_tenths_of_a_threshold_and_an_alarm_at_it() {
    let samples = "time,server,state,cpu,network
@0,s,,71.9,899
@1000,s,,72%,
@2000,s,,79,1000
@3000,s,,80,0
@4000,s,,95,
@5000,s,disabled,,
@6000,s,enabled,10,
@7000,s,维护,,
@8000,s,enabled,,
";
    let health = audit(&["server,type,cpu_threshold,network_threshold\ns,other,80,1000\n", samples]).health;
    let brief = |alarm: &audit::Alarm| {
        format!("{} {} {}", (alarm.time - time(MIDNIGHT)).secs_f64(), alarm.level.key(), alarm.cause.key())
    };
    assert_eq!(
        Vec::from_iter(health.alarms.iter().map(brief)),
        ["1 warning cpu", "2 alarm network", "3 alarm cpu", "5 alarm disabled", "6 notice enabled"]
    );
    // A second is 30 columns, and this takes the middle one of each.
    use ServerCondition::*;
    let each_second = Vec::from_iter(health.histories[0].conditions.iter().skip(15).step_by(30).flatten().copied());
    assert_eq!(each_second, [Enabled, Warning, Alarm, Alarm, Alarm, Disabled, Enabled, Maintenance]);
}

#[test]
fn what_the_tables_leave_open_is_no_pass() {
    let tasks = "id;class;server;received;assigned;responded;ended;status;bytes
1;control;a;2026-03-17 08:00:00;2026-03-17 08:00:00;;;assigned;
2;control;b;2026-03-17 08:10:00;2026-03-17 08:10:00;2026-03-17 08:10:00;2026-03-17 08:10:01;complete;12.000
";
    let found = report(&load_all(&[tasks, "server,type\na,high-concurrency\n"]), "");
    assert_eq!([&found["verdicts"][0]["kept"], &found["verdicts"][2]["kept"]], [&json!(false), &Value::Null]);
    assert_near(found["overall"]["throughput"]["max"].clone(), 12_000.0);
}

#[test]
fn verdicts_and_alarms_are_put_into_words() {
    let found = audit(&[TABLE, "server,type\ns1,other\n"]);
    assert_eq!(dispatch::sentence(&found), "1 of 5 tasks (20%) got no server. 2 of the 4 principles were not kept.");
    let expected = [
        "2 of 4 tasks got no response in time. 1 task never got a response at all. \
         Left out: 1 task that had no server, or whose response is not recorded or was not yet due.",
        "No task went ahead of its turn, of 4.",
        "2 of 2 tasks with a preferred type went to another. \
         Left out: 1 task on servers that the table of servers lacks.",
        "No type has two servers that ran anything.",
    ];
    assert_eq!(found.verdicts.each_ref().map(|verdict| verdicts::reason(&found, verdict)), expected);

    let scope = view("").scope();
    let last_cell = |table: Option<Table>| table.unwrap().rows[0].cells.last().unwrap().as_shown(scope.zone);
    assert_eq!(
        last_cell(verdicts::breaches_table(found.verdict(Principle::Response), &scope)),
        "It had no response after 1,860 ms, against a limit of 1,000 ms."
    );
    assert_eq!(last_cell(health::alarms_table(&found.health, &scope)), "A task of data query found no server.");
}

/// Server `good` answers three tasks in time, and the log ends at 5 s. `rows` are further tasks.
fn beside_a_good_server(rows: &str) -> String {
    let good = "g1,control,good,@0,@0,@10,@20,complete g2,planning,good,@1,@1,@10,@20,complete \
                g3,planning,good,@2,@2,@10,@5000,complete";
    format!("id,class,server,received,assigned,responded,ended,status\n{good} {rows}\n").replace(' ', "\n")
}

#[test]
fn a_server_that_never_answers_is_blamed_and_every_figure_counts_its_tasks() {
    // Three tasks wait for seconds, one is given up after 300 ms, and the last has waited only 50 ms of its 100.
    let table = beside_a_good_server(
        "1,control,hung,@100,@100,,,assigned 2,control,hung,@200,@200,,,assigned 3,control,hung,@300,@300,,,assigned \
         4,control,hung,@400,@400,,@700,failed 5,control,hung,@4950,@4950,,,assigned",
    );
    let found = audit(&[&table]);
    let control = &found.responses[0];
    let in_verdict = found.verdict(Principle::Response).breach_count;
    assert_eq!([in_verdict, found.overall.over_limit, control.over_limit(), control.unanswered], [4; 4]);
    assert!(dispatch::sentence(&found).ends_with("Of the 4 tasks over their response limit, 4 were sent to hung."));
    let reason = verdicts::reason(&found, found.verdict(Principle::Response));
    assert!(reason.contains("4 of them were sent to hung. 4 of them are of the class control."), "{reason}");
    assert!(verdicts::reason(&found, found.verdict(Principle::EvenLoad)).contains("a server that hangs"));

    // The filter takes away the task that ends the log, and must not shorten the waits with it.
    let engine = load(with_times(
        &table.replace("5,control,hung,@4950", "5,other,hung,@4950").replace("@700,failed", ",assigned"),
    ));
    for keys in ["", "filter=control"] {
        let by_server = &report(&engine, keys)["by_server"];
        let figures =
            [&by_server["hung"]["over_limit"], &by_server["hung"]["unanswered"], &by_server["good"]["over_limit"]];
        assert_eq!(figures, [4, 4, 0], "{keys}");
    }
}

#[test]
fn a_server_is_blamed_for_the_assignments_that_it_refuses() {
    let table = beside_a_good_server("1,other,bad,@5,@5,,@6,assign-failed 2,other,bad,@7,@7,,@8,assign-failed");
    let found = audit(&[&table]);
    let expected = "2 of 5 tasks (40%) got no server. For 2 of them, it was the assignment to bad that failed.";
    assert!(dispatch::sentence(&found).starts_with(expected), "{}", dispatch::sentence(&found));
    let bad = &report(&load(with_times(&table)), "")["by_server"]["bad"];
    assert_eq!([&bad["assign_failed"], &bad["over_limit"]], [2, 0]);
}

#[test]
fn a_server_with_only_its_share_of_the_late_tasks_is_not_blamed() {
    // Server a has four tasks and b has two, and half of those of each are late.
    let rows = [("a", 500), ("a", 500), ("a", 5), ("a", 5), ("b", 500), ("b", 5)];
    let rows = rows.map(|(server, responded)| format!("control,{server},@0,@0,@{responded}\n")).concat();
    let found = audit(&[&format!("class,server,received,assigned,responded\n{rows}")]);
    assert_eq!((found.overall.over_limit, found.blame_for_lateness.server), (3, None));
}

#[test]
fn a_table_that_records_no_responses_has_no_unanswered_failure() {
    let found = audit(&["class,server,received,assigned,ended,status\ncontrol,a,@0,@0,@900,failed\n"]);
    assert_eq!(found.overall.over_limit, 0);
}

#[test]
fn the_headline_starts_with_the_tasks_that_got_no_server() {
    let table = "content,server,received,assigned,responded,ended,status
recognition,a,@0,@0,@0,@900,complete
recognition,b,@1,@1,@1,@901,complete
recognition,,@2,,,@500,assign-failed
recognition,,@3,,,@500,assign-failed
";
    assert_eq!(
        dispatch::sentence(&audit(&[table, "server,type\na,high-concurrency\nb,high-concurrency\n"])),
        "2 of 4 tasks (50%) got no server. The 4 principles were kept only for the other tasks."
    );
}
