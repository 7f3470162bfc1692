//! The page's state. Controls edit it, the panels follow it, and the address holds it.

mod deadlines;
mod link;
mod navigate;
mod now;
mod page;
mod queries;
mod zoom;

use crate::analysis::audit::DispatchOptions;
use crate::analysis::compare::CompareOptions;
use crate::analysis::filter::Filter;
use crate::analysis::frame::Cycles;
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::order::Order;
use crate::analysis::speed_up::TaskChange;
use crate::analysis::tasks::Sort;
use crate::analysis::tree::Folds;
use crate::analysis::usage::UsageChoices;
use crate::model::scenario::Scenario;
use crate::model::{Cycle, Day, Deadline, OwnDeadline, Time, Window, Zone};
use crate::plan::PlanOptions;
use crate::read::{DayStart, Length};
use crate::simulate::PilotRules;
pub use link::LinkError;
pub use page::Page;
pub use zoom::Camera;

/// All that the user has chosen. The same view of the same data always shows the same page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub page: Page,
    pub filter: Filter,
    /// The zone in which times are shown.
    pub zone: Zone,
    /// The zone assumed for timestamps that have no offset. A change reads the files again.
    pub source_zone: Zone,
    /// When a day starts in files that name no cycle. A change reads the files again.
    pub day_starts: DayStart,
    /// The zone whose clock the schedules follow, if the user has said. A change reads the files again.
    pub schedule_zone: Option<Zone>,
    /// The subject of Task, and the selected row of Timeline.
    pub task: Option<TaskKey>,
    /// The selected run of that task, where the timeline's cycle does not say which it is.
    pub run: Option<RunKey>,
    pub cycles: Cycles,
    /// The stretch of time that is shown, or `None` for all of it.
    pub zoom: Option<Window>,
    pub folds: Folds,
    /// The timeline's first row in view, counted from 0. `None` brings the selected row into view, or else the first.
    pub top_row: Option<usize>,
    /// The order of Task's table.
    pub sort: Sort,
    /// The order of the table in Usage or in Balance, once the user has chosen one.
    pub order: Option<Order>,
    /// The cores of the cluster, if the user has typed them in.
    pub capacity: Option<u32>,
    /// The cores of Queue's what-if, once the user has chosen them.
    pub cores: Option<u32>,
    /// The page of the tasks, the findings or the changes, counted from 0.
    pub table_page: usize,
    pub compare: CompareOptions,
    /// The deadlines that the user has set or switched off, beside those of the files.
    pub deadlines: Vec<OwnDeadline>,
    /// The deadline whose history is shown, once the user has chosen one.
    pub chosen_deadline: Option<Deadline>,
    pub usage: UsageChoices,
    /// The page of the view's long list, such as the lanes in Balance or the unfinished tasks, counted from 0.
    pub lane_page: usize,
    /// Balance lists only the resources that have this text in their name.
    pub node_search: String,
    /// The target of Speed up. It is empty for the default.
    pub target: String,
    /// What the what-if of Speed up changes.
    pub changes: Vec<TaskChange>,
    /// The settings of Plan, and of Balance's replay.
    pub plan: PlanOptions,
    /// The seed of Plan's experiment, once the user has asked for one.
    pub seed: Option<u32>,
    pub dispatch: DispatchOptions,
    /// True if Dispatch shows the simulator, false if it shows the audit.
    pub simulator: bool,
    /// The simulator's scenario, once the user has edited it.
    pub scenario: Option<Box<Scenario>>,
    /// The selected pilot, counted from 1.
    pub pilot: Option<usize>,
    pub pilot_rules: PilotRules,
    /// The timeout that the user has chosen in place of the log's.
    pub pilot_timeout: Option<Length>,
    /// Whether a plan or a simulation is shown in place of the loaded data.
    pub of_plan: bool,
    /// Whether a cluster and hosted files are polled for what is new.
    pub follows: bool,
    /// The moment that the user has chosen. Every view shows the data as it was known then.
    pub now: Option<Time>,
}

impl View {
    /// The cycle that a timeline of cycles shows, or `None` if it shows all of them.
    pub fn shown_cycle(&self, last_loaded: Day) -> Option<Cycle> {
        match self.cycles {
            Cycles::One(cycle) => Some(cycle),
            Cycles::Usual => Some(self.last_cycle_in_filter(last_loaded).into()),
            Cycles::All => None,
        }
    }

    /// The view as it goes into a link with data. It leaves out the names that were chosen on other pages, since the link
    /// may not hold them. The receiver has no data to return to, so for them a plan is the data.
    pub(crate) fn for_receiver(mut self) -> View {
        self.of_plan = false;
        if !matches!(self.page, Page::Timeline | Page::Task) {
            self.task = None;
            self.run = None;
        }
        if self.page != Page::Timeline {
            self.folds = Folds::default();
        }
        if self.page != Page::SpeedUp {
            self.target.clear();
            self.changes.clear();
        }
        if self.page != Page::Balance {
            self.node_search.clear();
        }
        if self.page != Page::Dispatch {
            self.scenario = None;
        }
        self
    }

    /// The cycle that the user has picked, if they have picked one.
    pub fn chosen_cycle(&self) -> Option<Cycle> {
        match self.cycles {
            Cycles::One(cycle) => Some(cycle),
            Cycles::Usual | Cycles::All => None,
        }
    }

    /// The last cycle that is loaded and that the filter's dates let through.
    pub(crate) fn last_cycle_in_filter(&self, last_loaded: Day) -> Day {
        self.filter.to.map_or(last_loaded, |to| to.plus(-1).min(last_loaded))
    }

    /// Whether it differs from `earlier` only in the zoom, the top row or a search's text, which a gesture or typing
    /// changes many times a second.
    pub fn is_midway_from(&self, earlier: &View) -> bool {
        let is_typing = self.filter.task != earlier.filter.task;
        let is_changing = is_typing || self.zoom != earlier.zoom || self.top_row != earlier.top_row;
        let mut undone = View { zoom: earlier.zoom, top_row: earlier.top_row, ..self.clone() };
        if is_typing {
            // Typing also turns the table back to its first page, and may let go of the selected task.
            undone.filter.task.clone_from(&earlier.filter.task);
            (undone.table_page, undone.task, undone.run) =
                (earlier.table_page, earlier.task.clone(), earlier.run.clone());
        }
        let is_searching = self.node_search != earlier.node_search;
        if is_searching {
            undone.node_search.clone_from(&earlier.node_search);
            undone.lane_page = earlier.lane_page;
        }
        (is_changing || is_searching) && undone == *earlier
    }

    /// Whether it differs from `earlier` only in how far the timeline is scrolled, which is no step for Back to undo.
    pub fn is_scrolled_from(&self, earlier: &View) -> bool {
        self.top_row != earlier.top_row && View { top_row: earlier.top_row, ..self.clone() } == *earlier
    }
}
