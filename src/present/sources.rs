//! What is loaded, in words.

use crate::analysis::summary::Summary;
use crate::model::Format;
use crate::support::text::printable;
use crate::view::Page;
use crate::words::{self, text};

impl Summary {
    /// "messages.ndjson · 3,214 messages · 34 tasks"
    pub fn headline(&self) -> String {
        if let Some(packed) = self.snapshot() {
            return printable(&packed.title).into_owned();
        }
        let name = match &self.sources[..] {
            [only] => printable(&only.name).into_owned(),
            [first, others @ ..]
                if others.iter().all(|other| other.format == Format::Cluster)
                    && matches!(first.format, Format::Cluster | Format::Summary) =>
            {
                // The others are what Follow or an opened day has added.
                return format!(
                    "{} · {} · {}",
                    printable(&first.name),
                    words::counted(self.attempts, "attempt"),
                    words::counted(self.tasks, "task")
                );
            }
            several => words::counted(several.len(), "file"),
        };
        let mut things = self.sources.iter().map(|source| source.format.record());
        let thing = things.next().filter(|&first| things.all(|other| other == first)).unwrap_or("record");
        let records: u64 = self.sources.iter().map(|source| source.records).sum();
        // Those two mean something else by a task.
        let tasks = (self.tasks > 0 && !self.has_terminal && !self.has_pilots)
            .then(|| format!(" · {}", words::counted(self.tasks, "task")));
        format!("{name} · {}{}", words::counted(records, thing), tasks.unwrap_or_default())
    }

    /// The headline's start, to name a file after: "messages" of "messages.ndjson · 3,214 messages".
    pub fn short_name(&self) -> String {
        self.headline().split(['.', '·']).next().unwrap_or_default().to_owned()
    }

    /// For a list of data sets, in which an extract must differ from its whole.
    pub fn title(&self) -> String {
        match self.snapshot().filter(|packed| !packed.extract.is_empty()) {
            Some(packed) => format!("{} (only {})", self.headline(), printable(&packed.extract)),
            None => self.headline(),
        }
    }
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Page::Overview => text!(view_overview),
            Page::Compare => text!(view_compare),
            Page::Timeline => text!(view_timeline),
            Page::Task => text!(view_task),
            Page::Balance => text!(view_balance),
            Page::Plan => text!(view_plan),
            Page::Dispatch => text!(view_dispatch),
            Page::Pilots => text!(view_pilots),
        }
    }
}
