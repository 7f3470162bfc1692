//! Sizes of memory as people and their tools write them: `8.9 MB`, `4G`, `512Mi`.

/// How many bytes the unit with this name has. Schedulers count memory in powers of 1,024, whatever they call them.
pub fn bytes_in_unit(name: &str) -> Option<f64> {
    let is_among = |text: &str, words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_among(name, &["b", "byte", "bytes"]) {
        return Some(1.0);
    }
    let (prefix, rest) = name.split_at_checked(1)?;
    let power = ["k", "m", "g", "t", "p"].iter().position(|own| own.eq_ignore_ascii_case(prefix))?;
    is_among(rest, &["", "b", "i", "ib"]).then_some((1_u64 << (10 + 10 * power)) as f64)
}

/// The number in a size, and the bytes of its unit if it has one.
pub fn split_size(text: &str) -> (&str, Option<f64>) {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    bytes_in_unit(&text[number.len()..]).map_or((text, None), |bytes| (number.trim_end(), Some(bytes)))
}
