//! Users' text, made safe to show and put in a natural order.

use std::borrow::Cow;
use std::cmp::Ordering;

/// Compares names as a person counts them: `n9` comes before `n10`.
pub fn in_counting_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a, b).then(a.cmp(b))
}

/// Whether a character could steer a terminal, or reverse the text around it.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn is_printable(text: &str) -> bool {
    // A fold has no early exit, which lets the compiler test many bytes at once.
    let is_plain_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    is_plain_ascii || !text.contains(is_control)
}

/// The text with its control characters spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if is_printable(text) {
        return text.into();
    }
    text.chars().map(|c| if is_control(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The start of some input, on one line and safe to print.
pub fn excerpt(bytes: &[u8], max_chars: usize) -> String {
    let bytes = bytes.trim_ascii();
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(char::MAX_LEN_UTF8 * (max_chars + 1))]);
    let mut text = head.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    if let Some((cut, _)) = text.char_indices().nth(max_chars) {
        text.replace_range(cut.., "…");
    }
    printable(&text).into_owned()
}

/// Whether the two differ in nothing but letter case.
pub fn is_same_word(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excerpts_are_short_and_cannot_steer_a_terminal() {
        assert_eq!(excerpt(b" a\x1b[2J\n  b\xff tail", 9), "a\\u{1b}[2J b\u{fffd} …");
    }
}
