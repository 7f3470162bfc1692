//! The questions that a view's panels ask the engine.

use super::{Page, View};
use crate::analysis::audit::{self, AuditQuery};
use crate::analysis::balance::{BalanceQuery, Listing};
use crate::analysis::compare::{CompareOptions, CompareQuery, Period};
use crate::analysis::frame::Scope;
use crate::analysis::history::HistoryQuery;
use crate::analysis::now::NowQuery;
use crate::analysis::overview::OverviewQuery;
use crate::analysis::queue_times::QueueTimesQuery;
use crate::analysis::speed_up::{SpeedUpOptions, SpeedUpQuery};
use crate::analysis::summary::Summary;
use crate::analysis::tasks::TasksQuery;
use crate::analysis::timeline::RowsQuery;
use crate::analysis::usage::{ClusterQuery, RequestsQuery, UsageQuery};
use crate::model::scenario::Scenario;
use crate::plan::{PlanOptions, PlanQuery, Strategy};
use crate::simulate::queue::QueueQuery;
use crate::simulate::{PilotRules, SimulationQuery};

impl View {
    pub fn scope(&self) -> Scope {
        Scope { filter: self.filter.clone(), cycles: self.cycles, zone: self.zone, deadlines: self.deadlines.clone() }
    }

    /// Asks for a plan under `strategy`. For a result that covers every strategy, a caller passes a fixed one of the
    /// right kind, so that the result is not worked out again when the user picks another.
    pub fn plan_query(&self, strategy: Strategy) -> PlanQuery {
        let is_replay = self.page == Page::Balance;
        let options = PlanOptions { strategy: Some(strategy), serial: self.plan.serial && !is_replay, ..self.plan };
        PlanQuery { scope: self.scope(), zoom: self.zoom, options, is_replay, seed: 0 }
    }

    pub fn pilot_rules_with_timeout(&self) -> PilotRules {
        self.pilot_rules.with_timeout(self.pilot_timeout)
    }

    /// Whether Plan works on the attempts of a log, and not on a list.
    pub fn plans_log(&self, summary: &Summary) -> bool {
        let wants_log = !summary.has_work || self.plan.from_log;
        summary.attempts > 0 && wants_log && !self.plan.strategy_given(summary).needs_machines()
    }

    pub fn overview_query(&self) -> OverviewQuery {
        OverviewQuery { filter: self.filter.clone(), zone: self.zone }
    }

    pub fn now_query(&self) -> NowQuery {
        NowQuery { filter: self.filter.clone(), deadlines: self.deadlines.clone(), page: self.lane_page }
    }

    pub fn history_query(&self) -> HistoryQuery {
        HistoryQuery { task: self.task.clone(), filter: self.filter.clone(), zone: self.zone }
    }

    pub fn tasks_query(&self) -> TasksQuery {
        TasksQuery { filter: self.filter.clone(), zone: self.zone, sort: self.sort, page: self.table_page }
    }

    pub fn usage_query(&self, summary: &Summary) -> UsageQuery {
        UsageQuery {
            filter: self.filter.clone(),
            zone: self.zone,
            metric: self.usage.metric(summary),
            by: self.usage.by(summary, &self.filter),
            order: self.order.clone(),
            page: self.table_page,
        }
    }

    pub fn cluster_query(&self) -> ClusterQuery {
        ClusterQuery { filter: self.filter.clone(), zone: self.zone, capacity: self.capacity }
    }

    pub fn requests_query(&self, summary: &Summary) -> RequestsQuery {
        RequestsQuery { filter: self.filter.clone(), by: self.usage.requests_by(summary, &self.filter) }
    }

    pub fn balance_query(&self) -> BalanceQuery {
        let listing = Listing { order: self.order.clone(), search: self.node_search.clone() };
        BalanceQuery { scope: self.scope(), zoom: self.zoom, listing, page: self.lane_page }
    }

    pub fn queue_query(&self) -> QueueQuery {
        QueueQuery { filter: self.filter.clone(), capacity: self.capacity, cores: self.cores }
    }

    pub fn queue_times_query(&self) -> QueueTimesQuery {
        QueueTimesQuery { filter: self.filter.clone(), capacity: self.capacity }
    }

    /// The caller fills in which rows it wants, and how wide they are.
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

    /// Compare takes the timeline's cycle, unless it has a period of its own.
    pub fn compare_query(&self) -> CompareQuery {
        let cycle = self.compare.cycle.or(self.chosen_cycle().map(Period::from));
        let options = CompareOptions { cycle, ..self.compare };
        CompareQuery { filter: self.filter.clone(), zone: self.zone, options, page: self.table_page }
    }

    pub fn speed_up_query(&self) -> SpeedUpQuery {
        let options = SpeedUpOptions {
            target: self.target.clone(),
            changes: self.changes.clone(),
            deadlines: self.deadlines.clone(),
        };
        SpeedUpQuery { options, filter: self.filter.clone(), page: self.table_page }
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
}
