//! What is loaded, in words.

use crate::analysis::summary::Summary;
use crate::model::{Format, Phrase, SourceInfo};
use crate::support::text::printable;
use crate::view::Page;
use crate::words::{self, phrase, text};

/// An export names this many of its files, so that their names do not crowd out its picture.
const MAX_NAMED_FILES: usize = 3;

impl Summary {
    /// "messages.ndjson · 3,214 messages · 34 tasks"
    pub fn headline(&self) -> Phrase {
        let name = self.name();
        let tasks = phrase!(count_tasks, count = self.tasks);
        if self.snapshot().is_some() {
            name
        } else if self.is_cluster_with_additions() {
            // The searches overlap, so their messages cannot be added up.
            let attempts = phrase!(sources_count_attempts, count = self.attempts);
            phrase!(sources_headline_with_tasks, name, records = attempts, tasks)
        } else if self.is_cluster && self.sources.len() > 1 {
            phrase!(sources_headline, name, records = Format::Sacct.count_records(self.attempts as u64))
        } else if self.tasks == 0 || self.is_cluster || self.has_terminal || self.has_pilots {
            // A cluster, a terminal and pilots each mean something else by a task.
            phrase!(sources_headline, name, records = self.count_records())
        } else {
            phrase!(sources_headline_with_tasks, name, records = self.count_records(), tasks)
        }
    }

    /// The headline, for a list of data sets in which an extract must differ from the whole.
    pub fn title(&self) -> Phrase {
        match self.snapshot().filter(|snapshot| !snapshot.extract.is_empty()) {
            Some(snapshot) => {
                phrase!(sources_title_of_extract, headline = self.headline(), contents = snapshot.shown_contents(self))
            }
            None => self.headline(),
        }
    }

    /// What to name a file after: "messages" for "messages.ndjson".
    pub fn short_name(&self) -> String {
        // A snapshot's title is a whole headline, of which only the first part is a name.
        self.name().to_string().split(['.', '·']).next().unwrap_or_default().to_owned()
    }

    /// Names the files where the title only counts them.
    pub(crate) fn which_files(&self) -> Option<String> {
        if self.sources.len() < 2 || self.snapshot().is_some() || self.is_cluster_with_additions() {
            return None;
        }
        let files = words::list(self.sources.iter().take(MAX_NAMED_FILES).map(|source| printable(&source.name)));
        Some(match self.sources.len().saturating_sub(MAX_NAMED_FILES) {
            0 => text!(provenance_files, files),
            count => text!(provenance_files_and_more, files, count),
        })
    }

    /// Says which scenario is simulated, if there are several.
    pub fn which_scenario(&self) -> Option<String> {
        let files = Vec::from_iter(self.sources.iter().filter(|source| source.format == Format::Scenario));
        let [_, .., last] = files[..] else { return None };
        Some(text!(simulator_last_of_files, count = files.len(), file = last.name))
    }

    /// The title of the snapshot, the name of the file or the search, or "3 files".
    fn name(&self) -> Phrase {
        if let Some(snapshot) = self.snapshot() {
            snapshot.shown_title()
        } else if self.sources.len() == 1 || self.is_cluster_with_additions() {
            Phrase::text(printable(&self.sources[0].name))
        } else {
            phrase!(sources_count_files, count = self.sources.len())
        }
    }

    /// Whether it is one search of a cluster, with the messages that Follow or an opened day has added.
    fn is_cluster_with_additions(&self) -> bool {
        let [first, additions @ ..] = &self.sources[..] else { return false };
        matches!(first.format, Format::Cluster | Format::Summary)
            && !additions.is_empty()
            && additions.iter().all(|addition| addition.format == Format::Cluster)
    }

    /// "3,214 messages", or "3,220 records" if the sources have records of different kinds.
    fn count_records(&self) -> Phrase {
        let count: u64 = self.sources.iter().map(|source| source.records).sum();
        let is_like_all =
            |format: &Format| self.sources.iter().all(|source| source.format.has_same_records_as(*format));
        match self.sources.first().map(|first| first.format).filter(is_like_all) {
            Some(format) => format.count_records(count),
            None => phrase!(sources_count_records, count),
        }
    }
}

/// "Slurm sacct output · 6 jobs read · times read as UTC"
pub fn how_read(source: &SourceInfo) -> String {
    let format = source.format.name();
    let records = source.format.count_records(source.records);
    let is_packed = source.snapshot.is_some();
    match source.zone {
        Some(zone) if is_packed => text!(sources_read_in_fixed_zone, format, records, zone),
        Some(zone) => text!(sources_read_in_assumed_zone, format, records, zone),
        None if is_packed || !source.format.has_clock_times() => text!(sources_read, format, records),
        None => text!(sources_read_with_own_zone, format, records),
    }
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Page::Overview => text!(view_overview),
            Page::Compare => text!(view_compare),
            Page::Deadlines => text!(view_deadlines),
            Page::Timeline => text!(view_timeline),
            Page::Task => text!(view_task),
            Page::Usage => text!(view_usage),
            Page::SpeedUp => text!(view_speed_up),
            Page::Balance => text!(view_balance),
            Page::Queue => text!(view_queue),
            Page::Plan => text!(view_plan),
            Page::Dispatch => text!(view_dispatch),
            Page::Pilots => text!(view_pilots),
        }
    }
}
