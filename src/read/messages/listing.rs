//! One task's messages as NWPC's tool lists them: `20201122 2020-11-22 16:58:04 submit`.

use super::fields::{Fields, MessageReader, event_kind};
use crate::model::{Format, ProblemKind, Source};
use crate::read::{Intake, Lookahead, ReadError, ReadOptions, base_name, lookahead};

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"')
}

/// The cycle, the time and the command.
fn columns(line: &[u8]) -> Option<[&[u8]; 3]> {
    let line = trimmed(line);
    let (cycle, rest) = line.split_at(line.iter().position(is_separator)?);
    let (time, command) = rest.split_at(rest.iter().rposition(is_separator)?);
    (cycle.len() == 8 && cycle.iter().all(u8::is_ascii_digit)).then(|| [cycle, trimmed(time), trimmed(command)])
}

fn trimmed(text: &[u8]) -> &[u8] {
    let from = text.iter().take_while(|byte| is_separator(byte)).count();
    &text[from..text.len() - text[from..].iter().rev().take_while(|byte| is_separator(byte)).count()]
}

pub fn recognise(head: &[u8]) -> bool {
    let mut lines = lookahead::lines(head).filter(|line| !trimmed(line).is_empty()).take(20).filter_map(columns);
    // A table of tasks can end its rows in "complete" too, but never in these.
    lines.any(|[_, time, command]| time.len() <= 40 && event_kind(command, &[]).is_ok_and(|kind| !kind.is_end()))
}

pub fn read(name: &str, input: &mut Lookahead, options: &ReadOptions) -> Result<Source, ReadError> {
    let task = base_name(name);
    let task = task.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(task, |(stem, _)| stem).as_bytes();
    let mut reader = MessageReader::new(Intake::new(name, Format::Listing, options));
    reader.intake.remark("The listing names no task, so the task is named after the file.");
    reader.intake.line = 1;
    while let Some((line, length)) = input.peek_line(reader.intake.line)? {
        match columns(line) {
            Some([cycle, time, command]) => {
                reader.add(&Fields { cycle, time, command, task, ..Fields::default() }, || line)?
            }
            None if trimmed(line).is_empty() => {}
            None => reader.intake.problem(ProblemKind::NotARecord, line, "expected a cycle, a time and a command"),
        }
        reader.intake.line += 1;
        input.consume(length);
    }
    reader.intake.finish()
}
