//! The Standard Workload Format of the Parallel Workloads Archive. `docs/schedulers.md` has the rules.

mod row;

use super::batch::job::{Job, Measures};
use super::batch::lines::{self, Counted, Line, SEARCHED_LINES};
use super::batch::values::unix_time;
use crate::model::{Origin, ProblemKind, Source, Span, Time, Zone};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::read::values::repeated_hour::Milestones;
use crate::words::phrase;
use row::{FIELDS, RUN_TIME, Row, SUBMIT_TIME, WAIT_TIME};

pub const FORMAT: Description = Description {
    name: || phrase!(format_swf),
    record: RecordKind::Job,
    times: Times::Local,
    row_origin: Some(Origin::BatchJobs),
    export_command: None,
    readers: &[Reader::Text(TextReader { recognise, read, pieces: None })],
};

/// A header with one of these is of this format, whatever follows it.
const TELLING_KEYS: [&str; 4] = ["MaxProcs", "MaxJobs", "MaxRecords", "UnixStartTime"];

/// Splits `; MaxProcs: 128` into its key and its value.
fn header_field(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix(';')?.split_once(':').map(|(key, value)| (key.trim(), value.trim()))
}

fn recognise(head: &[u8], options: &ReadOptions) -> bool {
    let mut other_lines = 0;
    for line in lines::in_head(head) {
        if header_field(&line).is_some_and(|(key, _)| TELLING_KEYS.contains(&key)) {
            return true;
        } else if line.starts_with(';') {
            continue;
        }
        // With no header, only the very first line can tell it from a table of numbers.
        if other_lines == 0 && options.columns.is_empty() && line.split_ascii_whitespace().count() == FIELDS.len() {
            return Row::parse(&line).is_ok_and(|row| matches!(row.status, "" | "0" | "1" | "2" | "3" | "4" | "5"));
        }
        other_lines += 1;
        if other_lines == SEARCHED_LINES {
            break;
        }
    }
    false
}

fn read(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut trace = Trace::default();
    lines::read_each(&mut intake, input, |line, intake| trace.add_line(line, intake))?;
    match (trace.start, trace.zone) {
        (None, _) => {
            intake.source.info.zone_of_dates = Some(Zone::UTC);
            intake.remark(phrase!(read_remark_swf_no_start));
        }
        (Some(_), Some(zone)) => {
            intake.source.info.zone_of_dates = Some(zone);
            intake.remark(phrase!(read_remark_swf_zone, zone));
        }
        (Some(_), None) => {}
    }
    intake.finish()
}

#[derive(Default)]
struct Trace {
    computer: String,
    /// The time that submits are counted from.
    start: Option<Time>,
    zone: Option<Zone>,
    /// The id of the latest job, which is the last of the records.
    latest_id: String,
    /// What that job's parts have come to, if it has any.
    latest_parts: Option<Ran>,
}

#[derive(Clone, Copy, Default)]
struct Ran {
    times: Milestones<Option<Time>>,
    paused: Span,
    measures: Measures,
}

impl Trace {
    #[inline(never)]
    fn add_line(&mut self, line: Line, intake: &mut Intake) -> Result<Counted, RecordError> {
        if line.text.starts_with(';') {
            header_field(line.text).into_iter().for_each(|(key, value)| self.note_header(key, value, intake));
            return Ok(Counted::No);
        }
        let row = Row::parse(line.text)?;
        // A job's parts follow each other, perhaps after a line for the whole job, whose place they take.
        let continues = row.is_part() && row.id == self.latest_id;
        let ran = match self.latest_parts.filter(|_| continues) {
            Some(before) => self.with_next_part(before, &row)?,
            None => Ran { times: self.times(&row, intake)?, paused: Span::ZERO, measures: row.measures() },
        };
        let job = Job {
            id: row.id,
            name: &if row.executable.is_empty() { String::new() } else { format!("app{}", row.executable) },
            cluster: &self.computer,
            user: row.user,
            account: row.group,
            queue: row.queue,
            times: ran.times,
            paused: ran.paused,
            zone: if self.start.is_some() { self.zone } else { Some(Zone::UTC) },
            state: row.state(intake),
            measures: ran.measures,
            ..Job::default()
        };
        let job = job.prepare(intake)?;
        if continues {
            intake.source.records.pop();
        }
        job.add_to(intake)?;
        row.id.clone_into(&mut self.latest_id);
        self.latest_parts = row.is_part().then_some(ran);
        Ok(if continues { Counted::No } else { Counted::Yes })
    }

