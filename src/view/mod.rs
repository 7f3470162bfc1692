//! The page's state. Controls edit it, the panels follow it, and the address holds it.

mod link;
mod zoom;

use crate::analysis::audit::{self, AuditQuery, DispatchOptions};
use crate::analysis::balance::BalanceQuery;
use crate::analysis::compare::{CompareOptions, CompareQuery};
use crate::analysis::filter::Filter;
use crate::analysis::findings::FindingRow;
use crate::analysis::frame::{Cycles, Frame, Scope};
use crate::analysis::history::{Column, HistoryQuery};
use crate::analysis::keys::{RunKey, TaskKey};
use crate::analysis::overview::OverviewQuery;
use crate::analysis::summary::Summary;
use crate::analysis::tasks::{Sort, TasksQuery};
use crate::analysis::timeline::RowsQuery;
use crate::analysis::tree::Folds;
use crate::model::scenario::Scenario;
use crate::model::{Day, Format, Span, Window, Zone};
use crate::plan::{PlanOptions, PlanQuery, Strategy};
use crate::read::DayStart;
use crate::simulate::{PilotRules, SimulationQuery};
pub use link::LinkError;
pub use zoom::Camera;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Overview,
    Timeline,
    Task,
    Compare,
    Balance,
    Plan,
    Dispatch,
    Pilots,
}

impl Page {
    pub const ALL: [Page; 8] = [
        Page::Overview,
        Page::Timeline,
        Page::Task,
        Page::Compare,
        Page::Balance,
        Page::Plan,
        Page::Dispatch,
        Page::Pilots,
    ];

