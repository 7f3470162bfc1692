//! How far a JSON object goes, or the damage that stands in its place.

use memchr::{memchr2_iter, memchr3};

use crate::support::limits;

/// A reply's list of records is at most this many brackets deep, as in `{"hits": {"hits": [`.
const DEEPEST_LIST: usize = 3;
/// An object that starts with the same so many bytes as a broken record is taken for the next record.
const COMPARED_OPENING_BYTES: usize = 8;

pub enum Extent {
    /// The object is closed after so many bytes.
    Whole(usize),
    /// It is a reply, whose list of records opens after so many bytes.
    UpToList(usize),
    /// It has a sign that it was cut off, and that another record follows.
    Broken,
    /// The text ends inside it.
    Unclosed,
    TooDeep,
}

/// Matches the brackets of the object at the start of `text`. It stops at the first sign that the object was cut off,
/// so that the records after it are not mistaken for its inside.
///
/// `closers` are the brackets that must yet close, the innermost last. `list_key` is the quoted key of a reply's list.
pub fn measure(text: &[u8], closers: &mut Vec<u8>, list_key: Option<&[u8]>) -> Extent {
    // The object stands where a value may, as it would after a colon.
    let mut previous = b':';
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b' ' | b'\t' | b'\r' => continue,
            // Only a record has its opening brace at the very start of a line.
            b'\n' if text.get(at) == Some(&b'{') => return Extent::Broken,
            b'\n' => continue,
            b',' | b':' => {}
            b'}' | b']' => {
                if closers.pop() != Some(byte) {
                    return Extent::Broken;
                }
                if closers.is_empty() {
                    return Extent::Whole(at);
                }
            }
            _ if previous == b'"' => return Extent::Broken,
            b'{' | b'[' => {
                let is_value = previous == b':' || (closers.last() == Some(&b']') && matches!(previous, b'[' | b','));
                if !is_value {
                    return Extent::Broken;
                }
                closers.push(if byte == b'{' { b'}' } else { b']' });
                if closers.len() > limits::JSON_DEPTH {
                    return Extent::TooDeep;
                }
                let may_be_list = byte == b'[' && closers.len() <= DEEPEST_LIST;
                if may_be_list && list_key.is_some_and(|key| ends_in_key(&text[..at - 1], key)) {
                    return Extent::UpToList(at);
                }
            }
            b'"' => match end_of_string(text, at) {
                Ok(end) => at = end,
                Err(damage) => return damage,
            },
            _ => {}
        }
        previous = byte;
    }
    Extent::Unclosed
}

/// Whether the text ends in this key and its colon.
fn ends_in_key(text: &[u8], quoted_key: &[u8]) -> bool {
    text.trim_ascii_end().strip_suffix(b":").is_some_and(|before| before.trim_ascii_end().ends_with(quoted_key))
}

/// The position after the closing quote of a string whose content starts at `at`.
#[inline]
fn end_of_string(text: &[u8], mut at: usize) -> Result<usize, Extent> {
    loop {
        at += text.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)).ok_or(Extent::Unclosed)?;
        match text[at] {
            b'"' => return Ok(at + 1),
            b'\\' => at += 2,
            _ => return Err(Extent::Broken),
        }
    }
}

fn opens_object(text: &[u8]) -> bool {
    matches!(text, [b'{', inside @ ..] if inside.trim_ascii_start().starts_with(b"\""))
}

/// The length of the broken record at the start of `text`.
///
/// It goes up to the next line that is no part of a pretty-printed record, or up to the next object that is no member's
/// value, since a crash can leave a whole record in the middle of a line.
pub fn length_of_broken_record(text: &[u8]) -> usize {
    let opening = &text[..text.len().min(COMPARED_OPENING_BYTES)];
    let ends_at = |at: usize| {
        if text[at] == b'\n' {
            return !matches!(text.get(at + 1), Some(b' ' | b'\t' | b'\r' | b'\n' | b'}' | b'"'));
        }
        let (before, after) = text.split_at(at);
        opens_object(after) && (!before.trim_ascii_end().ends_with(b":") || after.starts_with(opening))
    };
    memchr2_iter(b'\n', b'{', text).find(|&at| at > 0 && ends_at(at)).unwrap_or(text.len())
}

/// The length of text that stands between records. It goes up to the end of its line, or up to the next object.
pub fn length_of_stray_text(text: &[u8]) -> usize {
    let ends_at = |at: usize| text[at] == b'\n' || (opens_object(&text[at..]) && !text[..at].ends_with(b"\":"));
    memchr2_iter(b'\n', b'{', text).find(|&at| at > 0 && ends_at(at)).unwrap_or(text.len())
}
