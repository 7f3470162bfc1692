//! A length of time, as users type it in an option or a field.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::values::ValueParser;
use crate::model::Span;
use crate::words::text;

const LONGEST_DAYS: f64 = 366.0;

/// A length of time up to a year, written `90`, `90s`, `15m` or `01:30:00`. A bare number is seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length(pub(crate) Span);

impl FromStr for Length {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Length, Self::Err> {
        match ValueParser::default().length(text.trim(), 1.0) {
            Ok(span) if (Span::ZERO..=Span::DAY.scaled(LONGEST_DAYS)).contains(&span) => Ok(Length(span)),
            _ => Err(text!(read_expected_length)),
        }
    }
}

/// It is written exactly and in its largest whole unit, so that it can be parsed again.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Length(span @ Span(nanos)) = *self;
        for (Span(unit_nanos), symbol) in [(Span::HOUR, "h"), (Span::MINUTE, "min")] {
            if nanos > 0 && nanos % unit_nanos == 0 {
                return write!(f, "{} {symbol}", nanos / unit_nanos);
            }
        }
        write!(f, "{} s", span.secs_f64())
    }
}

impl Length {
    /// The same in the thread's language, which can also be parsed again.
    #[doc(hidden)]
    pub fn worded(self) -> String {
        // The numbers go in as text, since a separator of thousands would be read as a decimal mark.
        let Length(span @ Span(nanos)) = self;
        let whole = |Span(unit): Span| (nanos > 0 && nanos % unit == 0).then(|| (nanos / unit).to_string());
        match (whole(Span::HOUR), whole(Span::MINUTE)) {
            (Some(hours), _) => text!(duration_hours, hours, minutes = 0),
            (_, Some(minutes)) => text!(duration_minutes, minutes, seconds = 0),
            _ => text!(duration_seconds, seconds = span.secs_f64().to_string()),
        }
    }
}
