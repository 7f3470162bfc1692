//! The views that the header has a tab for.

use crate::analysis::summary::Summary;
use crate::model::Format;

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
