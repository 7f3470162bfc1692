//! The rules of `docs/pilots.md`.

use fastrand::Rng;
use runlens::analysis::lane::Flag;
use runlens::analysis::pilots::{Pilots, PilotsQuery};
use runlens::model::ProblemKind::*;
use runlens::model::Span;
use runlens::present;
use runlens::simulate::{Timeouts, TimeoutsQuery};
use runlens::{Engine, Report, Zone};
use serde_json::json;

use crate::support::*;

const EXAMPLE: &str = "DAEMON START: 2022-01-11 09:00:00
START #0 at 2022-01-11 09:02:06
START #1 at 2022-01-11 09:10:02
END #0 at 2022-01-11 09:45:40
END #1 at 2022-01-11 10:20:11
* TIME OUT
DAEMON END: 2022-01-11 11:20:14
";

const KILLED: &str = "DAEMON START: 2022-01-10 09:00:00
START #0 at 2022-01-10 09:01:00
START #1 at 2022-01-10 12:00:00
END #1 at 2022-01-10 12:01:00
";

fn timeouts(engine: &Engine, keys: &str) -> Timeouts {
    let view = view(keys);
    let rules = view.pilot_rules.with_timeout(view.pilot_timeout);
    ask(engine, TimeoutsQuery { filter: Default::default(), zone: Zone::UTC, rules }).unwrap()
}

#[test]
fn the_example_is_busy_for_4685_seconds_and_idle_for_3729() {
    let expected = json!({
        "started": "2022-01-11T09:00:00Z", "ended": "2022-01-11T11:20:14Z",
        "scripts": 2, "unfinished": 0, "busy_s": 4_685.0, "idle_s": 3_729.0,
    });
    assert_eq!(rows(&load(EXAMPLE), Report::Pilots), std::slice::from_ref(&expected));
    assert_eq!(
        rows(&load(format!("\u{feff}{}", EXAMPLE.to_lowercase().replace('\n', "\r\n\r\n"))), Report::Pilots),
        [expected]
    );
    assert_eq!(
        rows(&try_load(EXAMPLE, &in_zone("Asia/Shanghai")).unwrap(), Report::Pilots)[0]["started"],
        "2022-01-11T01:00:00Z"
    );
    assert_eq!(
        fields(&load(EXAMPLE), "task run_s resources"),
        ["script #0 2614 [Pilot 1]", "script #1 4209 [Pilot 1]"]
    );
}