    /// A converter that does not know a value may write anything in its place.
    fn note_header(&mut self, key: &str, value: &str, intake: &mut Intake) {
        let first_word = value.split_ascii_whitespace().next().unwrap_or_default();
        match key {
            "Computer" => value.clone_into(&mut self.computer),
            "UnixStartTime" => self.start = unix_time(key, first_word).ok().flatten(),
            "TimeZoneString" => self.zone = first_word.parse().ok(),
            "MaxProcs" => {
                let stated = &mut intake.source.inventory.cores;
                *stated = first_word.parse().ok().filter(|&cores| cores > 0).max(*stated);
            }
            _ => {}
        }
    }

    fn submit(&self, row: &Row) -> Result<Time, Flaw> {
        after(self.start.unwrap_or(Time::ZERO), SUBMIT_TIME, row.submit.ok_or_else(|| Flaw::missing(SUBMIT_TIME))?)
    }

    fn times(&self, row: &Row, intake: &mut Intake) -> Result<Milestones<Option<Time>>, Flaw> {
        let submit = self.submit(row)?;
        let left_queue = row.wait.map(|wait| after(submit, WAIT_TIME, wait)).transpose()?;
        let is_cancelled = row.status == "5";
        let Some(run) = row.run.filter(|&run| run > 0.0 || !is_cancelled || row.processors.is_some()) else {
            let (start, end) = if is_cancelled { (None, left_queue) } else { (left_queue, None) };
            return Ok(Milestones { submit: Some(submit), start, end });
        };
        if left_queue.is_none() {
            intake.remark(phrase!(read_remark_swf_no_wait));
        }
        let start = left_queue.unwrap_or(submit);
        Ok(Milestones {
            submit: left_queue.and(Some(submit)),
            start: Some(start),
            end: Some(after(start, RUN_TIME, run)?),
        })
    }

    /// A later part's wait counts from the end of the part before, unless it has a later submit of its own.
    fn with_next_part(&self, before: Ran, row: &Row) -> Result<Ran, Flaw> {
        let stopped = before.times.end.ok_or_else(|| Flaw::missing(RUN_TIME))?;
        let queued = self.submit(row).map_or(stopped, |submit| submit.max(stopped));
        let resumed = after(queued, WAIT_TIME, row.wait.unwrap_or(0.0))?;
        let end = after(resumed, RUN_TIME, row.run.ok_or_else(|| Flaw::missing(RUN_TIME))?)?;
        let own = row.measures();
        let measures = Measures {
            cpu_time: before.measures.cpu_time.zip(own.cpu_time).map(|(earlier, own)| earlier + own),
            memory_peak: before.measures.memory_peak.into_iter().chain(own.memory_peak).reduce(f64::max),
            ..before.measures
        };
        Ok(Ran {
            times: Milestones { end: Some(end), ..before.times },
            paused: before.paused + (resumed - stopped),
            measures,
        })
    }
}

/// Refuses a length that leads past the last time that Runlens knows.
fn after(time: Time, field: &str, seconds: f64) -> Result<Time, Flaw> {
    let later = Time::from_nanos(time.nanos().saturating_add(Span::from_secs_f64(seconds).0));
    later.ok_or_else(|| Flaw::showing_value(ProblemKind::BadTime, field, seconds.to_string()))
}
