//! What was requested against what was used.

use super::group_link;
use crate::analysis::frame::Scope;
use crate::analysis::usage::{FITTED_SHARE, Fit, Metric, Request, Requests, Resource};
use crate::model::{Phrase, Unit};
use crate::present::table::{Cell, Column, Row, Style};
use crate::present::{Caption, Table};
use crate::words::{self, phrase, text};

impl Resource {
    /// The unit of a request for it.
    pub(super) fn unit(self) -> Unit {
        match self {
            Resource::Cpu => Unit::Count,
            Resource::Memory => Unit::Memory,
            Resource::Time => Unit::Seconds,
        }
    }

    /// The keys of the request, and of the suggested one.
    pub(super) fn keys(self) -> [&'static str; 2] {
        match self {
            Resource::Cpu => ["requested_cores", "suggested_cores"],
            Resource::Memory => ["requested_memory_bytes", "suggested_memory_bytes"],
            Resource::Time => ["requested_time_limit_s", "suggested_time_limit_s"],
        }
    }

    fn request_title(self) -> Phrase {
        match self {
            Resource::Cpu => phrase!(requests_cores),
            Resource::Memory => phrase!(requests_memory),
            Resource::Time => phrase!(requests_time),
        }
    }
}

/// It is `None` if no completed job has both a request and its use.
pub fn table(Requests { by, rows, group_count }: &Requests, scope: &Scope) -> Option<Table> {
    let is_known = |&resource: &Resource| rows.iter().any(|row| row.fits[resource as usize].is_some());
    let resources = Vec::from_iter(Resource::ALL.into_iter().filter(is_known));
    let has_cpu = *resources.first()? == Resource::Cpu;

    let mut columns = vec![
        Column::new(by.key().to_owned(), words::dimension(by), Style::Name),
        Column::new("completed", phrase!(requests_completed), Style::Number),
    ];
    columns.extend(has_cpu.then(|| Column::new("unused_core_hours", phrase!(requests_unused), Style::Number)));
    for &resource in &resources {
        let efficiency = Metric::Efficiency(resource);
        let [_, suggested] = resource.keys();
        columns.push(Column::new(efficiency.key(), efficiency.title(), Style::Number));
        columns.push(Column::new(suggested, resource.request_title(), Style::Number));
    }
    let row = |request: &Request| {
        let mut cells = vec![group_link(by, &request.keys.concat()), Cell::Count(request.completed)];
        cells.extend(has_cpu.then(|| Cell::measure(request.unused_core_hours, Unit::Hours)));
        for &resource in &resources {
            let fit = request.fits[resource as usize];
            cells.push(Cell::measure(fit.and_then(|fit| fit.efficiency.share()), Unit::Share));
            cells.push(fit.map_or(Cell::Missing, |fit| suggestion(request, resource, fit)));
        }
        Row::new(cells)
    };

    let shown = rows.len();
    let which = match (shown < *group_count, has_cpu) {
        (false, _) => String::new(),
        (true, true) => text!(requests_most_unused, shown, total = group_count),
        (true, false) => text!(requests_largest, shown, total = group_count),
    };
    let caption = Caption::new(text!(requests_title), scope).defined_as(text!(define_requests)).with_note([
        text!(requests_note, fitted = words::percent(FITTED_SHARE)).as_str(),
        if has_cpu { text!(requests_cores_by_mean) } else { "" },
        &which,
        if has_cpu || resources.contains(&Resource::Memory) { "" } else { text!(requests_only_time) },
    ]);
    Some(Table::new(caption, columns, rows.iter().map(row).collect()))
}

/// "64 GiB → 6 GiB", with a warning where other jobs needed more than they had.
fn suggestion(request: &Request, resource: Resource, fit: Fit) -> Cell<'static> {
    let [requested, suggested] = [fit.requested, fit.suggested].map(|amount| resource.unit().text(amount));
    let change = Cell::text(text!(requests_change, requested, suggested));
    match resource {
        Resource::Memory if request.out_of_memory > 0 => {
            Cell::WithAside(change.into(), text!(requests_out_of_memory, jobs = request.out_of_memory))
        }
        Resource::Time if request.timed_out > 0 => {
            Cell::WithAside(change.into(), text!(requests_timed_out, jobs = request.timed_out))
        }
        _ => change,
    }
}
