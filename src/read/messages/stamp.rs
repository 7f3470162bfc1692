//! RFC 3339 times, quickly where they are in UTC and on the day of the one before.

use crate::model::{Span, Time, bytes_equal};
use crate::read::scan::three_pairs;

#[derive(Default)]
pub struct Stamps {
    /// `2021-01-01T`, and its midnight.
    day: Option<([u8; 11], Time)>,
}

impl Stamps {
    #[inline]
    pub fn read(&mut self, text: &[u8]) -> Option<Time> {
        let split = text.split_first_chunk().and_then(|(date, clock)| Some((date, since_midnight(clock)?)));
        match (split, self.day) {
            (Some((date, clock)), Some((known, midnight))) if bytes_equal(date, &known) => {
                Time::from_nanos(midnight.nanos() + clock.0)
            }
            _ => {
                let time = Time::from_rfc3339(str::from_utf8(text).ok()?)?;
                self.day = split.map(|(date, clock)| (*date, time - clock));
                Some(time)
            }
        }
    }
}

/// `04:51:15.825Z`
#[inline]
fn since_midnight(text: &[u8]) -> Option<Span> {
    const NANOS_IN_LAST_DIGIT: [u32; 9] = [100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1];
    let (clock, rest) = text.split_first_chunk()?;
    let [hours, minutes, seconds] = three_pairs(*clock, b':')?;
    let nanos = match rest {
        b"Z" => 0,
        [b'.', digits @ .., b'Z'] if (1..=9).contains(&digits.len()) => {
            let next = |number: u32, digit: &u8| digit.is_ascii_digit().then(|| 10 * number + u32::from(digit - b'0'));
            digits.iter().try_fold(0, next)? * NANOS_IN_LAST_DIGIT[digits.len() - 1]
        }
        _ => return None,
    };
    (hours < 24 && minutes < 60 && seconds < 60)
        .then(|| Span(i64::from(3_600 * hours + 60 * minutes + seconds) * Span::SECOND.0 + i64::from(nanos)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_any_text_as_chrono_does() {
        let (mut random, mut stamps) = (fastrand::Rng::with_seed(1), Stamps::default());
        for _ in 0..30_000 {
            let mut text = b"2021-01-01T23:59:50.1234567891".to_vec();
            text.truncate(random.usize(18..=30));
            text.push(b'Z');
            let at = random.usize(..2 * text.len());
            text.get_mut(at).into_iter().for_each(|byte| *byte = random.choice(*b"0123456789:.-+ TZ").unwrap());
            assert_eq!(stamps.read(&text), Time::from_rfc3339(str::from_utf8(&text).unwrap()), "{text:?}");
        }
    }
}
