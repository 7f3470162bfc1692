//! Selects what one view needs, so that a link with only that gives the same chart and the same figures.

mod resources;
mod tasks;

use std::borrow::Cow;

use super::selection::Selection;
use crate::analysis::coverage::CapacityBasis;
use crate::analysis::data_set::DataSet;
use crate::analysis::queue_needs::{knows_room, time_of_waits};
use crate::model::{FullData, RememberedForecast, Zone};
use crate::view::{Page, View};

impl<'a> Selection<'a> {
    pub fn shown(data: &'a DataSet, view: View) -> Selection<'a> {
        let runs = &data.runs;
        let mut selection = Selection::none(view.for_receiver());
        match selection.view.page {
            // A cluster's findings hold each user and node against all the others.
            Page::Overview if data.summary.is_cluster => return Selection::all(data, selection.view),
            Page::Overview => selection.keep_overview(data),
            Page::Usage => selection.keep_usage(data),
            Page::Compare => selection.keep_compared(data),
            Page::Deadlines => selection.keep_deadlines(data),
            Page::Timeline => selection.keep_timeline(data),
            Page::Task => selection.keep_history(data),
            Page::SpeedUp => selection.keep_upstream(data),
            Page::Balance => selection.keep_balanced(data),
            Page::Queue => selection.keep_queued(data),
            Page::Plan => selection.keep_planned(data),
            Page::Dispatch if replays_log(data, &selection.view) => return Selection::all(data, selection.view),
            Page::Dispatch => {
                selection.lists.scenario.clone_from(&data.lists.scenario);
                selection.terminal = Cow::Borrowed(&runs.terminal);
            }
            Page::Pilots => selection.pilots = &runs.pilots,
        }
        // Only Balance and Queue need the names of the nodes that ran none of their jobs.
        match selection.view.page {
            Page::Balance | Page::Queue => selection.inventory.clone_from(&runs.inventory),
            Page::Usage => {
                let stated = data
                    .capacity(None, &selection.view.filter)
                    .filter(|capacity| capacity.basis == CapacityBasis::Stated);
                selection.inventory.cores = stated.map(|capacity| capacity.cores);
            }
            _ => {}
        }
        if !selection.tasks.is_empty() {
            let View { page, filter, .. } = &selection.view;
            let has_others = *page == Page::Queue && knows_room(runs, filter);
            selection.full_data = runs.first_and_last_cycle().map(|cycles| FullData {
                cycles,
                cyclic: runs.is_cyclic(),
                zone: Zone::UTC,
                failures: runs.failures(),
                tasks: runs.full_data.map_or(runs.tasks().len(), |full_data| full_data.tasks),
                coverage: has_jobs(data).then(|| data.coverage()),
                forecast: selection.remembered_forecast(data),
                all_jobs_in: has_others.then(|| time_of_waits(runs, filter)).flatten(),
            });
        }
        selection
    }

    /// Overview has the whole history of its suites. Timeline has too little of that, and remembers its expected bars.
    fn remembered_forecast(&self, data: &DataSet) -> Option<RememberedForecast> {
        let has_history = match self.view.page {
            Page::Overview if data.can_forecast() => true,
            Page::Timeline if Option::as_ref(&data.frame(&self.view.scope()))?.has_forecast => false,
            _ => return None,
        };
        Some(RememberedForecast { made_at: data.runs.log_end?, has_history })
    }
}

fn has_jobs(data: &DataSet) -> bool {
    data.summary.has_cores() || data.runs.all_attempts().iter().any(|attempt| attempt.origin.has_batch_jobs())
}

/// Whether the simulator replays a log that is no dispatch table, and so needs all of its runs.
fn replays_log(data: &DataSet, view: &View) -> bool {
    let scenario = view.scenario.as_deref().or(data.lists.scenario.as_ref());
    scenario.is_some_and(|scenario| scenario.replay) && data.runs.terminal.tasks.is_empty()
}
