//! What Deadlines, Timeline and the findings say.

use runlens::analysis::deadlines::{DeadlineSource, DeadlineState, DueLine, SuggestionsQuery};
use runlens::analysis::timeline::RowsQuery;
use runlens::present::deadlines as present;
use runlens::view::View;

use super::*;

pub fn lines(engine: &Engine, view: &View) -> Vec<DueLine> {
    ask(engine, RowsQuery { row_count: 50, width: 800, ..view.rows_query() }).deadlines
}

fn with(deadlines: &[&str], keys: &str) -> View {
    View { deadlines: own(deadlines), ..view(keys) }
}

/// The text of each row of the misses.
fn misses(engine: &Engine, view: &View) -> Vec<String> {
    let answer = ask(engine, view.deadlines_query());
    let chosen = answer.chosen.unwrap();
    let table =
        present::misses_table(&chosen.deadline, &answer.history.unwrap(), &chosen.tally.unwrap(), &view.scope());
    let text = |row: &runlens::present::table::Row| {
        Vec::from_iter(row.cells.iter().map(|cell| cell.as_shown(Zone::UTC))).join(" | ")
    };
    table.unwrap().rows.iter().map(text).collect()
}

#[test]
fn the_view_gives_the_share_on_time_and_puts_each_miss_down_to_its_scripted_fault() {
    let engine = recording();
    let view = with(&[PRODUCTS], "");
    assert_eq!(
        present::sentence(&ask(&engine, view.deadlines_query())),
        "*/00/products was on time on 26 of 28 cycles."
    );
    let misses = misses(&engine, &view);
    assert!(
        misses[0].starts_with("31 Oct") && misses[0].contains("forecast lost time to failed attempts"),
        "{misses:?}"
    );
    assert!(
        misses[1].starts_with("25 Oct | 07:0") && misses[1].contains("fetch was submitted late (+1 h 14 min)"),
        "{misses:?}"
    );

    let answer =
        ask(&engine, with(&[PRODUCTS, "/global_fc/12=30:00"], "filter=/00/&from=2026-10-26").deadlines_query());
    assert_eq!((answer.met_of_settled, answer.total, answer.hidden), ((13, 14), 1, 1));
}

#[test]
fn the_first_sentence_names_a_deadline_at_risk_and_one_that_cannot_be_used() {
    // The last run starts at 05:55, and always takes 10 minutes.
    let past = (0..14).map(|day| run("/s/t", day, 300, "complete"));
    let engine = load(log(past.chain(["/s/t,2026-03-16,2026-03-16T05:55:00Z,,running\n".to_owned()])));
    let answer = ask(&engine, with(&["t=06:00", "nope=06:00"], "").deadlines_query());
    assert_eq!(
        present::sentence(&answer),
        "One deadline was met 14 of 14 times. t is at risk of missing 06:00 on 16 Mar. \
         One deadline cannot be used: “nope” matches no task or family."
    );
    assert_eq!(answer.history.unwrap().columns[14].expected_end, Some(time("2026-03-16T06:05:00Z")));
}

#[test]
fn a_miss_that_never_ended_is_put_down_to_the_failure_behind_it() {
    let mut runs =
        Vec::from_iter((0..14).map(|day| run("/s/model", day, 200, if day == 9 { "failed" } else { "complete" })));
    runs.extend((0..14).filter(|day| *day != 9).map(|day| run("/s/products", day, 210, "complete")));
    let engine = load_all(&[&log(runs), "suite s\ntask model\ntask products\ntrigger model == complete\nendsuite\n"]);
    let misses = misses(&engine, &with(&["products=06:00"], ""));
    assert!(misses[0].starts_with("11 Mar | – | – | products has not completed. /s/model: "), "{misses:?}");
}

