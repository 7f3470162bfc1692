//! What a view offers when it is shared or exported.

use crate::analysis::frame::Cycles;
use crate::analysis::summary::Summary;
use crate::support::text::printable;
use crate::view::{Page, View};
use crate::words;

impl View {
    /// Views that show less, and so make a shorter link, each with its name.
    pub fn narrower(&self, summary: &Summary) -> Vec<(String, View)> {
        let edited = |name: String, edit: &dyn Fn(&mut View)| {
            let mut view = self.clone();
            edit(&mut view);
            (name, view)
        };
        let mut all = Vec::new();
        let is_of_log =
            summary.attempts > 0 && matches!(self.page, Page::Timeline | Page::Task | Page::Balance | Page::Plan);
        if let Some(task) = self.task.as_ref().filter(|_| self.page == Page::Timeline) {
            for part in [task.split().0, &task.path].into_iter().filter(|part| part.len() > 1) {
                all.push(edited(format!("Only {}", printable(part)), &|view| view.filter.task = part.to_owned()));
            }
        }
        if let Some((first, last)) = summary.first_and_last_cycle.filter(|_| is_of_log) {
            let last = self.filter.to.map_or(last, |to| to.plus(-1).min(last));
            let shows_one_cycle = self.page != Page::Task && matches!(self.cycles, Cycles::One(_));
            for from in [last.plus(-6), last]
                .into_iter()
                .filter(|&from| !shows_one_cycle && from > self.filter.from.unwrap_or(first))
            {
                all.push(edited(format!("Only {}", words::days(from, last)), &|view| {
                    view.edit_filter(|filter| filter.from = Some(from))
                }));
            }
        }
        all.retain(|(_, view)| view != self);
        all
    }
}
