//! The time by which some tasks must have completed on each cycle.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Span;
use crate::support::sorting::set_of;
use crate::support::text::excerpt;

/// What stands in place of a time to switch a deadline off.
const OFF: &str = "off";
/// A monthly cycle needs three digits for its hours.
const MAX_HOUR_DIGITS: usize = 3;
/// How many characters of a wrong text a message quotes.
const MAX_QUOTED: usize = 60;

/// It is written `GLOB=HH:MM`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Deadline {
    /// The path of a task or a family, its last parts, or a glob.
    pub target: String,
    /// It is an [offset](super::Rhythm::offset) from the cycle, in whole seconds.
    pub due: Span,
}

impl Deadline {
    /// The latest time that can be written.
    pub const LATEST: Span = Span::seconds(10_i64.pow(MAX_HOUR_DIGITS as u32) * 3_600 - 1);

    /// Reads `6:30`, `30:00`, or `06:30:00` as a spreadsheet saves it. A Chinese keyboard types a wide colon.
    pub fn parse_due(text: &str) -> Option<Span> {
        let number = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok())?;
        let sixtieths = |digits: &str| number(digits).filter(|&number: &i64| digits.len() == 2 && number < 60);
        let (hours, rest) = text.trim().split_once([':', '：']).filter(|(hours, _)| hours.len() <= MAX_HOUR_DIGITS)?;
        let (minutes, seconds) = rest.split_once([':', '：']).unwrap_or((rest, "00"));
        Some(Span::seconds(3_600 * number(hours)? + 60 * sixtieths(minutes)? + sixtieths(seconds)?))
    }

    /// The inverse of [`Deadline::parse_due`].
    pub fn due_text(due: Span) -> String {
        let seconds = due.0 / Span::SECOND.0;
        let clock = format!("{:02}:{:02}", seconds / 3_600, seconds / 60 % 60);
        if seconds % 60 == 0 { clock } else { format!("{clock}:{:02}", seconds % 60) }
    }

    /// The deadlines that hold, in the order of their targets. What the user says of a target takes the place of all
    /// that the files say of it.
    pub fn in_force(from_files: &[Deadline], own: &[OwnDeadline]) -> Vec<Deadline> {
        let mut last_word = BTreeMap::new();
        last_word.extend(own.iter().map(|own| (&own.target, own.due)));
        let from_files = from_files.iter().filter(|deadline| !last_word.contains_key(&deadline.target)).cloned();
        // A target may have several times, unless it was switched off after them.
        let own = own.iter().filter(|own| last_word[&own.target].is_some()).filter_map(OwnDeadline::deadline);
        Vec::from_iter(set_of(from_files.chain(own)))
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.target, Deadline::due_text(self.due))
    }
}

impl FromStr for Deadline {
    type Err = String;

    fn from_str(text: &str) -> Result<Deadline, String> {
        text.parse::<OwnDeadline>()?.deadline().ok_or_else(|| unreadable_time(OFF))
    }
}

/// What the user says of one target, as `GLOB=HH:MM`. `GLOB=off` switches off a deadline that came from a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnDeadline {
    #[doc(hidden)]
    pub target: String,
    #[doc(hidden)]
    pub due: Option<Span>,
}

impl OwnDeadline {
    fn deadline(&self) -> Option<Deadline> {
        Some(Deadline { target: self.target.clone(), due: self.due? })
    }
}

impl From<Deadline> for OwnDeadline {
    fn from(deadline: Deadline) -> OwnDeadline {
        OwnDeadline { target: deadline.target, due: Some(deadline.due) }
    }
}

impl fmt::Display for OwnDeadline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.target, self.due.map_or(OFF.to_owned(), Deadline::due_text))
    }
}

impl FromStr for OwnDeadline {
    type Err = String;

    fn from_str(text: &str) -> Result<OwnDeadline, String> {
        let parts = text.rsplit_once('=').map(|(target, time)| (target.trim(), time.trim()));
        let Some((target, time)) = parts.filter(|(target, _)| !target.is_empty()) else {
            let text = excerpt(text.as_bytes(), MAX_QUOTED);
            return Err(format!("expected GLOB=HH:MM, such as */00/products=06:30, and not “{text}”"));
        };
        let due = Deadline::parse_due(time);
        if due.is_none() && !time.eq_ignore_ascii_case(OFF) {
            return Err(unreadable_time(time));
        }
        Ok(OwnDeadline { target: target.to_owned(), due })
    }
}

fn unreadable_time(time: &str) -> String {
    format!("expected a time such as 06:30 or 30:00, and not “{}”", excerpt(time.as_bytes(), MAX_QUOTED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_is_read_as_it_is_written() {
        for (text, minutes) in [("*/00/products=06:30", 390), ("a=b=30:00", 1_800), ("/s=168:00", 10_080)] {
            let deadline: Deadline = text.parse().unwrap();
            assert_eq!((deadline.due, deadline.to_string()), (Span::seconds(60 * minutes), text.to_owned()));
        }
        assert_eq!(" /s = 6:30:00 ".parse::<Deadline>().unwrap().to_string(), "/s=06:30");
    }

    #[test]
    fn a_time_that_cannot_be_read_is_named() {
        for time in ["6.30", "06:60", "6:5", "-1:00", "+1:00", "1000:00", "06:30pm", "noon", "off", ":30", "6:30:"] {
            let message = format!("/s={time}").parse::<Deadline>().unwrap_err();
            assert!(message.contains(&format!("“{time}”")), "{message}");
        }
        assert!("=06:30".parse::<Deadline>().is_err() && "06:30".parse::<Deadline>().is_err());
    }

    #[test]
    fn the_user_overrules_the_files() {
        let from_files = ["/a=01:00", "/b=02:00", "/c=03:00"].map(|text| text.parse().unwrap());
        let own =
            ["/d=04:00", "/b=off", "/a=01:30", "/d=05:00", "/e=01:00", "/e=off"].map(|text| text.parse().unwrap());
        let in_force = Vec::from_iter(Deadline::in_force(&from_files, &own).iter().map(Deadline::to_string));
        assert_eq!(in_force, ["/a=01:30", "/c=03:00", "/d=04:00", "/d=05:00"]);
    }
}
