//! Finds the records of a server's log. Each starts with a stamp, and most are one line.

use crate::read::lookahead;
use crate::read::scan::position;
use crate::read::values::calendar::{ClockDigits, DateDigits, WallDigits};

const LEVELS: [[u8; 3]; 6] = [*b"LOG", *b"MSG", *b"ERR", *b"WAR", *b"DBG", *b"OTH"];
/// The length of what stands before a stamp's time.
const OPENING_BYTES: usize = "LOG:[".len();
const LONGEST_TIME: usize = 20;
/// The closing bracket is looked for in two whole vectors, which is quicker than in exactly the longest time.
const SEARCHED_BYTES: usize = 32;
/// A number of more digits might not fit a `u32`.
const LONGEST_NUMBER: usize = 9;

/// `LOG:[04:14:00 31.10.2026]`
pub struct Stamp<'a> {
    pub level: &'a [u8; 3],
    /// The text between the brackets.
    pub time: &'a [u8],
    /// The length of the whole stamp.
    pub length: usize,
}

impl Stamp<'_> {
    /// The stamp at the very start of `text`.
    #[inline(always)]
    pub fn at(text: &[u8]) -> Option<Stamp<'_>> {
        let (level, rest) = text.split_first_chunk::<3>()?;
        // A `match` would jump by the first letter, which the processor cannot predict.
        let is_known = LEVELS.iter().fold(false, |is_known, known| is_known | (known == level));
        let rest = rest.strip_prefix(b":[").filter(|_| is_known)?;
        let length =
            position(&rest[..rest.len().min(SEARCHED_BYTES)], [b']']).filter(|&length| length <= LONGEST_TIME)?;
        Some(Stamp { level, time: &rest[..length], length: OPENING_BYTES + length + "]".len() })
    }

    /// Its numbers need not be padded with zeros, although those of the clock nearly always are.
    pub fn digits(&self) -> Option<WallDigits> {
        let mut rest = self.time;
        let clock = match rest.split_first_chunk().map(|(clock, date)| (ClockDigits::parse(*clock), date)) {
            Some((Some(clock), [b' ', date @ ..])) => {
                rest = date;
                clock
            }
            _ => ClockDigits {
                hour: take_number(&mut rest)?,
                minute: take_number(&mut rest)?,
                second: take_number(&mut rest)?,
            },
        };
        let date =
            DateDigits { day: take_number(&mut rest)?, month: take_number(&mut rest)?, year: take_number(&mut rest)? };
        Some(WallDigits { date, clock })
    }
}

/// Takes one of a stamp's numbers, and the separator after it.
#[inline(always)]
fn take_number(rest: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    let mut digits = 0;
    while let [digit @ b'0'..=b'9', after @ ..] = *rest
        && digits < LONGEST_NUMBER
    {
        number = 10 * number + u32::from(digit - b'0');
        digits += 1;
        *rest = after;
    }
    *rest = match *rest {
        [b':' | b' ' | b'.', after @ ..] | after @ [] if digits > 0 => after,
        _ => return None,
    };
    Some(number)
}

/// The text from one stamp up to the next.
pub struct Record<'a> {
    pub text: &'a [u8],
    /// False if its first line is cut off, by the end of the file or by a crash.
    pub has_line_break: bool,
    /// All that follows its first line.
    pub later_lines: &'a [u8],
    pub line_ends: usize,
}

impl<'a> Record<'a> {
    /// The record at the start of `text`. `stamp` is the one that it starts with, if any.
    #[inline]
    pub fn at(text: &'a [u8], stamp: Option<&Stamp>) -> Record<'a> {
        // Nearly every record is one line, with no bracket but that of its stamp.
        if let Some(stamp) = stamp
            && let Some(end) = position(&text[OPENING_BYTES..], *b"[\r\n").map(|at| OPENING_BYTES + at)
            && end >= stamp.length
            && text[end] == b'\n'
            && Stamp::at(&text[end + 1..]).is_some()
        {
            return Record { text: &text[..=end], has_line_break: true, later_lines: &[], line_ends: 1 };
        }
        let text = &text[..next_stamp(text, 1).unwrap_or(text.len())];
        let first_line = lookahead::first_line(text);
        Record {
            text,
            has_line_break: first_line.has_line_break(),
            later_lines: &text[first_line.length..],
            line_ends: memchr::memchr_iter(b'\n', text).count(),
        }
    }
}

/// Where the next record starts, at `from` or later. After a crash, that is in the middle of a line.
fn next_stamp(text: &[u8], from: usize) -> Option<usize> {
    // A bracket's position in this slice is the distance from `from` to the start of its stamp.
    let shifted = text.get(from + OPENING_BYTES - 1..)?;
    memchr::memchr_iter(b'[', shifted).map(|at| from + at).find(|&at| Stamp::at(&text[at..]).is_some())
}

/// Where the first record starts whose time is not that of the first record in `text`.
pub fn start_of_next_second(text: &[u8]) -> Option<usize> {
    let mut starts = std::iter::successors(next_stamp(text, 0), |&at| next_stamp(text, at + 1));
    let time_at = |start: usize| Stamp::at(&text[start..]).map(|stamp| stamp.time);
    let first_time = time_at(starts.next()?);
    starts.find(|&start| time_at(start) != first_time)
}
