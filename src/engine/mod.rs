//! Holds the data, and answers questions about it.

pub mod documents;
pub mod full_tables;
pub mod job;
mod notices;
mod open;
pub mod query;
mod report;
pub mod share;

use std::rc::Rc;

use crate::analysis::audit::Audit;
use crate::analysis::balance::BalanceAnswer;
use crate::analysis::compare::Compared;
use crate::analysis::data_set::DataSet;
use crate::analysis::deadlines::{Deadlines, Suggestions};
use crate::analysis::detail::Detail;
use crate::analysis::findings::Findings;
use crate::analysis::now::Now;
use crate::analysis::pilots::Pilots;
use crate::analysis::queue_times::QueueTimes;
use crate::analysis::reasons::Reasons;
use crate::analysis::speed_up::SpeedUp;
use crate::analysis::summary::Summary;
use crate::analysis::tasks::TaskPage;
use crate::analysis::usage::{ClusterUse, Requests, Usage};
use crate::model::scenario::Scenario;
use crate::model::{Source, Time};
use crate::plan::{self, EditableList};
use crate::simulate::queue::Workload;
use crate::simulate::{self, Timeouts};
use crate::view::{Page, View};
use job::{Job, JobRequest};
pub use notices::{Notice, NoticeExample, NoticeKind};
pub use open::{read, read_file, read_plain};
use query::{Answer, Query};
pub use report::{Report, Reported};

/// One data set.
pub struct Engine {
    data: Rc<DataSet>,
}

impl Engine {
    /// Puts files together, in any order. What two of them both hold counts once.
    pub fn new(sources: Vec<Source>) -> Engine {
        Engine { data: Rc::new(DataSet::new(sources)) }
    }

    /// The same data as it was known at a moment, or without one as it is. The latest of these is kept, with its answers.
    #[doc(hidden)]
    pub fn as_of(&self, now: Option<Time>) -> Engine {
        let other_moment = now.filter(|&now| self.data.runs.now != Some(now));
        Engine { data: other_moment.map_or_else(|| self.data.clone(), |now| self.data.as_of(now)) }
    }

    /// The data as it was known at a moment. If that is after the log's end, the log has gone quiet since.
    #[doc(hidden)]
    pub fn cut_at(&self, now: Time) -> Engine {
        Engine { data: Rc::new(self.data.cut_at(now)) }
    }

    #[doc(hidden)]
    pub fn summary(&self) -> &Summary {
        &self.data.summary
    }

    /// Gathers all that a long piece of work needs, so that it can be done elsewhere.
    #[doc(hidden)]
    pub fn job(&self, request: &JobRequest) -> Job {
        let DataSet { runs, lists, .. } = &*self.data;
        match request {
            JobRequest::Plan(query) => Job::Plan(Box::new(plan::Job::gather(runs, lists, query))),
            JobRequest::Simulation(query) => Job::Simulation(Box::new(simulate::Job::gather(runs, query))),
            JobRequest::Queue(query) => Job::Queue(Box::new(Workload::gather(&self.data, query))),
        }
    }

    /// Works out what the view will need first, for a caller who has time before the first question.
    #[doc(hidden)]
    pub fn prepare(&self, view: &View) {
        match view.page {
            Page::Overview if self.data.summary.is_cluster => drop(self.data.totals(&view.filter)),
            Page::Overview => drop(self.data.overview(&view.overview_query())),
            Page::Timeline => drop(self.data.timeline_rows(&view.rows_query())),
            Page::Task => drop(self.data.costs(&view.filter)),
            _ => {}
        }
    }

    #[doc(hidden)]
    pub fn answer(&self, query: &Query) -> Answer {
        let data = &*self.data;
        let runs = &data.runs;
        match query {
            Query::Overview(query) => Answer::Overview(Option::clone(&data.overview(query)).into()),
            Query::Now(query) => Answer::Now(Now::of(data, query).into()),
            Query::Findings(query) => {
                let missed = data.missed_deadlines(&query.deadlines);
                Answer::Findings(Findings::of(data.judge(), &[data.findings(), &missed], query).into())
            }
            Query::Reasons(query) => Answer::Reasons(Reasons::of(data, query).into()),
            Query::Compare(query) => Answer::Compare(Compared::of(data.judge(), query).into()),
            Query::Deadlines(query) => Answer::Deadlines(Deadlines::of(data, query).into()),
            Query::Suggestions(query) => Answer::Suggestions(Suggestions::of(data, query).into()),
            Query::Frame(scope) => Answer::Frame(Option::clone(&data.frame(scope)).into()),
            Query::Instants(query) => Answer::Instants(query.answer(data.judge()).into()),
            Query::Rows(query) => Answer::Rows(data.timeline_rows(query).unwrap_or_default().into()),
            Query::Detail(query) => Answer::Detail(data.trace(|tracer| Detail::of(tracer, data.ahead(), query)).into()),
            Query::History(query) => Answer::History(data.history(query).into()),
            Query::Tasks(query) => Answer::Tasks(TaskPage::of(data.judge(), &data.costs(&query.filter), query).into()),
            Query::SpeedUp(query) => Answer::SpeedUp(SpeedUp::of(data, query).into()),
            Query::Usage(query) => Answer::Usage(Usage::of(data, query).into()),
            Query::Cluster(query) => Answer::Cluster(ClusterUse::of(data, query).into()),
            Query::Requests(query) => Answer::Requests(Requests::of(data, query).into()),
            Query::Balance(query) => Answer::Balance(BalanceAnswer::of(data, query).into()),
            Query::QueueTimes(query) => Answer::QueueTimes(QueueTimes::of(data, query).into()),
            Query::Capacity(query) => Answer::Capacity(data.capacity(query.typed, &query.filter).into()),
            Query::Audit(query) => Answer::Audit(Audit::of(&runs.terminal, &runs.names, query).into()),
            Query::Scenario(_) => Answer::Scenario(Scenario::first(runs, &data.lists).into()),
            Query::Pilots(query) => Answer::Pilots(Pilots::of(&runs.pilots, query).into()),
            Query::Timeouts(query) => Answer::Timeouts(Timeouts::of(&runs.pilots, query).into()),
            Query::EditableList(kind) => Answer::EditableList(EditableList::of(&data.lists, **kind).into()),
            Query::Outline(query) => Answer::Outline(self.outline(query).into()),
            Query::Exports(query) => Answer::Exports(self.exports(query).into()),
            Query::Link(options) => Answer::Link(self.link(options).into()),
        }
    }
}
