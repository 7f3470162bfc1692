//! The refusal of a file that is of no known format, or that has no usable record.

use crate::model::{Phrase, Problem, Source, SourceInfo};
use crate::read::error::ReadError;
use crate::read::refusal::Doubt;
use crate::support::text::excerpt;
use crate::words::{self, phrase};

/// The most characters that are quoted of a file's start.
const QUOTED_START_CHARS: usize = 80;
/// Where a tar archive has its signature.
const TAR_MAGIC_BYTES: std::ops::Range<usize> = 257..263;
const HTML_DOCTYPE: &[u8] = b"<!doctype html";

/// Whether the first four characters could be ASCII in UTF-16, where every other byte is zero.
pub fn may_be_utf16(head: &[u8]) -> bool {
    head.first_chunk::<8>().is_some_and(|start| start.chunks(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)))
}

pub fn is_tar(head: &[u8]) -> bool {
    matches!(head.get(TAR_MAGIC_BYTES), Some(b"ustar\0" | b"ustar "))
}

fn is_old_excel(head: &[u8]) -> bool {
    head.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
}

/// Whether it is bzip2, xz, Zstandard or 7-Zip.
fn is_other_archive(head: &[u8]) -> bool {
    matches!(
        head,
        [b'B', b'Z', b'h', b'1'..=b'9', ..]
            | [0xfd, b'7', b'z', ..]
            | [0x28, 0xb5, 0x2f, 0xfd, ..]
            | [b'7', b'z', 0xbc, ..]
    )
}

fn is_web_page(head: &[u8]) -> bool {
    let start = head.get(..HTML_DOCTYPE.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(HTML_DOCTYPE) || start.starts_with(b"<html"))
}

/// Says what a file that starts with these bytes seems to be.
pub fn unknown_format(head: &[u8]) -> ReadError {
    let start = excerpt(head, QUOTED_START_CHARS);
    ReadError::unknown_format(match head.trim_ascii() {
        [] => phrase!(read_found_empty_file),
        trimmed if is_old_excel(trimmed) => phrase!(read_found_old_excel),
        trimmed if is_other_archive(trimmed) => phrase!(read_found_other_archive),
        _ if is_tar(head) => phrase!(read_found_tar),
        _ if may_be_utf16(head) => return ReadError::InDoubt(phrase!(read_found_utf16), Doubt::Encoding),
        trimmed if is_web_page(trimmed) => phrase!(read_found_web_page),
        trimmed if trimmed.contains(&0) => phrase!(read_found_binary),
        [b'{' | b'[', ..] => phrase!(read_found_other_json, start),
        _ => phrase!(read_found_other_text, start),
    })
}

pub fn refuse_if_empty(source: Source) -> Result<Source, ReadError> {
    if source.info.records == 0 { Err(nothing_usable(&source.info)) } else { Ok(source) }
}

fn nothing_usable(info: &SourceInfo) -> ReadError {
    let mut sentences = vec![phrase!(read_found_nothing_usable, format = info.format.name())];
    sentences.extend(info.problems.iter().map(problem_sentence));
    sentences.extend(info.warnings.iter().cloned());
    sentences.push(phrase!(read_refusal_expected_record, record = info.format.description().record.key()));
    sentences.extend(info.format.export_command().map(|command| phrase!(read_refusal_export_with, command)));
    let sentences = Phrase::paragraph(sentences);
    match &info.preview {
        // The table may be sound, and only its columns wrongly guessed.
        Some(preview) if !preview.rows.is_empty() => {
            ReadError::InDoubt(sentences, Doubt::WhichColumns(Box::new(preview.clone())))
        }
        _ => ReadError::Unusable(sentences),
    }
}

fn problem_sentence(problem: &Problem) -> Phrase {
    let first_example = problem.examples.first();
    let problem = words::problem(problem);
    match first_example {
        Some(example) => {
            phrase!(read_refusal_problem_with_example, problem, line = example.line.to_string(), cause = example.cause)
        }
        None => phrase!(read_refusal_problem, problem),
    }
}
