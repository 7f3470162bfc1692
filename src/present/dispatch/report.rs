//! What `runlens dispatch` writes. `docs/command-line.md` fixes the fields.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::statistics::{count_cells, distributions, fault_cells};
use super::{health, verdicts};
use crate::analysis::audit::{
    Alarm, Audit, AuditQuery, Breach, DispatchOptions, Distribution, Group, Principle, Statistics, TypeLoad, Verdict,
};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::present::table::{Cell, Column, Lead, Output, Row};
use crate::present::{Caption, Printed, Printer, ReportError, Table};
use crate::words::text;

#[rustfmt::skip]
const CSV_FIELDS: [&str; 28] = [
    "by", "name", "tasks", "assignment_rate", "completion_rate", "over_limit",
    "response_ms_min", "response_ms_max", "response_ms_mean", "response_ms_std",
    "processing_ms_min", "processing_ms_max", "processing_ms_mean", "processing_ms_std",
    "dwell_ms_min", "dwell_ms_max", "dwell_ms_mean", "dwell_ms_std",
    "efficiency_min", "efficiency_max", "efficiency_mean", "efficiency_std",
    "throughput_min", "throughput_max", "throughput_mean", "throughput_std",
    "unanswered", "assign_failed",
];

/// Aligned text has room only for the means.
#[rustfmt::skip]
const TEXT_FIELDS: [&str; 13] = [
    "by", "name", "tasks", "assigned", "complete", "over limit",
    "response", "processing", "dwell", "efficiency", "throughput", "unanswered", "assign failed",
];

pub(crate) fn print(data: &DataSet, scope: &Scope, options: DispatchOptions, out: &mut Printer) -> Printed {
    let runs = &data.runs;
    let query =
        AuditQuery { filter: scope.filter.clone(), zone: scope.zone, unit: options.unit.0, most_listed: usize::MAX };
    let Some(audit) = Audit::of(&runs.terminal, &runs.names, &query) else {
        let has_table = !runs.terminal.tasks.is_empty();
        let cause = if has_table { text!(dispatch_error_nothing_passes) } else { text!(dispatch_error_no_table) };
        return Err(ReportError::Data(cause.to_owned()));
    };
    if options.breaches {
        return print_breaches(&audit, scope, out);
    }
    match out.output {
        Output::Json => print_json(&audit, out),
        Output::Csv => print_csv(&audit, scope, out),
        Output::Table => print_text(&audit, scope, out),
    }
}

/// A row of the statistics, before it is put into cells.
#[derive(Clone, Copy)]
struct GroupRow<'a> {
    /// What the tasks are grouped by.
    by: &'static str,
    name: &'a str,
    statistics: &'a Statistics,
}

