//! The classes into which cores, run times and dates fall. Each has a key for options, output and addresses.

use chrono::{Datelike, Months, NaiveDate, Weekday};
use serde::{Deserialize, Serialize};

use super::{Day, Span};

/// Cores in powers of two: 1, 2, 3 to 4, 5 to 8, and so on. It holds the exponent of the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SizeClass(pub u8);

impl SizeClass {
    pub fn of(cores: f64) -> SizeClass {
        SizeClass(u64::from(cores.ceil() as u32).next_power_of_two().trailing_zeros() as u8)
    }

    pub fn fewest_and_most(self) -> (u64, u64) {
        let most = 1 << self.0;
        (most / 2 + 1, most)
    }

    /// `2` or `5-8`
    pub fn key(self) -> String {
        match self.fewest_and_most() {
            (fewest, most) if fewest == most => most.to_string(),
            (fewest, most) => format!("{fewest}-{most}"),
        }
    }

    /// A bare number of cores stands for its class.
    pub fn with_key(key: &str) -> Option<SizeClass> {
        let most = key.rsplit('-').next()?;
        Some(SizeClass::of(most.parse::<u32>().ok()?.into())).filter(|class| most == key || class.key() == key)
    }
}

/// It holds a place in [`LengthClass::KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LengthClass(pub u8);

impl LengthClass {
    pub const KEYS: [&str; 6] = ["0-1m", "1m-10m", "10m-1h", "1h-4h", "4h-24h", "24h+"];
    const BOUNDS: [Span; 5] = [Span::MINUTE, Span::seconds(600), Span::HOUR, Span::seconds(4 * 3_600), Span::DAY];

    pub fn of(run_time: Span) -> LengthClass {
        LengthClass(LengthClass::BOUNDS.partition_point(|&bound| bound <= run_time) as u8)
    }

    /// Its shortest run time, and the shortest of the next class.
    pub fn bounds(self) -> (Option<Span>, Option<Span>) {
        let bound = |place: usize| LengthClass::BOUNDS.get(place).copied();
        (usize::from(self.0).checked_sub(1).and_then(bound), bound(self.0.into()))
    }

    pub fn key(self) -> &'static str {
        LengthClass::KEYS[usize::from(self.0)]
    }

    pub fn with_key(key: &str) -> Option<LengthClass> {
        LengthClass::KEYS.iter().position(|own| own.eq_ignore_ascii_case(key)).map(|place| LengthClass(place as u8))
    }
}

/// A stretch of the calendar. Weeks are ISO's, and begin on Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Period {
    Day,
    Week,
    Month,
}

impl Period {
    /// The first day of the period that holds `day`, and the first of the next.
    pub fn around(self, day: Day) -> (Day, Day) {
        let (days_in, length) = match self {
            Period::Day => (0, 1),
            Period::Week => (day.weekday() as i32, 7),
            Period::Month => {
                let first = day.date().with_day(1).expect("every month has a first");
                (day.date().day0() as i32, (first + Months::new(1) - first).num_days() as i32)
            }
        };
        (day.plus(-days_in), day.plus(length - days_in))
    }

    /// `2026-03-10`, `2026-W11` or `2026-03`
    pub fn key(self, day: Day) -> String {
        let date = day.date();
        match self {
            Period::Day => day.to_string(),
            Period::Week => format!("{}-W{:02}", date.iso_week().year(), date.iso_week().week()),
            Period::Month => format!("{}-{:02}", date.year(), date.month()),
        }
    }

    /// A day of the period with this key. Any of its dates will do as a key.
    pub fn day_with_key(self, key: &str) -> Option<Day> {
        let by_number = || {
            let (year, rest) = key.split_once('-')?;
            let year = year.parse().ok()?;
            Day::from_date(match self {
                Period::Day => None,
                Period::Week => {
                    NaiveDate::from_isoywd_opt(year, rest.strip_prefix(['W', 'w'])?.parse().ok()?, Weekday::Mon)
                }
                Period::Month => NaiveDate::from_ymd_opt(year, rest.parse().ok()?, 1),
            }?)
        };
        by_number().or_else(|| key.parse().ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_powers_of_two_and_come_back_from_their_keys() {
        let classes = [1.0, 2.0, 3.0, 4.0, 5.0, 128.0, 129.0].map(SizeClass::of);
        assert_eq!(classes.map(SizeClass::key), ["1", "2", "3-4", "3-4", "5-8", "65-128", "129-256"]);
        assert!(classes.iter().all(|&class| SizeClass::with_key(&class.key()) == Some(class)));
        assert_eq!(["6", "4-8", "x"].map(SizeClass::with_key), [Some(SizeClass(3)), None, None]);
    }

    #[test]
    fn a_run_time_on_a_bound_is_in_the_longer_class() {
        let keys = [0, 59, 60, 86_400].map(|seconds| LengthClass::of(Span::seconds(seconds)).key());
        assert_eq!(keys, ["0-1m", "0-1m", "1m-10m", "24h+"]);
    }

    #[test]
    fn periods_follow_the_calendar() {
        let day = |text: &str| text.parse::<Day>().unwrap();
        for (period, key, first, end) in [
            (Period::Day, "2027-01-02", "2027-01-02", "2027-01-03"),
            (Period::Week, "2026-W53", "2026-12-28", "2027-01-04"),
            (Period::Month, "2027-01", "2027-01-01", "2027-02-01"),
        ] {
            assert_eq!(period.key(day("2027-01-02")), key);
            assert_eq!(period.around(period.day_with_key(key).unwrap()), (day(first), day(end)));
        }
    }
}
