//! A length of time, as users type it in an option or a field.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::spelling::ValueParser;
use crate::model::Span;

/// A length of time up to a year, written `90`, `90s`, `15m` or `01:30:00`. A bare number is seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length(pub(crate) Span);

impl FromStr for Length {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Length, Self::Err> {
        let span = ValueParser::default()
            .length(text.trim(), 1.0)
            .ok()
            .filter(|span| (Span::ZERO..=Span::DAY.scaled(366.0)).contains(span));
        span.map(Length).ok_or("expected a length of time up to a year, such as 90, 15m or 1h 30m")
    }
}

/// In its largest whole unit, and exactly.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match [(Span::HOUR, "h"), (Span::MINUTE, "min")]
            .into_iter()
            .find(|(unit, _)| self.0.0 > 0 && self.0.0 % unit.0 == 0)
        {
            Some((unit, name)) => write!(f, "{} {name}", self.0.0 / unit.0),
            None => write!(f, "{} s", self.0.secs_f64()),
        }
    }
}
