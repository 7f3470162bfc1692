//! Durations, clock times and dates.

use chrono::{Datelike, NaiveDate};

use super::{DASH, text};
use crate::model::{Cycle, Day, Span, Time, Zone};

/// "1 h 12 min": the two largest units, without a sign.
pub fn span(span: Span) -> String {
    let seconds = span.abs().secs_f64();
    // Each bound lies just below the next unit, so that 59 min 59.7 s is rounded to "1 h".
    let split = |unit: f64, units_per_larger: u64| {
        let units = (seconds / unit).round() as u64;
        (units / units_per_larger, units % units_per_larger)
    };
    match seconds {
        ..0.9995 if seconds > 0.0 => text!(duration_millis, millis = format!("{:.0}", (seconds * 1e3).max(1.0))),
        ..9.95 => text!(duration_seconds, seconds = ((seconds * 10.0).round() / 10.0).to_string()),
        ..3_599.5 => match split(1.0, 60) {
            (0, seconds) => text!(duration_seconds, seconds),
            (minutes, seconds) => text!(duration_minutes, minutes, seconds),
        },
        ..86_370.0 => {
            let (hours, minutes) = split(60.0, 60);
            text!(duration_hours, hours, minutes)
        }
        _ => {
            let (days, hours) = split(3_600.0, 24);
            text!(duration_days, days, hours)
        }
    }
}

/// "14 min", for a difference whose seconds are noise.
pub fn rough_span(exact: Span) -> String {
    let minutes = (exact.secs_f64() / 60.0).round() as i64;
    span(if minutes.abs() < 2 { exact } else { Span::seconds(minutes * 60) })
}

pub fn span_or_dash(value: Option<Span>) -> String {
    value.map_or_else(|| DASH.to_owned(), span)
}

/// "+14 min", "−3 s"
pub fn change(by: Span) -> String {
    let sign = match by.0 {
        ..0 => "−",
        0 => "",
        1.. => "+",
    };
    format!("{sign}{}", span(by))
}

/// "00:13 +1 d", for a time counted from a cycle's midnight.
pub fn clock(since_midnight: Span) -> String {
    const MINUTES_PER_DAY: i64 = 1_440;
    let minutes = (since_midnight.secs_f64() / 60.0).round() as i64;
    let of_day = minutes.rem_euclid(MINUTES_PER_DAY);
    with_day_offset(format!("{:02}:{:02}", of_day / 60, of_day % 60), minutes.div_euclid(MINUTES_PER_DAY))
}

/// "00:13:07 +1 d", for a place where the cycle is named nearby.
pub fn time_on(cycle: Cycle, time: Time, zone: Zone) -> String {
    let wall = zone.wall(time);
    with_day_offset(wall.format("%H:%M:%S").to_string(), (wall.date() - cycle.day_in(zone).date()).num_days())
}

fn with_day_offset(clock: String, days: i64) -> String {
    match days {
        0 => clock,
        ..0 => text!(clock_days_earlier, clock, days = (-days).to_string()),
        1.. => text!(clock_days_later, clock, days = days.to_string()),
    }
}

/// "17 Dec 04:40:12"
pub fn moment(time: Time, zone: Zone) -> String {
    let wall = zone.wall(time);
    text!(date_and_time, date = short_date(wall.date()), clock = wall.format("%H:%M:%S").to_string())
}

/// "Day 3", if the date stands for a day of a simulation that counts seconds from zero.
fn simulated_day(date: NaiveDate) -> Option<String> {
    let is_simulated = Day::from_date(date).is_some_and(Day::is_relative);
    is_simulated.then(|| text!(date_simulated, number = (date.to_epoch_days() + 1).to_string()))
}

fn month(date: NaiveDate) -> String {
    text!(date_month, month = date.month())
}

/// "17 Dec"
pub fn short_date(date: NaiveDate) -> String {
    simulated_day(date).unwrap_or_else(|| text!(date_short, day = date.day(), month = month(date)))
}

/// "17 Dec 2020"
pub fn full_date(date: NaiveDate) -> String {
    simulated_day(date)
        .unwrap_or_else(|| text!(date_full, day = date.day(), month = month(date), year = date.year().to_string()))
}

/// "Thu 17 Dec 2020"
pub fn day(day: Day) -> String {
    let date = day.date();
    simulated_day(date).unwrap_or_else(|| {
        text!(date_with_weekday, weekday = date.weekday().number_from_monday(), date = full_date(date))
    })
}

