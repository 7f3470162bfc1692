//! The question that Deadlines asks, and the edits that its controls make.

use super::{Page, View};
use crate::analysis::deadlines::{DeadlineSource, DeadlinesQuery};
use crate::model::{Deadline, OwnDeadline};

impl View {
    pub fn deadlines_query(&self) -> DeadlinesQuery {
        DeadlinesQuery {
            filter: self.filter.clone(),
            own: self.deadlines.clone(),
            chosen: self.chosen_deadline.clone(),
            page: self.lane_page,
            page_of_misses: self.table_page,
        }
    }

    pub fn open_deadline(&mut self, deadline: Deadline) {
        self.open_page(Page::Deadlines);
        self.chosen_deadline = Some(deadline);
        self.table_page = 0;
    }

    pub fn speed_up(&mut self, target: &str) {
        self.open_page(Page::SpeedUp);
        target.trim().clone_into(&mut self.target);
        self.table_page = 0;
    }

    /// It takes the place of any other for its target.
    pub fn set_deadline(&mut self, deadline: Deadline) {
        self.restore_deadline(&deadline.target);
        self.deadlines.push(deadline.clone().into());
        self.open_deadline(deadline);
    }

    /// Removes one of the user's, or switches off one that came from a file.
    pub fn drop_deadline(&mut self, deadline: &Deadline, source: DeadlineSource) {
        if source == DeadlineSource::File {
            self.deadlines.push(OwnDeadline { target: deadline.target.clone(), due: None });
        } else {
            self.deadlines
                .retain(|own| own.target != deadline.target || own.due.is_some_and(|due| due != deadline.due));
        }
        self.chosen_deadline = None;
        self.table_page = 0;
    }

    /// Forgets what the user has said of a target, so that the files hold again.
    pub fn restore_deadline(&mut self, target: &str) {
        self.deadlines.retain(|own| own.target != target);
    }
}