#[test]
fn the_trend_compares_the_halves_and_a_long_history_keeps_its_worst_cycle() {
    // Each day ends a minute later than the one before.
    let engine = load(log((0..20).map(|day| run("/s/t", day, 300 + i64::from(day), "complete"))));
    let halves = ask(&engine, with(&["t=06:00"], "").deadlines_query()).history.unwrap().halves.unwrap();
    assert_eq!((halves.cycles, halves.earlier.secs_f64(), halves.later.secs_f64()), (10, 55.5 * 60.0, 45.5 * 60.0));

    let engine = load(log((0..700).map(|day| run("/s/t", day, if day == 333 { 361 } else { 300 }, "complete"))));
    let columns = ask(&engine, with(&["t=06:00"], "").deadlines_query()).history.unwrap().columns;
    let missed = Vec::from_iter(columns.iter().filter(|column| column.state == DeadlineState::Missed));
    assert!(columns.len() <= 200 && missed.len() == 1 && missed[0].cycle == date(333).into());
}

#[test]
fn a_suggestion_is_the_quarter_of_an_hour_after_the_90th_percentile() {
    // The ends are 05:00, 05:02 and so on up to 05:40, so nine in ten come by 05:36.
    let runs = (0..21).flat_map(|day| {
        [run("/s/products/t", day, 300 + 2 * i64::from(day), "complete"), run("/s/tape", day, 700, "complete")]
    });
    let engine = load(log(runs));
    let suggest =
        |target: &str| ask(&engine, SuggestionsQuery { target: target.to_owned(), own: Vec::new() }).suggested;
    let unasked = suggest("").unwrap();
    assert_eq!(Vec::from_iter(unasked.iter().map(|own| own.deadline.to_string())), ["/s/products=05:45"]);
    assert_eq!(
        present::suggestion_reason(&unasked[0]),
        "It usually ends at 05:20. Of 21 finished cycles, 21 ended by 05:45."
    );
    assert_eq!(suggest("/s").unwrap()[0].deadline.to_string(), "/s=11:45");
    assert!(suggest("nothing").unwrap_err().to_string().contains("“nothing”"));
}

#[test]
fn the_timeline_has_a_line_for_each_moment_and_makes_room_for_it() {
    let engine = recording();
    let view = with(&[PRODUCTS, "00/post=06:30", "00/archive=40:00"], "cycle=2026-10-25&filter=/00/");
    let found = Vec::from_iter(lines(&engine, &view).into_iter().map(|line| (line.due, line.state, line.others)));
    let late = time("2026-10-26T16:00:00Z");
    assert_eq!(found, [(time("2026-10-25T06:30:00Z"), DeadlineState::Missed, 1), (late, DeadlineState::Met, 0)]);
    assert!(ask(&engine, view.scope()).unwrap().extent.to > late);
    assert_eq!(lines(&engine, &with(&[PRODUCTS], "cycle=all")).len(), 28);
    assert_eq!(lines(&engine, &with(&[PRODUCTS], "filter=/12/")), []);
}

#[test]
fn each_miss_is_a_finding_and_cycles_in_a_row_that_never_ended_are_one() {
    let of = |engine: &Engine, deadline: &str, keys: &str| {
        let all = filtered_rows(engine, Report::FindingsWithDeadlines(own(&[deadline])), &view(keys).filter);
        Vec::from_iter(all.into_iter().filter(|row| row["kind"] == "deadline"))
    };
    let engine = recording();
    let found = of(&engine, PRODUCTS, "filter=00/products/bufr&to=2026-10-30");
    assert_eq!((found.len(), &found[0]["cycle"]), (1, &"2026-10-25".into()));
    assert_near(found[0]["effect_s"].clone(), -table(&engine, &[PRODUCTS])[13]["margin_s"].as_f64().unwrap());
    assert!(found[0]["text"].as_str().unwrap().contains("fetch was submitted late"));
    assert_eq!((of(&engine, PRODUCTS, "").len(), of(&engine, PRODUCTS, "filter=/12/").len()), (2, 0));

    let runs = (0..14).map(|day| run("/s/t", day, 300, if (5..8).contains(&day) { "failed" } else { "complete" }));
    let found = of(&load(log(runs)), "t=06:00", "");
    assert!(found.len() == 1 && found[0]["text"].as_str().unwrap().contains("on 3 cycles in a row from 7 Mar"));
}

