//! The verdicts and the alarms in words, and the servers that they blame.

use super::*;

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
