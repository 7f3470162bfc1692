//! A snapshot's title and its list of contents, in the receiver's language.
//!
//! A snapshot keeps both in English, and they are names and counts. A part is worded anew only if English words the same
//! numbers in just that way, so anything else stays as it is.

use crate::analysis::summary::Summary;
use crate::model::SnapshotInfo;
use crate::support::text::printable;
use crate::words::{self, Language, text};

/// What stands between the parts of a title, in every language.
const TITLE_SEPARATOR: &str = " · ";

/// The parts that a title or a list of contents can have, each from its one number.
const WORDINGS: [fn(u64) -> String; 17] = [
    |count| text!(sources_count_files, count),
    |count| text!(sources_count_records, count),
    |count| text!(sources_count_attempts, count),
    |count| text!(count_tasks, count),
    |count| text!(format_count_messages, count),
    |count| text!(format_count_lines, count),
    |count| text!(format_count_jobs, count),
    |count| text!(format_count_rows, count),
    |count| text!(format_count_nodes, count),
    |count| text!(contents_dispatched, count),
    |count| text!(contents_samples, count),
    |count| text!(contents_pilots, count),
    |count| text!(contents_listed, count),
    |count| text!(contents_machines, count),
    |count| text!(contents_listed_nodes, count),
    |count| text!(contents_scenarios, count),
    |_| text!(snapshot_renamed).to_owned(),
];

/// The whole numbers in an English text, and then zeros.
fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).chain(std::iter::repeat(0))
}

fn reworded(part: &str, wording: &dyn Fn() -> String) -> Option<String> {
    (Language::English.during(wording) == part).then(wording)
}

fn count_reworded(part: &str) -> String {
    let count = numbers(part).next().unwrap_or_default();
    WORDINGS
        .iter()
        .find_map(|wording| reworded(part, &|| wording(count)))
        .unwrap_or_else(|| printable(part).into_owned())
}

impl SnapshotInfo {
    /// "messages.ndjson · 3,214 messages · 34 tasks"
    pub fn shown_title(&self) -> String {
        Vec::from_iter(self.title.split(TITLE_SEPARATOR).map(count_reworded)).join(TITLE_SEPARATOR)
    }

    /// "31 attempts of 1 task, 1 – 31 Dec 2020". `loaded` gives the dates.
    pub fn shown_contents(&self, loaded: &Summary) -> String {
        let part_reworded = |part: &str| {
            let mut numbers = numbers(part);
            let [attempts, tasks] = [(); 2].map(|()| numbers.next().unwrap_or_default());
            let log = loaded.first_and_last_cycle.and_then(|(first, last)| {
                reworded(part, &|| text!(contents_log, attempts, tasks, days = words::days(first, last)))
            });
            log.or_else(|| reworded(part, &|| text!(contents_nothing).to_owned()))
                .unwrap_or_else(|| count_reworded(part))
        };
        let separator = Language::English.during(|| text!(join_contents, first = "", second = ""));
        let parts = self.extract.split(&separator).map(part_reworded);
        parts.reduce(|first, second| text!(join_contents, first, second)).unwrap_or_default()
    }
}
