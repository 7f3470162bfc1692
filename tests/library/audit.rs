//! The rules of `docs/dispatch.md`, on tables that are worked out in the comments.

use runlens::analysis::audit::{Audit, Condition, Verdict};
use runlens::model::ProblemKind::*;
use runlens::model::Span;
use runlens::read::Doubt;
use runlens::{Engine, ReadOptions, Report};
use serde_json::{Value, json};

use crate::support::*;

/// `@250` stands for 250 ms after [`MIDNIGHT`].
fn timed(table: &str) -> String {
    let at = |part: &str| {
        let (ms, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
        format!("{}{rest}", (time(MIDNIGHT) + Span(ms.parse::<i64>().unwrap() * 1_000_000)).utc().format("%F %T%.3f"))
    };
    table.split('@').enumerate().map(|(nth, part)| if nth == 0 { part.to_owned() } else { at(part) }).collect()
}

const TABLE: &str = "id,class,content,priority,module,server,received,assigned,responded,ended,status,bytes
1,control,quay crane control,1,ECS,s1,@0,@10,@110,@510,complete,1000
2,,Quay Crane Control,,ECS,s1,@100,@130,@231,@1100,complete,3000
3,planning,yard plan,3,TOS,s2,@200,@220,@519,@900,failed,500
4,other,data query,4,TOS,,@300,,,@2300,assign-failed,700
5,other,data sharing,4,TOS,s2,@400,@440,,,assigned,900
";

const CHINESE: &str = "计算任务编号,计算任务分类,计算任务内容,优先程度,所属模块,服务器IP地址,接收时间,分配时间,响应时间,结束时间,状态,数据字节数
1,设备控制类,岸桥控制,1,ECS,s1,@0,@10,@110,@510,执行完成,1000
2,,岸桥控制,,ECS,s1,@100,@130,@231,@1100,执行完成,3000
3,作业计划类,堆场计划,3,TOS,s2,@200,@220,@519,@900,执行失败,500
4,其他类,数据查询,4,TOS,,@300,,,@2300,分配失败,700
5,其他类,数据共享,4,TOS,s2,@400,@440,,,分配成功,900
";

pub fn report(engine: &Engine, keys: &str) -> Value {
    object(engine, Report::Dispatch(view(keys).dispatch), &view(keys).filter).unwrap()
}

fn audit(files: &[&str]) -> Audit {
    ask(&Engine::new(files.iter().map(|file| source(timed(file).as_bytes())).collect()), view("").audit_query())
        .unwrap()
}

fn ids(verdict: &Verdict) -> (Option<bool>, Vec<&str>) {
    (verdict.kept, verdict.breaches.iter().map(|breach| &*breach.id).collect())
}

#[track_caller]
fn assert_moments(found: &Value, expected: [f64; 4]) {
    ["min", "max", "mean", "std"]
        .iter()
        .zip(expected)
        .for_each(|(name, expected)| assert_near(found[name].clone(), expected));
}

#[test]
fn the_eight_statistics() {
    let found = report(&load(timed(TABLE)), "");
    let overall = &found["overall"];
    assert_eq!(
        ["tasks", "assignment_rate", "completion_rate", "over_limit"].map(|name| overall[name].as_f64().unwrap()),
        [5.0, 0.8, 0.4, 1.0]
    );
    // 100, 101 and 299
    assert_moments(
        &overall["response_ms"],
        [100.0, 299.0, 500.0 / 3.0, (109_602.0 / 3.0 - 250_000.0 / 9.0_f64).sqrt()],
    );
    // 510, 1,000, 700 and 2,000
    assert_moments(
        &overall["processing_ms"],
        [510.0, 2_000.0, 1_052.5, (5_750_100.0 / 4.0 - 1_052.5_f64.powi(2)).sqrt()],
    );
    // 10, 30, 20 and 40
    assert_moments(&overall["dwell_ms"], [10.0, 40.0, 25.0, 125_f64.sqrt()]);
    let (low, high) = (400.0 / 510.0, 0.869);
    assert_moments(&overall["efficiency"], [low, high, (low + high) / 2.0, (high - low) / 2.0]);
    // 1,000 bytes in the first second, 3,000 in the second, and none in the third
    assert_moments(&overall["throughput"], [0.0, 3_000.0, 4_000.0 / 3.0, (1e7 / 3.0 - 16e6 / 9.0_f64).sqrt()]);
    assert_moments(
        &report(&load(timed(TABLE)), "unit=1m")["overall"]["throughput"],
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
    let found = report(&load(timed(table)), "");
    assert_eq!([&found["by_server"]["s"]["completion_rate"], &found["overall"]["completion_rate"]], [1.0, 0.5]);
}

#[test]
fn a_chinese_table_gives_the_same_in_utf8_and_once_gb18030_is_named() {
    let (expected, chinese) = (report(&load(timed(TABLE)), ""), timed(CHINESE));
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
    let (expected, mut workbook) = (report(&load(timed(TABLE)), ""), rust_xlsxwriter::Workbook::new());
    let (sheet, format) =
        (workbook.add_worksheet(), rust_xlsxwriter::Format::new().set_num_format("yyyy-mm-dd hh:mm:ss.000"));
    for (line, row) in timed(CHINESE).lines().zip(2..) {
        for (cell, column) in line.split(',').zip(0..) {
            match rust_xlsxwriter::ExcelDateTime::parse_from_str(cell).ok().filter(|_| cell.len() > 20) {
                Some(time) => sheet.write_datetime_with_format(row, column, time, &format).unwrap(),
                None => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    assert_eq!(report(&load(workbook.save_to_buffer().unwrap()), ""), expected);
    let saved = format!(
        "Dispatch log\r\n\r\n{}",
        timed(TABLE).replace(',', ";").replace('\n', "\r\n").replace("status", "STATUS")
    );
    assert_eq!(report(&load(saved), ""), expected);
}

#[test]
fn a_bad_row_is_reported_with_its_line_and_the_rest_loads() {
    let bad = "6,control,,1,,s1,@50,@40,,,assigned,\n7,urgent,,1,,s1,@50,,,,received,\n1,control,,1,,s1,@50,,,,received,\n8,,gate check,1,,,@50,,,,received,\n";
    let engine = load(timed(&format!("{TABLE}{bad}")));
    assert_eq!(
        problems(&engine),
        [(MissingField, 1, vec![10]), (BadValue, 1, vec![8]), (OutOfOrder, 1, vec![7]), (RepeatedId, 1, vec![9])]
    );
    assert_eq!(report(&engine, ""), report(&load(timed(TABLE)), ""));
}

#[test]
fn a_task_in_two_exports_counts_once_as_far_as_it_came() {
    let earlier = timed(&TABLE.replace("@231,@1100,complete", ",,assigned"));
    assert_eq!(report(&load_all(&[&earlier, &timed(TABLE)]), ""), report(&load(timed(TABLE)), ""));
}

#[test]
fn the_same_data_is_attempts_on_resources() {
    let engine = load(timed(TABLE));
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
    assert_eq!(ids(&found.verdicts[0]), (Some(false), vec!["5", "2"]));
    assert_eq!(
        (found.responses[0].counts[9], found.responses[0].counts[10], found.responses[0].over_limit()),
        (1, 1, 1)
    );
}

#[test]
fn a_task_breaks_the_order_if_it_passes_one_that_its_server_could_run() {
    let order = |rows: &str, servers: &str| {
        let table = format!(
            "id,content,server,received,assigned,status\n{}\n",
            rows.replace(' ', "\n").replace("hi,", "slot-selection,").replace("lo,", "statistics,")
        );
        let found = audit(&[&table, &format!("server,type,contents\n{servers}\nspare,other,\n")]);
        ids(&found.verdicts[1]).1.join(" ")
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
    assert_eq!(audit(&[TABLE]).verdicts[2].kept, None);
    assert_eq!(
        ids(&audit(&[TABLE, "server,type\ns1,high-concurrency\ns2,High Concurrency\n"]).verdicts[2]),
        (Some(false), vec!["3"])
    );
    assert_eq!(audit(&[TABLE, "server,type\ns1,高并发型\ns2,计算密集型\n"]).verdicts[2].kept, Some(true));
}

#[test]
fn load_is_compared_within_a_type_and_per_core() {
    // s1 was busy for 1.269 s, and s2 for 0.381 s.
    let alike = audit(&[TABLE, "server,type\ns1,other\ns2,other\n"]);
    assert_near(alike.loads[0].spread.deviation, 0.444);
    assert_eq!(ids(&alike.verdicts[3]), (Some(false), vec!["2", "1"]));
    assert_eq!(audit(&[TABLE, "server,type,cores\ns1,other,10\ns2,other,3\n"]).verdicts[3].kept, Some(true));
    assert_eq!(audit(&[TABLE, "server,type\ns1,other\ns2,high-concurrency\n"]).verdicts[3].kept, None);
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
    let samples = "time,server,state,cpu,network\n@0,s,,71.9,899\n@1000,s,,72%,\n@2000,s,,79,1000\n@3000,s,,80,0\n@4000,s,,95,\n\
        @5000,s,disabled,,\n@6000,s,enabled,10,\n@7000,s,维护,,\n@8000,s,enabled,,\n";
    let health = audit(&["server,type,cpu_threshold,network_threshold\ns,other,80,1000\n", samples]).health;
    let alarms = health
        .alarms
        .iter()
        .map(|alarm| format!("{} {} {}", (alarm.time - time(MIDNIGHT)).secs_f64(), alarm.level.name(), alarm.kind));
    assert_eq!(
        Vec::from_iter(alarms),
        ["1 warning cpu", "2 alarm network", "3 alarm cpu", "5 alarm disabled", "6 notice enabled"]
    );
    use Condition::*;
    let each_second = Vec::from_iter(health.rows[0].1.iter().skip(15).step_by(30).flatten().copied());
    assert_eq!(each_second, [Enabled, Warning, Alarm, Alarm, Alarm, Disabled, Enabled, Maintenance]);
}

#[test]
fn what_the_tables_leave_open_is_no_pass() {
    let tasks = "id;class;server;received;assigned;responded;ended;status;bytes
1;control;a;2026-03-17 08:00:00;2026-03-17 08:00:00;;;assigned;
2;control;b;2026-03-17 08:10:00;2026-03-17 08:10:00;2026-03-17 08:10:00;2026-03-17 08:10:01;complete;12.000
";
    let engine = crate::support::load_all(&[tasks, "server,type\na,high-concurrency\n"]);
    let audit =
        crate::support::object(&engine, runlens::Report::Dispatch(Default::default()), &Default::default()).unwrap();
    assert_eq!(
        [&audit["verdicts"][0]["kept"], &audit["verdicts"][2]["kept"]],
        [&false.into(), &serde_json::Value::Null]
    );
    crate::support::assert_near(audit["overall"]["throughput"]["max"].clone(), 12_000.0);
}
