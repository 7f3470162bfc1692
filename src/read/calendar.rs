//! A clock's readings as instants. Most are on a day that was seen before, and then need only an addition.

use chrono::{NaiveDate, NaiveDateTime};

use crate::model::{Span, Time, Zone};

/// A date and a time of day as they are written, which need not exist.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub date: [u32; 3],
    pub clock: [u32; 3],
}

pub fn wall(Numbers { date: [year, month, day], clock: [hour, minute, second] }: Numbers) -> Option<NaiveDateTime> {
    NaiveDate::from_ymd_opt(year as i32, month, day)?.and_hms_opt(hour, minute, second)
}

pub struct Calendar {
    zone: Zone,
    /// By day of the month: the latest such date and, if the clocks did not change on it, its midnight.
    seen: [([u32; 3], Option<Time>); 32],
}

impl Calendar {
    pub fn of(zone: Zone) -> Calendar {
        Calendar { zone, seen: [([0; 3], None); 32] }
    }

    /// As [`Zone::instants`].
    #[inline]
    pub fn instants(&mut self, numbers @ Numbers { date, clock }: Numbers) -> Option<[Time; 2]> {
        let (seen, midnight) = &mut self.seen[date[2] as usize % 32];
        if (seen[0], seen[1], seen[2]) != (date[0], date[1], date[2]) {
            (*seen, *midnight) = (date, steady_midnight(self.zone, date));
        }
        match (*midnight, clock) {
            (Some(midnight), [hour @ ..24, minute @ ..60, second @ ..60]) => {
                Some([midnight + Span::seconds((3_600 * hour + 60 * minute + second).into()); 2])
            }
            _ => self.zone.instants(wall(numbers)?),
        }
    }
}

#[cold]
fn steady_midnight(zone: Zone, date: [u32; 3]) -> Option<Time> {
    let [[first, first_again], [last, last_again]] = [
        zone.instants(wall(Numbers { date, clock: [0; 3] })?)?,
        zone.instants(wall(Numbers { date, clock: [23, 59, 59] })?)?,
    ];
    (first == first_again && last == last_again && last - first == Span::DAY - Span::SECOND).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_zone_also_where_clocks_change_at_midnight_or_skip_a_day() {
        let mut random = fastrand::Rng::with_seed(8);
        for zone in
            ["UTC", "Europe/Berlin", "America/Sao_Paulo", "America/Havana", "Pacific/Apia", "Australia/Lord_Howe"]
        {
            let mut calendar = Calendar::of(zone.parse().unwrap());
            for _ in 0..40_000 {
                let date = [random.choice([1969, 2011, 2011, 2018]).unwrap(), random.u32(..14), random.u32(..34)];
                let numbers =
                    Numbers { date, clock: [(random.u32(..7) + 22) % 25, random.u32(..61), random.u32(..61)] };
                let expected = wall(numbers).and_then(|wall| calendar.zone.instants(wall));
                assert_eq!(calendar.instants(numbers), expected, "{zone} {date:?} {:?}", numbers.clock);
            }
        }
    }
}
