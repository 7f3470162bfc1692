//! The audit of a dispatch table.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::table::{Cell, Output};
use super::{Printed, Printer, ReportError};
use crate::analysis::audit::{Alarm, Audit, AuditQuery, DispatchOptions, Moments, Statistics};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::model::Unit;

const GROUPINGS: [&str; 3] = ["class", "module", "server"];

pub(crate) fn print(
    DataSet { runs, .. }: &DataSet,
    scope: &Scope,
    options: DispatchOptions,
    out: &mut Printer,
) -> Printed {
    let query =
        AuditQuery { filter: scope.filter.clone(), zone: scope.zone, unit: options.unit.0, most_listed: usize::MAX };
    let cause = match runs.terminal.tasks.is_empty() {
        true => {
            "These files hold no dispatch table. It has columns such as id, class, server, received, assigned, responded and ended."
        }
        false => "No task passes the filters.",
    };
    let audit = Audit::of(&runs.terminal, &runs.names, &query).ok_or(ReportError::Data(cause.to_owned()))?;
    if options.breaches { write_breaches(&audit, scope, out) } else { write_statistics(&audit, scope, out) }
}

fn write_statistics(audit: &Audit, scope: &Scope, out: &mut Printer) -> Printed {
    let groups = GROUPINGS
        .iter()
        .zip(&audit.groups)
        .flat_map(|(by, groups)| groups.iter().map(move |(name, group)| (*by, &**name, group)));
    let rows = [("overall", "", &audit.overall)].into_iter().chain(groups);
    match out.output {
        Output::Json => {
            serde_json::to_writer_pretty(&mut *out.to, &Json::of(audit)).map_err(std::io::Error::from)?;
            out.to.write_all(b"\n")?;
            Ok(rows.count())
        }
        Output::Csv => out.untitled(scope, CSV_HEADER, rows.map(csv_row)),
        Output::Table => {
            let verdicts = audit.verdicts.iter().map(|verdict| {
                format!("\n{}: {}. {}", verdict.principle.wording().1, verdict.word(), verdict.sentence)
            });
            let sentence =
                format!("{}\n{}\n{}", audit.sentence(), String::from_iter(verdicts), audit.health.sentence());
            let header = [
                "by",
                "name",
                "tasks",
                "assigned",
                "complete",
                "over limit",
                "response",
                "processing",
                "dwell",
                "efficiency",
                "throughput",
            ];
            out.untitled_after(
                scope,
                (&(), sentence + "\n\nThese are means. CSV and JSON also have the least, the most and the deviation."),
                "",
                header,
                rows.map(table_row),
            )
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    overall: &'a Statistics,
    by_class: Map<String, Value>,
    by_module: Map<String, Value>,
    by_server: Map<String, Value>,
    alarms: Vec<Value>,
    verdicts: Vec<Value>,
    load_by_type: Vec<Value>,
}

impl Json<'_> {
    fn of(audit: &Audit) -> Json<'_> {
        let [by_class, by_module, by_server] = audit
            .groups
            .each_ref()
            .map(|groups| groups.iter().map(|(name, group)| (name.clone(), json!(group))).collect());
        let alarm = |Alarm { time, level, kind, server, task, text }: &Alarm| json!({"time": time.to_string(), "level": level.name(), "kind": kind, "server": Cell::text(server), "task": Cell::text(task), "text": text});
        let verdicts = audit.verdicts.iter().map(|verdict| {
            json!({"principle": verdict.principle.wording().0, "kept": verdict.kept, "tasks": verdict.count, "text": verdict.sentence})
        });
        let loads = audit.loads.iter().map(|load| {
            json!({"type": load.kind, "servers": load.servers, "per_core": load.per_core, "mean_busy_s": load.spread.mean, "deviation_s": load.spread.deviation})
        });
        Json {
            overall: &audit.overall,
            by_class,
            by_module,
            by_server,
            alarms: audit.health.alarms.iter().map(alarm).collect(),
            verdicts: verdicts.collect(),
            load_by_type: loads.collect(),
        }
    }
}

#[rustfmt::skip]
const CSV_HEADER: [&str; 26] = [
    "by", "name", "tasks", "assignment_rate", "completion_rate", "over_limit",
    "response_ms_min", "response_ms_max", "response_ms_mean", "response_ms_std",
    "processing_ms_min", "processing_ms_max", "processing_ms_mean", "processing_ms_std",
    "dwell_ms_min", "dwell_ms_max", "dwell_ms_mean", "dwell_ms_std",
    "efficiency_min", "efficiency_max", "efficiency_mean", "efficiency_std",
    "throughput_min", "throughput_max", "throughput_mean", "throughput_std",
];

fn measure(value: Option<f64>, unit: Unit) -> Cell<'static> {
    value.map_or(Cell::Amount(None), |value| Cell::Measure(value, unit))
}

fn row<'a, const N: usize>(
    (by, name, group): (&'a str, &'a str, &Statistics),
    rest: impl Iterator<Item = Cell<'a>>,
) -> [Cell<'a>; N] {
    let [assigned, complete] = [group.assignment_rate, group.completion_rate].map(|rate| measure(rate, Unit::Share));
    let mut cells =
        [Cell::text(by), Cell::text(name), Cell::Count(group.tasks), assigned, complete, Cell::Count(group.over_limit)]
            .into_iter()
            .chain(rest);
    std::array::from_fn(|_| cells.next().unwrap_or(Cell::Amount(None)))
}

fn csv_row<'a>(group: (&'a str, &'a str, &Statistics)) -> [Cell<'a>; 26] {
    row(
        group,
        group
            .2
            .moments()
            .into_iter()
            .flat_map(|Moments { min, max, mean, std }| [min, max, mean, std])
            .map(Cell::Amount),
    )
}

fn table_row<'a>(group: (&'a str, &'a str, &Statistics)) -> [Cell<'a>; 11] {
    row(group, group.2.moments().into_iter().zip(Statistics::UNITS).map(|(moments, unit)| measure(moments.mean, unit)))
}

fn write_breaches(audit: &Audit, scope: &Scope, out: &mut Printer) -> Printed {
    let rows = audit.verdicts.iter().flat_map(|verdict| {
        verdict.breaches.iter().map(|breach| {
            let [principle, id, content, server, text] =
                [verdict.principle.wording().0, &breach.id, &breach.content, &breach.server, &breach.text]
                    .map(Cell::text);
            [principle, id, content, server, Cell::Time(Some(breach.received)), text]
        })
    });
    out.untitled(scope, ["principle", "id", "content", "server", "received", "text"], rows)
}
