//! `status` and `check`.

use super::*;

#[test]
fn status_takes_its_now_in_the_zone_and_names_a_time_that_it_cannot_read() {
    let in_utc = runlens(&format!("status {RECORDING} --format csv --now 2026-10-25T05:55Z"), "").stdout;
    assert!(in_utc.starts_with("task,cycle,cycle_time,state,expected_end,earliest_end,latest_end,"));
    assert!(in_utc.contains("\n/global_fc/00/model/forecast,2026-10-25,,running,2026-10-25T06:4"));
    let in_tokyo = runlens(&format!("status {RECORDING} --format csv --now 2026-10-25T14:55 --zone Asia/Tokyo"), "");
    assert_eq!(in_tokyo.stdout, in_utc);
    let call = format!("deadlines {RECORDING} --deadline */00/products=06:30 --format csv --now 2026-10-25T05:55Z");
    assert!(runlens(&call, "").stdout.ends_with("2026-10-25T06:30:00Z,,,at-risk\n"));
    for wrong in ["05:55", "0555", "yesterday", "2026-13-01T00:00Z"] {
        let ran = runlens(&format!("status {RECORDING} --now {wrong}"), "");
        assert!(ran.code == 2 && ran.stderr.contains(wrong), "{wrong}");
    }
}

#[test]
fn check_exits_with_3_once_for_each_thing_and_keeps_to_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let check =
        |now: &str| runlens(&format!("check {RECORDING} --now 2026-10-25T{now}Z --state {}", state.display()), "");
    let first = check("03:30");
    assert_eq!((first.code, first.stdout.lines().count()), (3, 1));
    assert!(first.stdout.starts_with("overdue: /global_fc/00/obs/fetch "));
    let again = check("03:35");
    assert_eq!((again.code, &*again.stdout, &*again.stderr), (0, "", ""));

    fs::write(&state, "my notes\n").unwrap();
    assert_eq!((check("03:40").code, &*fs::read_to_string(&state).unwrap()), (1, "my notes\n"));
}

#[test]
fn check_goes_by_the_clock_and_is_never_silent_about_what_it_cannot_watch() {
    let days = (1..=9)
        .flat_map(|day| [message("/s/t", day, "04:00:00", "init"), message("/s/t", day, "04:10:00", "complete")]);
    let log = String::from_iter(days);
    let stopped = runlens("check -", &log);
    assert!(stopped.code == 3 && stopped.stdout.starts_with("overdue: /s/t of 10 Jan"), "{}", stopped.stdout);
    for wrong in ["no-such.log", "--task nothing", "--deadline /nothing=06:00", "--now 2020-01-01"] {
        let ran = runlens(&format!("check - {wrong}"), &log);
        assert!(ran.code == 1 && !ran.stderr.is_empty(), "{wrong}");
    }
    // A log that is being written ends in the middle of a line.
    let quiet = runlens("check - --now 2021-01-09T12:00Z", &(log + r#"{"time":"2021-01-"#));
    assert_eq!((quiet.code, &*quiet.stdout, &*quiet.stderr), (0, "", ""));
}
