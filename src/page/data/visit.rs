//! A *visit*: a plan or a simulation takes the place of the loaded data for a while, so that every view can show it.

use leptos::prelude::*;
use runlens::view::{Page, View};

use super::input::SourceList;
use super::{Data, Input};
use crate::reactive::effect;

/// What was loaded and shown before a visit.
#[derive(Clone)]
pub(super) struct SetAside {
    pub list: SourceList,
    view: View,
}

impl Data {
    /// Shows these files on `page`, in place of what is loaded.
    pub fn visit(self, files: Vec<Input>, page: Page) {
        let before = self.address.view.get_untracked();
        // The clock stays, or the user's files would be read again on the way back.
        let View { source_zone, day_starts, schedule_zone, .. } = before;
        self.address
            .go(|view| *view = View { page, of_plan: true, source_zone, day_starts, schedule_zone, ..View::default() });
        // A plan of a plan still leads back to the user's data.
        self.set_aside.write().get_or_insert(SetAside { list: self.sources.get_untracked(), view: before });
        let mut list = self.new_list();
        files.into_iter().for_each(|file| list.add(file.0));
        self.switch_to(list);
    }

    pub fn is_visiting(self) -> bool {
        self.set_aside.read().is_some()
    }

    pub fn end_visit(self) {
        if let Some(before) = self.set_aside.get_untracked() {
            self.address.go(|view| *view = View { of_plan: false, ..before.view });
        }
    }

    /// Takes the view back if the plan's load was cancelled.
    pub(super) fn end_visit_that_never_began(self) {
        let loaded = self.sources.read_untracked().identity;
        if self.set_aside.read_untracked().as_ref().is_some_and(|before| before.list.identity == loaded) {
            self.end_visit();
        }
    }

    /// Loads the user's data again once the view is no longer that of a plan. The browser's Back thus ends a visit too.
    pub(super) fn watch_visits(self) {
        let of_plan = self.address.part(|view| view.of_plan);
        effect(move || {
            if !of_plan.get()
                && let Some(before) = self.set_aside.try_update(Option::take).flatten()
            {
                self.switch_to(before.list);
            }
        });
        // A reload or Forward brings back the address of a visit, but not its plan.
        effect(move || {
            let is_real = self.summary.read().as_ref().is_some_and(|summary| !summary.is_plan());
            let is_packed = self.sources.read().is_only_a_link();
            if of_plan.get() && is_real && !is_packed && !self.is_visiting() && self.progress.read().is_none() {
                self.address.amend(|view| view.of_plan = false);
            }
        });
    }
}
