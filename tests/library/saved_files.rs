//! A file as people save it gives the same result as a clean one.

use std::fs;

use fastrand::Rng;
use runlens::model::ProblemKind::BadRow;
use runlens::{Engine, Report};

use crate::support::*;

/// Each sample that is a log, with its name.
pub fn logs() -> Vec<(String, String)> {
    let files = ["exports", "slurm", "tables"].into_iter().flat_map(|folder| fs::read_dir(sample(folder)).unwrap());
    let paths =
        files.map(|file| file.unwrap().path()).chain(["ecflow/messages.ndjson", "ecflow/server.ecf.log"].map(sample));
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

#[track_caller]
pub fn assert_same(saved: &Engine, clean: &str, what: &str) {
    assert_eq!(rows(saved, Report::Runs), rows(&load(clean), Report::Runs), "{what}");
    assert_eq!(saved.summary().damaged(), 0, "{what}");
}

#[test]
fn every_sample_reads_alike_in_odd_chunks() {
    for (name, text) in logs() {
        assert_same(&Engine::new(vec![source(Trickle(text.as_bytes(), Rng::with_seed(1)))]), &text, &name);
    }
}

#[test]
fn a_files_name_does_not_decide_its_format() {
    // A listing's task is its file's name.
    for (name, text) in logs().into_iter().filter(|(name, _)| !name.ends_with("forecast.txt")) {
        for alias in [&name, "data.xlsx.gz"] {
            let sources = runlens::read(alias, text.as_bytes(), &Default::default());
            assert_same(&Engine::new(sources.into_iter().map(Result::unwrap).collect()), &text, &name);
        }
    }
}

#[test]
fn every_sample_reads_alike_from_windows() {
    for (name, text) in logs() {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_same(&load(&marked), &text, &name);
        assert_same(&load(Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes))), &text, &name);
        assert_same(&load(text.replace('\n', "\n\n")), &text, &name);
    }
}

#[test]
fn a_table_reads_alike_as_spreadsheets_save_it() {
    let clean = sample_text("tables/batch.csv");
    for saved in [
        clean.replace(',', "\t"),
        clean.replace(',', ";").replace("1250.5", "1.250,5"),
        clean.replace("Task,Start,Duration,Status", "TASK, start ,duration,STATUS").replace("OK", "ok"),
        clean.replace("2026-03-17", "17/03/2026").replace("2026-03-18", "18/03/2026"),
        clean.replace("2026-03-17 22", "3/17/26 10").replace(":00,1250", ":00 PM,1250").replace(":00,95", ":00 PM,95"),
        format!("Night batch,,,,\nPrinted 2026-03-19,,,,\n,,,,\n{clean},,,,\n"),
        format!("sep=;\n{}", clean.replace(',', ";")),
        clean.repeat(2),
    ] {
        assert_same(&load(&saved), &clean, &saved);
    }
}

#[test]
fn a_cut_off_last_line_is_reported_and_the_rest_loads() {
    let table = "task,start,end\na,2026-03-17 10:00:00,2026-03-17 11:00:00\nb,2026-03-17 10:00:00,2026-03-17 11:00:00";
    let last_line = table.lines().last().unwrap();
    // A cut just after the last comma leaves a whole row, of a task that still runs.
    let leaves_whole_row = |cut: usize| table[..table.len() - cut].ends_with("00,");
    for cut in (1..last_line.len()).filter(|&cut| !leaves_whole_row(cut)) {
        let engine = load(&table[..table.len() - cut]);
        assert_eq!(fields(&engine, "task run_s"), ["a 3600"], "{cut}");
        assert_eq!(problems(&engine), [(BadRow, 1, vec![3])], "{cut}");
    }
}

#[test]
fn another_encoding_is_pointed_out_and_can_be_named() {
    let clean = sample_text("tables/batch.csv");
    let (western, ..) = encoding_rs::WINDOWS_1252.encode(&clean);
    assert!(warnings(&load(&western)).contains("not UTF-8"));
    let as_latin1 = options(|options| options.encoding = "latin1".parse().ok());
    assert_same(&try_load(&western, &as_latin1).unwrap(), &clean, "named");
}
