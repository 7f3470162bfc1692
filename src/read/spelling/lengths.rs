//! Lengths of time: `95`, `1m 35s`, `241ms`, `1-02:03:04`, `11:45.500`, `PT1M35S`, `0 days 00:01:35`.

use super::{ValueError, ValueParser};
use crate::model::Span;
use crate::read::scan::three_pairs;

/// A hundred years.
const LONGEST_SECONDS: f64 = 3.2e9;

impl ValueParser {
    /// A bare number counts in `unit` seconds.
    pub fn length(&self, text: &str, unit: f64) -> Result<Span, ValueError> {
        if let Ok(text) = text.as_bytes().try_into()
            && let Some([hours, minutes @ ..60, seconds @ ..60]) = three_pairs(text, b':')
        {
            return Ok(Span::seconds((3_600 * hours + 60 * minutes + seconds).into()));
        }
        let (sign, size) = text.strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
        let seconds = match if size.contains(':') { Err(ValueError::Number) } else { self.number(size) } {
            Err(ValueError::Number) => with_colons(size).or_else(|| with_units(size)).ok_or(ValueError::Length)?,
            number => number? * unit,
        };
        (0.0..LONGEST_SECONDS).contains(&seconds).then(|| Span::from_secs_f64(sign * seconds)).ok_or(ValueError::Length)
    }

    /// In seconds.
    pub fn unit(name: &str) -> Option<f64> {
        Some(match name.to_ascii_lowercase().as_str() {
            "ms" | "msec" | "millis" | "milliseconds" => 0.001,
            "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
            "h" | "hr" | "hrs" | "hour" | "hours" => 3_600.0,
            "d" | "day" | "days" => 86_400.0,
            _ => return None,
        })
    }
}

fn unsigned(text: &str) -> Option<f64> {
    let number = if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() };
    number.ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b','))
}

fn with_colons(text: &str) -> Option<f64> {
    let (days, clock) = match text.rsplit_once(['-', ' ']) {
        Some((days, clock)) => (Some(unsigned(days).map(|days| days * 86_400.0).or_else(|| with_units(days))?), clock),
        None => (None, text),
    };
    let mut parts = clock.split(':').map(unsigned);
    let (hours, minutes, seconds) = match (parts.next()??, parts.next()??, parts.next(), days) {
        (hours, minutes @ ..60.0, Some(seconds), _) => (hours, minutes, seconds?),
        (hours, minutes @ ..60.0, None, Some(_)) => (hours, minutes, 0.0),
        (minutes, seconds, None, None) => (0.0, minutes, seconds),
        _ => return None,
    };
    (seconds < 60.0 && parts.next().is_none()).then(|| days.unwrap_or(0.0) + hours * 3_600.0 + minutes * 60.0 + seconds)
}

fn with_units(text: &str) -> Option<f64> {
    // In ISO 8601, an M before the T would be months.
    let iso = text.strip_prefix('P').filter(|iso| !iso.split('T').next().is_some_and(|date| date.contains('M')));
    let text = iso.map_or_else(|| text.to_owned(), |iso| iso.replace('T', ""));
    let (mut rest, mut seconds) = (text.as_str(), None);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        *seconds.get_or_insert(0.0) += unsigned(number.trim())? * ValueParser::unit(unit)?;
        rest = after.trim_start_matches([' ', ',']);
    }
    seconds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_in_every_spelling() {
        for (text, seconds) in [
            ("95", 95.0),
            ("88,5", 88.5),
            ("1m 20s", 80.0),
            ("241ms", 0.241),
            ("1d 2h", 93_600.0),
            ("1-02:03:04", 93_784.0),
            ("12:30", 750.0),
            ("11:45.500", 705.5),
            ("100:00:01", 360_001.0),
            ("1 day, 0:00:05", 86_405.0),
            ("P1DT1M35S", 86_495.0),
            ("-00:00:07", -7.0),
        ] {
            assert_eq!(ValueParser::default().length(text, 1.0), Ok(Span::from_secs_f64(seconds)), "{text}");
        }
        for text in ["soon", "1:75", "1:2:3:4", "P1M", "1e300", "5 miles", "--5"] {
            assert_eq!(ValueParser::default().length(text, 1.0), Err(ValueError::Length), "{text}");
        }
    }
}
