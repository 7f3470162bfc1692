//! What a view offers when it is shared.

use crate::analysis::filter::Filter;
use crate::analysis::summary::Summary;
use crate::analysis::usage::UsageChoices;
use crate::view::{Page, View};
use crate::words::{self, text};

/// The lengths, in days, of the periods that are offered for a shorter link.
const NARROWER_PERIODS: [i32; 2] = [7, 1];

impl View {
    /// Views that show less, and so make a shorter link, each after the text of its button.
    pub fn narrower(&self, summary: &Summary) -> Vec<(String, View)> {
        let mut views = self.with_fewer_tasks();
        views.extend(self.with_fewer_days(summary));
        if self.page == Page::Overview && summary.is_cluster && self.filter != Filter::default() {
            // Usage has the same tiles and charts, and needs no other jobs.
            let mut usage = View { usage: UsageChoices::default(), ..self.clone() };
            usage.open_page(Page::Usage);
            views.push((text!(share_usage_instead).to_owned(), usage));
        }
        views.retain(|(_, view)| view != self);
        views
    }

    /// What to do about a link that is too long.
    pub fn advice_on_long_link(&self, summary: &Summary) -> &'static str {
        match self.page {
            Page::Overview if summary.is_cluster => text!(share_too_long_whatever_the_filters),
            Page::Dispatch | Page::Pilots => text!(share_too_long_whatever_the_filters),
            _ => text!(share_too_long_advice),
        }
    }

    /// The timeline of only the selected task's family, and of only that task.
    fn with_fewer_tasks(&self) -> Vec<(String, View)> {
        let Some(task) = self.task.as_ref().filter(|_| self.page == Page::Timeline) else { return Vec::new() };
        let (family, _) = task.split();
        let only = |path: &str| {
            let mut view = self.clone();
            view.filter.task = path.to_owned();
            (text!(share_only_tasks, path), view)
        };
        // A family that is just "/" would leave nothing out.
        [family, &task.path].into_iter().filter(|path| path.len() > 1).map(only).collect()
    }

    /// The same view of only its last days, or of those up to the selected run.
    fn with_fewer_days(&self, summary: &Summary) -> Vec<(String, View)> {
        let Some((first_loaded, last_loaded)) = summary.first_and_last_cycle else { return Vec::new() };
        let shows_several_cycles = match self.page {
            Page::Task | Page::Usage | Page::Queue => true,
            // It needs the whole history, whatever the dates.
            Page::SpeedUp => false,
            Page::Timeline | Page::Balance | Page::Plan => self.chosen_cycle().is_none(),
            Page::Overview | Page::Compare | Page::Deadlines | Page::Dispatch | Page::Pilots => false,
        };
        if summary.attempts == 0 || !shows_several_cycles {
            return Vec::new();
        }
        let first = self.filter.from.unwrap_or(first_loaded);
        let shown = first..=self.last_cycle_in_filter(last_loaded);
        let selected = self.run.as_ref().map(|run| run.cycle.day()).filter(|day| shown.contains(day));
        let last = selected.unwrap_or(*shown.end());
        let starting = |from| {
            let mut view = self.clone();
            view.edit_filter(|filter| {
                filter.from = Some(from);
                filter.to = selected.map(|day| day.plus(1)).or(filter.to);
            });
            (text!(share_only_days, days = words::days(from, last)), view)
        };
        let mut starts = Vec::from(NARROWER_PERIODS.map(|days| last.plus(1 - days).max(first)));
        starts.dedup();
        starts.into_iter().filter(|&from| (from..=last) != shown).map(starting).collect()
    }
}

/// What a link holds beside the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkContents<'a> {
    /// The data, as a list such as "31 attempts of 1 task, 1 – 31 Dec 2020".
    Data(&'a str),
    /// The data, which the engine is still packing.
    DataUnderWay,
    /// The addresses of hosted files.
    Hosted,
    /// A cluster's address and query.
    Cluster,
    Nothing,
}

/// Says how long a link is and what it holds. `length` is in characters, and is `None` if there is no link yet.
pub fn describe_link(contents: LinkContents, length: Option<usize>) -> String {
    let holds = match (contents, length) {
        (LinkContents::Data(contents), Some(_)) => &text!(share_holds_data, contents),
        (LinkContents::Data(contents), None) => &text!(share_would_hold_data, contents),
        (LinkContents::DataUnderWay, _) => text!(share_packing),
        (LinkContents::Hosted, Some(_)) => text!(share_holds_hosted),
        (LinkContents::Hosted, None) => text!(share_would_hold_hosted),
        (LinkContents::Cluster, Some(_)) => text!(share_holds_cluster),
        (LinkContents::Cluster, None) => text!(share_would_hold_cluster),
        (LinkContents::Nothing, _) => text!(share_holds_view_alone),
    };
    let length = length.map(|count| text!(share_length, count)).unwrap_or_default();
    words::paragraph([&length, holds])
}
