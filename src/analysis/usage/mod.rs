//! Who used a cluster, and how well. `docs/usage.md` has the definitions.

mod cluster;
mod figures;
mod grouping;
mod jobs;
mod over_time;
mod requests;
mod values;

use serde::{Deserialize, Serialize};

use super::data_set::DataSet;
use super::error::QueryError;
use super::filter::Filter;
use super::order::Order;
use super::summary::Summary;
use crate::model::attribute::Label;
use crate::model::{Dimension, Time, Zone};
pub use cluster::{ClusterQuery, ClusterUse, Occupancy};
pub(crate) use figures::SECONDS_PER_HOUR;
pub use figures::{Efficiency, Figures, Metric};
pub(crate) use grouping::Grouping;
pub use jobs::Resource;
pub(crate) use jobs::{Job, Jobs};
pub use over_time::{Layer, LayerJobs, MAX_LAYERS, OverTime};
pub use requests::{FITTED_SHARE, Fit, Request, Requests, RequestsQuery};

const RANKED_GROUPS: usize = 12;
pub const GROUPS_PER_PAGE: usize = 15;

/// What to group the jobs by, and which figures to give.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UsageOptions {
    /// Keys such as `user` or `month`. With none, all jobs are one group.
    pub by: Vec<String>,
    /// Whether to give what was requested against what was used, in place of the usage.
    pub requests: bool,
}

/// What the user has chosen in the Usage view. What they have not depends on the data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UsageChoices {
    pub metric: Option<Metric>,
    pub by: Option<Dimension>,
    pub requests_by: Option<Dimension>,
}

impl UsageChoices {
    pub fn metric(&self, summary: &Summary) -> Metric {
        self.metric.unwrap_or(if summary.has_cores() { Metric::CoreHours } else { Metric::RunHours })
    }

    pub fn by(&self, summary: &Summary, filter: &Filter) -> Dimension {
        let owners = [Label::Process, Label::User, Label::Account].map(Dimension::Label);
        self.by.clone().unwrap_or_else(|| first_open(owners, summary, filter))
    }

    pub fn requests_by(&self, summary: &Summary, filter: &Filter) -> Dimension {
        self.requests_by.clone().unwrap_or_else(|| first_open(Requests::DIMENSIONS, summary, filter))
    }
}

/// The first that the data has, or else the jobs' names. Once the filter has picked a user, it goes on to those too.
fn first_open(candidates: [Dimension; 3], summary: &Summary, filter: &Filter) -> Dimension {
    let is_picked =
        |dimension: &Dimension| filter.conditions.iter().filter(|own| own.dimension == *dimension).count() == 1;
    let first = candidates.into_iter().find(|dimension| summary.dimensions.contains(dimension));
    first.filter(|first| !is_picked(first)).unwrap_or(Dimension::Task)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UsageQuery {
    pub filter: Filter,
    pub zone: Zone,
    pub metric: Metric,
    pub by: Dimension,
    /// The order of the table, which by default is that of the metric.
    pub order: Option<Order>,
    /// The page of the table, counted from 0. One past the end gives the last.
    pub page: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub metric: Metric,
    pub by: Dimension,
    pub totals: Figures,
    pub group_count: usize,
    /// The groups with the most of the metric or, for an efficiency, the least.
    pub ranked: Vec<Group>,
    pub page: usize,
    /// One page of the table.
    pub rows: Vec<Group>,
    pub over_time: OverTime,
    /// Before this, the export holds only some of the jobs.
    pub complete_from: Option<Time>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// It is empty for the jobs that have no value.
    pub key: String,
    pub figures: Figures,
}

impl Usage {
    /// It is `None` if no attempt that passes the filter has started.
    pub(crate) fn of(data: &DataSet, query: &UsageQuery) -> Result<Option<Usage>, QueryError> {
        let UsageQuery { filter, zone, metric, by, order, page } = query;
        data.summary.check_dimension(by)?;
        let jobs = data.jobs(filter);
        let grouping = Grouping::of(&data.runs, &jobs, std::slice::from_ref(by))?;
        let group = |&group: &usize| Group { key: grouping.keys(group).concat(), figures: grouping.figures(group) };

        let values = grouping.column(*metric);
        let mut ranked = grouping.ranked(&values, matches!(metric, Metric::Efficiency(_)), RANKED_GROUPS);
        ranked.retain(|&group| values[group].is_some());
        let page = (*page).min(grouping.count().saturating_sub(1) / GROUPS_PER_PAGE);
        let up_to_page = match order {
            Some(order) => grouping.first(order, (page + 1) * GROUPS_PER_PAGE),
            None => grouping.ranked(&values, false, (page + 1) * GROUPS_PER_PAGE),
        };
        Ok(OverTime::of(&grouping, by, &ranked, *metric, *zone).map(|over_time| Usage {
            metric: *metric,
            by: by.clone(),
            totals: *data.totals(filter),
            group_count: grouping.count(),
            ranked: ranked.iter().map(group).collect(),
            page,
            rows: up_to_page[page * GROUPS_PER_PAGE..].iter().map(group).collect(),
            over_time,
            complete_from: data.coverage().complete_from,
        }))
    }
}
