//! One line of the log: `03/17/2026 08:00:00;E;401.server;user=ana …`.

use crate::read::formats::batch::values::is_digits;
use crate::read::values::calendar::{ClockDigits, DateDigits, WallDigits};

pub struct Entry<'a> {
    /// When the server wrote it, by its own clock and with no zone.
    pub stamp: WallDigits,
    pub stamp_text: &'a str,
    /// It is one letter.
    pub kind: &'a str,
    pub id: &'a str,
    pub message: &'a str,
}

impl Entry<'_> {
    pub fn parse(line: &str) -> Option<Entry<'_>> {
        let mut parts = line.splitn(4, ';');
        let stamp_text = parts.next()?;
        let stamp = stamp(stamp_text)?;
        let kind = parts.next().filter(|kind| matches!(kind.as_bytes(), [letter] if letter.is_ascii_alphabetic()))?;
        Some(Entry { stamp, stamp_text, kind, id: parts.next()?, message: parts.next()? })
    }
}

/// The month always comes first.
fn stamp(text: &str) -> Option<WallDigits> {
    let (date, clock) = text.split_once(' ')?;
    let clock = ClockDigits::parse(clock.as_bytes().try_into().ok()?)?;
    let mut numbers = date.splitn(3, '/').map(|digits| digits.parse::<u16>().ok().map(u32::from));
    let date = DateDigits { month: numbers.next()??, day: numbers.next()??, year: numbers.next()?? };
    Some(WallDigits { date, clock })
}

/// An id such as `401.server`, `500[3].server`, or `500-3.server` in an old Torque.
pub struct Id<'a> {
    /// It has no server.
    pub job: &'a str,
    pub server: &'a str,
    /// It is empty unless the job is an element of an array.
    pub index: &'a str,
    /// True for an array as a whole, such as `500[]`.
    pub is_array: bool,
}

impl Id<'_> {
    pub fn parse(text: &str) -> Option<Id<'_>> {
        let (job, server) = text.split_once('.').unwrap_or((text, ""));
        let (number, rest) = job.split_at(job.find(['[', '-']).unwrap_or(job.len()));
        let index = match rest.strip_prefix('[') {
            Some(index) => index.strip_suffix(']')?,
            None => rest.trim_start_matches('-'),
        };
        is_digits(number).then_some(Id { job, server, index, is_array: !rest.is_empty() && !is_digits(index) })
    }
}
