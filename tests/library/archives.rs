//! gzip, zip and xlsx, and the limits on what is read.

use std::io::{self, Cursor, Read, Write};

use flate2::write::GzEncoder;
use runlens::{Engine, ReadOptions};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::saved_files::{assert_same, logs};
use crate::support::*;

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes.as_ref()).unwrap();
    packed.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packed = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packed.start_file(*name, SimpleFileOptions::default()).unwrap();
        packed.write_all(bytes).unwrap();
    }
    packed.finish().unwrap().into_inner()
}

#[test]
fn every_sample_reads_alike_in_an_archive() {
    for (name, text) in logs() {
        let (first, second) = text.as_bytes().split_at(text.len() / 2);
        assert_same(&load([gzip(first), gzip(second)].concat()), &text, &name);
        assert_same(&load(zip(&[("log.gz", &gzip(&text))])), &text, &name);
    }
}

#[test]
fn the_plain_reader_reads_alike_or_leaves_the_file_alone() {
    let read_plain = |file: &[u8], options: &ReadOptions| {
        let sources = runlens::engine::read_plain("log", file, options)?;
        Some(Engine::new(sources.into_iter().map(Result::unwrap).collect()))
    };
    let usual = ReadOptions::default();
    let with_encoding = options(|options| options.encoding = "gb18030".parse().ok());
    for (name, text) in logs() {
        let marked = format!("\u{feff}{text}");
        for file in [text.as_bytes(), &gzip(&text), marked.as_bytes(), &gzip(&marked)] {
            assert_same(&read_plain(file, &usual).expect(&name), &text, &name);
            assert!(read_plain(file, &with_encoding).is_none(), "{name}");
        }
        let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_be_bytes));
        for file in [zip(&[("log", text.as_bytes())]), utf16] {
            assert!(read_plain(&file, &usual).is_none() && read_plain(&gzip(&file), &usual).is_none(), "{name}");
        }
    }
    assert!(runlens::engine::read_plain("log", io::empty(), &usual).unwrap()[0].is_err());
}

#[test]
fn a_byte_order_mark_is_believed_before_a_named_encoding() {
    let text = "\u{feff}task,start,end\nBüro,2026-03-17 22:00,2026-03-17 22:30\n";
    let utf16 = [u16::to_be_bytes, u16::to_le_bytes].map(|bytes| Vec::from_iter(text.encode_utf16().flat_map(bytes)));
    for encoding in ["gb18030", "windows-1252", "utf-16le"] {
        let named = options(|options| options.encoding = encoding.parse().ok());
        for file in [text.as_bytes(), &utf16[0], &utf16[1]] {
            assert_eq!(fields(&try_load(file, &named).unwrap(), "task"), ["Büro"], "{encoding}");
        }
    }
}

#[test]
fn each_file_in_a_zip_stands_or_falls_alone() {
    let jobs = sample_text("slurm/jobs.json");
    let table = sample_text("tables/batch.csv");
    let packed =
        zip(&[("a", jobs.as_bytes()), ("note", b"Dear all"), ("__MACOSX/._a", b"\0"), ("b", table.as_bytes())]);
    let mut results = runlens::read_file("all.zip", Cursor::new(packed), &ReadOptions::default());
    assert!(results.remove(1).err().unwrap().to_string().starts_with("all.zip/note: Found text"));
    assert_eq!(Engine::new(results.into_iter().map(Result::unwrap).collect()).summary().attempts, 6 + 3);
}

#[test]
fn a_gzip_that_is_cut_off_says_so() {
    let packed = gzip(sample_text("ecflow/messages.ndjson"));
    assert!(warnings(&load(&packed[..packed.len() / 2])).contains("cut off"));
}

#[test]
fn a_zip_that_is_cut_off_says_so() {
    let packed = zip(&[("jobs", sample_text("tables/batch.csv").as_bytes())]);
    for length in 8..packed.len() {
        let refusal = runlens::read("a.zip", &packed[..length], &ReadOptions::default()).remove(0).err().unwrap();
        assert!(refusal.to_string().contains("cut off"), "at {length}: {refusal}");
    }
}

#[test]
fn a_workbook_reads_like_its_csv() {
    const HEADER_ROW: u32 = 2;
    const START_COLUMN: u16 = 2;
    let as_length = Format::new().set_num_format("[h]:mm:ss");
    let as_date = Format::new().set_num_format("dd/mm/yy hh:mm");
    let clean = sample_text("tables/batch.csv");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Night batch").unwrap();
    for (row, line) in (HEADER_ROW..).zip(clean.lines()) {
        for (column, cell) in (1..).zip(line.split(',')) {
            if let Ok(seconds) = cell.parse::<f64>() {
                sheet.write_with_format(row, column, seconds / 86_400.0, &as_length).unwrap();
            } else if column == START_COLUMN && row > HEADER_ROW {
                sheet.write_with_format(row, column, ExcelDateTime::parse_from_str(cell).unwrap(), &as_date).unwrap();
            } else {
                sheet.write(row, column, cell).unwrap();
            }
        }
    }
    // An empty sheet is passed over.
    workbook.add_worksheet();
    assert_same(&load(workbook.save_to_buffer().unwrap()), &clean, "xlsx");
}

#[test]
fn archives_nest_four_deep() {
    let nested = |depth| (0..depth).fold(sample_text("tables/batch.csv").into_bytes(), |inner, _| gzip(inner));
    assert_eq!(load(nested(4)).summary().attempts, 3);
    assert!(refusal(nested(5)).contains("limit of 4 archives"));
}

#[test]
fn endless_input_is_refused_near_its_start() {
    let starts = [
        "",
        "task,start,end\na,1,2\n",
        "JobID|State|Start|End\n",
        "LOG:[9:05:00 3.1.2025]  active: /s/t\n",
        "20250305 2025-03-05 04:10:00 init\n",
    ];
    const GIBIBYTE: u64 = 1 << 30;
    for start in starts {
        let mut endless = start.as_bytes().chain(io::repeat(b'x')).take(GIBIBYTE);
        let refusal = runlens::read("log", &mut endless, &ReadOptions::default()).remove(0).err().unwrap().to_string();
        assert!(refusal.contains(if start.is_empty() { "Found text" } else { "limit of 1 MiB" }), "{refusal}");
        let bytes_read = GIBIBYTE - endless.limit();
        assert!(bytes_read < 20 << 20, "{start}");
    }
}

#[test]
fn the_limit_on_attempts_is_for_all_files_together() {
    for (name, text) in logs() {
        let nearly_full = options(|options| options.attempts_loaded = 20_000_000 - 1);
        assert!(try_load(text, &nearly_full).err().expect(&name).to_string().contains("limit of 20 million attempts"));
    }
}