impl<'a> GroupRow<'a> {
    fn all(audit: &'a Audit) -> impl Iterator<Item = GroupRow<'a>> + Clone {
        let named = |by: &'static str, groups: &'a [Group<String>]| {
            groups.iter().map(move |Group { key, statistics }| GroupRow { by, name: key, statistics })
        };
        let classes = audit.by_class.iter().map(|Group { key, statistics }| GroupRow {
            by: "class",
            name: key.name(),
            statistics,
        });
        std::iter::once(GroupRow { by: "overall", name: "", statistics: &audit.overall })
            .chain(classes)
            .chain(named("module", &audit.by_module))
            .chain(named("server", &audit.by_server))
    }

    /// The cells that CSV and aligned text both have, around those of the distributions.
    fn around(self, distributions: impl IntoIterator<Item = Cell<'a>>) -> Row<'a> {
        let names = [Cell::text(self.by), Cell::text(self.name)];
        Row::new(
            names
                .into_iter()
                .chain(count_cells(self.statistics))
                .chain(distributions)
                .chain(fault_cells(self.statistics)),
        )
    }
}

fn print_csv(audit: &Audit, scope: &Scope, out: &mut Printer) -> Printed {
    let rows = GroupRow::all(audit).map(|group| {
        let fields = |(Distribution { min, max, mean, std }, _)| [min, max, mean, std];
        group.around(distributions(group.statistics).into_iter().flat_map(fields).map(Cell::Amount))
    });
    out.table(Table::new(Caption::new(text!(dispatch_statistics), scope), CSV_FIELDS.map(Column::field), rows))
}

fn print_text(audit: &Audit, scope: &Scope, out: &mut Printer) -> Printed {
    let verdict_line = |verdict: &Verdict| {
        let principle = verdicts::title(verdict.principle);
        let answer = verdicts::badge(verdict).text;
        text!(dispatch_verdict_line, principle, answer, reason = verdicts::reason(audit, verdict))
    };
    let mut findings = Vec::from_iter(audit.verdicts.iter().map(verdict_line));
    findings.push(health::sentence(&audit.health));
    let paragraphs =
        [&*super::sentence(audit), &findings.join("\n"), text!(dispatch_statistics_only_means)].join("\n\n");

    let rows = GroupRow::all(audit).map(|group| {
        group.around(distributions(group.statistics).map(|(values, unit)| Cell::measure(values.mean, unit)))
    });
    let table = Table::new(Caption::new(text!(dispatch_statistics), scope), TEXT_FIELDS.map(Column::field), rows);
    out.table_after(Lead { figures: &(), rows_key: "", sentence: paragraphs }, table)
}

#[derive(Serialize)]
struct JsonReport<'a> {
    overall: &'a Statistics,
    by_class: Map<String, Value>,
    by_module: Map<String, Value>,
    by_server: Map<String, Value>,
    alarms: Vec<Value>,
    verdicts: Vec<Value>,
    load_by_type: Vec<Value>,
}

fn print_json(audit: &Audit, out: &mut Printer) -> Printed {
    let named_entry = |group: &Group<String>| (group.key.clone(), json!(group.statistics));
    let report = JsonReport {
        overall: &audit.overall,
        by_class: audit.by_class.iter().map(|group| (group.key.name().to_owned(), json!(group.statistics))).collect(),
        by_module: audit.by_module.iter().map(named_entry).collect(),
        by_server: audit.by_server.iter().map(named_entry).collect(),
        alarms: audit.health.alarms.iter().map(alarm_json).collect(),
        verdicts: audit.verdicts.iter().map(|verdict| verdict_json(audit, verdict)).collect(),
        load_by_type: audit.loads.iter().map(load_json).collect(),
    };
    serde_json::to_writer_pretty(&mut *out.to, &report).map_err(std::io::Error::from)?;
    out.to.write_all(b"\n")?;
    Ok(GroupRow::all(audit).count())
}

/// The server and the task go through a cell, which writes an empty text as `null`.
fn alarm_json(alarm: &Alarm) -> Value {
    json!({
        "time": alarm.time.to_string(),
        "level": alarm.level.key(),
        "kind": alarm.cause.key(),
        "server": Cell::text(&alarm.server),
        "task": Cell::text(alarm.task_id()),
        "text": health::alarm_text(&alarm.cause),
    })
}

fn verdict_json(audit: &Audit, verdict: &Verdict) -> Value {
    json!({
        "principle": verdict.principle.key(),
        "kept": verdict.kept,
        "tasks": verdict.breach_count,
        "text": verdicts::reason(audit, verdict),
    })
}

fn load_json(load: &TypeLoad) -> Value {
    json!({
        "type": load.server_type,
        "servers": load.server_count,
        "per_core": load.is_per_core,
        "mean_busy_s": load.spread.mean,
        "deviation_s": load.spread.deviation,
    })
}

fn print_breaches(audit: &Audit, scope: &Scope, out: &mut Printer) -> Printed {
    let rows = audit
        .verdicts
        .iter()
        .flat_map(|verdict| verdict.breaches.iter().map(|breach| breach_row(verdict.principle, breach)));
    let columns = ["principle", "id", "content", "server", "received", "text"].map(Column::field);
    out.table(Table::new(Caption::new(text!(dispatch_breaches), scope), columns, rows))
}

fn breach_row(principle: Principle, breach: &Breach) -> Row<'_> {
    let task = &breach.task;
    Row::new([
        Cell::text(principle.key()),
        Cell::text(&task.id),
        Cell::text(if task.content.is_empty() { task.class.name() } else { &task.content }),
        Cell::text(&breach.server),
        Cell::Time(Some(task.received)),
        Cell::text(verdicts::breach_sentence(breach)),
    ])
}
