//! Finds the records in a stream of JSON: one to a line, in an array, pretty-printed one after another, or in a list
//! inside a reply.
//!
//! It only finds where each starts and ends, and where to go on after damage. A format's reader says what is inside.

mod extent;
pub mod split;

use memchr::memmem;

/// Whether `text` has a member with this key, which is given with its quotes.
pub fn has_key(text: &[u8], quoted_key: &str) -> bool {
    memmem::find_iter(text, quoted_key).any(|at| text[at + quoted_key.len()..].trim_ascii_start().starts_with(b":"))
}
