//! A snapshot's title and its list of contents, in the receiver's language.
//!
//! A snapshot keeps both in English, and they are names and counts. A part is worded anew only if English words the same
//! numbers in just that way, so anything else stays as it is.

use crate::analysis::summary::Summary;
use crate::model::{Phrase, SnapshotInfo};
use crate::support::text::printable;
use crate::words::{Language, phrase, text};

/// What stands between the parts of a title.
const TITLE_SEPARATOR: &str = " · ";
/// Runlens writes no more. Each part nests the phrase one deeper, so a made-up title must not have thousands.
const MAX_PARTS: usize = 8;

/// The parts that a title or a list of contents can have, each from its one number.
const WORDINGS: [fn(u64) -> Phrase; 18] = [
    |count| phrase!(sources_count_files, count),
    |count| phrase!(sources_count_records, count),
    |count| phrase!(sources_count_attempts, count),
    |count| phrase!(count_tasks, count),
    |count| phrase!(format_count_messages, count),
    |count| phrase!(format_count_lines, count),
    |count| phrase!(format_count_jobs, count),
    |count| phrase!(format_count_rows, count),
    |count| phrase!(format_count_nodes, count),
    |count| phrase!(contents_dispatched, count),
    |count| phrase!(contents_samples, count),
    |count| phrase!(contents_pilots, count),
    |count| phrase!(contents_listed, count),
    |count| phrase!(contents_machines, count),
    |count| phrase!(contents_listed_nodes, count),
    |count| phrase!(contents_scenarios, count),
    |_| phrase!(contents_nothing),
    |_| phrase!(snapshot_renamed),
];

/// The whole numbers in an English text, and then zeros.
fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).chain(std::iter::repeat(0))
}

fn is_worded_as(part: &str, phrase: &Phrase) -> bool {
    phrase.in_english() == part
}

fn count_reworded(part: &str) -> Phrase {
    let count = numbers(part).next().unwrap_or_default();
    let mut phrases = WORDINGS.iter().map(|wording| wording(count));
    phrases.find(|phrase| is_worded_as(part, phrase)).unwrap_or_else(|| Phrase::text(printable(part)))
}

impl SnapshotInfo {
    /// "messages.ndjson · 3,214 messages · 34 tasks"
    pub fn shown_title(&self) -> Phrase {
        let parts = self.title.splitn(MAX_PARTS, TITLE_SEPARATOR).map(count_reworded);
        parts.reduce(|name, records| phrase!(sources_headline, name, records)).unwrap_or(Phrase::EMPTY)
    }

    /// "31 attempts of 1 task, 1 – 31 Dec 2020". `loaded` gives the dates.
    pub fn shown_contents(&self, loaded: &Summary) -> Phrase {
        let part_reworded = |part: &str| {
            let mut numbers = numbers(part);
            let [attempts, tasks] = [(); 2].map(|()| numbers.next().unwrap_or_default());
            let days = loaded.first_and_last_cycle.map(|(first, last)| Phrase::Days(first, last));
            let log = days.map(|days| phrase!(contents_log, attempts, tasks, days));
            log.filter(|log| is_worded_as(part, log)).unwrap_or_else(|| count_reworded(part))
        };
        let separator = Language::English.during(|| text!(join_contents, first = "", second = ""));
        let parts = self.extract.splitn(MAX_PARTS, &separator).map(part_reworded);
        parts.reduce(|first, second| phrase!(join_contents, first, second)).unwrap_or(Phrase::EMPTY)
    }
}
