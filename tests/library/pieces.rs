//! A file that several workers read must give what one worker gives.

use fastrand::Rng;
use runlens::model::Format;
use runlens::read::pieces::{self, Cut};
use runlens::{Engine, ReadOptions, Report, Source};

use crate::support::{in_zone, rows, sample_text};

const NAME: &str = "login.3141.ecf.log";

/// `None` if the pieces cannot stand for the file.
fn read_in_pieces(file: &[u8], cuts: &[Cut], options: &ReadOptions) -> Option<Engine> {
    let mut pieces = Vec::new();
    let mut sources = Vec::new();
    for cut in cuts {
        let needed = cut.needed();
        let (piece, source) =
            cut.read(NAME, &file[needed.start as usize..file.len().min(needed.end as usize)], options)?;
        pieces.push(piece);
        sources.push(source);
    }
    let info = pieces::join(&pieces, file.len() as u64, options)?;
    Some(Engine::new(vec![Source::of_pieces(info, sources)]))
}

/// Damages the file and cuts it at random, and says whether the pieces could stand for it.
///
/// If they could, it asserts that they give what the whole file gives.
fn splits_alike(clean: &str, damage: &[&str], options: &ReadOptions, rng: &mut Rng) -> bool {
    let mut file = clean.as_bytes().to_vec();
    for _ in 0..rng.usize(..9) {
        let at = rng.usize(30..file.len() - 9);
        file.splice(at..at + rng.usize(..3), rng.choice(damage).unwrap().bytes());
    }
    let size = file.len() as u64;
    let mut offsets = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.u64(1..size)).chain([0, size]));
    offsets.sort_unstable();
    let Some(split) = read_in_pieces(&file, &pieces::cuts_at(&file, &offsets, options), options) else { return false };
    let whole = Engine::new(vec![runlens::read(NAME, &file[..], options).remove(0).unwrap()]);
    assert_eq!(split.summary(), whole.summary());
    assert_eq!(rows(&split, Report::Runs), rows(&whole, Report::Runs));
    true
}

/// Berlin's clocks change within the days of these files.
fn in_random_zone(rng: &mut Rng) -> ReadOptions {
    in_zone(rng.choice(["UTC", "Europe/Berlin"]).unwrap())
}

#[test]
fn splitting_messages_changes_no_result_and_no_line_number() {
    let clean = String::from_iter(sample_text("ecflow/messages.ndjson").split_inclusive('\n').take(60));
    let damage = ["\n", "\r\n", "{", "}", "\"", "\n{", ":\n{", "[{", "]", "\\n", "x", "\n\n", "{\"hits\":["];
    let options = ReadOptions::default();
    let mut rng = Rng::with_seed(8);
    let split = (0..300).filter(|_| splits_alike(&clean, &damage, &options, &mut rng)).count();
    assert!(split > 150, "only {split} could be split");
}

#[test]
fn splitting_a_server_log_changes_no_result_and_no_line_number() {
    let log = sample_text("ecflow/server.ecf.log");
    let mut rng = Rng::with_seed(8);
    let lines = Vec::from_iter(log.split_inclusive('\n'));
    let damage = ["\n", "\r\n", "[", "]", "/", " ", "9", "LOG:[", "\nLOG:[02:30:00 25.10.2026]  active: /global_fc\n"];
    let split = (0..200).filter(|_| {
        let options = in_random_zone(&mut rng);
        let stretch = lines[rng.usize(..lines.len() - 900)..][..900].concat();
        splits_alike(&stretch, &damage, &options, &mut rng)
    });
    let split = split.count();
    assert!(split > 80, "only {split} could be split");
}

#[test]
fn splitting_sacct_text_changes_no_result_and_no_line_number() {
    let job = |id: usize| {
        let [submit, start, end] =
            [1, 2, 3].map(|hour| format!("2026-10-{:02}T0{hour}:{:02}:00", 20 + id % 9, id % 60));
        let rest = format!("{submit}|{start}|{end}|n[1-{}]|name {}", 2 + id % 3, id % 7);
        format!("{id}|user{}|COMPLETED|{rest}\n{id}.batch||COMPLETED|{rest}\n", id % 2)
    };
    let clean = format!("JobID|User|State|Submit|Start|End|NodeList|JobName\n{}", String::from_iter((1..150).map(job)));
    let damage =
        ["\n", "\r\n", "|", "+", "\nmore of a name\n", "\n7_[1-9]|", "|03/04/2026 10:00|", "|13/04/2026 10:00|", " "];
    let mut rng = Rng::with_seed(8);
    let split = (0..300).filter(|_| {
        let options = in_random_zone(&mut rng);
        let end = clean.len() - rng.choice([0, 0, 0, 1, 30]).unwrap();
        splits_alike(&clean[..end], &damage, &options, &mut rng)
    });
    let split = split.count();
    assert!(split > 100, "only {split} could be split");
}

#[test]
fn a_job_keeps_its_steps_wherever_the_file_is_cut() {
    let times = "COMPLETED|2026-10-20T01:00:00|2026-10-20T02:00:00";
    let job = |id: usize| {
        let steps = (0..id % 5).map(|step| format!("{id}.{step}|{times}|{}M|{}\n", 1 + (7 * step + id) % 11, 1 + step));
        format!("{id}|{times}||\n{}", String::from_iter(steps))
    };
    let clean = format!("JobID|State|Start|End|MaxRSS|NTasks\n{}", String::from_iter((1..150).map(job)));
    let options = ReadOptions::default();
    let mut rng = Rng::with_seed(18);
    let whole = rows(&crate::support::load(&clean), Report::Runs);
    for middle in (2_000..2_600).step_by(7) {
        let cuts = pieces::cuts_at(clean.as_bytes(), &[0, middle, clean.len() as u64], &options);
        assert_eq!(rows(&read_in_pieces(clean.as_bytes(), &cuts, &options).unwrap(), Report::Runs), whole);
    }
    let split = (0..300).filter(|_| splits_alike(&clean, &["\n", "\r\n", "|", ".", "1"], &options, &mut rng)).count();
    assert!(split > 30, "only {split} could be split");
}

#[test]
fn only_a_large_file_with_a_record_to_a_line_is_split() {
    let [messages, log] = ["ecflow/messages.ndjson", "ecflow/server.ecf.log"].map(sample_text);
    let cuts = |head: &str, size| pieces::cuts(head.as_bytes(), size, 2, &ReadOptions::default());
    let jobs = "JobID|State|Start|End\n1|COMPLETED|2026-10-12T04:00:00|2026-10-12T05:00:00\n".to_owned();
    for (head, format) in [(&messages, Format::Messages), (&log, Format::ServerLog), (&jobs, Format::Sacct)] {
        let mut all = cuts(head, 323_000_001);
        all.sort_by_key(|cut| cut.bytes.start);
        assert_eq!((all[0].format, all[0].bytes.start, all[all.len() - 1].bytes.end), (format, 0, 323_000_001));
        assert!(all.len() > 1 && all.windows(2).all(|pair| pair[0].bytes.end == pair[1].bytes.start));
        assert_eq!(cuts(head, 1_000_000), []);
    }
    let in_an_array = format!("[{messages}");
    let without_zones = messages.replace("Z\"", "\"");
    let below_a_title = format!("A title\n{log}");
    let with_byte_order_mark = format!("\u{feff}{jobs}");
    for head in [in_an_array, without_zones, below_a_title, with_byte_order_mark] {
        assert_eq!(cuts(&head, 1 << 30), []);
    }
}
