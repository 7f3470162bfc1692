//! Lists of nodes, and what files say of a cluster's size. A snapshot's section shows what was loaded.

use std::io::Read;

use flate2::read::GzDecoder;
use runlens::model::{Format, ProblemKind};
use runlens::{Engine, Filter, Output, PackOptions, Report, Zone};

use crate::support::*;

const JOBS: &str =
    "JobID|JobName|State|Start|End|NCPUS|NodeList\n7|t|COMPLETED|2020-11-22T00:00:03|2020-11-22T00:00:10|1|n2\n";
const INVENTORY_TAG: usize = 6;

fn snapshot(engine: &Engine, neutral_names: bool) -> Vec<u8> {
    let mut options = PackOptions::default();
    options.neutral_names = neutral_names;
    let mut bytes = Vec::new();
    engine.report(Report::Pack(options), &Filter::default(), Zone::UTC, Output::Table, &mut bytes).unwrap();
    bytes
}

fn take_number(bytes: &mut &[u8]) -> usize {
    let digits = bytes.split_off(..=bytes.iter().position(|byte| *byte < 0x80).unwrap()).unwrap();
    digits.iter().rfold(0, |number, digit| number << 7 | usize::from(digit & 0x7f))
}

/// "64 n1:4 n2:4": the stated cores and the nodes, read as `docs/snapshot-format.md` describes them.
fn inventory(engine: &Engine) -> String {
    let mut sections = Vec::new();
    GzDecoder::new(&snapshot(engine, false)[6..]).read_to_end(&mut sections).unwrap();
    let rest = &mut &sections[..];
    while take_number(rest) != INVENTORY_TAG {
        let length = take_number(rest);
        *rest = &rest[length..];
    }
    take_number(rest);
    let mut text = take_number(rest).to_string();
    for _ in 0..take_number(rest) {
        let length = take_number(rest);
        let name = String::from_utf8_lossy(rest.split_off(..length).unwrap());
        text += &format!(" {name}:{}", take_number(rest));
    }
    text
}

#[test]
fn the_recordings_list_their_four_nodes_once() {
    for version in ["22.05", "24.11"] {
        let [short, long, shown] = ["sinfo.txt", "sinfo-long.txt", "nodes.txt"]
            .map(|name| sample_text(&format!("slurm-recording/{version}/{name}")));
        // `scontrol show nodes --oneliner` differs only in its line breaks.
        let one_line_each = shown.replace("\n   ", " ");
        for files in [&[&*long][..], &[&shown], &[&one_line_each], &[&short, &long], &[&long, &short, &shown]] {
            let engine = load_all(&[files, &[JOBS]].concat());
            assert_eq!(inventory(&engine), "0 gpu1:4 n1:4 n2:4 n3:4");
            assert!(engine.summary().sources.iter().all(|source| source.problems.damaged() == 0));
        }
        let without_cores = load(&short);
        let source = &without_cores.summary().sources[0];
        assert_eq!((source.format, source.records), (Format::NodeList, 4));
        assert!(warnings(&without_cores).contains("sinfo --Node --long"));
    }
}

#[test]
fn sinfo_is_read_with_any_columns() {
    for (text, expected) in [
        ("NODELIST CPUS\nn[9-10] 8\nn2 64\n", "0 n2:64 n9:8 n10:8"),
        ("HOSTNAMES|CPUS(A/I/O/T)|STATE\nn1|2/6/0/8|mix\n", "0 n1:8"),
        ("NODELIST,S:C:T\r\nn1,2:8:2\r\n", "0 n1:32"),
        ("NODELIST REASON CPUS\nn1 Not responding 8\nn2 none 4\n", "0 n1:8 n2:4"),
        ("PARTITION NODES CPUS NODELIST\nempty 0 0\nmixed 2 4+ n[1-2]\n", "0 n1:0 n2:0"),
    ] {
        assert_eq!(inventory(&load_all(&[text, JOBS])), expected, "{text}");
    }
}

#[test]
fn damage_is_reported_and_a_vast_list_is_refused() {
    let sinfo = load("NODELIST CPUS\nn1 many\nn2\nn[3 8\nn4 8\n");
    assert_eq!(problems(&sinfo), [(ProblemKind::BadValue, 2, vec![2, 4]), (ProblemKind::BadRow, 1, vec![3])]);
    let scontrol = load("NodeName=n1\n CPUTot=4\nNodeName=n2\nNodeName=n3\n CPUTot=12");
    assert_eq!(problems(&scontrol), [(ProblemKind::MissingField, 1, vec![3]), (ProblemKind::BadRow, 1, vec![5])]);
    assert!(refusal("NODELIST CPUS\nn[1-999999999] 8\n").contains("more nodes than the limit"));
}

#[test]
fn a_snapshot_keeps_them_also_with_neutral_names() {
    let engine = load_all(&["NODELIST CPUS\nn[1-3] 8\n", JOBS, &sample_text("schedulers/trace.swf")]);
    assert_eq!(inventory(&load(snapshot(&engine, false))), "64 n1:8 n2:8 n3:8");
    let neutral = load(snapshot(&engine, true));
    assert_eq!(inventory(&neutral), "64 node001:8 node002:8 node003:8");
    assert!(fields(&neutral, "resources").contains(&"[node002]".to_owned()));
}

#[test]
fn a_list_alone_says_what_to_add() {
    let error = object(&load("NODELIST CPUS\nn1 8\n"), Report::Balance, &Filter::default()).unwrap_err();
    assert!(error.contains("Add what sacct prints"), "{error}");
}
