//! One task's messages as NWPC's tool lists them: `20201122 2020-11-22 16:58:04 submit`.

use super::fields::Fields;
use super::reader::{MessageReader, event_kind};
use crate::model::{ProblemKind, Source};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError};
use crate::read::intake::Intake;
use crate::read::lookahead::{self, Lookahead};
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::read::values::repeated_hour::Sequence;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_listing),
    record: RecordKind::Message,
    times: Times::Local,
    row_origin: None,
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// One of so many first lines that are not empty must be a message.
const SEARCHED_LINES: usize = 20;
/// Anything longer between the cycle and the command is several columns of some table, and not a time.
const LONGEST_TIME: usize = 40;

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"')
}

fn without_outer_separators(text: &[u8]) -> &[u8] {
    let text = &text[text.iter().take_while(|byte| is_separator(byte)).count()..];
    &text[..text.len() - text.iter().rev().take_while(|byte| is_separator(byte)).count()]
}

struct Entry<'a> {
    cycle: &'a [u8],
    time: &'a [u8],
    command: &'a [u8],
}

/// The time is all between the first word and the last, since it may have separators of its own.
fn parse_line(line: &[u8]) -> Option<Entry<'_>> {
    let line = without_outer_separators(line);
    let (cycle, rest) = line.split_at(line.iter().position(is_separator)?);
    let (time, command) = rest.split_at(rest.iter().rposition(is_separator)?);
    let is_date = cycle.len() == "YYYYMMDD".len() && cycle.iter().all(u8::is_ascii_digit);
    is_date.then(|| Entry { cycle, time: without_outer_separators(time), command: without_outer_separators(command) })
}

fn recognise(head: &[u8], _: &ReadOptions) -> bool {
    let lines = lookahead::lines(head).filter(|line| !without_outer_separators(line).is_empty());
    // The rows of a table of tasks can end in "complete" too, so a command that is an end proves nothing.
    lines.take(SEARCHED_LINES).filter_map(parse_line).any(|entry| {
        entry.time.len() <= LONGEST_TIME && event_kind(entry.command, &[]).is_ok_and(|kind| !kind.is_end())
    })
}

/// `logs/forecast.txt.gz` lists the task `forecast`.
fn task_of_file(path: &str) -> &str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path).trim_end_matches(".gz");
    match file.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => file,
    }
}

fn read(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let task = task_of_file(&intake.source.info.name).to_owned();
    intake.remark(phrase!(read_remark_task_named_after_file));
    intake.line = 1;
    let mut messages = MessageReader::new(intake, Sequence::oldest_first());
    while let Some(line) = input.peek_line(messages.intake.line)? {
        if let Some(Entry { cycle, time, command }) = parse_line(line.text) {
            messages.add(&Fields { cycle, time, command, task: task.as_bytes(), ..Fields::default() }, || line.text)?;
        } else if !without_outer_separators(line.text).is_empty() {
            let flaw = Flaw::new(ProblemKind::NotARecord, || phrase!(read_cause_expected_listing_line));
            messages.intake.report(flaw, line.text);
        }
        let length = line.length;
        input.consume(length);
        messages.intake.line += 1;
    }
    messages.intake.finish()
}
