//! Deadlines from a table, from a suite's definition, and from a snapshot or a link.

use std::collections::BTreeMap;
use std::io::Read;

use runlens::model::ProblemKind;

use super::*;
use crate::packing::{follow, link, packing};

fn with_recording(file: &str) -> Engine {
    load_all(&[file, &sample_text("ecflow/messages.ndjson")])
}

/// Each target with the time at which it is due on its first cycle, without the year.
fn first_due(engine: &Engine, own: &[&str]) -> Vec<String> {
    let mut by_target = BTreeMap::new();
    for row in table(engine, own) {
        let [target, due] = ["target", "due"].map(|field| row[field].as_str().unwrap().to_owned());
        by_target.entry(target).or_insert(due);
    }
    by_target.into_iter().map(|(target, due)| format!("{target} {}", &due[5..16])).collect()
}

#[test]
fn a_table_is_read_as_people_and_spreadsheets_save_it() {
    let expected = ["*/00/products 10-12T06:30", "*/12/products 10-13T06:00", "tape 10-12T18:05"];
    for file in [
        "task,deadline\n*/00/products,06:30\n*/12/products,30:00\ntape,18:05\n",
        "\u{feff}Our promises\r\n\r\nDeadline;Note;TASK\r\n6:30:00;a;*/00/products\r\n;;\r\n30:00:00;b; */12/products \r\n18:05:00;c;tape",
        "Target\tDeadline (UTC)\n*/00/products\t6:30 AM\n*/12/products\t30:00\ntape\t6:05:00 PM\n",
    ] {
        let engine = with_recording(file);
        assert_eq!(
            (first_due(&engine, &[]), problems(&engine)),
            (expected.map(String::from).to_vec(), vec![]),
            "{file}"
        );
    }

    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["task", "deadline"]).unwrap();
    sheet.write_column(1, 0, ["*/00/products", "*/12/products", "tape"]).unwrap();
    for (row, (minutes, format)) in (1..).zip([(390.0, "hh:mm"), (1_800.0, "[h]:mm"), (1_085.0, "h:mm AM/PM")]) {
        let format = rust_xlsxwriter::Format::new().set_num_format(format);
        sheet.write_with_format(row, 1, minutes / 1_440.0, &format).unwrap();
    }
    let files = [workbook.save_to_buffer().unwrap(), sample_text("ecflow/messages.ndjson").into_bytes()];
    assert_eq!(first_due(&Engine::new(files.iter().map(|file| source(&file[..])).collect()), &[]), expected);
}

#[test]
fn a_row_that_cannot_be_read_is_named_and_a_log_with_deadlines_stays_a_log() {
    let engine = with_recording("task,deadline\n*/00/products,06:30\ntape,6.30\nfetch,\n");
    assert_eq!(problems(&engine), [(ProblemKind::MissingField, 1, vec![4]), (ProblemKind::BadTime, 1, vec![3])]);
    assert!(
        engine.notices().iter().flat_map(|notice| &notice.examples).any(|example| example.cause.contains("“6.30”"))
    );
    assert!(refusal("task,deadline\ntape,noon\n").contains("“noon”"));
    assert!(refusal(format!("task,deadline\n{}", "t,06:30\n".repeat(10_001))).contains("limit of 10,000"));

    let engine = load("task,start,end,deadline\na,2026-03-02T01:00:00Z,2026-03-02T02:00:00Z,06:30\n");
    assert_eq!(engine.summary().attempts, 1);
    assert!(load("task,cost,deadline\na,3,06:30\n").summary().has_work);
}

#[test]
fn the_user_moves_or_switches_off_a_deadline_of_a_file() {
    let engine = with_recording("task,deadline\n*/00/products,06:30\ntape,08:00\nfetch,23:00\n");
    assert_eq!(first_due(&engine, &["tape=09:00", "fetch=off"]), ["*/00/products 10-12T06:30", "tape 10-12T09:00"]);
}

#[test]
fn late_gives_its_time_of_completion_to_the_tasks_that_have_none_of_their_own() {
    let engine = with_recording(&sample_text("deadlines/late.def"));
    let expected = [
        "/global_fc/00/products/bufr 10-12T06:00",
        "/global_fc/00/products/disseminate 10-12T06:30",
        "/global_fc/00/products/grib 10-12T06:30",
        // These products end around midnight, so a quarter to one is on the next day.
        "/global_fc/12/products 10-13T00:45",
    ];
    assert_eq!(first_due(&engine, &[]), expected);
    assert!(worded(&engine.summary().sources[0].remarks).concat().contains("-s, -a and -c with a plus are not used"));

    let nested = "suite global_fc\nlate -c 09:00\nfamily 00\nfamily obs\nlate -c 04:00\ntask qc\nendfamily\n\
        family model\ntask forecast\nendfamily\nfamily empty\nendfamily\nendfamily\nendsuite\n";
    assert_eq!(
        first_due(&with_recording(nested), &[]),
        ["/global_fc/00/model 10-12T09:00", "/global_fc/00/obs 10-12T04:00"]
    );
    let damaged = load("suite s\ntask t\nlate -c 25:00\nlate -c\nlate -x 01:00\nendsuite\n");
    assert_eq!(problems(&damaged), [(ProblemKind::BadValue, 3, vec![3, 4, 5])]);
}

