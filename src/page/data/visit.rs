//! A plan or a simulation takes the place of the loaded data for a while, so that every view can show it.

use leptos::prelude::*;
use runlens::view::{Page, View};

use super::{Data, Input};

impl Data {
    pub fn visit(self, files: Vec<Input>, page: Page) {
        let view = self.address.view.get_untracked();
        self.address.go(|now| {
            *now = View {
                page,
                of_plan: true,
                source_zone: view.source_zone,
                day_starts: view.day_starts,
                ..View::default()
            }
        });
        // A plan of a plan still leads back to the data.
        self.aside.write().get_or_insert((self.inputs.get_untracked(), view));
        self.change(|inputs| *inputs = files);
    }

    pub fn is_visiting(self) -> bool {
        self.aside.read().is_some()
    }

    pub fn end_visit(self) {
        if let Some((_, view)) = self.aside.get_untracked() {
            self.address.go(|now| *now = View { of_plan: false, ..view });
        }
    }

    /// The view says when a visit is over, so the browser's Back ends it too.
    pub(super) fn follow_visits(self) {
        let of_plan = self.address.part(|view| view.of_plan);
        Effect::new(move || {
            if !of_plan.get()
                && let Some((inputs, _)) = self.aside.try_update(Option::take).flatten()
            {
                self.change(|now| *now = inputs);
            }
        });
    }
}
