//! Reads a file that has a record on each line.

use std::borrow::Cow;

use crate::model::ProblemKind;
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::lookahead::{self, Lookahead};
use crate::read::scan::utf8_lossy;
use crate::words::phrase;

/// A file must have a record among so many first lines, not counting comments.
pub const SEARCHED_LINES: usize = 20;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// It is trimmed, and never empty.
    pub text: &'a str,
    /// True if the file ends here with no line break, so that the last value may be short.
    pub may_be_cut: bool,
}

/// Whether a line that was understood is counted among the file's records. A comment is not.
#[derive(PartialEq)]
pub enum Counted {
    Yes,
    No,
}

/// Files that were joined end to end may each have a byte-order mark.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim_ascii()
}

/// The lines of a file's start that are not empty, trimmed.
pub fn in_head(head: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    let lines = lookahead::lines(head).map(|line| match utf8_lossy(line) {
        Cow::Borrowed(line) => Cow::Borrowed(trimmed(line)),
        Cow::Owned(line) => Cow::Owned(trimmed(&line).to_owned()),
    });
    lines.filter(|line| !line.is_empty())
}

/// Hands each line that is not empty to `add`, and counts it as a record or as a problem.
pub fn read_each(
    intake: &mut Intake,
    input: &mut Lookahead,
    mut add: impl FnMut(Line, &mut Intake) -> Result<Counted, RecordError>,
) -> Result<(), ReadError> {
    intake.line = 1;
    while let Some(line) = input.peek_line(intake.line)? {
        let text = utf8_lossy(line.text);
        let text = trimmed(&text);
        if !text.is_empty() {
            let result = add(Line { text, may_be_cut: !line.has_line_break() }, intake);
            let is_uncounted = matches!(result, Ok(Counted::No));
            intake.end_record(result.map(drop), || text)?;
            intake.source.info.records -= u64::from(is_uncounted);
        }
        let length = line.length;
        input.consume(length);
        intake.line += 1;
    }
    Ok(())
}

pub fn stops_short() -> Flaw {
    Flaw::new(ProblemKind::BadRow, || phrase!(read_cause_stops_short))
}

/// For a sound record that tells of something else than a job, such as a reservation.
pub fn other_record(kind: &str) -> Flaw {
    Flaw::quoting(ProblemKind::OtherMessage, kind, |value| phrase!(read_cause_other_record, value))
}
