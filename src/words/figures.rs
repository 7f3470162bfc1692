//! Numbers, shares and sizes.

use super::{change, clock, span, text};
use crate::model::{Span, Unit};

const SECONDS_PER_YEAR: f64 = 365.25 * 86_400.0;

impl Unit {
    /// The value as people write it in this unit.
    pub fn text(self, value: f64) -> String {
        let tenths = |value: f64| amount((10.0 * value).round() / 10.0);
        match self {
            Unit::Amount | Unit::Count => amount(value),
            Unit::Hours => rough_amount(value),
            Unit::Share => percent(value),
            Unit::Millis if value >= 10_000.0 => Unit::Seconds.text(value / 1e3),
            Unit::Millis => text!(duration_millis, millis = tenths(value)),
            Unit::Rate => {
                let prefixes = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
                let (size, symbol) = prefixes.into_iter().find(|&(size, _)| value >= size).unwrap_or((1.0, "B"));
                format!("{} {symbol}/s", amount((10.0 * value / size).round() / 10.0))
            }
            Unit::Memory => {
                let symbols = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
                let power = ((value.max(1.0).log2() / 10.0) as usize).min(symbols.len() - 1);
                format!("{} {}", tenths(value / 1024_f64.powi(power as i32)), symbols[power])
            }
            Unit::Seconds if value > 100.0 * SECONDS_PER_YEAR => {
                text!(duration_years, years = amount(value / SECONDS_PER_YEAR))
            }
            Unit::Seconds => span(Span::from_secs_f64(value)),
            Unit::CoreSeconds => {
                let hours = match value / Span::HOUR.secs_f64() {
                    hours @ 100.0.. => amount(hours.round()),
                    hours @ 1.0.. => tenths(hours),
                    hours => amount(hours),
                };
                text!(balance_core_hours, hours)
            }
            Unit::Offset => change(Span::from_secs_f64(value)),
            Unit::Clock => clock(Span::from_secs_f64(value)),
        }
    }
}

/// "18.5", "0.0123", "1,234.5", "56,789": larger values get fewer decimals, and those below 1 three significant digits.
pub fn amount(value: f64) -> String {
    let size = value.abs();
    let decimals = match size {
        10_000.0.. => 0,
        1_000.0.. => 1,
        1.0.. | 0.0 => 2,
        _ => (2.0 - size.log10().floor()).min(12.0) as usize,
    };
    let digits = format!("{size:.decimals$}");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let sign = if value < 0.0 { "−" } else { "" };
    format!("{sign}{}.{fraction}", with_separators(whole)).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// "1,235", "18.5", "0.25": a sum of many things, whose last digits say nothing.
pub fn rough_amount(value: f64) -> String {
    match value.abs() {
        100.0.. => amount(value.round()),
        1.0.. => amount((10.0 * value).round() / 10.0),
        ..0.005 if value != 0.0 => text!(amount_tiny).to_owned(),
        _ => amount((100.0 * value).round() / 100.0),
    }
}

/// "144%", "2.5%", "0.03%". A share near 0 or 1 gets more decimals, so that it does not pass for none or all.
pub fn percent(share: f64) -> String {
    let percent = if share.is_finite() { 100.0 * share } else { 0.0 };
    let distance_from_none_or_all = percent.min((100.0 - percent).abs());
    let step = match distance_from_none_or_all {
        // So small a difference is a rounding error.
        ..1e-7 if !(1e-12..=50.0).contains(&percent) => 1.0,
        ..0.005 if percent < 50.0 && percent > 0.0 => return text!(share_tiny).to_owned(),
        ..0.005 if percent > 50.0 && percent < 100.0 => return text!(share_nearly_all).to_owned(),
        ..1.0 => 0.01,
        _ if percent < 10.0 => 0.1,
        _ => 1.0,
    };
    format!("{}%", amount((percent / step).round() * step))
}

/// "1,001 ms", for a time that is held against a limit in milliseconds.
pub fn millis(span: Span) -> String {
    Unit::Millis.text(span.0 as f64 / 1e6)
}

/// "1,011,780"
pub fn count(number: impl TryInto<u64>) -> String {
    with_separators(&number.try_into().unwrap_or(0).to_string())
}

fn with_separators(digits: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "323 MB"
pub fn bytes(size: f64) -> String {
    match size {
        ..1e6 => format!("{:.0} kB", (size / 1e3).ceil()),
        ..1e9 => format!("{:.0} MB", size / 1e6),
        _ => format!("{:.1} GB", size / 1e9),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        assert_eq!(text!(count_tasks, count = 1), "1 task");
        assert_eq!(text!(count_tasks, count = 1_011_780), "1,011,780 tasks");
    }

    #[test]
    fn amounts_and_shares_keep_the_digits_that_matter() {
        assert_eq!(
            [18.5, 100.0, 0.012_345, 1_234.56, 56_789.4, 0.0].map(amount),
            ["18.5", "100", "0.0123", "1,234.6", "56,789", "0"]
        );
        assert_eq!(
            [1.44, 0.025, 0.000_3, 1e-7, 0.998, 1.0, 0.0].map(percent),
            ["144%", "2.5%", "0.03%", "under 0.01%", "99.8%", "100%", "0%"]
        );
    }

    #[test]
    fn one_in_very_many_is_neither_none_nor_all() {
        for total in [20_001.0, 354_000.0, 50_000_000.0] {
            assert_eq!([1.0 / total, (total - 1.0) / total].map(percent), ["under 0.01%", "over 99.99%"]);
        }
        assert_eq!(percent(1.0 - f64::EPSILON), "100%");
    }
}
