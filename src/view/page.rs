//! The views, and which of them suit the loaded data.

use crate::analysis::summary::{Summary, WorkKind};
use crate::model::attribute::Label;
use crate::model::{Dimension, Format};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Overview,
    Timeline,
    Task,
    Compare,
    Deadlines,
    SpeedUp,
    Usage,
    Balance,
    Queue,
    Plan,
    Dispatch,
    Pilots,
}

impl Page {
    /// Every page, in the order of the tabs.
    pub const ALL: [Page; 12] = [
        Page::Overview,
        Page::Timeline,
        Page::Task,
        Page::Compare,
        Page::Deadlines,
        Page::SpeedUp,
        Page::Usage,
        Page::Balance,
        Page::Queue,
        Page::Plan,
        Page::Dispatch,
        Page::Pilots,
    ];

    /// Its name in an address.
    pub fn key(self) -> &'static str {
        match self {
            Page::Overview => "overview",
            Page::Compare => "compare",
            Page::Deadlines => "deadlines",
            Page::Timeline => "timeline",
            Page::Task => "task",
            Page::SpeedUp => "speed-up",
            Page::Usage => "usage",
            Page::Balance => "balance",
            Page::Queue => "queue",
            Page::Plan => "plan",
            Page::Dispatch => "dispatch",
            Page::Pilots => "pilots",
        }
    }

    /// The pages that get a tab for this data. The one that it opens on comes first.
    pub fn tabs_for(summary: &Summary) -> Vec<Page> {
        let first = Page::made_for(summary).unwrap_or_default();
        let others = Page::ALL.into_iter().filter(|&page| page != first && page.suits(summary));
        std::iter::once(first).chain(others).collect()
    }

    fn suits(self, summary: &Summary) -> bool {
        use WorkKind::{Batch, Cluster, Pilots, Terminal, Workflow};
        let has = |wanted: &[WorkKind]| summary.kinds.iter().any(|kind| wanted.contains(kind));
        let has_processes = summary.dimensions.contains(&Dimension::Label(Label::Process));
        match self {
            Page::Overview => has(&[Workflow, Cluster, Batch]),
            Page::Timeline => summary.attempts > 0,
            Page::Task => has(&[Workflow, Batch, Pilots]),
            Page::Compare | Page::Deadlines | Page::SpeedUp => has(&[Workflow]),
            Page::Usage => has(&[Cluster]) || summary.has_cores() || has_processes,
            Page::Balance => has(&[Cluster, Batch, Terminal]),
            Page::Queue => has(&[Cluster]) && summary.has_cores(),
            Page::Plan => has(&[Batch]) || summary.has_work || summary.has_pool(),
            Page::Dispatch => Page::made_for(summary) == Some(Page::Dispatch),
            Page::Pilots => summary.has_pilots,
        }
    }

    /// The page that suits these files, unless they are an ordinary log.
    pub fn made_for(summary: &Summary) -> Option<Page> {
        if summary.has_terminal || summary.has(Format::Scenario) || summary.has(Format::Servers) {
            Some(Page::Dispatch)
        } else if summary.has_pilots {
            Some(Page::Pilots)
        } else if summary.attempts == 0 && (summary.has_work || summary.has_pool()) {
            Some(Page::Plan)
        } else {
            None
        }
    }
}
