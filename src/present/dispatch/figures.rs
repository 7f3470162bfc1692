//! The audit's figures of response times, of the flow of tasks, and of the servers' loads.

use super::terms;
use crate::analysis::audit::{Audit, ResponseHistogram, ServerLoad, TypeLoad};
use crate::analysis::frame::Scope;
use crate::analysis::lane::Lane;
use crate::model::Unit;
use crate::present::chart::{Chart, FlowChart, LanesChart, ResponseChart};
use crate::present::{Caption, Figure, lanes};
use crate::words::{self, text};

/// Several small charts of one kind, under one heading.
pub struct SmallMultiples<C> {
    pub caption: Caption,
    pub parts: Vec<SmallMultiple<C>>,
}

pub struct SmallMultiple<C> {
    /// What the page shows beside the figure's title.
    pub remark: String,
    /// Its caption repeats the common heading and has the remark as a note, so that an export stands on its own.
    pub figure: Figure<C>,
}

impl<C: Chart> SmallMultiples<C> {
    fn new(caption: Caption) -> SmallMultiples<C> {
        SmallMultiples { caption, parts: Vec::new() }
    }

    fn add(&mut self, title: &str, remark: String, description: &str, chart: C) {
        let caption = Caption { title: title.to_owned(), ..self.caption.clone() };
        let caption = caption.under(&self.caption.title).with_note([&remark]);
        self.parts.push(SmallMultiple { remark, figure: Figure::new(caption, description, chart) });
    }
}

/// A histogram of response times for each class, or `None` if no task was due a response.
pub fn responses(audit: &Audit, scope: &Scope) -> Option<SmallMultiples<ResponseChart>> {
    if audit.responses.is_empty() {
        return None;
    }
    let caption = Caption::new(text!(dispatch_responses), scope)
        .defined_as(text!(define_responses))
        .with_note([text!(dispatch_responses_note)]);
    let mut multiples = SmallMultiples::new(caption);
    for histogram in &audit.responses {
        add_histogram(&mut multiples, histogram);
    }
    Some(multiples)
}

fn add_histogram(multiples: &mut SmallMultiples<ResponseChart>, histogram: &ResponseHistogram) {
    let class = terms::class(histogram.class);
    let over = histogram.over_limit();
    let total = histogram.total();
    let limit = words::millis(histogram.class.response_limit());
    let remark = text!(dispatch_responses_over, over, total, limit);
    let description = text!(dispatch_responses_description, class, over, total, limit);
    multiples.add(class, remark, &description, ResponseChart { histogram: histogram.clone() });
}

/// A chart of the servers' busy times for each type, or `None` if there are no tasks or no servers.
pub fn loads(audit: &Audit, scope: &Scope) -> Option<SmallMultiples<LanesChart>> {
    if !audit.has_tasks() || audit.loads.is_empty() {
        return None;
    }
    let mut multiples =
        SmallMultiples::new(Caption::new(text!(dispatch_loads), scope).defined_as(text!(define_server_loads)));
    for load in &audit.loads {
        let title = terms::servers_of_type(load.server_type);
        multiples.add(&title, load_remark(load), text!(dispatch_loads_description), load_chart(load));
    }
    Some(multiples)
}

fn load_remark(load: &TypeLoad) -> String {
    let measure =
        if load.is_per_core { text!(dispatch_loads_busy_time_per_core) } else { text!(dispatch_loads_busy_time) };
    words::paragraph([measure, &lanes::busiest_shown(load.listed.len(), load.server_count)])
}

fn load_chart(load: &TypeLoad) -> LanesChart {
    let lane = |ServerLoad { server, busy_seconds, tasks }: &ServerLoad| Lane {
        straggles: *server == load.busiest && !load.is_even(),
        ..Lane::bar(words::resource(server), *busy_seconds, *tasks)
    };
    let mut chart = LanesChart::new(load.listed.iter().map(lane), Unit::Seconds);
    chart.perfect_split = Some(load.spread.mean);
    chart
}

/// One of the two series of an audit's flow.
#[derive(Clone, Copy)]
pub(in crate::present) enum FlowSeries {
    Throughput,
    Waiting,
}

impl FlowSeries {
    pub const ALL: [FlowSeries; 2] = [FlowSeries::Throughput, FlowSeries::Waiting];

    fn values(self, audit: &Audit) -> &[f64] {
        match self {
            FlowSeries::Throughput => &audit.flow.throughput,
            FlowSeries::Waiting => &audit.flow.waiting,
        }
    }

    fn definition(self) -> &'static str {
        match self {
            FlowSeries::Throughput => text!(define_throughput),
            FlowSeries::Waiting => text!(define_waiting),
        }
    }

    pub fn largest(self, audit: &Audit) -> f64 {
        self.values(audit).iter().copied().fold(0.0, f64::max)
    }

    /// The figure's scale reaches up to `top`.
    pub fn figure(self, audit: &Audit, top: f64, scope: &Scope) -> Figure<FlowChart> {
        let (title, note, description) = match self {
            FlowSeries::Throughput => {
                (text!(dispatch_throughput), text!(dispatch_throughput_note), text!(dispatch_throughput_description))
            }
            FlowSeries::Waiting => {
                (text!(dispatch_waiting), text!(dispatch_waiting_note), text!(dispatch_waiting_description))
            }
        };
        let (value_name, unit) = match self {
            FlowSeries::Throughput => (text!(dispatch_throughput), Unit::Rate),
            FlowSeries::Waiting => (text!(dispatch_waiting_tip), Unit::Count),
        };
        let values = self.values(audit).to_vec();
        let chart = FlowChart { window: audit.flow.window, zone: scope.zone, values, value_name, unit, top };
        let caption = Caption::new(title, scope)
            .defined_as(self.definition())
            .with_note([note, &text!(times_in_zone, zone = scope.zone)]);
        Figure::new(caption, description, chart)
    }
}

/// Throughput and waiting tasks over time. An audit without tasks has neither.
pub fn flows(audit: &Audit, scope: &Scope) -> Vec<Figure<FlowChart>> {
    if !audit.has_tasks() {
        return Vec::new();
    }
    FlowSeries::ALL.map(|series| series.figure(audit, series.largest(audit), scope)).into()
}
