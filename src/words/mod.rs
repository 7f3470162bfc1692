//! All wording, from one catalogue, and figures and times as people write them.
//!
//! This layer lies below `read`, because a reader reports damage in phrases. `present` words everything else.

mod bundles;
#[doc(hidden)]
pub mod catalogue;
mod figures;
mod language;
mod phrase;
mod terms;
mod times;

pub use crate::{catalogue_phrase as phrase, catalogue_text as text};
#[cfg(target_arch = "wasm32")]
pub use bundles::fetched;
pub use figures::{amount, bytes, count, millis, percent, rough_amount};
pub use language::Language;
pub use terms::{attribute, dimension, dimension_value, outcome, problem, resource, target};
pub use times::{
    brief_cycle, change, clock, cycle, cycle_with_year, cycles, day, days, full_date, moment, rough_span, short_cycle,
    short_date, span, span_or_dash, time_on,
};

/// What a table or a tile shows for a value that is not known.
pub const DASH: &str = "–";

/// Joins whole sentences into a paragraph. Empty ones are left out.
pub fn paragraph(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    join(sentences, |first, second| text!(join_sentences, first, second))
}

/// "a, b, c"
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    join(items, |first, second| text!(join_list, first, second))
}

/// "a, b, and c"
pub fn list_with_and(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop();
    let last = last.as_ref().map_or("", AsRef::as_ref);
    join([&*list(items), last], |first, second| text!(join_last_of_list, first, second))
}

fn join(parts: impl IntoIterator<Item = impl AsRef<str>>, pair: fn(&str, &str) -> String) -> String {
    let separator = pair("", "");
    let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.as_ref().is_empty()));
    Vec::from_iter(parts.iter().map(AsRef::as_ref)).join(&separator)
}

/// The text before and after one placeholder, for a sentence that has a link or other markup there.
///
/// `sentence` must put its argument into that placeholder.
pub fn around(sentence: impl FnOnce(&str) -> String) -> (String, String) {
    /// Unicode's stand-in for an embedded object.
    const SLOT: &str = "\u{fffc}";
    let sentence = sentence(SLOT);
    let (before, after) = sentence.split_once(SLOT).unwrap_or((&sentence, ""));
    (before.to_owned(), after.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_joined_without_the_empty_ones() {
        assert_eq!(paragraph(["One.", "", "Two."]), "One. Two.");
        assert_eq!(list(["a", "b", "c"]), "a, b, c");
        assert_eq!([&["a"][..], &["a", "b"], &["a", "b", "c"]].map(list_with_and), ["a", "a, and b", "a, b, and c"]);
    }

    #[test]
    fn text_in_a_placeholder_cannot_steer_a_terminal() {
        assert_eq!(text!(join_list, first = "a\x1b[2J", second = "{ $b }"), "a\\u{1b}[2J, { $b }");
    }
}
