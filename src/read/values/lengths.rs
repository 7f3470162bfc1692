//! Lengths of time: `95`, `1m 35s`, `241ms`, `1-02:03:04`, `11:45.500`, `PT1M35S`, `0 days 00:01:35`.

use super::calendar::ClockDigits;
use super::error::ValueError;
use super::numbers;
use crate::model::Span;
use crate::read::options::DecimalMark;

/// About a hundred years.
const LONGEST_SECONDS: f64 = 3.2e9;
const SECONDS_PER_DAY: f64 = 86_400.0;

/// A bare number counts units of `unit_seconds` each.
pub fn parse(text: &str, unit_seconds: f64, mark: Option<DecimalMark>) -> Result<Span, ValueError> {
    // `00:01:35` is by far the most common form.
    if let Ok(text) = text.as_bytes().try_into()
        && let Some(clock @ ClockDigits { minute: ..60, second: ..60, .. }) = ClockDigits::parse(text)
    {
        return Ok(clock.since_midnight());
    }
    let (sign, size) = text.strip_prefix('-').map_or((1.0, text), |size| (-1.0, size));
    let number = if size.contains(':') { Err(ValueError::NotANumber) } else { numbers::parse(size, mark) };
    let seconds = match number {
        Ok(number) => number * unit_seconds,
        Err(ValueError::NotANumber) => with_colons(size).or_else(|| with_units(size)).ok_or(ValueError::NotALength)?,
        Err(other) => return Err(other),
    };
    if (0.0..LONGEST_SECONDS).contains(&seconds) {
        Ok(Span::from_secs_f64(sign * seconds))
    } else {
        Err(ValueError::NotALength)
    }
}

/// How many seconds the unit with this name has, in English, German, French, Spanish or Chinese.
pub fn seconds_in_unit(name: &str) -> Option<f64> {
    Some(match name.to_ascii_lowercase().as_str() {
        "ms" | "msec" | "millis" | "milliseconds" | "millisekunden" | "毫秒" => 0.001,
        "s" | "sec" | "secs" | "second" | "seconds" | "sek" | "sekunden" | "secondes" | "segundos" | "秒" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" | "minuten" | "minutos" | "分" | "分钟" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" | "std" | "stunden" | "heures" | "horas" | "小时" => 3_600.0,
        "d" | "day" | "days" | "tage" | "tagen" | "jours" | "días" | "天" => SECONDS_PER_DAY,
        _ => return None,
    })
}

/// A number with no sign and no exponent, and with either decimal mark.
fn unsigned(text: &str) -> Option<f64> {
    let number = if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() };
    number.ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b','))
}

/// The seconds in `11:45.500`, `1-02:03:04` or `1 day, 0:00:05`.
fn with_colons(text: &str) -> Option<f64> {
    let (seconds_of_days, clock) = match text.rsplit_once(['-', ' ']) {
        Some((days, clock)) => {
            let seconds = unsigned(days).map(|days| days * SECONDS_PER_DAY).or_else(|| with_units(days))?;
            (Some(seconds), clock)
        }
        None => (None, text),
    };
    let mut parts = clock.split(':').map(unsigned);
    // Two parts are hours and minutes after a number of days, and otherwise minutes and seconds.
    let (hours, minutes, seconds) = match (parts.next()??, parts.next()??, parts.next(), seconds_of_days) {
        (hours, minutes @ ..60.0, Some(seconds), _) => (hours, minutes, seconds?),
        (hours, minutes @ ..60.0, None, Some(_)) => (hours, minutes, 0.0),
        (minutes, seconds, None, None) => (0.0, minutes, seconds),
        _ => return None,
    };
    let is_valid = seconds < 60.0 && parts.next().is_none();
    is_valid.then(|| seconds_of_days.unwrap_or(0.0) + hours * 3_600.0 + minutes * 60.0 + seconds)
}

/// The seconds in `1m 35s`, or in ISO 8601's `PT1M35S`.
fn with_units(text: &str) -> Option<f64> {
    // In ISO 8601, an M before the T means months, which have no fixed length.
    let has_months = |iso: &str| iso.split('T').next().is_some_and(|date| date.contains('M'));
    let text = match text.strip_prefix('P') {
        Some(iso) if !has_months(iso) => iso.replace('T', ""),
        _ => text.to_owned(),
    };
    let mut rest = text.as_str();
    let mut seconds = None;
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        *seconds.get_or_insert(0.0) += unsigned(number.trim())? * seconds_in_unit(unit)?;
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
            assert_eq!(parse(text, 1.0, None), Ok(Span::from_secs_f64(seconds)), "{text}");
        }
        for text in ["soon", "1:75", "1:2:3:4", "P1M", "1e300", "5 miles", "--5"] {
            assert_eq!(parse(text, 1.0, None), Err(ValueError::NotALength), "{text}");
        }
    }
}
