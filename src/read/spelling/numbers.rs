//! Numbers with either decimal mark, and with or without separators between thousands.

use super::{DecimalMark, ValueError, ValueParser};

const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+']);
    digits.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',' || SPACERS.contains(&c))
        && digits.contains(|c: char| c.is_ascii_digit())
}

fn is_grouped(whole: &str) -> bool {
    let mut groups = whole.trim_start_matches(['-', '+']).split(|c: char| !c.is_ascii_digit());
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3)
}

/// `None` if it is no number with a mark, and `Some(None)` if it is one like `1,250`.
pub fn mark_shown(text: &str) -> Option<Option<DecimalMark>> {
    let last = memchr::memrchr2(b'.', b',', text.as_bytes()).filter(|_| is_number(text))?;
    let (mark, other) = match text.as_bytes()[last] {
        b'.' => (DecimalMark::Point, DecimalMark::Comma),
        _ => (DecimalMark::Comma, DecimalMark::Point),
    };
    match &text[..last] {
        before if before.contains(&text[last..=last]) => is_grouped(text).then_some(Some(other)),
        before if is_grouped(text) && before.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(None)
        }
        _ => Some(Some(mark)),
    }
}

impl ValueParser {
    pub fn number(&self, text: &str) -> Result<f64, ValueError> {
        let plain = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite()).ok_or(ValueError::Number);
        if !is_number(text) {
            return plain(&text.replace(',', "."));
        }
        let mark = match (mark_shown(text), self.decimal_mark) {
            (None, _) if text.contains(['.', ',']) => return Err(ValueError::Number),
            (Some(None), None) if text.contains(',') => return Err(ValueError::DecimalMark),
            (Some(Some(DecimalMark::Comma)), _) | (Some(None), Some(DecimalMark::Comma)) => ',',
            _ => '.',
        };
        let (whole, fraction) = text.rsplit_once(mark).unwrap_or((text, ""));
        let is_separator = |c: char| c == '.' || c == ',' || SPACERS.contains(&c);
        match whole.contains(is_separator) {
            false if mark == '.' => plain(text),
            true if !is_grouped(whole) => Err(ValueError::Number),
            _ => plain(&format!("{}.{fraction}", whole.replace(is_separator, ""))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_shows_its_own_mark_where_it_can() {
        let read = |text| ValueParser::default().number(text);
        for text in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.50", "1.2345E3", "+1234.500"] {
            assert_eq!(read(text), Ok(1234.5), "{text}");
        }
        assert_eq!([read("1,234,567"), read("0,125"), read("1.250")], [Ok(1_234_567.0), Ok(0.125), Ok(1.25)]);
        assert_eq!(
            [read("1,250"), read("12.10.2026"), read("inf")],
            [Err(ValueError::DecimalMark), Err(ValueError::Number), Err(ValueError::Number)]
        );
    }

    #[test]
    fn other_numbers_settle_one_that_cannot() {
        for (other, comma, point) in [("12,5", 1.25, 1250.0), ("12.5", 1250.0, 1.25)] {
            let mut spelling = ValueParser::default();
            spelling.learn(other);
            assert_eq!([spelling.number("1,250"), spelling.number("1.250")], [Ok(comma), Ok(point)]);
        }
    }
}