/// "Thu 17 Dec 2020", or "Thu 17 Dec 2020 06:00 UTC". An instant is its cycle's name, and so the same in every zone.
pub fn cycle(cycle: Cycle) -> String {
    with_clock(cycle, day)
}

/// "17 Dec", or "17 Dec 06:00 UTC".
pub fn short_cycle(cycle: Cycle) -> String {
    with_clock(cycle, |day| short_date(day.date()))
}

/// "17 Dec 2020", or "17 Dec 2020 06:00 UTC".
pub fn cycle_with_year(cycle: Cycle) -> String {
    with_clock(cycle, |day| days(day, day))
}

/// It has its year only if several years are loaded.
pub fn brief_cycle(cycle: Cycle, spans_years: bool) -> String {
    if spans_years { cycle_with_year(cycle) } else { short_cycle(cycle) }
}

/// "1 – 31 Dec 2020", or "17 Dec 2020 06:00 UTC – 18 Dec 2020", with both ends included.
pub fn cycles(first: Cycle, last: Cycle) -> String {
    if !first.is_instant() && !last.is_instant() {
        days(first.day(), last.day())
    } else if first == last {
        cycle_with_year(first)
    } else {
        text!(dates_range, first = cycle_with_year(first), last = cycle_with_year(last))
    }
}

fn with_clock(cycle: Cycle, date: impl Fn(Day) -> String) -> String {
    let date = date(cycle.day_in(Zone::UTC));
    match cycle.instant() {
        Some(instant) => text!(cycle_instant, date, clock = instant.utc().format("%H:%M").to_string()),
        None => date,
    }
}

/// "1 – 31 Dec 2020", with both days included.
pub fn days(first: Day, last: Day) -> String {
    let [from, to] = [first, last].map(Day::date);
    if let Some((first, last)) = simulated_day(from).zip(simulated_day(to)) {
        return if from == to { first } else { text!(dates_range, first, last) };
    }
    let year = to.year().to_string();
    if from == to {
        full_date(to)
    } else if from.year() != to.year() {
        text!(dates_range, first = full_date(from), last = full_date(to))
    } else if from.month() != to.month() {
        text!(dates_within_year, first = short_date(from), last = short_date(to), year)
    } else {
        text!(dates_within_month, first_day = from.day(), last_day = to.day(), month = month(to), year)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_take_their_two_largest_units() {
        for (seconds, text) in [
            (0.0, "0 s"),
            (0.241, "241 ms"),
            (4.66, "4.7 s"),
            (59.6, "1 min"),
            (614.0, "10 min 14 s"),
            (3_599.7, "1 h"),
            (4_320.0, "1 h 12 min"),
            (-4_320.0, "1 h 12 min"),
            (93_784.0, "1 d 2 h"),
        ] {
            assert_eq!(span(Span::from_secs_f64(seconds)), text);
        }
    }

    #[test]
    fn clocks_name_the_day_when_it_is_not_the_cycles() {
        assert_eq!(clock(Span::seconds(16_800)), "04:40");
        assert_eq!(clock(Span::seconds(87_180)), "00:13 +1 d");
        assert_eq!(clock(Span::seconds(-3_600)), "23:00 −1 d");
    }

    #[test]
    fn every_day_of_a_year_is_written_as_strftime_writes_it() {
        let first: Day = "2028-01-01".parse().unwrap();
        for date in first.until(first.plus(366)) {
            assert_eq!(day(date), date.date().format("%a %-d %b %Y").to_string());
        }
    }

    #[test]
    fn a_range_of_days_does_not_repeat_its_month_or_year() {
        let range = |first: &str, last: &str| days(first.parse().unwrap(), last.parse().unwrap());
        assert_eq!(range("2020-12-01", "2020-12-01"), "1 Dec 2020");
        assert_eq!(range("2020-12-01", "2020-12-31"), "1 – 31 Dec 2020");
        assert_eq!(range("2020-11-30", "2020-12-31"), "30 Nov – 31 Dec 2020");
        assert_eq!(range("2020-12-31", "2021-01-01"), "31 Dec 2020 – 1 Jan 2021");
        assert_eq!(range("1970-01-01", "1970-01-03"), "Day 1 – Day 3");
    }
}