#[test]
fn logs_may_be_joined_overlap_and_be_unfinished() {
    let joined = load(format!("{EXAMPLE}{KILLED}"));
    let expected = json!({
        "started": "2022-01-10T09:00:00Z", "ended": null,
        "scripts": 2, "unfinished": 1, "busy_s": 10_800.0, "idle_s": 60.0,
    });
    assert_eq!(rows(&joined, Report::Pilots)[0], expected);
    let (earlier_copy, _) = EXAMPLE.split_once("END #0").unwrap();
    assert_eq!(rows(&load_all(&[earlier_copy, KILLED, EXAMPLE]), Report::Pilots), rows(&joined, Report::Pilots));

    let shown: Pilots =
        ask(&joined, PilotsQuery { filter: Default::default(), zone: Zone::UTC, page: 0, chosen: None }).unwrap();
    let sentence = present::pilots::sentence(&shown, Zone::UTC);
    assert!(sentence.starts_with("Script #0 of pilot 1 never ended."), "{sentence}");
    assert!(sentence.contains("at least 3 h"), "{sentence}");
    assert_eq!(shown.chosen.number, 1);
    assert_eq!(shown.script_lanes.len(), 2);
    assert_eq!(shown.script_lanes[0].pieces[0].flag, Some(Flag::NeverEnded));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_loads() {
    let bad = "END #7 at 2022-01-11 09:50:00
END #1 at 2022-01-11 09:05:00
START #0 at 2022-01-11 09:55:00
CUDA error
END #1 at";
    let engine =
        load(EXAMPLE.replace("END #1 at", bad) + "START #2 at 2022-01-11 12:00:00\nDAEMON START: 2022-01-11 13:00");
    let expected = [
        (NotARecord, 1, vec![8]),
        (BadRow, 1, vec![13]),
        (OutOfOrder, 1, vec![6]),
        (RepeatedId, 1, vec![7]),
        (Unmatched, 2, vec![5, 12]),
    ];
    assert_eq!(problems(&engine), expected);
    assert_eq!(rows(&engine, Report::Pilots), rows(&load(EXAMPLE), Report::Pilots));
}

#[test]
fn a_replay_with_the_pilots_own_rules_gives_its_log() {
    let replayed = timeouts(&load(EXAMPLE), "").chosen;
    assert_eq!(
        (replayed.pilots, replayed.busy, replayed.idle, replayed.queued),
        (1, Span::seconds(4_685), Span::seconds(3_729), Span::ZERO)
    );
}

#[derive(Clone, Copy, Debug)]
struct Script {
    /// It counts in seconds from the first pilot's start.
    start: i64,
    seconds: i64,
}

/// The log of one pilot that ran these scripts.
fn log(scripts: &[Script]) -> Engine {
    let at = |second| (time(MIDNIGHT) + Span::seconds(second)).utc().format("%F %T");
    let lines = scripts.iter().enumerate().map(|(number, &Script { start, seconds })| {
        format!("START #{number} at {}\nEND #{number} at {}\n", at(start), at(start + seconds))
    });
    load(format!("DAEMON START: {}\n{}", at(0), String::from_iter(lines)))
}

#[derive(Default)]
struct Counted {
    pilots: usize,
    idle_seconds: i64,
    busy_seconds: i64,
}

/// Follows the pilots one second at a time.
fn count_by_second(scripts: &[Script], timeout: i64, look: i64, queue_wait: i64) -> Counted {
    let mut counted = Counted::default();
    // It lies ahead while the pilot is queued, and is `None` while there is no pilot.
    let mut pilot_start = Some(0);
    let mut idle_from = 0;
    let mut next_script = 0;
    for now in 0.. {
        let is_script_ready = scripts.get(next_script).is_some_and(|script| script.start <= now);
        if pilot_start.is_none() && is_script_ready {
            pilot_start = Some(now + queue_wait);
            idle_from = now + queue_wait;
        }
        let Some(started) = pilot_start.filter(|&start| start <= now) else { continue };
        let is_looking = (now - started) % look == 0;
        if is_looking && is_script_ready {
            idle_from = idle_from.max(now + scripts[next_script].seconds);
            next_script += 1;
        } else if is_looking && now - idle_from > timeout {
            pilot_start = None;
            counted.pilots += 1;
            if next_script == scripts.len() {
                break;
            }
            continue;
        }
        if now < idle_from {
            counted.busy_seconds += 1;
        } else {
            counted.idle_seconds += 1;
        }
    }
    counted
}

#[test]
fn a_replay_agrees_with_a_pilot_that_is_followed_second_by_second() {
    let mut random = Rng::with_seed(9);
    for _ in 0..300 {
        let count = random.usize(1..12);
        let mut scripts =
            Vec::from_iter((0..count).map(|_| Script { start: random.i64(0..600), seconds: random.i64(0..60) }));
        scripts.sort_by_key(|script| script.start);
        let timeout = random.i64(0..90);
        let look = random.i64(1..12);
        let queue_wait = random.i64(0..100);
        let rules = format!("timeout={timeout}&look={look}&queue-wait={queue_wait}");

        let found = timeouts(&log(&scripts), &rules).chosen;
        let Counted { pilots, idle_seconds, busy_seconds } = count_by_second(&scripts, timeout, look, queue_wait);
        let queued_seconds = (pilots as i64 - 1) * queue_wait;
        assert_eq!(found.pilots, pilots, "{scripts:?} {rules}");
        let expected = [idle_seconds, busy_seconds, queued_seconds].map(Span::seconds);
        assert_eq!([found.idle, found.busy, found.queued], expected, "{scripts:?} {rules}");
    }
}

#[test]
fn the_suggested_timeout_bridges_the_gaps_that_cost_less_than_the_queue() {
    // The first gaps are 4 min long, and the last is a day.
    let engine = log(&[0, 300, 600, 90_000].map(|start| Script { start, seconds: 60 }));
    assert_eq!(timeouts(&engine, "").suggested.timeout, Span::seconds(300));
    assert_eq!(timeouts(&engine, "queue-wait=10").suggested.timeout, Span::ZERO);
}

/// The log of a pilot that starts at this hour and runs one script from its 7th second for 5 min.
fn pilot_that_idles(hour: u8, idle_seconds: i64) -> String {
    let at = |second: i64| (time(MIDNIGHT) + Span::seconds(3_600 * i64::from(hour) + second)).utc().format("%F %T");
    let [start, script_start, script_end, end] = [0, 7, 307, 307 + idle_seconds].map(at);
    format!("DAEMON START: {start}\nSTART #0 at {script_start}\nEND #0 at {script_end}\nDAEMON END: {end}\n")
}

#[test]
fn the_timeout_is_read_from_the_log_unless_the_user_gives_one() {
    let engine = load([(1, 603), (3, 601), (5, 606)].map(|(hour, idle)| pilot_that_idles(hour, idle)).concat());
    let found = timeouts(&engine, "");
    assert_eq!(found.chosen.timeout, Span::seconds(600));
    // Three pilots idle for 10 min each, and a pilot with no timeout for next to nothing.
    let sentence = present::pilots::timeouts::sentence(&found);
    assert!(sentence.contains("Against 10 min, it means 30 min less idle allocation"), "{sentence}");
    assert!(sentence.ends_with("The log shows a timeout of 10 min."), "{sentence}");
    for (keys, seconds) in [("timeout=1h", 3_600), ("timeout=90", 90)] {
        assert_eq!(timeouts(&engine, keys).chosen.timeout, Span::seconds(seconds));
        assert_eq!(view(&view(keys).to_fragment()), view(keys));
    }
    assert_eq!(timeouts(&load(pilot_that_idles(1, 94)), "").chosen.timeout, Span::seconds(90));
}

#[test]
fn a_timeout_that_the_log_leaves_in_doubt_is_said_to_be() {
    let sentence = |log: &str| present::pilots::timeouts::sentence(&timeouts(&load(log), ""));
    assert!(sentence(KILLED).contains("so 1 h is only assumed"));
    let mixed = [(1, 603), (3, 1_802), (5, 606)].map(|(hour, idle)| pilot_that_idles(hour, idle)).concat();
    assert!(sentence(&mixed).contains("10 min for 2 of the 3 pilots"));
}

#[test]
fn a_replay_that_needs_fewer_pilots_than_ran_says_so() {
    let spare = "DAEMON START: 2020-11-22 01:00:00\nDAEMON END: 2020-11-22 01:10:03\n";
    let sentence = present::pilots::timeouts::sentence(&timeouts(&load_all(&[spare, &pilot_that_idles(1, 603)]), ""));
    assert!(sentence.contains("the replay needs 1 pilot, while the log has 2"), "{sentence}");
}

#[test]
fn pilots_that_start_in_the_same_second_are_told_apart_and_their_copies_are_not() {
    let idle = "DAEMON START: 2020-11-22 01:00:00\nDAEMON END: 2020-11-22 01:10:03\n";
    let longer = pilot_that_idles(1, 900);
    let shorter = pilot_that_idles(1, 600).replace("01:05:07", "01:04:07");
    let (early_copy, _) = longer.split_once("DAEMON END").unwrap();
    let found = rows(&load_all(&[early_copy, idle, &longer, &shorter, idle, &longer]), Report::Pilots);
    assert_eq!(Vec::from_iter(found.iter().map(|row| row["idle_s"].as_f64().unwrap())), [907.0, 667.0, 603.0]);
}
