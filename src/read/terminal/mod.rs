//! A terminal's three tables: what was dispatched, its servers, and samples of their load.
//! `docs/dispatch.md` has the columns.

mod servers;
mod tasks;

use foldhash::HashSet;

use super::grid::{Header, Layout, Row};
use super::spelling::mark_shown;
use super::spelling::{Sequence, is_blank, unguarded};
use super::{Intake, ReadError, RecordError};
use crate::model::{Format, JobId, Name, ProblemKind, Source, Time};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Id,
    Class,
    Content,
    Priority,
    Module,
    Source,
    Server,
    Received,
    Assigned,
    Responded,
    Ended,
    Status,
    Bytes,
    Reassignments,
    Type,
    Cores,
    Contents,
    Time,
    State,
    Cpu,
    Gpu,
    Memory,
    Network,
    CpuLimit,
    GpuLimit,
    MemoryLimit,
    NetworkLimit,
}

/// As keys, in the order of [`Field`].
const NAMES: [&[&str]; 27] = [
    &["id", "计算任务编号", "taskid"],
    &["class", "计算任务分类"],
    &["content", "计算任务内容"],
    &["priority", "优先程度"],
    &["module", "所属模块"],
    &["source", "产生方ip地址"],
    &["server", "服务器ip地址", "address"],
    &["received", "接收时间"],
    &["assigned", "分配时间"],
    &["responded", "响应时间"],
    &["ended", "结束时间"],
    &["status", "状态"],
    &["bytes", "数据字节数"],
    &["reassignments"],
    &["type", "服务器类型"],
    &["cores", "cpu核数"],
    &["contents"],
    &["time", "时间"],
    &["state", "status", "状态"],
    &["cpu", "cpu负载"],
    &["gpu", "gpu负载"],
    &["memory", "内存使用率"],
    &["network", "网络流量"],
    &["cputhreshold"],
    &["gputhreshold"],
    &["memorythreshold"],
    &["networkthreshold"],
];

pub fn knows(key: &str) -> bool {
    NAMES.iter().any(|names| names.contains(&key))
}

pub fn recognise(header: &Header) -> Option<Format> {
    let has = |field: Field| header.find(NAMES[field as usize]).is_some();
    let is_about_servers =
        has(Field::Server) && header.find(&["task", "start", "started", "duration", "mips"]).is_none();
    if has(Field::Received) && [Field::Assigned, Field::Responded, Field::Class, Field::Content].into_iter().any(has) {
        Some(Format::Dispatch)
    } else if is_about_servers && has(Field::Time) && (servers::GAUGES.into_iter().any(has) || has(Field::State)) {
        Some(Format::Samples)
    } else {
        (is_about_servers && has(Field::Type) && !has(Field::Time)).then_some(Format::Servers)
    }
}

pub struct Tables<'a> {
    intake: Intake<'a>,
    header: Header,
    /// By field.
    columns: [Option<usize>; NAMES.len()],
    /// The ids or the servers so far.
    seen: HashSet<JobId>,
    sequence: Sequence,
}

impl<'a> Tables<'a> {
    pub fn new(header: &Header, format: Format, mut intake: Intake<'a>) -> Tables<'a> {
        intake.source.info.format = format;
        let columns = NAMES.map(|names| header.find(names));
        Tables { intake, header: header.clone(), columns, seen: HashSet::default(), sequence: Sequence::new(false) }
    }

    fn title(&self, field: Field) -> &str {
        self.columns[field as usize].map_or(NAMES[field as usize][0], |column| &self.header.names[column])
    }

    fn text<'r>(&self, row: &'r Row, field: Field) -> Option<&'r str> {
        Some(unguarded(row.cell(self.columns[field as usize]))).filter(|text| !is_blank(text))
    }

    fn needed<T>(&self, field: Field, value: Option<T>) -> Result<T, RecordError> {
        value.ok_or_else(|| RecordError::missing(self.title(field)))
    }

    fn name(&mut self, row: &Row, field: Field) -> Name {
        self.intake.name(self.text(row, field).unwrap_or(""))
    }

    /// One of the standard's terms.
    fn term<T>(
        &self,
        row: &Row,
        field: Field,
        named: fn(&str) -> Option<T>,
        names: &[&str],
    ) -> Result<Option<T>, RecordError> {
        let unknown = |text| {
            RecordError::found(
                ProblemKind::BadValue,
                self.title(field),
                text,
                &format!(", not one of {}", names.join(", ")),
            )
        };
        self.text(row, field).map(|text| named(text).ok_or_else(|| unknown(text))).transpose()
    }

    fn number(
        &self,
        row: &Row,
        field: Field,
        fits: fn(f64) -> bool,
        expected: &str,
    ) -> Result<Option<f64>, RecordError> {
        let Some(text) = self.text(row, field) else { return Ok(None) };
        let number = self.intake.spelling.number(text.trim_end_matches(['%', ' ']));
        match number.map_err(|misread| self.intake.misread(misread, self.title(field), text))? {
            number if fits(number) => Ok(Some(number)),
            _ => Err(RecordError::found(
                ProblemKind::BadValue,
                self.title(field),
                text,
                &format!(", and must be {expected}"),
            )),
        }
    }

    fn amount(&self, row: &Row, field: Field) -> Result<Option<f64>, RecordError> {
        self.number(row, field, |amount| (0.0..=1e15).contains(&amount), "from 0 to 10¹⁵")
    }

    /// A count has no decimals, so the mark in `12.000` is between thousands.
    fn count(&self, row: &Row, field: Field) -> Result<Option<u64>, RecordError> {
        let grouped = self
            .text(row, field)
            .filter(|text| mark_shown(text) == Some(None))
            .and_then(|text| text.replace(['.', ','], "").parse().ok());
        if grouped.is_some() { Ok(grouped) } else { Ok(self.amount(row, field)?.map(|count| count.round() as u64)) }
    }

    fn time(&mut self, row: &Row, field: Field) -> Result<Option<[Time; 2]>, RecordError> {
        let title = self.columns[field as usize].map_or("", |column| &self.header.names[column]);
        self.text(row, field).map(|text| self.intake.time(title, text, None)).transpose()
    }

    /// Refuses a second row with this key.
    fn claim(&mut self, field: Field, text: &str) -> Result<JobId, RecordError> {
        let key = JobId::new(text, &mut self.intake.source.names);
        match self.seen.insert(key) {
            true => Ok(key),
            false => {
                Err(RecordError::found(ProblemKind::RepeatedId, self.title(field), text, ", as in an earlier row"))
            }
        }
    }
}

impl<'a> Layout<'a> for Tables<'a> {
    fn intake(&mut self) -> &mut Intake<'a> {
        &mut self.intake
    }

    fn spelled_columns(&self) -> Vec<usize> {
        let fields = tasks::TIMES
            .into_iter()
            .chain([Field::Bytes, Field::Time])
            .chain(servers::GAUGES)
            .chain(servers::THRESHOLDS);
        fields.filter_map(|field| self.columns[field as usize]).collect()
    }

    fn take(&mut self, row: &Row) -> Result<(), ReadError> {
        let result = match self.intake.source.info.format {
            Format::Servers => self.add_server(row),
            Format::Samples => self.add_sample(row),
            _ => self.add_task(row),
        };
        self.intake.settle(result, || row.text())
    }

    fn finish(self: Box<Self>) -> Result<Source, ReadError> {
        self.intake.finish()
    }
}
