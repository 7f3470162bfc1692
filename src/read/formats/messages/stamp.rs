//! Parses RFC 3339 times, quickly where they are in UTC and on the same date as the one before.

use crate::model::{Span, Time, bytes_equal};
use crate::read::values::calendar::ClockDigits;

#[derive(Default)]
pub struct StampParser {
    last_date: Option<KnownDate>,
}

#[derive(Clone, Copy)]
struct KnownDate {
    /// Such as `2021-01-01T`.
    text: [u8; 11],
    midnight: Time,
}

impl StampParser {
    #[inline]
    pub fn parse(&mut self, text: &[u8]) -> Option<Time> {
        let date_and_clock = text.split_first_chunk().and_then(|(date, clock)| Some((date, since_midnight(clock)?)));
        if let Some((date, Span(clock_nanos))) = date_and_clock
            && let Some(last) = &self.last_date
            && bytes_equal(date, &last.text)
        {
            return Time::from_nanos(last.midnight.nanos() + clock_nanos);
        }
        let time = Time::from_rfc3339(str::from_utf8(text).ok()?)?;
        self.last_date = date_and_clock.map(|(date, clock)| KnownDate { text: *date, midnight: time - clock });
        Some(time)
    }
}

/// Reads `04:51:15.825Z`.
#[inline]
fn since_midnight(text: &[u8]) -> Option<Span> {
    const NANOS_IN_LAST_DIGIT: [u32; 9] = [100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1];
    let (clock, rest) = text.split_first_chunk()?;
    let clock = ClockDigits::parse(*clock)?;
    let nanos = match rest {
        b"Z" => 0,
        [b'.', digits @ .., b'Z'] if (1..=NANOS_IN_LAST_DIGIT.len()).contains(&digits.len()) => {
            let next = |number: u32, digit: &u8| digit.is_ascii_digit().then(|| 10 * number + u32::from(digit - b'0'));
            digits.iter().try_fold(0, next)? * NANOS_IN_LAST_DIGIT[digits.len() - 1]
        }
        _ => return None,
    };
    let Span(clock_nanos) = clock.since_midnight();
    clock.exists().then_some(Span(clock_nanos + i64::from(nanos)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_any_text_as_chrono_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut parser = StampParser::default();
        for _ in 0..30_000 {
            let mut text = b"2021-01-01T23:59:50.1234567891".to_vec();
            text.truncate(random.usize(18..=30));
            text.push(b'Z');
            let at = random.usize(..2 * text.len());
            if let Some(damaged) = text.get_mut(at) {
                *damaged = random.choice(*b"0123456789:.-+ TZ").unwrap();
            }
            assert_eq!(parser.parse(&text), Time::from_rfc3339(str::from_utf8(&text).unwrap()), "{text:?}");
        }
    }
}
