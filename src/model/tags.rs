//! The labels that only one table knows, such as `region=north`. An attempt keeps all of its own as one text.
//!
//! Few attempts differ in them, so the text is interned like any name, and costs one column however many keys there are.

use super::Dimension;

/// These are ASCII's separators of records and of units, which [`join`] takes out of keys and values.
const BETWEEN_TAGS: char = '\u{1e}';
const AFTER_KEY: char = '\u{1f}';

/// The fields that stand beside a tag's in the output of `runs` and `usage`, as far as they are no dimension's key.
#[rustfmt::skip]
const OUTPUT_FIELDS: [&str; 39] = [
    "cycle", "attempt", "submitted", "started", "ended", "wait_s", "run_s", "resources", "server", "job", "reason",
    "group", "cycle_time", "queued_s", "jobs", "failed", "core_hours", "gpu_hours", "mean_wait_s", "mean_queued_s",
    "median_queued_s", "p90_queued_s", "cpu_efficiency", "memory_efficiency", "time_efficiency", "run_hours",
    "cpu_jobs", "memory_jobs", "time_jobs", "completed", "unused_core_hours", "requested_cores", "suggested_cores",
    "requested_memory_bytes", "suggested_memory_bytes", "requested_time_limit_s", "suggested_time_limit_s",
    "out_of_memory", "timed_out",
];

/// Whether the key means something else in options or output, so that no tag may have it.
pub fn is_reserved_key(key: &str) -> bool {
    OUTPUT_FIELDS.contains(&key) || !matches!(key.parse(), Ok(Dimension::Tag(_)))
}

/// Leaves out the tags that have no value.
pub fn join(tags: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let clean = |part: &str| part.replace([BETWEEN_TAGS, AFTER_KEY], " ");
    let mut text = String::new();
    for (key, value) in tags.into_iter().filter(|(_, value)| !value.as_ref().is_empty()) {
        text.extend((!text.is_empty()).then_some(BETWEEN_TAGS));
        text += &format!("{}{AFTER_KEY}{}", clean(key.as_ref()), clean(value.as_ref()));
    }
    text
}

/// Each key with its value.
pub fn split(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(BETWEEN_TAGS).filter_map(|tag| tag.split_once(AFTER_KEY))
}

/// It is empty if there is no such tag.
pub fn value<'a>(text: &'a str, key: &str) -> &'a str {
    split(text).find(|&(own, _)| own == key).map_or("", |(_, value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_come_back_whatever_they_hold() {
        let text = join([("a=b", "c,d"), ("empty", ""), ("odd", "x\u{1e}y\u{1f}z")]);
        assert_eq!(Vec::from_iter(split(&text)), [("a=b", "c,d"), ("odd", "x y z")]);
        assert_eq!([value(&text, "odd"), value(&text, "empty")], ["x y z", ""]);
    }
}
