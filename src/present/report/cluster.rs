//! A cluster's headline figures, usage, occupancy, queue times and waste.

use std::sync::Arc;

use super::html::Height;
use super::{Chapter, Context};
use crate::analysis::queue_times::QueueTimes;
use crate::analysis::usage::{ClusterUse, Metric, Requests, Resource, SECONDS_PER_HOUR, Usage};
use crate::present::usage::{self, cluster, requests};
use crate::present::{now, queue};
use crate::view::View;
use crate::words::{self, text};

fn cluster_use(context: &Context, view: &View) -> Option<ClusterUse> {
    ClusterUse::of(context.data, &view.cluster_query())
}

/// It is `None` if no job that passes the filter has started.
pub(super) fn headline(context: &Context) -> Option<Chapter> {
    let before = context.before.as_ref().and_then(|view| cluster_use(context, view));
    let own = cluster_use(context, context.view)?;
    let earlier = before.as_ref().filter(|_| context.is_before_whole()).map(|before| &before.totals);
    let earlier_hours = earlier.and_then(|totals| totals.get(Metric::CoreHours));

    let jobs = own.totals.jobs;
    let used = match own.totals.get(Metric::CoreHours).map(words::rough_amount) {
        Some(hours) => match earlier_hours.filter(|_| context.periods.early_end.is_none()) {
            Some(before) => text!(report_lead_core_hours_against, jobs, hours, before = words::rough_amount(before)),
            None => text!(report_lead_core_hours, jobs, hours),
        },
        None => text!(report_lead_jobs, jobs),
    };
    let queued = cluster::p90_queue_time(&own.totals).map(|p90| match earlier.and_then(cluster::p90_queue_time) {
        Some(before) => text!(report_lead_queue_against, p90, before),
        None => text!(report_lead_queue, p90),
    });
    let incomplete = context.periods.complete_from.map(|time| now::moment(time, context.scope.zone));
    let incomplete = incomplete.map(|time| text!(report_lead_incomplete, time));
    let lead = words::paragraph([used, queued.unwrap_or_default(), incomplete.unwrap_or_default()]);
    let mut chapter = Chapter { lead, ..Chapter::default() };
    let before = before.as_ref().map(cluster::tiles).unwrap_or_default();
    chapter.body.tiles(context.against_before(cluster::tiles(&own), &before));
    Some(chapter)
}

pub(super) fn usage(context: &Context) -> Option<Chapter> {
    let Context { data, view, scope, .. } = context;
    let answer = Arc::new(Usage::of(data, &view.usage_query(&data.summary)).ok()??);
    // Unless one group has the most, the sentence would only repeat the total.
    let value = |place: usize| answer.ranked.get(place).map(|group| group.figures.get(answer.metric));
    let has_leader = value(1).is_some() && value(0) != value(1);
    let lead = if has_leader { usage::sentence(&answer) } else { String::new() };
    let mut chapter = Chapter { lead, ..Chapter::default() };
    if let Some(figure) = usage::ranking_figure(&answer, scope).filter(|_| answer.group_count > 1) {
        chapter.body.figure(&figure, Height::Full);
    }
    if let Some(figure) = usage::over_time_figure(&answer, scope) {
        chapter.body.figure(&figure, Height::Full);
    }
    chapter.body.table(&usage::table(&answer, scope));
    Some(chapter)
}

pub(super) fn occupancy(context: &Context) -> Option<Chapter> {
    let mut figure = cluster::occupancy_figure(&cluster_use(context, context.view)?.occupancy?, &context.scope);
    figure.caption.title.clear();
    let mut chapter = Chapter::default();
    chapter.body.figure(&figure, Height::Full);
    Some(chapter)
}

pub(super) fn queue_times(context: &Context) -> Option<Chapter> {
    let times = QueueTimes::of(context.data, &context.view.queue_times_query())?;
    let mut chapter = Chapter::default();
    chapter.body.table(&queue::times::table(&times, &context.scope));
    Some(chapter)
}

pub(super) fn waste(context: &Context) -> Option<Chapter> {
    let Context { data, view, scope, .. } = context;
    let mut chapter = Chapter::default();
    let Some(table) = requests::table(&Requests::of(data, &view.requests_query(&data.summary)).ok()?, scope) else {
        chapter.body.paragraph(text!(report_no_requests));
        return Some(chapter);
    };
    let cpu = data.totals(&view.filter).efficiency(Resource::Cpu);
    if let Some(share) = cpu.share().filter(|&share| share < 1.0) {
        let hours = words::rough_amount((cpu.given - cpu.used) / SECONDS_PER_HOUR);
        chapter.lead = text!(report_lead_waste, jobs = cpu.jobs, share = words::percent(share), hours);
    }
    chapter.body.table(&table);
    Some(chapter)
}
