//! The `key=value` fields of a job's record.

use crate::read::formats::batch::job::{Measures, distinct};
use crate::read::formats::batch::values::{KIB, number, number_and_unit, optional, power_of_prefix, seconds};
use crate::read::intake::Intake;

/// A job that names no project has this one.
const DEFAULT_PROJECT: &str = "_pbs_project_default";
const BYTES_IN_WORD: f64 = 8.0;

/// Each is empty if the record lacks it.
#[derive(Default)]
pub struct Fields<'a> {
    pub user: &'a str,
    pub name: &'a str,
    pub queue: &'a str,
    pub ctime: &'a str,
    pub qtime: &'a str,
    pub etime: &'a str,
    pub start: &'a str,
    pub end: &'a str,
    pub exit_status: &'a str,
    pub requestor: &'a str,
    pub walltime_used: &'a str,
    /// Only Torque writes an `owner`.
    pub is_torque: bool,
    /// True if a record was cut off, and the next goes on in the same line.
    pub has_two_records: bool,
    group: &'a str,
    account: &'a str,
    project: &'a str,
    exec_host: &'a str,
    exec_gpus: &'a str,
    ncpus: &'a str,
    ngpus: &'a str,
    walltime: &'a str,
    mem: &'a str,
    pmem: &'a str,
    mem_used: &'a str,
    cput_used: &'a str,
}

impl<'a> Fields<'a> {
    pub fn parse(message: &'a str) -> Fields<'a> {
        let mut fields = Fields::default();
        for (key, value) in pairs(message) {
            fields.has_two_records |= key.contains(';') || (key == "group" && !fields.group.is_empty());
            fields.is_torque |= key == "owner";
            *match key {
                "user" => &mut fields.user,
                "group" => &mut fields.group,
                "account" => &mut fields.account,
                "project" => &mut fields.project,
                "jobname" => &mut fields.name,
                "queue" => &mut fields.queue,
                "ctime" => &mut fields.ctime,
                "qtime" => &mut fields.qtime,
                "etime" => &mut fields.etime,
                "start" => &mut fields.start,
                "end" => &mut fields.end,
                "exec_host" => &mut fields.exec_host,
                "exec_gpus" => &mut fields.exec_gpus,
                "requestor" => &mut fields.requestor,
                "Exit_status" => &mut fields.exit_status,
                "Resource_List.ncpus" => &mut fields.ncpus,
                "Resource_List.ngpus" | "Resource_List.gpus" => &mut fields.ngpus,
                "Resource_List.walltime" => &mut fields.walltime,
                "Resource_List.mem" => &mut fields.mem,
                "Resource_List.pmem" => &mut fields.pmem,
                "resources_used.mem" => &mut fields.mem_used,
                "resources_used.cput" => &mut fields.cput_used,
                "resources_used.walltime" => &mut fields.walltime_used,
                _ => continue,
            } = value;
        }
        fields
    }

    pub fn account(&self) -> &'a str {
        let names = [self.account, self.project, self.group];
        names.into_iter().find(|&name| !name.is_empty() && name != DEFAULT_PROJECT).unwrap_or_default()
    }

    pub fn hosts(&self) -> Vec<&'a str> {
        distinct(self.exec_host.split('+').map(|chunk| chunk.split(['/', '*']).next().unwrap_or(chunk)).collect())
    }

    /// All but the nodes and the held time.
    pub fn measures(&self, intake: &mut Intake) -> Measures {
        let mut read = |field, text, parse| optional(intake, field, text, parse);
        // Torque's `ncpus` may be a queue's default of 1, beside a request for whole nodes.
        let cores = [read("ncpus", self.ncpus, number), read("exec_host", self.exec_host, slots)];
        let cores = cores.into_iter().flatten().reduce(f64::max);
        let for_each_core = read("pmem", self.pmem, bytes).zip(cores).map(|(bytes, cores)| bytes * cores);
        Measures {
            cores,
            gpus: read("exec_gpus", self.exec_gpus, slots).or(read("ngpus", self.ngpus, number)),
            time_limit: read("walltime", self.walltime, seconds),
            memory_requested: read("mem", self.mem, bytes).or(for_each_core),
            memory_peak: read("mem", self.mem_used, bytes),
            cpu_time: read("cput", self.cput_used, seconds),
            ..Measures::default()
        }
    }
}

/// A value with a space in it stands in quotes of either kind.
fn pairs(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let equals = memchr::memchr(b'=', rest.as_bytes())?;
        let (before, after) = (&rest[..equals], &rest[equals + 1..]);
        let key = before.rsplit(' ').next().unwrap_or(before);
        let quote = after.chars().next().filter(|first| matches!(first, '"' | '\''));
        let quoted = quote.and_then(|quote| after[1..].split_once(quote));
        let value;
        (value, rest) = quoted.or_else(|| after.split_once(' ')).unwrap_or((after, ""));
        Some((key, value))
    })
}

/// Counts the cores in PBS's `n1/0*8+n2/0*8`, and in Torque's `n1/0+n1/1` and `n1/0-3,6`.
fn slots(list: &str) -> Option<f64> {
    let in_range = |range: &str| {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        Some(f64::from(last.parse::<u32>().ok()?.checked_sub(first.parse().ok()?)?) + 1.0)
    };
    let in_chunk = |chunk: &str| match (chunk.split_once('*'), chunk.split_once('/')) {
        (Some((_, count)), _) => count.parse::<u32>().ok().map(f64::from),
        (None, Some((_, ranges))) => ranges.split(',').map(in_range).sum(),
        (None, None) => Some(1.0),
    };
    list.split('+').map(in_chunk).sum()
}

/// Reads `30gb`, `512kw` or a bare count of bytes.
fn bytes(text: &str) -> Option<f64> {
    let (count, unit) = number_and_unit(text)?;
    let (prefix, size) = match unit.strip_suffix(['w', 'W']) {
        Some(prefix) => (prefix, BYTES_IN_WORD),
        None => (unit.strip_suffix(['b', 'B']).unwrap_or(unit), 1.0),
    };
    Some(count * size * KIB.powi(power_of_prefix(prefix)?))
}
