//! `report`, and the hand-over note.

use super::*;

#[test]
fn report_replaces_only_a_report_and_prints_the_note() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.html");
    let report = |options: &str| runlens(&format!("report {RECORDING} -o {} {options}", out.display()), "");
    assert_eq!(report("--from 2026-10-26").code, 0);
    assert!(fs::read_to_string(&out).unwrap().contains("<section id=slower>"));
    assert_eq!(report("--leave-out slower,failures --neutral-names").code, 0);
    let second = fs::read_to_string(&out).unwrap();
    assert!(!second.contains("<section id=slower>") && !second.contains("global_fc"));

    for (options, code) in [("--from 2030-01-01", 1), ("missing.log", 1), ("--leave-out x", 2), ("--format csv", 2)] {
        assert_eq!((report(options).code, fs::read_to_string(&out).unwrap() == second), (code, true), "{options}");
    }
    fs::write(&out, "<!doctype html>").unwrap();
    assert_eq!((report("").code, &*fs::read_to_string(&out).unwrap()), (1, "<!doctype html>"));

    let note = runlens(&format!("report {RECORDING} --hand-over --now 2026-10-17T09:00Z --with-reasons"), "");
    assert!(note.stdout.contains("BUFR table 39 not found"), "{}", note.stdout);
    assert_eq!(runlens(&format!("report {RECORDING} --hand-over --from 2026-10-17"), "").code, 2);
}

#[test]
fn a_report_and_a_note_can_be_in_chinese() {
    let report = runlens(&format!("report {RECORDING} --language zh -o -"), "").stdout;
    assert!(report.contains("zh-CN") && report.contains("工作流报告") && !report.contains("completed"));
    assert!(runlens(&format!("report {RECORDING} --language zh --hand-over"), "").stdout.starts_with("交班记录"));
    assert_eq!(runlens(&format!("report {RECORDING} --language fr -o -"), "").code, 2);
}
