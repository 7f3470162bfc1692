//! What `runlens usage` prints.

use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::usage::{Grouping, Metric, Request, Resource, UsageOptions};
use crate::model::{Dimension, Unit};
use crate::present::table::{Cell, Column, Row};
use crate::present::{Caption, Printed, Printer, Table};
use crate::words::text;

/// How many jobs each efficiency counts, in the order of [`Resource::ALL`].
const MEASURED_FIELDS: [&str; 3] = ["cpu_jobs", "memory_jobs", "time_jobs"];

pub(crate) fn print(data: &DataSet, scope: &Scope, options: &UsageOptions, out: &mut Printer) -> Printed {
    let mut by = Vec::new();
    for key in &options.by {
        let Ok(dimension) = key.parse::<Dimension>();
        data.summary.check_dimension(&dimension)?;
        if !by.contains(&dimension) {
            by.push(dimension);
        }
    }
    let jobs = data.jobs(&scope.filter);
    if jobs.all.is_empty() {
        out.note(text!(usage_no_jobs));
    }
    let grouping = Grouping::of(&data.runs, &jobs, &by)?;
    let key_columns = by.iter().map(|dimension| Column::field(dimension.key().to_owned()));
    if options.requests {
        let requests = Request::most_wasteful(&data.runs, &grouping, usize::MAX);
        if requests.is_empty() && !jobs.all.is_empty() {
            out.note(text!(requests_none));
        }
        let caption = Caption::new(text!(requests_title), scope);
        return out.table(Table::new(
            caption,
            key_columns.chain(request_fields().map(Column::field)),
            requests.iter().map(request_row),
        ));
    }

    let ranked = grouping.ranked(&grouping.column(Metric::CoreHours), false, usize::MAX);
    let rows = ranked.iter().map(|&group| {
        let figures = grouping.figures(group);
        let metrics = Metric::ALL.map(|metric| Cell::measure(figures.get(metric), metric.unit()));
        let measured = Resource::ALL.map(|resource| Cell::Count(figures.efficiency(resource).jobs));
        Row::new(grouping.keys(group).into_iter().map(Cell::text).chain(metrics).chain(measured))
    });
    let fields = Metric::ALL.map(Metric::key).into_iter().chain(MEASURED_FIELDS);
    out.table(Table::new(Caption::new(text!(view_usage), scope), key_columns.chain(fields.map(Column::field)), rows))
}

fn request_fields() -> impl Iterator<Item = &'static str> {
    let of_resource = |resource: Resource| [Metric::Efficiency(resource).key()].into_iter().chain(resource.keys());
    ["completed", "unused_core_hours"]
        .into_iter()
        .chain(Resource::ALL.into_iter().flat_map(of_resource))
        .chain(["out_of_memory", "timed_out"])
}

fn request_row(request: &Request) -> Row<'_> {
    let mut cells = Vec::from_iter(request.keys.iter().map(Cell::text));
    cells.extend([Cell::Count(request.completed), Cell::measure(request.unused_core_hours, Unit::Hours)]);
    for (resource, fit) in Resource::ALL.into_iter().zip(request.fits) {
        cells.push(Cell::measure(fit.and_then(|fit| fit.efficiency.share()), Unit::Share));
        cells.push(Cell::measure(fit.map(|fit| fit.requested), resource.unit()));
        cells.push(Cell::measure(fit.map(|fit| fit.suggested), resource.unit()));
    }
    cells.extend([request.out_of_memory, request.timed_out].map(Cell::Count));
    Row::new(cells)
}
