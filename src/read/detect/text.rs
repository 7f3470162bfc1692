//! Reads UTF-8 text of any format.

use std::io::{ErrorKind, Read};

use super::nothing_found::{is_tar, may_be_utf16, refuse_if_empty, unknown_format};
use super::table::read_delimited;
use crate::model::{Format, Source};
use crate::read::error::ReadError;
use crate::read::formats;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::TextReader;
use crate::words::phrase;

pub fn read_text(name: &str, input: impl Read, options: &ReadOptions) -> Result<Source, ReadError> {
    let mut input = Lookahead::new(input);
    let source = read_by_content(name, &mut input, options);
    match (source, input.take_error()) {
        (source, None) => source,
        (Ok(mut source), Some(error)) if error.kind() == ErrorKind::UnexpectedEof => {
            source.info.warnings.push(phrase!(read_warning_archive_cut_off));
            Ok(source)
        }
        (_, Some(error)) => Err(ReadError::unreadable(error)),
    }
}

fn read_by_content(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let head = input.peek_head();
    match text_format(head, options) {
        Some((format, reader)) => refuse_if_empty((reader.read)(format.intake(name, options), input)?),
        None if is_tar_or_utf16(head) => Err(unknown_format(head)),
        None => read_delimited(name, input, options),
    }
}

/// The first format with a syntax of its own that recognises a file's start.
pub fn text_format(head: &[u8], options: &ReadOptions) -> Option<(Format, &'static TextReader)> {
    if is_tar_or_utf16(head) {
        return None;
    }
    formats::text_readers().find(|(_, reader)| (reader.recognise)(head, options))
}

/// Such a file has enough readable text in it to be recognised, and would then be misread.
fn is_tar_or_utf16(head: &[u8]) -> bool {
    is_tar(head) || may_be_utf16(head)
}
