//! All that the page may ask of the engine.

use serde::{Deserialize, Serialize};

use super::documents::{Outline, ReportQuery};
use super::full_tables::{Exports, ExportsQuery};
use super::share::Link;
use crate::analysis::audit::{Audit, AuditQuery};
use crate::analysis::balance::{BalanceAnswer, BalanceQuery};
use crate::analysis::choices::InstantsQuery;
use crate::analysis::compare::{CompareQuery, Compared};
use crate::analysis::coverage::Capacity;
use crate::analysis::deadlines::{Deadlines, DeadlinesQuery, Suggestions, SuggestionsQuery};
use crate::analysis::detail::{Detail, DetailQuery};
use crate::analysis::error::QueryError;
use crate::analysis::findings::{Findings, FindingsQuery};
use crate::analysis::frame::{Frame, Scope};
use crate::analysis::history::{History, HistoryQuery};
use crate::analysis::now::{Now, NowQuery};
use crate::analysis::overview::{Overview, OverviewQuery};
use crate::analysis::pilots::{Pilots, PilotsQuery};
use crate::analysis::queue_times::{CapacityQuery, QueueTimes, QueueTimesQuery};
use crate::analysis::reasons::{Reasons, ReasonsQuery};
use crate::analysis::speed_up::{SpeedUp, SpeedUpQuery};
use crate::analysis::tasks::{TaskPage, TasksQuery};
use crate::analysis::timeline::{Rows, RowsQuery};
use crate::analysis::usage::{ClusterQuery, ClusterUse, Requests, RequestsQuery, Usage, UsageQuery};
use crate::model::Cycle;
use crate::model::scenario::Scenario;
use crate::pack::PackOptions;
use crate::plan::{EditableList, ListKind};
use crate::simulate::{FirstScenario, Timeouts, TimeoutsQuery};

/// A query that knows the type of its answer.
pub trait Question: Clone + PartialEq + Send + Sync + 'static {
    type Answer: Clone + PartialEq + Send + Sync + 'static;

    fn into_query(self) -> Query;
    fn answer_in(answer: Answer) -> Option<Self::Answer>;
}

macro_rules! questions {
    ($($name:ident: $question:ty => $answer:ty,)*) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub enum Query {
            $($name(Box<$question>),)*
        }

        #[derive(Debug, Serialize, Deserialize)]
        pub enum Answer {
            $($name(Box<$answer>),)*
        }

        $(impl Question for $question {
            type Answer = $answer;

            fn into_query(self) -> Query {
                Query::$name(Box::new(self))
            }

            fn answer_in(answer: Answer) -> Option<$answer> {
                if let Answer::$name(answer) = answer { Some(*answer) } else { None }
            }
        })*
    };
}

questions! {
    Overview: OverviewQuery => Option<Overview>,
    Now: NowQuery => Option<Now>,
    Findings: FindingsQuery => Findings,
    Reasons: ReasonsQuery => Reasons,
    Compare: CompareQuery => Result<Compared, QueryError>,
    Deadlines: DeadlinesQuery => Deadlines,
    Suggestions: SuggestionsQuery => Suggestions,
    Frame: Scope => Option<Frame>,
    Instants: InstantsQuery => Vec<Cycle>,
    Rows: RowsQuery => Rows,
    Detail: DetailQuery => Option<Detail>,
    History: HistoryQuery => Option<History>,
    Tasks: TasksQuery => TaskPage,
    SpeedUp: SpeedUpQuery => SpeedUp,
    Balance: BalanceQuery => BalanceAnswer,
    Usage: UsageQuery => Result<Option<Usage>, QueryError>,
    Cluster: ClusterQuery => Option<ClusterUse>,
    Requests: RequestsQuery => Result<Requests, QueryError>,
    QueueTimes: QueueTimesQuery => Option<QueueTimes>,
    Capacity: CapacityQuery => Option<Capacity>,
    Audit: AuditQuery => Option<Audit>,
    Scenario: FirstScenario => Scenario,
    Pilots: PilotsQuery => Option<Pilots>,
    Timeouts: TimeoutsQuery => Option<Timeouts>,
    Outline: ReportQuery => Result<Outline, QueryError>,
    EditableList: ListKind => Option<EditableList>,
    Exports: ExportsQuery => Exports,
    Link: PackOptions => Result<Link, QueryError>,
}