#[test]
fn late_is_a_time_of_day_even_where_cycles_are_instants() {
    let mut runs = Vec::new();
    for cycle in (0..20).map(|nth| time("2026-03-02T00:00:00Z") + Span::seconds(nth * 6 * 3_600)) {
        runs.push(run_on("/s/each", &cycle.to_string(), cycle + Span::HOUR, "complete"));
        if cycle.to_string().contains("T18") {
            runs.push(run_on("/s/evening", &cycle.to_string(), cycle + Span::seconds(7 * 3_600), "complete"));
        }
    }
    let engine = load_all(&["suite s\ntask each\nlate -c 02:00\ntask evening\nlate -c 02:00\nendsuite\n", &log(runs)]);
    assert_eq!(first_due(&engine, &[]), ["/s/evening 03-03T02:00"]);
    let examples = Vec::from_iter(engine.notices().into_iter().flat_map(|notice| notice.examples));
    assert!(examples[0].cause.contains("/s/each, which has several cycles a day"));
}

fn packed(engine: &Engine, deadlines: &[&str], neutral_names: bool, filter: &Filter) -> (Vec<u8>, String) {
    let mut options = packing("view=deadlines&chosen-deadline=*/00/products%3D06:30", false, neutral_names);
    options.deadlines = own(deadlines);
    let mut bytes = Vec::new();
    let reported = engine.report(Report::Pack(options), filter, Zone::UTC, Output::Json, &mut bytes).unwrap();
    (bytes, reported.notes.join(" "))
}

#[test]
fn a_snapshot_holds_the_deadlines_in_force() {
    let engine = with_recording(&sample_text("deadlines/products.csv"));
    let own = ["*/00/archive=off", "tape=08:00"];
    assert_eq!(table(&load(packed(&engine, &own, false, &Filter::default()).0), &[]), table(&engine, &own));
}

/// Users keep such files, so this one must never change, and must open in every later release.
#[test]
fn a_kept_snapshot_opens_with_its_deadlines() {
    let kept = load(std::fs::read(sample("packed/deadlines-3.runlens")).unwrap());
    let files = with_recording(&sample_text("deadlines/products.csv"));
    let of_00 = filtered_rows(&files, Report::Deadlines(own(&["00/obs=04:15:30"])), &view("filter=/00/").filter);
    assert_eq!((of_00.len(), table(&kept, &[])), (4 * 28, of_00));
}

#[test]
fn neutral_names_keep_the_figures_and_nothing_of_a_targets_text() {
    let engine = with_recording("task,deadline\nsecret_client,01:00\nf0*,23:40\n");
    let (bytes, _) = packed(&engine, &[PRODUCTS, "hidden_project=02:00"], true, &Filter::default());
    let mut content = Vec::new();
    flate2::read::GzDecoder::new(&bytes[6..]).read_to_end(&mut content).unwrap();
    for word in ["secret", "hidden", "products", "f0*", "global"] {
        assert!(!String::from_utf8_lossy(&content).contains(word), "{word}");
    }
    let figures = |rows: Vec<Value>| {
        let mut all =
            Vec::from_iter(rows.iter().map(|row| format!("{} {} {}", row["due"], row["ended"], row["state"])));
        all.sort();
        all
    };
    let opened = load(bytes);
    assert_eq!(figures(table(&opened, &[])), figures(table(&engine, &[PRODUCTS])));
    let shared = view(&opened.summary().snapshot().unwrap().view);
    assert_eq!(ask(&opened, shared.deadlines_query()).history.unwrap().tasks, 4);
}

#[test]
fn a_snapshot_with_only_some_tasks_of_a_target_leaves_its_deadline_out_and_says_so() {
    let (bytes, notes) =
        packed(&recording(), &[PRODUCTS, "00/products/grib=06:00"], false, &view("filter=grib").filter);
    assert_eq!(first_due(&load(bytes), &[]), ["00/products/grib 10-12T06:00"]);
    assert!(notes.contains("“*/00/products”, and so leaves out its deadline"), "{notes}");
}

#[test]
fn a_link_shows_the_same_history_findings_and_lines() {
    let engine = recording();
    let keys = |more: &str| format!("deadline=*/00/products%3D06:30&{more}");
    let open = |keys: &str| follow(&link(&engine, packing(keys, true, false)));

    let own = keys("view=deadlines&filter=/00/");
    let (opened, shared) = open(&own);
    assert_eq!(ask(&opened, shared.deadlines_query()).history, ask(&engine, view(&own).deadlines_query()).history);

    let missed = |rows: Vec<Value>| Vec::from_iter(rows.into_iter().filter(|row| row["kind"] == "deadline"));
    let (opened, _) = open(&keys("view=overview"));
    let expected = missed(rows(&engine, Report::FindingsWithDeadlines(view(&own).deadlines)));
    assert_eq!(missed(rows(&opened, Report::Findings)), expected);

    // The filter hides the task that ended last.
    let own = keys("view=timeline&cycle=2026-10-25&filter=bufr");
    let (opened, shared) = open(&own);
    let lines = shown::lines(&opened, &shared);
    assert_eq!((lines.len(), &lines), (1, &shown::lines(&engine, &view(&own))));
    assert_eq!(table(&opened, &[]), table(&engine, &[PRODUCTS])[13..14]);
}