#[test]
fn the_editors_changes_are_in_the_address() {
    let mut edited = view("");
    for deadline in ["a&b=06:00", "/s=07:00", "a&b=30:00"] {
        edited.set_deadline(deadline.parse().unwrap());
    }
    edited.drop_deadline(&"/s=07:00".parse().unwrap(), DeadlineSource::User);
    edited.drop_deadline(&"/file=01:00".parse().unwrap(), DeadlineSource::File);
    assert_eq!(view(&edited.to_fragment()).deadlines, own(&["a&b=30:00", "/file=off"]));
    assert!(View::from_fragment("deadline=/s%3D6.30").unwrap_err().to_string().contains("6.30"));
}

/// Each run ends at 03:00 on the day after its cycle, as those of a daily Airflow DAG do.
fn ending_next_day() -> Vec<String> {
    Vec::from_iter((0..14).map(|day| run("/s/t", day, 27 * 60, "complete")))
}

#[test]
fn a_deadline_that_is_a_day_too_early_is_told_how_to_write_the_next_day() {
    let engine = load(log(ending_next_day()));
    let advises = |deadline: &str| {
        let in_page = present::sentence(&ask(&engine, with(&[deadline], "").deadlines_query()));
        let printed = said(&engine, Report::Deadlines(own(&[deadline])), &Filter::default()).unwrap();
        [in_page, printed].map(|text| text.split_once("If you mean that day, write ").map(|(_, time)| time.to_owned()))
    };
    assert_eq!(advises("t=03:30"), [Some("27:30.".to_owned()), Some("27:30.".to_owned())]);
    assert_eq!([advises("t=26:30"), advises("t=27:30")], [[None, None], [None, None]]);
}

#[test]
fn a_small_delay_is_not_blamed_for_a_deadline_that_is_before_the_usual_end() {
    // It usually ends at 05:00, and on the last day at 05:20.
    let engine = load(log((0..14).map(|day| run("/s/t", day, if day == 13 { 320 } else { 300 }, "complete"))));
    for (deadline, is_blamed) in [("t=02:00", false), ("t=04:55", true), ("t=05:10", true)] {
        let miss = misses(&engine, &with(&[deadline], "")).remove(0);
        assert_eq!(miss.contains("largest delays"), is_blamed, "{miss}");
        assert_eq!(miss.contains("usual end is after the deadline"), !is_blamed, "{miss}");
        let found = rows(&engine, Report::FindingsWithDeadlines(own(&[deadline])));
        assert_eq!(found.iter().any(|row| row["text"].as_str().unwrap().contains("largest delay")), is_blamed);
    }
}

#[test]
fn the_view_opens_on_the_cycle_at_risk_though_a_later_one_is_open() {
    let late = "/s/t,2026-03-16,2026-03-17T03:25:00Z,,running\n".to_owned();
    let others = (0..16).map(|day| run("/s/a", day, 60, "complete"));
    let engine = load(log(ending_next_day().into_iter().chain([late]).chain(others)));
    let chosen = ask(&engine, with(&["a=00:30", "t=27:30"], "").deadlines_query()).chosen.unwrap();
    assert_eq!(chosen.deadline.target, "t");
    let tally = chosen.tally.unwrap();
    let (cycle, state) = tally.latest.unwrap();
    assert_eq!((tally.open, cycle.day(), state), (2, date(14), DeadlineState::AtRisk));
}

#[test]
fn a_suggestion_for_cycles_that_are_instants_gives_no_time_of_day() {
    let cycles = (0..20).map(|nth| time("2026-03-02T00:00:00Z") + Span::seconds(6 * 3_600 * nth));
    let runs = cycles.map(|cycle| run_on("/s/t", &cycle.to_string(), cycle + Span::seconds(20 * 60), "complete"));
    let suggested = ask(&load(log(runs)), SuggestionsQuery { target: "t".to_owned(), own: Vec::new() }).suggested;
    assert_eq!(
        present::suggestion_reason(&suggested.unwrap()[0]),
        "It usually ends 20 min after its cycle’s time. Of 20 finished cycles, 20 ended within 30 min."
    );
}

#[test]
fn a_table_of_deadlines_alone_asks_for_the_log() {
    let refusal = said(&load("task,deadline\n/s/t,06:00\n"), Report::Deadlines(Vec::new()), &Filter::default());
    assert!(refusal.unwrap_err().contains("Add the log"));
}
