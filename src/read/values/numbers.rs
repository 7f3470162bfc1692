//! Numbers with either decimal mark, and with or without separators between thousands.

use super::error::ValueError;
use super::evidence::Evidence;
use crate::read::options::DecimalMark;

/// What some countries put between thousands, in place of a point or a comma.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

fn is_separator(character: char) -> bool {
    character == '.' || character == ',' || SPACERS.contains(&character)
}

/// Whether it has digits, and beside them nothing but separators and a sign.
fn is_digits_and_separators(text: &str) -> bool {
    let unsigned = text.trim_start_matches(['-', '+']);
    unsigned.chars().all(|c| c.is_ascii_digit() || is_separator(c)) && unsigned.contains(|c: char| c.is_ascii_digit())
}

/// Whether each separator in it could be one between thousands.
fn is_grouped_in_thousands(text: &str) -> bool {
    let mut groups = text.trim_start_matches(['-', '+']).split(|c: char| !c.is_ascii_digit());
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3)
}

pub fn mark_shown(text: &str) -> Evidence<DecimalMark> {
    let last = memchr::memrchr2(b'.', b',', text.as_bytes()).filter(|_| is_digits_and_separators(text));
    let Some(last) = last else { return Evidence::None };
    let (before, last_mark) = (&text[..last], &text[last..=last]);
    let (same, other) = match last_mark {
        "." => (DecimalMark::Point, DecimalMark::Comma),
        _ => (DecimalMark::Comma, DecimalMark::Point),
    };
    if before.contains(last_mark) {
        // A mark that comes twice stands between thousands, or else the text is a date or the like.
        if is_grouped_in_thousands(text) { Evidence::Shows(other) } else { Evidence::None }
    } else if is_grouped_in_thousands(text) && before.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit()) {
        Evidence::Ambiguous
    } else {
        Evidence::Shows(same)
    }
}

/// The file's decimal mark counts only for a number that does not show its own.
pub fn parse(text: &str, files_mark: Option<DecimalMark>) -> Result<f64, ValueError> {
    if !is_digits_and_separators(text) {
        // It may have an exponent.
        return parse_plain(&text.replace(',', "."));
    }
    let mark = match (mark_shown(text), files_mark) {
        (Evidence::None, _) if text.contains(['.', ',']) => return Err(ValueError::NotANumber),
        (Evidence::Ambiguous, None) if text.contains(',') => return Err(ValueError::AmbiguousComma),
        (Evidence::Shows(DecimalMark::Comma), _) | (Evidence::Ambiguous, Some(DecimalMark::Comma)) => ',',
        _ => '.',
    };
    let (whole, fraction) = text.rsplit_once(mark).unwrap_or((text, ""));
    let has_separators = whole.contains(is_separator);
    if !has_separators && mark == '.' {
        parse_plain(text)
    } else if has_separators && !is_grouped_in_thousands(whole) {
        Err(ValueError::NotANumber)
    } else {
        parse_plain(&format!("{}.{fraction}", whole.replace(is_separator, "")))
    }
}

fn parse_plain(text: &str) -> Result<f64, ValueError> {
    text.parse::<f64>().ok().filter(|number| number.is_finite()).ok_or(ValueError::NotANumber)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_shows_its_own_mark_where_it_can() {
        let read = |text| parse(text, None);
        for text in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.50", "1.2345E3", "+1234.500"] {
            assert_eq!(read(text), Ok(1234.5), "{text}");
        }
        assert_eq!([read("1,234,567"), read("0,125"), read("1.250")], [Ok(1_234_567.0), Ok(0.125), Ok(1.25)]);
        assert_eq!(read("1,250"), Err(ValueError::AmbiguousComma));
        assert_eq!([read("12.10.2026"), read("inf")], [Err(ValueError::NotANumber); 2]);
    }
}
