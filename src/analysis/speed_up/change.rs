//! What a what-if changes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::analysis::error::QueryError;
use crate::model::Span;
use crate::read::Length;

/// A change to some tasks. It is written `GLOB=-20%` for their run time, and `GLOB=+30min` for their timed start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskChange {
    /// It names its tasks as a target does.
    #[doc(hidden)]
    pub tasks: String,
    #[doc(hidden)]
    pub adjustment: Adjustment,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Adjustment {
    /// Each attempt runs so many percent longer. At -100 it takes no time.
    RunTime(i32),
    /// A task that waits for the clock is submitted so much later.
    Start(Span),
}

/// An adjustment as the page's controls have it, which is a kind and a size in percent or in minutes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChangeKind {
    Faster,
    Slower,
    Earlier,
    Later,
}

impl ChangeKind {
    pub const ALL: [ChangeKind; 4] = [ChangeKind::Faster, ChangeKind::Slower, ChangeKind::Earlier, ChangeKind::Later];

    pub fn moves_start(self) -> bool {
        matches!(self, ChangeKind::Earlier | ChangeKind::Later)
    }

    pub fn max_size(self) -> u32 {
        const MINUTES_PER_WEEK: u32 = 7 * 24 * 60;
        match self {
            ChangeKind::Faster => 100,
            ChangeKind::Slower => 1_000,
            ChangeKind::Earlier | ChangeKind::Later => MINUTES_PER_WEEK,
        }
    }
}

impl Adjustment {
    /// The size is held within what the kind allows, and is at least 1.
    pub fn new(kind: ChangeKind, size: u32) -> Adjustment {
        let size = size.clamp(1, kind.max_size()) as i32;
        match kind {
            ChangeKind::Faster => Adjustment::RunTime(-size),
            ChangeKind::Slower => Adjustment::RunTime(size),
            ChangeKind::Earlier => Adjustment::Start(Span::MINUTE.scaled((-size).into())),
            ChangeKind::Later => Adjustment::Start(Span::MINUTE.scaled(size.into())),
        }
    }

    pub fn kind(self) -> ChangeKind {
        match self {
            Adjustment::RunTime(..0) => ChangeKind::Faster,
            Adjustment::RunTime(_) => ChangeKind::Slower,
            Adjustment::Start(Span(..0)) => ChangeKind::Earlier,
            Adjustment::Start(_) => ChangeKind::Later,
        }
    }

    pub fn size(self) -> f64 {
        match self {
            Adjustment::RunTime(percent) => percent.unsigned_abs().into(),
            Adjustment::Start(by) => by.abs().secs_f64() / Span::MINUTE.secs_f64(),
        }
    }

    /// It needs a sign, since `50%` could mean either way, and a unit.
    fn parse(text: &str) -> Option<Adjustment> {
        let size =
            text.strip_prefix(['-', '−', '+']).filter(|size| size.starts_with(|first: char| first.is_ascii_digit()))?;
        let sign = if text.starts_with('+') { 1 } else { -1 };
        let adjustment = match size.strip_suffix('%') {
            Some(percent) => Adjustment::RunTime(sign * percent.trim().parse::<i32>().ok()?),
            None => {
                let Length(length) = size.parse().ok().filter(|_| size.ends_with(char::is_alphabetic))?;
                Adjustment::Start(Span(i64::from(sign) * length.0))
            }
        };
        (adjustment.size() <= adjustment.kind().max_size().into()).then_some(adjustment)
    }
}

impl fmt::Display for TaskChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.adjustment {
            Adjustment::RunTime(percent) => write!(f, "{}={percent:+}%", self.tasks),
            Adjustment::Start(by) => {
                let sign = if by < Span::ZERO { '-' } else { '+' };
                write!(f, "{}={sign}{}", self.tasks, Length(by.abs()).to_string().replace(' ', ""))
            }
        }
    }
}

impl FromStr for TaskChange {
    type Err = String;

    fn from_str(text: &str) -> Result<TaskChange, String> {
        let read = || {
            let (tasks, adjustment) = text.rsplit_once('=').filter(|(tasks, _)| !tasks.trim().is_empty())?;
            Some(TaskChange { tasks: tasks.trim().to_owned(), adjustment: Adjustment::parse(adjustment.trim())? })
        };
        read().ok_or_else(|| QueryError::bad_change().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_read_as_it_is_written() {
        for (text, adjustment) in [
            ("/s/a=-100%", Adjustment::RunTime(-100)),
            ("a=b=+250%", Adjustment::RunTime(250)),
            ("*/fetch=-30min", Adjustment::Start(Span::seconds(-1_800))),
            ("/s=+2h", Adjustment::Start(Span::seconds(7_200))),
            ("/s=+90s", Adjustment::Start(Span::seconds(90))),
        ] {
            let change: TaskChange = text.parse().unwrap();
            assert_eq!((change.adjustment, change.to_string()), (adjustment, text.to_owned()));
        }
    }

    #[test]
    fn a_change_needs_its_tasks_its_sign_and_its_unit() {
        for text in
            ["=-5%", "-5%", "a=5%", "a=-5", "a=-101%", "a=+1001%", "a=--5%", "a=+-5%", "a=-%", "a=+200h", "a=-5kg"]
        {
            assert!(text.parse::<TaskChange>().is_err(), "{text}");
        }
    }
}