    /// Its name in an address.
    pub fn key(self) -> &'static str {
        match self {
            Page::Overview => "overview",
            Page::Compare => "compare",
            Page::Timeline => "timeline",
            Page::Task => "task",
            Page::Balance => "balance",
            Page::Plan => "plan",
            Page::Dispatch => "dispatch",
            Page::Pilots => "pilots",
        }
    }

    /// The view that was made for these files, if there is one.
    pub fn made_for(summary: &Summary) -> Option<Page> {
        if summary.has_terminal || summary.has(Format::Scenario) || summary.has(Format::Servers) {
            Some(Page::Dispatch)
        } else if summary.has_pilots {
            Some(Page::Pilots)
        } else {
            (summary.attempts == 0 && (summary.has_work || summary.pool != (0, 0))).then_some(Page::Plan)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub page: Page,
    pub filter: Filter,
    pub zone: Zone,
    /// How the files are read. A change to either reads them again.
    pub source_zone: Zone,
    pub day_starts: DayStart,
    /// The subject of Task, and the selected row of Timeline.
    pub task: Option<TaskKey>,
    /// Its run, where the timeline's cycle does not say which.
    pub run: Option<RunKey>,
    pub cycles: Cycles,
    pub zoom: Option<Window>,
    pub folds: Folds,
    pub sort: Sort,
    /// Of the tasks, the findings or the changes.
    pub table_page: usize,
    pub compare: CompareOptions,
    /// Of the lanes in Balance and in Pilots.
    pub lane_page: usize,
    /// For Plan, and for Balance's replay.
    pub plan: PlanOptions,
    /// That of the experiment, once it is asked for.
    pub seed: Option<u32>,
    pub dispatch: DispatchOptions,
    /// Whether Dispatch shows the simulator, and the scenario once it is edited.
    pub simulator: bool,
    pub scenario: Option<Box<Scenario>>,
    /// The chosen one, from 1.
    pub pilot: Option<usize>,
    pub pilot_rules: PilotRules,
    /// Whether a plan or a simulation is shown in place of the loaded data.
    pub of_plan: bool,
    /// Whether a cluster is polled for new messages.
    pub follows: bool,
}

impl View {
    pub fn scope(&self) -> Scope {
        Scope { filter: self.filter.clone(), cycles: self.cycles, zone: self.zone }
    }

    /// Under this strategy. A product that holds all of them needs only the kind, and is then not made anew for each.
    pub fn plan_query(&self, strategy: Strategy) -> PlanQuery {
        let is_replay = self.page == Page::Balance;
        let options = PlanOptions { strategy: Some(strategy), serial: self.plan.serial && !is_replay, ..self.plan };
        PlanQuery { scope: self.scope(), zoom: self.zoom, options, is_replay, seed: 0 }
    }

    pub fn overview_query(&self) -> OverviewQuery {
        OverviewQuery { filter: self.filter.clone(), zone: self.zone }
    }

    pub fn history_query(&self) -> HistoryQuery {
        HistoryQuery { task: self.task.clone(), filter: self.filter.clone(), zone: self.zone }
    }

    pub fn tasks_query(&self) -> TasksQuery {
        TasksQuery { filter: self.filter.clone(), zone: self.zone, sort: self.sort, page: self.table_page }
    }

    pub fn balance_query(&self) -> BalanceQuery {
        BalanceQuery { scope: self.scope(), zoom: self.zoom, page: self.lane_page }
    }

    /// With no rows and no width yet.
    pub fn rows_query(&self) -> RowsQuery {
        RowsQuery {
            scope: self.scope(),
            zoom: self.zoom,
            folds: self.folds.clone(),
            selected: self.task.clone(),
            run: self.run.clone(),
            first_row: 0,
            row_count: 0,
            width: 0,
        }
    }

    /// Unless it has its own, Compare takes the timeline's cycle.
    pub fn compare_query(&self) -> CompareQuery {
        let shown = if let Cycles::One(day) = self.cycles { Some(day.into()) } else { None };
        let options = CompareOptions { cycle: self.compare.cycle.or(shown), ..self.compare };
        CompareQuery { filter: self.filter.clone(), zone: self.zone, options, page: self.table_page }
    }

    pub fn audit_query(&self) -> AuditQuery {
        AuditQuery {
            filter: self.filter.clone(),
            zone: self.zone,
            unit: self.dispatch.unit.0,
            most_listed: audit::MAX_SHOWN,
        }
    }

    pub fn simulation_query(&self, scenario: Scenario) -> SimulationQuery {
        SimulationQuery { scenario, down: Vec::new(), audit: self.audit_query() }
    }

    pub fn edit_filter(&mut self, edit: impl FnOnce(&mut Filter)) {
        edit(&mut self.filter);
        (self.zoom, self.table_page, self.lane_page) = (None, 0, 0);
    }

    /// Goes some cycles on. The frame may lag behind a held key, so the view says from where.
    pub fn step(&mut self, steps: isize, frame: &Frame) {
        let shown = match self.cycles {
            Cycles::One(asked) if frame.cycles.contains(&asked) => Some(asked),
            _ => frame.cycle,
        };
        if let Some(cycle) = frame.step(shown, steps) {
            self.step_to(cycle, shown);
        }
    }

    /// Keeps the selected task, and the zoom on the same hours of the day.
    pub fn step_to(&mut self, cycle: Day, shown: Option<Day>) {
        let shift = shown.map(|shown| Span::DAY.scaled(f64::from(cycle.since(shown))));
        self.zoom = self.zoom.zip(shift).map(|(zoom, shift)| Window::new(zoom.from + shift, zoom.to + shift));
        (self.cycles, self.run) = (Cycles::One(cycle), None);
    }

    /// Shows a run on the timeline, among the tasks around it.
    pub fn open_run(&mut self, task: TaskKey, run: RunKey, extent: Option<Window>, daily: bool) {
        let margin = |window: Window| window.length().max(if daily { Span::HOUR } else { Span::MINUTE });
        *self = View {
            page: Page::Timeline,
            task: Some(task),
            cycles: if daily { Cycles::One(run.cycle) } else { Cycles::All },
            run: Some(run),
            zoom: extent.map(|window| window.widened(margin(window))),
            folds: Folds::default(),
            ..self.clone()
        };
        self.filter.outcome = None;
    }

    /// The one cycle of a daily timeline, if it shows only one.
    pub fn shown_cycle(&self, last_loaded: Day) -> Option<Day> {
        match self.cycles {
            Cycles::One(day) => Some(day),
            Cycles::Usual => Some(self.filter.to.map_or(last_loaded, |to| to.plus(-1).min(last_loaded))),
            Cycles::All => None,
        }
    }

    pub fn open_page(&mut self, page: Page) {
        if self.page != page {
            (self.page, self.table_page) = (page, 0);
        }
    }

    pub fn open_task(&mut self, task: TaskKey) {
        self.open_page(Page::Task);
        (self.task, self.run) = (Some(task), None);
    }

    /// Leads to the chart that shows it best.
    pub fn open_finding(&mut self, finding: &FindingRow) {
        match finding.run.clone() {
            Some((run, extent)) => self.open_run(finding.task.clone(), run, extent, extent.is_none()),
            None => self.open_task(finding.task.clone()),
        }
    }

    pub fn open_column(&mut self, column: &Column, daily: bool) {
        self.open_run(column.task.clone(), column.run.clone(), column.extent(), daily);
    }

    /// Whether only what a gesture or typing changes many times a second differs from `earlier`.
    pub fn is_midway_from(&self, earlier: &View) -> bool {
        let mut settled = View { zoom: earlier.zoom, table_page: earlier.table_page, ..self.clone() };
        settled.filter.task.clone_from(&earlier.filter.task);
        settled == *earlier && (self.zoom != earlier.zoom || self.filter.task != earlier.filter.task)
    }
}
